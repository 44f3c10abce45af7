#include "games/chain/plain_solver.h"

#include <algorithm>
#include <bitset>
#include <unordered_map>
#include <vector>

namespace levelmill::chain {
namespace {

// ways(piece, left) is 1 where nothing is left, and otherwise the sum over the legal moves. Where there is a
// choice of moves, the value is remembered.
class PlainCounter {
 public:
  PlainCounter(const Layout& layout, Budget& budget)
      : layout_(layout), budget_(budget), moves_(layout.size), ways_(layout.size) {
    for (int from = 0; from < layout.size; ++from) {
      for (int to = 0; to < layout.size; ++to) {
        if (to != from && are_linked(layout.piece[from], layout.piece[to]))
          moves_[from].push_back({to, layout.jump ? Set() : between(layout.piece[from], layout.piece[to])});
      }
    }
  }

  Answer solve() {
    Set all;
    std::vector<Move> first_moves;
    for (int piece = 0; piece < layout_.size; ++piece) {
      all.set(piece);
      if (layout_.start == kNoPiece || layout_.start == piece) first_moves.push_back({piece});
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
  struct OutOfBudget {};
  struct Move {
    int to;
    Set blockers;  // the pieces that must be gone

    bool is_legal(Set left) const { return left[to] && (left & blockers).none(); }
    Set after(Set left) const { return left.reset(to); }
  };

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
      if (move.is_legal(left)) add_ways(sum, move.to, move.after(left));
    }
  }

  // sum += ways(piece, left)
  void add_ways(Count& sum, int piece, Set left) {
    const std::vector<Move>& moves = moves_[piece];
    spend(4 + moves.size());
    if (left.none()) {
      sum += 1;
      return;
    }
    if (std::ranges::count_if(moves, [&](const Move& move) { return move.is_legal(left); }) < 2)
      return add_moves(sum, moves, left);

    spend(kWorkPerLookUp);
    const auto [entry, is_new] = ways_[piece].try_emplace(left);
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
        if (each.is_legal(left)) add_ways(ways, each.to, each.after(left));
        return ways.bits() != 0;
      });
      cells.push_back(static_cast<uint16_t>(layout_.cell_of(move.to)));
      left = move.after(left);
      moves = &moves_[move.to];
    }
    return cells;
  }

  const Layout& layout_;
  Budget& budget_;
  std::vector<std::vector<Move>> moves_;              // by the piece last taken
  std::vector<std::unordered_map<Set, Count>> ways_;  // likewise, then by the pieces left
  uint64_t entries_ = 0;
};

}  // namespace

Answer count_plainly(const Layout& layout, Budget& budget) { return PlainCounter(layout, budget).solve(); }

}  // namespace levelmill::chain
