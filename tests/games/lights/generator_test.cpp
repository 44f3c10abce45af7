#include <set>

#include "board/symmetry.h"
#include "games/lights/generator/scramble.h"
#include "games/lights/generator/set_spec.h"
#include "tests/games/lights/support.h"

namespace levelmill::lights {
namespace {

bool has_symmetry(const Puzzle& puzzle, std::string_view name) {
  const auto keeps = [&](const CellMap& map) {
    for (size_t cell = 0; cell < puzzle.cells.size(); ++cell) {
      if (puzzle.cells[cell] != puzzle.cells[map.image[cell]]) return false;
    }
    return std::ranges::all_of(puzzle.monsters, [&](Cell cell) {
      return std::ranges::binary_search(puzzle.monsters, map.image[cell]);
    });
  };
  return std::ranges::count(named_symmetries(puzzle.rules.board, keeps), name, &Symmetry::name) == 1;
}

// Holds some of a block's rows against Level and the referee.
void expect_true_rows(const Set& set, const Block& block, std::string_view symmetry = "none") {
  const Tally& tally = block.tally;
  EXPECT_EQ(tally.proposed, block.rows.size() + tally.unfit + tally.unproven + tally.score + tally.solutions +
                                tally.difficulty + tally.surplus);
  ASSERT_FALSE(block.rows.empty());
  for (size_t row = 0; row < block.rows.size(); row += 1 + block.rows.size() / 40) {
    const StoredLevel stored = set.load(block, row);
    const auto level = read_level(stored.level->keys());
    SCOPED_TRACE(to_json(level->keys()));
    const Answer answer = solved(*level);
    ASSERT_EQ(stored.id, level->id());
    ASSERT_EQ(stored.answer.score, answer.score);
    ASSERT_EQ(stored.answer.solutions, answer.solutions);
    ASSERT_EQ(stored.rating.features, level->rate(answer, RatingDepth::basic).features);
    ASSERT_EQ(stored.difficulty, game().model.difficulty(stored.rating.features));
    ASSERT_TRUE(set.request.score.within({1, INT32_MAX}).contains(*answer.score));
    ASSERT_TRUE(set.request.difficulty.contains(stored.difficulty));
    const Replay replay = level->replay(*stored.answer.solution);
    ASSERT_EQ(replay.fault, "");
    ASSERT_EQ(replay.score, answer.score);
    ASSERT_TRUE(has_symmetry(*puzzle_of(*level), symmetry));
  }
}

constexpr const char* kHexagon = "grid = 'hex'\nradius = 4\n";

TEST(LightsGenerator, RowsAreWhatTheirLevelsGive) {
  const std::pair<std::string, std::string> kinds[] = {
      {"size = [5, 5]", "none"},
      {"size = [7, 7]", "none"},
      {"size = [8, 8]", "diagonal"},
      {"size = [9, 9]", "none"},
      {"size = [19, 19]", "none"},
      {"size = [6, 11]", "rotate-2"},
      {"size = [5, 5]\nwrap = 'both'", "none"},
      {"size = [4, 6]\nwrap = 'vertical'\ntoggle = 'knight'", "left-right"},
      {"size = [5, 6]\ntoggle = 'lines'", "none"},
      {"size = [4, 4]\ngoal = 'same'\nstates = 3", "rotate-2"},
      {"size = [5, 5]\ngoal = 'on'\nwiring = [{press = [2, 2], changes = [[0, 0], [4, 4]]}]", "rotate-2"},
      {"size = [1, 4]\nwiring = [{press = [0, 0], changes = [[0, 1]]}, {press = [0, 1], changes = [[0, 0], "
       "[0, 1]]}, {press = [0, 2], changes = [[0, 3]]}, {press = [0, 3], changes = [[0, 0], [0, 2]]}]",
       "none"},
      {"size = [3, 3]\nwiring = 'random-anywhere'\ngoal = 'same'\nstates = 4", "none"},
      {"grid = 'hex'\nradius = 2\nwiring = 'random'\ngoal = 'trap'\nmonsters = 3", "rotate-3"},
      {"size = [6, 6]\ntoggle = [[0, 1], [1, 2]]\nlocked = [[0, 0], [3, 2]]", "none"},
      {"size = [5, 5]\nstates = 3", "both-axes"},
      {"size = [4, 4]\nstates = 6", "none"},
      {"size = [4, 9]\ngrid = 'triangle'", "left-right"},
      {"size = [3, 5]\ngoal = ['1?0?1', '?010?', '1?0?1']\nmonsters = 2", "top-bottom"},
      {"size = [4, 5]\ngoal = ['10001', '01110', '00100', '00000']\nmonsters = [[1, 2]]", "none"},
      {"grid = 'hex'\nradius = 5\ncentre = false", "rotate-6"},
      {kHexagon + std::string("goal = 'trap'\nmonsters = 3"), "rotate-3"},
      {kHexagon + std::string("goal = 'trap-exact'\nmonsters = 5"), "left-right"},
      {kHexagon + std::string("goal = 'trap'\nmonsters = 4\nscramble = 'orbits'"), "none"}};
  for (const auto& [keys, symmetry] : kinds) {
    SCOPED_TRACE(keys);
    const Set set(fmt::format("{}\nsymmetry = '{}'", keys, symmetry), {3, 18});
    expect_true_rows(set, set.sample(0), symmetry);
    if (!set.generator->plan().enumeration_blocks) continue;
    Block block = set.blank(0);
    set.generator->enumerate(block);
    expect_true_rows(set, block, symmetry);
  }
}

TEST(LightsGenerator, KeepsToADifficultyRange) {
  for (const char* keys : {"size = [7, 7]", "size = [12, 12]", "size = [5, 5]\nstates = 3"}) {
    const Set set(keys, {}, {30, 45});
    const Block block = set.sample(0);
    EXPECT_GT(block.tally.difficulty, 0);
    expect_true_rows(set, block);
  }
}

TEST(LightsGenerator, ReachesRarePars) {
  const auto count_at = [](const std::string& keys, int64_t par) {
    const Block block = Set(keys).sample(0, {par, par});
    const std::span<const uint8_t> pars = {block.rows.column("par").data, block.rows.size()};
    return std::ranges::count(pars, par);
  };
  EXPECT_GT(count_at("size = [5, 5]", 15), 5);
  EXPECT_GT(count_at(kHexagon + std::string("goal = 'trap'\nmonsters = 4\nscramble = 'orbits'"), 9), 1);
}

TEST(LightsGenerator, DrawsEverySetOfPressesAlike) {
  constexpr int kDraws = 1000;  // for each of the 66 ways to choose 10 of 12
  const MoveSampler sampler(single_cells(12), 1);
  Random random(10);
  std::map<uint64_t, int> times;
  for (int draw = 0; draw < 66 * kDraws / 4; ++draw) {
    for (const uint64_t word : sampler.draw_words(10, random)) ++times[word];
  }
  EXPECT_EQ(times.size(), 66);
  for (const auto& [word, count] : times) EXPECT_NEAR(count, kDraws, 130) << word;
}

TEST(LightsGenerator, PlacesManyMonstersOnALargeBoard) {
  const Placings placings(single_cells(400), 50);
  Random random(11);
  const std::vector<Cell> monsters = placings.draw(random);
  EXPECT_EQ(std::set(monsters.begin(), monsters.end()).size(), 50);
  EXPECT_NEAR(monsters[25], 200, 100);
}

TEST(LightsGenerator, BlocksAreTheSameOnEveryTarget) {
  for (const char* keys : {"size = [5, 5]", "size = [9, 9]", "size = [5, 5]\ngoal = 'trap'\nmonsters = 3"}) {
    std::set<Digest> digests;
    test::on_every_target([&] {
      const Block block = Set(keys, {4, 14}).sample(5);
      Hasher hasher;
      for (size_t column = 0; column < block.rows.schema().size(); ++column)
        hasher.add(block.rows.bytes(column));
      digests.insert(hasher.digest());
    });
    EXPECT_EQ(digests.size(), 1) << keys;
  }
}

TEST(LightsGenerator, EnumerationFindsTheKnownNumbersOfLevels) {
  EXPECT_EQ(Set("size = [3, 3]").enumerated().size(), 101);
  EXPECT_EQ(Set("size = [5, 5]\nsymmetry = 'left-right'", {4, 12}).enumerated().size(), 6965);
  EXPECT_EQ(Set("size = [5, 5]", {15, 15}).enumerated().size(), 1049);
  EXPECT_EQ(Set("size = [7, 7]", {1, 1}).enumerated().size(), 10);
}

// Every board with every placing of the monsters, through Level alone.
std::map<Digest, int64_t> levels_by_trial(const Set& set, int monsters, std::string_view symmetry) {
  const Rules& rules = puzzle_of(*set.generator->plan().frame)->rules;
  std::map<Digest, int64_t> levels;
  const int size = rules.board.size();
  for (unsigned mask = 0; mask < 1U << size; ++mask) {
    if (std::popcount(mask) != monsters) continue;
    std::vector<Cell> placed;
    for (int cell = 0; cell < size; ++cell) {
      if ((mask >> cell & 1) != 0) placed.push_back(cell);
    }
    Digits cells(size);
    for (int carry = 0; carry < size;) {
      if (symmetry == "none" || has_symmetry({rules, cells, placed, {}}, symmetry)) {
        const auto level = read_level(print_level(rules, cells, placed));
        const int64_t par = solved(*level).score.value_or(0);
        if (par > 0 && set.request.score.contains(par)) levels[level->id()] = par;
      }
      for (carry = 0; carry < size && ++cells[carry] == rules.states; ++carry) cells[carry] = 0;
    }
  }
  return levels;
}

TEST(LightsGenerator, EnumerationMissesNoLevel) {
  const std::tuple<const char*, int, const char*, Range> kinds[] = {
      {"size = [2, 3]\nstates = 4", 0, "none", {}},
      {"size = [2, 3]\nstates = 4", 0, "left-right", {}},
      {"size = [2, 2]\nstates = 6\nwrap = 'both'", 0, "diagonal", {}},
      {"size = [2, 5]\nlocked = [[0, 2]]", 0, "left-right", {}},
      {"size = [2, 5]", 0, "rotate-2", {1, 1}},
      {"size = [3, 4]", 0, "left-right", {1, 3}},
      {"size = [2, 4]\nstates = 3", 0, "none", {2, 3}},
      {"grid = 'hex'\nradius = 1\ngoal = 'trap'", 2, "none", {}},
      {"grid = 'hex'\nradius = 1\ngoal = 'trap'", 3, "left-right", {1, 1}},
      {"size = [2, 3]\ngoal = 'trap-exact'", 2, "none", {1, 2}},
      {"size = [2, 3]\ngoal = ['1?1', '?0?']", 1, "left-right", {}}};
  for (const auto& [keys, monsters, symmetry, pars] : kinds) {
    const Set set(fmt::format("{}\nmonsters = {}\nsymmetry = '{}'", keys, monsters, symmetry), pars);
    EXPECT_EQ(set.enumerated(), levels_by_trial(set, monsters, symmetry)) << keys << "\n" << symmetry;
  }
}

TEST(LightsGenerator, OrbitsPlaceMonstersAsTheGameDoes) {
  const std::vector<std::vector<std::string_view>> allowed = {
      {"none"},      {"left-right", "top-bottom"}, {"rotate-3"},
      {"both-axes"}, {"left-right", "top-bottom"}, {"rotate-6"}};
  for (size_t monsters = 1; monsters <= 6; ++monsters) {
    const Set set(fmt::format("{}goal = 'trap'\nscramble = 'orbits'\nmonsters = {}", kHexagon, monsters));
    const Block block = set.sample(0);
    expect_true_rows(set, block);
    for (size_t row = 0; row < block.rows.size(); ++row) {
      const StoredLevel stored = set.load(block, row);
      Puzzle puzzle = *puzzle_of(*stored.level);
      puzzle.cells = {};
      ASSERT_EQ(puzzle.monsters.size(), monsters);
      EXPECT_TRUE(
          std::ranges::any_of(allowed[monsters - 1], [&](auto name) { return has_symmetry(puzzle, name); }));
    }
  }
}

TEST(LightsGenerator, EnumerationOfOrbitsHoldsWhatSamplingMakes) {
  const Set set("grid = 'hex'\nradius = 2\ngoal = 'trap'\nscramble = 'orbits'\nmonsters = 2");
  const auto levels = set.enumerated();
  const Block block = set.sample(0);
  for (size_t row = 0; row < block.rows.size(); ++row) EXPECT_TRUE(levels.contains(set.load(block, row).id));
}

TEST(LightsGenerator, SaysWhyARequestIsImpossible) {
  EXPECT_EQ(Set("size = [3, 3]", {10, 12}).generator->plan().impossible,
            "no level of this board has a par above 9");
  EXPECT_EQ(Set("size = [1, 1]\ncentre = false").generator->plan().impossible,
            "no press changes a cell that the goal binds");
}

TEST(LightsGenerator, WarnsOfDigitsInASetsBoard) {
  for (const char* keys : {"board = ['.1.', '#..']", "board = \"...\\n..0\""}) {
    const std::vector<std::string> warnings = Set(keys).generator->plan().warnings;
    ASSERT_EQ(warnings.size(), 1) << keys;
    EXPECT_NE(warnings[0].find("digits in `board` are ignored"), std::string::npos);
  }
  for (const char* keys : {"board = ['...', '#..']", "size = [2, 2]\ngoal = ['10', '01']"})
    EXPECT_TRUE(Set(keys).generator->plan().warnings.empty()) << keys;
}

TEST(LightsGenerator, OnlyALongProofWeighsItsBlock) {
  EXPECT_EQ(Set("size = [5, 5]\ngoal = 'trap'\nmonsters = 3").sample(0).weight, 1);
  EXPECT_GT(Set("size = [39, 39]", {500, 600}).sample(0).weight, 1);
}

TEST(LightsGenerator, NamesWhatIsWrongWithASet) {
  const std::pair<std::string, const char*> faults[] = {
      {"size = [5, 5]\ntoggle = [[0, 1]]\nsymmetry = 'left-right'", "It has: none, top-bottom or full"},
      {"size = [5, 5]\nlocked = [[0, 1]]\nsymmetry = 'rotate-2'", "lacks the symmetry"},
      {"size = [5, 5]\ngoal = 'trap'", "job:1: monsters: goal = \"trap\" needs at least one monster"},
      {"size = [5, 5]\ngoal = 'trap'\nmonsters = 1\nscramble = 'orbits'",
       "job:4: scramble: \"orbits\" needs a hexagon"},
      {kHexagon + std::string("goal = 'trap'\nmonsters = 5\nsymmetry = 'rotate-3'"),
       "job:4: monsters: 5 monsters cannot"},
      {kHexagon + std::string("goal = 'trap'\nmonsters = 7\nscramble = 'orbits'"), "1 to 6 monsters"}};
  for (const auto& fault : faults) {
    const std::string message = test::input_error([&] { const Set set(fault.first); });
    EXPECT_NE(message.find(fault.second), std::string::npos) << message;
  }
}

}  // namespace
}  // namespace levelmill::lights
