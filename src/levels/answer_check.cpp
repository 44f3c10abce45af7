#include "levels/answer_check.h"

#include <fmt/format.h>

#include <set>

#include "base/error.h"

namespace levelmill {
namespace {

class AnswerCheck {
 public:
  AnswerCheck(const Record& record, const Answer& answer)
      : record_(record), game_(*record.game), answer_(answer) {}

  // Gives the score of the answer's solution.
  std::optional<int64_t> run() const {
    std::optional<int64_t> score;
    if (answer_.solution) score = check_own(*answer_.solution, answer_.score);
    if (const auto& claimed = record_.answer.solution; claimed && claimed != answer_.solution) {
      if (const Replay replay = record_.level->replay(*claimed); replay.fault.empty())
        check_proofs(replay.score);
    }
    check_list();
    return score;
  }

 private:
  [[noreturn]] void fail(const std::string& what) const {
    throw InternalError(
        fmt::format("{}: {}. This is a fault in levelmill, not in the level", record_.where, what));
  }

  // Against a valid solution with this score.
  void check_proofs(int64_t score) const {
    if (answer_.solvable == false || answer_.solutions == Count(0))
      fail("the level has a valid solution, though the solver has proven that there is none");
    for (const std::optional<int64_t>& bound : {answer_.score, answer_.score_bound}) {
      if (bound && is_better(game_, score, *bound))
        fail(fmt::format("a valid solution comes to {}, which beats the proven bound of {}", score, *bound));
    }
  }

  int64_t check_own(const Solution& solution, std::optional<int64_t> stated) const {
    const Replay replay = record_.level->replay(solution);
    if (!replay.fault.empty()) fail("the referee rejects the solver's solution: " + replay.fault);
    check_proofs(replay.score);
    if (stated && *stated != replay.score)
      fail(fmt::format("the solver scores its solution {}, and the referee {}", *stated, replay.score));
    return replay.score;
  }

  void check_list() const {
    const std::vector<ScoredSolution>& listed = answer_.listed;
    if (listed.empty()) return;
    std::set<Solution> seen;
    for (size_t i = 0; i < listed.size(); ++i) {
      check_own(listed[i].solution, listed[i].score);
      if (!seen.insert(listed[i].solution).second) fail("the solver lists a solution twice");
      if (i == 0 ? listed[i].score != answer_.score : is_better(game_, listed[i].score, listed[i - 1].score))
        fail("the solver's list does not run from the best score down");
    }
  }

  const Record& record_;
  const Game& game_;
  const Answer& answer_;
};

}  // namespace

void check_answer(const Record& record, Answer& answer) {
  const std::optional<int64_t> score = AnswerCheck(record, answer).run();
  if (record.game->objective != Objective::none && !answer.score) answer.best_found = score;
}

void check_stored_solution(const Record& record) {
  const Answer& stored = record.answer;
  const Replay replay = record.level->replay(*stored.solution);
  if (replay.fault.empty() && replay.score == stored.score.value_or(replay.score)) return;
  throw InputError(
      fmt::format("{}: the pack is damaged: its solution {}. `levelmill import` solves a pack's levels anew",
                  record.where,
                  replay.fault.empty() ? fmt::format("comes to {}, not {}", replay.score, *stored.score)
                                       : "does not work: " + replay.fault));
}

}  // namespace levelmill
