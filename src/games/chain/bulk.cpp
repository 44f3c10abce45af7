#include "games/chain/bulk.h"

#include "games/chain/notation.h"

namespace levelmill::chain {
namespace {

std::vector<std::string> piece_symbols(const Field& /*keys*/) {
  std::vector<std::string> symbols{"##", ".."};
  for (int piece = 0; piece < kMaxValues * kMaxValues; ++piece)
    symbols.push_back(std::to_string(piece / kMaxValues) + std::to_string(piece % kMaxValues));
  return symbols;
}

void write_steps(const Solution& solution, std::span<const int8_t> /*board*/, std::span<int8_t> grid) {
  for (size_t step = 0; step < solution.size(); ++step) grid[solution[step]] = static_cast<int8_t>(step + 1);
}

// The steps must be 1, 2, 3 and so on, each once.
std::optional<Solution> read_steps(const Level& /*level*/, std::span<const int8_t> board,
                                   std::span<const int8_t> grid) {
  Solution cells(std::ranges::count_if(grid, [](int8_t step) { return step > 0; }), kNoCell);
  for (size_t place = 0; place < grid.size(); ++place) {
    const int8_t step = grid[place];
    if (step == 0 || (step == kNoCellCode && board[place] <= 0)) continue;
    if (step < 0 || step > std::ssize(cells) || cells[step - 1] != kNoCell) return std::nullopt;
    cells[step - 1] = static_cast<Cell>(place);
  }
  return cells;
}

void unpack_rows(const Level& frame, const Rows& rows, size_t first, Arrays& arrays) {
  const Value keys = frame.keys();
  const Layout layout = read_layout(Field(keys, "frame"));
  const std::vector<size_t> shape{static_cast<size_t>(layout.rows), static_cast<size_t>(layout.columns)};
  const size_t cells = shape[0] * shape[1];
  const std::span<int8_t> boards = arrays.add<int8_t>("board", shape, kNoCellCode);
  const std::span<int8_t> solutions = arrays.add<int8_t>("solution", shape, kNoCellCode);
  const std::span<int16_t> starts = arrays.add<int16_t>("start", {2}, -1);
  std::ranges::fill(solutions, 0);
  for (size_t i = 0; i < arrays.count; ++i) {
    const RowReader row{rows, first + i};
    const std::span<const uint8_t> board = row["board"].first(cells);
    std::memcpy(&boards[i * cells], board.data(), cells);
    int8_t step = 0;
    for (const uint8_t cell : row["solution"].first(cells - std::ranges::count(board, 0)))
      solutions[i * cells + cell] = ++step;
    if (layout.start == kNoPiece) continue;
    starts[2 * i] = static_cast<int16_t>(row["start"][0] / layout.columns);
    starts[2 * i + 1] = static_cast<int16_t>(row["start"][0] % layout.columns);
  }
}

}  // namespace

const BulkHooks& bulk_hooks() {
  static constexpr BulkHooks kHooks{piece_symbols, write_steps, read_steps, unpack_rows};
  return kHooks;
}

}  // namespace levelmill::chain
