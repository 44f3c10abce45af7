#include "games/chain/plain_solver.h"

#include <algorithm>
#include <bitset>
#include <unordered_map>
#include <vector>

namespace levelmill::chain {
namespace {

// ways(piece, left) is 1 where nothing is left, and otherwise the sum over the legal moves. Each value is
// worked out once.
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
    Answer answer{.method = "plain"};
    try {
      answer.solutions = sum_over(first_moves, all);
    } catch (const OutOfBudget&) {
      return answer;
    }
    answer.solvable = answer.solutions != Count(0);
    if (*answer.solvable) answer.solution = first_order(first_moves, all);
    return answer;
  }

 private:
  static constexpr uint64_t kWorkPerPosition = 48;
  static constexpr uint64_t kBytesPerPosition = 96;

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

  Count sum_over(const std::vector<Move>& moves, Set left) {
    Count sum;
    for (const Move& move : moves) {
      if (!move.is_legal(left)) continue;
      if (const Count& more = ways(move.to, move.after(left)); more.bits() != 0) sum += more;
    }
    return sum;
  }

  const Count& ways(int piece, Set left) {
    if (left.none()) return one_;
    const auto [entry, is_new] = ways_[piece].try_emplace(left);
    Count& count = entry->second;  // a reference outlasts a rehash
    if (!is_new) return count;
    if (!budget_.spend(kWorkPerPosition + 4 * moves_[piece].size()) ||
        ++positions_ > budget_.limits().memory_bytes / kBytesPerPosition) {
      throw OutOfBudget{};
    }
    return count = sum_over(moves_[piece], left);
  }

  Solution first_order(const std::vector<Move>& first_moves, Set left) {
    Solution cells;
    for (const std::vector<Move>* moves = &first_moves; left.any();) {
      const Move& move = *std::ranges::find_if(*moves, [&](const Move& each) {
        return each.is_legal(left) && ways(each.to, each.after(left)).bits() != 0;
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
  uint64_t positions_ = 0;
  const Count one_ = 1;
};

}  // namespace

Answer count_plainly(const Layout& layout, Budget& budget) { return PlainCounter(layout, budget).solve(); }

}  // namespace levelmill::chain
