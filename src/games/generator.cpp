#include "games/generator.h"

#include "games/storage.h"

namespace levelmill {

const Aim& pick_aim(std::span<const Aim> aims, Random& random) {
  uint64_t total = 0;
  for (const Aim& aim : aims) total += aim.need;
  uint64_t drawn = random.below(total);
  for (const Aim& aim : aims) {
    if (drawn < aim.need) return aim;
    drawn -= aim.need;
  }
  return aims.back();
}

Offered offer(Block& block, const Game& game, const Request& request, const Level& level,
              const Answer& answer) {
  const auto drop = [](uint64_t& stage, std::optional<uint8_t> difficulty = {}) {
    ++stage;
    return Offered{false, difficulty};
  };
  Tally& tally = block.tally;
  if (answer.solvable == false) return drop(tally.unfit);
  if (!answer.solution || (game.objective != Objective::none && !answer.score)) return drop(tally.unproven);
  if (answer.score && !request.score.contains(*answer.score)) return drop(tally.score);
  if (answer.solutions) {
    if (!request.solutions.contains(answer.solutions->saturated())) return drop(tally.solutions);
  } else {
    const int64_t at_least = answer.solutions_at_least.value_or(1).saturated();
    if (at_least > request.solutions.high) return drop(tally.solutions);
    const bool surely_in_range = at_least >= request.solutions.low && request.solutions.high == Range{}.high;
    if (!surely_in_range || !block.rows.column(column::kUnproven)) return drop(tally.unproven);
  }
  const Rating rating = level.rate(answer, request.depth);
  const uint8_t difficulty = request.model.difficulty(rating.features);
  if (!request.difficulty.contains(difficulty)) return drop(tally.difficulty, difficulty);
  if (!request.lesson.admits(level, answer, rating.techniques)) return drop(tally.technique, difficulty);
  store_level({block.rows, block.rows.add_row()}, game, level, answer, rating, difficulty);
  return {true, difficulty};
}

}  // namespace levelmill
