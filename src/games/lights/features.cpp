#include "games/lights/features.h"

#include "games/lights/solver/solver.h"
#include "games/lights/solver/system.h"

namespace levelmill::lights {
namespace {

constexpr uint64_t kMostQuietPatternsToRate = uint64_t{1} << 20;

int count_wrong(const Digits& needs) { return static_cast<int>(needs.size() - std::ranges::count(needs, 0)); }

// Whether the boards that the greedy player leaves are solved afresh. Without free cells, that rests on a
// number that no pose changes.
bool worth_solving(const Setting& setting) {
  const System& system = setting.system();
  if (system.nullity() == 0) return false;
  const auto is_small = [](const Part& part) { return part.quiet().size() <= kMostQuietPatternsToRate; };
  return std::ranges::all_of(system.parts(), is_small) ||
         (setting.has_free_cells() &&
          general_proof_work(system, kFixedLimits.memory_bytes) <= kFixedLimits.work / 2);
}

std::optional<int> par_of(const Setting& setting, const Digits& posed_needs) {
  Digits needs(posed_needs.size());
  for (size_t at = 0; at < needs.size(); ++at) needs[setting.poses().cell(0, at)] = posed_needs[at];
  Budget budget(kFixedLimits);
  return find_par(setting.system(), needs, budget);
}

// For Goal::same, the greedy player aims at the commonest state: the lowest, where several tie.
Digits needs_of_commonest(const Digits& cells, int states) {
  std::array<int, kMaxStates> counts{};
  for (const uint8_t state : cells) ++counts[state];
  return needs_of(cells, Digits(cells.size(), std::ranges::max_element(counts) - counts.begin()), states);
}

// The presses that finish a solution after `pressed`: par, where there is no quiet pattern.
int rest_of(const Digits& solution, const Digits& pressed, int states) {
  int rest = 0;
  for (size_t at = 0; at < solution.size(); ++at)
    rest += solution[at] - pressed[at] + (solution[at] < pressed[at] ? states : 0);
  return rest;
}

}  // namespace

// Fitted to simulated greedy players, then flattened, since people solve far longer levels than those do.
Model built_in_model() {
  constexpr double kLogStep = 1.0 / kLogSteps;
  return {"lights-1",
          -4.2,
          {{"log_par", kLogStep, 0.68},
           {"log_solutions", kLogStep, -0.4},
           {"cancelled", 0.01, 1.6},
           {"log_tempting", kLogStep, 0.08},
           {"log_greedy_left", kLogStep, -0.12},
           {"log_greedy_par", kLogStep, 0.62}}};
}

Observation observe(const Setting& setting, std::span<const uint8_t> cells, const Answer& answer) {
  const Greedy& greedy = setting.greedy();
  const Rules& rules = setting.frame().rules();
  const Poses& poses = setting.poses();
  const size_t pose =
      setting.has_free_cells() ? poses.greatest(setting.bound_cells(cells)) : poses.greatest(cells);
  const Digits start = rules.goal == Goal::same
                           ? needs_of_commonest(poses.spell(cells, pose), rules.states)
                           : needs_of(poses.spell(cells, pose), greedy.target(), rules.states);
  Observation seen{.par = static_cast<int>(answer.solution->size()),
                   .solutions = static_cast<uint64_t>(answer.solutions.value_or(1).saturated()),
                   .widest = greedy.widest(),
                   .wrong = count_wrong(start),
                   .tempting = greedy.count_tempting(start)};
  const bool solve_afresh = answer.proven() && worth_solving(setting);
  const bool unique = !solve_afresh && answer.proven() && seen.solutions == 1;
  const Digits solution = unique ? poses.spell(tallied(*answer.solution, rules), pose) : Digits();
  for (const bool backwards : {false, true}) {
    Digits needs = start;
    const Digits pressed = greedy.play(needs, backwards);
    const int left = count_wrong(needs);
    seen.left += left;
    if (left == 0) continue;
    if (solve_afresh) {
      seen.par_left += par_of(setting, needs).value_or(seen.par);
    } else if (unique) {
      seen.par_left += rest_of(solution, pressed, rules.states);
    } else {
      seen.par_left += seen.par;
    }
  }
  return seen;
}

}  // namespace levelmill::lights
