#include "games/cards/solver/trellis.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>

#include "games/cards/solver/frontier.h"
#include "games/cards/solver/node.h"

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

// The nodes that one symbol leads to. The vectors only grow, and have room for a child of each parent.
struct Branch {
  uint32_t node_count = 0;
  uint32_t edge_count = 0;
  std::vector<Node> nodes;
  std::vector<uint32_t> starts;  // of each node's edges
  std::vector<Edge> edges;

  // Where windows do not suffice.
  std::vector<uint64_t> keys;
  std::vector<uint32_t> table;                   // 1 + a node, by the hash of its key
  std::vector<std::pair<uint32_t, Edge>> moves;  // a node and an edge into it, in no order
};

class Builder {
 public:
  Builder(const Pass& pass, Budget& budget)
      : pass_(pass),
        bound_(pass.bound),
        terms_(bound_.terms()),
        budget_(budget),
        branches_(terms_.symbols.size()) {
    if (!windows_suffice(bound_)) keys_.resize(frontier_.emplace(bound_).key_words());
    for (size_t kind = 0; kind < terms_.stock.size() && pass.outlook != nullptr; ++kind) {
      stock_price_ += pass.outlook->prices[kind] * terms_.stock[kind];
    }
    nodes_.push_back({terms_.constant * bound_.scale().up, 0, {}});
  }

  Trellis run() {
    constexpr size_t kParallelNodes = 1024;
    const size_t symbols = terms_.symbols.size();
    const size_t key_bytes = keys_.size() * sizeof(uint64_t);
    uint64_t working_bytes = 0;
    Trellis trellis;
    trellis.layers.reserve(bound_.route().steps.size());
    for (step_ = 0; step_ < bound_.route().steps.size(); ++step_) {
      // At worst each node has a child for each symbol, held twice while the branches are joined.
      const uint64_t children = nodes_.size() * symbols;
      working_bytes = std::max(working_bytes, children * 2 * (sizeof(Node) + key_bytes + 2 * sizeof(Edge)));
      if (trellis.bytes + working_bytes > pass_.memory_bytes / 4 * 3 || children > INT32_MAX)
        return {Outcome::End::memory};
      read_windows();
      if (nodes_.size() < kParallelNodes) {
        for (size_t symbol = 0; symbol < symbols; ++symbol) grow(symbol);
      } else {
        tbb::parallel_for(size_t{0}, symbols, [&](size_t symbol) { grow(symbol); });
      }
      if (!budget_.spend(children * (frontier_ ? 8 : 2))) return {Outcome::End::budget};
      const Layer& layer = trellis.layers.emplace_back(join_branches());
      trellis.nodes += layer.nodes();
      trellis.bytes += layer.nodes() * sizeof(uint32_t) + layer.edges.size() * sizeof(Edge);
      if (nodes_.empty()) return {.nodes = trellis.nodes};
    }
    return trellis;
  }

 private:
  // Each node's kept digits and, where windows suffice, the symbols of the step's neighbours.
  void read_windows() {
    const Step& step = bound_.route().steps[step_];
    const Divisor by_repeat(step.repeat);
    kept_.resize(nodes_.size());
    for (size_t i = 0; i < nodes_.size(); ++i) kept_[i] = by_repeat.divide(nodes_[i].window);
    if (frontier_) return;
    const uint32_t base = terms_.symbol_count();
    const Divisor by_base(base);
    beside_.resize(nodes_.size() * step.near_count);
    for (size_t link = 0; link < step.near_count; ++link) {
      uint32_t weight = 1;
      for (size_t older = step_ - step.digits; older < step.earlier[link]; ++older) weight *= base;
      const Divisor by_weight(weight);
      for (size_t i = 0; i < nodes_.size(); ++i) {
        const uint32_t above = by_weight.divide(nodes_[i].window);
        beside_[i * step.near_count + link] = above - by_base.divide(above) * base;
      }
    }
  }

  void grow(size_t symbol) {
    Branch& branch = branches_[symbol];
    branch.node_count = branch.edge_count = 0;
    branch.keys.clear();
    if (branch.nodes.size() < nodes_.size()) {
      const size_t room = nodes_.size() + std::min<size_t>(nodes_.size() + 32, 1024);
      branch.nodes.resize(room);
      branch.starts.resize(room);
      branch.edges.resize(room);
    }
    if ((terms_.seats[bound_.route().steps[step_].seat].allowed >> symbol & 1) == 0) return;
    frontier_ ? grow_by_keys(static_cast<int>(symbol), branch)
              : grow_by_windows(static_cast<int>(symbol), branch);
  }

  // Nodes are sorted by window, so those that merge, which differ only in their oldest digits, are side by
  // side. With the new symbol as their top digit, the children come out sorted again.
  void grow_by_windows(int symbol, Branch& branch) const {
    const Move move(pass_, step_, symbol, stock_price_);
    const size_t links = bound_.route().steps[step_].near_count;
    const int32_t alone = bound_.alone(step_, symbol);
    const BySymbol& pair = terms_.pair[symbol];
    const std::span<const Node> parents = nodes_;
    const uint32_t* const kept = kept_.data();
    const uint8_t* beside = beside_.data();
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
    Node* const nodes = branch.nodes.data();
    uint32_t* const starts = branch.starts.data();
    uint32_t node_count = 0;
    uint32_t last_kept = UINT32_MAX;
    for (uint32_t e = 0; e < edge_count; ++e) {
      const Edge edge = edges[e];
      const Node child = move.child(parents[edge.from], kept[edge.from], edge.gain);
      nodes[node_count] = child;
      starts[node_count] = e;
      node_count += std::exchange(last_kept, kept[edge.from]) != kept[edge.from] ? 1 : 0;
      nodes[node_count - 1] = either(child, nodes[node_count - 1]);
    }
    branch.node_count = node_count;
    branch.edge_count = edge_count;
  }

  void grow_by_keys(int symbol, Branch& branch) const {
    constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
    constexpr uint32_t kCheckEvery = 1 << 14;
    const Move move(pass_, step_, symbol, stock_price_);
    const size_t words = frontier_->key_words();
    branch.table.assign(std::bit_ceil(2 * nodes_.size()), 0);
    branch.moves.clear();
    const int shift = 64 - std::countr_zero(branch.table.size());
    std::array<uint64_t, kMaxBoardCells * sizeof(Watchers::State) / sizeof(uint64_t)> key;
    const auto holds_key = [&](uint32_t node) {
      uint64_t differs = 0;
      for (size_t w = 0; w < words; ++w) differs |= branch.keys[node * words + w] ^ key[w];
      return differs == 0;
    };
    for (uint32_t i = 0; i < nodes_.size(); ++i) {
      if (i % kCheckEvery == kCheckEvery - 1 && budget_.ended()) break;
      key[0] = keys_[i * words];
      for (size_t w = 1; w < words; ++w) key[w] = keys_[i * words + w];
      const std::optional<int32_t> gain = frontier_->advance(step_, symbol, key.data());
      if (!gain || !move.admits(nodes_[i], kept_[i], *gain)) continue;
      uint64_t hash = 0;
      for (size_t w = 0; w < words; ++w) hash = (std::rotl(hash, 29) ^ key[w]) * kOdd;
      size_t slot = (hash ^ hash >> 32) * kOdd >> shift;
      while (branch.table[slot] != 0 && !holds_key(branch.table[slot] - 1))
        slot = (slot + 1) & (branch.table.size() - 1);
      const Node child = move.child(nodes_[i], kept_[i], *gain);
      if (branch.table[slot] == 0) {
        branch.starts[branch.node_count] = 0;
        branch.nodes[branch.node_count] = child;
        branch.table[slot] = ++branch.node_count;
        for (size_t w = 0; w < words; ++w) branch.keys.push_back(key[w]);
      }
      const uint32_t node = branch.table[slot] - 1;
      branch.nodes[node] = either(child, branch.nodes[node]);
      ++branch.starts[node];
      branch.moves.emplace_back(node, Edge{i, *gain});
    }
    for (uint32_t node = 0; node < branch.node_count; ++node)
      branch.starts[node] = branch.edge_count += branch.starts[node];
    for (const auto& [node, edge] : branch.moves) branch.edges[--branch.starts[node]] = edge;
  }

  // Makes the branches' nodes the current ones.
  Layer join_branches() {
    Layer layer;
    size_t edges = 0;
    for (size_t symbol = 0; symbol < branches_.size(); ++symbol) {
      layer.by_symbol[symbol + 1] = layer.by_symbol[symbol] + branches_[symbol].node_count;
      edges += branches_[symbol].edge_count;
    }
    layer.starts.resize(layer.by_symbol[branches_.size()] + 1);
    layer.edges.reserve(edges);
    nodes_.clear();
    keys_.clear();
    for (const Branch& branch : branches_) {
      const uint32_t first_edge = layer.edges.size();
      uint32_t* const starts = &layer.starts[nodes_.size()];
      for (uint32_t node = 0; node < branch.node_count; ++node)
        starts[node] = first_edge + branch.starts[node];
      layer.edges.insert(layer.edges.end(), branch.edges.begin(), branch.edges.begin() + branch.edge_count);
      nodes_.insert(nodes_.end(), branch.nodes.begin(), branch.nodes.begin() + branch.node_count);
      keys_.insert(keys_.end(), branch.keys.begin(), branch.keys.end());
    }
    layer.starts.back() = edges;
    return layer;
  }

  const Pass& pass_;
  const Bound& bound_;
  const Terms& terms_;
  Budget& budget_;
  std::optional<Frontier> frontier_;
  int64_t stock_price_ = 0;

  size_t step_ = 0;
  std::vector<Node> nodes_;
  std::vector<uint64_t> keys_;
  std::vector<uint32_t> kept_;
  std::vector<uint8_t> beside_;
  std::vector<Branch> branches_;  // by symbol
};

}  // namespace

bool windows_suffice(const Bound& bound) { return !bound.terms().has_regrets() && bound.route().cuts == 0; }

Trellis build_trellis(const Pass& pass, Budget& budget) { return Builder(pass, budget).run(); }

}  // namespace levelmill::cards
