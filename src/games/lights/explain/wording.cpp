#include "games/lights/explain/wording.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.h"
#include "games/lights/explain/geometry.h"

namespace levelmill::lights::explainer {
namespace {

std::string name_cell(const Board& board, Cell cell) {
  return fmt::format("[{}, {}]", board.place(cell).row, board.place(cell).column);
}

std::string joined(std::span<const std::string> items) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i)
    text.append(i == 0 ? "" : (i + 1 == items.size() ? " and " : ", ")).append(items[i]);
  return text;
}

// What a player calls a wrong cell, and putting some right.
struct Terms {
  std::string_view wrong;
  std::string_view mend;  // with {} for what is put right
};

Terms terms_of(const Setting& setting) {
  const Rules& rules = setting.frame().rules();
  if (rules.states == 2 && rules.goal == Goal::off) return {"light", "put out {}"};
  if (rules.states == 2 && rules.goal == Goal::trap) return {"gap", "close {}"};
  return {"wrong cell", "mend {}"};
}

class Narrator {
 public:
  Narrator(const Setting& setting, std::span<const uint8_t> cells, int aim)
      : setting_(setting),
        board_(setting.frame().board()),
        terms_(terms_of(setting)),
        aim_(aim),
        cells_(cells.begin(), cells.end()) {}

  Explanation::Step tell(const Deduction& step) {
    const Digits before = aimed_needs(setting_, cells_, aim_);
    for (const Cell cell : step.presses) setting_.frame().press(cell, 1, cells_);
    const Digits after = aimed_needs(setting_, cells_, aim_);
    std::vector<Cell> mended;
    for (size_t cell = 0; cell < before.size(); ++cell) {
      if (before[cell] != 0 && after[cell] == 0) mended.push_back(static_cast<Cell>(cell));
    }
    std::string text = sentence(step, before, mended.size()) + warning(step.false_leads);
    return {
        step.technique, std::move(text),
        Value::Table{{"presses", print_cells(board_, step.presses)}, {"cells", print_cells(board_, mended)}}};
  }

 private:
  std::string wrong_cells(size_t count) const { return counted(count, terms_.wrong); }
  std::string mend(std::string_view what) const { return fmt::format(fmt::runtime(terms_.mend), what); }

  // The presses of the step's first cell.
  static std::span<const Cell> first_move(std::span<const Cell> presses) {
    return presses.first(std::ranges::count(presses, presses.front()));
  }

  // The bound cells that the first move changes and leaves wrong.
  std::vector<Cell> left_by(std::span<const Cell> move, const Digits& needs) const {
    std::vector<Cell> cells;
    for (const Cell cell : setting_.frame().footprints()[move.front()]) {
      if (setting_.target()[cell] != kAnyState && needs[cell] != move.size()) cells.push_back(cell);
    }
    return cells;
  }

  std::string sentence(const Deduction& step, const Digits& needs, size_t mended) const {
    const std::string presses = name_cells(board_, step.presses);
    const std::string gain = mend(wrong_cells(mended));
    const Technique technique = step.technique;
    const bool spills = mended < setting_.frame().footprints()[step.presses.front()].size();
    if (technique == kShape) {
      return fmt::format("Press {} to {}: that is the whole of its shape{}.", presses, gain,
                         spills ? ", but for where a monster stands" : "");
    }
    if (technique == kSpill) {
      return fmt::format("Press {} to {}: the rest of its shape spills onto cells that do not matter.",
                         presses, gain);
    }
    if (technique == kWall) {
      return fmt::format("Press {} to {}: a wall cuts off {}.", presses, gain,
                         spills ? "part of its shape, and the rest falls on cells that do not matter"
                                : "the rest of its shape");
    }
    if (technique == kOverlap) {
      return fmt::format("A shape shows but for {}, where another must overlap it: press {} to {}.",
                         name_cells(board_, left_by(step.presses, needs)), presses, gain);
    }
    if (technique == kPair || technique == kCluster) {
      return fmt::format("{} shapes overlap and {} where they meet: press {} to {}.",
                         technique == kPair ? "Two" : "Three",
                         setting_.frame().rules().states == 2 ? "cancel" : "add up", presses, gain);
    }
    if (technique == kGlider) return glider_sentence(step.presses, needs);
    if (technique == kChase) {
      return fmt::format("Chase the {}s {}, line by line: press {}, each to {} that is left.", terms_.wrong,
                         step.order ? direction_name(board_.grid(), *step.order) : "round the board", presses,
                         mend(fmt::format("the first {}", terms_.wrong)));
    }
    if (step.is_rest)
      return fmt::format("No technique was found to finish from here, so the rest is a guess: press {}.",
                         presses);
    return fmt::format("No technique helps here, so guess: press {}.", presses);
  }

  std::string glider_sentence(std::span<const Cell> presses, const Digits& needs) const {
    const std::span<const Cell> first = first_move(presses);
    const std::span<const Cell> last = presses.last(std::ranges::count(presses, presses.back()));
    return fmt::format("Press {} to leave a glider of {}, slide it along with {}, and destroy it with {}.",
                       name_cells(board_, first), wrong_cells(left_by(first, needs).size()),
                       name_cells(board_, presses.first(presses.size() - last.size()).subspan(first.size())),
                       name_cells(board_, last));
  }

  // Only a proven par gives false leads.
  std::string warning(std::span<const Solution> false_leads) const {
    if (false_leads.empty()) return "";
    const size_t others = false_leads.size() - 1;
    return fmt::format(" Pressing {} is tempting, but would go over par{}.",
                       name_cells(board_, false_leads.front()),
                       others == 0 ? "" : ", as would " + counted(others, "other idea"));
  }

  const Setting& setting_;
  const Board& board_;
  Terms terms_;
  int aim_;
  Digits cells_;
};

int weighted_sum(const Digits& weights, std::span<const uint8_t> cells) {
  int sum = 0;
  for (size_t cell = 0; cell < cells.size(); ++cell) sum += weights[cell] * cells[cell];
  return sum;
}

}  // namespace

std::string name_cells(const Board& board, std::span<const Cell> cells) {
  std::vector<std::string> names;
  for (size_t i = 0, times = 0; i < cells.size(); i += times) {
    for (times = 1; i + times < cells.size() && cells[i + times] == cells[i];) ++times;
    names.push_back(name_cell(board, cells[i]) +
                    (times == 1 ? "" : (times == 2 ? " twice" : fmt::format(" {} times", times))));
  }
  return joined(names);
}

std::vector<Explanation::Step> word_steps(const Setting& setting, std::span<const uint8_t> cells,
                                          const Reasoning& reasoning) {
  Narrator narrator(setting, cells, reasoning.aim);
  std::vector<Explanation::Step> steps;
  steps.reserve(reasoning.steps.size());
  for (const Deduction& deduction : reasoning.steps) steps.push_back(narrator.tell(deduction));
  if (setting.frame().rules().goal == Goal::same && !steps.empty())
    steps.front().text.insert(0, fmt::format("Aim to make every cell {}. ", reasoning.aim));
  return steps;
}

Explanation::Step word_parity(const Setting& setting, std::span<const uint8_t> cells, const Digits& weights) {
  const Board& board = setting.frame().board();
  const int states = setting.frame().rules().states;
  std::vector<Cell> weighed;
  std::vector<std::string> terms;
  Value::List factors;
  for (size_t cell = 0; cell < weights.size(); ++cell) {
    if (weights[cell] == 0) continue;
    weighed.push_back(static_cast<Cell>(cell));
    factors.emplace_back(int64_t{weights[cell]});
    terms.push_back((weights[cell] == 1 ? "" : fmt::format("{} x ", weights[cell])) +
                    name_cell(board, weighed.back()));
  }
  Explanation::Step step{
      .technique = kParity,
      .marks = Value::Table{{"presses", Value::List{}}, {"cells", print_cells(board, weighed)}}};
  if (states > 2) step.marks.set("weights", std::move(factors));
  const int now = weighted_sum(weights, cells);
  const int goal = weighted_sum(weights, setting.target()) % states;
  if (weighed.size() == 1) {
    step.text =
        fmt::format("No press changes {}, which is {} and must become {}.", name_cells(board, weighed),
                    cells[weighed.front()], setting.target()[weighed.front()]);
  } else if (states == 2) {
    step.text = fmt::format(
        "Every press changes an even number of these {} cells: {}. So the number of them that are lit, now "
        "{}, "
        "stays {}, and the goal needs it to be {}.",
        weighed.size(), joined(terms), now, now % 2 == 0 ? "even" : "odd", goal == 0 ? "even" : "odd");
  } else {
    step.text = fmt::format(
        "Add up the states of {} cells: {}. Every press changes that sum by a multiple of {}, so its "
        "remainder stays {}, and the goal needs it to be {}.",
        weighed.size(), fmt::join(terms, " + "), states, now % states, goal);
  }
  return step;
}

}  // namespace levelmill::lights::explainer
