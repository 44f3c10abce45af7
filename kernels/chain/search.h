// Depth-first search for clearing orders. It prunes on dead ends and connectivity, and remembers the count of
// each (piece, pieces left, barred direction) at which it had a choice.
#pragma once

#include <functional>
#include <vector>

#include "kernels/chain/graph.h"

namespace levelmill::kernels::chain {

struct Query {
  uint64_t orders = UINT64_MAX;  // stop at so many; at least 1
  uint64_t steps = UINT64_MAX;   // or after taking so many pieces
  // Each piece's moves to try first. Other moves go to the piece with the fewest links, ties by `seed`.
  const PiecesByPiece* favourites = nullptr;
  uint64_t seed = 0;
  // Where given, it is told of the steps every so often, and ends the search by returning false.
  std::function<bool(uint64_t steps)> spend;
};

struct Found {
  uint64_t orders = 0;
  bool complete = false;  // else a limit ended the search, and `orders` is a lower bound
  uint64_t steps = 0;
  Order first{};  // where orders > 0
  Order last{};   // the latest that was walked to its end
};

// What it finds, and in how many steps, depends only on the calls since reset().
class Search {
 public:
  static constexpr size_t kMemoEntryBytes = 24;

  // Forgets everything. The memo has 2^memo_bits entries.
  void reset(const Graph& graph, int memo_bits);

  Found count(const Query& query);
  // The orders that take `piece` at index `depth`, after `from`, and then clear `left`. They are filled from
  // that index on. At index 0, `from` is kNoPiece.
  Found count_from(int from, int piece, Pieces left, int depth, const Query& query);

 private:
  struct Entry {
    Pieces left = 0;
    uint64_t tag = 0;  // bits 0-5: the piece; 6-12: 1 + the first move barred, or 0; then the reset's number
    uint64_t orders = 0;
  };
  static_assert(sizeof(Entry) == kMemoEntryBytes);

  void begin(const Query& query, uint64_t limit);
  Found end();
  bool may_go_on();
  void take_first(int piece, Pieces left, int depth, const Degrees& degrees);
  // kReverse is the graph's `reverse`.
  template <bool kReverse>
  void take(int piece, Pieces left, int depth, Degrees degrees);
  template <bool kReverse>
  void choose(int at, Pieces moves, Pieces barred, Pieces left, int depth, const Degrees& degrees);
  template <bool kReverse>
  void try_each(Pieces moves, Pieces favourites, Pieces left, int depth, const Degrees& degrees);

  Graph graph_;
  std::vector<Entry> memo_;
  int memo_shift_ = 0;
  uint64_t epoch_ = 0;

  const Query* query_ = nullptr;
  uint64_t limit_ = 0;
  uint64_t next_check_ = 0;
  uint64_t steps_told_ = 0;
  uint64_t dice_ = 0;
  bool halted_ = false;
  Order order_{};
  Found found_;
};

// Drops links that no clearing order can use, as far as forced links show. It needs a start, and a piece with
// one link, which must be the last.
Graph without_useless_links(Graph graph);

}  // namespace levelmill::kernels::chain
