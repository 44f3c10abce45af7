#include <set>

#include "games/chain/deducer.h"
#include "games/storage.h"
#include "tests/games/chain/support.h"

namespace levelmill::chain {
namespace {

class ChainSet {
 public:
  explicit ChainSet(const std::string& toml, Range solutions = {}, Range difficulty = {}, Lesson lesson = {})
      : request_{.solutions = solutions,
                 .difficulty = difficulty,
                 .model = game().model,
                 .key = {7, 7},
                 .lesson = lesson,
                 .depth = RatingDepth::reasoned} {
    const Value keys = parse_toml(toml, "job");
    generator_ = game().generator(Field(keys, "job"), request_);
  }

  const Plan& plan() const { return generator_->plan(); }

  // So many levels, each held against the request, the referee, the solver and the rating.
  std::vector<Layout> sample(size_t count) const {
    const Aim aim{.difficulty = request_.difficulty, .need = 1};
    std::vector<Layout> layouts;
    for (uint64_t number = 0; layouts.size() < count && number < 200; ++number) {
      Block block{.number = number, .rows = Rows(level_schema(game(), plan(), request_))};
      generator_->sample(block, {&aim, 1});
      for (size_t row = 0; row < block.rows.size() && layouts.size() < count; ++row) {
        layouts.push_back(checked(load_level({block.rows, row}, game(), *plan().frame)));
      }
    }
    EXPECT_EQ(layouts.size(), count);
    return layouts;
  }

  std::set<Digest> enumeration() const {
    std::set<Digest> ids;
    for (uint64_t number = 0; number < plan().enumeration_blocks.value(); ++number) {
      Block block{.number = number, .rows = Rows(level_schema(game(), plan(), request_))};
      generator_->enumerate(block);
      EXPECT_EQ(block.tally.unproven, 0U);
      for (size_t row = 0; row < block.rows.size(); ++row) {
        ids.insert(load_level({block.rows, row}, game(), *plan().frame).id);
      }
    }
    return ids;
  }

 private:
  Layout checked(const StoredLevel& stored) const {
    const Value keys = stored.level->keys();
    SCOPED_TRACE(to_json(keys));
    EXPECT_EQ(stored.level->replay(*stored.answer.solution).fault, "");
    EXPECT_EQ(stored.id, stored.level->id());
    EXPECT_TRUE(request_.difficulty.contains(stored.difficulty));
    const Answer answer =
        solved(*stored.level, "", {.work = stored.answer.solutions ? UINT64_MAX : 1'000'000});
    const Rating rating = stored.level->rate(answer, RatingDepth::reasoned);
    EXPECT_EQ(stored.rating.features, rating.features);
    EXPECT_EQ(stored.rating.techniques, rating.techniques);
    EXPECT_TRUE(request_.lesson.admits(*stored.level, answer, rating.techniques));
    if (stored.answer.solutions) {
      EXPECT_EQ(stored.answer.solutions, answer.solutions);
      EXPECT_TRUE(request_.solutions.contains(answer.solutions->saturated()));
    } else {
      EXPECT_LE(*stored.answer.solutions_at_least,
                answer.solutions ? answer.solutions : answer.solutions_at_least);
    }
    return read_layout(Field(keys, "row"));
  }

  Request request_;
  std::unique_ptr<Generator> generator_;
};

TEST(ChainGenerator, UniqueLevelsHaveOneOrderByPlainSearch) {
  for (const std::string rules : {"", "jump = false", "jump = false\nfree_start = true", "reverse = false",
                                  "reverse = false\njump = false\nfree_start = true"}) {
    for (const Layout& layout : ChainSet("size = [4, 5]\n" + rules, {1, 1}).sample(20)) {
      EXPECT_EQ(layout.size, 20);
      EXPECT_EQ(layout.reverse, rules.find("reverse") == std::string::npos);
      EXPECT_EQ(layout.start == kNoPiece, rules.find("free_start") != std::string::npos);
      EXPECT_EQ(PlainSearch(layout).orders, 1U);
    }
  }
}

TEST(ChainGenerator, GrowsLevelsOfLikePieces) {
  const std::string stones = "shapes = 1\ncolours = 1\njump = false\nreverse = false\n";
  const std::string anywhere = stones + "size = [7, 7]\npieces = 15\nfree_start = true";
  for (const Range solutions : {Range{1, 1}, Range{7, 7}, Range{100, 200}}) {
    for (const Layout& layout : ChainSet(anywhere, solutions).sample(6)) {
      EXPECT_EQ(layout.size, 15);
      EXPECT_TRUE(solutions.contains(static_cast<int64_t>(PlainSearch(layout).orders)));
    }
  }
  for (const Range band : {Range{10, 25}, Range{50, 60}}) ChainSet(anywhere, {1, 1}, band).sample(6);
  ChainSet(anywhere, {}, {20, 30}).sample(2);
  ChainSet(stones + "size = [6, 6]\npieces = 22", {10'000, 100'000}).sample(1);
  ChainSet(stones + "size = [1, 1]").sample(1);
  ChainSet(stones + "size = [4, 4]").sample(1);
}

TEST(ChainGenerator, GrowingKeepsSymmetryColoursHolesAndTheStart) {
  const ChainSet set(
      "board = ['#.....#', '.......', '...#...', '.......']\npieces = [9, 12]\nshapes = 1\ncolours = 3\n"
      "symmetry = 'left-right'\nsymmetric_colours = true\nstart = [1, 0]\nreverse = false",
      {1, 4});
  for (const Layout& layout : set.sample(30)) {
    EXPECT_TRUE((Range{9, 12}.contains(layout.size)));
    EXPECT_EQ(layout.cell_of(layout.start), 7);
    for (const int hole : {0, 6, 17}) EXPECT_EQ(layout.piece_at(hole), kNoPiece);
    for (const Piece& piece : layout.pieces()) {
      const int mirrored = layout.piece_at(piece.row * 7 + 6 - piece.column);
      ASSERT_NE(mirrored, kNoPiece);
      EXPECT_EQ(layout.piece[mirrored].value, piece.value);
    }
  }
}

TEST(ChainGenerator, SteersToAnyRangeOfSolutions) {
  for (const Range solutions : {Range{2, 5}, Range{7, 7}, Range{100, 1000}, Range{100'000, 200'000}}) {
    ChainSet("size = [5, 5]", solutions).sample(4);
  }
  ChainSet("size = [5, 5]\nfree_start = true", {2, 2}).sample(4);
}

TEST(ChainGenerator, SteersToEachBandOfDifficulty) {
  for (const Range band : {Range{10, 30}, Range{40, 60}, Range{80, 100}}) {
    ChainSet("size = [5, 5]", {1, 1}, band).sample(20);
    ChainSet("size = [5, 5]", {}, band).sample(2);
  }
}

TEST(ChainGenerator, SteersToEachTechnique) {
  for (size_t index = 0; index < std::size(kTechniques); ++index) {
    const auto taught = static_cast<Technique>(index);
    SCOPED_TRACE(kTechniques[index]);
    const std::string rules =
        taught == kNoReversing ? "reverse = false" : (taught == kInTheWay ? "jump = false" : "");
    ChainSet("size = [5, 5]\n" + rules, {1, 1}, {}, {.teaches = taught, .guess = kGuess}).sample(2);
  }
  const Lesson forced{.allows = TechniqueSet::all().without(kWhatIf).without(kGuess), .guess = kGuess};
  for (const Layout& layout : ChainSet("size = [4, 4]", {}, {}, forced).sample(10))
    EXPECT_EQ(PlainSearch(layout).orders, 1U);
}

TEST(ChainGenerator, ProvesLessonsImpossible) {
  const std::tuple<std::string, Range, Technique, std::string> cases[] = {
      {"", {}, kNoReversing, "reverse = false"},          {"", {}, kInTheWay, "jump = false"},
      {"free_start = true", {}, kOnlyMove, "free start"}, {"", {2, 9}, kNoLoop, "has one solution"},
      {"shapes = 1", {}, kNoLoop, "all pieces match"},
  };
  for (const auto& [keys, solutions, taught, reason] : cases) {
    const ChainSet set("size = [4, 4]\n" + keys, solutions, {}, {.teaches = taught, .guess = kGuess});
    EXPECT_NE(set.plan().impossible.find(reason), std::string::npos) << reason;
  }
}

TEST(ChainGenerator, PlacesThePiecesAskedForOnAnyBoard) {
  const std::pair<std::string, int> sets[] = {
      {"size = [1, 1]", 1},
      {"size = [1, 16]", 16},
      {"size = [16, 2]\njump = false", 32},
      {"size = [16, 16]\npieces = 6\nsymmetry = 'rotate-2'", 6},
      {"size = [16, 16]\npieces = 64\nshapes = 10\ncolours = 10", 64},
      {"size = [8, 8]\nshapes = 1\ncolours = 2", 64},
      {"board = ['.#.#.', '.....', '#...#']", 11},
      {"board = ['.. ## ..', '.. .. ..']", 5},
      {"board = ['00 .. 12', '00 00 00']", 5},
  };
  for (const auto& [keys, pieces] : sets) {
    SCOPED_TRACE(keys);
    for (const Layout& layout : ChainSet(keys).sample(2)) EXPECT_EQ(layout.size, pieces);
  }
}

TEST(ChainGenerator, KeepsSymmetryColoursHolesAndTheStart) {
  const ChainSet set(
      "board = ['#.....#', '.......', '...#...', '.......']\npieces = [13, 16]\nshapes = 5\ncolours = 3\n"
      "symmetry = 'left-right'\nsymmetric_colours = true\nstart = [1, 0]",
      {1, 1});
  std::set<int> sizes;
  for (const Layout& layout : set.sample(60)) {
    sizes.insert(layout.size);
    EXPECT_EQ(layout.cell_of(layout.start), 7);
    for (const int hole : {0, 6, 17}) EXPECT_EQ(layout.piece_at(hole), kNoPiece);
    for (const Piece& piece : layout.pieces()) {
      const int mirrored = layout.piece_at(piece.row * 7 + 6 - piece.column);
      ASSERT_NE(mirrored, kNoPiece);
      EXPECT_EQ(layout.piece[mirrored].value[kColour], piece.value[kColour]);
      EXPECT_LT(piece.value[kShape], 5);
      EXPECT_LT(piece.value[kColour], 3);
    }
  }
  EXPECT_EQ(sizes, (std::set{13, 14, 15, 16}));
}

TEST(ChainGenerator, ProvesRequestsImpossible) {
  const std::tuple<std::string, Range, std::string> cases[] = {
      {"size = [4, 4]\nshapes = 1", {1, 1}, "with one shape"},
      {"size = [8, 8]\ncolours = 1\njump = false", {1, 9}, "with one colour"},
      {"size = [5, 5]\nfree_start = true", {1, 1}, "its reverse"},
      {"size = [5, 5]\nfree_start = true", {7, 7}, "its reverse"},
      {"size = [4, 4]\npieces = 7\nsymmetry = 'left-right'", {}, "groups"},
      {"size = [4, 4]\npieces = 4", {7, 100}, "at most 6 orders"},
      {"size = [4, 6]\nsymmetry = 'both-axes'\nsymmetric_colours = true", {1, 1}, "turned round"},
      {"size = [2, 2]", {3, 100}, "at most 2 clearing orders"},
      {"board = ['.#', '#.']", {}, "no order clears"},
      {"size = [3, 3]", {0, 0}, "every level"},
      {"size = [5, 5]\nfree_start = true\nreverse = false", {1, 1}, "its reverse"},
      {"size = [1, 4]\nstart = [0, 1]\nreverse = false", {}, "no order clears"},
  };
  for (const auto& [keys, solutions, reason] : cases) {
    EXPECT_NE(ChainSet(keys, solutions).plan().impossible.find(reason), std::string::npos) << keys;
  }
  EXPECT_EQ(ChainSet("size = [1, 4]\nshapes = 1\njump = false", {1, 1}).plan().impossible, "");
  ChainSet("size = [5, 5]\nsymmetry = 'both-axes'\nsymmetric_colours = true", {1, 1}).sample(1);
  ChainSet("size = [4, 4]\nsymmetry = 'both-axes'\nsymmetric_colours = true\nreverse = false", {1, 1})
      .sample(1);
  ChainSet("size = [1, 4]\nshapes = 1\nreverse = false", {1, 1}).sample(1);
  EXPECT_EQ(ChainSet("size = [1, 1]\nfree_start = true", {1, 1}).plan().impossible, "");
}

// Every way to fill 2x3 cells with 2 shapes and 2 colours or to leave them empty, with every start.
TEST(ChainGenerator, TheEnumerationHoldsEveryLevel) {
  std::set<Digest> unique;
  std::set<Digest> mirrored;
  for (int code = 0; code < 15'625; ++code) {
    Layout layout{.rows = 2, .columns = 3};
    std::array<int, 6> colours{};
    for (int cell = 0, rest = code; cell < 6; ++cell, rest /= 5) {
      colours[cell] = rest % 5 == 4 ? -1 : rest % 5 % 2;
      if (rest % 5 != 4) layout.add(cell, rest % 5 / 2, colours[cell]);
    }
    for (layout.start = 0; layout.start < layout.size && layout.size >= 4; ++layout.start) {
      const uint64_t orders = PlainSearch(layout).orders;
      if (orders == 1) unique.insert(ChainLevel(layout).id());
      if (orders != 0 && colours[0] == colours[2] && colours[3] == colours[5])
        mirrored.insert(ChainLevel(layout).id());
    }
  }
  const std::string keys = "size = [2, 3]\npieces = [4, 6]\nshapes = 2\ncolours = 2\n";
  EXPECT_EQ(ChainSet(keys, {1, 1}).enumeration(), unique);
  EXPECT_EQ(ChainSet(keys + "symmetry = 'left-right'\nsymmetric_colours = true").enumeration(), mirrored);
  EXPECT_FALSE(ChainSet("size = [5, 5]").plan().enumeration_blocks);
}

TEST(ChainGenerator, TheEnumerationHoldsEveryHiroimonoLevel) {
  std::set<Digest> unique;
  for (unsigned cells = 0; cells < 1U << 12; ++cells) {
    if (std::popcount(cells) != 8) continue;
    Layout layout{.rows = 3, .columns = 4, .jump = false, .reverse = false};
    for (const int cell : Each{cells}) layout.add(cell);
    for (layout.start = 0; layout.start < layout.size; ++layout.start) {
      if (PlainSearch(layout).orders == 1) unique.insert(ChainLevel(layout).id());
    }
  }
  EXPECT_FALSE(unique.empty());
  const std::string keys =
      "size = [3, 4]\npieces = 8\nshapes = 1\ncolours = 1\njump = false\nreverse = false";
  EXPECT_EQ(ChainSet(keys, {1, 1}).enumeration(), unique);
}

TEST(ChainGenerator, RefusesBadSets) {
  const std::pair<std::string, std::string> cases[] = {
      {"size = [9, 9]", "give pieces = 1 to 64"},
      {"size = [17, 2]", "16x16"},
      {"size = [3, 3]\npieces = 10", "pieces"},
      {"size = [3, 3]\nshapes = 11", "shapes"},
      {"size = [3, 4]\nsymmetry = 'rotate-4'", "left-right"},
      {"size = [3, 3]\nstart = [0, 0]\nfree_start = true", "not both"},
      {"radius = 2", "square cells"},
  };
  for (const auto& [keys, message] : cases) {
    const std::string error = test::input_error([&text = keys] { const ChainSet set(text); });
    EXPECT_NE(error.find(message), std::string::npos) << error;
  }
}

}  // namespace
}  // namespace levelmill::chain
