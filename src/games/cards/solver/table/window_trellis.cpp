#include "games/cards/solver/table/window_trellis.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "base/key_hash.h"
#include "base/open_table.h"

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

  void merge(const WindowNode& other) {
    priced = std::max(priced, other.priced);
    used = used.or_else(other.used);
  }
};

// One step with one symbol, as it applies to any node. `kept` is a node's window less the digits that it
// drops.
class WindowMove {
 public:
  WindowMove(const TableSweeper& sweeper, const CostToGo& table, Points threshold, size_t step, Symbol symbol)
      : placing_(sweeper.counters(), sweeper.terms().kinds[symbol]),
        scale_(sweeper.scale()),
        price_(sweeper.counters().price(sweeper.terms().kinds[symbol], table.multipliers).count *
               scale_.down),
        top_digit_(symbol * sweeper.order().steps[step].stride),
        values_(sweeper.layer(table, step + 1) + top_digit_),
        least_(threshold == kAnyScore
                   ? INT64_MIN
                   : threshold.count * scale_.up - table.offsets[step + 1].count * scale_.down + price_) {}

  bool fits(const WindowNode& parent) const { return placing_.fits(parent.used); }
  bool admits(const WindowNode& parent, uint32_t kept, int32_t gain) const {
    const bool promising = parent.priced + gain * scale_.up + values_[kept] * scale_.down >= least_;
    const bool has_card = fits(parent);
    return promising & has_card;
  }
  WindowNode child(const WindowNode& parent, uint32_t kept, int32_t gain) const {
    return {parent.priced + gain * scale_.up - price_, kept + top_digit_, placing_.after(parent.used)};
  }

 private:
  Placing placing_;
  Scale scale_;
  int64_t price_;
  uint32_t top_digit_;
  const int16_t* values_;
  int64_t least_;
};

// The nodes that one symbol leads to. The vectors only grow, and have room for a child of each parent.
struct WindowBranch {
  uint32_t node_count = 0;
  uint32_t edge_count = 0;
  std::vector<WindowNode> nodes;
  std::vector<uint32_t> starts;  // of each node's edges
  std::vector<Edge> edges;

  // Where there are keys.
  std::vector<uint64_t> keys;
  IndexTable index;
  std::vector<std::pair<uint32_t, Edge>> arrivals;  // a node and an edge into it, in no order
  int32_t largest_gain = 0;
};

class WindowTrellisBuilder {
 public:
  WindowTrellisBuilder(const TableSweeper& sweeper, const CostToGo& table, const FrontierKeys* keys,
                       const Pass& pass)
      : sweeper_(sweeper),
        terms_(sweeper.terms()),
        table_(table),
        frontier_keys_(keys),
        pass_(pass),
        keys_(keys != nullptr ? keys->words() : 0),
        branches_(terms_.kinds.size()) {
    const BoundUnits limits = sweeper.counters().price_of_limits(table.multipliers);
    nodes_.push_back({terms_.constant.count * sweeper.scale().up + limits.count * sweeper.scale().down});
  }

  Trellis run(Budget& budget) {
    constexpr size_t kParallelNodes = 1024;
    const size_t symbols = terms_.kinds.size();
    uint64_t working_bytes = 0;
    const size_t key_bytes = keys_.size() * sizeof(uint64_t);
    // With no penalties, every sum along a path is part of a score.
    int64_t largest_sum = frontier_keys_ != nullptr ? std::abs(terms_.constant.count) : 0;
    Trellis trellis{.start = terms_.constant};
    trellis.layers.reserve(sweeper_.order().steps.size());
    for (step_ = 0; step_ < sweeper_.order().steps.size(); ++step_) {
      // At worst each node has a child for each symbol, held twice while the branches are joined.
      const uint64_t children = nodes_.size() * symbols;
      working_bytes =
          std::max(working_bytes, children * 2 * (sizeof(WindowNode) + key_bytes + 2 * sizeof(Edge)));
      if (!budget.fits(trellis.bytes + working_bytes, pass_.memory_bytes / 4 * 3) || children > INT32_MAX)
        return {End::memory};
      read_windows();
      if (nodes_.size() < kParallelNodes) {
        for (size_t symbol = 0; symbol < symbols; ++symbol) grow(symbol);
      } else {
        tbb::parallel_for(size_t{0}, symbols, [&](size_t symbol) { grow(symbol); });
      }
      if (const End end = pass_.spend(budget, children * (frontier_keys_ != nullptr ? 8 : 2));
          end != End::done)
        return {end};
      trellis.add(join_branches());
      largest_sum += std::ranges::max_element(branches_, {}, &WindowBranch::largest_gain)->largest_gain;
      if (largest_sum > kMaxMagnitude) return {End::memory};
      if (nodes_.empty()) return {.nodes = trellis.nodes};
    }
    trellis.magnitude = std::max(largest_sum, terms_.problem.magnitude);
    return trellis;
  }

 private:
  // Each node's kept digits, and the symbols of the step's neighbours.
  void read_windows() {
    const WindowStep& step = sweeper_.order().steps[step_];
    const Divisor by_repeat(step.repeat);
    kept_.resize(nodes_.size());
    for (size_t i = 0; i < nodes_.size(); ++i) kept_[i] = by_repeat.divide(nodes_[i].window);
    if (frontier_keys_ != nullptr) return;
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

  void grow(size_t symbol) {
    WindowBranch& branch = branches_[symbol];
    if (branch.nodes.size() < nodes_.size()) {
      const size_t room = nodes_.size() + std::min<size_t>(nodes_.size() + 32, 1024);
      branch.nodes.resize(room);
      branch.starts.resize(room);
      branch.edges.resize(room);
    }
    const WindowMove move(sweeper_, table_, pass_.threshold, step_, symbol);
    frontier_keys_ != nullptr ? grow_by_keys(symbol, move, branch) : grow_by_windows(symbol, move, branch);
  }

  // Nodes are sorted by window, so those that merge, which differ only in their oldest digits, are side by
  // side. With the new symbol as their top digit, the children come out sorted again.
  void grow_by_windows(Symbol symbol, const WindowMove move, WindowBranch& branch) const {
    const size_t links = sweeper_.order().steps[step_].earlier_count;
    const int32_t alone = sweeper_.alone(step_, symbol);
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
      edge_count += move.admits(parents[i], kept[i], gain) ? 1 : 0;
    }
    WindowNode* const nodes = branch.nodes.data();
    uint32_t* const starts = branch.starts.data();
    uint32_t node_count = 0;
    uint32_t last_kept = UINT32_MAX;
    for (uint32_t e = 0; e < edge_count; ++e) {
      const auto [from, gain] = edges[e];
      const WindowNode child = move.child(parents[from], kept[from], gain);
      nodes[node_count] = child;
      starts[node_count] = e;
      node_count += std::exchange(last_kept, kept[from]) != kept[from] ? 1 : 0;
      nodes[node_count - 1].merge(child);
    }
    branch.node_count = node_count;
    branch.edge_count = edge_count;
  }

  // Nodes with one key may differ in digits of their windows that no later step reads: either window will do.
  void grow_by_keys(Symbol symbol, const WindowMove move, WindowBranch& branch) const {
    const size_t words = frontier_keys_->words();
    const int32_t alone = sweeper_.alone(step_, symbol);
    if (branch.keys.size() < keys_.size()) branch.keys.resize(keys_.size());
    branch.index.reset(nodes_.size());
    branch.arrivals.clear();
    branch.node_count = branch.edge_count = 0;
    branch.largest_gain = 0;
    for (uint32_t i = 0; i < nodes_.size(); ++i) {
      if (!move.fits(nodes_[i])) continue;
      uint64_t* const key = &branch.keys[branch.node_count * words];
      for (size_t word = 0; word < words; ++word) key[word] = keys_[i * words + word];
      const int32_t gain = alone + frontier_keys_->advance(step_, symbol, key);
      if (!move.admits(nodes_[i], kept_[i], gain)) continue;
      const uint32_t node =
          branch.index.find_or_add(hash_words(key, words), branch.node_count, [&](uint32_t known) {
            return std::equal(key, key + words, &branch.keys[known * words], std::equal_to());
          });
      const WindowNode child = move.child(nodes_[i], kept_[i], gain);
      if (node == branch.node_count) {
        branch.starts[node] = 0;
        branch.nodes[branch.node_count++] = child;
      }
      branch.nodes[node].merge(child);
      ++branch.starts[node];
      branch.arrivals.emplace_back(node, Edge{i, gain});
      branch.largest_gain = std::max(branch.largest_gain, std::abs(gain));
    }
    for (uint32_t node = 0; node < branch.node_count; ++node)
      branch.starts[node] = branch.edge_count += branch.starts[node];
    for (const auto& [node, edge] : branch.arrivals) branch.edges[--branch.starts[node]] = edge;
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
    keys_.clear();
    for (const WindowBranch& branch : branches_) {
      const uint32_t first_edge = layer.edges.size();
      uint32_t* const starts = &layer.starts[nodes_.size()];
      for (uint32_t node = 0; node < branch.node_count; ++node)
        starts[node] = first_edge + branch.starts[node];
      layer.edges.insert(layer.edges.end(), branch.edges.begin(), branch.edges.begin() + branch.edge_count);
      nodes_.insert(nodes_.end(), branch.nodes.begin(), branch.nodes.begin() + branch.node_count);
      if (frontier_keys_ != nullptr)
        keys_.insert(keys_.end(), branch.keys.data(),
                     branch.keys.data() + branch.node_count * frontier_keys_->words());
    }
    layer.starts.back() = edges;
    return layer;
  }

  const TableSweeper& sweeper_;
  const PairTerms& terms_;
  const CostToGo& table_;
  const FrontierKeys* frontier_keys_;
  const Pass& pass_;

  size_t step_ = 0;
  std::vector<WindowNode> nodes_;
  std::vector<uint64_t> keys_;
  std::vector<uint32_t> kept_;
  std::vector<Symbol> beside_;
  std::vector<WindowBranch> branches_;  // by symbol
};

}  // namespace

Trellis build_window_trellis(const TableSweeper& sweeper, const CostToGo& table, const FrontierKeys* keys,
                             const Pass& pass, Budget& budget) {
  return WindowTrellisBuilder(sweeper, table, keys, pass).run(budget);
}

}  // namespace levelmill::cards
