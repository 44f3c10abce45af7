// Two-state boards in tiles of 256, bit-sliced: a vector holds one cell of many boards, so that any shape and
// any toggle cost a few logical operations a cell for all of them together.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace levelmill::kernels {

inline constexpr size_t kTileBoards = 256;
inline constexpr size_t kWidestTileFootprint = 32;

// List i is cells[starts[i]] up to cells[starts[i + 1]].
struct ListsView {
  std::span<const uint32_t> starts;
  std::span<const uint16_t> cells;

  std::span<const uint16_t> operator[](size_t list) const {
    return cells.subspan(starts[list], starts[list + 1] - starts[list]);
  }
};

// A position is a cell's place in a pose. Every pose gives the same footprints and goal by position.
struct TileRules {
  std::span<const uint16_t> poses;  // for each pose in turn, the cell at each position
  ListsView footprints;             // by position: the positions that pressing it changes
  std::span<const uint8_t> goal;    // by position: 0 or 1
  // A press's gain is the cells that it puts right less those that it puts wrong. A greedy run makes one
  // sweep for each of these, pressing whatever gains that much.
  std::span<const int> sweep_gains;
  int tempting_gain = 1;
};

// Bit c of a board's `width` words is cell or position c, and board i starts at word i * width.
struct Tile {
  explicit Tile(size_t cells);

  size_t width;
  std::vector<uint64_t> presses;  // the input, by cell

  std::vector<uint64_t> boards;     // by cell: the board that those presses solve
  std::vector<uint64_t> canonical;  // by position: that board in the pose where it is the greatest number
  // By position: presses that solve it after a greedy run that sweeps forwards, and after one that sweeps
  // backwards.
  std::array<std::vector<uint64_t>, 2> rests;
  struct Counts {
    uint16_t wrong;     // cells short of the goal
    uint16_t tempting;  // presses with the tempting gain or more
    uint32_t left;      // wrong cells after the two runs, added together
  };
  std::array<Counts, kTileBoards> counts{};

  std::vector<uint64_t> scratch;
};

// Fills in the tile from its presses.
void play_tile(const TileRules& rules, Tile& tile);

}  // namespace levelmill::kernels
