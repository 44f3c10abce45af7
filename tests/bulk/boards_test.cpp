// Arrays of boards give what their levels give one by one.
#include "levels/boards.h"

#include "games/bulk.h"
#include "levels/row_arrays.h"
#include "tests/games/lights/support.h"

namespace levelmill {
namespace {

const Game& game_named(const char* name) { return read_game(Field(Value(name), "test")); }
Value keys_from(const char* toml) { return parse_toml(toml, "keys"); }

Arrays solve_grids(const Game& game, const Value& keys, const Grids& boards,
                   const SolveSettings& settings = {}) {
  return solve_boards(game, keys, boards, game.model, settings).value();
}

template <class T>
std::vector<T> part_of(const Arrays& arrays, std::string_view name, size_t index) {
  const std::span<const T> all = arrays.values<T>(name);
  const std::span<const T> part = all.subspan(index * (all.size() / arrays.count), all.size() / arrays.count);
  return {part.begin(), part.end()};
}

std::vector<int8_t> grid_of(const Board& board, std::span<const uint8_t> cells) {
  std::vector<int8_t> grid(static_cast<size_t>(board.rows()) * board.columns(), kNoCellCode);
  const std::vector<uint32_t> places = places_of(board);
  for (size_t cell = 0; cell < places.size(); ++cell) grid[places[cell]] = static_cast<int8_t>(cells[cell]);
  return grid;
}

// Scrambled boards with the rules and monsters of `like`, some of them unsolvable. Says whether they took the
// quick way.
bool expect_lights_agree(Random& random, const Level& like, size_t count) {
  using namespace lights;
  const Game& game = game_named("lights");
  const Puzzle puzzle = *puzzle_of(like);
  const Board& board = puzzle.rules.board;
  SCOPED_TRACE(to_json(like.keys()));
  std::vector<std::unique_ptr<Level>> levels;
  std::vector<int8_t> codes;
  Digits cells(puzzle.cells.begin(), puzzle.cells.end());
  for (size_t i = 0; i < count; ++i) {
    for (int presses = 0; presses < 3; ++presses) {
      const auto cell = static_cast<Cell>(random.below(cells.size()));
      if (!puzzle.rules.is_locked(cell)) referee::press(puzzle.rules, cell, cells);
    }
    Digits own = cells;
    if (random.below(5) == 0) own[random.below(own.size())] = 0;
    levels.push_back(read_level(print_level(puzzle.rules, own, puzzle.monsters)));
    std::ranges::copy(grid_of(board, own), std::back_inserter(codes));
  }
  Value keys = like.keys();
  keys.erase("board");
  if (const Value shared = shared_keys(like, {}); const Value* lengths = shared.find("row_lengths"))
    keys.set("row_lengths", *lengths);
  const Grids boards{codes.data(), count, static_cast<size_t>(board.rows()),
                     static_cast<size_t>(board.columns())};
  const Arrays arrays = solve_grids(game, keys, boards);
  std::vector<int8_t> tried(arrays.values<int8_t>("solution").begin(),
                            arrays.values<int8_t>("solution").end());
  for (size_t i = 0; i < count; i += 2) tried[i * boards.places() + random.pick(places_of(board))] += 1;
  const Grids attempts{tried.data(), count, boards.rows, boards.columns};
  const Arrays checked = check_boards(game, keys, boards, attempts).value();

  for (size_t i = 0; i < count; ++i) {
    Record record{&game, std::move(levels[i])};
    replace_claims(record, solved(*record.level), game.model);
    const Answer& truth = record.answer;
    EXPECT_EQ(arrays.values<uint8_t>("proven")[i], 1);
    EXPECT_EQ(arrays.values<uint8_t>("solvable")[i] != 0, truth.solvable);
    EXPECT_EQ(arrays.values<int32_t>("par")[i], truth.score.value_or(-1));
    EXPECT_EQ(Count(arrays.values<uint64_t>("solutions")[i]), truth.solutions);
    EXPECT_EQ(id_at({arrays.values<uint8_t>("id").data(), sizeof(Digest)}, i), record.level->id());
    EXPECT_EQ(arrays.values<int8_t>("difficulty")[i], truth.score ? record.estimate->difficulty : -1);
    const auto replay = [&](std::span<const int8_t> grid) {
      Solution presses;
      for (int cell = 0; cell < board.size(); ++cell)
        presses.insert(presses.end(), grid[places_of(board)[cell]], cell);
      return record.level->replay(presses);
    };
    const Replay attempt = replay(attempts[i]);
    EXPECT_EQ(checked.values<uint8_t>("valid")[i] != 0, attempt.fault.empty());
    EXPECT_EQ(checked.values<int32_t>("score")[i], attempt.fault.empty() ? attempt.score : 0);
    if (!truth.score) continue;
    const std::vector<uint8_t> features = part_of<uint8_t>(arrays, "features", i);
    EXPECT_TRUE(std::equal(features.begin(), features.end(), record.estimate->features.begin()));
    const Replay own = replay(part_of<int8_t>(arrays, "solution", i));
    EXPECT_EQ(own.fault, "");
    EXPECT_EQ(own.score, truth.score);
  }
  return bulk_hooks(game)->solver(like, boards[0], game.model) != nullptr;
}

TEST(Boards, LightsOfAnyRulesAgreeWithTheirLevels) {
  Random random(digest_of("boards"), 0);
  int quick = 0;
  for (int round = 0; round < 200 && !HasFailure(); ++round) {
    lights::Rules rules =
        lights::random_rules(random, random.between(1, 5), random.between(2, 5), round % 5 == 0 ? 3 : 2);
    if (round % 4 == 0) rules = lights::with_random_wiring(random, std::move(rules));
    quick += expect_lights_agree(random, *lights::random_level(random, rules), 12);
  }
  EXPECT_GT(quick, 50);
}

TEST(Boards, LightsOfSeveralWordsAgreeWithTheirLevels) {
  Random random(digest_of("words"), 0);
  for (const lights::Goal goal : {lights::Goal::on, lights::Goal::same, lights::Goal::trap_exact}) {
    for (const Board& board : {Board::hexagon(4), Board::rectangle(7, 10)})
      expect_lights_agree(random, *lights::random_level(random, {.board = board, .goal = goal}), 8);
  }
}

TEST(Boards, TheQuickWayAgreesAcrossTilesAndWordsOnEveryTarget) {
  Random random(digest_of("tiles"), 0);
  test::on_every_target([&] {
    for (const auto& [side, count] : {std::pair{5, 1100}, {7, 40}, {8, 10}, {9, 20}, {14, 6}}) {
      const lights::Rules rules{Board::rectangle(side, side)};
      EXPECT_TRUE(expect_lights_agree(random, *lights::random_level(random, rules), count));
    }
  });
}

// A level, stored and turned into arrays, solves from those arrays to what it claims.
TEST(Boards, StoredLevelsOfEveryGameSolveAndCheckFromTheirArrays) {
  for (const char* file : {"lights-wired", "lights-ordered", "cards-rules", "chain-no-reverse", "chain"}) {
    int tried = 0;
    for (const Value& written : test::cases(file)) {
      Record record = read_record(Field(written, file));
      const Game& game = *record.game;
      Budget budget({.work = 1'000'000});
      replace_claims(record, record.level->solve({}, budget), game.model);
      if (!record.estimate || !record.answer.proven()) continue;
      SCOPED_TRACE(to_json(written));
      Rows rows(level_schema(game, *record.level, record.answer, game.model, {}));
      store_level({rows, rows.add_row()}, game, *record.level, record.answer, {record.estimate->features},
                  record.estimate->difficulty);
      const Value frame_keys = record.level->frame();
      const std::unique_ptr<Level> frame = game.read(Field(frame_keys, "frame"));
      const Arrays stored = arrays_of(game, *frame, rows, 0, 1);
      Value keys = shared_keys(*frame, stored);
      const Value own = record.level->keys();
      for (const char* name : {"monsters", "wiring", "hand", "terrain", "start"}) {
        if (const Value* value = own.find(name)) keys.set(name, *value);
      }
      const std::vector<size_t>& shape = stored.arrays.front().shape;
      const Grids boards{stored.values<int8_t>("board").data(), 1, shape[0], shape[1]};
      const Arrays fresh = solve_grids(game, keys, boards);
      EXPECT_EQ(part_of<uint8_t>(fresh, "id", 0), part_of<uint8_t>(stored, "id", 0));
      EXPECT_EQ(part_of<int8_t>(fresh, "difficulty", 0), part_of<int8_t>(stored, "difficulty", 0));
      EXPECT_EQ(part_of<int32_t>(fresh, game.score_key, 0), part_of<int32_t>(stored, game.score_key, 0));
      EXPECT_EQ(part_of<uint64_t>(fresh, "solutions", 0), part_of<uint64_t>(stored, "solutions", 0));
      for (const Arrays* arrays : {&stored, &fresh}) {
        std::variant<Grids, Sequences> solutions =
            Grids{arrays->values<int8_t>("solution").data(), 1, shape[0], shape[1]};
        if (const auto steps = arrays->values<int16_t>("sequence");
            file == std::string_view("lights-ordered"))
          solutions = Sequences{steps.data(), steps.size() / 2};
        const Arrays checked = check_boards(game, keys, boards, solutions).value();
        EXPECT_EQ(checked.values<uint8_t>("valid")[0], 1);
        EXPECT_EQ(checked.values<int32_t>("score")[0], record.answer.score.value_or(0));
      }
      if (++tried == 40) break;
    }
    EXPECT_GT(tried, 10) << file;
  }
}

TEST(Boards, CodesAreAsDocumented) {
  const std::vector<int8_t> pieces{1, 0, 2, -1, 0, 12};  // 00 .. 01 over ## .. 11
  const Game& chain = game_named("chain");
  const Value start = keys_from("start = [0, 0]");
  const Grids boards{pieces.data(), 1, 2, 3};
  EXPECT_EQ(part_of<int8_t>(solve_grids(chain, start, boards), "solution", 0),
            (std::vector<int8_t>{1, 0, 2, -1, 0, 3}));
  for (const std::vector<int8_t>& steps : {std::vector<int8_t>{1, 0, 3, 0, 0, 2},
                                           {1, 0, 2, 0, 0, 2},
                                           {1, 0, 2, 0, 0, 4},
                                           {1, 4, 2, 0, 0, 3},
                                           {1, -2, 2, 0, 0, 3}})
    EXPECT_EQ(check_boards(chain, start, boards, Grids{steps.data(), 1, 2, 3})->values<uint8_t>("valid")[0],
              0);

  const std::vector<int8_t> cards{2, 0, -1};
  const Value hand = keys_from("hand = { ant = 1 }\nrules.card = { ant = { base = 1 }, bee = { base = 5 } }");
  const Arrays laid = solve_grids(game_named("cards"), hand, {cards.data(), 1, 1, 3});
  EXPECT_EQ(part_of<int8_t>(laid, "solution", 0), (std::vector<int8_t>{2, 1, -1}));
  EXPECT_EQ(laid.values<int32_t>("perfect")[0], 6);
}

TEST(Boards, EachBoardMayHaveItsOwnHoles) {
  const std::vector<int8_t> codes{1, 1, 1, 1, -1, 1, 1, 0, -1};
  const Arrays arrays = solve_grids(game_named("lights"), {}, {codes.data(), 3, 1, 3});
  EXPECT_TRUE(std::ranges::equal(arrays.values<int32_t>("par"), std::array{1, 2, -1}));
  EXPECT_TRUE(std::ranges::equal(arrays.values<int8_t>("solution"), std::array{0, 1, 0, 1, -1, 1, 0, 0, -1}));
}

TEST(Boards, ALargeCountIsKeptWhole) {
  std::vector<int8_t> codes;
  for (int pair = 0; pair < 70; ++pair) codes.insert(codes.end(), {1, 1, -1});
  const Arrays arrays = solve_grids(game_named("lights"), {}, {codes.data(), 1, 1, codes.size()});
  EXPECT_EQ(arrays.values<uint64_t>("solutions")[0], UINT64_MAX);
  EXPECT_EQ(arrays.large_counts.at(0).to_string(), "1180591620717411303424");
}

TEST(Boards, ALimitLeavesABoardUnprovenAndAStopGivesNothing) {
  const Game& chain = game_named("chain");
  const std::vector<int8_t> alike(64, 1);
  const Arrays arrays = solve_grids(chain, {}, {alike.data(), 1, 8, 8}, {.seconds = 0.01});
  EXPECT_EQ(arrays.values<uint8_t>("proven")[0], 0);
  const std::atomic<bool> stop = true;
  const Grids lit{alike.data(), 4, 4, 4};
  const Game& lights = game_named("lights");
  EXPECT_FALSE(solve_boards(lights, {}, lit, lights.model, {.stop = &stop}));
  EXPECT_FALSE(check_boards(lights, {}, lit, lit, &stop));
}

TEST(Boards, BadInputNamesItsCause) {
  const Game& lights = game_named("lights");
  const std::vector<int8_t> codes{1, 1, 0, 2, 0, 3};
  const Grids boards{codes.data(), 3, 1, 2};
  const std::string fault = "board 1: [0, 1] holds 2; use 0 to 1, and -1 for no cell";
  EXPECT_EQ(test::input_error([&] { solve_grids(lights, {}, boards); }), fault);
  EXPECT_EQ(test::input_error([&] { check_boards(lights, {}, boards, boards); }), fault);
  const auto complaint = [&](const char* keys, const Grids& solutions) {
    return test::input_error([&] { check_boards(lights, keys_from(keys), boards.slice(0, 1), solutions); });
  };
  EXPECT_NE(complaint("stats = 4", boards).find("states"), std::string::npos);
  EXPECT_NE(complaint("", boards).find("their shape is (3, 1, 2)"), std::string::npos);
  EXPECT_NE(complaint("lit_only = true", boards.slice(0, 1)).find("sequence"), std::string::npos);
}

}  // namespace
}  // namespace levelmill
