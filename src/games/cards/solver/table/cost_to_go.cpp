#include "games/cards/solver/table/cost_to_go.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cassert>
#include <utility>

namespace levelmill::cards {
namespace {

// The kernel's widest sum is so many spreads: see choose_scale().
constexpr int64_t kSpreadsInASum = 4;

void run_step(const kernels::MaxPlusStep& plan, std::span<const int16_t> bias, std::span<const int16_t> next,
              std::span<int16_t> out) {
  constexpr size_t kTaskEntries = 1 << 15;
  if (out.size() < 2 * kTaskEntries) return kernels::max_plus(plan, bias, next, out, 0, plan.blocks());
  tbb::parallel_for(
      tbb::blocked_range<size_t>(0, plan.blocks(), kTaskEntries / plan.block),
      [&](const auto& blocks) { kernels::max_plus(plan, bias, next, out, blocks.begin(), blocks.end()); });
}

// The most pairs of neighbours that any gap between two steps parts.
int most_crossing_pairs(const WindowOrder& order) {
  std::vector<int> opened(order.steps.size());
  for (size_t i = 0; i < order.steps.size(); ++i) {
    for (const Step earlier : order.steps[i].neighbours()) {
      ++opened[earlier];
      --opened[i];
    }
  }
  int crossing = 0;
  int most = 0;
  for (const int change : opened) most = std::max(most, crossing += change);
  return most;
}

}  // namespace

TableSweeper::TableSweeper(const PairTerms& terms, const Counters& counters, WindowOrder order)
    : terms_(terms), counters_(counters), order_(std::move(order)), units_pair_(terms.pair) {
  choose_scale();
  for (BySymbol& row : units_pair_) {
    for (int s = 0; s < terms.symbol_count(); ++s)
      row[s] = static_cast<int32_t>(scale_.units_above({row[s]}).count);
  }
  const size_t steps = order_.steps.size();
  std::vector<uint64_t> shapes;  // by plan: its stride, its digits and which of them are neighbours
  plans_.reserve(steps);
  plan_of_.reserve(steps);
  starts_.reserve(steps + 2);
  starts_.push_back(0);
  for (size_t i = 0; i < steps; ++i) {
    const WindowStep& step = order_.steps[i];
    uint64_t shape = uint64_t{step.stride} << 32 | 1U << step.digits;
    for (const Step earlier : step.neighbours()) shape |= 1U << (i - earlier - 1);
    plan_of_.push_back(std::ranges::find(shapes, shape) - shapes.begin());
    if (plan_of_.back() == shapes.size()) {
      shapes.push_back(shape);
      plans_.push_back(plan_step(i));
    }
    starts_.push_back(starts_.back() + step.windows + kernels::kMaxPlusPadding);
  }
  starts_.push_back(starts_.back() + 1 + kernels::kMaxPlusPadding);
}

// Let no pair be worth more than p either way. Two windows of a layer differ by at most 2p for each crossing
// pair, and a step adds up to kMaxPairNeighbours pairs: together, the spread. A layer is stored relative to
// the first value of the next and to the step's best symbol, so each value is within one spread of 0. A bias
// is within three, and with the pairs or the next layer's value added, within four.
void TableSweeper::choose_scale() {
  constexpr int64_t kFinest = 24;  // so that multipliers can be halves, thirds and eighths of a point
  int32_t least = INT32_MAX;
  int32_t most = INT32_MIN;
  for (const BySymbol& row : terms_.pair) {
    for (int b = 0; b < terms_.symbol_count(); ++b) {
      least = std::min(least, row[b]);
      most = std::max(most, row[b]);
    }
  }
  pair_range_ = {std::max(1, most - least)};
  const int64_t largest = std::max(most, -least);
  const int64_t pairs = 2 * most_crossing_pairs(order_) + kMaxPairNeighbours;
  const int64_t units_a_pair = INT16_MAX / kSpreadsInASum / pairs;  // 16 or more, as a window has 30 digits
  if (largest <= units_a_pair) {
    scale_.up = std::min(kFinest, units_a_pair / std::max<int64_t>(largest, 1));
  } else {
    scale_.down = (largest + units_a_pair - 1) / units_a_pair;
  }
  spread_ = scale_.units_above({largest}) * pairs;
  assert(spread_.count * kSpreadsInASum <= INT16_MAX);
}

// Splits the pairs that a step adds between the low digits of a window, which run through a block of the
// kernel, and the high ones, which number the blocks. With 3 symbols, 4 digits, and neighbours in digits 0
// and 3:
//
//   digit       3  2 | 1  0         inner[s][3 * d1 + d0] = pair[s][d0]
//              block | entry        outer[3 * d3 + d2][s] = pair[s][d3]
kernels::MaxPlusStep TableSweeper::plan_step(size_t index) const {
  constexpr size_t kLargeStep = 10'000;
  const WindowStep& step = order_.steps[index];
  // Longer blocks run faster, and take longer to plan.
  const size_t least_block = step.windows < kLargeStep ? 64 : 200;
  const size_t symbols = terms_.kinds.size();
  size_t block = 1;
  int inner_digits = 0;
  for (; inner_digits < step.digits && block < least_block; ++inner_digits) block *= symbols;
  const size_t blocks = step.windows / block;

  std::vector<int16_t> inner(symbols * block);
  std::vector<int16_t> outer(blocks * symbols);
  for (const Step earlier : step.neighbours()) {
    const int digit = step.digits - static_cast<int>(index - earlier);
    const bool is_inner = digit < inner_digits;
    size_t run = 1;  // of entries with the same symbol in this digit
    for (int below = is_inner ? 0 : inner_digits; below < digit; ++below) run *= symbols;
    const size_t entries = is_inner ? block : blocks;
    const size_t gap = is_inner ? 1 : symbols;
    for (size_t s = 0; s < symbols; ++s) {
      int16_t* gain = is_inner ? &inner[s * block] : &outer[s];
      for (size_t entry = 0; entry < entries; entry += run * symbols) {
        for (size_t held = 0; held < symbols; ++held) {
          for (size_t i = 0; i < run; ++i, gain += gap)
            *gain = static_cast<int16_t>(*gain + units_pair_[s][held]);
        }
      }
    }
  }
  return kernels::plan_max_plus(symbols, block, step.repeat, step.stride, inner, std::move(outer));
}

TableSweeper::Gains TableSweeper::prices(const Multipliers& multipliers) const {
  Gains prices;
  for (int s = 0; s < terms_.symbol_count(); ++s) prices[s] = counters_.price(terms_.kinds[s], multipliers);
  return prices;
}

TableSweeper::Gains TableSweeper::priced(size_t step, const Gains& prices) const {
  Gains gains;
  for (int s = 0; s < terms_.symbol_count(); ++s) gains[s] = scale_.units_above({alone(step, s)}) - prices[s];
  return gains;
}

bool TableSweeper::sweep(CostToGo& table, Budget* budget) const {
  constexpr uint64_t kWindowsAWork = 8;
  constexpr uint64_t kCheckEvery = 1 << 18;
  const size_t steps = order_.steps.size();
  const size_t symbols = terms_.kinds.size();
  if (!table.values) table.values = std::make_unique_for_overwrite<int16_t[]>(starts_.back());
  const auto values = [&](size_t i) {
    return std::span(&table.values[starts_[i]], starts_[i + 1] - starts_[i]);
  };
  std::ranges::fill(values(steps), 0);
  table.offsets.assign(steps + 1, {});
  const Gains by_symbol = prices(table.multipliers);
  uint64_t unpaid = 0;
  for (size_t i = steps; i-- > 0;) {
    const Gains gains = priced(i, by_symbol);
    const BoundUnits most = *std::max_element(gains.begin(), gains.begin() + symbols);
    const BoundUnits first{values(i + 1)[0]};
    assert(-spread_ <= first && first <= spread_);
    std::array<int16_t, kMaxSymbols> bias;
    // A symbol two spreads behind never beats the best one, so raising it to there changes nothing.
    for (size_t s = 0; s < symbols; ++s)
      bias[s] = static_cast<int16_t>((std::max(gains[s] - most, -spread_ * 2) - first).count);
    run_step(plans_[plan_of_[i]], std::span(bias).first(symbols), values(i + 1), values(i));
    table.offsets[i] = table.offsets[i + 1] + most + first;
    unpaid += order_.steps[i].windows;
    if (budget == nullptr || (unpaid < kCheckEvery && i > 0)) continue;
    if (!budget->spend(std::exchange(unpaid, 0) / kWindowsAWork)) return false;
  }
  table.total = BoundUnits{values(0)[0]} + table.offsets[0] + counters_.price_of_limits(table.multipliers);
  return true;
}

std::array<int64_t, kMaxCounters> TableSweeper::cards_used(const CostToGo& table) const {
  std::array<int64_t, kMaxCounters> used{};
  std::array<Symbol, kMaxBoardCells> chosen;
  const Gains by_symbol = prices(table.multipliers);
  uint32_t window = 0;
  for (size_t i = 0; i < order_.steps.size(); ++i) {
    const WindowStep& step = order_.steps[i];
    Gains gains = priced(i, by_symbol);
    window /= step.repeat;
    for (int s = 0; s < terms_.symbol_count(); ++s) {
      gains[s] += {layer(table, i + 1)[window + s * step.stride]};
      for (const Step earlier : step.neighbours()) gains[s] += {units_pair_[chosen[earlier]][s]};
    }
    chosen[i] = std::max_element(gains.begin(), gains.begin() + terms_.symbol_count()) - gains.begin();
    window += chosen[i] * step.stride;
    for (size_t c = 0; c < counters_.tracked.size(); ++c)
      used[c] += counters_.tracked[c].weight[terms_.kinds[chosen[i]]];
  }
  return used;
}

}  // namespace levelmill::cards
