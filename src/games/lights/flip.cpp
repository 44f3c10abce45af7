#include "games/lights/flip.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/text.h"
#include "games/lights/lights.h"

namespace levelmill::lights {
namespace {

// Bits as hex digits, the high bit first.
class HexBits {
 public:
  explicit HexBits(size_t bits) : digits_((bits + 3) / 4, 0) {}
  void set(size_t bit) { digits_[bit / 4] |= static_cast<char>(8 >> (bit % 4)); }
  std::string text() && {
    for (char& digit : digits_) digit = "0123456789abcdef"[static_cast<unsigned char>(digit)];
    return std::move(digits_);
  }

 private:
  std::string digits_;
};

// Takes a number from the front of `text`: 0 where there is none.
int take_number(std::string_view& text) {
  int number = 0;
  text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data());
  return number;
}

// "5x4" or "5", and then maybe the letter for how Flip made the matrix.
Place read_size(const Field& line, std::string_view text) {
  const int columns = take_number(text);
  int rows = columns;
  if (text.starts_with('x')) rows = take_number(text = text.substr(1));
  if (columns < 1 || rows < 1 || !(text.empty() || text == "c" || text == "r"))
    line.fail("a game ID starts with WIDTHxHEIGHT, such as 5x5");
  if (int64_t{rows} * columns > kMaxCells)
    line.fail(
        fmt::format("{}x{} is too large; the limit is {} cells", columns, rows, with_commas(kMaxCells)));
  return {rows, columns};
}

Digits read_hex_bits(const Field& line, std::string_view what, std::string_view hex, size_t count) {
  Digits bits;
  for (const char& symbol : hex) {
    unsigned digit = 0;
    if (std::from_chars(&symbol, &symbol + 1, digit, 16).ec != std::errc{})
      line.fail(fmt::format("digit {} of its {} is not a hex digit", bits.size() / 4 + 1, what));
    for (int bit = 3; bit >= 0; --bit) bits.push_back(digit >> bit & 1);
  }
  if (hex.size() != (count + 3) / 4)
    line.fail(fmt::format("its {} has {}, and its size needs {}", what, counted(hex.size(), "digit"),
                          (count + 3) / 4));
  bits.resize(count);
  return bits;
}

// Locks the cells that `wired` leaves without effect, and says whether `rules` then make the same presses.
bool lock_to_match(Rules& rules, const Rules& wired) {
  return std::ranges::all_of(wired.wiring, [&](const Wire& wire) {
    if (rules.changed_by(wire.press) == wire.changes) return true;
    rules.locked.push_back(wire.press);
    return wire.changes.empty();
  });
}

// The same presses by a named toggle, a wrap and locks, where there are such.
Rules simplified(Rules wired) {
  const Board& board = wired.board;
  for (const Wrap wrap : {Wrap::none, Wrap::both, Wrap::horizontal, Wrap::vertical}) {
    Rules rules{Board::rectangle(board.rows(), board.columns(), Grid::square, wrap)};
    for (const Toggle toggle :
         {Toggle::sides, Toggle::corners, Toggle::king, Toggle::knight, Toggle::lines}) {
      for (const bool centre : {true, false}) {
        rules.toggle = toggle;
        rules.centre = centre;
        rules.locked.clear();
        if (lock_to_match(rules, wired)) return rules;
      }
    }
  }
  return wired;
}

}  // namespace

Value read_flip_game_id(const Field& line) {
  const std::string lower = lower_case(line.text());
  const std::string_view text = lower;
  const size_t colon = text.find(':');
  const size_t comma = text.find(',', colon);
  if (colon == std::string_view::npos && text.find('#') != std::string_view::npos)
    line.fail("this is a random seed, which only Flip can turn into a level; give its game ID");
  if (comma == std::string_view::npos) line.fail("expected a game ID of Flip: WIDTHxHEIGHT:matrix,grid");
  const Place size = read_size(line, trimmed(text.substr(0, colon)));
  Rules rules{Board::rectangle(size.row, size.column)};
  const size_t cells = rules.board.size();
  const Digits matrix =
      read_hex_bits(line, "matrix", trimmed(text.substr(colon + 1, comma - colon - 1)), cells * cells);
  const Digits grid = read_hex_bits(line, "grid", trimmed(text.substr(comma + 1)), cells);
  for (size_t cell = 0; cell < cells; ++cell)
    rules.wiring.push_back({static_cast<Cell>(cell), listed(std::span(matrix).subspan(cell * cells, cells))});
  Value keys = print_level(simplified(std::move(rules)), grid, {});
  keys.set("game", game().name);
  return keys;
}

std::string_view flip_obstacle(const Level& level) {
  const Rules rules = puzzle_of(level)->rules;
  const Board& board = rules.board;
  if (board.grid() != Grid::square) return "its cells are not square";
  if (board.size() != board.rows() * board.columns()) return "its board has holes";
  if (rules.states != 2) return "its cells have more than two states";
  if (rules.goal != Goal::off) return "its goal is not \"off\"";
  return "";
}

std::string flip_game_id(const Level& level) {
  const Puzzle puzzle = *puzzle_of(level);
  const size_t cells = puzzle.cells.size();
  HexBits matrix(cells * cells);
  HexBits grid(cells);
  for (size_t cell = 0; cell < cells; ++cell) {
    for (const Cell changed : puzzle.rules.changed_by(static_cast<int>(cell)))
      matrix.set(cell * cells + changed);
    if (puzzle.cells[cell] != 0) grid.set(cell);
  }
  const Board& board = puzzle.rules.board;
  return fmt::format("{}x{}:{},{}\n", board.columns(), board.rows(), std::move(matrix).text(),
                     std::move(grid).text());
}

}  // namespace levelmill::lights
