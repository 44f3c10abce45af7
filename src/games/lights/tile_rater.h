// Rates two-state levels of one setting a tile at a time, as observe() and write_features() would one by one.
#pragma once

#include <array>
#include <vector>

#include "games/lights/frame.h"
#include "games/lights/solver/word_solver.h"
#include "kernels/lights/tiles.h"
#include "rating/model.h"

namespace levelmill::lights {

// The first `size` levels of a tile.
struct TileLevels {
  template <class T>
  using Each = std::array<T, kernels::kTileBoards>;

  explicit TileLevels(size_t cells) : tile(cells) {}

  kernels::Tile tile;
  size_t size = 0;
  Each<uint16_t> pars{};
  Each<uint32_t> solutions{};
  Each<Features> features{};
  Each<uint8_t> difficulties{};
};

class TileRater {
 public:
  // Where a level must be weighed against more words of quiet patterns, the Walsh-Hadamard transform of the
  // general solver is quicker.
  static constexpr size_t kMostQuietWords = 8192;

  // The caller judges the nullity.
  static bool suits(const Setting& setting);
  // Both outlive it, and the model rates at RatingDepth::basic.
  TileRater(const Setting& setting, const Model& model);

  // For kernels::lighten() on a tile's presses.
  const QuietCode& quiet_by_cell() const { return by_cell_; }

  // Takes shortest solutions as the tile's presses, with their pars and counts. Fills in all the rest.
  void rate(TileLevels& levels) const;

 private:
  const Setting& setting_;
  const Model& model_;
  std::vector<Cell> poses_;
  QuietCode by_cell_;
  QuietCode by_position_;
};

}  // namespace levelmill::lights
