#include "games/lights/ordered/breadth_first.h"

namespace levelmill::lights::ordered {
namespace {

constexpr uint64_t kLookUpWork = 30;

void add_saturating(__uint128_t& sum, __uint128_t term) {
  if (__builtin_add_overflow(sum, term, &sum)) sum = ~__uint128_t{0};
}

}  // namespace

BreadthFirst::BreadthFirst(const Position& position, uint64_t memory_bytes)
    : arena_(position.arena),
      space_(position),
      table_(space_.start().size()),
      most_nodes_(table_.capacity_in(memory_bytes, sizeof(Node))),
      nodes_{{1, 0, kNoCell}} {
  table_.insert(space_.start());
}

uint64_t BreadthFirst::advance(uint64_t work) {
  const uint64_t node_work = (arena_.buttons().size() + 1) * (space_.press_work() + kLookUpWork);
  uint64_t done = 0;
  for (; done < work && !ended(); done += node_work) {
    expand(next_++);
    if (next_ == layer_end_ && !full_) end_layer();
  }
  if (findings_.solution) findings_.count = to_count(solutions_);
  return done;
}

void BreadthFirst::expand(uint32_t node) {
  const std::span<const uint64_t> key = table_.key(node);
  parent_.assign(key.begin(), key.end());
  const __uint128_t paths = nodes_[node].paths;
  for (const Cell cell : arena_.buttons()) {
    if (!space_.may_press(parent_, cell)) continue;
    child_ = parent_;
    space_.press(child_, cell);
    if (space_.wrong_cells(child_) == 0) {
      add_saturating(solutions_, paths);
      if (findings_.solution) continue;
      findings_.solution = path_to(node);
      findings_.solution->push_back(cell);
    } else if (!findings_.solution) {
      full_ = nodes_.size() >= most_nodes_;
      if (full_) return;
      const auto [number, is_new] = table_.insert(child_);
      if (is_new) nodes_.push_back({0, node, cell});
      if (number >= layer_end_) add_saturating(nodes_[number].paths, paths);
    }
  }
}

void BreadthFirst::end_layer() {
  if (findings_.solution) {
    findings_.counted = solutions_ != kTooMany;
    full_ = !findings_.counted;
    return;
  }
  findings_.unsolvable = layer_end_ == nodes_.size();
  layer_end_ = nodes_.size();
  ++findings_.bound;
}

Solution BreadthFirst::path_to(uint32_t node) const {
  Solution presses;
  for (; node != 0; node = nodes_[node].parent) presses.push_back(nodes_[node].press);
  std::ranges::reverse(presses);
  return presses;
}

}  // namespace levelmill::lights::ordered
