#include "games/lights/generator/scramble.h"

#include <bit>

namespace levelmill::lights {
namespace {

// SplitMix64: a few more random words from one, which is as much as a board of one word can use.
uint64_t split_mix(uint64_t& state) {
  uint64_t word = state += 0x9E3779B97F4A7C15;
  word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
  word = (word ^ word >> 27) * 0x94D049BB133111EB;
  return word ^ word >> 31;
}

}  // namespace

int draw_length(const Aim& aim, Range pars, bool favour_short, Random& random) {
  pars = pars_of(aim, pars);
  auto span = static_cast<uint64_t>(pars.high - pars.low) + 1;
  if (span == 1) return static_cast<int>(pars.low);
  const bool aims_at_difficulty = aim.difficulty.low > 0 || aim.difficulty.high < 100;
  if ((favour_short || aims_at_difficulty) && random.below(2) == 0)
    span >>= random.below(std::bit_width(span));
  return static_cast<int>(pars.low + static_cast<int64_t>(random.below(span)));
}

MoveSampler::MoveSampler(CellLists moves, int copies)
    : moves_(std::move(moves)), pool_(moves_.size() * copies) {
  for (size_t move = 0; move < moves_.size(); ++move) {
    for (int copy = 0; copy < copies; ++copy) pool_[move * copies + copy] = static_cast<uint32_t>(move);
    smallest_ = std::min(smallest_, static_cast<int>(moves_[move].size()));
  }
  if (pool_.size() == moves_.cells.size() && copies == 1 && !empty() && std::ranges::max(moves_.cells) < 64) {
    for (const Cell cell : moves_.cells) bits_.push_back(uint64_t{1} << cell);
  }
}

// Floyd's method, which stores nothing. If the cells taken are any k of the first n with equal chance, then
// taking one of the first n + 1, or else the last, makes them any k + 1 of those.
MoveSampler::Words MoveSampler::draw_words(int length, Random& random) const {
  // A fraction times a bound gives a draw, and a new fraction that is random enough for a few more.
  constexpr int kFractionBits = 58;
  constexpr size_t kDrawsPerFraction = 8;
  const uint64_t* bits = bits_.data();
  const size_t size = bits_.size();
  Words seeds;
  random.fill(seeds);
  Words words{};
  for (size_t last = size - std::min<size_t>(length, size); last < size;) {
    Words fractions;
#pragma GCC unroll 4
    for (size_t i = 0; i < words.size(); ++i) fractions[i] = split_mix(seeds[i]);
    for (const size_t end = std::min(last + kDrawsPerFraction, size); last < end; ++last) {
#pragma GCC unroll 4
      for (size_t i = 0; i < words.size(); ++i) {
        fractions[i] = fractions[i] % (uint64_t{1} << kFractionBits) * (last + 1);
        const uint64_t bit = bits[fractions[i] >> kFractionBits];
        words[i] |= bit | (bits[last] & (uint64_t{0} - uint64_t{(words[i] & bit) != 0}));
      }
    }
  }
  return words;
}

}  // namespace levelmill::lights
