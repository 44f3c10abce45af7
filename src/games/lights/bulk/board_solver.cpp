#include "games/lights/bulk/board_solver.h"

#include <fmt/format.h>

#include <bit>
#include <numeric>

#include "base/error.h"
#include "games/lights/bulk/board_referee.h"
#include "games/lights/bulk/parities.h"
#include "games/lights/features.h"
#include "games/lights/level.h"
#include "games/lights/lights.h"
#include "games/lights/solver/system.h"
#include "games/lights/solver/word_solver.h"
#include "kernels/lights/lighten.h"
#include "kernels/lights/tiles.h"

namespace levelmill::lights {
namespace {

using kernels::kTileBoards;

constexpr size_t kMostTiledCells = 1024;
constexpr size_t kMostTiledPoseCells = size_t{1} << 20;
// Past so many words of quiet patterns, the Walsh-Hadamard transform of the general solver is quicker.
constexpr size_t kMostQuietWords = 8192;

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
        model_(model),
        referee_(level.puzzle(), board),
        places_(places_of(board)),
        width_((places_.size() + 63) / 64),
        units_(unit_solutions(setting_.system(), board, width_)),
        target_((board.size() + 63) / 64) {
    for (size_t cell = 0; cell < places_.size(); ++cell)
      target_[places_[cell] / 64] |= uint64_t{setting_.target()[cell]} << places_[cell] % 64;
    for (size_t pose = 0; pose < setting_.poses().size(); ++pose) {
      for (size_t at = 0; at < places_.size(); ++at) poses_.push_back(setting_.poses().cell(pose, at));
    }
    std::vector<Cell> cells(places_.size());
    std::iota(cells.begin(), cells.end(), 0);
    by_cell_ = QuietCode(setting_.system(), cells);
    by_position_ = QuietCode(setting_.system(), std::span(poses_).first(cells.size()));
  }

  void solve(const Grids& boards, size_t first, size_t end, const BoardResults& results) const override {
    kernels::Tile tile(places_.size());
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
      std::copy_n(sum.begin(), width_, &tile.presses[solvable.size() * width_]);
      solvable.push_back(index);
      if (solvable.size() < kTileBoards) continue;
      finish(tile, solvable, boards, results);
      solvable.clear();
    }
    if (!solvable.empty()) finish(tile, solvable, boards, results);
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
  void finish(kernels::Tile& tile, std::span<const size_t> indexes, const Grids& boards,
              const BoardResults& results) const {
    const size_t size = indexes.size();
    std::array<uint16_t, kTileBoards> pars;
    std::array<uint32_t, kTileBoards> counts;
    kernels::lighten(by_cell_.view(), tile.presses, std::span(pars).first(size), counts);
    const Greedy& greedy = setting_.greedy();
    kernels::play_tile({poses_,
                        {greedy.footprints().starts, greedy.footprints().cells},
                        greedy.target(),
                        greedy.sweep_gains(),
                        greedy.tempting_gain()},
                       tile);
    std::array<std::array<uint16_t, kTileBoards>, 2> pars_left;
    std::array<uint32_t, kTileBoards> unused_counts;
    for (size_t run = 0; run < 2; ++run)
      kernels::lighten(by_position_.view(), tile.rests[run], std::span(pars_left[run]).first(size),
                       unused_counts);

    std::vector<uint64_t> id_words(2 + width_);
    id_words[0] = setting_.digest().low;
    id_words[1] = setting_.digest().high;
    const size_t feature_count = model_.features().size();
    for (size_t i = 0; i < size; ++i) {
      const size_t index = indexes[i];
      write_solution(&tile.presses[i * width_], pars[i], boards, index, results);
      results.solvable[index] = 1;
      results.score[index] = pars[i];
      results.solutions[index] = counts[i];
      Features features{};
      const kernels::Tile::Counts seen = tile.counts[i];
      write_features({pars[i], counts[i], greedy.widest(), seen.wrong, seen.tempting,
                      static_cast<int>(seen.left), pars_left[0][i] + pars_left[1][i]},
                     features);
      results.difficulty[index] = static_cast<int8_t>(model_.difficulty(features));
      std::copy_n(features.begin(), feature_count, &results.features[index * feature_count]);
      std::copy_n(&tile.canonical[i * width_], width_, &id_words[2]);
      const Digest id = id_of_words(id_words);
      std::memcpy(&results.id[index * sizeof id], &id, sizeof id);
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
  const Model& model_;
  GridReferee referee_;
  std::vector<uint32_t> places_;  // by cell
  size_t width_;
  std::vector<uint64_t> units_;
  std::vector<uint64_t> target_;  // a bit for each place
  std::vector<Cell> poses_;
  QuietCode by_cell_;
  QuietCode by_position_;
};

}  // namespace

std::unique_ptr<BoardSolver> make_board_solver(const Level& level, std::span<const int8_t> board,
                                               const Model& model) {
  const auto* lights = dynamic_cast<const LightsLevel*>(&level);
  if (lights == nullptr || depth_of(game(), model) != RatingDepth::basic) return nullptr;
  const Setting& setting = lights->setting();
  const Rules& rules = setting.frame().rules();
  const size_t cells = setting.target().size();
  const bool suits =
      rules.states == 2 && rules.goal != Goal::same && !setting.has_free_cells() &&
      cells <= kMostTiledCells && setting.poses().size() * cells <= kMostTiledPoseCells &&
      static_cast<size_t>(setting.greedy().widest()) <= kernels::kWidestTileFootprint &&
      std::cmp_less(setting.system().nullity(), std::bit_width(kMostQuietWords / ((cells + 63) / 64)));
  return suits ? std::make_unique<TileSolver>(*lights, board, model) : nullptr;
}

}  // namespace levelmill::lights
