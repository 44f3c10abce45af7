// One step of the sweep, for some of a layer's nodes: each takes the states of the nodes before it.
#pragma once

#include <memory>
#include <vector>

#include "base/open_table.h"
#include "games/cards/solver/hands.h"

namespace levelmill::cards {

// A state is a kernels::StateHead, then `span` counts of `limbs` words each: the ways to its score and, in a
// histogram, to those just above.
struct StateShape {
  size_t span = 1;
  size_t limbs = 1;

  size_t words() const { return 1 + span * limbs; }
};

// What all the nodes of a step share.
struct MergeStep {
  const Layer& layer;
  Hands& hands;
  const MultiplierSets* sets;  // may be null
  size_t index;
  bool histogram;  // states with different scores stay apart
  StateShape from;
  StateShape to;
  // By node. A list's `top` is the most that lane 0 gives one of its states and that state's hand.
  std::span<const kernels::StateList> before;
  std::span<kernels::StateList> after;

  // The most children that one state has at a node.
  size_t children_each() const { return to.span > 1 ? 2 : 1; }
  uint64_t scratch_bytes(uint64_t inputs) const {
    return inputs * children_each() * (to.words() * sizeof(uint64_t) + 6 * sizeof(uint32_t));
  }
};

// The states of the nodes, in order.
struct Merged {
  size_t count = 0;
  uint64_t top_limbs = 0;  // those of all its counts, or-ed together
  std::unique_ptr<uint64_t[]> words;
  // By state, but not in a histogram: its parent's place among the states of all its node's edges.
  std::unique_ptr<uint32_t[]> parents;
};

// One thread's working memory, kept from task to task.
struct Scratch {
  template <class Item>
  class Buffer {
   public:
    // What it held is lost.
    Item* room_for(size_t size) {
      if (size > size_) {
        items_.reset();
        items_ = std::make_unique_for_overwrite<Item[]>(size_ = size + std::min<size_t>(size + 256, 4096));
      }
      return items_.get();
    }

   private:
    std::unique_ptr<Item[]> items_;
    size_t size_ = 0;
  };
  Buffer<uint64_t> words;
  Buffer<uint32_t> numbers;
  std::vector<uint32_t> slots;
  IndexTable spans;
};

// Fills `after` for the nodes from `first` to before `last`, whose edges bring `inputs` states in all.
Merged merge_nodes(const MergeStep& step, uint32_t first, uint32_t last, size_t inputs, Scratch& scratch);

}  // namespace levelmill::cards
