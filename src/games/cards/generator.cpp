#include "games/cards/generator.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <bit>

#include "base/fixed_log.h"
#include "games/cards/cards.h"
#include "games/cards/level.h"
#include "games/cards/magnitude.h"
#include "games/cards/memory_turn.h"
#include "games/cards/rating/features.h"
#include "games/cards/space.h"
#include "games/plan_stop.h"

namespace levelmill::cards {
namespace {

// For one candidate: some ten seconds of one core. Fixed, since a pack must not depend on the machine.
constexpr Limits kCandidateLimits{.work = uint64_t{1} << 31, .memory_bytes = uint64_t{2} << 30};

// What a plan's patience stands for: about half a second.
constexpr uint64_t kPatientWork = 1 << 27;
constexpr uint64_t kLeastPatience = 4;
// About what it takes to rate a level that has illegal layouts.
constexpr uint64_t kLegalSamplingWork = 1 << 22;

// How to pace a set, by how much choice its levels hold.
struct Pace {
  int bits;  // up to so many, counting log2(kinds) for each free cell
  uint64_t candidates_a_block;
  uint64_t patience;  // at most
  uint64_t most_enumerated_blocks;
};
constexpr Pace kPaces[] = {
    {32, 16, 256, 250'000}, {64, 4, 128, 100'000}, {128, 1, 128, 5'000}, {INT32_MAX, 1, 64, 64}};

// A block that is closing in on its aim may be so many times as long.
constexpr uint64_t kSteeredBlocks = 2;
constexpr int64_t kNoLevel = INT64_MAX;

int64_t distance(int64_t value, Range range) {
  const int64_t low = std::clamp<int64_t>(range.low, INT32_MIN, INT32_MAX);
  const int64_t high = std::clamp<int64_t>(range.high, INT32_MIN, INT32_MAX);
  return std::max<int64_t>({0, low - value, value - high});
}

Answer solve_in_turn(const CardLevel& level, Budget& budget) {
  const MemoryTurn turn(budget);
  return level.solve({}, budget);
}

// Whether the level leaves nothing to do: any layout is perfect, or the empty board is.
bool starts_solved(const CardLevel& level, const Answer& answer) {
  if (!answer.score) return false;
  const Puzzle& puzzle = level.puzzle();
  if (puzzle.optional) {
    const Replay untouched = level.replay({puzzle.fixed.begin(), puzzle.fixed.end()});
    return untouched.fault.empty() && untouched.score == *answer.score;
  }
  return answer.solutions == (answer.layouts ? *answer.layouts : level.problem().layouts());
}

class CardGenerator final : public Generator {
 public:
  CardGenerator(const Field& set, Request request, const Limits& limits)
      : request_(std::move(request)), space_(set), limits_(limits) {
    const int free = space_.most_free_cells();
    const size_t kinds = space_.kinds().size();
    // A short hand adds "empty" to the kinds.
    Count most_layouts = 1;
    for (int cell = 0; cell < free; ++cell) most_layouts *= kinds + 1;
    const int bits = static_cast<int>(int64_t{free} * fixed_log2(std::max<size_t>(kinds, 2)) / kLogOne);
    pace_ = *std::ranges::find_if(kPaces, [&](const Pace& pace) { return bits <= pace.bits; });

    plan_.frame = std::make_shared<CardLevel>(space_.blank());
    plan_.scores = any_score_range(*space_.blank().rules, space_.blank().board);
    plan_.solutions_bits =
        request_.solutions.high == Range{}.high
            ? most_layouts.bits()
            : std::min<size_t>(most_layouts.bits(), std::bit_width<uint64_t>(request_.solutions.high));
    plan_.advice = "widen the ranges, or allow more fixed cards, holes or hands";
    plan_.warnings = space_.warnings();
    plan_.patience = pace_.patience;
    if (free == 0) {
      plan_.impossible =
          "with this symmetry, no number of holes, fixed cards and cells of terrain in their ranges leaves "
          "cells "
          "that the hand fills";
    } else if (request_.solutions.high < 1) {
      plan_.impossible = "every card level with a legal layout has a perfect one";
    } else if (bits > kPaces[0].bits && !probe_patience()) {
      probe_reach();
    }
    PlanStop::throw_if_set();
    if (const std::optional<uint64_t> size =
            space_.number_candidates(pace_.most_enumerated_blocks * pace_.candidates_a_block)) {
      plan_.enumeration_size = *size;
      plan_.enumeration_blocks = (*size + pace_.candidates_a_block - 1) / pace_.candidates_a_block;
    }
  }

  const Plan& plan() const override { return plan_; }

  // Where a fresh draw misses its aim, small changes follow that keep whatever comes nearer. Only the one
  // that hits is kept, so that a pack gets no run of near-copies.
  void sample(Block& block, std::span<const Aim> aims) const override {
    Random random(request_.key, block.number);
    const bool steers = !request_.score.unbounded() || !request_.difficulty.unbounded();
    const Aim* aim = &pick_aim(aims, random);
    std::optional<Space::Draft> nearest;
    int64_t least_miss = kNoLevel;
    uint64_t work = 0;
    for (uint64_t i = 0; i < pace_.candidates_a_block * (nearest ? kSteeredBlocks : 1); ++i) {
      const bool fresh = !nearest || random.below(4) == 0;
      std::optional<Space::Draft> draft = fresh ? space_.draw(random) : space_.vary(*nearest, random);
      const int64_t miss = consider(block, draft, *aim, fresh, work);
      if (miss == 0) {
        aim = &pick_aim(aims, random);
        nearest.reset();
        least_miss = kNoLevel;
      } else if (steers && miss < kNoLevel && miss <= least_miss) {
        nearest = std::move(draft);
        least_miss = miss;
      }
    }
    // However slow the blocks, a few in a row must fail before the set is given up.
    const uint64_t heaviest = out_of_reach_ ? plan_.patience : plan_.patience / kLeastPatience;
    block.weight = std::clamp<uint64_t>(
        work * plan_.patience / (out_of_reach_ ? limits_.work : 2 * kPatientWork), 1, heaviest);
  }

  void enumerate(Block& block) const override {
    const Permutation scrambled(plan_.enumeration_size, request_.key);
    const uint64_t first = block.number * pace_.candidates_a_block;
    uint64_t work = 0;
    for (uint64_t i = first; i < std::min(first + pace_.candidates_a_block, plan_.enumeration_size); ++i) {
      consider(block, space_.candidate(scrambled(i)), {}, true, work);
    }
  }

 private:
  // What a large level costs depends on its rules, so a few are tried. False where they are not quickly
  // proven.
  bool probe_patience() {
    constexpr uint64_t kProbes = 4;
    Random random(request_.key, UINT64_MAX);
    Budget budget({.work = kPatientWork / 4, .memory_bytes = limits_.memory_bytes}, PlanStop::flag());
    plan_.patience = kLeastPatience;
    for (uint64_t probe = 0; probe < kProbes; ++probe) {
      const std::optional<Space::Draft> draft = space_.draw(random);
      if (draft && !solve_in_turn(CardLevel(space_.build(*draft)), budget).proven()) return false;
    }
    const uint64_t work_a_block = budget.spent() * pace_.candidates_a_block / kProbes + 1;
    plan_.patience = std::clamp(kPatientWork / work_a_block, kLeastPatience, pace_.patience);
    return true;
  }

  // Where two candidates both fail with half the usual work, the rest get only a short try each.
  void probe_reach() {
    constexpr uint64_t kShortTry = kPatientWork / 2;
    std::array<bool, 2> failed{};
    const std::atomic<bool>* stop = PlanStop::flag();
    tbb::parallel_for(size_t{0}, failed.size(), [&](size_t probe) {
      Random random(request_.key, UINT64_MAX - 1 - probe);
      Budget budget({.work = limits_.work / 2, .memory_bytes = limits_.memory_bytes}, stop);
      const std::optional<Space::Draft> draft = space_.draw(random);
      failed[probe] = draft && !solve_in_turn(CardLevel(space_.build(*draft)), budget).proven();
    });
    out_of_reach_ = failed[0] && failed[1];
    if (!out_of_reach_) return;
    limits_.work = std::min(limits_.work, kShortTry);
    plan_.advice =
        "its levels are too large to prove within the work that a candidate gets; use a smaller board, fewer "
        "kinds "
        "of card, or more fixed cards and holes";
  }

  // Whether its difficulty is all that fails the request, as a recipe shows before the level is rated.
  bool is_too_easy(const CardLevel& level, const Answer& answer, const Request& request) const {
    return request.depth == RatingDepth::reasoned && request.difficulty.low > hardest_by_recipe_ &&
           answer.score && answer.solutions && request.score.contains(*answer.score) &&
           request.solutions.contains(answer.solutions->saturated()) &&
           has_perfect_recipe(level.identity(), static_cast<int32_t>(*answer.score));
  }

  // Solves and rates a candidate, and says how far it lies from the aim. It is kept where it hits the aim or,
  // with `keep_misses`, where it merely suits the request.
  int64_t consider(Block& block, const std::optional<Space::Draft>& draft, const Aim& aim, bool keep_misses,
                   uint64_t& work) const {
    constexpr int64_t kDifficultyAPoint = 128;  // the score comes first
    const auto unfit = [&] {
      ++block.tally.unfit;
      return kNoLevel;
    };
    ++block.tally.proposed;
    if (!draft) return unfit();
    const CardLevel level(space_.build(*draft));
    Budget budget(limits_, block.stop);
    const Answer answer = solve_in_turn(level, budget);
    // By how much a limit is passed depends on the threads.
    work += answer.proven() ? std::min(budget.spent(), limits_.work) : limits_.work;
    if (starts_solved(level, answer)) return unfit();

    const Range scores = aim.score.within(request_.score);
    const Range difficulties = aim.difficulty.within(request_.difficulty);
    std::optional<Request> aimed;
    if (!keep_misses) {
      aimed = request_;
      aimed->score = scores;
      aimed->difficulty = difficulties;
    }
    if (is_too_easy(level, answer, aimed ? *aimed : request_)) {
      ++block.tally.difficulty;
      return distance(*answer.score, scores) * kDifficultyAPoint + distance(0, difficulties);
    }
    const Offered offered = offer(block, game(), aimed ? *aimed : request_, level, answer);
    if (offered.difficulty && !level.problem().all_legal()) work += kLegalSamplingWork;
    if (!answer.score || !answer.solutions || !request_.solutions.contains(answer.solutions->saturated()))
      return kNoLevel;
    return distance(*answer.score, scores) * kDifficultyAPoint +
           (offered.difficulty ? distance(*offered.difficulty, difficulties) : 0);
  }

  Request request_;
  int hardest_by_recipe_ = hardest_by_recipe(request_.model);
  Space space_;
  Limits limits_;  // for one candidate
  bool out_of_reach_ = false;
  Pace pace_{};
  Plan plan_;
};

}  // namespace

std::unique_ptr<Generator> make_generator(const Field& set, const Request& request) {
  return make_generator_within(set, request, kCandidateLimits);
}

std::unique_ptr<Generator> make_generator_within(const Field& set, const Request& request,
                                                 const Limits& limits) {
  return std::make_unique<CardGenerator>(set, request, limits);
}

}  // namespace levelmill::cards
