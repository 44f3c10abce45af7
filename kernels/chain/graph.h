// Which piece may follow which, as bitboards. A clearing order is a Hamiltonian path of this graph.
//
// Nothing here counts bits in a hot loop, so one build of these kernels serves every processor.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace levelmill::kernels::chain {

inline constexpr int kMaxPieces = 64;
inline constexpr int kMaxSide = 16;
inline constexpr int kMaxLinks = 2 * (kMaxSide - 1);  // of one piece: the rest of its row and its column
inline constexpr int kNoPiece = -1;

// A set of pieces. Bit i is piece i, and pieces count from 0 in reading order.
using Pieces = uint64_t;
// Pieces in the order taken.
using Order = std::array<uint8_t, kMaxPieces>;
using PiecesByPiece = std::array<Pieces, kMaxPieces>;

constexpr Pieces only(int piece) { return Pieces{1} << piece; }
constexpr bool has(Pieces set, int piece) { return (set >> piece & 1) != 0; }
constexpr int first_of(Pieces set) { return std::countr_zero(set); }
constexpr Pieces without_first(Pieces set) { return set & (set - 1); }
constexpr bool several(Pieces set) { return without_first(set) != 0; }

// for (const int piece : Each{set})
struct Each {
  Pieces set;

  constexpr Each begin() const { return *this; }
  static constexpr Each end() { return {0}; }
  constexpr int operator*() const { return first_of(set); }
  constexpr void operator++() { set = without_first(set); }
  constexpr bool operator==(const Each&) const = default;
};

struct Graph {
  int size = 0;  // at least 1
  int start = kNoPiece;
  bool jump = true;
  bool reverse = true;                      // whether a move may go opposite to the last
  PiecesByPiece row{};                      // the others in a piece's row
  PiecesByPiece column{};                   // and in its column
  PiecesByPiece links{};                    // those of them that match it
  std::array<uint8_t, kMaxPieces> place{};  // kMaxSide * row + column

  Pieces all() const { return ~Pieces{0} >> (kMaxPieces - size); }
  Pieces first_moves() const { return start == kNoPiece ? all() : only(start); }
  // Whether every order's reverse is another order.
  bool reversible() const { return jump && start == kNoPiece && size > 1; }

  // The pieces that are barred after a move from `from` to `at`. At the first piece, `from` is kNoPiece.
  Pieces behind(int from, int at) const {
    if (reverse || from == kNoPiece) return 0;
    const Pieces before = only(at) - 1;
    return (has(row[at], from) ? row[at] : column[at]) & (from < at ? before : ~before);
  }

  // The pieces of `left` that may be taken after `from` and then `at`.
  Pieces moves(int from, int at, Pieces left) const { return in_reach(at, left) & ~behind(from, at); }

  // The same, whatever the last move was.
  Pieces in_reach(int at, Pieces left) const {
    if (jump) return links[at] & left;
    const Pieces before = only(at) - 1;
    const auto nearest = [before](Pieces line) {
      const Pieces after = line & ~before;
      return (after & -after) | std::bit_floor(line & before);
    };
    return links[at] & (nearest(row[at] & left) | nearest(column[at] & left));
  }
};

// Those of `left` whose links within it all go one way. Without reversing, they are dead ends.
inline Pieces one_sided(const Graph& graph, Pieces left) {
  Pieces by_row = 0;
  Pieces by_column = 0;
  Pieces from_later = 0;
  Pieces from_earlier = 0;
  for (const int piece : Each{left}) {
    const Pieces links = graph.links[piece];
    by_row |= links & graph.row[piece];
    by_column |= links & graph.column[piece];
    from_later |= links & (only(piece) - 1);
    from_earlier |= links & -only(piece);
  }
  return left & ~(by_row & by_column) & ~(from_later & from_earlier);
}

// A dead end cannot lie between two of the pieces left, as when it has only one link among them. So it is
// taken either next or last. Gives the `moves` that allow for all of them.
constexpr Pieces heeding_dead_ends(Pieces moves, Pieces dead_ends) {
  const Pieces others = without_first(dead_ends);
  if (others == 0) return moves;
  return several(others) ? 0 : moves & dead_ends;
}

// Plain look-ahead: those of `moves` that strand nothing. None, where the pieces left have fallen apart.
inline Pieces safe_moves(const Graph& graph, Pieces moves, Pieces left) {
  Pieces linked_once = 0;
  Pieces linked_twice = 0;
  Pieces unseen = left;
  for (Pieces open = left & -left; open != 0; open = linked_once & unseen) {
    unseen ^= open;
    for (const int piece : Each{open}) {
      linked_twice |= linked_once & graph.links[piece];
      linked_once |= graph.links[piece];
    }
  }
  if (unseen != 0) return 0;
  return heeding_dead_ends(moves, graph.reverse ? left & ~linked_twice : one_sided(graph, left));
}

// Every piece's number of links into some set, bit-sliced: plane k holds bit k of all 64 numbers.
class Degrees {
 public:
  Degrees(const Graph& graph, Pieces among) {
    for (const int piece : Each{among}) {
      Pieces carry = graph.links[piece];
#pragma GCC unroll 5
      for (Pieces& plane : planes_) {
        plane ^= carry;
        carry &= ~plane;
      }
    }
  }

  // Takes one from each of `linked`.
  void lower(Pieces linked) {
#pragma GCC unroll 5
    for (Pieces& plane : planes_) {
      plane ^= linked;
      linked &= plane;
    }
  }

  Pieces under_two() const { return ~(planes_[1] | planes_[2] | planes_[3] | planes_[4]); }
  Pieces zero() const { return under_two() & ~planes_[0]; }

  // Those of `set` with the fewest links.
  Pieces fewest(Pieces set) const {
#pragma GCC unroll 5
    for (int k = kPlanes - 1; k >= 0; --k) {
      const Pieces lower = set & ~planes_[k];
      set = lower != 0 ? lower : set;
    }
    return set;
  }

 private:
  static constexpr int kPlanes = 5;
  static_assert(kMaxLinks < 1 << kPlanes);
  std::array<Pieces, kPlanes> planes_{};
};

}  // namespace levelmill::kernels::chain
