// What holds for the explanation of every lights level.
#pragma once

#include "games/lights/explain/techniques.h"
#include "tests/games/lights/support.h"

namespace levelmill::lights {

inline Solution marked(const Level& level, const Explanation::Step& step, std::string_view key) {
  return level.read_solution(Field(*step.marks.find(key), "marks"));
}

inline Solution presses_of(const Level& level, const Explanation& explanation) {
  Solution presses;
  for (const Explanation::Step& step : explanation.steps) {
    const Solution more = marked(level, step, "presses");
    presses.insert(presses.end(), more.begin(), more.end());
  }
  return presses;
}

// The steps solve the level within par, by allowed techniques alone, and are those that the rating counts.
inline void check_steps(const Level& level, const Answer& answer, Random& random) {
  const TechniqueSet some(static_cast<uint16_t>(random.next()));
  for (TechniqueSet allowed : {TechniqueSet::all(), some}) {
    const Explanation explanation = level.explain(answer, allowed);
    const Solution presses = presses_of(level, explanation);
    ASSERT_EQ(level.replay(presses).fault, "");
    ASSERT_EQ(std::ssize(presses), *answer.score);
    if (allowed == TechniqueSet::all()) {
      ASSERT_EQ(explanation.techniques(), level.rate(answer, RatingDepth::reasoned).techniques);
    }
    allowed.add(explainer::kGuess);
    ASSERT_TRUE(explanation.techniques().within(allowed));
  }
}

}  // namespace levelmill::lights
