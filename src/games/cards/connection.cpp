#include "games/cards/connection.h"

#include <algorithm>
#include <cstdlib>

#include "games/cards/walk.h"

namespace levelmill::cards {
namespace {

constexpr int kUnreached = kMaxBoardCells;

// Breadth first: gives each cell that is still kUnreached its steps from the cells in `queue`.
void measure_distances(const Neighbourhood& sides, std::vector<Cell> queue, std::vector<int>& distances) {
  for (const Cell cell : queue) distances[cell] = 0;
  for (size_t next = 0; next < queue.size(); ++next) {
    const Cell cell = queue[next];
    for (const Cell other : sides.cells(cell)) {
      if (distances[other] != kUnreached) continue;
      distances[other] = distances[cell] + 1;
      queue.push_back(other);
    }
  }
}

std::vector<int> alternating_colours(const Neighbourhood& sides, int cells) {
  std::vector<int> colours(cells, kUnreached);
  for (int cell = 0; cell < cells; ++cell) {
    if (colours[cell] == kUnreached) measure_distances(sides, {static_cast<Cell>(cell)}, colours);
  }
  for (int& colour : colours) colour = colour % 2 == 0 ? 1 : -1;
  for (int cell = 0; cell < cells; ++cell) {
    if (std::ranges::any_of(sides.cells(cell), [&](Cell other) { return colours[other] == colours[cell]; }))
      return std::vector<int>(cells);
  }
  return colours;
}

}  // namespace

Connection::Connection(const Problem& problem, Kind kind, WalkTest walk_test)
    : sides_(problem.sides),
      kind_(kind),
      path_(problem.scorings[kind].connected == Connected::path),
      from_edge_(problem.scorings[kind].from_edge),
      to_edge_(problem.cells.size(), kUnreached),
      colour_(alternating_colours(sides_, static_cast<int>(problem.cells.size()))),
      piece_(problem.cells.size()),
      by_cell_(problem.cells.size()) {
  for (int cell = 0; cell < std::ssize(to_edge_); ++cell) {
    if (!from_edge_ || sides_.edges(cell) > 0) queue_.push_back(cell);
  }
  measure_distances(sides_, queue_, to_edge_);
  if (path_ && walk_test == WalkTest::sufficient) cover_.emplace(problem, kind);
}

// A broken rule for each piece past the first, and for a missing edge. Then the cards outside the largest
// piece and the cells that lie between, so that both shrinking a piece and reaching for it pay.
void Connection::update(std::span<const Kind> kinds, int64_t most, Random& random) {
  find_pieces(kinds);
  int to_edge = members_.empty() ? 0 : kUnreached;
  for (const Cell cell : members_) to_edge = std::min(to_edge, to_edge_[cell]);
  violation_ = kBrokenRule * std::max(0, pieces_ - 1) + outside_largest_ +
               (to_edge > 0 ? kBrokenRule + 2 * to_edge : 0);
  if (pieces_ > 1 && violation_ <= most) violation_ += 2 * gaps_between_pieces(kinds);
  if (!path_ || violation_ > most) return;
  const bool wants_edge = from_edge_ && to_edge == 0 && pieces_ > 0;
  violation_ += cover_ ? kBrokenRule * cover_->update(kinds, members_, pieces_, wants_edge, random)
                       : kBrokenRule / 2 * walk_obstacles(kinds);
}

void Connection::keep() {
  if (cover_) cover_->keep();
  kept_violation_ = violation_;
}

void Connection::undo() {
  if (cover_) cover_->undo();
  violation_ = kept_violation_;
}

void Connection::find_pieces(std::span<const Kind> kinds) {
  members_.clear();
  for (size_t cell = 0; cell < kinds.size(); ++cell) {
    if (kinds[cell] == kind_) members_.push_back(cell);
    piece_[cell] = 0;
  }
  steps_ += kinds.size() + 8 * members_.size();
  pieces_ = 0;
  size_t largest_size = 0;
  for (const Cell root : members_) {
    if (piece_[root] != 0) continue;
    piece_[root] = ++pieces_;
    queue_.assign(1, root);
    for (size_t next = 0; next < queue_.size(); ++next) {
      for (const Cell other : sides_.cells(queue_[next])) {
        if (kinds[other] != kind_ || piece_[other] != 0) continue;
        piece_[other] = pieces_;
        queue_.push_back(other);
      }
    }
    if (queue_.size() <= largest_size) continue;
    largest_ = pieces_;
    largest_size = queue_.size();
  }
  outside_largest_ = static_cast<int>(members_.size() - largest_size);
}

// For each other piece, the cells between it and the largest, past the first.
int64_t Connection::gaps_between_pieces(std::span<const Kind> kinds) {
  std::vector<int>& distance = by_cell_;
  std::ranges::fill(distance, kUnreached);
  queue_.clear();
  for (const Cell cell : members_) {
    if (piece_[cell] != largest_) continue;
    distance[cell] = 0;
    queue_.push_back(cell);
  }
  reached_.assign(pieces_ + 1, false);
  int64_t gaps = 0;
  int unreached = pieces_ - 1;
  for (size_t next = 0; next < queue_.size() && unreached > 0; ++next) {
    const Cell cell = queue_[next];
    for (const Cell other : sides_.cells(cell)) {
      if (distance[other] != kUnreached) continue;
      distance[other] = distance[cell] + 1;
      queue_.push_back(other);
      if (kinds[other] != kind_ || reached_[piece_[other]]) continue;
      reached_[piece_[other]] = true;
      --unreached;
      gaps += distance[other] - 2;
    }
  }
  steps_ += 6 * queue_.size();
  return gaps;
}

// 0 for every path. Its colours alternate, so one leads by 1 at most. And it has two ends, or four half ends:
// a card with one neighbour takes a whole one. A card with two takes both unless it is an end, so where k
// such cards touch one card, k - 2 of them are ends, and each can be that for two cards.
int64_t Connection::walk_obstacles(std::span<const Kind> kinds) {
  std::vector<int>& degree = by_cell_;
  const auto count_beside = [&](Cell cell, auto wanted) {
    return static_cast<int>(std::ranges::count_if(
        sides_.cells(cell), [&](Cell other) { return kinds[other] == kind_ && wanted(other); }));
  };
  for (const Cell cell : members_) degree[cell] = count_beside(cell, [](Cell) { return true; });
  int lead = 0;
  int half_ends = 0;
  for (const Cell cell : members_) {
    lead += colour_[cell];
    half_ends +=
        degree[cell] <= 1 ? 2 : std::max(0, count_beside(cell, [&](Cell c) { return degree[c] <= 2; }) - 2);
  }
  steps_ += 8 * members_.size();
  return std::max(0, std::abs(lead) - 1) + std::max(0, half_ends - 4);
}

std::optional<bool> paths_have_walks(const Problem& problem, std::span<const Kind> kinds, uint64_t effort) {
  for (int kind = 0; kind < problem.kinds(); ++kind) {
    const Scoring& scoring = problem.scorings[kind];
    if (scoring.connected != Connected::path) continue;
    std::vector<int> vertex_of(kinds.size());
    int vertices = 0;
    for (size_t cell = 0; cell < kinds.size(); ++cell)
      vertex_of[cell] = kinds[cell] == kind ? vertices++ : -1;
    WalkGraph graph;
    for (int cell = 0; cell < std::ssize(kinds); ++cell) {
      if (vertex_of[cell] < 0) continue;
      graph.may_start.push_back(!scoring.from_edge || problem.sides.edges(cell) > 0);
      std::vector<int>& beside = graph.beside.emplace_back();
      beside.reserve(problem.sides.most_places());
      for (const Cell other : problem.sides.cells(cell)) {
        if (vertex_of[other] >= 0) beside.push_back(vertex_of[other]);
      }
      std::ranges::sort(beside);
    }
    if (vertices == 0) continue;
    if (const std::optional<bool> walked = has_walk(graph, effort); walked != true) return walked;
  }
  return true;
}

}  // namespace levelmill::cards
