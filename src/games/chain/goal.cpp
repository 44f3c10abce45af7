#include "games/chain/goal.h"

#include <algorithm>

#include "games/chain/features.h"

namespace levelmill::chain {
namespace {

constexpr int kNearEnough = 2;  // points of difficulty
constexpr int kLessonCost = 8;  // in those points, for each way in which a level misses its lesson
constexpr int kLongReasoning = 64;

bool bars_guessing(const Lesson& lesson) {
  return !lesson.allows.has(kGuess) || (lesson.teaches && lesson.teaches != kGuess);
}

// Those up to `hardest`.
TechniqueSet up_to(Technique hardest) {
  return TechniqueSet(static_cast<uint16_t>((2U << static_cast<unsigned>(hardest)) - 1));
}

// With `alone`, it also asks that the technique taught be the hardest.
Distance from_lesson(const Lesson& lesson, bool alone, const Canonical& level, Measured& measured) {
  const Reasoning& reasoning = measured.reasoning;
  TechniqueSet wanted = bars_guessing(lesson) ? lesson.allows.without(kGuess) : lesson.allows;
  if (alone && lesson.teaches) wanted = TechniqueSet(wanted.bits() & up_to(*lesson.teaches).bits());
  const int extras = std::popcount<uint16_t>(reasoning.techniques.bits() & ~wanted.bits());
  Distance distance{kLessonCost * extras};
  if (extras != 0) distance.cost += reasoning.guesses + (wanted.has(kWhatIf) ? 0 : reasoning.what_ifs);
  if (!lesson.teaches) return distance;

  const Technique taught = *lesson.teaches;
  distance.too_easy = extras == 0;
  if (!reasoning.techniques.has(taught)) {
    distance.cost += 2 * kLessonCost;
    // Ever longer "what ifs" lead to a level where none is enough.
    if (taught == kGuess)
      distance.cost += kLongReasoning - std::min(reasoning.what_if_length, kLongReasoning);
  } else if (taught != kGuess) {
    const Reasoning without =
        reason(graph_of(level.layout()), &measured.guide, TechniqueSet::all().without(taught));
    measured.steps += without.steps;
    if (without.guesses == 0) distance.cost += kLessonCost;
  }
  return distance;
}

}  // namespace

Goal::Goal(const Request& request, Range aim, Random& random) : request_(request) {
  if (request.difficulty.unbounded()) return;
  aim = aim.within({0, 100});
  target_ = random.between(static_cast<int>(aim.low), static_cast<int>(aim.high));
  near_ = aim.within({target_ - kNearEnough, target_ + kNearEnough});
}

Distance Goal::distance(const Layout& layout, const Order& order, const Found& found, uint64_t& steps) const {
  const Canonical level(layout);
  Measured measured = measure(level, order, found.complete && found.orders == 1, request_.depth);
  Distance distance;
  if (request_.lesson.asks()) {
    distance = from_lesson(request_.lesson, request_.difficulty.unbounded(), level, measured);
  }
  steps += measured.steps + 8 * layout.size;
  const int64_t difficulty = request_.model.difficulty(measured.features);
  if (near_.contains(difficulty)) return distance;
  const auto off = static_cast<int>(std::abs(difficulty - target_));
  return {distance.cost + off, off > distance.cost ? difficulty < target_ : distance.too_easy};
}

// An explanation with no guess fixes every link, which leaves only the direction open.
Request narrowed_by_lesson(Request request, const Recipe& recipe) {
  if (bars_guessing(request.lesson))
    request.solutions.high = std::min<int64_t>(request.solutions.high, recipe.free_start ? 2 : 1);
  return request;
}

std::string why_unteachable(const Request& request, const Recipe& recipe) {
  const std::optional<Technique> taught = request.lesson.teaches;
  if (taught == kNoReversing && recipe.reverse) return "only a level with reverse = false uses no-reversing";
  if (taught == kInTheWay && recipe.jump) return "only a level with jump = false uses in-the-way";
  if (taught == kOnlyMove && recipe.free_start)
    return "with a free start, only-move follows a guess of the start";
  const Range solutions = narrowed_by_lesson(request, recipe).solutions;
  if (solutions.high == request.solutions.high) return {};
  std::string few = recipe.free_start ? "a level that needs no guess has at most two solutions"
                                      : "a level that needs no guess has one solution";
  if (solutions.empty()) return few;
  const std::string why = why_impossible(recipe, solutions);
  return why.empty() ? why : few + ", and " + why;
}

}  // namespace levelmill::chain
