#include <cassert>

#include "kernels/chain/symmetries.h"

namespace levelmill::kernels::chain {
namespace {

// State::low is the pieces left, and State::high the safe moves among them. Pieces that leave the same moves
// have the same future, so they share a state. Without reversing the last piece matters too, so `high`
// holds it besides: it is the one that is not left.
class SubsetStages final : public Stages {
 public:
  SubsetStages(const Graph& graph, bool folded)
      : graph_(graph),
        symmetries_(folded ? Symmetries(graph) : Symmetries()),
        first_moves_(graph.first_moves()) {
    const Pieces dead_ends = Degrees(graph, graph.all()).under_two() & graph.all();
    if (graph.reversible() && dead_ends != 0) {
      first_moves_ = only(first_of(dead_ends));
      weight_ = 2;
    }
  }

  int size() const override { return graph_.size; }
  State origin() const override { return {graph_.all(), first_moves_}; }
  int weight() const override { return weight_; }

  size_t expand(int /*stage*/, State state, Successors& next) const override {
    const Pieces last = state.high & ~state.low;
    assert(!several(last));
    const int from = last == 0 ? kNoPiece : first_of(last);
    size_t count = 0;
    for (const int piece : Each{state.high ^ last}) {
      const Pieces left = state.low ^ only(piece);
      Pieces moves = graph_.moves(from, piece, left);
      if (moves != 0) moves = safe_moves(graph_, moves, left);
      if (moves != 0 || left == 0)
        next[count++] = symmetries_.least({left, graph_.reverse ? moves : moves | only(piece)});
    }
    return count;
  }

  double forecast(int stage, double states, double states_before) const override {
    return forecast_of_subsets(graph_.size, stage, states, states_before);
  }

 private:
  Graph graph_;
  Symmetries symmetries_;
  Pieces first_moves_;
  int weight_ = 1;
};

}  // namespace

std::unique_ptr<Stages> subset_stages(const Graph& graph, bool folded) {
  return std::make_unique<SubsetStages>(graph, folded);
}

}  // namespace levelmill::kernels::chain
