#include "games/lights/lp.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace levelmill::lights {
namespace {

// The hull of a parity of n variables has 2^(n - 1) rows. This takes in a hexagon and its six neighbours.
constexpr size_t kMostInParityHull = 7;

// For each set of presses with the wrong parity, a row that says "differ from it somewhere".
void add_parity_hull(lp::Program& program, std::span<const lp::Variable> presses, int parity) {
  for (unsigned set = 0; set < 1U << presses.size(); ++set) {
    if (std::popcount(set) % 2 == parity) continue;
    lp::Sum differences;
    for (size_t i = 0; i < presses.size(); ++i)
      differences += (set >> i & 1) != 0 ? 1 - lp::Sum(presses[i]) : presses[i];
    program.require(lp::at_least(differences, 1));
  }
}

}  // namespace

lp::Program integer_program(const Puzzle& puzzle) {
  const Rules& rules = puzzle.rules;
  lp::Program program(lp::Sense::minimize,
                      "A lights level from levelmill. The optimum is its par.\n"
                      "x_R_C is how often the cell in row R and column C is pressed.");
  std::vector<std::vector<lp::Variable>> changers(rules.board.size());
  for (int cell = 0; cell < rules.board.size(); ++cell) {
    const std::vector<Cell> changed = rules.changed_by(cell);
    if (changed.empty()) continue;
    const Place place = rules.board.place(cell);
    const lp::Variable presses = program.variable(fmt::format("x_{}_{}", place.row, place.column),
                                                  lp::Type::integer, rules.states - 1);
    program.add_to_objective(presses);
    for (const Cell other : changed) changers[other].push_back(presses);
  }
  if (rules.goal_shifts() > 1) {
    // Cells are equal where one more button, which changes them all and costs nothing, can make them 0.
    const lp::Variable shift = program.variable("shift", lp::Type::integer, rules.goal_shifts() - 1);
    for (std::vector<lp::Variable>& presses : changers) presses.push_back(shift);
  }

  for (int cell = 0; cell < rules.board.size(); ++cell) {
    if (puzzle.target[cell] == kAnyState) continue;
    const int need = (puzzle.target[cell] - puzzle.cells[cell] + rules.states) % rules.states;
    lp::Sum changes;
    for (const lp::Variable presses : changers[cell]) changes += presses;
    const int64_t most_extra = std::max<int64_t>(0, std::ssize(changers[cell]) * (rules.states - 1) - need);
    const lp::Sum laps = program.auxiliary('q', lp::Type::integer, most_extra / rules.states);
    program.require(lp::equal(changes, need + rules.states * laps));
    if (rules.states == 2 && changers[cell].size() <= kMostInParityHull)
      add_parity_hull(program, changers[cell], need);
  }
  return program;
}

}  // namespace levelmill::lights
