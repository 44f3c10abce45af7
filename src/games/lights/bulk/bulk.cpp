#include "games/lights/bulk/bulk.h"

#include "base/bit_pack.h"
#include "games/lights/bulk/board_referee.h"
#include "games/lights/bulk/board_solver.h"
#include "games/lights/bulk/frame_audit.h"
#include "games/lights/bulk/like_reader.h"
#include "games/lights/bulk/row_printer.h"
#include "games/lights/bulk/run_solver.h"
#include "games/lights/level.h"
#include "games/lights/lights.h"

namespace levelmill::lights {
namespace {

std::vector<std::string> state_symbols(const Field& keys) {
  std::vector<std::string> symbols{std::string(1, kHole)};
  for (int64_t state = 0; state < keys["states"].integer_or(2, {2, kMaxStates}); ++state)
    symbols.push_back(std::to_string(state));
  return symbols;
}

// Only an ordered solution could press a cell more often than a code can say, and `sequence` has it whole.
void add_press(int8_t& times) { times = static_cast<int8_t>(std::min(times + 1, INT8_MAX)); }

void write_presses(const Solution& solution, std::span<const int8_t> board, std::span<int8_t> grid) {
  const std::vector<uint32_t> places = places_of(board);
  for (const Cell cell : solution) add_press(grid[places[cell]]);
}

std::optional<Solution> read_presses(const Level& /*level*/, std::span<const int8_t> board,
                                     std::span<const int8_t> grid) {
  Solution presses;
  Cell cell = 0;
  for (size_t place = 0; place < board.size(); ++place) {
    if (board[place] == kNoCellCode) {
      if (grid[place] != 0 && grid[place] != kNoCellCode) return std::nullopt;
    } else {
      if (grid[place] < 0) return std::nullopt;
      presses.insert(presses.end(), grid[place], cell++);
    }
  }
  return presses;
}

bool is_ordered(const Level& level) { return !puzzle_of(level); }

// Writes each row's digits, of `width` bits, to their places in its grid.
template <class Code>
void unpack_grids(ColumnSpan<const uint8_t> column, size_t first, size_t count, int width,
                  std::span<const uint32_t> places, std::span<Code> grids) {
  for (size_t i = 0; i < count; ++i) {
    const std::span<const uint8_t> bytes = column[first + i];
    Code* grid = &grids[i * (grids.size() / count)];
    if (width == 1) {
      for (size_t cell = 0; cell < places.size(); ++cell)
        grid[places[cell]] = bytes[cell / 8] >> cell % 8 & 1;
    } else {
      for (size_t cell = 0; cell < places.size(); ++cell) grid[places[cell]] = get_packed(bytes, cell, width);
    }
  }
}

// The column `solution` counts presses modulo the states, so ordered ones come from the sequence.
void unpack_ordered(const Level& frame, const Rows& rows, size_t first, const Board& board,
                    std::span<int8_t> grids, Arrays& arrays) {
  const std::vector<uint32_t> places = places_of(board);
  std::vector<std::vector<uint32_t>> sequences(arrays.count);
  for (size_t i = 0; i < arrays.count; ++i) {
    int8_t* grid = &grids[i * board.rows() * board.columns()];
    for (const uint32_t place : places) grid[place] = 0;
    Solution solution;
    frame.load({rows, first + i}, solution);
    for (const Cell cell : solution) {
      add_press(grid[places[cell]]);
      sequences[i].push_back(places[cell]);
    }
  }
  add_sequences(arrays, sequences, board.columns());
}

void unpack_rows(const Level& frame, const Rows& rows, size_t first, Arrays& arrays) {
  const Value keys = frame.keys();
  const std::unique_ptr<Level> unordered = LightsLevel::read(Field(keys, "frame"));
  const Puzzle puzzle = *puzzle_of(*unordered);
  const Board& board = puzzle.rules.board;
  const std::vector<uint32_t> places = places_of(board);
  const std::vector<size_t> shape{static_cast<size_t>(board.rows()), static_cast<size_t>(board.columns())};
  const int width = puzzle.rules.bits_per_cell();
  unpack_grids(rows.column(column::kBoard), first, arrays.count, width, places,
               arrays.add<int8_t>(column::kBoard, shape, kNoCellCode));
  const std::span<int8_t> solutions = arrays.add<int8_t>(column::kSolution, shape, kNoCellCode);
  if (is_ordered(frame)) {
    unpack_ordered(frame, rows, first, board, solutions, arrays);
  } else {
    unpack_grids(rows.column(column::kSolution), first, arrays.count, width, places, solutions);
  }
  if (!puzzle.monsters.empty()) {
    unpack_grids(rows.column(column::kMonsters), first, arrays.count, 1, places,
                 arrays.add_flags(column::kMonsters, shape));
  }
  if (is_wired_by_row(puzzle.rules)) {
    std::vector<uint32_t> entries(places.size() * places.size());
    std::iota(entries.begin(), entries.end(), 0);
    unpack_grids(rows.column(column::kWiring), first, arrays.count, 1, entries,
                 arrays.add_flags(column::kWiring, {places.size(), places.size()}));
  }
}

std::unique_ptr<BoardReferee> make_grid_referee(const Level& level, std::span<const int8_t> board) {
  const std::optional<Puzzle> puzzle = puzzle_of(level);
  return puzzle ? std::make_unique<GridReferee>(*puzzle, board) : nullptr;
}

}  // namespace

const BulkHooks& bulk_hooks() {
  static constexpr BulkHooks kHooks{.symbols = state_symbols,
                                    .write_solution = write_presses,
                                    .read_solution = read_presses,
                                    .unpack = unpack_rows,
                                    .needs_sequence = is_ordered,
                                    .solver = make_board_solver,
                                    .referee = make_grid_referee,
                                    .audit = audit_frame,
                                    .run_solver = make_run_solver,
                                    .row_printer = make_row_printer,
                                    .like_reader = make_like_reader};
  return kHooks;
}

}  // namespace levelmill::lights
