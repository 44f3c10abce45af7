#include "games/lights/ordered/explain.h"

#include "games/lights/explain/parity.h"
#include "games/lights/explain/reasoned_features.h"
#include "games/lights/explain/wording.h"
#include "games/lights/ordered/herding.h"
#include "games/lights/ordered/solver.h"
#include "games/lights/ordered/state_space.h"
#include "games/lights/solver/solver.h"
#include "games/lights/solver/system.h"

namespace levelmill::lights::ordered {
namespace {

using explainer::PosedLevel;
using explainer::Reasoning;
using explainer::Task;

// A solution of so many presses; none where there is none.
std::optional<Solution> solution_of(const Position& position, int presses) {
  Budget budget(kFixedLimits);
  Answer answer = solve(position, {{0, presses}, 0}, budget);
  return answer.score == presses ? std::move(answer.solution) : std::nullopt;
}

// For `lit_only`. It is given only presses that may be made.
class SequenceJudge final : public explainer::Judge {
 public:
  SequenceJudge(const Position& position, Solution solution, bool is_only)
      : arena_(position.arena),
        setting_(position.setting),
        cells_(position.cells.begin(), position.cells.end()),
        rest_(std::move(solution)),
        is_only_(is_only) {}

  // Whether the solver is quick on all boards as near the goal, from numbers that no pose changes: there are
  // few sequences, or few sets of presses to put in order.
  static bool is_quick(const Position& position, int par) {
    constexpr uint64_t kFewSequences = uint64_t{1} << 26;
    constexpr uint64_t kFewQuietPatterns = 256;
    constexpr int kLowPar = 16;
    uint64_t sequences = 1;
    for (int press = 0; press < par; ++press)
      sequences = capped_product(sequences, position.arena.buttons().size());
    if (sequences <= kFewSequences) return true;
    if (par > kLowPar || position.cells.size() > 64) return false;
    uint64_t patterns = 1;
    for (const Part& part : position.setting.system().parts())
      patterns = capped_product(patterns, part.quiet().size());
    return patterns <= kFewQuietPatterns;
  }

  bool take(std::span<const Cell> presses) override {
    Digits cells = cells_;
    for (const Cell cell : presses) arena_.frame().press(cell, 1, cells);
    if (std::ranges::equal(presses, std::span(rest_).first(presses.size()))) {
      rest_.erase(rest_.begin(), rest_.begin() + std::ssize(presses));
    } else {
      if (is_only_) return false;
      std::optional<Solution> rest =
          solution_of({arena_, setting_, cells}, std::ssize(rest_) - std::ssize(presses));
      if (!rest) return false;
      rest_ = std::move(*rest);
    }
    cells_ = std::move(cells);
    return true;
  }

  Solution rest() const override { return rest_; }
  uint64_t verdict_work() const override { return is_only_ ? 0 : explainer::kMostVerdictWork / 512; }

 private:
  const Arena& arena_;
  const Setting& setting_;
  Digits cells_;
  Solution rest_;
  bool is_only_;
};

// For Goal::same: tries the aims in turn, each as a goal picture.
std::optional<Reasoning> reason_toward_same(const Position& position, const PosedLevel& level, int par,
                                            Task task) {
  for (const int aim : explainer::aims_by_appeal(position.arena.rules(), position.cells)) {
    Rules rules = position.arena.rules();
    rules.goal = Goal::picture;
    rules.picture.assign(position.cells.size(), static_cast<uint8_t>(aim));
    const Arena arena(Frame::shared(std::move(rules)), position.arena.order());
    const std::shared_ptr<const Setting> setting = arena.frame().setting({});
    const Position aimed{arena, *setting, position.cells};
    if (std::optional<Solution> solution = solution_of(aimed, par)) {
      SequenceJudge judge(aimed, std::move(*solution), false);
      return reason(level.aimed_at(aim), position.cells, par, judge, task);
    }
  }
  return std::nullopt;
}

Reasoning reason_lit_only(const Position& position, const PosedLevel& level, const Answer& answer,
                          Task task) {
  const Solution& solution = *answer.solution;
  const int par = static_cast<int>(solution.size());
  const bool is_quick = SequenceJudge::is_quick(position, par);
  const bool is_only = answer.solutions == Count(1);
  if (position.arena.rules().goal != Goal::same && (is_quick || is_only)) {
    SequenceJudge judge(position, solution, is_only);
    return reason(level, position.cells, par, judge, task);
  }
  if (is_quick) {
    if (std::optional<Reasoning> reasoning = reason_toward_same(position, level, par, task))
      return std::move(*reasoning);
  }
  return reason_unjudged(level, position.cells, solution, task);
}

// Where only trial and error shows it, the step counts as a guess.
Explanation::Step word_no_solution(const Position& position) {
  const Value marks = Value::Table{{"presses", Value::List{}}};
  if (position.arena.order().monsters_move) {
    return {
        explainer::kGuess,
        "No technique shows why, but a full search found no sequence of presses that shuts every monster in.",
        marks};
  }
  if (const std::optional<Digits> weights = explainer::find_parity(position.setting, position.cells))
    return explainer::word_parity(position.setting, position.cells, *weights);
  return {explainer::kGuess,
          "Parity is not the reason: the level could be solved if dark cells could be pressed. A full search "
          "found no sequence that solves it by pressing only lit cells.",
          marks};
}

}  // namespace

Explanation explain_in_order(const Position& position, const Poses& pose, const Answer& answer,
                             TechniqueSet allowed) {
  if (answer.solvable == false) return {{word_no_solution(position)}};
  if (!answer.solution) return {};
  if (position.arena.order().monsters_move)
    return {word_herding(position, herd(position, pose, *answer.solution, allowed))};
  const PosedLevel level(position.setting, pose, position.cells);
  return {word_steps(position.setting, position.cells,
                     reason_lit_only(position, level, answer, {allowed, true}))};
}

void rate_reasoning(const Position& position, const Poses& pose, const Answer& answer, Rating& rating) {
  const int par = static_cast<int>(answer.solution->size());
  if (position.arena.order().monsters_move) {
    // Hasty plays need a goal that stays put. The herder's own play stands in for them.
    const Reasoning reasoning = herd(position, pose, *answer.solution, TechniqueSet::all());
    const int lost = reasoning.guesses > 0 ? 256 : (par > 1 ? 128 : 0);
    return write_reasoning(reasoning, {lost, lost, 256 * reasoning.guesses}, rating);
  }
  const PosedLevel level(position.setting, pose, position.cells);
  const Reasoning reasoning = reason_lit_only(position, level, answer, {TechniqueSet::all()});
  write_reasoning(reasoning, play_hastily(level, position.cells, par, reasoning.times), rating);
}

}  // namespace levelmill::lights::ordered
