#include "levels/answer_check.h"

#include "base/error.h"
#include "tests/support/helpers.h"

namespace levelmill {
namespace {

class CheckedAnswer : public testing::Test {
 protected:
  static Record read(const std::string& json) {
    return read_record(Field(parse_json(json, "level"), "level"));
  }

  std::string fault(Answer answer) const {
    try {
      check_answer(record_, answer);
    } catch (const InternalError& error) {
      return error.what();
    }
    return "";
  }

  // Either end toggles both cells, so {0} and {1} solve it, and {0, 1} does not.
  Record record_ = read(R"({"game": "lights", "board": ["11"]})");
};

#define EXPECT_FAULT(words, ...) EXPECT_NE(fault(__VA_ARGS__).find(words), std::string::npos)

TEST_F(CheckedAnswer, ATrueOnePassesAndGetsItsBestFound) {
  EXPECT_EQ(fault({.solvable = true, .score = 1, .solution = Solution{0}, .listed = {{1, {0}}, {1, {1}}}}),
            "");
  Answer open{.solvable = true, .score_bound = 0, .solution = Solution{0}};
  check_answer(record_, open);
  EXPECT_EQ(open.best_found, 1);
}

TEST_F(CheckedAnswer, ASolverThatContradictsTheRefereeIsCaught) {
  EXPECT_FAULT("rejects", {.score = 2, .solution = Solution{0, 1}});
  EXPECT_FAULT("scores its solution 0", {.score = 0, .solution = Solution{0}});
  EXPECT_FAULT("beats the proven bound of 2", {.score_bound = 2, .solution = Solution{0}});
  EXPECT_FAULT("there is none", {.solvable = false, .solution = Solution{0}});
  EXPECT_FAULT("twice", {.score = 1, .listed = {{1, {0}}, {1, {0}}}});
  EXPECT_FAULT("rejects", {.score = 1, .listed = {{1, {0}}, {2, {0, 1}}}});
  EXPECT_FAULT("from the best score down", {.score = 0, .listed = {{1, {0}}}});
}

TEST_F(CheckedAnswer, AClaimedSolutionThatBeatsAProofIsCaught) {
  record_.answer.solution = Solution{1};
  EXPECT_FAULT("comes to 1, which beats the proven bound of 3", {.score = 3});
  EXPECT_FAULT("there is none", {.solvable = false});
  record_.answer.solution = Solution{0, 1};
  EXPECT_EQ(fault({.solvable = false}), "");
}

}  // namespace
}  // namespace levelmill
