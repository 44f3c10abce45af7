#include "games/cards/solver/table/window_trellis.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

namespace levelmill::cards {
namespace {

using kernels::Edge;

// Division of a number under 2^31 by a fixed one, as a multiplication.
class Divisor {
 public:
  explicit Divisor(uint32_t by) : factor_((uint64_t{1} << 63) / by + 1) {}
  uint32_t divide(uint32_t value) const {
    return static_cast<uint32_t>(__uint128_t{factor_} * (value << 1) >> 64);
  }

 private:
  uint64_t factor_;
};

// Points and BoundUnits meet here with no rounding, as points times Scale::up.
struct WindowNode {
  int64_t priced;  // the best score of a path here, less the prices of its cards
  uint32_t window;
  LeastUsed used;
};

// The nodes that one symbol leads to. The vectors only grow, and have room for a child of each parent.
struct WindowBranch {
  uint32_t node_count = 0;
  uint32_t edge_count = 0;
  std::vector<WindowNode> nodes;
  std::vector<uint32_t> starts;  // of each node's edges
  std::vector<Edge> edges;
};

class WindowTrellisBuilder {
 public:
  WindowTrellisBuilder(const TableSweeper& sweeper, const CostToGo& table, const Pass& pass)
      : sweeper_(sweeper),
        terms_(sweeper.terms()),
        table_(table),
        pass_(pass),
        branches_(terms_.kinds.size()) {
    const BoundUnits limits = sweeper.counters().price_of_limits(table.multipliers);
    nodes_.push_back({terms_.constant.count * sweeper.scale().up + limits.count * sweeper.scale().down});
  }

  Trellis run(Budget& budget) {
    constexpr size_t kParallelNodes = 1024;
    const size_t symbols = terms_.kinds.size();
    uint64_t working_bytes = 0;
    Trellis trellis{.start = terms_.constant};
    trellis.layers.reserve(sweeper_.order().steps.size());
    for (step_ = 0; step_ < sweeper_.order().steps.size(); ++step_) {
      // At worst each node has a child for each symbol, held twice while the branches are joined.
      const uint64_t children = nodes_.size() * symbols;
      working_bytes = std::max(working_bytes, children * 2 * (sizeof(WindowNode) + 2 * sizeof(Edge)));
      if (trellis.bytes + working_bytes > pass_.memory_bytes / 4 * 3 || children > INT32_MAX)
        return {End::memory};
      read_windows();
      if (nodes_.size() < kParallelNodes) {
        for (size_t symbol = 0; symbol < symbols; ++symbol) grow(symbol);
      } else {
        tbb::parallel_for(size_t{0}, symbols, [&](size_t symbol) { grow(symbol); });
      }
      if (const End end = pass_.spend(budget, 2 * children); end != End::done) return {end};
      trellis.add(join_branches());
      if (nodes_.empty()) return {.nodes = trellis.nodes};
    }
    return trellis;
  }

 private:
  // Each node's kept digits, and the symbols of the step's neighbours.
  void read_windows() {
    const WindowStep& step = sweeper_.order().steps[step_];
    const Divisor by_repeat(step.repeat);
    kept_.resize(nodes_.size());
    for (size_t i = 0; i < nodes_.size(); ++i) kept_[i] = by_repeat.divide(nodes_[i].window);
    const uint32_t base = terms_.symbol_count();
    const Divisor by_base(base);
    beside_.resize(nodes_.size() * step.earlier_count);
    for (size_t link = 0; link < step.earlier_count; ++link) {
      uint32_t weight = 1;
      for (size_t older = step_ - step.digits; older < step.earlier[link]; ++older) weight *= base;
      const Divisor by_weight(weight);
      for (size_t i = 0; i < nodes_.size(); ++i) {
        const uint32_t above = by_weight.divide(nodes_[i].window);
        beside_[i * step.earlier_count + link] = above - by_base.divide(above) * base;
      }
    }
  }

  // Nodes are sorted by window, so those that merge, which differ only in their oldest digits, are side by
  // side. With the new symbol as their top digit, the children come out sorted again.
  void grow(size_t symbol) {
    WindowBranch& branch = branches_[symbol];
    if (branch.nodes.size() < nodes_.size()) {
      const size_t room = nodes_.size() + std::min<size_t>(nodes_.size() + 32, 1024);
      branch.nodes.resize(room);
      branch.starts.resize(room);
      branch.edges.resize(room);
    }
    const WindowStep& step = sweeper_.order().steps[step_];
    const auto [up, down] = sweeper_.scale();
    const Placing placing(sweeper_.counters(), terms_.kinds[symbol]);
    const int64_t price = sweeper_.counters().price(terms_.kinds[symbol], table_.multipliers).count * down;
    const uint32_t top_digit = symbol * step.stride;
    const int16_t* const values = sweeper_.layer(table_, step_ + 1) + top_digit;
    const int64_t least = pass_.threshold.count * up - table_.offsets[step_ + 1].count * down + price;
    const bool keep_all = pass_.threshold == kAnyScore;
    const size_t links = step.earlier_count;
    const int32_t alone = sweeper_.alone(step_, static_cast<int>(symbol));
    const BySymbol& pair = terms_.pair[symbol];
    const std::span<const WindowNode> parents = nodes_;
    const uint32_t* const kept = kept_.data();
    const Symbol* beside = beside_.data();

    // Both loops avoid branches on the data, which would be a toss-up.
    Edge* const edges = branch.edges.data();
    uint32_t edge_count = 0;
    for (uint32_t i = 0; i < parents.size(); ++i, beside += links) {
      int32_t gain = alone;
      if (links == 2) {
        gain += pair[beside[0]] + pair[beside[1]];
      } else {
        for (size_t link = 0; link < links; ++link) gain += pair[beside[link]];
      }
      edges[edge_count] = {i, gain};
      const bool promising = parents[i].priced + gain * up + values[kept[i]] * down >= least;
      edge_count += (promising | keep_all) & placing.fits(parents[i].used) ? 1 : 0;
    }
    WindowNode* const nodes = branch.nodes.data();
    uint32_t* const starts = branch.starts.data();
    uint32_t node_count = 0;
    uint32_t last_kept = UINT32_MAX;
    for (uint32_t e = 0; e < edge_count; ++e) {
      const auto [from, gain] = edges[e];
      const WindowNode child{parents[from].priced + gain * up - price, kept[from] + top_digit,
                             placing.after(parents[from].used)};
      nodes[node_count] = child;
      starts[node_count] = e;
      node_count += std::exchange(last_kept, kept[from]) != kept[from] ? 1 : 0;
      WindowNode& node = nodes[node_count - 1];
      node.priced = std::max(node.priced, child.priced);
      node.used = node.used.or_else(child.used);
    }
    branch.node_count = node_count;
    branch.edge_count = edge_count;
  }

  // Makes the branches' nodes the current ones.
  Layer join_branches() {
    Layer layer;
    size_t edges = 0;
    for (size_t symbol = 0; symbol < branches_.size(); ++symbol) {
      layer.by_kind[terms_.kinds[symbol] + 1] = branches_[symbol].node_count;
      edges += branches_[symbol].edge_count;
    }
    const int kinds = terms_.problem.kinds();
    for (int kind = 0; kind < kinds; ++kind) layer.by_kind[kind + 1] += layer.by_kind[kind];
    layer.starts.resize(layer.by_kind[kinds] + 1);
    layer.edges.reserve(edges);
    nodes_.clear();
    for (const WindowBranch& branch : branches_) {
      const uint32_t first_edge = layer.edges.size();
      uint32_t* const starts = &layer.starts[nodes_.size()];
      for (uint32_t node = 0; node < branch.node_count; ++node)
        starts[node] = first_edge + branch.starts[node];
      layer.edges.insert(layer.edges.end(), branch.edges.begin(), branch.edges.begin() + branch.edge_count);
      nodes_.insert(nodes_.end(), branch.nodes.begin(), branch.nodes.begin() + branch.node_count);
    }
    layer.starts.back() = edges;
    return layer;
  }

  const TableSweeper& sweeper_;
  const PairTerms& terms_;
  const CostToGo& table_;
  const Pass& pass_;

  size_t step_ = 0;
  std::vector<WindowNode> nodes_;
  std::vector<uint32_t> kept_;  // by node: its window less the digits that this step drops
  std::vector<Symbol> beside_;
  std::vector<WindowBranch> branches_;  // by symbol
};

}  // namespace

Trellis build_window_trellis(const TableSweeper& sweeper, const CostToGo& table, const Pass& pass,
                             Budget& budget) {
  return WindowTrellisBuilder(sweeper, table, pass).run(budget);
}

}  // namespace levelmill::cards
