#include "games/cards/soft_layout.h"

#include <algorithm>
#include <cmath>

namespace levelmill::cards {
namespace {

// From 0 to bound - 1, by the low 16 bits.
size_t index_by(uint64_t bits, size_t bound) { return (bits & 0xFFFF) * bound >> 16; }

}  // namespace

SoftLayout::SoftLayout(const Problem& problem, Random& random)
    : problem_(problem),
      nearby_(problem.sides.most_places() > 0 ? problem.sides : problem.areas[0]),
      scorer_(problem),
      bench_(problem.stock) {
  std::vector<Kind> cards;
  for (int kind = 0; kind < problem.kinds(); ++kind) {
    const Scoring& scoring = problem.scorings[kind];
    cards.insert(cards.end(), problem.stock[kind], kind);
    if (scoring.cost > 0) least_cost_ = std::min<int64_t>(least_cost_, scoring.cost);
    if (scoring.connected != Connected::no) connections_.emplace_back(problem, kind);
  }
  // "Empty" is the last kind, and all the stock of a hand that is not long is placed.
  if (problem.original.back() == kEmpty)
    cards.erase(cards.begin(), cards.end() - std::ssize(problem.free_cells));
  random.shuffle(cards);
  cards.resize(problem.free_cells.size());
  for (const Kind kind : cards) {
    --bench_[kind];
    cost_ += problem.scorings[kind].cost;
  }
  scorer_.reset(cards);
  violation_ = local_violation();
  for (Connection& connection : connections_) {
    connection.update(kinds(), INT64_MAX, random);
    connection.keep();
    violation_ += connection.violation();
  }
}

uint64_t SoftLayout::steps() const {
  constexpr uint64_t kStepsATry = 20;
  uint64_t steps = scorer_.steps() + tries_ * kStepsATry;
  for (const Connection& connection : connections_) steps += connection.steps();
  return steps;
}

int64_t SoftLayout::local_violation() const {
  const int64_t excess = std::max<int64_t>(0, cost_ - problem_.budget.value_or(cost_));
  // The cheapest card is half a broken rule.
  return kBrokenRule * scorer_.violations() + (excess * (kBrokenRule / 2) + least_cost_ - 1) / least_cost_;
}

void SoftLayout::put(Cell cell, Kind kind) {
  const Kind old = kinds()[cell];
  changes_.emplace_back(old, kind);
  ++bench_[old];
  --bench_[kind];
  cost_ += problem_.scorings[kind].cost - problem_.scorings[old].cost;
  scorer_.put(cell, kind);
}

Cell SoftLayout::near(Cell cell, uint64_t bits) const {
  const std::span<const Cell> cells = nearby_.cells(cell);
  return cells.empty() ? cell : cells[index_by(bits, cells.size())];
}

// Swaps its card with one from the bench, from anywhere, or from one or two steps away. Uses 40 bits.
void SoftLayout::change_cell(Cell cell, uint64_t bits) {
  const Kind kind = kinds()[cell];
  const uint64_t way = bits >> 32 & 7;
  Cell other = problem_.free_cells[index_by(bits, problem_.free_cells.size())];
  if (way >= 4 && problem_.long_hand) {
    const auto taken =
        static_cast<Kind>((kind + 1 + index_by(bits >> 16, bench_.size() - 1)) % bench_.size());
    if (bench_[taken] > 0) {
      put(cell, taken);
      return;
    }
  } else if (way % 4 >= 2) {
    other = way % 4 == 2 ? near(cell, bits) : near(near(cell, bits), bits >> 16);
  }
  const Kind other_kind = kinds()[other];
  if (other_kind == kind || problem_.cells[other].fixed != kFree) return;
  put(cell, other_kind);
  put(other, kind);
}

bool SoftLayout::try_change(Random& random, double per_point, double per_violation, double loss) {
  ++tries_;
  const int64_t score_before = score();
  changes_.clear();
  uint64_t bits = random.next();
  Cell cell = problem_.free_cells[index_by(bits >> 48, problem_.free_cells.size())];
  change_cell(cell, bits);
  // One time in four a second cell changes too, mostly beside the first: a path bends two cells at a time.
  if ((bits >> 40 & 3) == 0) {
    bits = random.next();
    cell = (bits >> 40 & 3) == 0 ? problem_.free_cells[index_by(bits >> 48, problem_.free_cells.size())]
                                 : near(cell, bits >> 48);
    if (problem_.cells[cell].fixed == kFree) change_cell(cell, bits);
  }
  if (changes_.empty()) return false;
  scorer_.rescore();

  KindSet changed = 0;
  for (const auto& [from, to] : changes_) changed |= kind_set(from) | kind_set(to);
  const double room = (per_point * static_cast<double>(score() - score_before) + loss) / per_violation;
  const auto most = static_cast<int64_t>(std::floor(std::clamp(room, -1e15, 1e15))) + violation_;
  int64_t violation = local_violation();
  for (Connection& connection : connections_) {
    if (violation > most) break;
    if (contains(changed, connection.kind()) || connection.violation() > 0)
      connection.update(kinds(), most - violation, random);
    violation += connection.violation();
  }
  if (violation <= most) {
    violation_ = violation;
    scorer_.keep();
    for (Connection& connection : connections_) connection.keep();
    return true;
  }
  for (const auto& [from, to] : changes_) {
    --bench_[from];
    ++bench_[to];
    cost_ -= problem_.scorings[to].cost - problem_.scorings[from].cost;
  }
  scorer_.undo();
  for (Connection& connection : connections_) connection.undo();
  return false;
}

}  // namespace levelmill::cards
