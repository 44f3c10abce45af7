#include <set>

#include "games/storage.h"
#include "tests/games/cards/support.h"

namespace levelmill::cards {
namespace {

class CardSet {
 public:
  explicit CardSet(const std::string& toml, Range solutions = {}, Range difficulty = {})
      : keys_(parse_toml(
            toml.find("rules") == std::string::npos ? "rules = 'girls-like-robots'\n" + toml : toml, "job")),
        request_{.solutions = solutions, .difficulty = difficulty, .model = game().models[0]},
        generator_(game().generator(Field(keys_, "job"), request_)) {}

  const Plan& plan() const { return generator_->plan(); }

  // From the first blocks or, with none, from the enumeration.
  std::vector<StoredLevel> levels(std::optional<uint64_t> blocks) const {
    std::vector<StoredLevel> found;
    const Aim aim{{}, request_.difficulty, 1};
    for (uint64_t number = 0; number < (blocks ? *blocks : plan().enumeration_blocks.value()); ++number) {
      Block block{number, nullptr, Rows(level_schema(game(), plan(), request_))};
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

TEST(CardGenerator, TheEnumerationHoldsWhatSamplingFinds) {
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

const std::string kFarm = R"(
    rules.card.cow = { base = 3, cost = 2, needs = { next_to = "well", at_least = 1 } }
    rules.card.well.cost = 1
    rules.terrain = { hill.times = 2, marsh.only = "well" }
    optional = true
    budget = 7
)";

TEST(CardGenerator, DrawsTerrainSymmetrically) {
  const CardSet set(kFarm +
                    "size = [3, 3]\nhand = { cow = [1, 3], well = [1, 2] }\nholes = [0, 2]\n"
                    "terrain = { hill = [1, 3], marsh = 2 }\nsymmetry = 'left-right'");
  const std::vector<StoredLevel> levels = set.levels(2);
  EXPECT_GT(levels.size(), 15);
  for (const StoredLevel& stored : levels) {
    const Puzzle& puzzle = puzzle_of(stored);
    EXPECT_TRUE((Range{1, 3}.contains(std::ranges::count(puzzle.terrain, 1))));
    EXPECT_EQ(std::ranges::count(puzzle.terrain, 2), 2);
    EXPECT_TRUE((Range{1, 3}.contains(puzzle.hand[0]) && puzzle.optional && puzzle.budget == 7));
    for (int cell = 0; cell < puzzle.board.size(); ++cell) {
      const Place place = puzzle.board.place(cell);
      EXPECT_EQ(puzzle.terrain[cell], puzzle.terrain.at(puzzle.board.at(Place{place.row, 2 - place.column})));
    }
    EXPECT_EQ(stored.level->replay(*stored.answer.solution).fault, "");
    EXPECT_TRUE(set.plan().scores.contains(*stored.answer.score));
  }
}

TEST(CardGenerator, EnumeratesTerrainAndOptionalHands) {
  const CardSet set(kFarm +
                    "size = [1, 4]\nhand = { cow = [1, 2], well = 1 }\nfixed = [0, 1]\nterrain = { hill = 1, "
                    "marsh = [0, 1] }");
  // Two hands, four cells for the hill, and of the other three one may be marsh and one hold either card.
  EXPECT_EQ(set.plan().enumeration_size, 2 * 4 * (1 + 3 + 3 * 2 + 3 * 2 * 2));
  EXPECT_GT(set.ids(std::nullopt).size(), 30);
  EXPECT_EQ(set.ids(std::nullopt), set.ids(120));
}

TEST(CardGenerator, KeepsATerrainPictureAndDropsWhatHasNoLegalLayout) {
  const CardSet set(kFarm + "board = 'C...'\nterrain = '...H'\nhand = { cow = 1, well = 1 }\nholes = 1");
  EXPECT_EQ(set.plan().enumeration_size, 3);
  // With the hole beside it, the fixed cow can have no well.
  const std::vector<StoredLevel> levels = set.levels(std::nullopt);
  ASSERT_EQ(levels.size(), 2);
  EXPECT_NE(puzzle_of(levels[0]).terrain.empty(), puzzle_of(levels[1]).terrain.empty());
}

TEST(CardGenerator, ASymmetryMustKeepTheAreasAndTheTerrain) {
  const std::string set =
      "size = [3, 3]\nhand.a = 3\nholes = 2\nrules.card.a.likes.a = 1\nsymmetry = 'left-right'\n";
  EXPECT_FALSE(
      CardSet(set +
              "rules.neighbours = [[1, 0]]\nrules.card.b.each = { next_to = 'a', area = [[0, 1]], add = 1 }")
          .ids(1)
          .empty());
  for (const char* lopsided :
       {"rules.neighbours = [[0, 1]]", "rules.terrain.hill = {}\nterrain = ['H..', '...', '...']"})
    EXPECT_NE(test::input_error([&] { CardSet(set + lopsided); }).find("symmetry"), std::string::npos);
}

TEST(CardGenerator, SaysWhatIsWrongWithTerrainOrABudget) {
  const std::string set = kFarm + "size = [2, 2]\nhand.cow = 1\n";
  EXPECT_NE(test::input_error([&] { CardSet(set + "terrain.hil = 1"); }).find("did you mean 'hill'"),
            std::string::npos);
  EXPECT_NE(
      test::input_error([&] { CardSet(set + "terrain = { hill = 3, marsh = 2 }"); }).find("at least 5 cells"),
      std::string::npos);
  EXPECT_NE(CardSet(set + "terrain.hill = 1\nsymmetry = 'left-right'").plan().impossible, "");
  EXPECT_TRUE(CardSet(set).plan().warnings.empty());
  EXPECT_EQ(CardSet("size = [2, 2]\nhand.girl = 2\nbudget = 3").plan().warnings.size(), 1);
}

}  // namespace
}  // namespace levelmill::cards
