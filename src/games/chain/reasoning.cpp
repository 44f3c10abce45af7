#include "games/chain/reasoning.h"

#include <climits>

#include "base/error.h"

namespace levelmill::chain {
namespace {

constexpr int kShortWhatIf = 4;                // deductions; it looks no further for a shorter one
constexpr uint64_t kMostDeductions = 1 << 17;  // after which it tries no more "what if"
constexpr uint64_t kStepsPerDeduction = 2;     // as a Search counts work
constexpr uint64_t kStepsPerDeductionWithoutJumps = 8;

class Reasoner {
 public:
  Reasoner(const Graph& graph, const Order* order, TechniqueSet allowed, Listener* listener)
      : graph_(graph), order_(order), listener_(listener), state_(graph, allowed) {
    if (order == nullptr) return;
    for (int step = 1; step < graph.size; ++step) {
      used_[(*order)[step - 1]] |= only((*order)[step]);
      used_[(*order)[step]] |= only((*order)[step - 1]);
    }
    order_ends_ = only((*order)[0]) | only((*order)[graph.size - 1]);
  }

  Reasoning run() {
    while (advance()) ++deductions_;
    result_.steps = deductions_ * (graph_.jump ? kStepsPerDeduction : kStepsPerDeductionWithoutJumps);
    return result_;
  }

 private:
  bool advance() {
    Deduction deduction = state_.next();
    if (deduction.reason == Reason::none) {
      if (state_.finished()) return false;
      if (state_.allows(kWhatIf)) deduction = shortest_what_if();
      if (deduction.reason == Reason::none && order_ != nullptr) deduction = guess();
    }
    if (deduction.reason == Reason::none) {
      result_.techniques.add(kGuess);
      if (listener_ != nullptr) listener_->stuck();
      return false;
    }
    note(deduction);
    if (is_contradiction(deduction.reason)) return false;
    const Deduction contradiction = state_.apply(deduction);
    if (contradiction.reason == Reason::none) return true;
    note(contradiction);
    return false;
  }

  void note(const Deduction& deduction) {
    if (is_contradiction(deduction.reason) && order_ != nullptr) {
      throw InternalError("the chain explainer finds a contradiction in a level that has an order");
    }
    result_.techniques.add(technique_of(deduction.reason));
    if (listener_ != nullptr) listener_->deduced(state_, deduction);
  }

  // How many deductions it takes to refute `supposed`, or 0 where fewer than `limit` do not.
  int refute(const Deduction& supposed, int limit) {
    Deducer trial = state_;
    Deduction deduction = supposed;
    for (int length = 1; length < limit; ++length) {
      ++deductions_;
      deduction = trial.apply(deduction);
      if (deduction.reason == Reason::none) deduction = trial.next();
      if (deduction.reason == Reason::none) break;
      if (is_contradiction(deduction.reason))
        return trial.allows(technique_of(deduction.reason)) ? length : 0;
    }
    return 0;
  }

  // It looks first where the chain from the start has got to, and then at the tips of other stretches.
  // After a guess it looks only at the next move. What the order uses cannot be refuted, so that is not
  // tried.
  Deduction shortest_what_if() {
    Deduction best;
    int shortest = INT_MAX;
    const auto consider = [&](const Deduction& refuted) {
      if (shortest <= kShortWhatIf || deductions_ >= kMostDeductions) return;
      if (const int length = refute(supposition(refuted), shortest)) {
        shortest = length;
        best = refuted;
      }
    };
    const Pieces head = state_.first() == kNoPiece ? 0 : only(state_.head());
    Pieces places = head;
    // With jumps and reversing, nothing follows from joining two lone pieces.
    if (result_.guesses == 0) places |= graph_.jump && graph_.reverse ? state_.tips() : graph_.all();
    Pieces untried = graph_.all();
    for (const Pieces group : {head, places & state_.tips(), places}) {
      for (const int piece : Each{group & untried}) {
        untried ^= only(piece);
        for (const int other : Each{state_.open(piece) & untried & ~used_[piece]}) {
          consider({Reason::refuted_link, piece, 0, only(other)});
        }
      }
    }
    // There are many more ends than a person would try, so they wait until no link is refuted.
    if (best.reason == Reason::none && result_.guesses == 0 && state_.allows(kLastPiece)) {
      for (const int piece : Each{state_.may_end() & ~order_ends_}) consider({Reason::refuted_end, piece});
    }
    if (best.reason != Reason::none) {
      ++result_.what_ifs;
      result_.what_if_length += shortest;
    }
    return best;
  }

  Deduction guess() {
    ++result_.guesses;
    const Order& order = *order_;
    if (state_.first() == kNoPiece) return {Reason::guessed_start, order[0]};
    const int head = state_.head();
    const Pieces move = used_[head] & ~state_.chosen(head);
    return {Reason::guessed_link, head, move, state_.open(head) ^ move};
  }

  const Graph& graph_;
  const Order* order_;
  Listener* listener_;
  Deducer state_;
  PiecesByPiece used_{};  // the order's links
  Pieces order_ends_ = 0;
  uint64_t deductions_ = 0;
  Reasoning result_;
};

}  // namespace

Reasoning reason(const Graph& graph, const Order* order, TechniqueSet allowed, Listener* listener) {
  // The others all build on following the chain.
  return Reasoner(graph, order, allowed.has(kOnlyMove) ? allowed : TechniqueSet(), listener).run();
}

Deduction supposition(const Deduction& refuted) {
  if (refuted.reason == Reason::refuted_end) return {Reason::no_other_end, refuted.piece};
  return {Reason::guessed_link, refuted.piece, refuted.drops};
}

}  // namespace levelmill::chain
