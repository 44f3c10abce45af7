#include "games/lights/explain/reasoner.h"

#include "games/lights/explain/finder.h"
#include "games/lights/solver/solver.h"
#include "games/lights/solver/system.h"

namespace levelmill::lights::explainer {
namespace {

// A level is judged only where its work allows at least so many verdicts.
constexpr uint64_t kLeastVerdicts = 64;

void guess_rest(Reasoning& reasoning, Solution rest, Task task) {
  reasoning.used.add(kGuess);
  reasoning.times.clear();
  reasoning.guesses += static_cast<int>(rest.size());
  if (task.wants_steps)
    reasoning.steps.push_back({.technique = kGuess, .presses = std::move(rest), .is_rest = true});
}

template <class Surface>
class Reasoner {
 public:
  // With no judge, every proposal is taken.
  Reasoner(const PosedLevel& level, std::span<const uint8_t> lit, int presses, Judge* judge, Task task)
      : level_(level), finder_(level, lit, presses, task.allowed), judge_(judge), task_(task) {}

  // None where it has no judge and is stuck.
  std::optional<Reasoning> run() {
    while (!finder_.is_solved()) {
      if (deduce()) continue;
      if (judge_ == nullptr) return std::nullopt;
      if (guess()) continue;
      guess_rest(reasoning_, judge_->rest(), task_);
      break;
    }
    return std::move(reasoning_);
  }

 private:
  bool is_tired() const { return finder_.is_tired() || verdict_work_ > kMostVerdictWork; }

  bool deduce() {
    for (const Technique technique : kBoardTechniques) {
      if (!task_.allowed.has(technique) || is_tired()) continue;
      for (const Proposal& proposal : finder_.propose(technique)) {
        if (take(technique, proposal.moves, proposal.order)) return true;
        finder_.refute(proposal);
        ++reasoning_.false_leads;
        if (task_.wants_steps) false_leads_.push_back(presses_);
      }
    }
    return false;
  }

  bool guess() {
    if (is_tired()) return false;
    for (const Move move : finder_.guesses()) {
      if (is_tired()) break;
      if (take(kGuess, {&move, 1}, {})) {
        ++reasoning_.guesses;
        return true;
      }
      finder_.refute(move);
    }
    return false;
  }

  bool take(Technique technique, std::span<const Move> moves, std::optional<size_t> order) {
    presses_.clear();
    for (const Move move : moves) presses_.insert(presses_.end(), move.times, level_.cell_at[move.at]);
    if (judge_ != nullptr) {
      verdict_work_ += judge_->verdict_work();
      if (!judge_->take(presses_)) return false;
    }
    finder_.make(moves);
    for (const Move move : moves)
      reasoning_.times[move.at] = (reasoning_.times[move.at] + move.times) % level_.states;
    reasoning_.used.add(technique);
    if (task_.wants_steps)
      reasoning_.steps.push_back({technique, presses_, std::exchange(false_leads_, {}), order});
    return true;
  }

  const PosedLevel& level_;
  Finder<Surface> finder_;
  Judge* judge_;
  Task task_;
  uint64_t verdict_work_ = 0;
  Solution presses_;
  std::vector<Solution> false_leads_;
  Reasoning reasoning_{.aim = level_.aim, .times = Digits(level_.size())};
};

std::optional<Reasoning> run_reasoner(const PosedLevel& level, std::span<const uint8_t> lit, int presses,
                                      Judge* judge, Task task) {
  if (WordBoard::suits(level)) return Reasoner<WordBoard>(level, lit, presses, judge, task).run();
  return Reasoner<DigitBoard>(level, lit, presses, judge, task).run();
}

// For Goal::same: the state in which `solution` leaves the cells. 0 for any other goal.
int aim_of(const PosedLevel& level, const Solution& solution) {
  const Frame& frame = level.setting.frame();
  if (frame.rules().goal != Goal::same) return 0;
  Digits after(level.cells.begin(), level.cells.end());
  for (const Cell cell : solution) frame.press(cell, 1, after);
  return after.front();
}

// Tries the aims in turn, on the board's system for a goal of one state.
std::optional<Reasoning> reason_toward_same(const PosedLevel& level, int par, Task task) {
  const Setting& setting = level.setting;
  Rules rules = setting.frame().rules();
  rules.goal = Goal::off;
  const std::shared_ptr<const Frame> frame = Frame::shared(std::move(rules));
  const std::shared_ptr<const Setting> fixed = frame->setting({});
  for (const int aim : aims_by_appeal(setting.frame().rules(), level.cells)) {
    Digits needs = aimed_needs(setting, level.cells, aim);
    Budget budget(kFixedLimits);
    const Answer answer = solve(fixed->system(), needs, budget);
    if (answer.score != par) continue;
    SetJudge judge(setting, *answer.solution, fixed->system(), std::move(needs));
    return reason(level.aimed_at(aim), {}, par, judge, task);
  }
  return std::nullopt;
}

}  // namespace

Reasoning reason(const PosedLevel& level, std::span<const uint8_t> lit, int par, Judge& judge, Task task) {
  Reasoning reasoning = *run_reasoner(level, lit, par, &judge, task);
  const std::vector<int> aims = aims_by_appeal(level.setting.frame().rules(), level.cells);
  reasoning.false_leads += static_cast<int>(std::ranges::find(aims, level.aim) - aims.begin());
  return reasoning;
}

Reasoning reason_unjudged(const PosedLevel& level, std::span<const uint8_t> lit, const Solution& solution,
                          Task task) {
  if (std::optional<Reasoning> found = run_reasoner(level, lit, std::ssize(solution), nullptr, task))
    return std::move(*found);
  Reasoning reasoning{.aim = aim_of(level, solution)};
  guess_rest(reasoning, solution, task);
  return reasoning;
}

Reasoning reason_about(const PosedLevel& level, const Answer& answer, Task task) {
  const Setting& setting = level.setting;
  const Solution& solution = *answer.solution;
  const int par = static_cast<int>(solution.size());
  const bool any_state = setting.frame().rules().goal == Goal::same;
  if (answer.score && answer.solutions == Count(1)) {
    SetJudge judge(setting, solution);
    return any_state ? reason(level.aimed_at(aim_of(level, solution)), {}, par, judge, task)
                     : reason(level, {}, par, judge, task);
  }
  if (answer.score && SetJudge::solving_work(setting) <= kMostVerdictWork / kLeastVerdicts) {
    if (!any_state) {
      SetJudge judge(setting, solution, setting.system(), setting.needs(level.cells));
      return reason(level, {}, par, judge, task);
    }
    if (std::optional<Reasoning> reasoning = reason_toward_same(level, par, task))
      return std::move(*reasoning);
  }
  return reason_unjudged(level, {}, solution, task);
}

}  // namespace levelmill::lights::explainer
