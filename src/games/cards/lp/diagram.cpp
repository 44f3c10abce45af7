#include "games/cards/lp/diagram.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <set>

namespace levelmill::cards::formulation {
namespace {

// Past these, indicator variables make the smaller program.
constexpr size_t kMostLayers = 24;
constexpr size_t kMostNodes = 100;
constexpr size_t kMostWork = 20'000;  // updates of one number of a tally

// What a card has seen of the cells so far.
struct Tally {
  int64_t linear = 0;          // its LinearScore, where a rule needs to know it
  int64_t unhappy_points = 0;  // what those cells earn if it is unhappy
  std::vector<KindSet> seen;   // by query: the subjects with `distinct`, or else how many, up to its cap
  auto operator<=>(const Tally&) const = default;
};

// A step into the next layer. A path's points sum to what the card earns beyond its LinearScore.
struct Arc {
  static constexpr int kDone = -1;     // the cells after it do not matter
  static constexpr int kIllegal = -2;  // no way on meets the card's needs

  int node = kDone;
  int64_t points = 0;
  auto operator<=>(const Arc&) const = default;
};

// An arc for each kind of the layer's cell.
using Node = std::vector<Arc>;

class Diagram {
 public:
  Diagram(Model& model, Placement card)
      : model_(model),
        card_(card),
        scoring_(model.problem().scorings[card.kind]),
        ground_(model.problem().ground(card.cell)),
        linear_(model.linear_score(card)),
        watchers_(model.unhappy_points(card)),
        tracks_linear_(!watchers_.empty()) {
    for (const Each& each : scoring_.each) {
      if (each.count.distinct) caps_[each.count] = 0;
    }
    for (const Condition& need : scoring_.needs) note(need);
    for (const When& when : scoring_.whens) {
      for (const Condition& condition : when.all) note(condition);
      tracks_linear_ |= when.effect == Effect::replace;
    }
  }

  bool build() {
    std::set<Cell> scope;
    Tally start{tracks_linear_ ? linear_.constant : 0};
    for (const auto& [query, cap] : caps_) {
      const Neighbourhood& area = model_.problem().area(query.area);
      scope.insert(area.cells(card_.cell).begin(), area.cells(card_.cell).end());
      const int edges = contains(query.subjects, kEdge) ? area.edges(card_.cell) : 0;
      start.seen.push_back(query.distinct ? (edges > 0 ? kind_set(kEdge) : 0) : std::min(edges, cap));
    }
    for (const auto& [cell, points] : watchers_) scope.insert(cell);
    for (const auto& [cell, points] : linear_.points) {
      if (tracks_linear_) scope.insert(cell);
    }
    if (scope.size() > kMostLayers) return false;
    for (const Cell cell : scope) layers_.push_back({cell, model_.kinds_on(cell)});
    root_ = arc_to(0, start);
    return !too_large();
  }

  void add_flow() {
    lp::Program& program = model_.program();
    const Sum placed = model_.holds(card_);
    program.add_to_objective((root_.points + (linear_.constant + ground_.add[card_.kind]) * ground_.times) *
                             placed);
    for (const auto& [cell, by_kind] : linear_.points) {
      for (const auto& [points, kinds] : kinds_by_points(by_kind))
        program.add_to_objective(points * ground_.times * model_.both(card_, cell, kinds));
    }
    if (root_.node == Arc::kIllegal) program.require(lp::equal(placed, 0));
    if (root_.node < 0) return;
    std::map<int, Sum> inflow{{root_.node, placed}};
    for (const Layer& layer : layers_) inflow = add_layer(layer, inflow);
  }

 private:
  struct Layer {
    Cell cell;
    std::vector<Kind> kinds;
    std::map<Tally, Arc> known;
    std::map<Node, int> nodes;  // numbered from 0
  };

  // A count need not be followed past the last number at which a condition changes.
  void note(const Condition& condition) {
    int& cap = caps_[condition.count];
    cap = std::max(
        {cap, condition.at_least, condition.at_most == Condition::kNoLimit ? 0 : condition.at_most + 1});
  }

  bool too_large() const { return work_ > kMostWork || nodes_ > kMostNodes; }

  Tally step(Tally tally, Cell cell, Kind kind) const {
    if (tracks_linear_ && linear_.points.contains(cell)) tally.linear += linear_.points.at(cell)[kind];
    if (watchers_.contains(cell)) tally.unhappy_points += watchers_.at(cell)[kind];
    auto seen = tally.seen.begin();
    for (const auto& [query, cap] : caps_) {
      if (contains(query.subjects, kind) &&
          std::ranges::count(model_.problem().area(query.area).cells(card_.cell), cell) > 0) {
        *seen = query.distinct ? *seen | kind_set(kind) : std::min<KindSet>(*seen + 1, cap);
      }
      ++seen;
    }
    return tally;
  }

  Arc outcome(const Tally& tally) const {
    const auto count = [&](const Query& query) -> int64_t {
      const KindSet seen = tally.seen[std::distance(caps_.begin(), caps_.find(query))];
      return query.distinct ? std::popcount(seen) : seen;
    };
    const auto holds = [&](const Condition& condition) { return condition.holds(count(condition.count)); };
    if (!std::ranges::all_of(scoring_.needs, holds)) return {Arc::kIllegal};
    int64_t score = tally.linear;
    for (const Each& each : scoring_.each) score += each.count.distinct ? each.points * count(each.count) : 0;
    std::optional<int64_t> replaced;
    int64_t added = 0;
    for (const When& when : scoring_.whens) {
      if (!std::ranges::all_of(when.all, holds)) continue;
      if (when.effect == Effect::add) added += when.points;
      if (when.effect == Effect::replace && !replaced) replaced = when.points;
    }
    score = replaced.value_or(score) + added;
    const bool unhappy = (score + ground_.add[card_.kind]) * ground_.times < 0;
    return {Arc::kDone, (score - tally.linear) * ground_.times + (unhappy ? tally.unhappy_points : 0)};
  }

  // Tallies whose futures differ only by a constant share a node; the constant goes on the arc to it.
  Arc arc_to(size_t depth, const Tally& tally) {
    if (depth == layers_.size()) return outcome(tally);
    Layer& layer = layers_[depth];
    if (const auto found = layer.known.find(tally); found != layer.known.end()) return found->second;
    work_ += layer.kinds.size() * (1 + caps_.size());
    if (too_large()) return {};
    Node node;
    for (const Kind kind : layer.kinds) node.push_back(arc_to(depth + 1, step(tally, layer.cell, kind)));

    const auto is_legal = [](const Arc& arc) { return arc.node != Arc::kIllegal; };
    const auto first = std::ranges::find_if(node, is_legal);
    if (first == node.end()) return layer.known[tally] = {Arc::kIllegal};
    const int64_t shift = first->points;
    for (Arc& arc : node) arc.points -= is_legal(arc) ? shift : 0;
    if (node == Node(node.size())) return layer.known[tally] = {Arc::kDone, shift};
    const auto [place, is_new] = layer.nodes.try_emplace(node, layer.nodes.size());
    nodes_ += is_new ? 1 : 0;
    return layer.known[tally] = {place->second, shift};
  }

  // From the flow into each of the layer's nodes to that into the next layer's.
  std::map<int, Sum> add_layer(const Layer& layer, std::map<int, Sum> inflow) {
    if (layer.nodes.empty()) return {};
    // Kinds that every node treats alike share their arcs.
    std::map<std::vector<Arc>, KindSet> classes;
    for (size_t i = 0; i < layer.kinds.size(); ++i) {
      std::vector<Arc> arcs(layer.nodes.size());
      for (const auto& [node, number] : layer.nodes) arcs[number] = node[i];
      classes[arcs] |= kind_set(layer.kinds[i]);
    }
    lp::Program& program = model_.program();
    std::map<int, Sum> outflow;
    std::map<int, Sum> next;
    for (const auto& [arcs, kinds] : classes) {
      Sum taken;
      for (int node = 0; node < std::ssize(arcs); ++node) {
        if (arcs[node].node == Arc::kIllegal) continue;
        const Sum flow = classes.size() == 1 ? inflow[node] : program.auxiliary('d');
        program.add_to_objective(arcs[node].points * flow);
        taken += flow;
        outflow[node] += flow;
        next[arcs[node].node] += flow;
      }
      // At most, since flow that is done has left the diagram.
      if (classes.size() > 1) program.require(lp::at_most(taken, model_.both(card_, layer.cell, kinds)));
    }
    for (const auto& [node, flow] : outflow) program.require(lp::equal(flow, inflow[node]));
    return next;
  }

  Model& model_;
  Placement card_;
  const Scoring& scoring_;
  const Ground& ground_;
  LinearScore linear_;
  PointsByCell watchers_;
  bool tracks_linear_;
  std::map<Query, int> caps_;
  std::vector<Layer> layers_;
  Arc root_;
  size_t work_ = 0;
  size_t nodes_ = 0;
};

}  // namespace

bool add_as_diagram(Model& model, Placement card) {
  Diagram diagram(model, card);
  if (!diagram.build()) return false;
  diagram.add_flow();
  return true;
}

}  // namespace levelmill::cards::formulation
