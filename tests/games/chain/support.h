// Random chain levels, and the plain search that the solver and the generator are held against.
#pragma once

#include <algorithm>
#include <optional>

#include "base/random.h"
#include "games/chain/chain.h"
#include "games/chain/level.h"
#include "games/chain/notation.h"
#include "tests/support/helpers.h"

namespace levelmill::chain {

inline Layout layout_from(const std::string& toml) {
  const Value keys = parse_toml(toml, "level");
  return read_layout(Field(keys, "level"));
}

inline Answer solved(const Level& level, std::string_view method = {}, const Limits& limits = {}) {
  Budget budget(limits);
  return level.solve({.method = method}, budget);
}

inline Layout random_layout(Random& random, int rows, int columns, int pieces, int shapes, int colours) {
  std::vector<int> cells(rows * columns);
  for (size_t cell = 0; cell < cells.size(); ++cell) cells[cell] = static_cast<int>(cell);
  random.shuffle(cells);
  cells.resize(pieces);
  std::ranges::sort(cells);
  Layout layout{.rows = rows, .columns = columns, .jump = random.below(2) == 0};
  for (const int cell : cells)
    layout.add(cell, random.between(0, shapes - 1), random.between(0, colours - 1));
  if (random.below(2) == 0) layout.start = random.between(0, pieces - 1);
  return layout;
}

inline Layout without_reversing(Layout layout) {
  layout.reverse = false;
  return layout;
}

inline Layout small_layout(Random& random, int most_pieces) {
  const int rows = random.between(1, 5);
  const int columns = random.between(1, 5);
  const int most = std::min({rows * columns, most_pieces, std::min(rows, columns) < 3 ? 8 : most_pieces});
  return random_layout(random, rows, columns, random.between((most + 1) / 2, most), random.between(1, 3),
                       random.between(2, 3));
}

// Follows every legal move, from the pieces' places alone.
class PlainSearch {
 public:
  explicit PlainSearch(const Layout& layout, bool lists = false)
      : layout_(layout), lists_(lists), gone_(layout.size) {
    visit(kNoPiece, kNoPiece, 0, 1);
  }

  uint64_t orders = 0;
  double random_chance = 0;   // that random moves clear the board
  std::vector<Order> listed;  // with `lists`, every order

 private:
  bool may_follow(int before, int from, int to) const {
    if (gone_[to]) return false;
    if (from == kNoPiece) return layout_.start == kNoPiece || layout_.start == to;
    const Piece& a = layout_.piece[from];
    const Piece& b = layout_.piece[to];
    if (a.row != b.row && a.column != b.column) return false;
    if (a.value[kShape] != b.value[kShape] && a.value[kColour] != b.value[kColour]) return false;
    if (!layout_.reverse && before != kNoPiece) {
      const Piece& c = layout_.piece[before];
      if ((c.row <=> a.row) == (b.row <=> a.row) && (c.column <=> a.column) == (b.column <=> a.column))
        return false;
    }
    for (int other = std::min(from, to) + 1; other < std::max(from, to) && !layout_.jump; ++other) {
      if (!gone_[other] && (a.row == b.row || layout_.piece[other].column == a.column)) return false;
    }
    return true;
  }

  void visit(int before, int at, int taken, double chance) {
    if (taken == layout_.size) {
      ++orders;
      if (lists_) listed.push_back(order_);
      random_chance += chance;
    }
    int moves = 0;
    for (int to = 0; to < layout_.size; ++to) moves += static_cast<int>(may_follow(before, at, to));
    for (int to = 0; to < layout_.size && moves > 0; ++to) {
      if (!may_follow(before, at, to)) continue;
      gone_[to] = 1;
      order_[taken] = static_cast<uint8_t>(to);
      visit(at, to, taken + 1, chance / moves);
      gone_[to] = 0;
    }
  }

  const Layout& layout_;
  bool lists_;
  Order order_{};
  std::vector<char> gone_;
};

// The same level: turned, mirrored, padded and renamed at random.
inline Layout disguised(const Layout& layout, Random& random) {
  const bool transpose = random.below(2) == 0;
  const bool flip_rows = random.below(2) == 0;
  const bool flip_columns = random.below(2) == 0;
  const int padding = std::max(layout.rows, layout.columns) < kMaxSide ? random.between(0, 1) : 0;
  std::array<std::array<int, kMaxValues>, 2> names{
      {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}}};
  for (auto& values : names) random.shuffle(values);

  Layout result{.rows = (transpose ? layout.columns : layout.rows) + padding,
                .columns = (transpose ? layout.rows : layout.columns) + padding,
                .jump = layout.jump,
                .reverse = layout.reverse};
  for (int cell = 0; cell < result.rows * result.columns; ++cell) {
    int row = flip_rows ? result.rows - 1 - cell / result.columns : cell / result.columns;
    int column = flip_columns ? result.columns - 1 - cell % result.columns : cell % result.columns;
    if (transpose) std::swap(row, column);
    const bool inside = row < layout.rows && column < layout.columns;
    const int source = inside ? layout.piece_at(row * layout.columns + column) : kNoPiece;
    if (source == kNoPiece) continue;
    if (source == layout.start) result.start = result.size;
    const auto [shape, colour] = layout.piece[source].value;
    result.add(cell, names[kShape][shape], names[kColour][colour]);
  }
  return result;
}

}  // namespace levelmill::chain
