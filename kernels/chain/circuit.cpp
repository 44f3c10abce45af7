// One more node, the hub, is linked to every piece. An order is then a circuit through all nodes.
#include "kernels/chain/circuit.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace levelmill::kernels::chain {
namespace {

constexpr int kHub = kMaxPieces;
constexpr uint64_t kStepsPerBranch = 32;  // it takes about as long as so many of Search's
constexpr uint64_t kStepsBetweenSpends = 256 * kStepsPerBranch;
constexpr uint64_t kFirstRestart = 64;  // failures; each run allows a quarter more

// The links decided so far. Invariant: any one open link may be chosen, with no third link at a node, no two
// on one side of a piece that may not reverse, and no circuit that misses a node.
class Links {
 public:
  explicit Links(const Graph& graph)
      : graph_(&graph), open_(graph.links), to_hub_(graph.all()), dirty_(graph.all()) {
    for (int node = 0; node <= kHub; ++node) mate_[node] = static_cast<uint8_t>(node);
    wanted_.fill(2);
    if (graph.start != kNoPiece) choose(graph.start, kHub);
  }

  bool closed() const { return chosen_count_ == graph_->size + 1; }
  int wanted(int piece) const { return wanted_[piece]; }
  Pieces open(int piece) const { return open_[piece]; }  // to other pieces
  bool may_end(int piece) const { return has(to_hub_, piece); }

  // The link is open. `other` may be the hub.
  void choose(int piece, int other) {
    drop(piece, other);
    ++chosen_count_;
    if (other == kHub) {
      ends_ |= only(piece);
    } else {
      chosen_[piece] |= only(other);
      chosen_[other] |= only(piece);
      drop_each(piece, graph_->behind(other, piece));
      drop_each(other, graph_->behind(piece, other));
    }
    for (const int node : {piece, other}) {
      if (--wanted_[node] != 0) continue;
      if (node == kHub) {
        dirty_ |= std::exchange(to_hub_, 0);
      } else {
        drop_each(node, open_[node]);
        drop(node, kHub);
      }
    }
    const uint8_t a = mate_[piece];
    const uint8_t b = mate_[other];
    mate_[a] = b;
    mate_[b] = a;
    if (chosen_count_ < graph_->size) drop(std::min(a, b), std::max(a, b));
  }

  void drop(int piece, int other) {
    if (other != kHub) return drop_each(piece, only(other));
    to_hub_ &= ~only(piece);
    dirty_ |= only(piece);
  }

  // Chooses every link that a piece cannot do without. Gives a piece that has too few left, or kNoPiece.
  int propagate() {
    while (dirty_ != 0) {
      const int piece = first_of(dirty_);
      dirty_ = without_first(dirty_);
      if (wanted_[piece] == 0) continue;
      // A group is the open links of which at most one can be chosen: those on one side, or a single one.
      int groups = static_cast<int>(may_end(piece));
      int alone = may_end(piece) ? kHub : kNoPiece;
      for (Pieces rest = open_[piece]; rest != 0 && groups <= wanted_[piece]; ++groups) {
        const int other = first_of(rest);
        const Pieces group = rest & (only(other) | graph_->behind(other, piece));
        if (!several(group)) alone = other;
        rest ^= group;
      }
      if (groups < wanted_[piece]) return piece;
      if (groups == wanted_[piece] && alone != kNoPiece) choose(piece, alone);
    }
    return kNoPiece;
  }

  // Whether chosen and open links join all the pieces.
  bool connected() const {
    Pieces reached = 1;
    for (Pieces unseen = reached; unseen != 0 && reached != graph_->all();) {
      const int piece = first_of(unseen);
      const Pieces fresh = (open_[piece] | chosen_[piece]) & ~reached;
      reached |= fresh;
      unseen = without_first(unseen) | fresh;
    }
    return reached == graph_->all();
  }

  Order order() const {
    assert(closed());
    Order order{};
    Pieces left = graph_->all();
    Pieces next = ends_ & graph_->first_moves();
    for (int step = 0; step < graph_->size; ++step) {
      order[step] = static_cast<uint8_t>(first_of(next));
      left ^= only(order[step]);
      next = chosen_[order[step]] & left;
    }
    return order;
  }

 private:
  void drop_each(int piece, Pieces others) {
    others &= open_[piece];
    open_[piece] ^= others;
    for (const int other : Each{others}) open_[other] ^= only(piece);
    dirty_ |= others | only(piece);
  }

  const Graph* graph_;
  PiecesByPiece open_;
  PiecesByPiece chosen_{};
  Pieces to_hub_;                           // those whose link to the hub is open
  Pieces ends_ = 0;                         // or chosen
  Pieces dirty_;                            // those that propagate() has yet to look at
  std::array<uint8_t, kHub + 1> wanted_{};  // how many more links a node needs
  std::array<uint8_t, kHub + 1> mate_{};    // for an end of a fragment of chosen links, its other end
  int chosen_count_ = 0;
};

// Branches at the piece with the fewest open links for its past failures (dom/wdeg), and restarts.
class CircuitSearch {
 public:
  CircuitSearch(const Graph& graph, const Query& query) : graph_(graph), query_(query), dice_(query.seed) {
    weight_.fill(1);
  }

  Found run() {
    for (uint64_t allowed = kFirstRestart; found_.orders == 0 && !found_.complete && !halted_;
         allowed += allowed / 4) {
      failures_left_ = allowed;
      found_.complete = refute(Links(graph_));
    }
    return found_;
  }

 private:
  // True where no circuit extends `links`. False where one was found, or a limit was reached.
  bool refute(Links links) {
    for (;;) {
      found_.steps += kStepsPerBranch;
      if (found_.steps % kStepsBetweenSpends == 0 && query_.spend)
        halted_ = !query_.spend(kStepsBetweenSpends);
      halted_ |= found_.steps >= query_.steps;
      if (halted_ || failures_left_ == 0) return false;

      const int stuck = links.propagate();
      if (stuck != kNoPiece) ++weight_[stuck];
      if (stuck != kNoPiece || !links.connected()) {
        --failures_left_;
        return true;
      }
      if (links.closed()) {
        found_.orders = 1;
        found_.first = found_.last = links.order();
        return false;
      }
      const auto [piece, other] = pick_link(links);
      Links with = links;
      with.choose(piece, other);
      if (!refute(with)) return false;
      links.drop(piece, other);
    }
  }

  std::pair<int, int> pick_link(const Links& links) {
    Pieces unfinished = 0;
    for (const int piece : Each{graph_.all()}) unfinished |= links.open(piece) != 0 ? only(piece) : 0;
    const int piece = tightest(links, unfinished);
    return {piece, tightest(links, links.open(piece))};
  }

  int tightest(const Links& links, Pieces among) {
    assert(among != 0);
    int best = kNoPiece;
    uint64_t best_spare = 0;
    dice_ = dice_ * 0x9E3779B97F4A7C15 + 1;
    const int turn = static_cast<int>(dice_ >> 58);
    for (const int turned : Each{std::rotr(among, turn)}) {
      const int piece = (turned + turn) % kMaxPieces;
      const uint64_t spare = std::popcount(links.open(piece)) + 2 - links.wanted(piece);
      if (best != kNoPiece && spare * weight_[best] >= best_spare * weight_[piece]) continue;
      best = piece;
      best_spare = spare;
    }
    return best;
  }

  const Graph& graph_;
  const Query& query_;
  uint64_t dice_;
  std::array<uint64_t, kMaxPieces> weight_{};  // 1 + how often propagation failed at a piece
  uint64_t failures_left_ = 0;
  bool halted_ = false;
  Found found_;
};

}  // namespace

Found find_circuit(const Graph& graph, const Query& query) {
  assert(graph.jump && graph.size > 1);
  return CircuitSearch(graph, query).run();
}

}  // namespace levelmill::kernels::chain
