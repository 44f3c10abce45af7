#include "games/cards/solver/strips/coarsen.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>

namespace levelmill::cards {
namespace {

constexpr uint64_t kWorkAPrunedArc = 6;

// Takes from the domains the kinds that a factor has no arc for, then from the factors the arcs of those
// kinds.
void share_domains(Decomposition& decomposition, Budget& budget) {
  const auto kinds_at = [](const Diagram& diagram, size_t layer) {
    KindSet kinds = 0;
    for (int kind = 0; kind < diagram.kinds; ++kind)
      kinds |= diagram.arcs_of(layer, kind).empty() ? 0 : kind_set(kind);
    return kinds;
  };
  for (bool changed = true; changed && !decomposition.refuted;) {
    changed = false;
    for (const Factor& factor : decomposition.factors) {
      for (size_t layer = 0; layer < factor.diagram.layers(); ++layer)
        decomposition.domains[factor.diagram.scope[layer]] &= kinds_at(factor.diagram, layer);
    }
    for (Factor& factor : decomposition.factors) {
      KindSet outside = 0;
      for (size_t layer = 0; layer < factor.diagram.layers(); ++layer)
        outside |= kinds_at(factor.diagram, layer) & ~decomposition.domains[factor.diagram.scope[layer]];
      if (outside == 0) continue;
      budget.spend(factor.diagram.arcs.size() * kWorkAPrunedArc);
      std::optional<Diagram> kept = prune(factor.diagram, factor.multipliers, decomposition.domains, -kFar);
      decomposition.refuted |= !kept;
      if (kept) factor.diagram = std::move(*kept);
      changed = true;
    }
  }
}

}  // namespace

Merger merge_factors(std::span<const Factor* const> factors, std::span<Operand> operands,
                     const Counters& counters, const ProductLimits& limits, Budget& budget) {
  const Factor& first = *factors.front();
  const int kinds = first.diagram.kinds;
  Product product = multiply(operands, kinds, counters, limits, budget);
  if (!product.diagram) return {product.end, {}, product.nodes};
  if (!budget.spend(product.diagram->arcs.size() * kWorkAPrunedArc)) return {End::budget};

  Factor merged(std::move(*product.diagram), first.strip, first.centre);
  const std::vector<Step>& scope = merged.diagram.scope;
  for (const Factor* factor : factors) {
    merged.diagram.constant += factor->diagram.constant;
    auto at = scope.begin();
    for (size_t layer = 0; layer < factor->diagram.layers(); ++layer) {
      at = std::lower_bound(at, scope.end(), factor->diagram.scope[layer]);
      for (int kind = 0; kind < kinds; ++kind)
        merged.multipliers[(at - scope.begin()) * kinds + kind] += factor->multipliers[layer * kinds + kind];
    }
  }
  BoundUnits least = -limits.gap;
  for (const Operand& operand : operands) least += operand.best();
  std::optional<Diagram> pruned = prune(std::move(merged.diagram), merged.multipliers, limits.domains, least);
  if (!pruned) return {End::done, {}, product.nodes};
  merged.diagram = std::move(*pruned);
  return {End::done, std::move(merged), product.nodes};
}

End coarsen(Decomposition& decomposition, const Counters& counters,
            const std::function<int(const Factor&)>& group_of, uint64_t max_arcs, uint64_t memory_bytes,
            Budget& budget) {
  constexpr uint64_t kParallelArcs = 1 << 13;
  if (decomposition.refuted) return End::done;
  const BoundUnits gap = gap_between(decomposition.bound(counters), decomposition.floor);
  decomposition.refuted = gap < BoundUnits{};
  if (decomposition.refuted) return End::done;

  std::vector<Factor> kept;
  std::map<int, std::vector<Factor>> by_number;
  const uint64_t arcs = decomposition.arcs();
  for (Factor& factor : decomposition.factors)
    (factor.strip == Factor::kWholeBoard ? kept : by_number[group_of(factor)]).push_back(std::move(factor));
  std::vector<std::vector<Factor>> groups;
  groups.reserve(by_number.size());
  for (auto& [number, group] : by_number) groups.push_back(std::move(group));

  const ProductLimits limits{decomposition.domains, gap, memory_bytes / groups.size(),
                             max_arcs / groups.size()};
  std::vector<Merger> mergers(groups.size());
  const auto merge_group = [&](size_t i) {
    std::vector<Operand> operands(groups[i].begin(), groups[i].end());
    std::vector<const Factor*> factors;
    for (const Factor& factor : groups[i]) factors.push_back(&factor);
    mergers[i] = merge_factors(factors, operands, counters, limits, budget);
  };
  if (arcs < kParallelArcs) {
    for (size_t i = 0; i < groups.size(); ++i) merge_group(i);
  } else {
    tbb::parallel_for(size_t{0}, groups.size(), merge_group);
  }

  End end = End::done;
  for (size_t i = 0; i < groups.size(); ++i) {
    if (mergers[i].factor) {
      kept.push_back(std::move(*mergers[i].factor));
    } else {
      std::ranges::move(groups[i], std::back_inserter(kept));
      decomposition.refuted |= mergers[i].end == End::done;
      end = std::max(end, mergers[i].end);
    }
  }
  decomposition.factors = std::move(kept);
  share_domains(decomposition, budget);
  return end;
}

}  // namespace levelmill::cards
