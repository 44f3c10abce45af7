#include <set>

#include "games/storage.h"
#include "tests/games/cards/support.h"

namespace levelmill::cards {
namespace {

class CardSet {
 public:
  explicit CardSet(const std::string& toml, Range solutions = {}, Range difficulty = {})
      : keys_(parse_toml("rules = 'girls-like-robots'\n" + toml, "job")),
        request_{.solutions = solutions, .difficulty = difficulty, .model = game().model},
        generator_(game().generator(Field(keys_, "job"), request_)) {}

  const Plan& plan() const { return generator_->plan(); }

  // From the first blocks or, with none, from the census.
  std::vector<StoredLevel> levels(std::optional<uint64_t> blocks) const {
    std::vector<StoredLevel> found;
    const Aim aim{{}, request_.difficulty, 1};
    for (uint64_t number = 0; number < (blocks ? *blocks : plan().enumeration_blocks.value()); ++number) {
      Block block{number, nullptr, Rows(level_schema(game(), plan()))};
      blocks ? generator_->sample(block, {&aim, 1}) : generator_->enumerate(block);
      for (size_t row = 0; row < block.rows.size(); ++row)
        found.push_back(load_level({block.rows, row}, game(), *plan().frame));
    }
    return found;
  }

  std::set<Digest> ids(std::optional<uint64_t> blocks) const {
    std::set<Digest> found;
    for (const StoredLevel& stored : levels(blocks)) found.insert(stored.id);
    return found;
  }

 private:
  Value keys_;
  Request request_;
  std::unique_ptr<Generator> generator_;
};

const Puzzle& puzzle_of(const StoredLevel& stored) {
  return dynamic_cast<const CardLevel&>(*stored.level).puzzle();
}

TEST(CardGenerator, LevelsKeepToTheSet) {
  const CardSet set(
      "size = [4, 4]\nhand = { girl = [3, 6], robot = [3, 6], nerd = [2, 5] }\nfixed = [2, 6]\nholes = [0, "
      "2]\nsymmetry = 'left-right'",
      {1, 4});
  const std::vector<StoredLevel> levels = set.levels(8);
  EXPECT_GT(levels.size(), 30);
  for (const StoredLevel& stored : levels) {
    const Puzzle& puzzle = puzzle_of(stored);
    EXPECT_EQ(puzzle.hand[0] + puzzle.hand[1] + puzzle.hand[2], puzzle.free_cells());
    EXPECT_TRUE((Range{3, 6}.contains(puzzle.hand[0]) && Range{2, 5}.contains(puzzle.hand[2])));
    EXPECT_TRUE((Range{2, 6}.contains(puzzle.board.size() - puzzle.free_cells())));
    EXPECT_GE(puzzle.board.size(), 14);
    const Value board = print_cards(puzzle, puzzle.fixed);
    for (const Value& row : *board.as<Value::List>()) {
      const std::string& text = *row.as<std::string>();
      EXPECT_EQ(text, std::string(text.rbegin(), text.rend()));
    }
    EXPECT_LE(stored.answer.solutions, 4);
    EXPECT_EQ(stored.answer.solutions, solve_by(*stored.level, {"full-sweep"}).solutions);
    EXPECT_TRUE(set.plan().scores.contains(*stored.answer.score));
  }
}

TEST(CardGenerator, SteersTowardARareDifficulty) {
  const std::string keys =
      "size = [4, 4]\nhand = { girl = [2, 7], robot = [2, 7], nerd = [1, 6] }\nfixed = [2, 6]";
  const Range rare{75, 100};
  const auto is_rare = [&](const StoredLevel& stored) { return rare.contains(stored.difficulty); };
  const std::vector<StoredLevel> steered = CardSet(keys, {}, rare).levels(20);
  EXPECT_TRUE(std::ranges::all_of(steered, is_rare));
  // A steered block has at most twice the candidates.
  EXPECT_GT(std::ssize(steered), std::ranges::count_if(CardSet(keys).levels(40), is_rare));
}

TEST(CardGenerator, TheCensusHoldsWhatSamplingFinds) {
  const CardSet set(
      "size = [2, 3]\nhand = { girl = [1, 3], robot = [1, 3] }\nfixed = [0, 2]\nholes = [0, 1]\nsymmetry = "
      "['left-right', 'rotate-2']");
  EXPECT_GT(set.ids(std::nullopt).size(), 10);
  EXPECT_EQ(set.ids(std::nullopt), set.ids(60));
}

TEST(CardGenerator, CountsItsCandidates) {
  // One of 3 cells holds one of 2 kinds, and the hand is one of GG, GR and RR.
  const CardSet set("size = [1, 3]\nhand = { girl = [0, 2], robot = [0, 2] }\nfixed = 1");
  EXPECT_EQ(set.plan().enumeration_size, 18);
  // Only a mixed hand beside a card at one end leaves a choice that matters.
  EXPECT_EQ(set.ids(std::nullopt).size(), 2);
}

TEST(CardGenerator, KeepsAGivenHandAndTheCardsOfItsPicture) {
  const CardSet set("board = ['N..', '...', '..#']\nhand = { girl = 2, robot = 2 }\nholes = [0, 1]");
  const std::vector<StoredLevel> levels = set.levels(1);
  EXPECT_FALSE(levels.empty());
  for (const StoredLevel& stored : levels) {
    EXPECT_EQ(puzzle_of(stored).hand, (Hand{2, 2}));
    EXPECT_EQ(puzzle_of(stored).fixed[0], 2);
  }
}

TEST(CardGenerator, SaysWhyASetHasNoLevel) {
  EXPECT_NE(CardSet("size = [4, 4]\nhand = { girl = 8, robot = 8 }\nfixed = 3\nsymmetry = 'left-right'")
                .plan()
                .impossible,
            "");
  EXPECT_NE(test::input_error([] {
              CardSet("size = [4, 4]\nhand = { girl = [1, 2], robot = 3 }");
            }).find("4 to 5 cards for 16 to 16 cells"),
            std::string::npos);
  EXPECT_NE(test::input_error([] {
              CardSet("size = [2, 2]\nhand.girl = 1\nfixed = 2\nholes = 2");
            }).find("must leave some"),
            std::string::npos);
}

}  // namespace
}  // namespace levelmill::cards
