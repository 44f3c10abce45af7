#include "levels/verdict.h"

#include <fmt/format.h>

#include <map>

#include "base/text.h"
#include "games/storage.h"

namespace levelmill {
namespace {

class Judge {
 public:
  Judge(const Record& claimed, const Answer& truth, Wording wording)
      : record_(claimed), game_(*claimed.game), claims_(claimed.answer), truth_(truth), wording_(wording) {}

  Judgement run(Claims required) {
    if (claims_.solution) result_.claimed_solution = replay_claim();
    gather_scores();
    check_solvable();
    if (claims_.score) check_score(game_.score_key, *claims_.score);
    if (claims_.score_bound) check_bound(*claims_.score_bound);
    if (claims_.solutions) check_solutions(*claims_.solutions);
    if (claims_.solutions_at_least) check_solutions_at_least(*claims_.solutions_at_least);
    if (claims_.solution) check_solution(*result_.claimed_solution);
    if (claims_.best_found) check_best_found(*claims_.best_found);
    if (claims_.histogram) check_histogram(*claims_.histogram);
    check_medals(record_.medals);
    if (record_.stored_id && *record_.stored_id != record_.level->id()) {
      refute("The stored id is not this level's, which is {}.", id_text(game_, record_.level->id()));
    }
    if (required == Claims::required && !claims_a_result(record_))
      refute("It claims no {}, and --require-claims asks for one.", claimable_results(game_));
    if (checked_ == 0 && !truth_.proven()) leave("The level makes no claim, and a limit ended its proof.");
    return std::move(result_);
  }

 private:
  template <class... Args>
  void find(Verdict verdict, fmt::format_string<Args...> format, Args&&... args) {
    ++checked_;
    result_.verdict = std::max(result_.verdict, verdict);
    if (verdict == Verdict::confirmed && wording_ == Wording::failures) return;
    result_.findings.push_back({verdict, fmt::format(format, std::forward<Args>(args)...)});
  }
  template <class... Args>
  void confirm(fmt::format_string<Args...> format, Args&&... args) {
    find(Verdict::confirmed, format, std::forward<Args>(args)...);
  }
  template <class... Args>
  void refute(fmt::format_string<Args...> format, Args&&... args) {
    find(Verdict::refuted, format, std::forward<Args>(args)...);
  }
  template <class... Args>
  void leave(fmt::format_string<Args...> format, Args&&... args) {
    find(Verdict::unproven, format, std::forward<Args>(args)...);
  }

  bool better(int64_t a, int64_t b) const { return is_better(game_, a, b); }
  bool unsolvable() const { return truth_.solvable == false; }
  bool claimed_solution_works() const {
    return result_.claimed_solution && result_.claimed_solution->fault.empty();
  }

  Replay replay_claim() const {
    // The referee has passed the solver's own solution already, and a pack mostly stores that one.
    if (claims_.solution == truth_.solution && (truth_.score || game_.objective == Objective::none))
      return {.score = truth_.score.value_or(0)};
    return record_.level->replay(*claims_.solution);
  }

  // The best score lies from `reached_` to `bound_`. A claimed solution that works is evidence too.
  void gather_scores() {
    if (game_.objective == Objective::none) return;
    bound_ = truth_.score ? truth_.score : truth_.score_bound;
    reached_ = truth_.score;
    if (!reached_ && truth_.solution) reached_ = record_.level->replay(*truth_.solution).score;
    if (claimed_solution_works() && (!reached_ || better(result_.claimed_solution->score, *reached_))) {
      reached_ = result_.claimed_solution->score;
    }
  }
  bool score_known() const { return reached_ && reached_ == bound_; }

  void check_solvable() {
    const bool solvable = truth_.solvable == true || claimed_solution_works();
    if (unsolvable()) {
      if (claims_.solvable == false) return confirm("It has no solution, as claimed.");
      return refute("It has no solution{}.",
                    claims_.solvable ? ", though it is claimed to" : ", and does not say solvable = false");
    }
    if (!solvable)
      return leave("A limit ended the search before it found a solution or showed that there is none.");
    if (claims_.solvable == false) {
      result_.beaten = true;
      refute("It is claimed to have no solution, but it has one.");
    } else if (claims_.solvable) {
      confirm("It can be solved, as claimed.");
    }
  }

  void check_score(std::string_view what, int64_t claim) {
    if (unsolvable()) return refute("The claimed {} of {} cannot be reached.", what, claim);
    if (reached_ && better(*reached_, claim)) {
      result_.beaten = true;
      return refute("The claimed {} of {} is beaten: {} can be reached{}.", what, claim, *reached_,
                    score_known() ? ", and that is the best" : "");
    }
    if (bound_ && better(claim, *bound_)) {
      return refute("The claimed {} of {} cannot be reached: {} {}.", what, claim,
                    score_known() ? "the best is" : "nothing is better than", *bound_);
    }
    if (score_known())
      return confirm("The claimed {} of {} holds: it can be reached, and nothing is better.", what, claim);
    leave("The claimed {} of {} is not proven: a limit ended the search{}.", what, claim,
          reached_ && bound_
              ? fmt::format(" with {} reached and nothing better than {} possible", *reached_, *bound_)
              : "");
  }

  void check_bound(int64_t claim) {
    if (reached_ && better(*reached_, claim)) {
      result_.beaten = true;
      return refute("{} = {} is false: {} can be reached.", game_.bound_key, claim, *reached_);
    }
    if (unsolvable() || (bound_ && !better(*bound_, claim)))
      return confirm("{} = {} holds.", game_.bound_key, claim);
    leave("{} = {} is not proven: a limit ended the search.", game_.bound_key, claim);
  }

  Count fewest_solutions() const {
    if (truth_.solutions) return *truth_.solutions;
    return std::max<Count>(truth_.solutions_at_least.value_or(0),
                           truth_.solution || claimed_solution_works() ? 1 : 0);
  }
  std::string known_solutions() const {
    const Count count = fewest_solutions();
    return fmt::format("{}{} {}{}", truth_.solutions ? "" : "at least ", digits(count), game_.solution_noun,
                       count == 1 ? "" : "s");
  }

  void check_solutions(const Count& claim) {
    if (truth_.solutions == claim) {
      ++checked_;
      if (wording_ == Wording::all) confirm("It has {}, as claimed.", known_solutions());
    } else if (truth_.solutions || fewest_solutions() > claim) {
      refute("It has {}, not the claimed {}.", known_solutions(), digits(claim));
    } else {
      leave("The claimed count of {} is not proven: a limit ended the count at {}.", digits(claim),
            known_solutions());
    }
  }

  void check_solutions_at_least(const Count& claim) {
    const Verdict verdict = fewest_solutions() >= claim ? Verdict::confirmed
                            : truth_.solutions          ? Verdict::refuted
                                                        : Verdict::unproven;
    find(verdict, "solutions_at_least = {} is {}: it has {}.", digits(claim), name_of(verdict),
         known_solutions());
  }

  void check_solution(const Replay& replay) {
    if (!replay.fault.empty()) return refute("The claimed solution does not work: {}.", replay.fault);
    if (game_.objective == Objective::none || claims_only_best_found(claims_))
      return confirm("The claimed solution works.");
    if (better(*reached_, replay.score)) {
      result_.beaten = true;
      return refute("The claimed solution works, but it comes to {} and {} can be reached.", replay.score,
                    *reached_);
    }
    if (claims_.score && *claims_.score != replay.score) {
      return refute("The claimed solution comes to {}, not the claimed {}.", replay.score, *claims_.score);
    }
    if (score_known()) return confirm("The claimed solution works, and comes to {}.", replay.score);
    leave("The claimed solution works and comes to {}, but a limit ended the proof that none is better.",
          replay.score);
  }

  // It is the score of the claimed solution. With none, it claims that a solution is at least that good.
  void check_best_found(int64_t claim) {
    if (claimed_solution_works()) {
      const int64_t score = result_.claimed_solution->score;
      if (score == claim) return confirm("best_found = {} is the claimed solution's score.", claim);
      return refute("best_found = {} is false: the claimed solution comes to {}.", claim, score);
    }
    if (unsolvable() || (bound_ && better(claim, *bound_)))
      return refute("best_found = {} cannot be reached.", claim);
    if (reached_ && !better(claim, *reached_)) return confirm("best_found = {} can be matched.", claim);
    leave("best_found = {} is not proven: a limit ended the search.", claim);
  }

  void check_histogram(const Histogram& claim) {
    if (!truth_.histogram) return leave("The claimed histogram is not proven: it is beyond the limits.");
    std::map<int64_t, std::pair<Count, Count>> both;
    for (const auto& [score, count] : claim) both[score].first = count;
    for (const auto& [score, count] : *truth_.histogram) both[score].second = count;
    for (const auto& [score, counts] : both) {
      if (counts.first == counts.second) continue;
      return refute("The claimed histogram is wrong: the layouts that score {} number {}, not {}.", score,
                    digits(counts.second), digits(counts.first));
    }
    confirm("The claimed histogram holds.");
  }

  void check_medals(const MedalScores& medals) {
    std::vector<int64_t> scores;
    for (const auto& score : {medals.pass, medals.good, medals.perfect}) {
      if (score) scores.push_back(*score);
    }
    if (scores.empty()) return;
    if (!std::ranges::is_sorted(scores))
      refute("The medals are out of order: pass, good and perfect must not fall.");
    if (medals.perfect) return check_score("perfect medal", *medals.perfect);
    if (bound_ && better(scores.back(), *bound_))
      refute("A medal of {} cannot be reached: nothing is better than {}.", scores.back(), *bound_);
  }

  const Record& record_;
  const Game& game_;
  const Answer& claims_;
  const Answer& truth_;
  Wording wording_;
  Judgement result_;
  int checked_ = 0;
  std::optional<int64_t> reached_;
  std::optional<int64_t> bound_;
};

}  // namespace

bool claims_a_result(const Record& record) {
  const Answer& claims = record.answer;
  return claims.score || claims.solutions || claims.histogram || claims.solvable == false ||
         record.medals.perfect;
}

Judgement judge(const Record& claimed, const Answer& truth, Wording wording, Claims claims) {
  return Judge(claimed, truth, wording).run(claims);
}

std::string claimable_results(const Game& game) {
  return game.objective == Objective::none ? "count" : fmt::format("{} or count", game.score_key);
}

}  // namespace levelmill
