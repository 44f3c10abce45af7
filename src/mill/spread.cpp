#include "mill/spread.h"

#include <algorithm>
#include <bit>

#include "games/storage.h"

namespace levelmill {
namespace {

// Pours `count` into the strata as water finds its level, between what each has and its supply.
// What is left over goes to evenly spaced ones; `phase` shifts which.
void fill_level(std::span<Stratum> strata, uint64_t count, uint64_t phase) {
  const auto at_level = [](const Stratum& s, uint64_t level) {
    return std::max(s.have, std::min(level, s.supply));
  };
  const auto total_at = [&](uint64_t level) {
    uint64_t total = 0;
    for (const Stratum& stratum : strata) total += at_level(stratum, level);
    return total;
  };
  uint64_t level = 0;
  for (uint64_t step = std::bit_floor(count); step > 0; step /= 2) {
    if (level + step <= count && total_at(level + step) <= count) level += step;
  }
  std::vector<Stratum*> rising;
  for (Stratum& stratum : strata) {
    stratum.quota = at_level(stratum, level);
    if (at_level(stratum, level + 1) > stratum.quota) rising.push_back(&stratum);
  }
  const uint64_t left = std::min<uint64_t>(count - std::min(count, total_at(level)), rising.size());
  for (uint64_t i = 0; i < left; ++i)
    ++rising[((2 * i + 1) * rising.size() / (2 * left) + phase) % rising.size()]->quota;
}

}  // namespace

Spread::Spread(const JobSet& set) : scores_(set.request.score) {
  constexpr int64_t kMostBands = 10;
  const Request& request = set.request;
  const bool even = set.spread == SpreadKind::even && request.count && !set.plan().nearest_first;
  if (even && set.game->objective == Objective::lowest && !scores_.unbounded()) {
    if (const Range possible = scores_.within(set.plan().scores); !possible.empty()) {
      scores_ = possible;
      rows_ = static_cast<size_t>(possible.high - possible.low + 1);
    }
  }
  if (!even || request.difficulty.unbounded()) {
    bands_.push_back(request.difficulty);
    return;
  }
  const auto [low, high] = request.difficulty;
  const int64_t width = high - low + 1;
  const int64_t bands = std::min(width, kMostBands);
  for (int64_t band = 0; band < bands; ++band) {
    bands_.push_back({low + (2 * band * width + bands) / (2 * bands),
                      low + (2 * (band + 1) * width + bands) / (2 * bands) - 1});
    std::fill(&band_of_[bands_.back().low], &band_of_[bands_.back().high + 1], band);
  }
}

void Spread::find_strata(ColumnSpan<const uint8_t> scores, ColumnSpan<const uint8_t> difficulties,
                         std::span<uint32_t> strata) const {
  const size_t bands = bands_.size();
  const bool by_score = rows_ > 1;
  if (by_score && bands == 1 && scores.stride == 1) {
    for (size_t row = 0; row < strata.size(); ++row) strata[row] = scores.data[row] - scores_.low;
    return;
  }
  for (size_t row = 0; row < strata.size(); ++row) {
    const auto first = by_score ? static_cast<size_t>(score_at(scores, row) - scores_.low) * bands : 0;
    strata[row] = static_cast<uint32_t>(first + band_of_[difficulties.data[row]]);
  }
}

Aim Spread::aim(size_t stratum, uint64_t need) const {
  const int64_t score = scores_.low + static_cast<int64_t>(stratum / bands_.size());
  return {rows_ > 1 ? Range{score, score} : scores_, bands_[stratum % bands_.size()], need};
}

void Spread::share_out(std::span<Stratum> strata, uint64_t count) const {
  const auto row_of = [&](size_t row) { return strata.subspan(row * bands_.size(), bands_.size()); };
  std::vector<Stratum> rows(rows_, Stratum{.supply = 0});
  for (size_t row = 0; row < rows_; ++row) {
    for (const Stratum& stratum : row_of(row)) {
      rows[row].have += stratum.have;
      rows[row].supply += std::min(stratum.supply, count);
    }
  }
  fill_level(rows, count, 0);
  for (size_t row = 0; row < rows_; ++row) fill_level(row_of(row), rows[row].quota, row);
}

}  // namespace levelmill
