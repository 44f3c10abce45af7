#include "games/cards/solver/strips/diagram.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>
#include <utility>

#include "base/open_table.h"

namespace levelmill::cards {
namespace {

// As an arc's end, or a node's class: there is no way on.
constexpr uint32_t kDeadEnd = UINT32_MAX;

// Works from the last layer to the first. Nodes with the same exits form a class, which is a node of the
// result.
class Reducer {
 public:
  explicit Reducer(const Diagram& diagram)
      : diagram_(diagram), after_(diagram.width(diagram.layers()), Class{0, {}}) {}

  std::optional<Diagram> run() {
    const size_t layers = diagram_.layers();
    const size_t kinds = diagram_.kinds;
    // Filled backwards, and turned round at the end.
    Diagram reduced(diagram_.kinds);
    reduced.scope = diagram_.scope;
    reduced.node_starts.resize(layers + 2, 1);
    reduced.arc_starts.resize(layers * kinds + 1);
    for (size_t layer = layers; layer-- > 0;) {
      gather_exits(layer);
      find_classes();
      if (members_.empty()) return std::nullopt;
      reduced.node_starts[layer + 1] = members_.size();
      add_arcs(std::span(reduced.arc_starts).subspan(layer * kinds + 1, kinds), reduced.arcs);
    }
    std::ranges::reverse(reduced.arcs);
    std::partial_sum(reduced.node_starts.begin(), reduced.node_starts.end(), reduced.node_starts.begin());
    std::partial_sum(reduced.arc_starts.begin(), reduced.arc_starts.end(), reduced.arc_starts.begin());
    reduced.constant = diagram_.constant + after_[0].best;
    return reduced;
  }

 private:
  struct Class {
    uint32_t number = kDeadEnd;
    BoundUnits best;  // of the node's own ways on
  };
  struct Exit {
    uint32_t kind;
    uint32_t to;
    BoundUnits gain;
    auto operator<=>(const Exit&) const = default;
  };

  std::span<Exit> exits_of(uint32_t node) {
    return {exits_.data() + starts_[node], exits_.data() + ends_[node]};
  }

  void gather_exits(size_t layer) {
    const auto each_live_arc = [&](auto visit) {
      for (int kind = 0; kind < diagram_.kinds; ++kind) {
        for (const Arc& arc : diagram_.arcs_of(layer, kind)) {
          if (arc.to != kDeadEnd && after_[arc.to].number != kDeadEnd)
            visit(static_cast<uint32_t>(kind), arc);
        }
      }
    };
    starts_.assign(diagram_.width(layer) + 1, 0);
    each_live_arc([&](uint32_t, const Arc& arc) { ++starts_[arc.from + 1]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    ends_ = starts_;
    exits_.resize(starts_.back());
    each_live_arc([&](uint32_t kind, const Arc& arc) {
      exits_[ends_[arc.from]++] = {kind, after_[arc.to].number, arc.gain + after_[arc.to].best};
    });
  }

  void find_classes() {
    constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
    const size_t nodes = starts_.size() - 1;
    after_.assign(nodes, {});
    members_.clear();
    index_.reset(std::min(nodes, exits_.size()));
    for (uint32_t node = 0; node < nodes; ++node) {
      std::span<Exit> exits = exits_of(node);
      if (exits.empty()) continue;
      if (std::ranges::adjacent_find(exits, {}, &Exit::kind) != exits.end()) {
        std::ranges::sort(exits);
        ends_[node] -= std::ranges::unique(exits).size();
        exits = exits_of(node);
      }
      const BoundUnits best = std::ranges::max(exits, {}, &Exit::gain).gain;
      uint64_t hash = 0;
      for (Exit& exit : exits) {
        exit.gain -= best;
        hash = (std::rotl(hash, 23) + (uint64_t{exit.to} << 6 | exit.kind) + exit.gain.count * (kOdd >> 3)) *
               kOdd;
      }
      const uint32_t number = index_.find_or_add(hash, members_.size(), [&](uint32_t known) {
        return std::ranges::equal(exits_of(members_[known]), exits);
      });
      if (number == members_.size()) members_.push_back(node);
      after_[node] = {number, best};
    }
  }

  // Counts the layer's arcs by kind, and adds them in falling order.
  void add_arcs(std::span<uint32_t> counts, std::vector<Arc>& arcs) {
    for (const uint32_t node : members_) {
      for (const Exit& exit : exits_of(node)) ++counts[exit.kind];
    }
    std::array<size_t, kMaxSymbols> ends;
    size_t end = arcs.size();
    for (size_t kind = counts.size(); kind-- > 0;) ends[kind] = end += counts[kind];
    arcs.resize(end);
    for (uint32_t number = 0; number < members_.size(); ++number) {
      for (const Exit& exit : exits_of(members_[number]))
        arcs[--ends[exit.kind]] = {number, exit.to, exit.gain};
    }
  }

  const Diagram& diagram_;
  std::vector<Class> after_;  // by node of the latest layer
  std::vector<Exit> exits_;
  std::vector<uint32_t> starts_;  // of each node's exits
  std::vector<uint32_t> ends_;
  std::vector<uint32_t> members_;  // a node of each class
  IndexTable index_;
};

}  // namespace

std::optional<Diagram> reduce(const Diagram& diagram) { return Reducer(diagram).run(); }

std::vector<BoundUnits> best_from(const Diagram& diagram, std::span<const BoundUnits> multipliers) {
  std::vector<BoundUnits> best(diagram.node_starts.back(), kNoPath);
  std::fill(best.begin() + diagram.node_starts[diagram.layers()], best.end(), BoundUnits{});
  for (size_t layer = diagram.layers(); layer-- > 0;) {
    BoundUnits* const before = best.data() + diagram.node_starts[layer];
    const BoundUnits* const after = best.data() + diagram.node_starts[layer + 1];
    for (int kind = 0; kind < diagram.kinds; ++kind) {
      const BoundUnits multiplier = multipliers[layer * diagram.kinds + kind];
      for (const Arc& arc : diagram.arcs_of(layer, kind)) {
        const BoundUnits rest = after[arc.to];
        before[arc.from] = std::max(before[arc.from], rest == kNoPath ? rest : rest + arc.gain + multiplier);
      }
    }
  }
  return best;
}

// Every arc that stays lies on a path of arcs that stay, its best one; so no node is left without a way in.
std::optional<Diagram> prune(Diagram diagram, std::span<const BoundUnits> multipliers,
                             std::span<const KindSet> domains, BoundUnits least) {
  const std::vector<BoundUnits> rest = best_from(diagram, multipliers);
  std::vector<BoundUnits> before{BoundUnits{}};
  std::vector<BoundUnits> after;
  for (size_t layer = 0; layer < diagram.layers(); ++layer, before.swap(after)) {
    after.assign(diagram.width(layer + 1), kNoPath);
    const BoundUnits* const rest_after = rest.data() + diagram.node_starts[layer + 1];
    for (int kind = 0; kind < diagram.kinds; ++kind) {
      const size_t slot = layer * diagram.kinds + kind;
      const bool allowed = contains(domains[diagram.scope[layer]], kind);
      for (uint32_t i = diagram.arc_starts[slot]; i < diagram.arc_starts[slot + 1]; ++i) {
        Arc& arc = diagram.arcs[i];
        const BoundUnits reached = before[arc.from] + arc.gain + multipliers[slot];
        if (allowed && before[arc.from] != kNoPath && reached + rest_after[arc.to] >= least) {
          after[arc.to] = std::max(after[arc.to], reached);
        } else {
          arc.to = kDeadEnd;
        }
      }
    }
  }
  return reduce(diagram);
}

// A node of the diagram becomes one of the trellis for each kind that leads into it. As the diagram is
// reduced, its constant and the gains so far always sum to the score of a layout: so they are whole points,
// within the magnitude.
Trellis to_trellis(const Diagram& diagram, int64_t magnitude, uint64_t max_bytes, const Budget& budget) {
  // The copies of a node are a linked list, from its entry in `first`.
  struct Copies {
    std::vector<uint32_t> first;
    std::vector<uint32_t> next;
  };
  Copies before{{0}, {kDeadEnd}};
  Trellis trellis{.start = kStripScale.points_below(diagram.constant), .magnitude = magnitude};
  std::vector<uint32_t> places;
  for (size_t step = 0; step < diagram.layers(); ++step) {
    Layer layer;
    Copies after{std::vector<uint32_t>(diagram.width(step + 1), kDeadEnd)};
    for (int kind = 0; kind < diagram.kinds; ++kind) {
      const auto each_edge = [&](auto visit) {
        for (const Arc& arc : diagram.arcs_of(step, kind)) {
          for (uint32_t copy = before.first[arc.from]; copy != kDeadEnd; copy = before.next[copy])
            visit(arc, copy);
        }
      };
      places.assign(after.first.size(), 0);
      bool fits = true;
      each_edge([&](const Arc& arc, uint32_t) {
        ++places[arc.to];
        assert(arc.gain.count % kStripScale.up == 0);
        fits &= arc.gain >= in_units({INT32_MIN});
      });
      uint64_t edges = layer.edges.size();
      for (uint32_t node = 0; node < places.size(); ++node) {
        if (places[node] == 0) continue;
        after.next.push_back(std::exchange(after.first[node], layer.starts.size()));
        layer.starts.push_back(edges);
        edges += std::exchange(places[node], edges);
      }
      if (!fits || edges > INT32_MAX ||
          !budget.fits(trellis.bytes + edges * sizeof(kernels::Edge), max_bytes))
        return {End::memory};
      layer.edges.resize(edges);
      each_edge([&](const Arc& arc, uint32_t copy) {
        layer.edges[places[arc.to]++] = {copy,
                                         static_cast<int32_t>(kStripScale.points_below(arc.gain).count)};
      });
      layer.by_kind[kind + 1] = layer.starts.size();
    }
    layer.starts.push_back(layer.edges.size());
    trellis.add(std::move(layer));
    before = std::move(after);
  }
  return trellis;
}

}  // namespace levelmill::cards
