#include "games/cards/anneal.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/fixed_log.h"
#include "base/random.h"
#include "games/cards/layout.h"
#include "games/cards/soft_layout.h"

namespace levelmill::cards {
namespace {

constexpr int kStages = 64;
constexpr double kAcceptAll = 1e12;

// The losses that a temperature of 1 accepts, by a random byte: -log2 of a uniform draw.
constexpr auto kLosses = [] {
  std::array<double, 256> losses{};
  for (size_t i = 0; i < losses.size(); ++i)
    losses[i] = 9 - static_cast<double>(fixed_log2(2 * i + 1)) / kLogOne;
  return losses;
}();

// From the mean change of a move over `first_divisor` down to the least over `last_divisor`, by equal ratios.
// `any_move` makes a random move.
template <class AnyLayout, class Move>
std::array<double, kStages> temperatures(const AnyLayout& layout, Move any_move, double first_divisor,
                                         double last_divisor) {
  constexpr int kProbes = 200;
  double total = 1;
  double changes = 1;
  double least = kAcceptAll;
  for (int probe = 0; probe < kProbes; ++probe) {
    const int64_t before = layout.score();
    any_move();
    const auto change = static_cast<double>(std::abs(layout.score() - before));
    if (change == 0) continue;
    total += change;
    ++changes;
    least = std::min(least, change);
  }
  std::array<double, kStages> stages{total / changes / first_divisor};
  double ratio = std::min(least, total) / last_divisor / stages[0];
  for (int root = 1; root < kStages; root *= 2) ratio = std::sqrt(ratio);  // exact in IEEE, unlike pow
  for (int stage = 1; stage < kStages; ++stage) stages[stage] = stages[stage - 1] * ratio;
  return stages;
}

// Charges the budget for moves as they are made.
class Meter {
 public:
  explicit Meter(Budget& budget) : budget_(budget) {}

  // Counts a move. `steps` gives those of all the moves so far. False once annealing must end.
  template <class Steps>
  bool goes_on(Steps steps) {
    constexpr uint64_t kCheckEvery = 1 << 10;
    constexpr uint64_t kFreeMoves = 1 << 14;
    constexpr uint64_t kMostFreeWork = 1 << 22;
    constexpr uint64_t kStepsAUnit = 2;
    constexpr uint64_t kMostUnpaid = 1 << 20;  // a move under large rules may take milliseconds
    const uint64_t work = steps(++moves_) / kStepsAUnit;
    if (moves_ % kCheckEvery != 0 && work - charged_ < kMostUnpaid) return true;
    return budget_.spend(work - std::exchange(charged_, work)) ||
           (moves_ <= kFreeMoves && work <= kMostFreeWork);
  }

 private:
  Budget& budget_;
  uint64_t moves_ = 0;
  uint64_t charged_ = 0;
};

template <class AnyLayout>
Found found_in(const AnyLayout& layout) {
  return {static_cast<int32_t>(layout.score()), {layout.kinds().begin(), layout.kinds().end()}};
}

std::vector<Kind> all_cards(const Problem& problem) {
  std::vector<Kind> cards;
  for (int kind = 0; kind < problem.kinds(); ++kind) cards.insert(cards.end(), problem.stock[kind], kind);
  return cards;
}

bool try_swap(Layout& layout, Random& random, double temperature) {
  const uint64_t bits = random.next();
  const auto below = [](uint64_t draw, int bound) {
    return static_cast<int>((draw & 0xFFFFFF) * bound >> 24);
  };
  return layout.swap_if(below(bits, layout.free_cells()), below(bits >> 24, layout.places()),
                        -static_cast<int64_t>(temperature * kLosses[bits >> 56]));
}

// Where every layout is legal.
Found anneal_freely(const Problem& problem, uint64_t swaps, Budget& budget) {
  constexpr uint64_t kStepsASwap = 8;
  Random random(swaps);
  std::vector<Kind> cards = all_cards(problem);
  random.shuffle(cards);
  Layout layout(problem);
  layout.deal(std::span(cards).first(layout.free_cells()));
  Found best = found_in(layout);
  if (cards.empty()) return best;

  Meter meter(budget);
  for (const double temperature :
       temperatures(layout, [&] { try_swap(layout, random, kAcceptAll); }, 3, 10)) {
    for (uint64_t left = swaps / kStages; left > 0; --left) {
      if (try_swap(layout, random, temperature) && layout.score() > best.score) best = found_in(layout);
      if (!meter.goes_on([&](uint64_t made) { return made * kStepsASwap + layout.steps(); })) return best;
    }
  }
  return best;
}

// Anneals the score less a penalty for what is illegal. The penalty's weight rises while the layout is
// illegal and falls while it is legal, so that the search keeps crossing the border, where the best layouts
// lie.
class PenaltyAnnealer {
 public:
  PenaltyAnnealer(const Problem& problem, uint64_t seed, Budget& budget)
      : problem_(problem),
        nearby_(problem.sides.most_places() > 0 ? problem.sides : problem.areas[0]),
        random_(seed),
        layout_(problem, WalkTest::sufficient),
        meter_(budget),
        cells_(problem.free_cells.size()) {
    std::vector<Kind> cards = all_cards(problem);
    // The layout with the most cells empty is often legal. "Empty" is the last kind.
    if (problem.original.back() == kEmpty)
      cards.erase(cards.begin(), cards.end() - std::ssize(problem.free_cells));
    random_.shuffle(cards);
    layout_.deal(std::span(cards).first(cells_), random_);
    note();
  }

  std::optional<Found> run(uint64_t moves) {
    // A long run gains less than several shorter ones.
    constexpr uint64_t kMovesACellSquared = 1024;
    const uint64_t runs = std::max<uint64_t>(1, moves / (kMovesACellSquared * cells_ * cells_));
    // A wider range than without constraints finds better layouts.
    const std::array<double, kStages> stages =
        temperatures(layout_, [&] { try_move(0, 1, kAcceptAll); }, 2, 16);
    for (uint64_t run = 0; run < runs && !ended_; ++run) {
      const uint64_t left = moves / runs - seek_legal(moves / runs / 2);
      weight_ = stages[0];
      for (const double temperature : stages) cool(temperature, left / kStages);
    }
    return std::move(best_);
  }

 private:
  void note() {
    if (layout_.violation() == 0 && (!best_ || layout_.score() > best_->score)) best_ = found_in(layout_);
  }

  // From 0 to bound - 1, by the low 16 bits.
  static size_t index_by(uint64_t bits, size_t bound) { return (bits & 0xFFFF) * bound >> 16; }

  Cell any_cell(uint64_t bits) const { return problem_.free_cells[index_by(bits, cells_)]; }

  Cell near(Cell cell, uint64_t bits) const {
    const std::span<const Cell> cells = nearby_.cells(cell);
    return cells.empty() ? cell : cells[index_by(bits, cells.size())];
  }

  // Swaps its card with one from the bench, from anywhere, or from one or two steps away. Uses 35 bits.
  void change(Cell cell, uint64_t bits) {
    const uint64_t way = bits >> 32 & 7;
    Cell other = any_cell(bits);
    if (way >= 4 && problem_.long_hand) {
      const size_t kinds = problem_.kinds();
      const auto kind =
          static_cast<Kind>((layout_.kinds()[cell] + 1 + index_by(bits >> 16, kinds - 1)) % kinds);
      if (layout_.left_over(kind) > 0) return layout_.replace(cell, kind);
    } else if (way % 4 >= 2) {
      other = way % 4 == 2 ? near(cell, bits) : near(near(cell, bits), bits >> 16);
    }
    if (problem_.cells[other].fixed == kFree) layout_.swap(cell, other);
  }

  // Makes a random change, and keeps it if
  //   per_point * (points gained) - per_violation * (violation added) >= -loss.
  void try_move(double per_point, double per_violation, double loss) {
    constexpr double kMostRoom = 1e15;
    const int64_t before = layout_.score();
    uint64_t bits = random_.next();
    Cell cell = any_cell(bits >> 48);
    change(cell, bits);
    // One time in four a second cell changes too, mostly beside the first: a path bends two cells at a time.
    if ((bits >> 40 & 3) == 0) {
      bits = random_.next();
      cell = (bits >> 40 & 3) == 0 ? any_cell(bits >> 48) : near(cell, bits >> 48);
      if (problem_.cells[cell].fixed == kFree) change(cell, bits);
    }
    if (!layout_.rescore()) return;
    const double room = (per_point * static_cast<double>(layout_.score() - before) + loss) / per_violation;
    const auto whole_room = static_cast<int64_t>(std::floor(std::clamp(room, -kMostRoom, kMostRoom)));
    if (!layout_.violates_at_most(layout_.violation() + whole_room, random_)) return layout_.undo();
    layout_.keep();
    note();
  }

  void move(double per_point, double per_violation, double temperature) {
    constexpr uint64_t kStepsAMove = 30;
    try_move(per_point, per_violation, temperature * kLosses[random_.next() >> 56]);
    ended_ = !meter_.goes_on([&](uint64_t made) { return made * kStepsAMove + layout_.steps(); });
  }

  // Anneals the penalty alone, again and again and ever more slowly. Returns the moves made.
  uint64_t seek_legal(uint64_t most) {
    constexpr double kHottest = kBrokenRule / 4.0;
    uint64_t made = 0;
    for (uint64_t length = 16 * cells_;; length *= 2) {
      for (uint64_t left = length; left > 0; --left, ++made) {
        if (layout_.violation() == 0 || made == most || ended_) return made;
        move(0, 1, kHottest * static_cast<double>(left) / static_cast<double>(length));
      }
    }
  }

  void cool(double temperature, uint64_t moves) {
    constexpr double kRise = 1.03;
    constexpr double kHeaviest = 1e10;
    const uint64_t round = std::clamp<uint64_t>(moves / 32, 4, 2 * cells_ + 4);
    for (uint64_t made = 1; made <= moves && !ended_; ++made) {
      move(1, weight_, temperature);
      if (made % round != 0) continue;
      weight_ = layout_.violation() > 0 ? std::min(weight_ * kRise, kHeaviest)
                                        : std::max(weight_ / kRise, temperature / kBrokenRule);
    }
  }

  const Problem& problem_;
  const Neighbourhood& nearby_;
  Random random_;
  SoftLayout layout_;
  Meter meter_;
  uint64_t cells_;
  double weight_ = 1;  // points for each unit of violation
  bool ended_ = false;
  std::optional<Found> best_;
};

// With no free cell there is one layout, and whether it is legal decides the level.
std::optional<Found> fixed_layout(const Problem& problem) {
  constexpr uint64_t kEffort = 20'000'000;
  Random random(0);
  SoftLayout layout(problem, WalkTest::necessary);
  layout.deal({}, random);
  if (layout.violation() > 0) return std::nullopt;
  const std::optional<bool> walked = paths_have_walks(problem, layout.kinds(), kEffort);
  if (!walked)
    throw InputError("the fixed cards lie so thickly that levelmill cannot tell whether they are one path");
  return *walked ? std::optional(found_in(layout)) : std::nullopt;
}

}  // namespace

std::optional<Found> anneal(const Problem& problem, uint64_t swaps, Budget& budget) {
  // Swaps with the bench favour the kinds that it has most of, which only the quick moves of pairs make up
  // for.
  if (problem.pairs_only() || (problem.all_legal() && !problem.long_hand))
    return anneal_freely(problem, swaps, budget);
  if (problem.free_cells.empty()) return fixed_layout(problem);
  return PenaltyAnnealer(problem, swaps, budget).run(swaps);
}

}  // namespace levelmill::cards
