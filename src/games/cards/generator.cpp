#include "games/cards/generator.h"

#include <algorithm>
#include <bit>

#include "base/fixed_log.h"
#include "games/cards/cards.h"
#include "games/cards/level.h"
#include "games/cards/space.h"

namespace levelmill::cards {
namespace {

// For one candidate: some ten seconds of one core. Fixed, since a pack must not depend on the machine.
constexpr Limits kCandidateLimits{.work = uint64_t{1} << 31, .memory_bytes = uint64_t{2} << 30};

// How to pace a set, by how much choice its levels hold.
struct Pace {
  int bits;  // up to so many, counting log2(kinds) for each free cell
  uint64_t candidates_a_block;
  uint64_t patience;
  uint64_t most_census_blocks;
};
constexpr Pace kPaces[] = {
    {32, 16, 256, 250'000}, {64, 4, 128, 100'000}, {128, 1, 64, 5'000}, {INT32_MAX, 1, 8, 64}};

// No layout of any level scores outside it.
Range score_range(const Space& space) {
  const Puzzle& blank = space.blank();
  const int directions = blank.rules->neighbours == Neighbours::king
                             ? kMaxNeighbours
                             : static_cast<int>(blank.board.side_steps(0).size());
  Range card{0, 0};
  for (const Card& kind : blank.rules->cards) {
    const Range mood = mood_range(kind.scoring, directions);
    const int64_t pity = int64_t{directions} * kind.scoring.likes_unhappy;
    card = {std::min(card.low, mood.low + std::min<int64_t>(0, pity)),
            std::max(card.high, mood.high + std::max<int64_t>(0, pity))};
  }
  return {card.low * blank.board.size(), card.high * blank.board.size()};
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
    plan_.scores = score_range(space_);
    plan_.solutions_bits =
        request_.solutions.high == Range{}.high
            ? most_layouts.bits()
            : std::min<size_t>(most_layouts.bits(), std::bit_width<uint64_t>(request_.solutions.high));
    plan_.patience = pace_.patience;
    plan_.advice = "widen the ranges, or allow more fixed cards, holes or hands";
    if (free == 0) {
      plan_.impossible =
          "with this symmetry, no number of holes and fixed cards in their ranges leaves cells that the hand "
          "fills";
    } else if (request_.solutions.high < 1) {
      plan_.impossible = "every card level has a perfect layout";
    }
    if (const std::optional<uint64_t> size =
            space_.take_census(pace_.most_census_blocks * pace_.candidates_a_block)) {
      plan_.census_size = *size;
      plan_.census_blocks = (*size + pace_.candidates_a_block - 1) / pace_.candidates_a_block;
    }
  }

  const Plan& plan() const override { return plan_; }

  void sample(Block& block, std::span<const Aim> /*aims*/) const override {
    Random random(request_.key, block.number);
    for (uint64_t i = 0; i < pace_.candidates_a_block; ++i) consider(block, space_.draw(random));
  }

  void enumerate(Block& block) const override {
    const Permutation scrambled(plan_.census_size, request_.key);
    const uint64_t first = block.number * pace_.candidates_a_block;
    for (uint64_t i = first; i < std::min(first + pace_.candidates_a_block, plan_.census_size); ++i) {
      consider(block, space_.candidate(scrambled(i)));
    }
  }

 private:
  void consider(Block& block, std::optional<Puzzle> puzzle) const {
    ++block.tally.proposed;
    if (!puzzle) {
      ++block.tally.unfit;
      return;
    }
    const CardLevel level(std::move(*puzzle));
    Budget budget(kCandidateLimits, block.stop);
    const Answer answer = level.solve({}, budget);
    if (answer.solutions == answer.layouts) {
      ++block.tally.unfit;  // any layout is perfect, so it is solved from the start
    } else {
      offer(block, game(), request_, level, answer);
    }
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
