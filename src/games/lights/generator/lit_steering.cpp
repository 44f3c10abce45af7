#include "games/lights/generator/lit_steering.h"

#include <fmt/format.h>

#include <bit>

#include "games/lights/generator/press_walk.h"
#include "games/lights/generator/scramble.h"

namespace levelmill::lights {
namespace {

int count_bound(const Setting& setting) {
  return static_cast<int>(std::ssize(setting.target()) - std::ranges::count(setting.target(), kAnyState));
}

// Whether some whole orbits hold a number of cells in `lit`.
bool orbits_can_hold(const CellLists& orbits, Range lit) {
  std::bitset<kMaxCells + 1> sums = 1;
  for (size_t orbit = 0; orbit < orbits.size(); ++orbit) sums |= sums << orbits[orbit].size();
  for (int64_t cells = lit.low; cells <= std::min<int64_t>(lit.high, kMaxCells); ++cells) {
    if (sums[cells]) return true;
  }
  return false;
}

}  // namespace

LitSteering::LitSteering(const SetSpec& spec, bool long_solutions) : spec_(spec) {
  constexpr int kMostCellsToEliminateOften = 128;
  const std::shared_ptr<const Setting> setting = spec.first_setting();
  by_cells_ = long_solutions && spec.looks.limits_lit() && spec.step_orbits.empty() &&
              (spec.one_setting() || count_bound(*setting) <= kMostCellsToEliminateOften);
  if (!by_cells_ || !spec.one_setting()) return;
  for (const Scheme& scheme : spec.schemes)
    spaces_.emplace_back(*setting, scheme.orbits, BoardSpace::Scope{});
}

// Choosing the cells gives any number of them at once, but the par of a random board. Annealing the scramble
// holds par down.
std::optional<Digits> LitSteering::draw(const Scheme& scheme, const Setting& setting, Range pars, int length,
                                        Random& random, uint64_t& work) const {
  const Range lit = spec_.looks.lit_bound_cells(setting);
  if (lit.empty()) return std::nullopt;
  const int bound = count_bound(setting);
  if (by_cells_ && random.below(4 * pars.high >= bound ? 2 : 16) == 0) {
    if (!spaces_.empty()) return spaces_[&scheme - spec_.schemes.data()].draw(lit, random, work);
    work += 10'000 + 20 * bound * setting.target().size();
    return BoardSpace(setting, scheme.orbits, {}).draw(lit, random, work);
  }
  const CellLists moves = spec_.moves(scheme, setting);
  PressWalk walk(setting, moves, draw_solved_cells(setting, random), lit);
  walk.lengthen(length, random);
  // Each doubling of the time is half as likely, so all get the same share of it.
  constexpr uint64_t kMostDoublings = 8;
  const int doublings = std::countr_zero(random.next() | uint64_t{1} << kMostDoublings);
  walk.anneal(pars, (16 * moves.size()) << doublings, PressWalk::Heat::hot, random);
  work += walk.work();
  return walk.meets_lit() ? std::optional(walk.cells()) : std::nullopt;
}

bool LitSteering::repair(const Scheme& scheme, const Setting& setting, Digits& cells, Random& random,
                         uint64_t& work) const {
  const CellLists moves = spec_.moves(scheme, setting);
  PressWalk walk(setting, moves, std::move(cells), spec_.looks.lit_bound_cells(setting));
  walk.anneal({}, 4 * moves.size(), PressWalk::Heat::mild, random);
  work += walk.work();
  cells = walk.cells();
  return walk.meets_lit();
}

std::string why_lit_is_impossible(const SetSpec& spec, int64_t top_par, bool monsters_move) {
  const Looks& looks = spec.looks;
  if (!looks.limits_lit()) return "";
  const Rules& rules = spec.frame->rules();
  const std::shared_ptr<const Setting> setting = spec.first_setting();
  const int cells = rules.board.size();
  if (looks.lit.low > cells) return fmt::format("`lit` asks for more than the board's {} cells", cells);
  if (looks.tidy) {
    const int64_t bound = rules.goal == Goal::trap && !spec.one_setting()
                              ? std::ssize(setting->monsters()) * std::ssize(rules.board.side_steps(0))
                              : count_bound(*setting);
    if (looks.lit.low > bound) return fmt::format("a tidy board has at most {} cells lit", bound);
  }
  if (std::ranges::none_of(spec.schemes,
                           [&](const Scheme& scheme) { return orbits_can_hold(scheme.orbits, looks.lit); }))
    return "no board with this symmetry has such a number of cells lit";
  if (looks.lit.high == 0 && (rules.goal == Goal::off || rules.goal == Goal::same))
    return "a board with no cell lit is already solved";
  if (monsters_move || !spec.one_setting()) return "";

  // A press lights or darkens no more cells than it changes.
  int64_t widest = 0;
  for (int cell = 0; cell < cells; ++cell)
    widest = std::max(widest, std::ssize(spec.frame->footprints()[cell]));
  for (int shift = 0; shift < rules.goal_shifts(); ++shift) {
    if (gap_to(looks.lit_bound_cells(*setting), count_lit(setting->solved_cells(shift))) <= widest * top_par)
      return "";
  }
  return fmt::format("a press changes at most {} cells, so such a number lit needs a par above {}", widest,
                     top_par);
}

std::optional<BoardList> list_by_lit(const SetSpec& spec, const Scheme& scheme, const Setting& setting) {
  constexpr int64_t kMostChanges = 32;
  constexpr double kMostChoices = 2e9;
  constexpr uint64_t kMostWork = 200'000'000;
  const Range lit = spec.looks.lit_bound_cells(setting);
  const int states = spec.frame->rules().states;
  const int bound = count_bound(setting);
  const size_t cells = setting.target().size();
  BoardList boards(cells, kMostWork);
  if (lit.empty()) return boards;
  // The number lit is the distance from the dark board. With two states, the lit board may be nearer.
  const bool from_lit = states == 2 && bound - lit.low < lit.high;
  const Range distances = from_lit ? Range{bound - lit.high, bound - lit.low} : lit;
  if (distances.high > kMostChanges) return std::nullopt;
  CellLists orbits;
  for (size_t orbit = 0; orbit < scheme.orbits.size(); ++orbit) {
    if (setting.target()[scheme.orbits[orbit].front()] != kAnyState) orbits.add(scheme.orbits[orbit]);
  }
  const Subsets choices(std::move(orbits), 1, static_cast<int>(distances.high));
  for (int64_t distance = distances.low; distance <= distances.high; ++distance) {
    if (choices.count(static_cast<int>(distance)) > kMostChoices) return std::nullopt;
  }
  const BoardSpace space(setting, scheme.orbits, {});
  for (int64_t distance = distances.high; distance >= distances.low; --distance) {
    if (!space.list(Digits(cells, from_lit ? 1 : 0), static_cast<int>(distance), lit, Digits(cells), boards))
      return std::nullopt;
  }
  return boards;
}

}  // namespace levelmill::lights
