#include "games/lights/explain/hasty_plays.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/fixed_log.h"
#include "games/lights/bit_digits.h"
#include "games/lights/words.h"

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

// Where in whims() the next choice reads its positions' whims.
size_t next_whim_start(uint64_t& random) {
  random = random * 6364136223846793005 + 1442695040888963407;
  return (random >> 40) % kWhimStarts;
}

struct Outcome {
  int presses = 0;
  int fewest_wrong = 0;
  int fewest_lacking = 0;
};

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
    const int16_t* whim = whims_ + next_whim_start(random_);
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

// The same plays with a byte for each score, where the board fits in a word and any press may be made.
class WordPlayer {
 public:
  static bool suits(const PosedLevel& level, std::span<const uint8_t> lit) {
    return !level.footprint_words.empty() && lit.empty() && level.widest <= kWidest;
  }

  WordPlayer(const PosedLevel& level, std::span<const uint8_t> /*lit*/)
      : level_(level), start_wrong_(pack_word(level.needs)) {
    start_.fill(kNoGain);
    changes_[kNothing] = {};
    for (size_t cell = 0; cell < level.size(); ++cell) {
      if (level.pressers[cell].empty()) continue;
      auto& [spoiling, mending] = changes_[cell] = {};
      const int points = level.needs[cell] == 0 ? -kPointsPerCell : kPointsPerCell;
      for (const Cell at : level.pressers[cell]) {
        spoiling[at] = 2 * kPointsPerCell;
        mending[at] = static_cast<uint8_t>(-2 * kPointsPerCell);
        start_[at] += points;
      }
    }
    for (const Cell at : level.buttons) {
      buttons_[at] = UINT8_MAX;
      cells_[at].fill(kNothing);
      size_t listed = 0;
      for (const Cell cell : level.footprints[at]) cells_[at][listed++] = static_cast<uint8_t>(cell);
    }
  }

  Outcome play(int most_presses, int par, const Digits& times) {
    uint64_t wrong = start_wrong_;
    uint64_t lacked = pack_word(times);
    int lacking = par;
    int fewest_lacking = par;
    Outcome outcome{0, count_ones(wrong), par};
    Vectors scores;
    std::memcpy(scores.data(), start_.data(), sizeof scores);
    for (size_t last = kNothing; wrong != 0 && outcome.presses < most_presses; ++outcome.presses) {
      last = choose(scores, last);
      if (last == kNothing) break;
      for (const size_t cell : std::span(cells_[last]).first(level_.widest)) {
        const Bytes& change = changes_[cell][wrong >> cell % 64 & 1];
#pragma GCC unroll 4
        for (size_t i = 0; i < kVectors; ++i) scores[i] += load_bytes(&change[i * sizeof(ByteLanes)]);
      }
      wrong ^= level_.footprint_words[last];
      outcome.fewest_wrong = std::min(outcome.fewest_wrong, count_ones(wrong));
      lacking += 1 - 2 * static_cast<int>(lacked >> last & 1);
      lacked ^= uint64_t{1} << last;
      fewest_lacking = std::min(fewest_lacking, lacking);
    }
    if (!times.empty()) outcome.fewest_lacking = fewest_lacking;
    return outcome;
  }

 private:
  // A score is kNoGain plus 8 for each cell gained, and a whim is at most 64. So an appeal lies from 1 to
  // 241, which leaves 0 for a barred press.
  static constexpr int kWidest = 11;
  static constexpr uint8_t kNoGain = kWidest * kPointsPerCell + 1;
  static constexpr uint8_t kNothing = 64;  // no position
  static constexpr size_t kVectors = 64 / sizeof(ByteLanes);
  using Bytes = std::array<uint8_t, 64>;
  using Vectors = std::array<ByteLanes, kVectors>;

  // From index kNothing - n on: all ones, but for 0 at position n.
  static constexpr auto kAllButOne = [] {
    std::array<uint8_t, 128> mask{};
    mask.fill(UINT8_MAX);
    mask[kNothing] = 0;
    return mask;
  }();

  static const Digits& whim_bytes() {
    static const Digits bytes(whims().begin(), whims().end());
    return bytes;
  }

  // Compares keys of 16 bits: the appeal less 128, above the position.
  size_t choose(const Vectors& scores, size_t barred) {
    const uint8_t* whim = whims_ + next_whim_start(random_);
    const uint8_t* allowed = &kAllButOne[kNothing - barred];
    constexpr ByteLanes kFirstPositions{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    std::array<Lanes, kVectors> keys;
#pragma GCC unroll 4
    for (size_t i = 0; i < kVectors; ++i) {
      const auto at = static_cast<uint8_t>(i * sizeof(ByteLanes));
      const ByteLanes positions = kFirstPositions + at;
      const ByteLanes open = load_bytes(&buttons_[at]) & load_bytes(allowed + at);
      const ByteLanes appeals = ((scores[i] + load_bytes(whim + at)) & open) ^ uint8_t { 128 };
      keys[i] = higher(std::bit_cast<Lanes>(__builtin_shufflevector(positions, appeals, 0, 16, 1, 17, 2, 18,
                                                                    3, 19, 4, 20, 5, 21, 6, 22, 7, 23)),
                       std::bit_cast<Lanes>(__builtin_shufflevector(positions, appeals, 8, 24, 9, 25, 10, 26,
                                                                    11, 27, 12, 28, 13, 29, 14, 30, 15, 31)));
    }
    const int key = highest(higher(higher(keys[0], keys[1]), higher(keys[2], keys[3])))[0];
    if (key < INT16_MIN + 256) [[unlikely]]
      return kNothing;
    return key & 63;
  }

  const PosedLevel& level_;
  const uint8_t* whims_ = whim_bytes().data();
  uint64_t random_ = 1;
  uint64_t start_wrong_;
  Bytes start_;
  Bytes buttons_{};
  // By cell, then by whether it is wrong: what changing it adds to the scores, modulo 256.
  alignas(ByteLanes) std::array<std::array<Bytes, 2>, kNothing + 1> changes_;
  std::array<std::array<uint8_t, 16>, 64> cells_;  // by button: its footprint, filled up with kNothing
};

template <class Player>
HastyPlays mean_of_plays(const PosedLevel& level, std::span<const uint8_t> lit, int par,
                         const Digits& times) {
  const int most_presses = 3 * par + 6;
  const uint64_t play_work = most_presses * (level.size() / 2 + uint64_t{2} * level.widest * level.widest);
  const int plays = static_cast<int>(std::min<uint64_t>(kMostPlayingWork / play_work, kPlays));
  if (plays == 0 || level.widest > kWidestPlayed)
    return {256, 256 * static_cast<int>(std::ssize(level.needs) - std::ranges::count(level.needs, 0)),
            256 * par};
  Player player(level, lit);
  HastyPlays sums;
  for (int play = 0; play < plays; ++play) {
    const Outcome outcome = player.play(most_presses, par, times);
    const int beyond_par = std::max(outcome.presses - par, 0);
    sums.lost += outcome.fewest_wrong > 0 ? 256 : 192 * beyond_par / (most_presses - par);
    sums.left += 256 * outcome.fewest_wrong;
    sums.astray += outcome.fewest_wrong > 0 ? 256 * outcome.fewest_lacking : 0;
  }
  return {sums.lost / plays, sums.left / plays, sums.astray / plays};
}

}  // namespace

HastyPlays play_hastily(const PosedLevel& level, std::span<const uint8_t> lit, int par, const Digits& times) {
  return WordPlayer::suits(level, lit) ? mean_of_plays<WordPlayer>(level, lit, par, times)
                                       : play_hastily_in_digits(level, lit, par, times);
}

HastyPlays play_hastily_in_digits(const PosedLevel& level, std::span<const uint8_t> lit, int par,
                                  const Digits& times) {
  return mean_of_plays<HastyPlayer>(level, lit, par, times);
}

}  // namespace levelmill::lights::explainer
