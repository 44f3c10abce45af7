#include "games/lights/generator/lessons.h"

#include <fmt/format.h>

#include "games/lights/explain/explain.h"
#include "games/lights/explain/techniques.h"
#include "games/lights/generator/scramble.h"
#include "games/lights/solver/solver.h"

namespace levelmill::lights {
namespace {

// The presses of the shortest level that can need the technique.
int least_presses(Technique technique) {
  if (technique == explainer::kChase) return 4;
  if (technique == explainer::kGlider || technique == explainer::kCluster) return 3;
  return technique == explainer::kOverlap || technique == explainer::kPair || technique == explainer::kHerd
             ? 2
             : 1;
}

bool has_cut_press(const Frame& frame) {
  const CellLists& footprints = frame.footprints();
  size_t shortest = SIZE_MAX;
  size_t longest = 0;
  for (size_t cell = 0; cell < footprints.size(); ++cell) {
    if (!footprints[cell].empty()) shortest = std::min(shortest, footprints[cell].size());
    longest = std::max(longest, footprints[cell].size());
  }
  return frame.has_toggle() && shortest < longest;
}

// Why no explanation can use the technique, as a clause. Empty where one may.
std::string why_unusable(Technique technique, const Rules& rules, const Frame* frame, bool monsters_move,
                         int64_t highest_par) {
  using namespace explainer;
  const std::string_view name = kTechniqueNames[static_cast<size_t>(technique)];
  if (technique == kParity) return "\"parity\" explains only levels that have no solution";
  if (monsters_move && technique != kShape && technique != kHerd && technique != kGuess)
    return fmt::format(R"(moving monsters take "shape", "herd" and "guess", never "{}")", name);
  if (!monsters_move && technique == kHerd) return "\"herd\" needs monsters_move";
  if (technique == kSpill && rules.goal != Goal::trap && std::ranges::count(rules.picture, kAnyState) == 0)
    return R"("spill" needs cells that the goal leaves free, as with goal = "trap")";
  if (technique == kWall && frame != nullptr && !has_cut_press(*frame))
    return "\"wall\" needs a toggle that an edge or a hole cuts short, and this board has none";
  if (highest_par < least_presses(technique))
    return fmt::format("\"{}\" needs a par of {} or more", name, least_presses(technique));
  return "";
}

class Teacher {
 public:
  Teacher(const Setting& setting, const CellLists& moves, const Lesson& lesson, uint64_t try_work,
          Random& random, uint64_t& work)
      : setting_(setting),
        moves_(moves),
        lesson_(lesson),
        try_work_(try_work),
        random_(random),
        work_(work) {}

  Taught run(Range pars, int aim) {
    const uint64_t end = work_ + kMostWork;
    const int least = least_par_for(lesson_);
    Taught best;
    bool admitted = false;
    for (int seed = 0; seed < kMostSeeds && !admitted && (seed == 0 || work_ < end); ++seed) {
      // Among free cells, or under a symmetry, a technique is needed only in a crowd of other presses.
      const int length = seed % 2 == 0 ? least : random_.between(least, std::max(aim, least));
      best = proven(knot(length));
      admitted = best.answer.score > 0 && best.answer.score <= pars.high && admits(best);
    }
    for (int idle = 0; admitted && best.answer.score < aim && idle < kMostIdleTries && work_ < end; ++idle) {
      Digits cells = best.cells;
      take_back(random_.below(moves_.size()), cells);
      // A second move lets it drift where one alone cannot raise par.
      if (idle % 2 == 1) take_back(random_.below(moves_.size()), cells);
      Taught next = proven(std::move(cells));
      if (next.answer.score < best.answer.score || next.answer.score > pars.high || !admits(next)) continue;
      if (next.answer.score > best.answer.score) idle = -1;
      best = std::move(next);
    }
    return best;
  }

 private:
  static constexpr int kMostSeeds = 12;
  static constexpr int kMostIdleTries = 32;
  static constexpr uint64_t kMostWork = 8'000'000;

  void take_back(size_t move, Digits& cells) const {
    for (const Cell cell : moves_[move])
      setting_.frame().press(cell, setting_.frame().rules().states - 1, cells);
  }

  // Whether two presses change the same bound cell.
  bool overlap(Cell a, Cell b) const {
    const CellLists& footprints = setting_.frame().footprints();
    return std::ranges::any_of(footprints[a], [&](Cell cell) {
      return setting_.target()[cell] != kAnyState && std::ranges::binary_search(footprints[b], cell);
    });
  }

  // A scramble of about so many presses, each move overlapping the one before where a few draws find one.
  Digits knot(int length) {
    constexpr int kMostDraws = 32;
    Digits cells = draw_solved_cells(setting_, random_);
    size_t move = random_.below(moves_.size());
    for (int left = length; left > 0;) {
      take_back(move, cells);
      left -= static_cast<int>(moves_[move].size());
      const Cell last = moves_[move].front();
      for (int draw = 0; draw < kMostDraws; ++draw) {
        move = random_.below(moves_.size());
        if (moves_[move].front() != last && overlap(last, moves_[move].front())) break;
      }
    }
    return cells;
  }

  Taught proven(Digits cells) {
    Budget budget(kFixedLimits);
    Answer answer = solve(setting_.system(), setting_.needs(cells), budget);
    work_ += try_work_ + 3 * budget.spent();
    return {std::move(cells), std::move(answer)};
  }

  // As Lesson::admits(), with no words made.
  bool admits(const Taught& level) const {
    const auto used = [&](TechniqueSet allowed) {
      return techniques_of(setting_, level.cells, level.answer, allowed);
    };
    return lesson_.may_admit(used(TechniqueSet::all())) &&
           (!lesson_.teaches || lesson_.teaches == explainer::kGuess ||
            used(TechniqueSet::all().without(*lesson_.teaches)).has(explainer::kGuess));
  }

  const Setting& setting_;
  const CellLists& moves_;
  const Lesson& lesson_;
  uint64_t try_work_;
  Random& random_;
  uint64_t& work_;
};

}  // namespace

int least_par_for(const Lesson& lesson) { return lesson.teaches ? least_presses(*lesson.teaches) : 1; }

std::string why_unteachable(const Rules& rules, const Frame* frame, bool monsters_move, const Lesson& lesson,
                            int64_t highest_par) {
  if (lesson.teaches) return why_unusable(*lesson.teaches, rules, frame, monsters_move, highest_par);
  std::string reason;
  for (size_t index = 0; index < std::size(explainer::kTechniqueNames); ++index) {
    const auto technique = static_cast<Technique>(index);
    if (!lesson.allows.has(technique)) continue;
    reason = why_unusable(technique, rules, frame, monsters_move, highest_par);
    if (reason.empty()) break;
  }
  return reason;
}

Taught teach(const Setting& setting, const CellLists& moves, const Lesson& lesson, Range pars, int aim,
             uint64_t try_work, Random& random, uint64_t& work) {
  return Teacher(setting, moves, lesson, try_work, random, work).run(pars, aim);
}

}  // namespace levelmill::lights
