#include "games/cards/solver/bound.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>

namespace levelmill::cards {
namespace {

constexpr int64_t kNever = INT64_MIN / 4;

int64_t divide_down(int64_t value, int64_t by) {
  return by == 1 ? value : value / by - (value % by < 0 ? 1 : 0);
}

void run_step(const kernels::MaxPlusStep& plan, std::span<const int16_t> bias, std::span<const int16_t> next,
              std::span<int16_t> out) {
  constexpr size_t kTaskEntries = 1 << 15;
  if (out.size() < 2 * kTaskEntries) return kernels::max_plus(plan, bias, next, out, 0, plan.blocks());
  tbb::parallel_for(
      tbb::blocked_range<size_t>(0, plan.blocks(), kTaskEntries / plan.block),
      [&](const auto& blocks) { kernels::max_plus(plan, bias, next, out, blocks.begin(), blocks.end()); });
}

}  // namespace

int64_t Scale::units_above(int64_t points) const { return -divide_down(-points * up, down); }
int64_t Scale::points_below(int64_t units) const { return divide_down(units * down, up); }

Bound::Bound(const Terms& terms, Route route) : terms_(terms), route_(std::move(route)) {
  if (route_.cuts > 0) split_cut_pairs();
  choose_scale();
  units_pair_ = terms.pair;
  for (BySymbol& row : units_pair_) {
    for (int s = 0; s < terms.symbol_count(); ++s) row[s] = static_cast<int32_t>(scale_.units_above(row[s]));
  }
  const size_t steps = route_.steps.size();
  units_alone_.resize(steps * terms.symbols.size());
  std::vector<uint64_t> shapes;  // by plan: its stride, its digits and which of them are neighbours
  plans_.reserve(steps);
  plan_of_.reserve(steps);
  starts_.reserve(steps + 2);
  starts_.push_back(0);
  for (size_t i = 0; i < steps; ++i) {
    const Step& step = route_.steps[i];
    for (int s = 0; s < terms.symbol_count(); ++s) {
      const bool allowed = (terms.seats[step.seat].allowed >> s & 1) != 0;
      units_alone(i, s) = allowed ? scale_.units_above(alone(i, s) + step.cut_count * rest_[s]) : kNever;
    }
    uint64_t shape = uint64_t{step.stride} << 32 | 1U << step.digits;
    for (const uint8_t earlier : step.near()) shape |= 1U << (i - earlier - 1);
    plan_of_.push_back(std::ranges::find(shapes, shape) - shapes.begin());
    if (plan_of_.back() == shapes.size()) {
      shapes.push_back(shape);
      plans_.push_back(plan_step(i));
    }
    starts_.push_back(starts_.back() + step.windows + kernels::kMaxPlusPadding);
  }
  starts_.push_back(starts_.back() + 1 + kernels::kMaxPlusPadding);
}

// Starts each symbol from half of its best pair, then lowers each side as far as the other allows.
void Bound::split_cut_pairs() {
  const int symbols = terms_.symbol_count();
  const auto cover = [&](BySymbol& side, const BySymbol& other) {
    for (int a = 0; a < symbols; ++a) {
      side[a] = INT32_MIN;
      for (int b = 0; b < symbols; ++b) side[a] = std::max(side[a], terms_.pair[a][b] - other[b]);
    }
  };
  cover(rest_, {});
  for (int32_t& half : rest_) half /= 2;
  cover(advance_, rest_);
  cover(rest_, advance_);
}

// Each layer is kept relative to the first value of the next. Two windows differ by no more than the pairs
// that they take part in, and that bounds every value.
void Bound::choose_scale() {
  constexpr int64_t kFinest = 24;  // so that prices can be halves, thirds and eighths of a point
  constexpr int64_t kRoom = INT16_MAX / 6;
  int64_t largest = 0;
  int32_t least = INT32_MAX;
  for (int a = 0; a < terms_.symbol_count(); ++a) {
    for (int b = 0; b < terms_.symbol_count(); ++b) {
      least = std::min(least, terms_.pair[a][b]);
      largest = std::max<int64_t>(largest, std::abs(terms_.pair[a][b]));
    }
  }
  for (const BySymbol& row : terms_.pair) {
    for (int b = 0; b < terms_.symbol_count(); ++b) pair_range_ = std::max(pair_range_, row[b] - least);
  }
  std::array<int, kMaxBoardCells + 1> opened{};
  for (size_t i = 0; i < route_.steps.size(); ++i) {
    for (const uint8_t earlier : route_.steps[i].near()) {
      ++opened[earlier];
      --opened[i];
    }
  }
  int crossing = 0;
  int most_crossing = 0;
  for (size_t i = 0; i < route_.steps.size(); ++i)
    most_crossing = std::max(most_crossing, crossing += opened[i]);
  const int64_t pairs = 2 * most_crossing + kMaxNeighbours;
  const int64_t units_a_pair = kRoom / pairs;
  if (largest <= units_a_pair) {
    scale_.up = std::min(kFinest, units_a_pair / std::max<int64_t>(largest, 1));
  } else {
    scale_.down = (largest + units_a_pair - 1) / units_a_pair;
  }
  spread_ = pairs * scale_.units_above(largest);
}

kernels::MaxPlusStep Bound::plan_step(size_t index) const {
  constexpr size_t kLargeStep = 10'000;
  const Step& step = route_.steps[index];
  const size_t least_block =
      step.windows < kLargeStep ? 64 : 200;  // longer ones run faster, and take longer to plan
  const size_t symbols = terms_.symbols.size();
  size_t block = 1;
  int inner_digits = 0;
  for (; inner_digits < step.digits && block < least_block; ++inner_digits) block *= symbols;
  const size_t blocks = step.windows / block;

  std::vector<int16_t> inner(symbols * block);
  std::vector<int16_t> outer(blocks * symbols);
  for (const uint8_t earlier : step.near()) {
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

std::array<int64_t, kMaxSymbols> Bound::priced(size_t step, const Prices& prices) const {
  std::array<int64_t, kMaxSymbols> gains;
  const size_t symbols = terms_.symbols.size();
  for (size_t s = 0; s < symbols; ++s)
    gains[s] = units_alone_[step * symbols + s] - prices[terms_.symbols[s].kind];
  return gains;
}

bool Bound::sweep(Outlook& outlook, Budget* budget) const {
  constexpr uint64_t kWindowsAWork = 8;
  constexpr uint64_t kCheckEvery = 1 << 18;
  const size_t steps = route_.steps.size();
  const size_t symbols = terms_.symbols.size();
  if (!outlook.values) outlook.values = std::make_unique_for_overwrite<int16_t[]>(starts_.back());
  const auto values = [&](size_t i) {
    return std::span(&outlook.values[starts_[i]], starts_[i + 1] - starts_[i]);
  };
  std::ranges::fill(values(steps), 0);
  outlook.offsets.assign(steps + 1, 0);
  uint64_t unpaid = 0;
  for (size_t i = steps; i-- > 0;) {
    const std::array<int64_t, kMaxSymbols> gains = priced(i, outlook.prices);
    const int64_t most = *std::max_element(gains.begin(), gains.begin() + symbols);
    const int64_t first = values(i + 1)[0];
    std::array<int16_t, kMaxSymbols> bias;
    // A symbol that far behind is never the best, so raising it changes nothing.
    for (size_t s = 0; s < symbols; ++s)
      bias[s] = static_cast<int16_t>(std::max(gains[s] - most, -2 * spread_) - first);
    run_step(plans_[plan_of_[i]], std::span(bias).first(symbols), values(i + 1), values(i));
    outlook.offsets[i] = outlook.offsets[i + 1] + most + first;
    unpaid += route_.steps[i].windows;
    if (budget == nullptr || (unpaid < kCheckEvery && i > 0)) continue;
    if (!budget->spend(std::exchange(unpaid, 0) / kWindowsAWork)) return false;
  }
  Stock stock{};
  std::ranges::copy(terms_.stock, stock.begin());
  outlook.total = values(0)[0] + offset(outlook, 0, stock);
  return true;
}

int64_t Bound::offset(const Outlook& outlook, size_t step, const Stock& left) const {
  const int seats = static_cast<int>(route_.steps.size() - step);
  int64_t units = outlook.offsets[step];
  for (size_t kind = 0; kind < terms_.stock.size(); ++kind)
    units += outlook.prices[kind] * std::min(left[kind], seats);
  return units;
}

Stock Bound::cards_used(const Outlook& outlook) const {
  Stock used{};
  std::array<uint8_t, kMaxBoardCells> chosen;
  uint32_t window = 0;
  for (size_t i = 0; i < route_.steps.size(); ++i) {
    const Step& step = route_.steps[i];
    std::array<int64_t, kMaxSymbols> gains = priced(i, outlook.prices);
    window /= step.repeat;
    for (int s = 0; s < terms_.symbol_count(); ++s) {
      gains[s] += layer(outlook, i + 1)[window + s * step.stride];
      for (const uint8_t earlier : step.near()) gains[s] += units_pair_[chosen[earlier]][s];
    }
    chosen[i] = std::max_element(gains.begin(), gains.begin() + terms_.symbol_count()) - gains.begin();
    window += chosen[i] * step.stride;
    ++used[terms_.symbols[chosen[i]].kind];
  }
  return used;
}

}  // namespace levelmill::cards
