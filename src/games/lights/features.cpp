#include "games/lights/features.h"

#include <algorithm>

#include "base/fixed_log.h"

namespace levelmill::lights {
namespace {

struct Choice {
  int gain = 0;
  int times = 0;
};

Choice best_choice(std::span<const Cell> cells, const Digits& needs, int states) {
  std::array<int, kMaxStates> lacking{};
  for (const Cell cell : cells) ++lacking[needs[cell]];
  const auto best = std::max_element(lacking.begin() + 1, lacking.begin() + states);
  return {*best - lacking[0], static_cast<int>(best - lacking.begin())};
}

int count_wrong(const Digits& needs) { return static_cast<int>(needs.size() - std::ranges::count(needs, 0)); }

uint8_t share(int part, int whole) {
  return static_cast<uint8_t>(std::clamp(100 * part / std::max(whole, 1), 0, 255));
}

}  // namespace

Model built_in_model() {
  return {"lights-1", -4, {{"log_par", 1.0 / 16, 0.7}, {"cancelled", 0.01, 2}, {"greedy_left", 0.01, 2}}};
}

Rater::Rater(const CellLists& footprints, const Poses& poses, std::span<const uint8_t> target, int states)
    : states_(states), target_(poses.spell(target)) {
  std::vector<Cell> position_of(target.size());
  for (size_t position = 0; position < target.size(); ++position)
    position_of[poses.cell(0, position)] = position;
  for (size_t position = 0; position < target.size(); ++position) {
    for (const Cell cell : footprints[poses.cell(0, position)]) {
      if (target[cell] != kAnyState) presses_.cells.push_back(position_of[cell]);
    }
    const auto width = static_cast<int>(presses_.cells.size() - presses_.starts.back());
    if (width > 0) presses_.end_list();
    widest_ = std::max(widest_, width);
  }
}

Observation Rater::observe(std::span<const uint8_t> canonical_cells) const {
  Digits needs = needs_of(canonical_cells, target_, states_);
  Observation seen{.wrong = count_wrong(needs)};
  for (const int least : {widest_ - 1, (widest_ + 1) / 2, 1}) {
    for (size_t press = 0; press < presses_.size(); ++press) {
      const Choice choice = best_choice(presses_[press], needs, states_);
      if (choice.gain < std::max(least, 1)) continue;
      for (const Cell cell : presses_[press]) needs[cell] = (needs[cell] + states_ - choice.times) % states_;
    }
  }
  seen.left = count_wrong(needs);
  return seen;
}

Features Rater::features(const Observation& seen, int par, uint64_t /*solutions*/) const {
  return {static_cast<uint8_t>(fixed_log2(std::max(par, 1)) / (kLogOne / 16)),
          share(par * widest_ - seen.wrong, par * widest_), share(seen.left, seen.wrong)};
}

}  // namespace levelmill::lights
