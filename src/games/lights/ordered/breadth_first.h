// Breadth-first search over every state that a level reaches, a slice at a time. It suits long solutions
// among few states, and proves a level unsolvable by running out of them.
#pragma once

#include "games/lights/ordered/key_table.h"
#include "games/lights/ordered/search.h"
#include "games/lights/ordered/state_space.h"

namespace levelmill::lights::ordered {

class BreadthFirst {
 public:
  // The level is not solved at its start.
  BreadthFirst(const Position& position, uint64_t memory_bytes);

  // Does about so much work, and gives how much it did.
  uint64_t advance(uint64_t work);
  // It has an answer, or no memory left.
  bool ended() const { return full_ || findings_.counted || findings_.unsolvable; }
  const Findings& findings() const { return findings_; }
  size_t states() const { return nodes_.size(); }

 private:
  struct Node {
    __uint128_t paths;  // the shortest ones from the start; kTooMany stands for that many or more
    uint32_t parent;
    Cell press;
  };
  static constexpr __uint128_t kTooMany = ~__uint128_t{0};

  void expand(uint32_t node);
  void end_layer();
  Solution path_to(uint32_t node) const;

  const Arena& arena_;
  StateSpace space_;
  KeyTable table_;
  size_t most_nodes_;
  std::vector<Node> nodes_;  // in the table's order, which is by depth
  uint32_t next_ = 0;        // to expand
  size_t layer_end_ = 1;     // of next_'s depth
  __uint128_t solutions_ = 0;
  bool full_ = false;
  Findings findings_{.bound = 1};
  StateSpace::State parent_;
  StateSpace::State child_;
};

}  // namespace levelmill::lights::ordered
