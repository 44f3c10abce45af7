#include "games/cards/bulk.h"

#include "games/cards/level.h"

namespace levelmill::cards {
namespace {

const Puzzle& puzzle_in(const Level& level) { return static_cast<const CardLevel&>(level).puzzle(); }

std::vector<std::string> card_symbols(const Field& keys) {
  std::vector<std::string> symbols{std::string(1, kHole), "."};
  const std::shared_ptr<const Rules> rules = read_rules(keys["rules"]);
  for (const Card& card : rules->cards) symbols.emplace_back(1, card.letter);
  return symbols;
}

void write_kinds(const Solution& solution, std::span<const int8_t> board, std::span<int8_t> grid) {
  const std::vector<uint32_t> places = places_of(board);
  for (size_t cell = 0; cell < places.size(); ++cell)
    grid[places[cell]] = static_cast<int8_t>(solution[cell] == kEmpty ? 0 : solution[cell] + 1);
}

std::optional<Solution> read_kinds(const Level& level, std::span<const int8_t> board,
                                   std::span<const int8_t> grid) {
  const auto kinds = std::ssize(puzzle_in(level).rules->cards);
  Solution layout;
  for (size_t place = 0; place < board.size(); ++place) {
    const int8_t code = grid[place];
    if (board[place] == kNoCellCode) {
      if (code != 0 && code != kNoCellCode) return std::nullopt;
    } else {
      if (code < 0 || code > kinds) return std::nullopt;
      layout.push_back(code == 0 ? kEmpty : code - 1);
    }
  }
  return layout;
}

// A stored byte is its code already, but a short row of a hex board is not padded.
void unpack_rows(const Level& frame, const Rows& rows, size_t first, Arrays& arrays) {
  const Puzzle& puzzle = puzzle_in(frame);
  const Board& board = puzzle.board;
  const std::vector<size_t> shape{static_cast<size_t>(board.rows()), static_cast<size_t>(board.columns())};
  const ColumnSpan<const uint8_t> boards = rows.column("board");
  const auto add_grids = [&](std::string_view name) {
    const ColumnSpan<const uint8_t> column = rows.column(name);
    int8_t* line = arrays.add<int8_t>(name, shape, kNoCellCode).data();
    for (size_t row = first; row < first + arrays.count; ++row) {
      size_t at = 0;
      for (int y = 0; y < board.rows(); ++y, line += board.columns()) {
        for (int x = 0; x < board.row_length(y); ++x, ++at) {
          if (static_cast<int8_t>(boards[row][at]) != kNoCellCode)
            line[x] = static_cast<int8_t>(column[row][at]);
        }
      }
    }
  };
  add_grids("board");
  add_grids("solution");
  if (!puzzle.rules->terrains.empty()) add_grids("terrain");
  const size_t kinds = puzzle.rules->cards.size();
  const std::span<int32_t> hands = arrays.add<int32_t>("hand", {kinds});
  const ColumnSpan<const uint8_t> stored = rows.column("hand");
  for (size_t i = 0; i < arrays.count; ++i)
    std::memcpy(&hands[i * kinds], stored[first + i].data(), kinds * sizeof(int32_t));
}

}  // namespace

const BulkHooks& bulk_hooks() {
  static constexpr BulkHooks kHooks{card_symbols, write_kinds, read_kinds, unpack_rows};
  return kHooks;
}

}  // namespace levelmill::cards
