#include "games/cards/lp.h"

#include <algorithm>
#include <bit>
#include <set>

#include "games/cards/lp/diagram.h"
#include "games/cards/lp/indicators.h"
#include "games/cards/lp/model.h"

namespace levelmill::cards {
namespace formulation {
namespace {

void add_hand(Model& model) {
  const Problem& problem = model.problem();
  Sum cost;
  for (int kind = 0; kind < problem.kinds(); ++kind) {
    Sum placed;
    for (const Cell cell : problem.free_cells) placed += model.holds(cell, kind_set(kind));
    cost.add(problem.scorings[kind].cost, placed);
    if (!problem.long_hand) {
      model.program().require(lp::equal(placed, problem.stock[kind]));
    } else if (problem.stock[kind] < std::ssize(placed.terms())) {
      model.program().require(lp::at_most(placed, problem.stock[kind]));
    }
  }
  if (problem.budget) model.program().require(lp::at_most(cost, *problem.budget));
}

// The cards of a connected kind form a tree: each but one root has a parent at its side. The root sends a
// unit of flow to each card along the tree, which rules out cycles. In a path, no card has two children.
void add_connection(Model& model, Kind kind) {
  const Problem& problem = model.problem();
  const Scoring& scoring = problem.scorings[kind];
  const bool path = scoring.connected == Connected::path;
  lp::Program& program = model.program();
  std::vector<Cell> cells;
  int64_t most = problem.stock[kind];
  for (int cell = 0; cell < std::ssize(problem.cells); ++cell) {
    if (contains(problem.domain(cell), kind)) cells.push_back(cell);
    if (problem.cells[cell].fixed == kind) ++most;
  }
  most = std::min<int64_t>(most, std::ssize(cells));

  struct Links {
    Sum parents;
    Sum children;
    Sum inflow;  // less the outflow
  };
  std::map<Cell, Links> links;
  const auto add_arc = [&](Cell from, Cell to) {
    const Sum arc = program.auxiliary('a', path ? lp::Type::integer : lp::Type::real);
    const Sum flow = program.auxiliary('f', lp::Type::real, most - 1);
    program.require(lp::at_most(flow, (most - 1) * arc));
    links[from].children += arc;
    links[from].inflow.add(-1, flow);
    links[to].parents += arc;
    links[to].inflow += flow;
    return arc;
  };
  Sum roots;
  for (const Cell cell : cells) {
    for (const Cell side : problem.sides.cells(cell)) {
      if (side < cell || !contains(problem.domain(side), kind)) continue;
      Sum arcs = add_arc(cell, side);
      arcs += add_arc(side, cell);
      program.require(lp::at_most(arcs, model.both({cell, kind}, side, kind_set(kind))));
    }
    if (scoring.from_edge && problem.sides.edges(cell) == 0) continue;
    const Sum root = program.auxiliary('r', lp::Type::integer);
    links[cell].parents += root;
    links[cell].inflow.add(most, root);
    roots += root;
    // Any card of a group would do as its root, so it is the first that may be one.
    if (!path) program.require(lp::at_least(roots, model.holds({cell, kind})));
  }
  program.require(lp::at_most(roots, 1));
  for (const Cell cell : cells) {
    const Sum placed = model.holds({cell, kind});
    program.require(lp::equal(links[cell].parents, placed));
    program.require(lp::at_least(links[cell].inflow, placed));
    if (path) program.require(lp::at_most(links[cell].children, placed));
  }
}

// Whether each `when` asks only for "some" or "none", and none replaces more than a constant. Indicators are
// then about as tight as a diagram, and far fewer.
bool is_covering(const Model& model, Placement card) {
  const Scoring& scoring = model.problem().scorings[card.kind];
  const auto some_or_none = [](const Condition& condition) {
    return condition.at_least <= 1 && (condition.at_most == 0 || condition.at_most == Condition::kNoLimit);
  };
  const auto replacing = std::ranges::count(scoring.whens, Effect::replace, &When::effect);
  return std::ranges::all_of(scoring.whens,
                             [&](const When& when) { return std::ranges::all_of(when.all, some_or_none); }) &&
         (replacing == 0 ||
          (replacing == 1 && scoring.each.empty() && model.linear_score(card).points.empty()));
}

void add_scoring_pairs(Model& model, const std::vector<Placement>& cards) {
  const Problem& problem = model.problem();
  std::set<std::pair<Cell, Cell>> pairs;
  uint64_t variables = 0;
  for (const Placement card : cards) {
    for (const auto& [other, points] : model.linear_score(card).points) {
      if (model.paired(card.cell, other) || !pairs.insert(std::minmax(card.cell, other)).second) continue;
      variables += std::popcount(problem.domain(card.cell)) * std::popcount(problem.domain(other));
    }
    model.program().check_room(2 * variables);  // each is in two marginals
  }
  for (const auto& [one, other] : pairs) model.pair(one, other);
}

void add_cards(Model& model) {
  const Problem& problem = model.problem();
  std::vector<Placement> cards;
  for (int cell = 0; cell < std::ssize(problem.cells); ++cell) {
    for (const Kind kind : model.kinds_on(cell)) cards.push_back({static_cast<Cell>(cell), kind});
  }
  add_scoring_pairs(model, cards);  // first, so that every condition can use them

  // A diagram sees its neighbours' kinds, but not whether their `when` rules hold.
  const bool may_lose_terms = std::ranges::any_of(problem.scorings, may_lose_unhappy_term);
  std::vector<Indicators> watched;
  std::map<Placement, Sum> unreplaced;
  // A kind whose diagrams keep coming out too large is tried no more, which bounds the time that is lost.
  constexpr int kMostFailures = 64;
  std::vector<int> failures(problem.kinds());
  for (const Placement card : cards) {
    const bool may_lose_term = may_lose_unhappy_term(problem.scorings[card.kind]);
    const bool is_watched = !model.unhappy_points(card).empty();
    const bool suits_diagram = !may_lose_term && (is_watched ? !may_lose_terms : !is_covering(model, card));
    if (suits_diagram && failures[card.kind] < kMostFailures) {
      if (add_as_diagram(model, card)) continue;
      ++failures[card.kind];
    }
    Indicators indicators(model, card);
    indicators.add_rules();
    if (may_lose_term) unreplaced[card] = indicators.unreplaced();
    if (is_watched) watched.push_back(std::move(indicators));
  }
  for (Indicators& indicators : watched) indicators.add_unhappy_points(unreplaced);
}

}  // namespace
}  // namespace formulation

lp::Program integer_program(const Puzzle& puzzle) {
  formulation::Model model(puzzle);
  formulation::add_hand(model);
  for (int kind = 0; kind < model.problem().kinds(); ++kind) {
    if (model.problem().scorings[kind].connected != Connected::no) formulation::add_connection(model, kind);
  }
  formulation::add_cards(model);
  return std::move(model.program());
}

}  // namespace levelmill::cards
