#include "games/cards/lp/model.h"

#include <fmt/format.h>

#include <algorithm>

namespace levelmill::cards::formulation {

std::map<int64_t, KindSet> kinds_by_points(const std::vector<int64_t>& points) {
  std::map<int64_t, KindSet> kinds;
  for (size_t kind = 0; kind < points.size(); ++kind) {
    if (points[kind] != 0) kinds[points[kind]] |= kind_set(kind);
  }
  return kinds;
}

Model::Model(const Puzzle& puzzle)
    : problem_(puzzle),
      program_(lp::Sense::maximize,
               "A card level from levelmill. The optimum is its perfect score.\n"
               "x_R_C_L is 1 where the cell in row R and column C holds the card with the letter L."),
      cells_(problem_.cells.size()),
      watchers_(problem_.cells.size()) {
  for (int cell = 0; cell < std::ssize(cells_); ++cell) {
    const Place place = puzzle.board.place(cell);
    for (const Kind kind : kinds_on(cell)) {
      const Kind original = problem_.original[kind];
      const std::string letter =
          original == kEmpty ? "empty" : std::string{puzzle.rules->cards[original].letter};
      const std::string name = fmt::format("x_{}_{}_{}", place.row, place.column, letter);
      cells_[cell][kind] = is_fixed(cell) ? Sum(1) : program_.variable(name, lp::Type::integer);

      const Scoring& scoring = problem_.scorings[kind];
      const int64_t points = int64_t{scoring.likes_unhappy} * problem_.ground(cell).times;
      if (points == 0) continue;
      for (const Cell other : problem_.area(scoring.neighbours).cells(cell))
        watchers_[other].try_emplace(cell, problem_.kinds()).first->second[kind] = points;
    }
    program_.require(lp::equal(holds(cell, problem_.ground(cell).allowed), 1));
  }
}

std::vector<Kind> Model::kinds_on(int cell) const {
  const KindSet domain = problem_.domain(cell);
  std::vector<Kind> kinds;
  for (int kind = 0; kind < problem_.kinds(); ++kind) {
    if (contains(domain, kind)) kinds.push_back(kind);
  }
  return kinds;
}

Sum Model::holds(int cell, KindSet kinds) const {
  Sum sum;
  for (const auto& [kind, held] : cells_[cell]) {
    if (contains(kinds, kind)) sum += held;
  }
  return sum;
}

bool Model::paired(Cell one, Cell other) const {
  return is_fixed(one) || is_fixed(other) || pairs_.contains(std::minmax(one, other));
}

void Model::pair(Cell one, Cell other) {
  if (paired(one, other)) return;
  const auto [first, second] = std::minmax(one, other);
  std::vector<lp::Variable>& variables = pairs_[{first, second}];
  variables.resize(problem_.kinds() * problem_.kinds());
  for (const auto& [a, first_held] : cells_[first]) {
    for (const auto& [b, second_held] : cells_[second])
      variables[a * problem_.kinds() + b] = program_.auxiliary('y');
  }
  for (const auto& [here, there] : {std::pair(one, other), std::pair(other, one)}) {
    for (const auto& [kind, held] : cells_[here])
      program_.require(lp::equal(both({here, kind}, there, ~KindSet{0}), held));
  }
}

Sum Model::both(Placement card, Cell other, KindSet kinds) {
  if (is_fixed(card.cell)) return holds(card).constant() * holds(other, kinds);
  if (is_fixed(other)) return holds(other, kinds).constant() * holds(card);
  if (!cells_[card.cell].contains(card.kind)) return 0;
  pair(card.cell, other);
  const std::vector<lp::Variable>& variables = pairs_.at(std::minmax(card.cell, other));
  const int width = problem_.kinds();
  Sum sum;
  for (const auto& [kind, held] : cells_[other]) {
    if (contains(kinds, kind))
      sum += variables[card.cell < other ? card.kind * width + kind : kind * width + card.kind];
  }
  return sum;
}

LinearScore Model::linear_score(Placement card) const {
  const Scoring& scoring = problem_.scorings[card.kind];
  std::map<AreaId, std::array<int64_t, kSubjects>> by_area;
  std::ranges::copy(scoring.likes, by_area[scoring.neighbours].begin());
  for (const Each& each : scoring.each) {
    for (int subject = 0; subject < kSubjects && !each.count.distinct; ++subject) {
      if (contains(each.count.subjects, subject)) by_area[each.count.area][subject] += each.points;
    }
  }
  LinearScore score{scoring.base};
  for (const auto& [id, points] : by_area) {
    const Neighbourhood& area = problem_.area(id);
    score.constant += points[kEdge] * area.edges(card.cell);
    for (const Cell other : area.cells(card.cell)) {
      for (const auto& [kind, held] : cells_[other]) {
        if (points[kind] != 0)
          score.points.try_emplace(other, problem_.kinds()).first->second[kind] += points[kind];
      }
    }
  }
  return score;
}

PointsByCell Model::unhappy_points(Placement card) const {
  if (watchers_[card.cell].empty()) return {};
  const Range range = score_range(problem_, card.kind);
  const Ground& ground = problem_.ground(card.cell);
  const int64_t worst = ground.times < 0 ? range.high : range.low;
  return (worst + ground.add[card.kind]) * ground.times < 0 ? watchers_[card.cell] : PointsByCell{};
}

}  // namespace levelmill::cards::formulation
