#include "games/lights/explain/judge.h"

#include "games/lights/solver/solver.h"
#include "games/lights/solver/system.h"

namespace levelmill::lights::explainer {

SetJudge::SetJudge(const Setting& setting, const Solution& solution)
    : frame_(setting.frame()),
      target_(setting.target()),
      times_(tallied(solution, frame_.rules())),
      left_(static_cast<int>(solution.size())) {}

SetJudge::SetJudge(const Setting& setting, const Solution& solution, const System& system, Digits needs)
    : SetJudge(setting, solution) {
  if (system.nullity() == 0) return;
  system_ = &system;
  needs_ = std::move(needs);
  verdict_work_ = solving_work(setting);
}

// A part takes no more than a look at each quiet pattern, or a trellis with a state for each board of its
// cells. Where short presses surround free cells, a sweep holds about a quarter of the cells at once.
uint64_t SetJudge::solving_work(const Setting& setting) {
  constexpr size_t kShortFootprint = 9;
  const Frame& frame = setting.frame();
  const bool local = setting.has_free_cells() && frame.has_toggle() &&
                     frame.footprint_cells() <= kShortFootprint * frame.board().size();
  uint64_t work = 0;
  for (const Part& part : setting.system().parts()) {
    const uint64_t presses = part.presses().size();
    uint64_t states = presses;
    for (size_t cell = 0; cell < part.cells().size() && states < kOutOfReach; cell += local ? 4 : 1)
      states = capped_product(states, frame.rules().states);
    work += presses * presses / 8 + std::min(capped_product(part.quiet().size(), 16 + presses / 32), states);
  }
  return work;
}

bool SetJudge::take_from_held(std::span<const Cell> presses) {
  size_t taken = 0;
  while (taken < presses.size() && times_[presses[taken]] > 0) --times_[presses[taken++]];
  if (taken == presses.size()) return true;
  for (const Cell cell : presses.first(taken)) ++times_[cell];
  return false;
}

Solution SetJudge::rest() const {
  if (is_held_) return listed(times_);
  Budget budget(kFixedLimits);
  return find_shortest(*system_, needs_, budget).value();  // as find_par() has proven it
}

bool SetJudge::take(std::span<const Cell> presses) {
  const bool held = take_from_held(presses);
  const int left = left_ - static_cast<int>(presses.size());
  if (system_ == nullptr) {
    if (held) left_ = left;
    return held;
  }
  const int states = frame_.rules().states;
  Digits needs = needs_;
  for (const Cell press : presses) {
    for (const Cell cell : frame_.footprints()[press]) {
      if (target_[cell] != kAnyState) needs[cell] = needs[cell] == 0 ? states - 1 : needs[cell] - 1;
    }
  }
  if (!held) {
    Budget budget(kFixedLimits);
    if (find_par(*system_, needs, budget) != left) return false;
    std::ranges::fill(times_, 0);
    is_held_ = false;
  }
  needs_ = std::move(needs);
  left_ = left;
  return true;
}

}  // namespace levelmill::lights::explainer
