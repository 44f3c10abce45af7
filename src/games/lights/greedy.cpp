#include "games/lights/greedy.h"

#include <algorithm>

#include "games/lights/bit_digits.h"
#include "kernels/lights/greedy_word.h"

namespace levelmill::lights {
namespace {

struct GreedyPress {
  int gain = 0;
  int times = 0;
};

// Where no choice gains anything, its gain is 0 or less.
GreedyPress best_choice(std::span<const Cell> cells, const Digits& needs, int states) {
  if (states == 2) {
    int wrong = 0;
    for (const Cell cell : cells) wrong += needs[cell];
    return {2 * wrong - static_cast<int>(cells.size()), 1};
  }

  int right = 0;
  for (const Cell cell : cells) right += needs[cell] == 0;
  if (2 * right >= static_cast<int>(cells.size())) return {};
  GreedyPress best;
  for (int times = 1; times < states; ++times) {
    int gain = -right;
    for (const Cell cell : cells) gain += needs[cell] == times;
    if (gain > best.gain) best = {gain, times};
  }
  return best;
}

}  // namespace

Greedy::Greedy(const CellLists& footprints, const Poses& poses, std::span<const uint8_t> target, int states)
    : states_(states), target_(poses.spell(target)) {
  footprints_.cells.reserve(footprints.cells.size());
  std::vector<Cell> position_of(target.size());
  for (size_t at = 0; at < target.size(); ++at) position_of[poses.cell(0, at)] = static_cast<Cell>(at);
  for (size_t at = 0; at < target.size(); ++at) {
    for (const Cell cell : footprints[poses.cell(0, at)]) {
      if (target[cell] != kAnyState) footprints_.cells.push_back(position_of[cell]);
    }
    footprints_.end_list();
    widest_ = std::max(widest_, static_cast<int>(footprints_[at].size()));
  }
  if (states == 2 && target.size() <= 64) words_.resize(target.size());
  for (size_t at = 0; at < words_.size(); ++at) {
    for (const Cell position : footprints_[at]) words_[at] |= uint64_t{1} << position;
  }
  const int half = (widest_ + 1) / 2;
  sweep_gains_ = {std::max(widest_ - 1, 1), half, std::min(half, 2), 1};
}

int Greedy::count_tempting(const Digits& needs) const {
  if (!words_.empty()) return kernels::count_gaining(words_, pack_word(needs), tempting_gain());
  int tempting = 0;
  for (size_t at = 0; at < needs.size(); ++at)
    tempting += best_choice(footprints_[at], needs, states_).gain >= tempting_gain();
  return tempting;
}

Digits Greedy::play(Digits& needs, bool backwards) const {
  Digits pressed(needs.size());
  if (!words_.empty()) {
    const kernels::GreedyRun run = kernels::run_greedily(words_, pack_word(needs), sweep_gains_, backwards);
    unpack_word(run.wrong, needs);
    unpack_word(run.pressed, pressed);
    return pressed;
  }
  for (const int gain : sweep_gains_) {
    for (size_t step = 0; step < needs.size(); ++step) {
      const size_t at = backwards ? needs.size() - 1 - step : step;
      const GreedyPress choice = best_choice(footprints_[at], needs, states_);
      if (choice.gain < gain) continue;
      for (const Cell cell : footprints_[at]) needs[cell] = (needs[cell] + states_ - choice.times) % states_;
      pressed[at] = (pressed[at] + choice.times) % states_;
    }
  }
  return pressed;
}

}  // namespace levelmill::lights
