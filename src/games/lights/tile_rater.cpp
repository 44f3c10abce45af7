#include "games/lights/tile_rater.h"

#include <cassert>
#include <numeric>

#include "games/lights/features.h"
#include "games/lights/solver/system.h"
#include "kernels/lights/lighten.h"

namespace levelmill::lights {

bool TileRater::suits(const Setting& setting) {
  constexpr size_t kMostPoseCells = size_t{1} << 20;
  const Rules& rules = setting.frame().rules();
  return rules.states == 2 && rules.goal != Goal::same && !setting.has_free_cells() &&
         static_cast<size_t>(setting.greedy().widest()) <= kernels::kWidestTileFootprint &&
         setting.poses().size() * setting.target().size() <= kMostPoseCells;
}

TileRater::TileRater(const Setting& setting, const Model& model) : setting_(setting), model_(model) {
  assert(model.features().size() <= kFeatureCount);
  std::vector<Cell> cells(setting.target().size());
  std::iota(cells.begin(), cells.end(), 0);
  for (size_t pose = 0; pose < setting.poses().size(); ++pose) {
    for (size_t at = 0; at < cells.size(); ++at) poses_.push_back(setting.poses().cell(pose, at));
  }
  by_cell_ = QuietCode(setting.system(), cells);
  by_position_ = QuietCode(setting.system(), std::span(poses_).first(cells.size()));
}

[[gnu::flatten]] void TileRater::rate(TileLevels& levels) const {
  const Greedy& greedy = setting_.greedy();
  kernels::play_tile({poses_,
                      {greedy.footprints().starts, greedy.footprints().cells},
                      greedy.target(),
                      greedy.sweep_gains(),
                      greedy.tempting_gain()},
                     levels.tile);
  const size_t size = levels.size;
  std::array<TileLevels::Each<uint16_t>, 2> pars_left;
  TileLevels::Each<uint32_t> unused_counts;
  for (size_t run = 0; run < 2; ++run)
    kernels::lighten(by_position_.view(), levels.tile.rests[run], std::span(pars_left[run]).first(size),
                     unused_counts);

  // Two short loops, so that the processor can overlap many levels.
  const int widest = greedy.widest();
  for (size_t i = 0; i < size; ++i) {
    const kernels::Tile::Counts counts = levels.tile.counts[i];
    write_features({levels.pars[i], levels.solutions[i], widest, counts.wrong, counts.tempting,
                    static_cast<int>(counts.left), pars_left[0][i] + pars_left[1][i]},
                   levels.features[i]);
  }
  // Into an array that nothing else can point to, so that the model stays in registers.
  TileLevels::Each<uint8_t> difficulties{};
  for (size_t i = 0; i < size; ++i)
    difficulties[i] = model_.difficulty_from_first<kFeatureCount>(levels.features[i]);
  levels.difficulties = difficulties;
}

}  // namespace levelmill::lights
