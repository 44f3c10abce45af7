#include "games/cards/solver/anneal.h"

#include <algorithm>
#include <cmath>

#include "base/fixed_log.h"
#include "base/random.h"
#include "games/cards/layout.h"

namespace levelmill::cards {
namespace {

constexpr int kStages = 64;

// The losses that a temperature of 1 accepts, by a random byte: -log2 of a uniform draw.
constexpr auto kLosses = [] {
  std::array<double, 256> losses{};
  for (size_t i = 0; i < losses.size(); ++i)
    losses[i] = 9 - static_cast<double>(fixed_log2(2 * i + 1)) / kLogOne;
  return losses;
}();

bool try_swap(Layout& layout, Random& random, double temperature) {
  const uint64_t bits = random.next();
  const auto below = [](uint64_t draw, int bound) {
    return static_cast<int>((draw & 0xFFFFFF) * bound >> 24);
  };
  return layout.swap_if(below(bits, layout.free_seats()), below(bits >> 24, layout.places()),
                        -static_cast<int64_t>(temperature * kLosses[bits >> 56]));
}

// From a third of the mean change of a swap down to a tenth of the least, by equal ratios.
std::array<double, kStages> temperatures(Layout& layout, Random& random) {
  constexpr int kProbes = 200;
  constexpr double kAcceptAll = 1e12;
  double total = 1;
  double changes = 1;
  double least = kAcceptAll;
  for (int probe = 0; probe < kProbes; ++probe) {
    const int64_t before = layout.score();
    try_swap(layout, random, kAcceptAll);
    const auto change = static_cast<double>(std::abs(layout.score() - before));
    if (change == 0) continue;
    total += change;
    ++changes;
    least = std::min(least, change);
  }
  std::array<double, kStages> stages{total / changes / 3};
  double ratio = std::min(least, total) / 10 / stages[0];
  for (int root = 1; root < kStages; root *= 2) ratio = std::sqrt(ratio);  // exact in IEEE, unlike pow
  for (int stage = 1; stage < kStages; ++stage) stages[stage] = stages[stage - 1] * ratio;
  return stages;
}

}  // namespace

Found anneal(const Problem& problem, uint64_t swaps, Budget& budget) {
  constexpr uint64_t kCheckEvery = 1 << 13;
  const uint64_t work_a_swap = problem.pairs_only() ? 4 : 32;
  Random random(swaps);
  std::vector<Kind> cards;
  for (int kind = 0; kind < problem.kinds(); ++kind) cards.insert(cards.end(), problem.stock[kind], kind);
  random.shuffle(cards);
  Layout layout(problem);
  layout.deal(std::span(cards).first(layout.free_seats()));
  const auto current = [&] { return Found{layout.score(), {layout.kinds().begin(), layout.kinds().end()}}; };
  Found best = current();
  if (cards.empty()) return best;

  uint64_t made = 0;
  for (const double temperature : temperatures(layout, random)) {
    for (uint64_t left = swaps / kStages; left > 0; --left) {
      if (try_swap(layout, random, temperature) && layout.score() > best.score) best = current();
      ++made;
      if (made % kCheckEvery == 0 && !budget.spend(kCheckEvery * work_a_swap) && made > 2 * kCheckEvery)
        return best;
    }
  }
  return best;
}

}  // namespace levelmill::cards
