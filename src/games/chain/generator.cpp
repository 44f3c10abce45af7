#include "games/chain/generator.h"

#include <algorithm>

#include "base/error.h"
#include "games/chain/chain.h"
#include "games/chain/enumeration.h"
#include "games/chain/features.h"
#include "games/chain/goal.h"
#include "games/chain/growing.h"
#include "games/chain/level.h"
#include "games/chain/planting.h"
#include "games/chain/solver.h"
#include "games/chain/steering.h"

namespace levelmill::chain {
namespace {

// All work is in the search's steps, of about 10 ns each.
constexpr uint64_t kBlockSteps = 1 << 18;
constexpr uint64_t kPatienceSteps = 1 << 25;
constexpr uint64_t kEnumerationSteps = uint64_t{1} << 35;
constexpr uint64_t kLongCountSteps = 1 << 21;
constexpr uint64_t kStepsPerCandidate = 64;  // besides its search
constexpr uint64_t kStepsPerRowPiece = 32;
constexpr int kAlwaysCounted = 14;  // so few pieces take under kLongCountSteps, whatever their links
constexpr int kAlwaysCountedWithoutReversing = 10;  // where the memo tells five headings apart
constexpr int kOftenCounted = 25;
constexpr int64_t kMostBySearch = 4096;  // more orders than that are counted by sweeps

// Whether levels are grown piece by piece, and not planted and repainted.
bool is_grown(const Recipe& recipe) { return !recipe.reverse && recipe.all_match(); }

Effort effort_for(const Recipe& recipe, Range solutions) {
  const auto pieces = static_cast<uint64_t>(recipe.pieces.high);
  if (is_grown(recipe)) {
    const uint64_t per_count =
        4 * pieces * pieces * pieces + 1024 + 256 * std::clamp<int64_t>(solutions.low, 1, kMostBySearch);
    return {.per_count = per_count, .for_solutions = 64 * per_count, .for_difficulty = 64 * per_count};
  }
  const uint64_t per_few = 16 * pieces * pieces + 1024;
  if (solutions.low > kMostBySearch) {
    return {.per_count = per_few, .per_sweep = 1 << 24, .for_solutions = 1 << 26, .for_difficulty = 1 << 26};
  }
  const uint64_t per_count = per_few + 64 * std::max<int64_t>(solutions.low, 1);
  const bool any_number = solutions.low <= 1 && solutions.high == INT64_MAX;
  return {.per_count = per_count,
          .for_solutions = (any_number ? 8 : 48) * per_count,
          .for_difficulty = 64 * per_count};
}

std::string advice_for(const Recipe& recipe, const Request& request) {
  std::string advice;
  const auto add = [&](std::string_view clause) { (advice += advice.empty() ? "" : ", and ") += clause; };
  if (request.solutions.low > 1) add("many solutions need more pieces (but few enough to count)");
  if (request.solutions.high != INT64_MAX) {
    add(is_grown(recipe)
            ? "few solutions need fewer pieces or a larger board (and a symmetric figure needs a start, "
              "since its orders have mirror images)"
            : "few solutions need more shapes and colours, or fewer pieces");
  }
  if (!request.difficulty.unbounded()) add("the difficulty within reach rises with the number of pieces");
  if (request.lesson.teaches) add("the harder techniques need more pieces");
  if (request.lesson.allows != TechniqueSet::all())
    add("few techniques need fewer pieces, or more shapes and colours");
  return advice.empty() ? "try a larger board, or more shapes and colours" : advice;
}

class ChainGenerator final : public Generator {
 public:
  ChainGenerator(const Field& set, const Request& request)
      : recipe_(read_recipe(set)),
        request_(narrowed_by_lesson(request, recipe_)),
        effort_(effort_for(recipe_, request_.solutions)),
        enumeration_(recipe_) {
    plan_.frame = std::make_shared<ChainLevel>(
        frame_layout(recipe_.rows, recipe_.columns, recipe_.jump, recipe_.reverse, !recipe_.free_start));
    const bool any_number = request_.solutions.high == INT64_MAX;
    plan_.solutions_bits =
        std::bit_width(static_cast<uint64_t>(std::max<int64_t>(request.solutions.high, 1)));
    plan_.may_be_unproven =
        any_number &&
        recipe_.pieces.high > (recipe_.reverse ? kAlwaysCounted : kAlwaysCountedWithoutReversing);
    plan_.patience = std::max<uint64_t>(kPatienceSteps / block_steps(), 2);
    plan_.impossible = why_impossible(recipe_, request.solutions);
    if (plan_.impossible.empty()) plan_.impossible = why_unteachable(request, recipe_);
    plan_.advice = advice_for(recipe_, request);
    if (plan_.impossible.empty()) plan_enumeration();
  }

  const Plan& plan() const override { return plan_; }

  void sample(Block& block, std::span<const Aim> aims) const override {
    if (!plan_.impossible.empty()) return;
    Random random(request_.key, block.number);
    Effort effort = effort_;
    effort.stop = block.stop;
    uint64_t steps = 0;
    while (steps < kBlockSteps && !stopped(block)) {
      ++block.tally.proposed;
      const std::optional<Candidate> candidate = propose(aims, effort, random, steps);
      if (!candidate) {
        ++block.tally.unfit;
        continue;
      }
      Found found = candidate->found;
      if (!found.complete && request_.solutions.high == INT64_MAX)
        found = count_at_length(candidate->layout, steps);
      if (found.complete && found.orders == 0)
        throw InternalError("the chain solver finds no order in a level that was built around one");
      found.first = candidate->found.first;
      found.orders = std::max<uint64_t>(found.orders, 1);
      finish(block, candidate->layout, found, steps);
    }
    block.weight = std::max<uint64_t>(steps / block_steps(), 1);
  }

  void enumerate(Block& block) const override {
    const Permutation scramble(enumeration_.size(), request_.key);
    const uint64_t first = block.number * enumeration_block_;
    uint64_t steps = 0;
    for (uint64_t i = first; i < std::min(first + enumeration_block_, enumeration_.size()) && !stopped(block);
         ++i) {
      const std::optional<Layout> layout = enumeration_.layout(scramble(i));
      if (!layout) continue;
      ++block.tally.proposed;
      finish(block, *layout, count_at_length(*layout, steps), steps);
    }
  }

 private:
  static bool stopped(const Block& block) { return block.stop != nullptr && *block.stop; }

  uint64_t block_steps() const { return std::max(effort_.for_solutions, kBlockSteps); }

  std::optional<Candidate> propose(std::span<const Aim> aims, const Effort& effort, Random& random,
                                   uint64_t& steps) const {
    if (is_grown(recipe_)) {
      return grow(recipe_, request_, pick_aim(aims, random).difficulty, effort, random, steps);
    }
    std::optional<Draft> draft = plant(recipe_, random, steps);
    if (!draft) return std::nullopt;
    Found found = steer(*draft, request_, pick_aim(aims, random).difficulty, effort, random, steps);
    found.first = draft->path();
    return Candidate{draft->layout(), found};
  }

  // The longest count that is worth a try.
  Found count_at_length(const Layout& layout, uint64_t& steps) const {
    const bool hopeful = layout.size <= kOftenCounted || request_.solutions.high != INT64_MAX;
    const uint64_t allowed =
        hopeful ? std::min(kLongCountSteps, uint64_t{256} << std::min(layout.size, 16)) : effort_.per_count;
    const Found found = count_orders(graph_of(layout), request_.solutions.high, allowed);
    steps += found.steps + kStepsPerCandidate;
    return found;
  }

  void finish(Block& block, const Layout& layout, const Found& found, uint64_t& steps) const {
    if (found.orders == 0) {
      ++(found.complete ? block.tally.unfit : block.tally.unproven);
      return;
    }
    // A stored rating must not rest on the planted order, which no solver need find again.
    if (!found.complete && request_.solutions.high == INT64_MAX && !finds_own_order(Canonical(layout))) {
      ++block.tally.unproven;
      return;
    }
    Answer answer{.solvable = true, .solution = layout.solution_of(found.first)};
    (found.complete ? answer.solutions : answer.solutions_at_least) = found.orders;
    offer(block, game(), request_, ChainLevel(layout), answer);
    steps += steps_to_rate(layout, found);
  }

  uint64_t steps_to_rate(const Layout& layout, const Found& found) const {
    if (found.orders == 0 || found.orders > static_cast<uint64_t>(request_.solutions.high)) return 0;
    return kStepsPerRowPiece * layout.size * (found.orders == 1 ? 1 : layout.size / 2 + 1);
  }

  // Tries a few candidates, to size the blocks and to see whether the whole would take too long.
  void plan_enumeration() {
    if (enumeration_.size() > kEnumerationSteps / kStepsPerCandidate) return;
    const Permutation scramble(enumeration_.size(), Digest{});
    uint64_t steps = 0;
    uint64_t tried = 0;
    for (; tried < std::min<uint64_t>(enumeration_.size(), 256) && steps < kLongCountSteps; ++tried) {
      const std::optional<Layout> layout = enumeration_.layout(scramble(tried));
      const uint64_t rating =
          layout ? steps_to_rate(*layout, count_at_length(*layout, steps)) : kStepsPerCandidate;
      steps += rating;
    }
    const uint64_t each = steps / tried;
    if (enumeration_.size() > kEnumerationSteps / each) return;
    enumeration_block_ = std::max<uint64_t>(kBlockSteps / each, 1);
    plan_.enumeration_blocks = (enumeration_.size() + enumeration_block_ - 1) / enumeration_block_;
    plan_.enumeration_size = enumeration_.size();
  }

  Recipe recipe_;
  Request request_;
  Effort effort_;
  Enumeration enumeration_;
  uint64_t enumeration_block_ = 1;  // candidates
  Plan plan_;
};

}  // namespace

std::unique_ptr<Generator> make_generator(const Field& set, const Request& request) {
  return std::make_unique<ChainGenerator>(set, request);
}

}  // namespace levelmill::chain
