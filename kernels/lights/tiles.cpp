#include "kernels/lights/tiles.h"

#include <algorithm>
#include <cstring>
#include <memory>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/lights/tiles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace levelmill::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<uint64_t, kTileBoards / 64> kTag;
constexpr size_t kLanes = hn::MaxLanes(kTag);
constexpr size_t kBoards = 64 * kLanes;  // in one pass
using Slice = hn::Vec<decltype(kTag)>;
static_assert(!HWY_HAVE_SCALABLE && kTileBoards % kBoards == 0, "a tile is a whole number of passes");

// An array of slices. Bit i of lane l belongs to board i * kLanes + l.
struct Slices {
  uint64_t* words;

  HWY_INLINE Slice operator[](size_t index) const { return hn::Load(kTag, words + index * kLanes); }
  HWY_INLINE void set(size_t index, Slice slice) const { hn::Store(slice, kTag, words + index * kLanes); }
  HWY_INLINE void flip(size_t index, Slice bits) const { set(index, hn::Xor((*this)[index], bits)); }
  HWY_INLINE Slices from(size_t index) const { return {words + index * kLanes}; }
};

// Three steps of a bit transpose, on eight slices kStep apart: blocks of 4, 2 and 1 times kStep change
// places.
template <int kStep>
HWY_INLINE void transpose_eight(Slices matrix) {
  Slice rows[8];
#pragma GCC unroll 8
  for (size_t i = 0; i < 8; ++i) rows[i] = matrix[i * kStep];
#pragma GCC unroll 3
  for (int apart = 4; apart > 0; apart /= 2) {
    const int bits = apart * kStep;
    const Slice low = hn::Set(kTag, UINT64_MAX / ((uint64_t{1} << bits) + 1));
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) {
      if ((i & apart) != 0) continue;
      const Slice swapped = hn::And(hn::Xor(hn::ShiftRightSame(rows[i], bits), rows[i + apart]), low);
      rows[i + apart] = hn::Xor(rows[i + apart], swapped);
      rows[i] = hn::Xor(rows[i], hn::ShiftLeftSame(swapped, bits));
    }
  }
#pragma GCC unroll 8
  for (size_t i = 0; i < 8; ++i) matrix.set(i * kStep, rows[i]);
}

// Transposes each lane's 64 by 64 bits.
void transpose(Slices matrix) {
  for (size_t i = 0; i < 8; ++i) transpose_eight<8>(matrix.from(i));
  for (size_t i = 0; i < 8; ++i) transpose_eight<1>(matrix.from(8 * i));
}

void copy_strided(const uint64_t* from, size_t from_stride, uint64_t* to, size_t to_stride) {
  if (from_stride == to_stride) {
    std::copy_n(from, kBoards, to);
  } else {
    for (size_t board = 0; board < kBoards; ++board) to[board * to_stride] = from[board * from_stride];
  }
}

// Writes the bits of how many of the slices are set to `sum`, the lowest first. Spoils the slices.
void count(Slices slices, size_t size, Slices sum) {
  for (size_t bit = 0; size > 0; ++bit, size /= 2) {
    Slice parity = size % 2 == 1 ? slices[size - 1] : hn::Zero(kTag);
    for (size_t pair = 0; pair < size / 2; ++pair) {
      const Slice a = slices[2 * pair];
      const Slice b = slices[2 * pair + 1];
      const Slice one = hn::Xor(a, b);
      slices.set(pair, hn::OrAnd(hn::And(a, b), one, parity));
      parity = hn::Xor(parity, one);
    }
    sum.set(bit, parity);
  }
}

// The boards on which more than `slack` of the cells are right. kSlack is that slack, or -1 for any.
template <int kSlack>
HWY_INLINE Slice too_many_right(Slices right, std::span<const uint16_t> cells, int any_slack) {
  const int slack = kSlack >= 0 ? kSlack : any_slack;
  Slice more_than[kSlack >= 0 ? kSlack + 1 : kWidestTileFootprint / 2];
#pragma GCC unroll 4
  for (int n = 0; n <= slack; ++n) more_than[n] = hn::Zero(kTag);
#pragma GCC unroll 8
  for (const uint16_t cell : cells) {
    const Slice here = right[cell];
#pragma GCC unroll 4
    for (int n = slack; n > 0; --n) more_than[n] = hn::OrAnd(more_than[n], more_than[n - 1], here);
    more_than[0] = hn::Or(more_than[0], here);
  }
  return more_than[slack];
}

// The boards on which a press of these cells, at least `gain` of them, gains that much.
HWY_INLINE Slice gaining(Slices right, std::span<const uint16_t> cells, int gain) {
  const int slack = (static_cast<int>(cells.size()) - gain) / 2;
  if (slack == 0) return hn::Not(too_many_right<0>(right, cells, slack));
  if (slack == 1) return hn::Not(too_many_right<1>(right, cells, slack));
  if (slack == 2) return hn::Not(too_many_right<2>(right, cells, slack));
  if (slack == 3) return hn::Not(too_many_right<3>(right, cells, slack));
  return hn::Not(too_many_right<-1>(right, cells, slack));
}

HWY_INLINE void press_if_gaining(const ListsView& footprints, size_t at, int gain, Slices right,
                                 Slices rest) {
  const std::span<const uint16_t> changed = footprints[at];
  if (static_cast<int>(changed.size()) < gain) return;
  const auto press = [&](std::span<const uint16_t> cells) HWY_ATTR __attribute__((always_inline)) {
    const Slice pressed = gaining(right, cells, gain);
#pragma GCC unroll 8
    for (const uint16_t cell : cells) right.flip(cell, pressed);
    rest.flip(at, pressed);
  };
  // The commonest sizes get loops of a fixed length.
  if (changed.size() == 5) return press(changed.first(5));
  if (changed.size() == 4) return press(changed.first(4));
  press(changed);
}

// kBoards of a tile's boards.
class Pass {
 public:
  Pass(const TileRules& rules, Tile& tile, size_t first)
      : rules_(rules), tile_(tile), first_(first), cells_(rules.goal.size()), padded_(64 * tile.width) {}

  void run() {
    const Slices presses = area(0);
    const Slices board = area(1);
    const Slices posed_presses = area(2);
    const Slices posed_board = area(3);
    const Slices right = area(4);  // two areas: one for each run
    const Slices sums = area(6);
    for (size_t w = 0; w < tile_.width; ++w) {
      copy_strided(&tile_.presses[first_ * tile_.width + w], tile_.width, presses.from(64 * w).words, 1);
      transpose(presses.from(64 * w));
    }
    scramble(presses, board);
    pose(presses, board, posed_presses, posed_board);
    write(board, tile_.boards);

    for (size_t at = 0; at < cells_; ++at) {
      right.set(at, hn::Xor(posed_board[at], hn::Set(kTag, rules_.goal[at] - uint64_t{1})));
      right.set(cells_ + at, right[at]);
      board.set(at, hn::Not(right[at]));
    }
    write(posed_board, tile_.canonical);
    for (size_t bit = 0; bit < 64; ++bit) sums.set(bit, hn::Zero(kTag));
    count(board, cells_, sums);
    for (size_t at = 0; at < cells_; ++at) {
      const bool wide_enough = static_cast<int>(rules_.footprints[at].size()) >= rules_.tempting_gain;
      board.set(at,
                wide_enough ? gaining(right, rules_.footprints[at], rules_.tempting_gain) : hn::Zero(kTag));
    }
    count(board, cells_, sums.from(16));

    std::copy_n(posed_presses.words, cells_ * kLanes, presses.words);
    play(right, presses, posed_presses);
    write(presses, tile_.rests[0]);
    write(posed_presses, tile_.rests[1]);
    for (size_t at = 0; at < 2 * cells_; ++at) right.set(at, hn::Not(right[at]));
    count(right, 2 * cells_, sums.from(32));
    transpose(sums);
    std::memcpy(&tile_.counts[first_], sums.words, kBoards * sizeof(Tile::Counts));
  }

 private:
  Slices area(size_t index) const {
    void* start = tile_.scratch.data();
    size_t room = tile_.scratch.size() * sizeof(uint64_t);
    return Slices{static_cast<uint64_t*>(std::align(64, 1, start, room))}.from(index * padded_);
  }

  // Spoils the slices.
  void write(Slices slices, std::vector<uint64_t>& words) const {
    for (size_t at = cells_; at < padded_; ++at) slices.set(at, hn::Zero(kTag));
    for (size_t w = 0; w < tile_.width; ++w) {
      transpose(slices.from(64 * w));
      copy_strided(slices.from(64 * w).words, 1, &words[first_ * tile_.width + w], tile_.width);
    }
  }

  void scramble(Slices presses, Slices board) const {
    const uint16_t* cell_at = rules_.poses.data();
    for (size_t at = 0; at < cells_; ++at)
      board.set(cell_at[at], hn::Set(kTag, uint64_t{0} - rules_.goal[at]));
    for (size_t at = 0; at < cells_; ++at) {
      const Slice pressed = presses[cell_at[at]];
      for (const uint16_t changed : rules_.footprints[at]) board.flip(cell_at[changed], pressed);
    }
  }

  void pose(Slices presses, Slices board, Slices posed_presses, Slices posed_board) const {
    const size_t cells = cells_;
    for (size_t at = 0; at < cells; ++at) {
      posed_presses.set(at, presses[rules_.poses[at]]);
      posed_board.set(at, board[rules_.poses[at]]);
    }
    for (size_t start = cells; start < rules_.poses.size(); start += cells) {
      const uint16_t* cell_at = &rules_.poses[start];
      Slice greater = hn::Zero(kTag);
      for (size_t at = 0; at < cells; ++at) {
        const Slice here = board[cell_at[at]];
        greater =
            hn::OrAnd(hn::AndNot(posed_board[at], here), greater, hn::Or(here, hn::Not(posed_board[at])));
      }
      for (size_t at = 0; at < cells; ++at) {
        posed_board.flip(at, hn::And(greater, hn::Xor(posed_board[at], board[cell_at[at]])));
        posed_presses.flip(at, hn::And(greater, hn::Xor(posed_presses[at], presses[cell_at[at]])));
      }
    }
  }

  // Each press waits for the one before, so the two runs take turns and the processor overlaps them.
  void play(Slices right, Slices forward_rest, Slices backward_rest) const {
    const size_t cells = cells_;
    const ListsView footprints = rules_.footprints;
    for (const int gain : rules_.sweep_gains) {
      for (size_t at = 0; at < cells; ++at) {
        press_if_gaining(footprints, at, gain, right, forward_rest);
        press_if_gaining(footprints, cells - 1 - at, gain, right.from(cells), backward_rest);
      }
    }
  }

  const TileRules& rules_;
  Tile& tile_;
  size_t first_;
  size_t cells_;
  size_t padded_;
};

void play_tile(const TileRules& rules, Tile& tile) {
  for (size_t first = 0; first < kTileBoards; first += kBoards) Pass(rules, tile, first).run();
}

}  // namespace
}  // namespace levelmill::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace levelmill::kernels {

Tile::Tile(size_t cells)
    : width((cells + 63) / 64),
      presses(kTileBoards * width),
      boards(presses),
      canonical(presses),
      rests{presses, presses},
      scratch(7 * presses.size() + 8) {}  // seven areas, and room to align them

HWY_EXPORT(play_tile);

void play_tile(const TileRules& rules, Tile& tile) { HWY_DYNAMIC_DISPATCH(play_tile)(rules, tile); }

}  // namespace levelmill::kernels
#endif
