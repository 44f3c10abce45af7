#include "games/cards/generator.h"

#include <algorithm>
#include <bit>

#include "base/fixed_log.h"
#include "games/cards/cards.h"
#include "games/cards/level.h"
#include "games/cards/magnitude.h"
#include "games/cards/space.h"
#include "games/storage.h"

namespace levelmill::cards {
namespace {

// For one candidate: some ten seconds of one core. Fixed, since a pack must not depend on the machine.
constexpr Limits kCandidateLimits{.work = uint64_t{1} << 31, .memory_bytes = uint64_t{2} << 30};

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

class CardGenerator final : public Generator {
 public:
  CardGenerator(const Field& set, Request request) : request_(std::move(request)), space_(set) {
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
    plan_.patience = bits <= kPaces[0].bits ? pace_.patience : probe_patience();
    plan_.advice = "widen the ranges, or allow more fixed cards, holes or hands";
    if (free == 0) {
      plan_.impossible =
          "with this symmetry, no number of holes and fixed cards in their ranges leaves cells that the hand "
          "fills";
    } else if (request_.solutions.high < 1) {
      plan_.impossible = "every card level has a perfect layout";
    }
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
    for (uint64_t i = 0; i < pace_.candidates_a_block * (nearest ? kSteeredBlocks : 1); ++i) {
      const bool fresh = !nearest || random.below(4) == 0;
      std::optional<Space::Draft> draft = fresh ? space_.draw(random) : space_.vary(*nearest, random);
      const int64_t miss = consider(block, draft, *aim, fresh);
      if (miss == 0) {
        aim = &pick_aim(aims, random);
        nearest.reset();
        least_miss = kNoLevel;
      } else if (steers && miss < kNoLevel && miss <= least_miss) {
        nearest = std::move(draft);
        least_miss = miss;
      }
    }
  }

  void enumerate(Block& block) const override {
    const Permutation scrambled(plan_.enumeration_size, request_.key);
    const uint64_t first = block.number * pace_.candidates_a_block;
    for (uint64_t i = first; i < std::min(first + pace_.candidates_a_block, plan_.enumeration_size); ++i) {
      consider(block, space_.candidate(scrambled(i)), {}, true);
    }
  }

 private:
  // What a large level costs depends on its rules, so a few are tried.
  uint64_t probe_patience() const {
    constexpr uint64_t kProbes = 4;
    constexpr uint64_t kPatientWork = 1 << 27;
    constexpr uint64_t kLeastPatience = 4;
    Random random(request_.key, UINT64_MAX);
    Budget budget({.work = kPatientWork / 4, .memory_bytes = kCandidateLimits.memory_bytes});
    for (uint64_t probe = 0; probe < kProbes; ++probe) {
      const std::optional<Space::Draft> draft = space_.draw(random);
      if (draft && !CardLevel(space_.build(*draft)).solve({}, budget).proven()) return kLeastPatience;
    }
    const uint64_t work_a_block = budget.spent() * pace_.candidates_a_block / kProbes + 1;
    return std::clamp(kPatientWork / work_a_block, kLeastPatience, pace_.patience);
  }

  // Solves and rates a candidate, and says how far it lies from the aim. It is kept where it hits the aim or,
  // with `keep_misses`, where it merely suits the request.
  int64_t consider(Block& block, const std::optional<Space::Draft>& draft, const Aim& aim,
                   bool keep_misses) const {
    constexpr int64_t kDifficultyAPoint = 128;  // the score comes first
    Tally& tally = block.tally;
    const auto drop = [](uint64_t& stage, int64_t miss = kNoLevel) {
      ++stage;
      return miss;
    };
    ++tally.proposed;
    if (!draft) return drop(tally.unfit);
    const CardLevel level(space_.build(*draft));
    Budget budget(kCandidateLimits, block.stop);
    const Answer answer = level.solve({}, budget);
    if (!answer.proven()) return drop(tally.unproven);
    // Where any layout is perfect, it is solved from the start.
    if (answer.solutions == answer.layouts) return drop(tally.unfit);
    const int64_t score_miss = distance(*answer.score, aim.score.within(request_.score)) * kDifficultyAPoint;
    const bool wrong_score = keep_misses ? !request_.score.contains(*answer.score) : score_miss > 0;
    if (!request_.solutions.contains(answer.solutions->saturated()))
      return drop(wrong_score ? tally.score : tally.solutions);
    if (wrong_score) return drop(tally.score, score_miss);

    const Rating rating = level.rate(answer);
    const uint8_t difficulty = request_.model.difficulty(rating.features);
    const int64_t miss = score_miss + distance(difficulty, aim.difficulty.within(request_.difficulty));
    if (keep_misses ? !request_.difficulty.contains(difficulty) : miss > 0)
      return drop(tally.difficulty, miss);
    store_level({block.rows, block.rows.add_row()}, game(), level, answer, rating, difficulty);
    return miss;
  }

  Request request_;
  Space space_;
  Pace pace_{};
  Plan plan_;
};

}  // namespace

std::unique_ptr<Generator> make_generator(const Field& set, const Request& request) {
  return std::make_unique<CardGenerator>(set, request);
}

}  // namespace levelmill::cards
