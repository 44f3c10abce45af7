#include "games/cards/connection.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace levelmill::cards {

Connection::Connection(const Problem& problem, Kind kind)
    : problem_(problem),
      kind_(kind),
      path_(problem.scorings[kind].connected == Connected::path),
      from_edge_(problem.scorings[kind].from_edge),
      to_edge_(problem.cells.size(), kMaxBoardCells),
      piece_(problem.cells.size()),
      gap_(problem.cells.size()),
      links_(problem.cells.size(), {kNoCell, kNoCell}) {
  for (int cell = 0; cell < std::ssize(to_edge_); ++cell) {
    if (from_edge_ && problem.sides.edges(cell) == 0) continue;
    to_edge_[cell] = 0;
    queue_.push_back(cell);
  }
  for (size_t next = 0; next < queue_.size(); ++next) {
    const Cell cell = queue_[next];
    for (const Cell other : problem.sides.cells(cell)) {
      if (to_edge_[other] != kMaxBoardCells) continue;
      to_edge_[other] = to_edge_[cell] + 1;
      queue_.push_back(other);
    }
  }
}

void Connection::update(std::span<const Kind> kinds, int64_t most, Random& random) {
  members_.clear();
  for (size_t cell = 0; cell < kinds.size(); ++cell) {
    if (kinds[cell] == kind_) members_.push_back(cell);
    while (kinds[cell] != kind_ && links_[cell][0] != kNoCell) unlink(cell, links_[cell][0]);
  }
  steps_ += kinds.size() + 8 * members_.size();
  violation_ = members_.empty() ? 0 : group_violation(kinds, most);
  if (path_ && !members_.empty() && violation_ <= most) violation_ += walk_violation(kinds, random);
}

void Connection::keep() {
  old_links_.clear();
  kept_violation_ = violation_;
}

void Connection::undo() {
  for (const auto& [cell, links] : old_links_ | std::views::reverse) links_[cell] = links;
  old_links_.clear();
  violation_ = kept_violation_;
}

// A broken rule for each piece past the first, and for a missing edge. Then the cards outside the largest
// piece and the cells that lie between, so that both shrinking a piece and reaching for it pay.
int64_t Connection::group_violation(std::span<const Kind> kinds, int64_t most) {
  for (const Cell cell : members_) piece_[cell] = 0;
  int pieces = 0;
  int largest = 0;
  size_t largest_size = 0;
  int to_edge = kMaxBoardCells;
  for (const Cell root : members_) {
    to_edge = std::min(to_edge, to_edge_[root]);
    if (piece_[root] != 0) continue;
    piece_[root] = ++pieces;
    queue_.assign(1, root);
    for (size_t next = 0; next < queue_.size(); ++next) {
      for (const Cell other : problem_.sides.cells(queue_[next])) {
        if (kinds[other] != kind_ || piece_[other] != 0) continue;
        piece_[other] = pieces;
        queue_.push_back(other);
      }
    }
    if (queue_.size() <= largest_size) continue;
    largest = pieces;
    largest_size = queue_.size();
  }
  const int64_t violation = kBrokenRule * (pieces - 1) +
                            static_cast<int64_t>(members_.size() - largest_size) +
                            (to_edge > 0 ? kBrokenRule + 2 * to_edge : 0);
  return pieces > 1 && violation <= most ? violation + 2 * gaps_around(largest, kinds) : violation;
}

// For each other piece, the cells between it and this one, past the first.
int64_t Connection::gaps_around(int piece, std::span<const Kind> kinds) {
  std::ranges::fill(gap_, -1);
  queue_.clear();
  for (const Cell cell : members_) {
    if (piece_[cell] != piece) continue;
    gap_[cell] = 0;
    queue_.push_back(cell);
  }
  ends_.assign(members_.size() + 1, 0);  // by piece: whether it has been reached
  int64_t gaps = 0;
  size_t unreached = members_.size() - queue_.size();
  for (size_t next = 0; next < queue_.size() && unreached > 0; ++next) {
    const Cell cell = queue_[next];
    for (const Cell other : problem_.sides.cells(cell)) {
      if (gap_[other] >= 0) continue;
      gap_[other] = gap_[cell] + 1;
      queue_.push_back(other);
      if (kinds[other] != kind_) continue;
      --unreached;
      if (ends_[piece_[other]]++ == 0) gaps += gap_[other] - 2;
    }
  }
  steps_ += 6 * queue_.size();
  return gaps;
}

void Connection::link(Cell a, Cell b) {
  for (const auto& [cell, other] : {std::pair{a, b}, std::pair{b, a}}) {
    old_links_.emplace_back(cell, links_[cell]);
    links_[cell][links_[cell][0] == kNoCell ? 0 : 1] = other;
  }
}

void Connection::unlink(Cell a, Cell b) {
  for (const auto& [cell, other] : {std::pair{a, b}, std::pair{b, a}}) {
    old_links_.emplace_back(cell, links_[cell]);
    links_[cell] = {links_[cell][links_[cell][0] == other ? 1 : 0], kNoCell};
  }
}

// Joins this end to the end of another walk beside it, and returns true. Or else links it to any card beside
// it, which gives up a link so that no cycle forms: that moves the end. `ends_` follows.
bool Connection::join_or_rotate(Cell end, std::span<const Kind> kinds, Random& random) {
  std::array<Cell, 6> choices;
  size_t count = 0;
  for (const Cell other : problem_.sides.cells(end)) {
    if (kinds[other] == kind_ && other != links_[end][0]) choices[count++] = other;
  }
  steps_ += 6;
  if (count == 0) return false;
  const Cell pivot = choices[random.below(count)];
  Cell before_pivot = kNoCell;
  Cell far_end = end;
  for (Cell from = kNoCell, next = links_[end][0]; next != kNoCell; ++steps_) {
    from = std::exchange(far_end, next);
    if (far_end == pivot) before_pivot = from;
    next = links_[far_end][links_[far_end][0] == from ? 1 : 0];
  }
  const auto drop_end = [&](Cell cell) { ends_.erase(std::ranges::find(ends_, cell)); };
  for (const Cell other : std::span(choices).first(count)) {
    if (links_[other][1] != kNoCell || other == far_end) continue;
    link(end, other);
    drop_end(end);
    drop_end(other);
    return true;
  }
  const Cell new_end = before_pivot != kNoCell ? before_pivot : links_[pivot][random.below(2)];
  unlink(pivot, new_end);
  link(end, pivot);
  *std::ranges::find(ends_, end) = new_end;
  return false;
}

// A broken rule for each walk more than there are pieces, and for one walk that could end at an edge but does
// not.
int64_t Connection::walk_violation(std::span<const Kind> kinds, Random& random) {
  constexpr int kRotations = 3;
  ends_.clear();  // a lone card is here twice
  int pieces = 0;
  bool beside_edge = false;
  for (const Cell cell : members_) {
    ends_.insert(ends_.end(), std::ranges::count(links_[cell], kNoCell), cell);
    pieces = std::max(pieces, piece_[cell]);
    beside_edge |= to_edge_[cell] == 0;
  }
  const auto broken = [&] {
    const bool ends_at_edge = std::ranges::any_of(ends_, [&](Cell end) { return to_edge_[end] == 0; });
    return std::ssize(ends_) / 2 - pieces + (beside_edge && !ends_at_edge ? 1 : 0);
  };
  // A rotation may take an end away from the edge, but is made only while something else is broken too.
  for (int round = 0; round < kRotations && broken() > 0; ++round) {
    for (size_t i = 0; i < ends_.size() && broken() > 0;) {
      if (!join_or_rotate(ends_[i], kinds, random)) ++i;
    }
  }
  return kBrokenRule * broken();
}

}  // namespace levelmill::cards
