#include "games/cards/identity.h"

#include <algorithm>

#include "board/motion.h"

namespace levelmill::cards {
namespace {

// The cells in the pose whose fixed cards, ranked by name, spell least.
std::vector<Cell> least_order(const Puzzle& puzzle, const CanonicalShape& shape) {
  std::array<uint8_t, kSubjects> rank{};
  uint8_t ranked = 0;
  for (const Kind kind : puzzle.rules->by_name) rank[kind] = ++ranked;
  const auto symbol = [&](Cell cell) { return rank[puzzle.fixed[cell]]; };
  const bool blank = puzzle.free_cells() == puzzle.board.size();
  std::vector<Cell> least;
  for (const Pose& pose : shape.poses()) {
    std::vector<Cell> order = shape.order(pose);
    if (blank) return order;
    if (least.empty() || std::ranges::lexicographical_compare(order, least, {}, symbol, symbol)) {
      least = std::move(order);
    }
  }
  return least;
}

void add_scoring(Hasher& hasher, const Scoring& scoring, int kinds) {
  hasher.add(scoring.base).add(scoring.likes[kEdge]).add(scoring.likes_unhappy);
  for (int kind = 0; kind < kinds; ++kind) hasher.add(scoring.likes[kind]);
  hasher.add(std::ssize(scoring.whens));
  for (const When& when : scoring.whens) {
    hasher.add(static_cast<int64_t>(when.effect)).add(when.points).add(std::ssize(when.all));
    for (const Condition& c : when.all) hasher.add(c.next_to).add(c.at_least).add(c.at_most);
  }
}

}  // namespace

Identity identify(const Puzzle& puzzle) {
  const CanonicalShape shape(puzzle.board);
  Problem problem(puzzle, least_order(puzzle, shape));
  Hasher hasher;
  hasher.add("cards")
      .add(shape.outline())
      .add(static_cast<int64_t>(puzzle.rules->neighbours))
      .add(problem.kinds());
  for (int kind = 0; kind < problem.kinds(); ++kind) {
    const Kind original = problem.original[kind];
    hasher.add(original == kEmpty ? "" : plain_name(puzzle.rules->cards[original].name))
        .add(problem.stock[kind]);
    add_scoring(hasher, problem.scorings[kind], problem.kinds());
  }
  std::vector<uint8_t> fixed(problem.seats.size());
  std::ranges::transform(problem.seats, fixed.begin(), &Seat::fixed);
  return {hasher.add(fixed).digest(), std::move(problem)};
}

}  // namespace levelmill::cards
