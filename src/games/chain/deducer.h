// Which links an order uses, as far as forced links show: one deduction at a time, the easiest first.
// docs/proofs.md has the argument for each.
#pragma once

#include <string_view>

#include "games/chain/layout.h"
#include "games/explanation.h"

namespace levelmill::chain {

// Easiest first.
inline constexpr Technique kOnlyMove{0};
inline constexpr Technique kLastPiece{1};
inline constexpr Technique kTwoLinks{2};
inline constexpr Technique kUsedUp{3};
inline constexpr Technique kNoReversing{4};
inline constexpr Technique kInTheWay{5};
inline constexpr Technique kNoLoop{6};
inline constexpr Technique kWhatIf{7};
inline constexpr Technique kGuess{8};
inline constexpr std::string_view kTechniques[] = {"only-move", "last-piece",   "two-links",
                                                   "used-up",   "no-reversing", "in-the-way",
                                                   "no-loop",   "what-if",      "guess"};

// Why a deduction holds. "It" is the deduction's piece, and an end is the first piece or the last.
enum class Reason : uint8_t {
  none,
  only_move,     // the chain from the start has come to it, and has one legal move
  one_link,      // so it is an end
  one_side,      // all its links go one way, so it is an end
  no_other_end,  // no other piece can be one
  two_links,     // it has no more than it needs
  used_up,       // it has chosen all that it needs
  same_side,     // as a link that it has chosen
  two_sides,     // it has links in no more directions than it needs
  out_of_reach,  // the chain from the start has come to it, and pieces are in the way
  jumps_over,    // in either direction, some move would pass over a remaining piece
  closes_loop,
  finishes_early,  // the link would join the two ends
  refuted_link,    // what if
  refuted_end,
  guessed_start,
  guessed_link,
  // Contradictions.
  no_move,
  too_few_links,
  no_end,
  too_many_links,
  too_few_sides,
  turns_back,
  must_jump,
  loop,
  early_finish,
  cut_off,
};

constexpr bool is_contradiction(Reason reason) { return reason >= Reason::no_move; }
Technique technique_of(Reason reason);

// Each is about the links of one piece.
struct Deduction {
  Reason reason = Reason::none;
  int piece = kNoPiece;
  Pieces joins = 0;
  Pieces drops = 0;
  Pieces rests_on = 0;  // other pieces whose links it reads
};

// Each link is open, chosen or dropped. The chosen ones form paths, called stretches.
// Invariant: every order that agrees with what was assumed has all the chosen links and no dropped one, has
// each of ends() as an end, and has no other end outside may_end().
class Deducer {
 public:
  // `graph` outlives it.
  Deducer(const Graph& graph, TechniqueSet allowed);
  // Copies only what the graph's size needs.
  Deducer(const Deducer& other) { *this = other; }
  Deducer& operator=(const Deducer& other);

  // A contradiction, else the easiest deduction that is allowed, else Reason::none. A contradiction may be
  // one that is not allowed: nothing can follow it.
  Deduction next();
  // Gives a contradiction where a link cannot be chosen, after which nothing can follow. Else Reason::none.
  Deduction apply(const Deduction& deduction);

  bool allows(Technique technique) const { return facts_.allowed.has(technique); }
  bool finished() const { return facts_.joined == facts_.graph->size - 1; }
  Pieces chosen(int piece) const { return node_[piece].chosen; }
  Pieces open(int piece) const { return node_[piece].links ^ node_[piece].chosen; }
  Pieces ends() const { return facts_.ends; }
  Pieces may_end() const { return facts_.may_end; }
  // The pieces that have all their links.
  Pieces full() const { return facts_.twice | (facts_.once & facts_.ends); }
  // Those that have one chosen link, or are an end, and need one more.
  Pieces tips() const { return (facts_.once | facts_.ends) & ~full(); }
  // The start, and the other end of its stretch. kNoPiece with a free start, until one is guessed.
  int first() const { return facts_.first; }
  int head() const { return facts_.head; }
  // The legal moves from head().
  Pieces moves() const;
  // The pieces of the stretch that has this one.
  Pieces stretch(int piece) const;

 private:
  struct Node {
    Pieces links;  // open or chosen
    Pieces chosen;
  };
  struct Facts {
    const Graph* graph = nullptr;
    TechniqueSet allowed;
    int joined = 0;  // links
    int first = kNoPiece;
    int head = kNoPiece;
    int before_head = kNoPiece;
    Pieces taken = 0;  // the start's stretch
    Pieces ends = 0;
    Pieces may_end = 0;
    Pieces once = 0;  // with at least so many links chosen
    Pieces twice = 0;
    Pieces unlinked = 0;  // with so few links open or chosen
    Pieces under_two = 0;
    Pieces under_three = 0;
    Pieces undecided = 0;  // with an open link
    Pieces unchecked = 0;  // changed since by_sides() looked
    Order mate{};          // for each end of a stretch, its other end
  };

  void recount(int piece);
  void drop(int piece, Pieces others);
  Deduction join(int piece, int other);
  void make_end(int piece);
  void rule_out_ends(Pieces pieces);
  void follow_start();

  Deduction by_counts() const;
  Deduction by_sides();
  Deduction by_blockers() const;
  Deduction by_loops() const;

  Facts facts_;
  std::array<Node, kMaxPieces> node_;
};

}  // namespace levelmill::chain
