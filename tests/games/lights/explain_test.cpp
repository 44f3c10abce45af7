#include <set>

#include "games/lights/explain/hasty_plays.h"
#include "games/lights/level.h"
#include "games/lights/solver/solver.h"
#include "games/lights/solver/system.h"
#include "tests/games/lights/explanation_checks.h"

namespace levelmill::lights {
namespace {

std::unique_ptr<Level> any_level(Random& random, int trial) {
  const int side = trial % 16 == 0 ? 9 : 5;  // past one word, now and then
  const int states = side == 5 && trial % 3 == 0 ? random.between(3, 9) : 2;
  const Rules rules = random_rules(random, random.between(side - 3, states > 4 ? 3 : side),
                                   random.between(side - 1, side) - (states > 2), states);
  return random_level(random, side == 5 && trial % 2 == 1 ? with_random_wiring(random, rules) : rules);
}

// The board that the presses clear.
std::unique_ptr<Level> scrambled_square(int side, std::initializer_list<Place> presses) {
  const Rules rules{Board::rectangle(side, side)};
  Digits cells(rules.board.size());
  for (const Place place : presses) referee::press(rules, rules.board.at(place), cells);
  return read_level(print_level(rules, cells, {}));
}

std::string technique_names(const Level& level, TechniqueSet allowed = TechniqueSet::all()) {
  std::string names;
  for (const Explanation::Step& step : level.explain(solved(level), allowed).steps)
    names.append(names.empty() ? "" : " ").append(game().techniques[static_cast<size_t>(step.technique)]);
  return names;
}

TEST(LightsExplainer, NamesWhatAPlayerSees) {
  EXPECT_EQ(technique_names(*scrambled_square(7, {{3, 3}})), "shape");
  EXPECT_EQ(technique_names(*scrambled_square(7, {{0, 0}, {3, 3}})), "shape wall");
  EXPECT_EQ(technique_names(*scrambled_square(7, {{3, 2}, {3, 4}})), "overlap shape");
  EXPECT_EQ(technique_names(*scrambled_square(7, {{3, 2}, {3, 3}})), "pair");
  EXPECT_EQ(technique_names(*scrambled_square(7, {{1, 1}, {2, 2}, {3, 3}, {4, 4}})), "glider");
  EXPECT_EQ(technique_names(*scrambled_square(7, {{3, 3}, {3, 4}, {4, 3}})), "cluster");
  EXPECT_EQ(technique_names(*scrambled_square(7, {{1, 1}, {2, 2}, {3, 3}, {4, 4}}),
                            TechniqueSet::all().without(explainer::kGlider)),
            "chase");
  EXPECT_EQ(technique_names(*scrambled_square(7, {{3, 3}}), TechniqueSet::all().without(explainer::kShape)),
            "guess");
  EXPECT_EQ(technique_names(*read_level("goal = 'trap'\nmonsters = [[2, 2]]\n"
                                        "board = ['00000', '00000', '00010', '00100', '00000']")),
            "spill");
}

TEST(LightsExplainer, SaysOnlyWhatIsTrueOfTheBoard) {
  const auto first_sentence = [](const char* toml) {
    const auto level = read_level(toml);
    return level->explain(solved(*level), TechniqueSet::all()).steps.at(0).text;
  };
  EXPECT_EQ(first_sentence("goal = 'trap'\nmonsters = [[1, 1]]\nboard = ['000', '000', '000']"),
            "Press [1, 1] to close 4 gaps: that is the whole of its shape, but for where a monster stands.");
  EXPECT_TRUE(first_sentence("states = 3\nboard = ['000000', '002200', '021120', '002200', '000000']")
                  .starts_with("Two shapes overlap and add up where they meet"));
}

TEST(LightsExplainer, StepsSolveAnyLevelWithinPar) {
  Random random(1);
  TechniqueSet seen;
  for (int trial = 0; trial < 600; ++trial) {
    const auto level = any_level(random, trial);
    SCOPED_TRACE(to_json(level->keys()));
    const Answer answer = solved(*level, {}, {.work = 1 << 22});
    if (!answer.score) continue;
    ASSERT_NO_FATAL_FAILURE(check_steps(*level, answer, random));
    seen = TechniqueSet(seen.bits() | level->explain(answer, TechniqueSet::all()).techniques().bits());
  }
  for (const Technique technique : explainer::kBoardTechniques) EXPECT_TRUE(seen.has(technique));
}

TEST(LightsExplainer, EveryTechniqueButOverlapLeavesAllThatItChangesRight) {
  Random random(2);
  for (int trial = 0; trial < 300; ++trial) {
    const auto level = random_level(random, 4, 5, random.between(2, 3));
    const Puzzle puzzle = *puzzle_of(*level);
    const Answer answer = solved(*level);
    if (!answer.score) continue;
    Digits cells(puzzle.cells.begin(), puzzle.cells.end());
    for (const Explanation::Step& step : level->explain(answer, TechniqueSet::all()).steps) {
      std::set<Cell> wrong;
      for (const Cell press : marked(*level, step, "presses")) {
        referee::press(puzzle.rules, press, cells);
        for (const Cell cell : referee::changed_by(puzzle.rules, press)) wrong.insert(cell);
      }
      std::erase_if(wrong, [&](Cell cell) {
        return puzzle.target[cell] == kAnyState || puzzle.target[cell] == cells[cell];
      });
      if (step.technique == explainer::kGuess) continue;
      ASSERT_EQ(wrong.size(), step.technique == explainer::kOverlap ? 1U : 0U)
          << to_json(level->keys()) << step.text;
    }
  }
}

TEST(LightsExplainer, IsTheSameWhicheverShortestSolutionItIsGiven) {
  Random random(3);
  int others = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const auto level = any_level(random, trial | 1);
    const Answer answer = solved(*level);
    if (!answer.score || answer.solutions == Count(1)) continue;
    Budget budget({.work = 1 << 22});
    Answer other = level->solve_plainly(budget);
    if (!other.score || !other.solution) continue;
    others += other.solution != answer.solution;
    other.solutions.reset();
    ASSERT_EQ(presses_of(*level, level->explain(other, TechniqueSet::all())),
              presses_of(*level, level->explain(answer, TechniqueSet::all())))
        << to_json(level->keys());
  }
  EXPECT_GT(others, 20);
}

TEST(LightsExplainer, ACachedParIsTheProvenOneAndCostsTheSame) {
  Random random(7);
  for (int trial = 0; trial < 40; ++trial) {
    const auto level = random_level(random, 4, 5, 2);
    const Setting& setting = dynamic_cast<const LightsLevel&>(*level).setting();
    for (int board = 0; board < 50; ++board) {
      Digits cells(setting.target().size());
      for (uint8_t& cell : cells) cell = random.below(2);
      Budget first;
      Budget second;
      Budget full;
      const std::optional<int64_t> par = solve(setting.system(), setting.needs(cells), full).score;
      ASSERT_EQ(find_par(setting.system(), setting.needs(cells), first), par);
      ASSERT_EQ(find_par(setting.system(), setting.needs(cells), second), par);
      ASSERT_EQ(first.spent(), second.spent());
    }
  }
}

TEST(LightsExplainer, TheWordTrellisFindsTheProvenParAndCostsTheSame) {
  Random random(8);
  int quick = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const auto level = random_level(random, random.between(5, 8), 8, 2);
    const Setting& setting = dynamic_cast<const LightsLevel&>(*level).setting();
    if (!has_quick_par(setting.system())) continue;
    quick += setting.system().nullity() > 8 ? 1 : 0;
    Digits cells = setting.solved_cells();
    for (int board = 0; board < 30; ++board) {
      setting.frame().press(static_cast<int>(random.below(cells.size())), 1, cells);
      Budget alone(kFixedLimits);
      Budget full(kFixedLimits);
      ASSERT_EQ(find_par(setting.system(), setting.needs(cells), alone),
                solve(setting.system(), setting.needs(cells), full).score);
      ASSERT_EQ(alone.spent(), full.spent());
    }
  }
  EXPECT_GE(quick, 20);
}

TEST(LightsExplainer, HastyPlaysInAWordAreThoseInDigits) {
  Random random(9);
  for (int trial = 0; trial < 300; ++trial) {
    const auto level = random_level(random, random.between(1, 8), random.between(1, 8), 2);
    const auto& lights = dynamic_cast<const LightsLevel&>(*level);
    const explainer::PosedLevel posed(lights.setting(), lights.setting().poses(), lights.puzzle().cells);
    Digits times(trial % 5 == 0 ? 0 : posed.size());
    for (uint8_t& digit : times) digit = random.below(3) / 2;
    const int par = std::max(weight_of(times), 1);
    const explainer::HastyPlays word = play_hastily(posed, {}, par, times);
    const explainer::HastyPlays digits = play_hastily_in_digits(posed, {}, par, times);
    ASSERT_EQ(std::tie(word.lost, word.left, word.astray), std::tie(digits.lost, digits.left, digits.astray));
  }
}

TEST(LightsExplainer, ARepeatedCandidateHasItsOwnRating) {
  const Value keys =
      parse_toml("grid = 'hex'\nradius = 2\ngoal = 'trap'\nmonsters = 2\nscramble = 'orbits'", "job");
  Set set(Field(keys, "job"), {2, 4});
  set.request.depth = RatingDepth::reasoned;
  set.request.model = game().models.back();
  set.generator = game().generator(Field(keys, "job"), set.request);
  std::set<Digest> ids;
  int repeats = 0;
  for (uint64_t number = 0; number < 4; ++number) {
    const Block block = set.sample(number);
    for (size_t row = 0; row < block.rows.size(); ++row) {
      const StoredLevel stored = set.load(block, row);
      const Rating rating = stored.level->rate(stored.answer, RatingDepth::reasoned);
      ASSERT_EQ(stored.rating.features, rating.features);
      ASSERT_EQ(stored.rating.techniques, rating.techniques);
      repeats += ids.insert(stored.id).second ? 0 : 1;
    }
  }
  EXPECT_GE(repeats, 10);
}

TEST(LightsExplainer, SaysNothingOfAParThatIsNotProven) {
  Random random(4);
  for (int trial = 0; trial < 100; ++trial) {
    const auto level = any_level(random, trial | 1);
    Answer answer = solved(*level);
    if (!answer.score) continue;
    answer.score.reset();
    const Explanation explanation = level->explain(answer, TechniqueSet::all());
    ASSERT_EQ(level->replay(presses_of(*level, explanation)).fault, "");
    for (const Explanation::Step& step : explanation.steps)
      ASSERT_EQ(step.text.find("over par"), std::string::npos);
  }
}

TEST(LightsExplainer, EndsOnTheLargestBoard) {
  Random random(5);
  const Rules rules{Board::rectangle(63, 64)};
  Digits cells(rules.board.size());
  for (int press = 0; press < 1500; ++press) referee::press(rules, random.below(cells.size()), cells);
  const auto level = read_level(print_level(rules, cells, {}));
  const Answer answer = solved(*level);
  const Solution presses = presses_of(*level, level->explain(answer, TechniqueSet::all()));
  EXPECT_EQ(level->replay(presses).fault, "");
  EXPECT_EQ(std::ssize(presses), answer.score);
}

TEST(LightsExplainer, ShowsEachUnsolvableLevelASumThatNoPressChanges) {
  Random random(6);
  int shown = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const auto base = any_level(random, trial);
    const Puzzle puzzle = *puzzle_of(*base);
    const Rules& rules = puzzle.rules;
    Digits cells(puzzle.cells.size());
    for (uint8_t& cell : cells) cell = random.below(rules.states);
    const auto level = read_level(print_level(rules, cells, puzzle.monsters));
    SCOPED_TRACE(to_json(level->keys()));
    const Answer answer = solved(*level, {}, {.work = 1 << 16});
    if (answer.solvable != false) continue;
    ++shown;
    const Explanation explanation = level->explain(answer, TechniqueSet::all());
    ASSERT_EQ(explanation.steps.size(), 1U);
    const Explanation::Step& step = explanation.steps.front();
    const Solution weighed = marked(*level, step, "cells");
    const auto sum = [&](const Digits& states) {
      int64_t total = 0;
      for (size_t i = 0; i < weighed.size(); ++i) {
        const Value* weights = step.marks.find("weights");
        total += states[weighed[i]] * (weights ? *(*weights->as<Value::List>())[i].as<int64_t>() : 1);
      }
      return total % rules.states;
    };
    for (const Cell cell : weighed) ASSERT_NE(puzzle.target[cell], kAnyState);
    for (int press = 0; press < rules.board.size(); ++press) {
      Digits after = cells;
      if (!rules.is_locked(press)) referee::press(rules, press, after);
      ASSERT_EQ(sum(after), sum(cells));
    }
    for (int shift = 0; shift < rules.goal_shifts(); ++shift)
      ASSERT_NE(sum(shifted({puzzle.target.begin(), puzzle.target.end()}, shift, rules.states)), sum(cells));
  }
  EXPECT_GT(shown, 100);
}

TEST(LightsExplainer, PicksTheSmallestParityOfTheClassicBoard) {
  const auto level = read_level("board = ['10000', '00000', '00000', '00000', '00000']");
  const Explanation explanation = level->explain(solved(*level), TechniqueSet::all());
  EXPECT_EQ(marked(*level, explanation.steps.at(0), "cells").size(), 12U);
}

}  // namespace
}  // namespace levelmill::lights
