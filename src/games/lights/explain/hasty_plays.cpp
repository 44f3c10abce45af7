#include "games/lights/explain/hasty_plays.h"

#include <algorithm>
#include <cstring>

#include "base/fixed_log.h"

namespace levelmill::lights::explainer {
namespace {

constexpr int kPlays = 12;
constexpr uint64_t kMostPlayingWork = uint64_t{1} << 25;
constexpr int kPointsPerCell = 8;
// With kMaxStates, this keeps every score within 256 * 8 * 8 of 0, and a barred one above INT16_MIN.
constexpr int kWidestPlayed = 256;
constexpr int16_t kBarred = -20000;
constexpr size_t kWhimStarts = 1024;

// Eight scores: one vector on every baseline target.
constexpr size_t kLanes = 8;
using Lanes = int16_t __attribute__((vector_size(2 * kLanes)));

Lanes load_lanes(const int16_t* first) {
  Lanes lanes;
  std::memcpy(&lanes, first, sizeof lanes);
  return lanes;
}

Lanes higher(Lanes a, Lanes b) { return a > b ? a : b; }

// In every lane.
Lanes highest(Lanes lanes) {
  lanes = higher(lanes, __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7, 0, 1, 2, 3));
  lanes = higher(lanes, __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1, 6, 7, 4, 5));
  return higher(lanes, __builtin_shufflevector(lanes, lanes, 1, 0, 3, 2, 5, 4, 7, 6));
}

// What a whim adds to a press's score: halving in likelihood with each 4 points, or half a cell.
const std::vector<int16_t>& whims() {
  static const std::vector<int16_t> table = [] {
    std::vector<int16_t> result(kWhimStarts + kMaxCells);
    uint64_t state = 1;
    for (int16_t& whim : result) {
      state = state * 6364136223846793005 + 1442695040888963407;
      whim = static_cast<int16_t>(4 * (16 * kLogOne - fixed_log2((state >> 48) + 1)) / kLogOne);
    }
    return result;
  }();
  return table;
}

// A press scores what it takes off the cells' needs, added up.
class HastyPlayer {
 public:
  HastyPlayer(const PosedLevel& level, std::span<const uint8_t> lit) : level_(level) {
    start_.needs = level.needs;
    start_.lit.assign(lit.begin(), lit.end());
    start_.scores.assign((level.size() + kLanes - 1) / kLanes * kLanes, kBarred);
    for (const Cell at : level.buttons) {
      int gain = 0;
      for (const Cell cell : level.footprints[at]) gain += level.needs[cell] == 0 ? 1 - level.states : 1;
      start_.scores[at] = static_cast<int16_t>(kPointsPerCell * gain);
    }
    start_.wrong = static_cast<int>(std::ssize(level.needs) - std::ranges::count(level.needs, 0));
    scores_.resize(start_.scores.size());
  }

  struct Outcome {
    int presses = 0;
    int fewest_wrong = 0;
    int fewest_lacking = 0;
  };

  Outcome play(int most_presses, int par, const Digits& times) {
    now_ = start_;
    lacking_ = times;
    Outcome outcome{0, now_.wrong, par};
    int lacking = par;
    for (Cell last = kNoCell; now_.wrong > 0 && outcome.presses < most_presses; ++outcome.presses) {
      last = choose(level_.states == 2 ? last : kNoCell);
      if (last == kNoCell) break;
      press(last);
      outcome.fewest_wrong = std::min(outcome.fewest_wrong, now_.wrong);
      if (lacking_.empty()) continue;
      const int change = lacking_[last] == 0 ? level_.states - 1 : -1;
      lacking_[last] += change;
      lacking += change;
      outcome.fewest_lacking = std::min(outcome.fewest_lacking, lacking);
    }
    return outcome;
  }

 private:
  struct State {
    Digits needs;
    Digits lit;  // by cell
    std::vector<int16_t> scores;
    int wrong = 0;
  };

  // The press of most appeal, the last of equals; none where all are barred.
  Cell choose(Cell barred) {
    std::ranges::copy(now_.scores, scores_.begin());
    if (barred != kNoCell) scores_[barred] = kBarred;
    for (size_t cell = 0; cell < now_.lit.size(); ++cell) {
      if (now_.lit[cell] == 0) scores_[level_.position_of[cell]] = kBarred;
    }
    random_ = random_ * 6364136223846793005 + 1442695040888963407;
    const int16_t* whim = whims_ + (random_ >> 40) % kWhimStarts;
    Lanes best = Lanes{} + kBarred;
    Lanes positions{0, 1, 2, 3, 4, 5, 6, 7};
    Lanes chosen{};
    for (size_t at = 0; at < scores_.size(); at += kLanes, positions += int16_t{kLanes}) {
      const Lanes appeals = load_lanes(&scores_[at]) + load_lanes(whim + at);
      best = higher(best, appeals);
      chosen = higher(chosen, (appeals == best) & positions);
    }
    const Lanes top = highest(best);
    if (top[0] < -kWidestPlayed * kPointsPerCell * (kMaxStates - 1)) return kNoCell;
    return static_cast<Cell>(highest((best == top) & chosen)[0]);
  }

  void press(Cell at) {
    const int states = level_.states;
    int16_t* scores = now_.scores.data();
    for (const Cell cell : level_.footprints[at]) {
      const int before = now_.needs[cell];
      now_.needs[cell] = static_cast<uint8_t>(before == 0 ? states - 1 : before - 1);
      const int more_wrong = (before == 0) - (before == 1);
      now_.wrong += more_wrong;
      const int points = more_wrong * states * kPointsPerCell;
      for (const Cell presser : level_.pressers[cell]) scores[presser] += points;
    }
    if (!now_.lit.empty()) level_.setting.frame().press(level_.cell_at[at], 1, now_.lit);
  }

  const PosedLevel& level_;
  const int16_t* whims_ = whims().data();
  uint64_t random_ = 1;
  State start_;
  State now_;
  Digits lacking_;
  std::vector<int16_t> scores_;  // of now_, with what may not be pressed barred
};

}  // namespace

HastyPlays play_hastily(const PosedLevel& level, std::span<const uint8_t> lit, int par, const Digits& times) {
  const int most_presses = 3 * par + 6;
  const uint64_t play_work = most_presses * (level.size() / 2 + uint64_t{2} * level.widest * level.widest);
  const int plays = static_cast<int>(std::min<uint64_t>(kMostPlayingWork / play_work, kPlays));
  if (plays == 0 || level.widest > kWidestPlayed)
    return {256, 256 * static_cast<int>(std::ssize(level.needs) - std::ranges::count(level.needs, 0)),
            256 * par};
  HastyPlayer player(level, lit);
  HastyPlays sums;
  for (int play = 0; play < plays; ++play) {
    const HastyPlayer::Outcome outcome = player.play(most_presses, par, times);
    const int beyond_par = std::max(outcome.presses - par, 0);
    sums.lost += outcome.fewest_wrong > 0 ? 256 : 192 * beyond_par / (most_presses - par);
    sums.left += 256 * outcome.fewest_wrong;
    sums.astray += outcome.fewest_wrong > 0 ? 256 * outcome.fewest_lacking : 0;
  }
  return {sums.lost / plays, sums.left / plays, sums.astray / plays};
}

}  // namespace levelmill::lights::explainer
