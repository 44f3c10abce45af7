// A walk goes from the start to a cleared board, each time by a random one of the moves that still win. For a
// player who picks among some of the moves, the product of winning / picked-among along a walk is an unbiased
// estimate of the chance of clearing the board. With one solution, one walk makes it exact.
#include "games/chain/features.h"

#include <algorithm>
#include <cmath>

#include "base/fixed_log.h"
#include "base/random.h"
#include "games/chain/solver.h"

namespace levelmill::chain {
namespace {

enum FeatureIndex : uint8_t {
  kRandomBits,
  kLookaheadBits,
  kCarefulBits,
  kGuesswork,
  kChoices,
  kLures,
  kHiddenMoves,
  kHardest,
  kTrialAndError,
  kWhatIfs,
  kWhatIfWork,
  kGuesses
};

constexpr int kBitSteps = 4;  // stored bytes for each unit of value
constexpr int kGuessworkSteps = 32;
constexpr int kCountSteps = 4;
constexpr int kMoveSteps = 16;
constexpr int kHardestSteps = 100;
constexpr int kTrialSteps = 16;
constexpr int kWorkSteps = 16;

// The feature `hardest`, in stored bytes, by technique.
constexpr uint8_t kHardness[std::size(kTechniques)] = {0, 25, 45, 56, 60, 60, 62, 74, 90};
// Where forced links are enough, `trial_and_error` grows slowly past a knee and stops at a ceiling, which
// keeps the difficulty under 80. In stored bytes.
constexpr int kKnee = 110;
constexpr int kCeiling = 117;
constexpr int kSlowdown = 6;
// Among several orders, reasoning counts in full where a careful player needs so much luck to do without it.
constexpr int kBitsForFullWeight = 8;

constexpr int kLookahead = 3;  // moves after the one in question
constexpr int kHorizon = 8;    // a wrong move that stays hidden so long counts as no longer
constexpr int kWalks = 8;
constexpr uint64_t kHuntSteps = 1 << 22;
constexpr uint64_t kWorkPerMove = 1 << 11;  // a move that is not seen to win by then counts as wrong

// Sums over the walks.
struct Totals {
  int walks = 0;
  double random_chance = 0;
  double lookahead_chance = 0;
  double careful_chance = 0;
  int choices = 0;
  int lures = 0;
  int wrong_moves = 0;
  int hidden_moves = 0;
};

class Walker {
 public:
  explicit Walker(const Graph& graph) : graph_(graph) {}

  const Totals& totals() const { return totals_; }
  uint64_t steps() const { return steps_; }

  // `turn(moves, left, depth)` gives the moves that win, and leaves one of them in order[depth].
  template <class Turn>
  void walk(const Order& order, Turn turn) {
    double random_chance = 1;
    double lookahead_chance = 1;
    double careful_chance = 1;
    Pieces left = graph_.all();
    Pieces moves = graph_.first_moves();
    Degrees degrees(graph_, left);
    int last = kNoPiece;
    for (int depth = 0; depth < graph_.size; ++depth) {
      const Pieces winning = several(moves) ? turn(moves, left, depth) : moves;
      if (winning != moves) {
        const double good = std::popcount(winning);
        const Wrong wrong = judge(last, moves ^ winning, left);
        random_chance *= good / (good + wrong.all);
        lookahead_chance *= good / (good + wrong.past_lookahead);
        careful_chance *= good / (good + wrong.stranding_nothing);
        totals_.choices += static_cast<int>(wrong.stranding_nothing != 0);
        totals_.lures += static_cast<int>((degrees.fewest(moves) & winning) == 0);
      }
      left ^= only(order[depth]);
      degrees.lower(graph_.links[order[depth]]);
      moves = graph_.moves(last, order[depth], left);
      last = order[depth];
    }
    ++totals_.walks;
    totals_.random_chance += random_chance;
    totals_.lookahead_chance += lookahead_chance;
    totals_.careful_chance += careful_chance;
    steps_ += graph_.size;
  }

 private:
  struct Wrong {
    int all = 0;
    int past_lookahead = 0;
    int stranding_nothing = 0;
  };

  Wrong judge(int from, Pieces moves, Pieces left) {
    Wrong wrong;
    for (const int piece : Each{moves}) {
      const Pieces rest = left ^ only(piece);
      const int hidden = longest_run(from, piece, rest, kHorizon);
      ++wrong.all;
      wrong.past_lookahead += static_cast<int>(hidden >= kLookahead);
      wrong.stranding_nothing +=
          static_cast<int>(safe_moves(graph_, graph_.moves(from, piece, rest), rest) != 0);
      totals_.hidden_moves += hidden;
    }
    totals_.wrong_moves += wrong.all;
    return wrong;
  }

  // The most moves that can follow, up to `limit`.
  int longest_run(int from, int at, Pieces left, int limit) {
    ++steps_;
    int longest = 0;
    for (Pieces moves = graph_.moves(from, at, left); moves != 0 && longest < limit;
         moves = without_first(moves)) {
      const int piece = first_of(moves);
      longest = std::max(longest, 1 + longest_run(at, piece, left ^ only(piece), limit - 1));
    }
    return longest;
  }

  const Graph& graph_;
  Totals totals_;
  uint64_t steps_ = 0;
};

// A search for the orders of a canonical layout, and the first that it found.
struct Guide {
  explicit Guide(const Graph& graph)
      : pruned(without_useless_links(graph)),
        search(fresh_search(pruned, 16 * kWorkPerMove)),
        first(hunt(search, {.steps = kHuntSteps})) {}

  Graph pruned;
  Search& search;
  Found first;
};

// Replaces `measured.guide` by the search's own order. Says whether it met a second order.
bool walk_many_orders(Walker& walker, const Graph& graph, Digest id, Measured& measured) {
  const Guide guide(graph);
  measured.steps += guide.first.steps;
  Random random(id);
  const Query query{.orders = 1, .steps = kWorkPerMove};
  if (guide.first.orders != 0) measured.guide = guide.first.first;
  Order order = measured.guide;
  bool forked = true;
  for (int walk = 0; walk < kWalks && forked; ++walk) {
    forked = walk > 0;
    walker.walk(order, [&](Pieces moves, Pieces left, int depth) {
      Pieces winning = only(order[depth]);
      const int from = depth == 0 ? kNoPiece : order[depth - 1];
      const Pieces usable = depth == 0 ? moves : moves & guide.pruned.links[from];
      uint64_t winners = 1;
      for (const int piece : Each{usable & ~winning}) {
        const Found found = guide.search.count_from(from, piece, left ^ only(piece), depth, query);
        measured.steps += found.steps + graph.size / 4;
        if (found.orders == 0) continue;
        winning |= only(piece);
        forked = true;
        if (random.below(++winners) == 0) {
          std::copy(found.first.begin() + depth, found.first.end(), order.begin() + depth);
        }
      }
      return winning;
    });
  }
  return forked;
}

// -log2(chance) * kLogOne. frexp and ldexp are exact, so every processor agrees.
int64_t surprise(double chance) {
  int exponent = 0;
  const auto mantissa = static_cast<uint64_t>(std::ldexp(std::frexp(chance, &exponent), 32));
  return int64_t{32 - exponent} * kLogOne - fixed_log2(mantissa);
}

uint8_t stored(int64_t numerator, int64_t denominator, int steps) {
  return static_cast<uint8_t>(
      std::min<int64_t>((numerator * steps + denominator / 2) / denominator, UINT8_MAX));
}

Features features_of(const Totals& totals) {
  const int64_t random = surprise(totals.random_chance / totals.walks);
  const int64_t lookahead = surprise(totals.lookahead_chance / totals.walks);
  const int64_t careful = surprise(totals.careful_chance / totals.walks);
  const int64_t mean = (random + lookahead + careful) / 3;
  Features features{};
  features[kRandomBits] = stored(random, kLogOne, kBitSteps);
  features[kLookaheadBits] = stored(lookahead, kLogOne, kBitSteps);
  features[kCarefulBits] = stored(careful, kLogOne, kBitSteps);
  features[kGuesswork] = stored(fixed_log2(kLogOne + mean) - fixed_log2(kLogOne), kLogOne, kGuessworkSteps);
  features[kChoices] = stored(totals.choices, totals.walks, kCountSteps);
  features[kLures] = stored(totals.lures, totals.walks, kCountSteps);
  features[kHiddenMoves] = stored(totals.hidden_moves, std::max(totals.wrong_moves, 1), kMoveSteps);
  return features;
}

// The weighted sum of chain-1, in stored bytes.
int trial_and_error(const Features& features) {
  const int minor =
      features[kRandomBits] + features[kLookaheadBits] + features[kCarefulBits] + features[kChoices];
  return stored(160 * features[kGuesswork] + 40 * features[kLures] + 10 * features[kHiddenMoves] + 8 * minor,
                3200, kTrialSteps);
}

// Among several orders a guess may be a free choice, and a lucky player needs no technique at all.
void add_reasoning(Features& features, const Reasoning& reasoning, bool several_orders) {
  const bool may_be_lucky = several_orders && reasoning.guesses != 0;
  const TechniqueSet needed = may_be_lucky ? reasoning.techniques.without(kGuess) : reasoning.techniques;
  constexpr int kFull = kBitsForFullWeight * kBitSteps;
  const int weight = may_be_lucky ? std::min<int>(features[kCarefulBits], kFull) : kFull;
  const int hardness = needed.empty() ? 0 : kHardness[std::bit_width(needed.bits()) - 1];
  const int basics = may_be_lucky ? kHardness[static_cast<size_t>(kTwoLinks)] : 0;
  features[kHardest] = stored(basics * (kFull - weight) + std::max(hardness, basics) * weight, kFull, 1);
  int trials = trial_and_error(features);
  if (reasoning.what_ifs == 0 && reasoning.guesses == 0 && trials > kKnee) {
    trials = std::min(kKnee + (trials - kKnee) / kSlowdown, kCeiling);
  }
  features[kTrialAndError] = static_cast<uint8_t>(trials);
  features[kWhatIfs] = stored(reasoning.what_ifs, 1, 1);
  features[kWhatIfWork] = stored(int64_t{fixed_log2(1 + reasoning.what_if_length)} * weight,
                                 int64_t{kLogOne} * kFull, kWorkSteps);
  features[kGuesses] = stored(reasoning.guesses, 1, 1);
}

}  // namespace

Model luck_model() {
  return {"chain-1",
          -5.5,
          {{"random_bits", 1.0 / kBitSteps, 0.01},
           {"lookahead_bits", 1.0 / kBitSteps, 0.01},
           {"careful_bits", 1.0 / kBitSteps, 0.01},
           {"guesswork", 1.0 / kGuessworkSteps, 1.6},
           {"choices", 1.0 / kCountSteps, 0.01},
           {"lures", 1.0 / kCountSteps, 0.05},
           {"hidden_moves", 1.0 / kMoveSteps, 0.05}}};
}

// bench/chain/fit.cpp gives the weights and the bias.
Model reasoning_model() {
  std::vector<Feature> features = luck_model().features();
  for (Feature& feature : features) feature.weight = 0;  // they count through `trial_and_error`
  features.insert(features.end(), {{"hardest", 1.0 / kHardestSteps, 2},
                                   {"trial_and_error", 1.0 / kTrialSteps, 1},
                                   {"what_ifs", 1, 0},
                                   {"what_if_work", 1.0 / kWorkSteps, 0},
                                   {"guesses", 1, 0}});
  return {"chain-2", -7.2, std::move(features)};
}

Features most_with_forced_links() {
  Features features{};
  features[kHardest] = kHardness[static_cast<size_t>(kNoLoop)];
  features[kTrialAndError] = kCeiling;
  return features;
}

bool finds_own_order(const Canonical& level) { return Guide(graph_of(level.layout())).first.orders != 0; }

Order guiding_order(const Canonical& level, const Order& order, bool unique) {
  if (!unique) {
    const Guide guide(graph_of(level.layout()));
    if (guide.first.orders != 0) return guide.first.first;
  }
  return level.from_original(order);
}

Measured measure(const Canonical& level, const Order& order, bool unique, RatingDepth depth) {
  const Graph graph = graph_of(level.layout());
  Measured measured{.guide = level.from_original(order)};
  Walker walker(graph);
  bool several_orders = false;
  if (unique) {
    const Order& known = measured.guide;
    walker.walk(known, [&](Pieces /*moves*/, Pieces /*left*/, int step) { return only(known[step]); });
  } else {
    several_orders = walk_many_orders(walker, graph, level.id(), measured);
  }
  measured.features = features_of(walker.totals());
  if (depth == RatingDepth::reasoned) {
    measured.reasoning = reason(graph, &measured.guide, TechniqueSet::all());
    add_reasoning(measured.features, measured.reasoning, several_orders);
  }
  measured.steps += walker.steps() + measured.reasoning.steps;
  return measured;
}

}  // namespace levelmill::chain
