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
  kHiddenMoves
};

constexpr int kBitSteps = 4;  // stored bytes for each unit of value
constexpr int kGuessworkSteps = 32;
constexpr int kCountSteps = 4;
constexpr int kMoveSteps = 16;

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

// Gives the steps that its searches took.
uint64_t walk_many_orders(Walker& walker, const Graph& graph, const Order& spare, Digest id) {
  const Guide guide(graph);
  uint64_t steps = guide.first.steps;
  Random random(id);
  const Query query{.orders = 1, .steps = kWorkPerMove};
  Order order = guide.first.orders != 0 ? guide.first.first : spare;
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
        steps += found.steps + graph.size / 4;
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
  return steps;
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

}  // namespace

Model built_in_model() {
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

bool finds_own_order(const Canonical& level) { return Guide(graph_of(level.layout())).first.orders != 0; }

Measured measure(const Canonical& level, const Order& order, bool unique) {
  const Graph graph = graph_of(level.layout());
  const Order known = level.from_original(order);
  Walker walker(graph);
  uint64_t steps = 0;
  if (unique) {
    walker.walk(known, [&](Pieces /*moves*/, Pieces /*left*/, int depth) { return only(known[depth]); });
  } else {
    steps = walk_many_orders(walker, graph, known, level.id());
  }
  return {features_of(walker.totals()), steps + walker.steps()};
}

}  // namespace levelmill::chain
