#include "games/lights/plain_solver.h"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "base/error.h"
#include "games/lights/referee.h"

namespace levelmill::lights::plain {
namespace {

struct GaveUp {};

// Work is charged by the item: so many bytes handled in a loop are one unit.
constexpr uint64_t kBytesPerUnit = 4;

void spend(Budget& budget, uint64_t work) {
  if (!budget.spend(work)) throw GaveUp{};
}

// Find x, with 0 <= x[j] < modulus and the least sum, such that each bound cell gets what it needs.
struct Problem {
  int modulus = 2;
  std::string needs;                          // by bound cell
  std::vector<Cell> presses;                  // x[j] is how often presses[j] is pressed
  std::vector<std::vector<Cell>> changes;     // by j: the bound cells that it changes
  std::vector<std::vector<Cell>> changed_by;  // by bound cell: those j, rising
};

// The presses that change a bound cell. Any order is right; this one keeps the sweep small, since it next
// takes all the presses of the cell that is nearest to done.
std::vector<Cell> in_sweep_order(const std::vector<std::vector<Cell>>& changes, size_t bound_cells,
                                 Budget& budget) {
  std::vector<std::vector<Cell>> pressers(bound_cells);
  for (size_t press = 0; press < changes.size(); ++press) {
    for (const Cell cell : changes[press]) pressers[cell].push_back(static_cast<Cell>(press));
  }
  constexpr size_t kUntouched = size_t{1} << 20;  // more than any cell has presses
  std::vector<size_t> left(bound_cells);
  for (size_t cell = 0; cell < bound_cells; ++cell) left[cell] = kUntouched + pressers[cell].size();
  std::vector<Cell> order;
  std::vector<bool> taken(changes.size());
  for (size_t done = 0; done < bound_cells; ++done) {
    spend(budget, bound_cells / kBytesPerUnit);
    const auto nearest = std::ranges::min_element(left);
    for (const Cell press : pressers[nearest - left.begin()]) {
      if (taken[press]) continue;
      taken[press] = true;
      order.push_back(press);
      for (const Cell cell : changes[press]) left[cell] = left[cell] % kUntouched - 1;
    }
    *nearest = SIZE_MAX;
  }
  return order;
}

Problem problem_of(const Rules& rules, const Digits& goal, const Digits& cells, Budget& budget) {
  Problem problem{rules.states};
  std::vector<Cell> bound_index(cells.size(), kNoCell);
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    if (goal[cell] == kAnyState) continue;
    bound_index[cell] = static_cast<Cell>(problem.needs.size());
    problem.needs += static_cast<char>((goal[cell] - cells[cell] + rules.states) % rules.states);
  }
  std::vector<std::vector<Cell>> changes(cells.size());
  uint64_t bytes = cells.size() * cells.size();  // of the equations
  for (size_t press = 0; press < cells.size(); ++press) {
    if (std::ranges::binary_search(rules.locked, press)) continue;
    const std::vector<Cell> changed = referee::changed_by(rules, static_cast<Cell>(press));
    for (const Cell cell : changed) {
      if (bound_index[cell] != kNoCell) changes[press].push_back(bound_index[cell]);
    }
    spend(budget, 40 + 5 * changed.size());
    bytes += 4 * sizeof(Cell) * changes[press].size();  // listed both ways, with room to grow
    if (bytes > budget.limits().memory_bytes / 2) throw GaveUp{};
  }
  problem.presses = in_sweep_order(changes, problem.needs.size(), budget);
  problem.changed_by.resize(problem.needs.size());
  for (const Cell press : problem.presses) {
    for (const Cell cell : changes[press]) problem.changed_by[cell].push_back(problem.changes.size());
    problem.changes.push_back(std::move(changes[press]));
  }
  return problem;
}

// The sum of factors[j] * x[j] is `total`, modulo the states.
struct Equation {
  Digits factors;
  size_t first = 0;  // the factors before it are 0
  int total = 0;

  // What the unknowns before x[end] add up to.
  int sum(const std::string& x, size_t end) const {
    int result = 0;
    for (size_t j = first; j < end; ++j) result += factors[j] * x[j];
    return result;
  }
};

// Equations with the same solutions as the problem, of which number j ends at x[j]; none where there is no
// solution. Each starts as "modulus * x[j] = 0", which says nothing. Each cell's equation is then folded in
// by Euclid's algorithm, from its last factor down. Swapping and subtracting equations changes no solution.
std::optional<std::vector<Equation>> triangular_form(const Problem& problem, Budget& budget) {
  const size_t unknowns = problem.presses.size();
  const int modulus = problem.modulus;
  const auto minus = [modulus](int a, int b) {
    return static_cast<uint8_t>(a < b ? a - b + modulus : a - b);
  };
  std::vector<Equation> form;
  for (size_t j = 0; j < unknowns; ++j) {
    form.push_back({Digits(j + 1), j});
    form[j].factors[j] = static_cast<uint8_t>(modulus);
  }
  for (size_t cell = problem.needs.size(); cell-- > 0;) {
    Equation next{Digits(unknowns), unknowns, problem.needs[cell]};
    for (const Cell j : problem.changed_by[cell]) next.factors[j] = 1;
    if (!problem.changed_by[cell].empty()) next.first = problem.changed_by[cell].front();
    uint64_t bytes = unknowns;
    for (size_t j = unknowns; j-- > next.first;) {
      while (next.factors[j] != 0) {
        if (next.factors[j] < form[j].factors[j]) std::swap(next, form[j]);
        const Equation& other = form[j];
        for (size_t i = other.first; i <= j; ++i) next.factors[i] = minus(next.factors[i], other.factors[i]);
        next.total = minus(next.total, other.total);
        next.first = std::min(next.first, other.first);
        bytes += 16 + j - other.first;
      }
    }
    spend(budget, bytes / kBytesPerUnit);
    if (next.total != 0) return std::nullopt;
  }
  return form;
}

// The shortest ways found to some end.
struct Shortest {
  int length = INT32_MAX;
  Count ways;
  std::string x;  // one of them

  // Says whether the new ways are the shortest so far. The caller then sets `x`.
  bool add(int new_length, const Count& new_ways) {
    if (new_length == length) ways += new_ways;
    if (new_length >= length) return false;
    length = new_length;
    ways = new_ways;
    return true;
  }
};

// Chooses x[0], x[1] and so on, each to suit its equation. Choices that leave the same needs have the same
// completions, so only the shortest of them go on. None where that takes over `most_work`, or the memory.
std::optional<Shortest> sweep(const Problem& problem, const std::vector<Equation>& form, uint64_t most_work,
                              Budget& budget) {
  const int modulus = problem.modulus;
  const uint64_t way_bytes = 160 + problem.needs.size() + form.size();
  const uint64_t start = budget.spent();
  std::unordered_map<std::string, Shortest> layer{{problem.needs, {0, 1, std::string(form.size(), 0)}}};
  for (size_t j = 0; j < form.size(); ++j) {
    std::unordered_map<std::string, Shortest> next(layer.size());
    for (const auto& [needs, way] : layer) {
      const int sum = form[j].sum(way.x, j);
      for (int times = 0; times < modulus; ++times) {
        if ((sum + form[j].factors[j] * times) % modulus != form[j].total) continue;
        std::string left = needs;
        for (const Cell cell : problem.changes[j])
          left[cell] = static_cast<char>((left[cell] + modulus - times) % modulus);
        Shortest& end = next[std::move(left)];
        if (end.add(way.length + times, way.ways)) (end.x = way.x)[j] = static_cast<char>(times);
        spend(budget, way_bytes / kBytesPerUnit + problem.changes[j].size());
      }
      const uint64_t bytes = (layer.size() + next.size()) * (way_bytes + way.ways.bits() / 8);
      if (budget.spent() - start > most_work || bytes > budget.limits().memory_bytes / 2) return std::nullopt;
    }
    layer = std::move(next);
  }
  return layer[std::string(problem.needs.size(), 0)];
}

// Sets x[from] and those after it, each to the least value that suits its equation. A quiet pattern is a
// solution with every total taken as 0.
std::string completed(std::string x, size_t from, const std::vector<Equation>& form, int modulus,
                      bool quiet) {
  for (size_t j = from; j < form.size(); ++j) {
    const int total = quiet ? 0 : form[j].total;
    for (const int sum = form[j].sum(x, j); (sum + form[j].factors[j] * x[j]) % modulus != total;) {
      if (++x[j] == modulus) throw InternalError("the plain solver's equations have no completion");
    }
  }
  return x;
}

// Visits every solution. With d for equation j's last factor, x[j] has d values, modulus / d apart.
class AllSolutions {
 public:
  AllSolutions(const std::vector<Equation>& form, int modulus, Budget& budget)
      : modulus_(modulus), budget_(budget) {
    const std::string zeros(form.size(), 0);
    for (size_t j = 0; j < form.size(); ++j) {
      const int values = form[j].factors[j];
      if (values == 1) continue;
      std::string step = zeros;
      step[j] = static_cast<char>(modulus / values);
      choices_.push_back({completed(step, j + 1, form, modulus, true), values});
    }
    visit(0, completed(zeros, 0, form, modulus, false));
  }

  const Shortest& shortest() const { return shortest_; }

  static uint64_t work_per_solution(size_t unknowns) { return 10 + unknowns / 2; }

 private:
  struct Choice {
    std::string step;  // a quiet pattern
    int values;
  };

  void visit(size_t choice, std::string x) {
    if (choice == choices_.size()) {
      int length = 0;
      for (const char times : x) length += times;
      if (shortest_.add(length, one_)) shortest_.x = x;
      return spend(budget_, work_per_solution(x.size()));
    }
    const int modulus = modulus_;
    for (int value = 1; value < choices_[choice].values; ++value) {
      visit(choice + 1, x);
      std::ranges::transform(x, choices_[choice].step, x.begin(), [modulus](int a, int b) {
        return static_cast<char>(a + b < modulus ? a + b : a + b - modulus);
      });
    }
    visit(choice + 1, std::move(x));
  }

  int modulus_;
  Budget& budget_;
  Count one_ = 1;
  std::vector<Choice> choices_;
  Shortest shortest_;
};

std::optional<Shortest> search(const Problem& problem, const std::vector<Equation>& form, Method method,
                               Budget& budget) {
  constexpr uint64_t kOutOfReach = uint64_t{1} << 40;
  uint64_t listing = AllSolutions::work_per_solution(form.size());
  for (size_t j = 0; j < form.size(); ++j) listing = std::min(listing * form[j].factors[j], kOutOfReach);
  const bool can_list = listing < std::min(budget.limits().work - budget.spent(), kOutOfReach);
  if (method == Method::sweep || !can_list) return sweep(problem, form, UINT64_MAX, budget);
  if (method == Method::either) {
    // The sweep may be far quicker. It gets a small share, which leaves enough to list them all.
    const uint64_t spare = budget.limits().work - budget.spent() - listing;
    if (std::optional<Shortest> found = sweep(problem, form, std::min(listing, spare) / 4, budget))
      return found;
  }
  return AllSolutions(form, problem.modulus, budget).shortest();
}

Answer solve_for(const Rules& rules, const Digits& goal, const Digits& cells, Budget& budget, Method method) {
  Answer answer{.method = "plain"};
  try {
    const Problem problem = problem_of(rules, goal, cells, budget);
    const std::optional<std::vector<Equation>> form = triangular_form(problem, budget);
    answer.solvable = form.has_value();
    if (!form) answer.solutions = 0;
    const std::optional<Shortest> shortest = form ? search(problem, *form, method, budget) : std::nullopt;
    if (!shortest) return answer;
    Solution presses;
    for (size_t j = 0; j < shortest->x.size(); ++j)
      presses.insert(presses.end(), shortest->x[j], problem.presses[j]);
    std::ranges::sort(presses);
    answer.score = shortest->length;
    answer.solutions = shortest->ways;
    answer.solution = std::move(presses);
    return answer;
  } catch (const GaveUp&) {
    return answer;
  }
}

}  // namespace

Answer solve(const Rules& rules, std::span<const Cell> monsters, const Digits& cells, Budget& budget,
             Method method) {
  if (rules.goal != Goal::same)
    return solve_for(rules, referee::goal_states(rules, monsters), cells, budget, method);
  // One goal for each state. No set of presses reaches two of them, so their counts add.
  Answer best{.solvable = false, .solutions = 0, .method = "plain"};
  for (int state = 0; state < rules.states; ++state) {
    Answer answer = solve_for(rules, Digits(cells.size(), state), cells, budget, method);
    if (!answer.proven()) return {.solvable = best.score ? true : answer.solvable, .method = "plain"};
    if (!answer.score) continue;
    if (answer.score == best.score) *best.solutions += *answer.solutions;
    if (!best.score || answer.score < best.score) best = std::move(answer);
  }
  return best;
}

}  // namespace levelmill::lights::plain
