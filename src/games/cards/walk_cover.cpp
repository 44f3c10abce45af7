#include "games/cards/walk_cover.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace levelmill::cards {

WalkCover::WalkCover(const Problem& problem, Kind kind)
    : sides_(problem.sides), kind_(kind), links_(problem.cells.size(), {kNoCell, kNoCell}) {}

void WalkCover::link(Cell a, Cell b) {
  for (const auto& [cell, other] : {std::pair{a, b}, std::pair{b, a}}) {
    old_links_.emplace_back(cell, links_[cell]);
    links_[cell][links_[cell][0] == kNoCell ? 0 : 1] = other;
  }
}

void WalkCover::unlink(Cell a, Cell b) {
  for (const auto& [cell, other] : {std::pair{a, b}, std::pair{b, a}}) {
    old_links_.emplace_back(cell, links_[cell]);
    links_[cell] = {links_[cell][links_[cell][0] == other ? 1 : 0], kNoCell};
  }
}

// Joins this end to the end of another walk beside it, and returns true. Or else links it to any card beside
// it, which gives up a link so that no cycle forms: that moves the end. `ends_` follows.
bool WalkCover::join_or_rotate(Cell end, std::span<const Kind> kinds, Random& random) {
  std::array<Cell, 6> choices;
  size_t count = 0;
  for (const Cell other : sides_.cells(end)) {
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

int WalkCover::update(std::span<const Kind> kinds, std::span<const Cell> members, int pieces, bool wants_edge,
                      Random& random) {
  constexpr int kRounds = 3;
  for (size_t cell = 0; cell < kinds.size(); ++cell) {
    while (links_[cell][0] != kNoCell && kinds[cell] != kind_) unlink(cell, links_[cell][0]);
  }
  steps_ += kinds.size();
  ends_.clear();
  for (const Cell cell : members) ends_.insert(ends_.end(), std::ranges::count(links_[cell], kNoCell), cell);
  const auto broken = [&] {
    const bool lacks_edge =
        wants_edge && std::ranges::none_of(ends_, [&](Cell end) { return sides_.edges(end) > 0; });
    return static_cast<int>(ends_.size() / 2) - pieces + (lacks_edge ? 1 : 0);
  };
  for (int round = 0; round < kRounds; ++round) {
    for (size_t i = 0; i < ends_.size() && broken() > 0;) {
      if (!join_or_rotate(ends_[i], kinds, random)) ++i;
    }
  }
  return broken();
}

void WalkCover::undo() {
  for (const auto& [cell, links] : old_links_ | std::views::reverse) links_[cell] = links;
  old_links_.clear();
}

}  // namespace levelmill::cards
