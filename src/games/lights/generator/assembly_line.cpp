#include "games/lights/generator/assembly_line.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/bit_pack.h"
#include "games/lights/features.h"
#include "games/lights/generator/scramble.h"
#include "games/lights/level.h"
#include "games/lights/lights.h"
#include "games/lights/solver/system.h"
#include "games/storage.h"

namespace levelmill::lights {
namespace {

using kernels::kTileBoards;

constexpr size_t kMostNullity = 16;
constexpr size_t kMostPoseCells = size_t{1} << 20;
// A level that must be weighed against more words of quiet patterns than this is quicker by Walsh-Hadamard.
constexpr size_t kMostRivalWords = 8192;
constexpr size_t kMostTilesPerBlock = 32;
constexpr size_t kWorkPerBlock = 3'000'000;

// Copies whole words, so it spills into the rows after, which must be there and are written later.
void put_words(ColumnSpan<uint8_t> column, size_t row, const uint64_t* words, size_t count) {
  for (size_t w = 0; w < count; ++w) std::memcpy(column.data + row * column.stride + 8 * w, &words[w], 8);
}

}  // namespace

AssemblyLine::Code::Code(std::span<const uint64_t> basis, size_t word_width) : width(word_width) {
  const size_t count = size_t{1} << basis.size() / width;
  std::vector<uint64_t> all(count * width);
  std::vector<uint16_t> weight(count);
  for (size_t index = 1; index < count; ++index) {
    for (size_t w = 0; w < width; ++w) {
      all[index * width + w] =
          all[(index & (index - 1)) * width + w] ^ basis[std::countr_zero(index) * width + w];
      weight[index] += std::popcount(all[index * width + w]);
    }
  }
  std::vector<uint32_t> order(count - 1);
  std::iota(order.begin(), order.end(), 1);
  std::ranges::stable_sort(order, {}, [&](uint32_t index) { return weight[index]; });
  for (const size_t index : order) {
    words.insert(words.end(), &all[index * width], &all[index * width] + width);
    weights.push_back(weight[index]);
  }
}

// Carries one block's proven candidates to the tile, and the tile's levels into rows.
class AssemblyLine::Belt {
 public:
  Belt(const AssemblyLine& line, Block& block)
      : line_(line), block_(block), tile_(line.cells_), id_words_(2 + line.width_) {
    id_words_[0] = line.setting_->digest().low;
    id_words_[1] = line.setting_->digest().high;
  }

  // `presses` is a shortest solution.
  void add(const uint64_t* presses, int par, uint32_t solutions) {
    if (par == 0) {
      ++block_.tally.unfit;
    } else if (!line_.pars_.contains(par)) {
      ++block_.tally.score;
    } else if (!line_.request_.solutions.contains(solutions)) {
      ++block_.tally.solutions;
    } else {
      tile_.presses[size_ * tile_.width] = presses[0];
      for (size_t w = 1; w < tile_.width; ++w) tile_.presses[size_ * tile_.width + w] = presses[w];
      pars_[size_] = static_cast<uint16_t>(par);
      solutions_[size_] = solutions;
      if (++size_ == kTileBoards) flush();
    }
  }

  void flush() {
    if (size_ == 0) return;
    const Greedy& greedy = line_.setting_->greedy();
    kernels::play_tile({line_.poses_,
                        {greedy.footprints().starts, greedy.footprints().cells},
                        greedy.target(),
                        greedy.sweep_gains(),
                        greedy.tempting_gain()},
                       tile_);
    std::array<uint32_t, kTileBoards> unused_counts;
    for (size_t run = 0; run < 2; ++run) {
      kernels::lighten(line_.by_position_.view(), tile_.rests[run], std::span(pars_left_[run]).first(size_),
                       unused_counts);
    }
    if (tile_.width == 1) {
      write_rows<1>();
    } else {
      write_rows<0>();
    }
    size_ = 0;
  }

 private:
  // kWidth is the tile's width, or 0 for any.
  template <size_t kWidth>
  void write_rows() {
    constexpr size_t kSpareRows = 8;
    const size_t width = kWidth != 0 ? kWidth : tile_.width;
    Rows& rows = block_.rows;
    size_t row = rows.size();
    rows.resize(row + size_ + kSpareRows);
    const auto ids = rows.column(levelmill::column::kId);
    const auto boards = rows.column(column::kBoard);
    const auto presses = rows.column(column::kSolution);
    const auto monsters = rows.column(column::kMonsters);
    const auto pars = rows.column(game().score_key);
    const auto solutions = rows.column(levelmill::column::kSolutions);
    const auto difficulties = rows.column(levelmill::column::kDifficulty);
    const auto feature_bytes = rows.column(levelmill::column::kFeatures);
    const Request& request = line_.request_;
    const int widest = line_.setting_->greedy().widest();
    const size_t first_row = row;
    for (size_t i = 0; i < size_; ++i) {
      const kernels::Tile::Counts counts = tile_.counts[i];
      const Features features =
          features_of({pars_[i], solutions_[i], widest, counts.wrong, counts.tempting,
                       static_cast<int>(counts.left), pars_left_[0][i] + pars_left_[1][i]});
      const uint8_t difficulty = request.model.difficulty(features);
      if (!request.difficulty.contains(difficulty)) continue;
      for (size_t w = 0; w < width; ++w) id_words_[2 + w] = tile_.canonical[i * width + w];
      const Digest id = id_of_words(id_words_);
      const uint64_t words[] = {id.low, id.high, pars_[i], solutions_[i]};
      put_words(ids, row, &words[0], 2);
      put_words(pars, row, &words[2], 1);
      put_words(solutions, row, &words[3], 1);
      put_words(boards, row, &tile_.boards[i * width], width);
      put_words(presses, row, &tile_.presses[i * width], width);
      std::memcpy(feature_bytes[row].data(), features.data(), kFeatureCount);
      difficulties.data[row++] = difficulty;
    }
    block_.tally.difficulty += size_ - (row - first_row);
    for (const Cell monster : line_.setting_->monsters()) {
      for (size_t each = first_row; each < row; ++each) put_packed(monsters[each], monster, 1, 1);
    }
    rows.resize(row);
  }

  const AssemblyLine& line_;
  Block& block_;
  kernels::Tile tile_;
  size_t size_ = 0;
  std::array<uint16_t, kTileBoards> pars_{};
  std::array<uint32_t, kTileBoards> solutions_{};
  std::array<std::array<uint16_t, kTileBoards>, 2> pars_left_{};
  std::vector<uint64_t> id_words_;
};

std::unique_ptr<AssemblyLine> AssemblyLine::make(const Recipe& recipe, const Request& request, Range pars) {
  const std::shared_ptr<const Setting> setting = recipe.first_setting();
  const bool suits = recipe.frame->rules().states == 2 && recipe.step_orbits.empty() &&
                     recipe.one_setting() && !pars.empty() && !setting->has_free_cells() &&
                     setting->system().nullity() <= kMostNullity &&
                     static_cast<size_t>(setting->greedy().widest()) <= kernels::kWidestTileFootprint &&
                     setting->poses().size() * setting->target().size() <= kMostPoseCells;
  if (!suits) return nullptr;
  auto line = std::make_unique<AssemblyLine>(recipe, request, pars);
  // The greedy player seldom doubles the par.
  const std::vector<uint16_t>& weights = line->by_cell_.weights;
  const size_t rival_words =
      (std::ranges::upper_bound(weights, 4 * pars.high) - weights.begin()) * line->width_;
  if (rival_words > kMostRivalWords) return nullptr;
  const size_t level_work = 20 + line->cells_ + line->poses_.size() / 64 + 2 * rival_words + 2 * pars.high;
  line->tiles_per_block_ =
      std::clamp<size_t>(kWorkPerBlock / (level_work * kTileBoards), 1, kMostTilesPerBlock);
  return line;
}

AssemblyLine::AssemblyLine(const Recipe& recipe, const Request& request, Range pars)
    : recipe_(recipe),
      request_(request),
      pars_(pars),
      setting_(recipe.first_setting()),
      cells_(setting_->target().size()),
      width_((cells_ + 63) / 64),
      word_tables_(word_tables(*setting_)) {
  const Poses& poses = setting_->poses();
  for (size_t pose = 0; pose < poses.size(); ++pose) {
    for (size_t at = 0; at < cells_; ++at) poses_.push_back(poses.cell(pose, at));
  }
  const std::vector<uint64_t> basis = quiet_words(setting_->system(), width_);
  std::vector<uint64_t> posed(basis.size());
  for (size_t start = 0; start < basis.size(); start += width_) {
    for (size_t at = 0; at < cells_; ++at)
      posed[start + at / 64] |= (basis[start + poses_[at] / 64] >> poses_[at] % 64 & 1) << at % 64;
  }
  by_cell_ = Code(basis, width_);
  by_position_ = Code(posed, width_);
}

void AssemblyLine::sample(Block& block, std::span<const Aim> aims) const {
  Random random(request_.key, block.number);
  std::vector<Deck> decks;
  decks.reserve(recipe_.schemes.size());
  for (const Scheme& scheme : recipe_.schemes) decks.emplace_back(recipe_.moves(scheme, *setting_), 1);
  // Every tile of the block has these lengths and decks.
  std::array<std::pair<int, Deck*>, kTileBoards> orders;
  for (auto& [length, deck] : orders) {
    length = draw_length(pick_aim(aims, random), pars_, false, random);
    deck = &decks[random.below(decks.size())];
  }

  block.rows.reserve((tiles_per_block_ + 1) * kTileBoards);
  Belt belt(*this, block);
  std::vector<uint64_t> scrambles(kTileBoards * width_);
  std::array<uint16_t, kTileBoards> pars;
  std::array<uint32_t, kTileBoards> solutions;
  for (size_t tile = 0; tile < tiles_per_block_; ++tile) {
    std::ranges::fill(scrambles, 0);
    for (size_t i = 0; i < kTileBoards; ++i) {
      const auto [length, deck] = orders[i];
      if (width_ == 1) {
        uint64_t word = 0;
        deck->deal(length, random, [&](Cell cell) { word |= uint64_t{1} << cell; });
        scrambles[i] = word;
      } else {
        uint64_t* words = &scrambles[i * width_];
        deck->deal(length, random, [&](Cell cell) { words[cell / 64] |= uint64_t{1} << cell % 64; });
      }
    }
    kernels::lighten(by_cell_.view(), scrambles, pars, solutions);
    for (size_t i = 0; i < kTileBoards; ++i) belt.add(&scrambles[i * width_], pars[i], solutions[i]);
  }
  block.tally.proposed += tiles_per_block_ * kTileBoards;
  belt.flush();
}

void AssemblyLine::finish(Block& block, std::span<const uint64_t> wrong) const {
  std::vector<uint64_t> solutions(wrong.size());
  std::vector<uint8_t> pars(wrong.size());
  std::vector<uint8_t> ties(wrong.size());
  kernels::solve_words(*word_tables_, wrong, {solutions, pars, ties});
  Belt belt(*this, block);
  for (size_t i = 0; i < wrong.size(); ++i) belt.add(&solutions[i], pars[i], ties[i] + 1U);
  belt.flush();
}

}  // namespace levelmill::lights
