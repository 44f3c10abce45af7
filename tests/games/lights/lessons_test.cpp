#include "games/lights/explain/techniques.h"
#include "tests/games/lights/support.h"

namespace levelmill::lights {
namespace {

Set set_with_lesson(const std::string& keys, const std::string& lesson, Range pars) {
  Set set(keys, pars);
  set.request.lesson = read_lesson(Field(parse_toml(lesson, "job"), "job"), game());
  set.request.depth = RatingDepth::reasoned;
  set.generator = game().generator(Field(parse_toml(keys, "job"), "job"), set.request);
  return set;
}

TEST(LightsLessons, EveryTechniqueIsSoonTaughtOnOrdinaryBoards) {
  const std::string monsters = "grid = 'hex'\nradius = 3\ngoal = 'trap'\nmonsters = 3";
  for (const std::string& keys : {std::string("size = [5, 5]"), std::string("size = [7, 7]"), monsters}) {
    for (const Technique technique : explainer::kBoardTechniques) {
      if (technique == explainer::kSpill && keys != monsters) continue;
      const std::string lesson =
          fmt::format("teaches = '{}'", game().techniques[static_cast<size_t>(technique)]);
      SCOPED_TRACE(fmt::format("{}\n{}", keys, lesson));
      const Set set = set_with_lesson(keys, lesson, {1, 8});
      size_t found = 0;
      for (uint64_t number = 0; number < 200 && found < 2; ++number) {
        const Block block = set.sample(number);
        for (size_t row = 0; row < block.rows.size(); ++row, ++found) {
          const StoredLevel stored = set.load(block, row);
          const TechniqueSet used = stored.level->explain(stored.answer, TechniqueSet::all()).techniques();
          ASSERT_TRUE(used.has(technique) && !used.has(explainer::kGuess));
          ASSERT_TRUE(stored.level->explain(stored.answer, TechniqueSet::all().without(technique))
                          .techniques()
                          .has(explainer::kGuess));
        }
      }
      EXPECT_GE(found, 2U);
    }
  }
}

TEST(LightsLessons, ALessonThatTheRulesExcludeIsRefusedAtOnce) {
  const auto why = [](const char* keys, const char* lesson, Range pars) {
    return set_with_lesson(keys, lesson, pars).generator->plan().impossible;
  };
  EXPECT_NE(why("size = [5, 5]", "teaches = 'spill'", {}), "");
  EXPECT_NE(why("size = [5, 5]", "allows = ['herd', 'parity']", {}), "");
  EXPECT_NE(why("size = [5, 5]\nwrap = 'both'", "teaches = 'wall'", {}), "");
  EXPECT_NE(why("size = [5, 5]", "teaches = 'chase'", {1, 3}), "");
  EXPECT_EQ(why("size = [5, 5]", "teaches = 'chase'", {1, 4}), "");
}

}  // namespace
}  // namespace levelmill::lights
