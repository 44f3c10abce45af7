// Holding a level's claims against what a solver and the referee found.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "levels/record.h"

namespace levelmill {

// From best to worst.
enum class Verdict : uint8_t { confirmed, unproven, refuted, invalid };
inline constexpr std::string_view kVerdictNames[] = {"confirmed", "unproven", "refuted", "invalid"};
constexpr std::string_view name_of(Verdict verdict) { return kVerdictNames[static_cast<size_t>(verdict)]; }

struct Finding {
  Verdict verdict;
  std::string sentence;
};

struct Judgement {
  Verdict verdict = Verdict::confirmed;  // the worst of the findings
  std::vector<Finding> findings;
  std::optional<Replay> claimed_solution;
  bool beaten = false;  // the truth's solution is better than a claim, and worth drawing
};

// A confirmed claim gets a sentence only on request, since packs hold millions.
enum class Wording : bool { failures, all };

// Whether it claims a score or a count, and not only a bound or a solution. `solvable = false` is a count of
// 0.
bool claims_a_result(const Record& record);

// Whether a claimed solution is offered as the best found, and not as the best.
inline bool claims_only_best_found(const Answer& claims) {
  return (claims.score_bound || claims.best_found) && !claims.score;
}

// Whether a level is refuted for not claiming a result.
enum class Claims : bool { optional, required };

// `truth` has passed check_answer().
Judgement judge(const Record& claimed, const Answer& truth, Wording wording,
                Claims claims = Claims::optional);

// "par or count": the results that a level of this game can claim.
std::string claimable_results(const Game& game);

}  // namespace levelmill
