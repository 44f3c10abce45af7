#include "games/lights/generator/batch_generator.h"

#include <algorithm>
#include <bit>
#include <numeric>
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

namespace levelmill::lights {
namespace {

using kernels::kTileBoards;

constexpr size_t kMostNullity = 16;
constexpr size_t kMostPoseCells = size_t{1} << 20;
// A level that must be weighed against more words of quiet patterns than this is quicker by Walsh-Hadamard.
constexpr size_t kMostRivalWords = 8192;
constexpr size_t kMostTilesPerBlock = 32;
constexpr size_t kWorkPerBatchBlock = 3'000'000;

}  // namespace

// Carries one block's proven candidates to the tile, and the tile's levels into rows.
class BatchGenerator::Batch {
 public:
  Batch(const BatchGenerator& generator, Block& block)
      : generator_(generator), block_(block), tile_(generator.cells_) {}

  // Candidates as their shortest solutions, their pars and their counts of solutions less `count_base`.
  template <class Par, class Number>
  void add(const uint64_t* presses, std::span<const Par> pars, const Number* counts, uint32_t count_base) {
    const Range wanted_pars = generator_.pars_;
    const Range wanted_solutions = generator_.request_.solutions;
    const size_t width = tile_.width;
    uint64_t* tile = tile_.presses.data();
    size_t size = size_;
    if (size == 0 && pars.size() == kTileBoards && all_wanted(pars, counts, count_base)) {
      std::copy_n(presses, kTileBoards * width, tile);
      for (size_t i = 0; i < kTileBoards; ++i) {
        pars_[i] = pars[i];
        solutions_[i] = counts[i] + count_base;
      }
      size_ = kTileBoards;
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
        pars_[size] = pars[i];
        solutions_[size] = solutions;
        if (++size < kTileBoards) continue;
        size_ = std::exchange(size, 0);
        flush();
      }
    }
    size_ = size;
    block_.tally.unfit += dropped.unfit;
    block_.tally.score += dropped.score;
    block_.tally.solutions += dropped.solutions;
  }

  void flush() {
    if (size_ == 0) return;
    const Greedy& greedy = generator_.setting_->greedy();
    kernels::play_tile({generator_.poses_,
                        {greedy.footprints().starts, greedy.footprints().cells},
                        greedy.target(),
                        greedy.sweep_gains(),
                        greedy.tempting_gain()},
                       tile_);
    std::array<uint32_t, kTileBoards> unused_counts;
    for (size_t run = 0; run < 2; ++run) {
      kernels::lighten(generator_.by_position_.view(), tile_.rests[run],
                       std::span(pars_left_[run]).first(size_), unused_counts);
    }
    rate();
    write_rows();
    size_ = 0;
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

  // Each step below is a short loop of its own, so that the processor can overlap many levels.
  [[gnu::flatten]] void rate() {
    const size_t size = size_;
    const int widest = generator_.setting_->greedy().widest();
    for (size_t i = 0; i < size; ++i) {
      const kernels::Tile::Counts counts = tile_.counts[i];
      write_features({pars_[i], solutions_[i], widest, counts.wrong, counts.tempting,
                      static_cast<int>(counts.left), pars_left_[0][i] + pars_left_[1][i]},
                     features_[i]);
    }
    const Request& request = generator_.request_;
    // Into an array that nothing else can point to, so that the model stays in registers.
    std::array<uint8_t, kTileBoards> difficulties{};
    const Model& model = request.model;
    for (size_t i = 0; i < size; ++i) difficulties[i] = model.difficulty(features_[i]);
    difficulties_ = difficulties;
    if (!request.difficulty.unbounded()) keep_difficulties(request.difficulty);
  }

  void keep_difficulties(Range wanted) {
    const size_t size = size_;
    const size_t width = tile_.width;
    size_t kept = 0;
    for (size_t i = 0; i < size; ++i) {
      if (!wanted.contains(difficulties_[i])) continue;
      for (std::vector<uint64_t>* words : {&tile_.presses, &tile_.boards, &tile_.canonical}) {
        for (size_t w = 0; w < width; ++w) (*words)[kept * width + w] = (*words)[i * width + w];
      }
      pars_[kept] = pars_[i];
      solutions_[kept] = solutions_[i];
      features_[kept] = features_[i];
      difficulties_[kept++] = difficulties_[i];
    }
    block_.tally.difficulty += size - kept;
    size_ = kept;
  }

  // Stores `words` whole words a row, which spill into the rows after: those must be there, and are written
  // later.
  template <class Word>
  void write_column(std::string_view name, size_t first_row, size_t words, Word word_at) {
    const ColumnSpan<uint8_t> column = block_.rows.column(name);
    uint8_t* row = column[first_row].data();
    const size_t size = size_;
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
    const size_t width = tile_.width;
    Rows& rows = block_.rows;
    const size_t first = rows.size();
    rows.resize(first + size_ + kSpareRows);
    write_column(column::kBoard, first, width,
                 [words = tile_.boards.data()](size_t at) { return words[at]; });
    write_column(column::kSolution, first, width,
                 [words = tile_.presses.data()](size_t at) { return words[at]; });
    write_column(game().score_key, first, 1, [this](size_t i) { return pars_[i]; });
    write_column(levelmill::column::kSolutions, first, 1, [this](size_t i) { return solutions_[i]; });
    std::copy_n(difficulties_.begin(), size_, rows.column(levelmill::column::kDifficulty)[first].begin());
    write_column(levelmill::column::kFeatures, first, 1, [this](size_t i) {
      static_assert(kFeatureCount <= sizeof(uint64_t));
      uint64_t word = 0;
      std::memcpy(&word, features_[i].data(), sizeof word);
      return word;
    });
    digest_each(generator_.setting_->digest(), std::span(tile_.canonical).first(size_ * width), width,
                rows.column(levelmill::column::kId)[first].data());
    const ColumnSpan<uint8_t> monsters = rows.column(column::kMonsters);
    for (const Cell monster : generator_.setting_->monsters()) {
      for (size_t row = 0; row < size_; ++row) put_packed(monsters[first + row], monster, 1, 1);
    }
    if (const Rules& rules = generator_.spec_.frame->rules(); is_wired_by_row(rules)) {
      const ColumnSpan<uint8_t> wirings = rows.column(column::kWiring);
      store_wiring(rules, wirings[first]);
      for (size_t row = 1; row < size_; ++row)
        std::ranges::copy(wirings[first], wirings[first + row].begin());
    }
    rows.resize(first + size_);
  }

  const BatchGenerator& generator_;
  Block& block_;
  kernels::Tile tile_;
  size_t size_ = 0;
  std::array<uint16_t, kTileBoards> pars_{};
  std::array<uint32_t, kTileBoards> solutions_{};
  std::array<std::array<uint16_t, kTileBoards>, 2> pars_left_{};
  std::array<Features, kTileBoards> features_{};
  std::array<uint8_t, kTileBoards> difficulties_{};
};

std::unique_ptr<BatchGenerator> BatchGenerator::make(const SetSpec& spec, const Request& request,
                                                     Range pars) {
  const std::shared_ptr<const Setting> setting = spec.first_setting();
  const bool suits = request.depth == RatingDepth::basic && spec.frame->rules().states == 2 &&
                     spec.frame->rules().goal != Goal::same && spec.step_orbits.empty() &&
                     spec.one_setting() && !pars.empty() && !setting->has_free_cells() &&
                     setting->system().nullity() <= kMostNullity &&
                     static_cast<size_t>(setting->greedy().widest()) <= kernels::kWidestTileFootprint &&
                     setting->poses().size() * setting->target().size() <= kMostPoseCells;
  if (!suits) return nullptr;
  auto generator = std::make_unique<BatchGenerator>(spec, request, pars);
  // The greedy player seldom doubles the par.
  const std::span<const uint16_t> weights = generator->by_cell_.view().weights;
  const size_t rival_words =
      (std::ranges::upper_bound(weights, 4 * pars.high) - weights.begin()) * generator->width_;
  if (rival_words > kMostRivalWords) return nullptr;
  const size_t level_work =
      20 + generator->cells_ + generator->poses_.size() / 64 + 2 * rival_words + 2 * pars.high;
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
      word_tables_(word_tables(*setting_)) {
  const Poses& poses = setting_->poses();
  for (size_t pose = 0; pose < poses.size(); ++pose) {
    for (size_t at = 0; at < cells_; ++at) poses_.push_back(poses.cell(pose, at));
  }
  by_cell_ = QuietCode(setting_->system(), single_cells(static_cast<int>(cells_)).cells);
  by_position_ = QuietCode(setting_->system(), std::span(poses_).first(cells_));
}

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
    kernels::lighten(by_cell_.view(), scrambles, pars, solutions);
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
