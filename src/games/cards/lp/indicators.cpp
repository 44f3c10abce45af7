#include "games/cards/lp/indicators.h"

#include <algorithm>

namespace levelmill::cards::formulation {

Indicators::Indicators(Model& model, Placement card)
    : model_(model), card_(card), placed_(model.holds(card)) {}

// Gated if asked, or where that costs no new variables.
Indicators::Literal Indicators::holds(Cell cell, KindSet kinds, bool gate) {
  const KindSet domain = model_.problem().domain(cell);
  if ((domain & kinds) == 0) return gated(0);
  if ((domain & ~kinds) == 0) return gated(placed_);
  if (gate || model_.paired(card_.cell, cell)) return gated(model_.both(card_, cell, kinds));
  return {model_.holds(cell, kinds), model_.holds(cell, ~kinds)};
}

Indicators::Counted Indicators::counted(const Query& query, bool gate) {
  const Neighbourhood& area = model_.problem().area(query.area);
  const int edges = contains(query.subjects, kEdge) ? area.edges(card_.cell) : 0;
  Counted count{query.distinct ? std::min(edges, 1) : edges};
  const auto add = [&](Literal literal) {
    if (literal.no == Sum()) {
      ++count.certain;
    } else if (literal.yes != Sum()) {
      count.literals.push_back(std::move(literal));
    }
  };
  if (query.distinct) {
    for (int kind = 0; kind < model_.problem().kinds(); ++kind) {
      if (contains(query.subjects, kind)) add(reaches({kind_set(kind), query.area}, 1));
    }
  } else {
    for (const Cell cell : area.cells(card_.cell)) add(holds(cell, query.subjects, gate));
  }
  return count;
}

// Gated, as is each Literal from here on.
Indicators::Literal Indicators::all(std::vector<Literal> literals) {
  if (std::ranges::any_of(literals, [](const Literal& literal) { return literal.yes == Sum(); }))
    return gated(0);
  std::erase_if(literals, [](const Literal& literal) { return literal.no == Sum(); });
  if (literals.empty()) return gated(placed_);
  if (literals.size() == 1 && literals[0].yes + literals[0].no == placed_) return literals[0];
  const lp::Variable result = model_.program().auxiliary('z');
  std::vector<lp::Row> ceilings{lp::at_most(result, placed_)};
  Sum failures;
  for (const Literal& literal : literals) {
    ceilings.push_back(lp::at_most(result, literal.yes));
    failures += literal.no;
  }
  model_.program().define(result, std::move(ceilings), {lp::at_least(result, placed_ - failures)});
  return gated(result);
}

Indicators::Literal Indicators::any(std::vector<Literal> literals) {
  for (Literal& literal : literals) literal = !literal;
  return !all(std::move(literals));
}

// `value` is a whole number within `range` where the card is placed, and elsewhere 0.
Indicators::Literal Indicators::reaches(const Sum& value, Range range, int64_t threshold) {
  if (threshold <= range.low) return gated(placed_);
  if (threshold > range.high) return gated(0);
  const lp::Variable result = model_.program().auxiliary('t', lp::Type::integer);
  const Literal reached = gated(result);
  model_.program().define(
      result,
      {lp::at_most(result, placed_), lp::at_least(value, threshold * reached.yes + range.low * reached.no)},
      {lp::at_most(value, range.high * reached.yes + (threshold - 1) * reached.no)});
  return reached;
}

Indicators::Literal Indicators::reaches(const Query& query, int64_t threshold) {
  if (const auto found = thresholds_.find({query, threshold}); found != thresholds_.end())
    return found->second;
  const Counted count = counted(query, false);
  const int64_t wanted = threshold - count.certain;
  const int64_t most = std::ssize(count.literals);
  Literal reached;
  if (wanted <= 0 || wanted > most) {
    reached = gated(wanted <= 0 ? placed_ : 0);
  } else if (wanted == 1 || wanted == most) {
    reached = wanted == 1 ? any(count.literals) : all(count.literals);
  } else {
    Sum value;
    for (const Literal& literal : counted(query, true).literals) value += literal.yes;
    reached = reaches(value, {0, most}, wanted);
  }
  return thresholds_[{query, threshold}] = reached;
}

Indicators::Literal Indicators::meets(const std::vector<Condition>& conditions) {
  std::vector<Literal> literals;
  for (const Condition& condition : conditions) {
    literals.push_back(reaches(condition.count, condition.at_least));
    literals.push_back(!reaches(condition.count, int64_t{condition.at_most} + 1));
  }
  return all(std::move(literals));
}

// "So many hold" and "so many fail" are the same constraint. Its hull needs gated literals only where the
// number is neither one nor all.
void Indicators::add_need(const Condition& need) {
  const Counted count = counted(need.count, false);
  const int64_t most = std::ssize(count.literals);
  const auto require = [&](Sum Literal::* side, int64_t wanted) {
    if (wanted <= 0) return;
    lp::Program& program = model_.program();
    if (wanted > most) return program.require(lp::equal(placed_, 0));
    Sum total;
    for (const Literal& literal : counted(need.count, wanted > 1 && wanted < most).literals) {
      if (wanted == most) program.require(lp::at_least(literal.*side, placed_));
      total += literal.*side;
    }
    if (wanted < most) program.require(lp::at_least(total, wanted * placed_));
  };
  require(&Literal::yes, need.at_least - count.certain);
  require(&Literal::no, most + count.certain - need.at_most);
}

void Indicators::add_rules() {
  const Scoring& scoring = model_.problem().scorings[card_.kind];
  for (const Condition& need : scoring.needs) add_need(need);

  unreplaced_ = placed_;
  for (const When& when : scoring.whens) {
    Literal applies = meets(when.all);
    if (when.effect == Effect::replace) {
      applies = all({gated(unreplaced_), applies});
      unreplaced_.add(-1, applies.yes);
    }
    score_.add(when.points, applies.yes);
  }

  const auto earn = [&](int64_t points, const Literal& literal) {
    score_.add(points, all({gated(unreplaced_), literal}).yes);
  };
  const LinearScore linear = model_.linear_score(card_);
  score_.add(linear.constant, unreplaced_);
  for (const auto& [cell, by_kind] : linear.points) {
    for (const auto& [points, kinds] : kinds_by_points(by_kind)) earn(points, holds(cell, kinds, true));
  }
  for (const Each& each : scoring.each) {
    if (!each.count.distinct) continue;
    const Counted count = counted(each.count, true);
    score_.add(each.points * count.certain, unreplaced_);
    for (const Literal& literal : count.literals) earn(each.points, literal);
  }
  const Ground& ground = model_.problem().ground(card_.cell);
  model_.program().add_to_objective(ground.times * (score_ + ground.add[card_.kind] * placed_));
}

void Indicators::add_unhappy_points(const std::map<Placement, Sum>& unreplaced) {
  const PointsByCell watchers = model_.unhappy_points(card_);
  if (watchers.empty()) return;
  const Ground& ground = model_.problem().ground(card_.cell);
  const Range range = score_range(model_.problem(), card_.kind);
  const int64_t zero = -ground.add[card_.kind];
  const Literal unhappy = ground.times > 0 ? !reaches(score_, range, zero) : reaches(score_, range, zero + 1);
  for (const auto& [cell, points] : watchers) {
    for (const Kind kind : model_.kinds_on(cell)) {
      if (points[kind] == 0) continue;
      std::vector<Literal> literals{unhappy, holds(cell, kind_set(kind), true)};
      if (const auto found = unreplaced.find({cell, kind}); found != unreplaced.end())
        literals.push_back({found->second, 1 - found->second});
      model_.program().add_to_objective(points[kind] * all(std::move(literals)).yes);
    }
  }
}

}  // namespace levelmill::cards::formulation
