#include "games/cards/problem.h"

#include <algorithm>
#include <bit>

#include "games/cards/layout_count.h"
#include "games/cards/magnitude.h"
#include "games/cards/normal_form.h"

namespace levelmill::cards {
namespace {

// Fills `original`, `stock` and `long_hand`.
Renumbering number_kinds(const Puzzle& puzzle, Problem& problem) {
  const int free = puzzle.free_cells();
  KindSet fixed = 0;
  for (const Kind kind : puzzle.fixed) fixed |= kind_set(kind);
  Renumbering number;
  number.fill(kNotInPlay);
  number[kEdge] = kEdge;
  int cards = 0;
  problem.original.reserve(puzzle.rules->cards.size() + 1);
  problem.stock.reserve(puzzle.rules->cards.size() + 1);
  const auto add_kind = [&](Kind kind, int count) {
    number[kind] = static_cast<Kind>(problem.original.size());
    problem.original.push_back(kind);
    problem.stock.push_back(count);
    cards += count;
  };
  for (const Kind kind : puzzle.rules->by_name) {
    const int count = std::min(puzzle.hand[kind], free);
    if (count > 0 || contains(fixed, kind)) add_kind(kind, count);
  }
  if (const int empty = puzzle.optional ? free : free - cards; empty > 0) add_kind(kEmpty, empty);
  problem.long_hand = cards > free;
  return number;
}

// Fills `grounds`, sorted after the plain one and none twice, and gives each cell its own.
void lay_grounds(const Puzzle& puzzle, std::span<const Cell> position, Problem& problem) {
  problem.grounds.resize(1);
  if (puzzle.terrain.empty()) return;
  // A terrain keeps only what it says of the kinds that could meet it.
  std::array<KindSet, kMaxTerrains + 1> met{};
  for (int cell = 0; cell < puzzle.board.size(); ++cell)
    met[puzzle.terrain[cell]] |= problem.domain(position[cell]);
  std::vector<Ground> normal(puzzle.rules->terrains.size() + 1);
  for (size_t terrain = 1; terrain < normal.size(); ++terrain) {
    const Ground& written = puzzle.rules->terrains[terrain - 1].ground;
    for (int kind = 0; kind < problem.kinds(); ++kind) {
      const Kind original = problem.original[kind];
      if (original == kEmpty || !contains(met[terrain], kind)) continue;
      if (contains(written.allowed, original)) {
        normal[terrain].add[kind] = written.times == 0 ? 0 : written.add[original];
        normal[terrain].times = written.times;
      } else {
        normal[terrain].allowed &= ~kind_set(kind);
      }
    }
    if (std::ranges::count(problem.grounds, normal[terrain]) == 0) problem.grounds.push_back(normal[terrain]);
  }
  std::sort(problem.grounds.begin() + 1, problem.grounds.end());
  for (int cell = 0; cell < puzzle.board.size(); ++cell) {
    problem.cells[position[cell]].ground =
        std::ranges::find(problem.grounds, normal[puzzle.terrain[cell]]) - problem.grounds.begin();
  }
}

// What the dearest cards cost that fill the free cells.
int64_t highest_cost(const Problem& problem) {
  std::vector<std::pair<int64_t, int>> by_cost;
  by_cost.reserve(problem.kinds());
  for (int kind = 0; kind < problem.kinds(); ++kind)
    by_cost.emplace_back(problem.scorings[kind].cost, problem.stock[kind]);
  std::ranges::sort(by_cost, std::greater());
  int64_t total = 0;
  int left = static_cast<int>(problem.free_cells.size());
  for (const auto& [cost, cards] : by_cost) {
    total += cost * std::min(cards, left);
    left -= std::min(cards, left);
  }
  return total;
}

// Drops a budget, a cost or a `connected` that no layout can break.
void drop_idle_constraints(const Puzzle& puzzle, Problem& problem) {
  if (puzzle.budget && highest_cost(problem) > *puzzle.budget) problem.budget = puzzle.budget;
  for (int kind = 0; kind < problem.kinds(); ++kind) {
    Scoring& scoring = problem.scorings[kind];
    if (!problem.budget || problem.stock[kind] == 0) scoring.cost = 0;
    if (scoring.connected != Connected::no && !scoring.from_edge &&
        problem.stock[kind] + std::ranges::count(problem.cells, kind, &BoardCell::fixed) <= 1) {
      scoring.connected = Connected::no;
    }
  }
}

bool is_connected(const Scoring& scoring) { return scoring.connected != Connected::no; }

}  // namespace

Problem::Problem(const Puzzle& puzzle, std::span<const Cell> order)
    : grid(puzzle.board.grid()), period(period_of(puzzle.board)) {
  const Board& board = puzzle.board;
  const Renumbering number = number_kinds(puzzle, *this);
  std::vector<Cell> position(board.size());
  cells.resize(board.size());
  free_cells.reserve(board.size());
  for (int cell = 0; cell < board.size(); ++cell) {
    const int written = order.empty() ? cell : order[cell];
    position[written] = cell;
    cells[cell].point = board.point(written);
    if (puzzle.fixed[written] == kEmpty) {
      free_cells.push_back(cell);
    } else {
      cells[cell].fixed = number[puzzle.fixed[written]];
    }
  }
  lay_grounds(puzzle, position, *this);
  normalise_rules(puzzle, number, *this);
  drop_idle_constraints(puzzle, *this);
  areas.reserve(shapes.size());
  for (const Area& shape : shapes) areas.push_back(lay_area(shape, board, cells, position));
  if (std::ranges::any_of(scorings, is_connected))
    sides = lay_area(normal_area({}, grid, period), board, cells, position);
  magnitude = magnitude_of(*this);
}

KindSet Problem::domain(int cell) const {
  if (cells[cell].fixed != kFree) return kind_set(cells[cell].fixed);
  KindSet stocked = 0;
  for (int kind = 0; kind < kinds(); ++kind) stocked |= stock[kind] > 0 ? kind_set(kind) : 0;
  return stocked & ground(cell).allowed;
}

bool Problem::all_legal() const {
  return !budget && std::ranges::all_of(scorings, [](const Scoring& s) {
    return s.needs.empty() && !is_connected(s);
  }) && std::ranges::all_of(grounds, [](const Ground& g) { return g.allowed == Ground{}.allowed; });
}

bool Problem::pairs_only() const {
  return std::ranges::all_of(scorings,
                             [](const Scoring& s) { return s.whens.empty() && s.likes_unhappy == 0; }) &&
         likes_are_pairs();
}

bool Problem::likes_are_pairs() const {
  const auto only_likes = [](const Scoring& s) { return s.each.empty() && s.neighbours == AreaId{}; };
  if (grounds.size() > 1 || areas[0].most_places() > std::ssize(kKingSteps) ||
      !std::ranges::all_of(scorings, only_likes) || !all_legal()) {
    return false;
  }
  return moved_area(shapes[0], {.turns = 2}, period) == shapes[0];
}

Count Problem::layouts() const { return count_layouts(stock, static_cast<int>(free_cells.size())); }

int most_counted(const Problem& problem, const Query& query) {
  const int places = problem.area(query.area).most_places();
  if (query.distinct) return std::min(places, std::popcount(query.subjects));
  return contains(query.subjects, kEdge) ? places : std::min<int>(places, std::ssize(problem.cells) - 1);
}

Range score_range(const Problem& problem, Kind kind) {
  return range_before_terrain(problem.scorings[kind],
                              [&](const Query& query) { return most_counted(problem, query); });
}

bool may_lose_unhappy_term(const Scoring& scoring) {
  return scoring.likes_unhappy != 0 && std::ranges::count(scoring.whens, Effect::replace, &When::effect) > 0;
}

}  // namespace levelmill::cards
