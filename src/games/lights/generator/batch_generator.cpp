#include "games/lights/generator/batch_generator.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/bit_pack.h"
#include "base/digest_each.h"
#include "games/lights/features.h"
#include "games/lights/generator/scramble.h"
#include "games/lights/level.h"
#include "games/lights/lights.h"
#include "games/lights/solver/system.h"
#include "games/storage.h"
#include "kernels/lights/draws.h"
#include "kernels/lights/lighten.h"

namespace levelmill::lights {
namespace {

using kernels::kTileBoards;

constexpr size_t kMostNullity = 16;
constexpr size_t kMostTilesPerBlock = 32;
constexpr size_t kWorkPerBatchBlock = 3'000'000;

}  // namespace

// Carries one block's proven candidates to the tile, and the tile's levels into rows.
class BatchGenerator::Batch {
 public:
  Batch(const BatchGenerator& generator, Block& block)
      : generator_(generator), block_(block), levels_(generator.cells_) {}

  // Candidates as their shortest solutions, their pars and their counts of solutions less `count_base`.
  template <class Par, class Number>
  void add(const uint64_t* presses, std::span<const Par> pars, const Number* counts, uint32_t count_base) {
    const Range wanted_pars = generator_.pars_;
    const Range wanted_solutions = generator_.request_.solutions;
    const size_t width = levels_.tile.width;
    uint64_t* tile = levels_.tile.presses.data();
    size_t size = levels_.size;
    if (size == 0 && pars.size() == kTileBoards && all_wanted(pars, counts, count_base)) {
      std::copy_n(presses, kTileBoards * width, tile);
      for (size_t i = 0; i < kTileBoards; ++i) {
        levels_.pars[i] = pars[i];
        levels_.solutions[i] = counts[i] + count_base;
      }
      levels_.size = kTileBoards;
      flush();
      return;
    }
    Tally dropped;
    for (size_t i = 0; i < pars.size(); ++i) {
      const uint32_t solutions = counts[i] + count_base;
      if (!wanted_pars.contains(pars[i])) {
        dropped.unfit += pars[i] == 0;
        dropped.score += pars[i] != 0;
      } else if (!wanted_solutions.contains(solutions)) {
        ++dropped.solutions;
      } else {
        tile[size * width] = presses[i * width];
        for (size_t w = 1; w < width; ++w) tile[size * width + w] = presses[i * width + w];
        levels_.pars[size] = pars[i];
        levels_.solutions[size] = solutions;
        if (++size < kTileBoards) continue;
        levels_.size = std::exchange(size, 0);
        flush();
      }
    }
    levels_.size = size;
    block_.tally.unfit += dropped.unfit;
    block_.tally.score += dropped.score;
    block_.tally.solutions += dropped.solutions;
  }

  void flush() {
    if (levels_.size == 0) return;
    generator_.rater_.rate(levels_);
    if (const Range wanted = generator_.request_.difficulty; !wanted.unbounded()) keep_difficulties(wanted);
    write_rows();
    levels_.size = 0;
  }

 private:
  template <class Par, class Number>
  bool all_wanted(std::span<const Par> pars, const Number* counts, uint32_t count_base) const {
    int16_t lowest = INT16_MAX;
    int16_t highest = 0;
    Number differences = 0;
    for (size_t i = 0; i < kTileBoards; ++i) {
      lowest = std::min(lowest, static_cast<int16_t>(pars[i]));
      highest = std::max(highest, static_cast<int16_t>(pars[i]));
      differences |= counts[i] ^ counts[0];
    }
    const Range solutions = generator_.request_.solutions;
    return generator_.pars_.contains(lowest) && generator_.pars_.contains(highest) &&
           (solutions.unbounded() || (differences == 0 && solutions.contains(counts[0] + count_base)));
  }

  void keep_difficulties(Range wanted) {
    const size_t size = levels_.size;
    const size_t width = levels_.tile.width;
    size_t kept = 0;
    for (size_t i = 0; i < size; ++i) {
      if (!wanted.contains(levels_.difficulties[i])) continue;
      for (std::vector<uint64_t>* words :
           {&levels_.tile.presses, &levels_.tile.boards, &levels_.tile.canonical}) {
        for (size_t w = 0; w < width; ++w) (*words)[kept * width + w] = (*words)[i * width + w];
      }
      levels_.pars[kept] = levels_.pars[i];
      levels_.solutions[kept] = levels_.solutions[i];
      levels_.features[kept] = levels_.features[i];
      levels_.difficulties[kept++] = levels_.difficulties[i];
    }
    block_.tally.difficulty += size - kept;
    levels_.size = kept;
  }

  // Stores `words` whole words a row, which spill into the rows after: those must be there, and are written
  // later.
  template <class Word>
  void write_column(std::string_view name, size_t first_row, size_t words, Word word_at) {
    const ColumnSpan<uint8_t> column = block_.rows.column(name);
    uint8_t* row = column[first_row].data();
    const size_t size = levels_.size;
    const size_t stride = column.stride;
    const auto put = [&](size_t at, size_t byte) {
      const uint64_t word = word_at(at);
      std::memcpy(row + byte, &word, sizeof word);
    };
    if (words == 1) {
#pragma GCC unroll 4
      for (size_t i = 0; i < size; ++i) put(i, i * stride);
      return;
    }
    for (size_t i = 0; i < size; ++i) {
      for (size_t w = 0; w < words; ++w) put(i * words + w, i * stride + sizeof(uint64_t) * w);
    }
  }

  void write_rows() {
    constexpr size_t kSpareRows = sizeof(uint64_t);
    const size_t width = levels_.tile.width;
    Rows& rows = block_.rows;
    const size_t first = rows.size();
    rows.resize(first + levels_.size + kSpareRows);
    write_column(column::kBoard, first, width,
                 [words = levels_.tile.boards.data()](size_t at) { return words[at]; });
    write_column(column::kSolution, first, width,
                 [words = levels_.tile.presses.data()](size_t at) { return words[at]; });
    write_column(game().score_key, first, 1, [this](size_t i) { return levels_.pars[i]; });
    write_column(levelmill::column::kSolutions, first, 1, [this](size_t i) { return levels_.solutions[i]; });
    std::copy_n(levels_.difficulties.begin(), levels_.size,
                rows.column(levelmill::column::kDifficulty)[first].begin());
    write_column(levelmill::column::kFeatures, first, 1, [this](size_t i) {
      static_assert(kFeatureCount <= sizeof(uint64_t));
      uint64_t word = 0;
      std::memcpy(&word, levels_.features[i].data(), sizeof word);
      return word;
    });
    digest_each(generator_.setting_->digest(), std::span(levels_.tile.canonical).first(levels_.size * width),
                width, rows.column(levelmill::column::kId)[first].data());
    const ColumnSpan<uint8_t> monsters = rows.column(column::kMonsters);
    for (const Cell monster : generator_.setting_->monsters()) {
      for (size_t row = 0; row < levels_.size; ++row) put_packed(monsters[first + row], monster, 1, 1);
    }
    if (const Rules& rules = generator_.spec_.frame->rules(); is_wired_by_row(rules)) {
      const ColumnSpan<uint8_t> wirings = rows.column(column::kWiring);
      store_wiring(rules, wirings[first]);
      for (size_t row = 1; row < levels_.size; ++row)
        std::ranges::copy(wirings[first], wirings[first + row].begin());
    }
    rows.resize(first + levels_.size);
  }

  const BatchGenerator& generator_;
  Block& block_;
  TileLevels levels_;
};

std::unique_ptr<BatchGenerator> BatchGenerator::make(const SetSpec& spec, const Request& request,
                                                     Range pars) {
  const std::shared_ptr<const Setting> setting = spec.first_setting();
  const bool suits = request.depth == RatingDepth::basic && spec.step_orbits.empty() && spec.one_setting() &&
                     !pars.empty() && TileRater::suits(*setting) &&
                     setting->system().nullity() <= kMostNullity;
  if (!suits) return nullptr;
  auto generator = std::make_unique<BatchGenerator>(spec, request, pars);
  // The greedy player seldom doubles the par.
  const std::span<const uint16_t> weights = generator->rater_.quiet_by_cell().view().weights;
  const size_t rival_words =
      (std::ranges::upper_bound(weights, 4 * pars.high) - weights.begin()) * generator->width_;
  if (rival_words > TileRater::kMostQuietWords) return nullptr;
  const size_t level_work = 20 + generator->cells_ + setting->poses().size() * generator->cells_ / 64 +
                            2 * rival_words + 2 * pars.high;
  generator->tiles_per_block_ =
      std::clamp<size_t>(kWorkPerBatchBlock / (level_work * kTileBoards), 1, kMostTilesPerBlock);
  return generator;
}

BatchGenerator::BatchGenerator(const SetSpec& spec, const Request& request, Range pars)
    : spec_(spec),
      request_(request),
      pars_(pars),
      setting_(spec.first_setting()),
      cells_(setting_->target().size()),
      width_((cells_ + 63) / 64),
      rater_(*setting_, request.model),
      word_tables_(word_tables(*setting_)) {}

void BatchGenerator::sample(Block& block, std::span<const Aim> aims) const {
  Random random(request_.key, block.number);
  std::vector<MoveSampler> samplers;
  samplers.reserve(spec_.schemes.size());
  for (const Scheme& scheme : spec_.schemes) samplers.emplace_back(spec_.moves(scheme, *setting_), 1);
  // Every tile of the block has these lengths and samplers, each for several scrambles that lie far apart.
  constexpr size_t kOrders = kTileBoards / std::tuple_size_v<MoveSampler::Words>;
  std::array<std::pair<int, MoveSampler*>, kOrders> orders;
  for (auto& [length, sampler] : orders) {
    length = draw_length(pick_aim(aims, random), pars_, false, random);
    sampler = &samplers[random.below(samplers.size())];
  }

  // Where the moves are simply the cells, a kernel makes the same draws.
  const CellLists moves = spec_.moves(spec_.schemes.front(), *setting_);
  const bool draws_cells = width_ == 1 && samplers.size() == 1 && samplers.front().fits_word() &&
                           std::ranges::is_sorted(moves.cells) &&
                           moves.cells.back() + size_t{1} == moves.size();
  std::array<int, kOrders> lengths;
  std::ranges::transform(orders, lengths.begin(), [](const auto& order) { return order.first; });

  block.rows.reserve((tiles_per_block_ + 1) * kTileBoards);
  Batch batch(*this, block);
  std::vector<uint64_t> scrambles(kTileBoards * width_);
  std::array<uint16_t, kTileBoards> pars;
  std::array<uint32_t, kTileBoards> solutions;
  for (size_t tile = 0; tile < tiles_per_block_; ++tile) {
    if (draws_cells) {
      std::array<uint64_t, kTileBoards> seeds;
      random.fill(seeds);
      kernels::draw_sets(moves.size(), lengths, seeds, scrambles);
    } else {
      std::ranges::fill(scrambles, 0);
    }
    for (size_t order = 0; order < kOrders && !draws_cells; ++order) {
      const auto [length, sampler] = orders[order];
      if (width_ == 1 && sampler->fits_word()) {
        const MoveSampler::Words words = sampler->draw_words(length, random);
        for (size_t i = 0; i < words.size(); ++i) scrambles[order + i * kOrders] = words[i];
        continue;
      }
      for (size_t i = order; i < kTileBoards; i += kOrders) {
        uint64_t* words = &scrambles[i * width_];
        sampler->draw(length, random, [&](Cell cell) { words[cell / 64] |= uint64_t{1} << cell % 64; });
      }
    }
    kernels::lighten(rater_.quiet_by_cell().view(), scrambles, pars, solutions);
    batch.add<uint16_t>(scrambles.data(), pars, solutions.data(), 0);
  }
  block.tally.proposed += tiles_per_block_ * kTileBoards;
  batch.flush();
}

void BatchGenerator::finish(Block& block, std::span<const uint64_t> wrong) const {
  std::vector<uint64_t> solutions(wrong.size());
  std::vector<uint8_t> pars(wrong.size());
  std::vector<uint8_t> ties(wrong.size());
  kernels::solve_words(*word_tables_, wrong, {solutions, pars, ties});
  Batch batch(*this, block);
  batch.add<uint8_t>(solutions.data(), pars, ties.data(), 1);
  batch.flush();
}

}  // namespace levelmill::lights
