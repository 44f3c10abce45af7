#include "games/cards/solver/strips/product.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/key_hash.h"

namespace levelmill::cards {
namespace {

// Where a key holds an operand's state, from its first layer to its last. Bits that hold none are 0.
struct KeyField {
  size_t word = 0;
  int shift = 0;
  uint64_t mask = 0;

  uint32_t read(const uint64_t* key) const { return key[word] >> shift & mask; }
};

// An operand's layer at one step.
struct Reading {
  size_t operand;
  size_t layer;
  KeyField field;
  const Move* table = nullptr;
};

struct ProductNode {
  BoundUnits slack;  // the least of any path here
  LeastUsed used;
};

// The nodes of a layer, or those that one kind leads to.
struct Frontiers {
  std::vector<ProductNode> nodes;
  std::vector<uint64_t> keys;
  std::vector<Arc> arcs;  // into them
  IndexTable index;
};

class ProductBuilder {
 public:
  ProductBuilder(std::span<Operand> operands, int kinds, const Counters& counters,
                 const ProductLimits& limits, Budget& budget)
      : operands_(operands),
        kinds_(kinds),
        limits_(limits),
        budget_(budget),
        readings_(limits.domains.size()),
        branches_(kinds) {
    for (int kind = 0; kind < kinds; ++kind) placings_.emplace_back(counters, kind);
    for (size_t operand = 0; operand < operands.size(); ++operand) {
      const std::span<const Step> scope = operands[operand].scope();
      for (size_t layer = 0; layer < scope.size(); ++layer)
        readings_[scope[layer]].push_back({operand, layer});
    }
    lay_out_keys();
    parents_.nodes.resize(1);
    parents_.keys.resize(words_);
  }

  Product run() {
    constexpr size_t kParallelNodes = 2048;
    Diagram diagram(kinds_);
    for (size_t step = 0; step < readings_.size(); ++step) {
      if (readings_[step].empty()) continue;
      const KindSet domain = limits_.domains[step];
      const uint64_t children = parents_.nodes.size() * std::popcount(domain);
      if (const End end = make_moves(step, diagram, children); end != End::done)
        return {end, {}, diagram.node_starts.back()};
      const auto grow_kind = [&](int kind) {
        Frontiers& branch = branches_[kind];
        branch.nodes.clear();
        branch.arcs.clear();
        if (contains(domain, kind)) words_ == 1 ? grow<1>(step, kind, branch) : grow<0>(step, kind, branch);
      };
      if (parents_.nodes.size() < kParallelNodes) {
        for (int kind = 0; kind < kinds_; ++kind) grow_kind(kind);
      } else {
        tbb::parallel_for(0, kinds_, grow_kind);
      }
      for (const Reading& reading : readings_[step]) operands_[reading.operand].release(reading.layer);
      if (limits_.max_width != SIZE_MAX) narrow();
      const size_t arcs_before = diagram.arcs.size();
      join_branches(step, diagram);
      const uint64_t work =
          children * (1 + readings_[step].size() / 4) + 8 * (diagram.arcs.size() - arcs_before);
      if (!budget_.spend(work + 32)) return {End::budget};
      if (parents_.nodes.empty()) return {End::done, {}, diagram.node_starts.back()};
      if (diagram.arcs.size() > limits_.max_arcs || budget_.spent() > limits_.last_work)
        return {End::allowance, {}, diagram.node_starts.back()};
    }
    const uint64_t nodes = diagram.node_starts.back();
    return {End::done, std::move(diagram), nodes};
  }

 private:
  // First fit. A field is free again from the step after its last.
  void lay_out_keys() {
    std::vector<uint64_t> taken(1);
    std::vector<KeyField> fields(operands_.size());
    const auto take = [&](int bits) {
      KeyField field{0, 0, (uint64_t{1} << bits) - 1};
      while ((taken[field.word] >> field.shift & field.mask) != 0) {
        if (++field.shift + bits <= 64) continue;
        field.shift = 0;
        if (++field.word == taken.size()) taken.push_back(0);
      }
      taken[field.word] |= field.mask << field.shift;
      return field;
    };
    for (std::vector<Reading>& readings : readings_) {
      for (Reading& reading : readings) {
        if (reading.layer == 0) fields[reading.operand] = take(operands_[reading.operand].state_bits());
        reading.field = fields[reading.operand];
      }
      for (const Reading& reading : readings) {
        if (reading.layer + 1 == operands_[reading.operand].scope().size())
          taken[reading.field.word] &= ~(reading.field.mask << reading.field.shift);
      }
    }
    words_ = taken.size();
  }

  // Makes the moves that the step will read, if it has the memory for so many children.
  End make_moves(Step step, const Diagram& diagram, uint64_t children) {
    constexpr uint64_t kCheckEvery = 1 << 14;
    uint64_t unpaid = 0;
    // A diagram is held three times while it grows or is pruned, and a node twice while branches are joined.
    uint64_t bytes =
        3 * (diagram.arcs.size() + children) * sizeof(Arc) +
        children * (2 * (sizeof(ProductNode) + words_ * sizeof(uint64_t)) + 2 * sizeof(uint32_t));
    if (!budget_.fits(bytes, limits_.memory_bytes) || diagram.arcs.size() + children > INT32_MAX)
      return End::memory;
    for (Reading& reading : readings_[step]) {
      Operand& operand = operands_[reading.operand];
      for (size_t node = 0; node < (operand.on_demand() ? parents_.nodes.size() : 1); ++node) {
        operand.moves(reading.layer, reading.field.read(&parents_.keys[node * words_]));
        if (operand.gave_up() || !budget_.fits(bytes + operand.bytes(), limits_.memory_bytes))
          return End::memory;
        unpaid += operand.take_work();
        if (unpaid > kCheckEvery && !budget_.spend(std::exchange(unpaid, 0))) return End::budget;
      }
      bytes += operand.bytes();
      reading.table = operand.table(reading.layer);
    }
    if (unpaid > 0 && !budget_.spend(unpaid)) return End::budget;
    return End::done;
  }

  // kWords is the length of a key, or 0 for any.
  template <size_t kWords>
  void grow(Step step, int kind, Frontiers& branch) const {
    constexpr uint32_t kCheckEvery = 1 << 16;
    const size_t words = kWords != 0 ? kWords : words_;
    const std::span<const Reading> readings = readings_[step];
    const Placing placing = placings_[kind];
    const BoundUnits gap = limits_.gap;

    // First every arc with its key, then the merging: apart, the hash table's cache misses overlap.
    if (branch.keys.size() < parents_.keys.size()) branch.keys.resize(parents_.keys.size());
    uint64_t* key = branch.keys.data();
    for (uint32_t from = 0; from < parents_.nodes.size(); ++from) {
      if (from % kCheckEvery == kCheckEvery - 1 && budget_.ended()) break;
      const uint64_t* const parent_key = &parents_.keys[from * words];
      BoundUnits slack = parents_.nodes[from].slack;
      BoundUnits gain;
      for (size_t word = 0; word < words; ++word) key[word] = parent_key[word];
      for (const Reading& reading : readings) {
        const uint64_t state = reading.field.read(parent_key);
        const Move& move = reading.table[state * kinds_ + kind];
        slack += move.slack;
        if (slack > gap) break;
        gain += move.gain;
        key[reading.field.word] ^= (state ^ move.next) << reading.field.shift;
      }
      if (slack > gap || !placing.fits(parents_.nodes[from].used)) continue;
      branch.arcs.push_back({from, 0, gain});
      branch.nodes.push_back({slack, placing.after(parents_.nodes[from].used)});
      key += words;
    }

    branch.index.reset(branch.arcs.size());
    uint64_t* const keys = branch.keys.data();
    uint32_t count = 0;
    for (size_t arc = 0; arc < branch.arcs.size(); ++arc) {
      const uint64_t* const own = keys + arc * words;
      const uint32_t to = branch.index.find_or_add(hash_words(own, words), count, [&](uint32_t known) {
        uint64_t differs = 0;
        for (size_t word = 0; word < words; ++word) differs |= keys[known * words + word] ^ own[word];
        return differs == 0;
      });
      const ProductNode child = branch.nodes[arc];
      ProductNode& node = branch.nodes[branch.arcs[arc].to = to];
      if (to == count) {
        for (size_t word = 0; word < words; ++word) keys[count * words + word] = own[word];
        node = child;
        ++count;
      } else {
        node = {std::min(node.slack, child.slack), node.used.or_else(child.used)};
      }
    }
    branch.nodes.resize(count);
  }

  void narrow() {
    constexpr uint32_t kDropped = UINT32_MAX;
    std::vector<BoundUnits> slacks;
    for (const Frontiers& branch : branches_) {
      for (const ProductNode& node : branch.nodes) slacks.push_back(node.slack);
    }
    if (slacks.size() <= limits_.max_width) return;
    const auto cut = slacks.begin() + static_cast<ptrdiff_t>(limits_.max_width) - 1;
    std::ranges::nth_element(slacks, cut);
    auto ties = std::count(slacks.begin(), cut + 1, *cut);
    std::vector<uint32_t> numbers;
    for (Frontiers& branch : branches_) {
      numbers.assign(branch.nodes.size(), kDropped);
      uint32_t count = 0;
      for (size_t node = 0; node < numbers.size(); ++node) {
        const BoundUnits slack = branch.nodes[node].slack;
        if (slack > *cut || (slack == *cut && ties-- <= 0)) continue;
        for (size_t word = 0; word < words_; ++word)
          branch.keys[count * words_ + word] = branch.keys[node * words_ + word];
        branch.nodes[count] = branch.nodes[node];
        numbers[node] = count++;
      }
      branch.nodes.resize(count);
      for (Arc& arc : branch.arcs) arc.to = numbers[arc.to];
      std::erase_if(branch.arcs, [](const Arc& arc) { return arc.to == kDropped; });
    }
  }

  // Makes the branches' nodes the parents.
  void join_branches(Step step, Diagram& diagram) {
    parents_.nodes.clear();
    parents_.keys.clear();
    for (Frontiers& branch : branches_) {
      for (Arc& arc : branch.arcs) arc.to += parents_.nodes.size();
      diagram.arcs.insert(diagram.arcs.end(), branch.arcs.begin(), branch.arcs.end());
      diagram.end_kind();
      parents_.nodes.insert(parents_.nodes.end(), branch.nodes.begin(), branch.nodes.end());
      parents_.keys.insert(parents_.keys.end(), branch.keys.data(),
                           branch.keys.data() + branch.nodes.size() * words_);
    }
    diagram.end_layer(step, parents_.nodes.size());
  }

  std::span<Operand> operands_;
  int kinds_;
  const ProductLimits& limits_;
  Budget& budget_;
  std::vector<Placing> placings_;               // by kind
  std::vector<std::vector<Reading>> readings_;  // by step
  size_t words_ = 1;
  Frontiers parents_;
  std::vector<Frontiers> branches_;  // by kind
};

}  // namespace

Product multiply(std::span<Operand> operands, int kinds, const Counters& counters,
                 const ProductLimits& limits, Budget& budget) {
  return ProductBuilder(operands, kinds, counters, limits, budget).run();
}

}  // namespace levelmill::cards
