// The rotations and reflections that map a graph onto itself, once its empty rows and columns are left out.
#pragma once

#include <vector>

#include "kernels/chain/stages.h"

namespace levelmill::kernels::chain {

// Each piece's row and column, counted among those that hold a piece.
struct Packed {
  explicit Packed(const Graph& graph);

  int rows = 0;
  int columns = 0;
  std::array<uint8_t, kMaxPieces> row{};
  std::array<uint8_t, kMaxPieces> column{};
};

class Symmetries {
 public:
  Symmetries() = default;  // the identity alone
  // They keep the links. They need not keep the start, which matters only to the first move.
  explicit Symmetries(const Graph& graph);

  // The least image of a state whose words are both sets of pieces.
  State least(State state) const {
    State best = state;
    for (const Map& map : maps_) {
      const Pieces low = image(map, state.low);
      if (low > best.low) continue;
      const Pieces high = image(map, state.high);
      if (low < best.low || high < best.high) best = {low, high};
    }
    return best;
  }

 private:
  // map[k][byte]: the image of the pieces in byte k of a set.
  using Map = std::vector<std::array<Pieces, 256>>;

  static Pieces image(const Map& map, Pieces set) {
    Pieces mapped = 0;
    for (const auto& table : map) {
      mapped |= table[set & 255];
      set >>= 8;
    }
    return mapped;
  }

  std::vector<Map> maps_;
};

}  // namespace levelmill::kernels::chain
