#include "games/lights/ordered/herding.h"

#include <fmt/format.h>

#include <climits>

#include "base/text.h"
#include "games/lights/explain/wording.h"
#include "games/lights/ordered/state_space.h"

namespace levelmill::lights::ordered {
namespace {

using explainer::kGuess;
using explainer::kHerd;
using explainer::kShape;

constexpr uint64_t kMostPairsSeen = uint64_t{1} << 20;  // in looking one press ahead

// Makes the press that leaves the monsters fewest ways out, and looks ahead for its last two.
class Herder {
 public:
  Herder(const Position& position, const Poses& pose) : space_(position) {
    for (size_t at = 0; at < position.cells.size(); ++at) {
      if (!position.arena.rules().is_locked(pose.cell(0, at))) buttons_.push_back(pose.cell(0, at));
    }
  }

  bool can_look_ahead() const { return buttons_.size() * buttons_.size() <= kMostPairsSeen; }

  // None where it does not win in so many presses, which are two or more.
  std::optional<Solution> play(size_t par) {
    StateSpace::State state = space_.start();
    Solution presses;
    while (presses.size() + 2 < par) {
      const Cell cell = best_press(state).second;
      if (cell == kNoCell) return std::nullopt;
      space_.press(state, cell);
      presses.push_back(cell);
    }
    StateSpace::State next;
    for (const Cell cell : buttons_) {
      if (!space_.may_press(state, cell)) continue;
      next = state;
      space_.press(next, cell);
      if (const auto [ways_out, last] = best_press(next); ways_out == 0) {
        presses.insert(presses.end(), {cell, last});
        return presses;
      }
    }
    return std::nullopt;
  }

 private:
  // The ways out that it leaves, and its cell.
  std::pair<int, Cell> best_press(const StateSpace::State& state) {
    std::pair<int, Cell> best{INT_MAX, kNoCell};
    for (const Cell cell : buttons_) {
      if (!space_.may_press(state, cell)) continue;
      trial_ = state;
      space_.press(trial_, cell);
      if (const int ways_out = space_.wrong_cells(trial_); ways_out < best.first) best = {ways_out, cell};
    }
    return best;
  }

  StateSpace space_;
  std::vector<Cell> buttons_;
  StateSpace::State trial_;
};

}  // namespace

// Looking ahead tries every pair of presses. So it would find the end of any solution, and is not run for
// one.
explainer::Reasoning herd(const Position& position, const Poses& pose, const Solution& solution,
                          TechniqueSet allowed) {
  Herder herder(position, pose);
  const size_t par = solution.size();
  const bool herds = allowed.has(kHerd) && herder.can_look_ahead();
  const std::optional<Solution> found = herds && par > 2 ? herder.play(par) : std::nullopt;
  explainer::Reasoning reasoning;
  for (size_t i = 0; i < par; ++i) {
    Technique technique = kGuess;
    if (i + 1 == par) {
      if (allowed.has(kShape)) technique = kShape;
    } else if (found || (herds && i + 2 == par)) {
      technique = kHerd;
    }
    reasoning.used.add(technique);
    reasoning.guesses += technique == kGuess;
    reasoning.steps.push_back({technique, {found ? (*found)[i] : solution[i]}});
  }
  return reasoning;
}

std::vector<Explanation::Step> word_herding(const Position& position, const explainer::Reasoning& reasoning) {
  const Board& board = position.arena.rules().board;
  const std::string_view monsters = position.setting.monsters().size() == 1 ? "the monster" : "the monsters";
  StateSpace space(position);
  StateSpace::State state = space.start();
  std::vector<Explanation::Step> steps;
  for (const explainer::Deduction& step : reasoning.steps) {
    space.press(state, step.presses.front());
    const std::string cell = explainer::name_cells(board, step.presses);
    std::string text;
    if (step.technique == kGuess) {
      text = fmt::format("No technique helps here, so guess: press {}.", cell);
    } else if (step.technique == kShape) {
      text = fmt::format("The shape of one press now shuts {} in: press {}.", monsters, cell);
    } else if (steps.size() + 2 == reasoning.steps.size()) {
      text = fmt::format("Look one press ahead: press {} to set {} up for the last press.", cell, monsters);
    } else {
      text = fmt::format("Press {} to leave {} {}; no other press leaves fewer.", cell, monsters,
                         counted(space.wrong_cells(state), "way out", "ways out"));
    }
    steps.push_back(
        {step.technique, std::move(text), Value::Table{{"presses", print_cells(board, step.presses)}}});
  }
  return steps;
}

}  // namespace levelmill::lights::ordered
