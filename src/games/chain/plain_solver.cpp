#include "games/chain/plain_solver.h"

#include <algorithm>
#include <bitset>
#include <unordered_map>
#include <vector>

namespace levelmill::chain {
namespace {

// ways(list, left) is 1 where nothing is left, and otherwise the sum over the list's legal moves. Where there
// is a choice of moves, the value is remembered. A piece has a list of moves for each heading in which it can
// be reached, and one for none: for a first piece, or where reversing is allowed.
class PlainCounter {
 public:
  PlainCounter(const Layout& layout, Budget& budget)
      : layout_(layout), budget_(budget), moves_(kHeadings * layout.size), ways_(moves_.size()) {
    for (int from = 0; from < layout.size; ++from) {
      for (int to = 0; to < layout.size; ++to) {
        const Piece& a = layout.piece[from];
        const Piece& b = layout.piece[to];
        if (to == from || !are_linked(a, b)) continue;
        const Move move{to, list_of(to, layout.reverse ? kNone : heading(a, b)),
                        layout.jump ? Set() : between(a, b)};
        moves_[list_of(from, kNone)].push_back(move);
        for (const Heading last : {kUp, kDown, kLeft, kRight}) {
          if (!layout.reverse && last != heading(b, a)) moves_[list_of(from, last)].push_back(move);
        }
      }
    }
  }

  Answer solve() {
    Set all;
    std::vector<Move> first_moves;
    for (int piece = 0; piece < layout_.size; ++piece) {
      all.set(piece);
      if (layout_.start == kNoPiece || layout_.start == piece)
        first_moves.push_back({piece, list_of(piece, kNone)});
    }
    try {
      Count orders;
      add_moves(orders, first_moves, all);
      Answer answer{.solvable = orders.bits() != 0, .solutions = orders, .method = "plain"};
      if (*answer.solvable) answer.solution = first_order(first_moves, all);
      return answer;
    } catch (const OutOfBudget&) {
      return {.method = "plain"};
    }
  }

 private:
  static constexpr uint64_t kWorkPerLookUp = 64;
  static constexpr uint64_t kBytesPerEntry = 96;

  using Set = std::bitset<kMaxPieces>;
  enum Heading : uint8_t { kNone, kUp, kDown, kLeft, kRight, kHeadings };
  struct OutOfBudget {};
  struct Move {
    int to;
    int list;      // of the moves that may follow
    Set blockers;  // the pieces that must be gone

    bool is_legal(Set left) const { return left[to] && (left & blockers).none(); }
    Set after(Set left) const { return left.reset(to); }
  };

  static int list_of(int piece, Heading last) { return kHeadings * piece + last; }

  // Of a move from `a` to `b`, which are in line.
  static Heading heading(const Piece& a, const Piece& b) {
    if (a.row == b.row) return b.column < a.column ? kLeft : kRight;
    return b.row < a.row ? kUp : kDown;
  }

  static bool are_linked(const Piece& a, const Piece& b) {
    return (a.row == b.row || a.column == b.column) &&
           (a.value[kShape] == b.value[kShape] || a.value[kColour] == b.value[kColour]);
  }

  // `a` and `b` are in line.
  Set between(const Piece& a, const Piece& b) const {
    const auto distance = [](const Piece& p, const Piece& q) {
      return std::abs(p.row - q.row) + std::abs(p.column - q.column);
    };
    Set found;
    for (int index = 0; index < layout_.size; ++index) {
      const int from_a = distance(a, layout_.piece[index]);
      const int to_b = distance(layout_.piece[index], b);
      found[index] = from_a > 0 && to_b > 0 && from_a + to_b == distance(a, b);
    }
    return found;
  }

  void spend(uint64_t work) {
    if (!budget_.spend(work)) throw OutOfBudget{};
  }

  void add_moves(Count& sum, const std::vector<Move>& moves, Set left) {
    for (const Move& move : moves) {
      if (move.is_legal(left)) add_ways(sum, move.list, move.after(left));
    }
  }

  // sum += ways(list, left)
  void add_ways(Count& sum, int list, Set left) {
    const std::vector<Move>& moves = moves_[list];
    spend(4 + moves.size());
    if (left.none()) {
      sum += 1;
      return;
    }
    if (std::ranges::count_if(moves, [&](const Move& move) { return move.is_legal(left); }) < 2)
      return add_moves(sum, moves, left);

    spend(kWorkPerLookUp);
    const auto [entry, is_new] = ways_[list].try_emplace(left);
    Count& ways = entry->second;  // a reference outlasts a rehash
    if (is_new) {
      if (++entries_ > budget_.limits().memory_bytes / kBytesPerEntry) throw OutOfBudget{};
      add_moves(ways, moves, left);
    }
    if (ways.bits() != 0) sum += ways;
  }

  Solution first_order(const std::vector<Move>& first_moves, Set left) {
    Solution cells;
    for (const std::vector<Move>* moves = &first_moves; left.any();) {
      const Move& move = *std::ranges::find_if(*moves, [&](const Move& each) {
        Count ways;
        if (each.is_legal(left)) add_ways(ways, each.list, each.after(left));
        return ways.bits() != 0;
      });
      cells.push_back(static_cast<uint16_t>(layout_.cell_of(move.to)));
      left = move.after(left);
      moves = &moves_[move.list];
    }
    return cells;
  }

  const Layout& layout_;
  Budget& budget_;
  std::vector<std::vector<Move>> moves_;              // by list_of()
  std::vector<std::unordered_map<Set, Count>> ways_;  // likewise, then by the pieces left
  uint64_t entries_ = 0;
};

}  // namespace

Answer count_plainly(const Layout& layout, Budget& budget) { return PlainCounter(layout, budget).solve(); }

}  // namespace levelmill::chain
