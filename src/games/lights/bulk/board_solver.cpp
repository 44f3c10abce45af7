#include "games/lights/bulk/board_solver.h"

#include <fmt/format.h>

#include <bit>

#include "base/digest_each.h"
#include "base/error.h"
#include "games/lights/bulk/board_referee.h"
#include "games/lights/bulk/parities.h"
#include "games/lights/level.h"
#include "games/lights/lights.h"
#include "games/lights/solver/system.h"
#include "games/lights/tile_rater.h"
#include "kernels/lights/lighten.h"

namespace levelmill::lights {
namespace {

using kernels::kTileBoards;

constexpr size_t kMostTiledCells = 1024;

// By place, 2 * `width` words: what elimination makes of that cell alone being wrong. They are presses, then
// the cells that it could not clear. Both are linear, so a board's are the XOR of its wrong cells'.
std::vector<uint64_t> unit_solutions(const System& system, std::span<const int8_t> board, size_t width) {
  const std::vector<uint32_t> places = places_of(board);
  std::vector<uint64_t> words(2 * width * board.size());
  const auto flip = [&](Cell cell, size_t half, Cell bit) {
    words[(2 * size_t{places[cell]} + half) * width + bit / 64] ^= uint64_t{1} << bit % 64;
  };
  for (const Cell cell : system.stuck_cells()) flip(cell, 1, cell);
  for (const Part& part : system.parts()) {
    const size_t bound = part.cells().size();
    for (size_t lit = 0; lit < bound; ++lit) {
      Digits row = part.echelon().blank_row();
      row[lit] = 1;
      for (size_t at = 0; (at = part.echelon().reduce(row, at, bound)) < bound; ++at)
        flip(part.cells()[lit], 1, part.cells()[at]);
      for (size_t at = 0; at < part.presses().size(); ++at) {
        if (row[bound + at] != 0) flip(part.cells()[lit], 0, part.presses()[at]);
      }
    }
  }
  return words;
}

class TileSolver final : public BoardSolver {
 public:
  TileSolver(const LightsLevel& level, std::span<const int8_t> board, const Model& model)
      : setting_(level.setting()),
        rater_(setting_, model),
        feature_count_(model.features().size()),
        referee_(level.puzzle(), board),
        places_(places_of(board)),
        width_((places_.size() + 63) / 64),
        units_(unit_solutions(setting_.system(), board, width_)),
        target_((board.size() + 63) / 64) {
    for (size_t cell = 0; cell < places_.size(); ++cell)
      target_[places_[cell] / 64] |= uint64_t{setting_.target()[cell]} << places_[cell] % 64;
  }

  void solve(const Grids& boards, size_t first, size_t end, const BoardResults& results) const override {
    TileLevels levels(places_.size());
    std::vector<size_t> solvable;
    std::vector<uint64_t> wrong(target_.size());
    std::vector<uint64_t> sum(2 * width_);
    for (size_t index = first; index < end; ++index) {
      if (!referee_.suits(boards[index])) continue;
      eliminate(boards[index], wrong, sum);
      results.proven[index] = 1;
      if (std::ranges::any_of(std::span(sum).subspan(width_), [](uint64_t word) { return word != 0; })) {
        name_unsolvable(boards[index], index, results);
        continue;
      }
      std::copy_n(sum.begin(), width_, &levels.tile.presses[solvable.size() * width_]);
      solvable.push_back(index);
      if (solvable.size() < kTileBoards) continue;
      finish(levels, solvable, boards, results);
      solvable.clear();
    }
    if (!solvable.empty()) finish(levels, solvable, boards, results);
  }

 private:
  void eliminate(std::span<const int8_t> board, std::span<uint64_t> wrong, std::span<uint64_t> sum) const {
    // A place with no cell reads as wrong, and adds nothing.
    for (size_t w = 0; w < wrong.size(); ++w) wrong[w] = parities(board, w) ^ target_[w];
    for (size_t to = 0; to < sum.size(); to += 2) {
      uint64_t even = 0;
      uint64_t odd = 0;
      for (size_t w = 0; w < wrong.size(); ++w) {
        for (uint64_t rest = wrong[w]; rest != 0; rest &= rest - 1) {
          const uint64_t* unit = &units_[(64 * w + std::countr_zero(rest)) * sum.size() + to];
          even ^= unit[0];
          odd ^= unit[1];
        }
      }
      sum[to] = even;
      sum[to + 1] = odd;
    }
  }

  void name_unsolvable(std::span<const int8_t> board, size_t index, const BoardResults& results) const {
    Digits cells(places_.size());
    for (size_t cell = 0; cell < cells.size(); ++cell) cells[cell] = board[places_[cell]];
    const Digest id = setting_.id(cells);
    std::memcpy(&results.id[index * sizeof id], &id, sizeof id);
  }

  // The tile holds some solution for each of these boards.
  void finish(TileLevels& levels, std::span<const size_t> indexes, const Grids& boards,
              const BoardResults& results) const {
    kernels::Tile& tile = levels.tile;
    levels.size = indexes.size();
    kernels::lighten(rater_.quiet_by_cell().view(), tile.presses, std::span(levels.pars).first(levels.size),
                     levels.solutions);
    rater_.rate(levels);
    TileLevels::Each<Digest> ids;
    digest_each(setting_.digest(), std::span(tile.canonical).first(levels.size * width_), width_,
                reinterpret_cast<uint8_t*>(ids.data()));
    for (size_t i = 0; i < indexes.size(); ++i) {
      const size_t index = indexes[i];
      write_solution(&tile.presses[i * width_], levels.pars[i], boards, index, results);
      results.solvable[index] = 1;
      results.score[index] = levels.pars[i];
      results.solutions[index] = levels.solutions[i];
      results.difficulty[index] = static_cast<int8_t>(levels.difficulties[i]);
      std::copy_n(levels.features[i].begin(), feature_count_, &results.features[index * feature_count_]);
      std::memcpy(&results.id[index * sizeof(Digest)], &ids[i], sizeof(Digest));
    }
  }

  void write_solution(const uint64_t* presses, int par, const Grids& boards, size_t index,
                      const BoardResults& results) const {
    const std::span<int8_t> grid = results.solution.subspan(index * boards.places(), boards.places());
    for (size_t w = 0; w < width_; ++w) {
      for (uint64_t rest = presses[w]; rest != 0; rest &= rest - 1)
        grid[places_[64 * w + std::countr_zero(rest)]] = 1;
    }
    if (referee_.replay(boards[index], grid) == par) return;
    throw InternalError(fmt::format(
        "board {}: the referee rejects the solver's solution. This is a fault in levelmill, not in the level",
        index));
  }

  const Setting& setting_;
  TileRater rater_;
  size_t feature_count_;
  GridReferee referee_;
  std::vector<uint32_t> places_;  // by cell
  size_t width_;
  std::vector<uint64_t> units_;
  std::vector<uint64_t> target_;  // a bit for each place
};

}  // namespace

std::unique_ptr<BoardSolver> make_board_solver(const Level& level, std::span<const int8_t> board,
                                               const Model& model) {
  const auto* lights = dynamic_cast<const LightsLevel*>(&level);
  if (lights == nullptr || depth_of(game(), model) != RatingDepth::basic) return nullptr;
  const Setting& setting = lights->setting();
  const size_t cells = setting.target().size();
  const bool suits = cells <= kMostTiledCells && TileRater::suits(setting) &&
                     std::cmp_less(setting.system().nullity(),
                                   std::bit_width(TileRater::kMostQuietWords / ((cells + 63) / 64)));
  return suits ? std::make_unique<TileSolver>(*lights, board, model) : nullptr;
}

}  // namespace levelmill::lights
