#include "games/cards/rating/effort.h"

#include <algorithm>

namespace levelmill::cards {
namespace {

// The most counts that one card takes. Its `each` rules have many spellings, so the areas stand for them.
int64_t most_counts(const Problem& problem) {
  size_t most = 0;
  for (const Scoring& scoring : problem.scorings) {
    size_t counts = scoring.needs.size();
    for (const When& when : scoring.whens) counts += when.all.size();
    most = std::max(most, counts);
  }
  return static_cast<int64_t>(most + std::min<size_t>(problem.areas.size() - 1, kMaxWhens));
}

}  // namespace

Effort::Effort(const Problem& problem, bool bounded) {
  constexpr int64_t kQuickPlaces = 32;
  constexpr int64_t kQuickConnectedCells = 128;
  const int64_t cells = std::ssize(problem.cells);
  int64_t places = 0;
  for (const Neighbourhood& area : problem.areas) places += std::min<int64_t>(area.most_places(), cells);
  const int64_t connected = cells * std::ranges::count_if(problem.scorings, [](const Scoring& s) {
                              return s.connected != Connected::no;
                            });
  slowness = static_cast<int>(1 + places / kQuickPlaces + connected / kQuickConnectedCells);

  const int64_t card_cost = 4 + 3 * most_counts(problem);
  move_cost = 40 + 6 * places + std::min(2 * places + 2, cells) * card_cost + 24 * connected;
  deal_cost = cells * (places + card_cost) + 24 * connected;
  constexpr int64_t kUsualMoveCost = 4096;
  if (!bounded || move_cost <= kUsualMoveCost) return;

  // About what features.cpp and legal_layouts.cpp would do.
  constexpr int64_t kMostWork = 1 << 28;
  const int64_t climbed =
      12 * std::min<int64_t>((1 << 15) / slowness, 16 * cells * (cells + problem.kinds()));
  const int64_t work = problem.all_legal()
                           ? climbed * move_cost + std::clamp(4096 / slowness, 128, 1024) * deal_cost
                           : (climbed + (1 << 20) / slowness + 4096) * move_cost + 256 * deal_cost;
  haste = static_cast<int>(1 + work / kMostWork);
  slowness *= haste;
}

}  // namespace levelmill::cards
