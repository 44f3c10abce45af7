#include "games/chain/deducer.h"

#include <algorithm>
#include <cassert>

#include "games/chain/blockers.h"

namespace levelmill::chain {

Technique technique_of(Reason reason) {
  using enum Reason;
  switch (reason) {
    case only_move:
    case no_move:
      return kOnlyMove;
    case one_link:
    case no_other_end:
    case no_end:
      return kLastPiece;
    case two_links:
    case too_few_links:
      return kTwoLinks;
    case used_up:
    case too_many_links:
      return kUsedUp;
    case one_side:
    case same_side:
    case two_sides:
    case too_few_sides:
    case turns_back:
      return kNoReversing;
    case out_of_reach:
    case jumps_over:
    case must_jump:
      return kInTheWay;
    case closes_loop:
    case finishes_early:
    case loop:
    case early_finish:
    case cut_off:
      return kNoLoop;
    case refuted_link:
    case refuted_end:
      return kWhatIf;
    case none:
    case guessed_start:
    case guessed_link:
      break;
  }
  return kGuess;
}

Deducer::Deducer(const Graph& graph, TechniqueSet allowed)
    : facts_{.graph = &graph, .allowed = allowed, .may_end = graph.all()} {
  for (int piece = 0; piece < graph.size; ++piece) {
    node_[piece] = {graph.links[piece], 0};
    facts_.mate[piece] = static_cast<uint8_t>(piece);
    facts_.undecided |= only(piece);
    recount(piece);
  }
  if (graph.start != kNoPiece) apply({Reason::guessed_start, graph.start});
}

Deducer& Deducer::operator=(const Deducer& other) {
  if (this == &other) return *this;
  facts_ = other.facts_;
  std::copy_n(other.node_.begin(), facts_.graph->size, node_.begin());
  return *this;
}

Pieces Deducer::moves() const {
  return facts_.graph->moves(facts_.before_head, facts_.head, ~facts_.taken) & node_[facts_.head].links;
}

Pieces Deducer::stretch(int piece) const {
  Pieces members = only(piece);
  for (Pieces fresh = chosen(piece); fresh != 0; fresh &= ~members) {
    members |= only(first_of(fresh));
    fresh |= chosen(first_of(fresh));
  }
  return members;
}

// Links only ever leave a piece, so it never leaves one of these sets.
inline void Deducer::recount(int piece) {
  const Pieces links = node_[piece].links;
  const Pieces past_one = without_first(links);
  facts_.unlinked |= Pieces{links == 0} << piece;
  facts_.under_two |= Pieces{past_one == 0} << piece;
  facts_.under_three |= Pieces{!several(past_one)} << piece;
  facts_.undecided &= ~(Pieces{links == node_[piece].chosen} << piece);
  facts_.unchecked |= only(piece);
}

inline void Deducer::drop(int piece, Pieces others) {
  assert((others & ~open(piece)) == 0);
  node_[piece].links ^= others;
  recount(piece);
  for (const int other : Each{others}) {
    node_[other].links ^= only(piece);
    recount(other);
  }
}

inline void Deducer::rule_out_ends(Pieces pieces) {
  facts_.unchecked |= facts_.may_end & pieces;
  facts_.may_end &= ~pieces;
}

void Deducer::make_end(int piece) {
  facts_.ends |= only(piece);
  rule_out_ends(several(facts_.ends) ? ~Pieces{0} : only(piece) | only(facts_.mate[piece]));
}

inline void Deducer::follow_start() {
  if (facts_.first == kNoPiece) return;
  while (const Pieces ahead = chosen(facts_.head) & ~facts_.taken) {
    facts_.before_head = facts_.head;
    facts_.head = first_of(ahead);
    facts_.taken |= ahead;
  }
}

inline Deduction Deducer::join(int piece, int other) {
  assert(has(open(piece), other));
  const Graph& graph = *facts_.graph;
  const Pieces both = only(piece) | only(other);
  if (const Pieces crowded = both & full()) {
    return {Reason::too_many_links, first_of(crowded), both ^ only(first_of(crowded))};
  }
  const uint8_t a = facts_.mate[piece];
  const uint8_t b = facts_.mate[other];
  if (a == other) return {Reason::loop, piece, only(other)};
  if (has(facts_.ends, a) && has(facts_.ends, b) && facts_.joined < graph.size - 2) {
    return {Reason::early_finish, piece, only(other)};
  }
  if (!graph.reverse) {
    if ((chosen(piece) & graph.behind(other, piece)) != 0) return {Reason::turns_back, piece, only(other)};
    if ((chosen(other) & graph.behind(piece, other)) != 0) return {Reason::turns_back, other, only(piece)};
  }
  ++facts_.joined;
  node_[piece].chosen |= only(other);
  node_[other].chosen |= only(piece);
  facts_.twice |= facts_.once & both;
  facts_.once |= both;
  facts_.undecided &= ~(Pieces{open(piece) == 0} << piece | Pieces{open(other) == 0} << other);
  facts_.unchecked |= both;
  facts_.mate[a] = b;
  facts_.mate[b] = a;
  const Pieces tips = only(a) | only(b);
  rule_out_ends(facts_.twice | ((tips & facts_.ends) != 0 ? tips : 0));
  return {};
}

Deduction Deducer::apply(const Deduction& deduction) {
  const int piece = deduction.piece;
  switch (deduction.reason) {
    case Reason::guessed_start:
      facts_.first = facts_.head = piece;
      facts_.taken = only(piece);
      make_end(piece);
      break;
    case Reason::one_link:
    case Reason::one_side:
    case Reason::no_other_end:
      make_end(piece);
      break;
    case Reason::refuted_end:
      rule_out_ends(only(piece));
      break;
    default:
      break;
  }
  for (const int other : Each{deduction.joins}) {
    const Deduction contradiction = join(piece, other);
    if (contradiction.reason != Reason::none) return contradiction;
  }
  if (deduction.drops != 0) drop(piece, deduction.drops);
  follow_start();
  return {};
}

inline Deduction Deducer::by_counts() const {
  const Facts& facts = facts_;
  if (facts.first != kNoPiece && allows(kOnlyMove)) {
    const Pieces legal = moves();
    if (legal == 0) return {Reason::no_move, facts.head, 0, 0, facts.taken};
    if (!several(legal)) return {Reason::only_move, facts.head, legal, open(facts.head) ^ legal, facts.taken};
  }
  const Pieces inner = ~(facts.ends | facts.may_end);
  if (const Pieces stranded = facts.unlinked | (facts.under_two & inner)) {
    return {Reason::too_few_links, first_of(stranded)};
  }
  if (!several(facts.ends)) {
    const Pieces candidates = facts.ends | facts.may_end;
    if (!several(candidates)) return {Reason::no_end, 0, 0, 0, facts.graph->all()};
    if (allows(kLastPiece)) {
      if (const Pieces dead_ends = facts.under_two & facts.may_end) {
        return {Reason::one_link, first_of(dead_ends), open(first_of(dead_ends))};
      }
      if (!several(without_first(candidates))) {
        return {Reason::no_other_end, first_of(facts.may_end), 0, 0, facts.graph->all()};
      }
    }
  }
  const Pieces tight = ((facts.under_three & inner) | (facts.under_two & facts.ends)) & facts.undecided;
  if (tight != 0 && allows(kTwoLinks)) return {Reason::two_links, first_of(tight), open(first_of(tight))};
  const Pieces done = full() & facts.undecided;
  if (done != 0 && allows(kUsedUp)) return {Reason::used_up, first_of(done), 0, open(first_of(done))};
  return {};
}

// Without reversing, a piece's two links go in different directions.
Deduction Deducer::by_sides() {
  const Graph& graph = *facts_.graph;
  for (const int piece : Each{facts_.unchecked & ~full()}) {
    if (chosen(piece) != 0) {
      const Pieces barred = open(piece) & graph.behind(first_of(chosen(piece)), piece);
      if (barred != 0) return {Reason::same_side, piece, 0, barred};
    }
    int sides = 0;
    Pieces alone = 0;
    for (Pieces rest = open(piece); rest != 0; ++sides) {
      const Pieces side = rest & graph.behind(first_of(rest), piece);
      alone |= several(side) ? 0 : side;
      rest ^= side;
    }
    const int needed = has(tips(), piece) ? 1 : 2;
    if (!has(facts_.may_end, piece)) {
      if (sides < needed) return {Reason::too_few_sides, piece};
      if (sides == needed && alone != 0) return {Reason::two_sides, piece, alone};
    } else if (sides < needed && allows(kLastPiece)) {
      return {Reason::one_side, piece};
    }
    facts_.unchecked ^= only(piece);
  }
  return {};
}

Deduction Deducer::by_blockers() const {
  const Graph& graph = *facts_.graph;
  if (facts_.first != kNoPiece && !finished()) {
    const Pieces hidden = open(facts_.head) & ~facts_.taken & ~graph.in_reach(facts_.head, ~facts_.taken);
    if (hidden != 0) return {Reason::out_of_reach, facts_.head, 0, hidden, facts_.taken};
  }
  Blockers blockers(graph, facts_.first, facts_.ends);
  const Pieces stretch_ends = (facts_.once | facts_.ends) & ~facts_.twice;
  for (const int piece : Each{stretch_ends}) {
    if (piece <= facts_.mate[piece]) blockers.add_stretch(piece, [this](int at) { return chosen(at); });
  }
  for (const int piece : Each{stretch_ends}) {
    if (!blockers.can_walk(piece)) return {Reason::must_jump, piece, 0, 0, blockers.grounds(piece)};
  }
  for (const int piece : Each{facts_.undecided & ~full()}) {
    // Two lone pieces can be joined unless the last stretch lies between them.
    if (!has(stretch_ends, piece) && (blockers.last() & (graph.row[piece] | graph.column[piece])) == 0)
      continue;
    Deduction deduction{Reason::jumps_over, piece};
    for (const int other : Each{open(piece) & ~full() & ~only(facts_.mate[piece])}) {
      if (blockers.can_join(piece, other)) continue;
      deduction.drops |= only(other);
      deduction.rests_on |= blockers.grounds(piece) | blockers.grounds(other);
    }
    if (deduction.drops != 0) return deduction;
  }
  return {};
}

Deduction Deducer::by_loops() const {
  const Graph& graph = *facts_.graph;
  for (const int piece : Each{facts_.once & ~facts_.twice & facts_.undecided}) {
    const Pieces mate = only(facts_.mate[piece]);
    if ((open(piece) & mate) != 0) return {Reason::closes_loop, piece, 0, mate};
  }
  if (several(facts_.ends) && facts_.joined < graph.size - 2) {
    const int a = facts_.first != kNoPiece ? facts_.first : first_of(facts_.ends);
    const int tip = facts_.mate[a];
    const Pieces other_tip = only(facts_.mate[first_of(facts_.ends ^ only(a))]);
    if ((open(tip) & other_tip) != 0) return {Reason::finishes_early, tip, 0, other_tip};
  }
  Pieces reached = 1;
  for (Pieces fresh = reached; fresh != 0 && reached != graph.all();) {
    Pieces linked = 0;
    for (const int piece : Each{fresh}) linked |= node_[piece].links;
    fresh = linked & ~reached;
    reached |= fresh;
  }
  if (reached == graph.all()) return {};
  const Pieces part = 2 * std::popcount(reached) <= graph.size ? reached : graph.all() ^ reached;
  return {Reason::cut_off, first_of(part), 0, 0, part};
}

Deduction Deducer::next() {
  const Graph& graph = *facts_.graph;
  if (finished()) return graph.jump ? Deduction{} : by_blockers();
  Deduction deduction = by_counts();
  if (deduction.reason == Reason::none && !graph.reverse && allows(kNoReversing)) deduction = by_sides();
  if (deduction.reason == Reason::none && !graph.jump && allows(kInTheWay)) deduction = by_blockers();
  if (deduction.reason == Reason::none && allows(kNoLoop)) deduction = by_loops();
  return deduction;
}

}  // namespace levelmill::chain
