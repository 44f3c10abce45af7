// Packs hold this text in their frames, so what it prints for a given rule set must not change.
#include "games/cards/rules.h"

namespace levelmill::cards {
namespace {

Value::List print_subjects(const Rules& rules, KindSet subjects) {
  Value::List names;
  for (Kind subject = 0; subject < kSubjects; ++subject) {
    if (contains(subjects, subject)) names.emplace_back(subject_name(rules, subject));
  }
  return names;
}

// Null where all are 0.
Value print_points(const Rules& rules, const std::array<int32_t, kSubjects>& points) {
  Value table;
  for (Kind subject = 0; subject < kSubjects; ++subject) {
    if (points[subject] != 0) table.set(subject_name(rules, subject), points[subject]);
  }
  return table;
}

void set_if_any(Value& table, std::string_view key, Value value) {
  if (!value.is_null()) table.set(key, std::move(value));
}

Value print_query(const Rules& rules, const Query& query, AreaId neighbours) {
  Value table;
  const Value::List names = print_subjects(rules, query.subjects);
  table.set("next_to", names.size() == 1 ? names.front() : Value(names));
  if (query.area != neighbours) table.set("area", print_area(rules.area(query.area)));
  if (query.distinct) table.set("distinct", true);
  return table;
}

Value print_condition(const Rules& rules, const Condition& condition, AreaId neighbours) {
  Value table = print_query(rules, condition.count, neighbours);
  const bool has_most = condition.at_most != Condition::kNoLimit;
  if (condition.at_least > 0 || !has_most) table.set("at_least", condition.at_least);
  if (has_most) table.set("at_most", condition.at_most);
  return table;
}

Value print_when(const Rules& rules, const When& when, AreaId neighbours) {
  Value::List all;
  for (const Condition& condition : when.all) all.push_back(print_condition(rules, condition, neighbours));
  Value table = all.size() == 1 ? all.front() : Value::Table{{"all", all}};
  table.set(when.effect == Effect::add ? "add" : "score", when.points);
  return table;
}

Value print_card(const Rules& rules, const Card& card) {
  const Scoring& scoring = card.scoring;
  Value table;
  table.set("letter", std::string(1, card.letter));
  if (scoring.base != 0) table.set("base", scoring.base);
  if (scoring.cost != 0) table.set("cost", scoring.cost);
  if (scoring.neighbours != AreaId{}) table.set("neighbours", print_area(rules.area(scoring.neighbours)));
  Value likes = print_points(rules, scoring.likes);
  if (scoring.likes_unhappy != 0) likes.set("unhappy", scoring.likes_unhappy);
  set_if_any(table, "likes", std::move(likes));
  Value eaches;
  for (const Each& each : scoring.each) {
    Value item = print_query(rules, each.count, scoring.neighbours);
    item.set("add", each.points);
    eaches.append(std::move(item));
  }
  set_if_any(table, "each", std::move(eaches));
  Value whens;
  for (const When& when : scoring.whens) whens.append(print_when(rules, when, scoring.neighbours));
  set_if_any(table, "when", std::move(whens));
  Value needs;
  for (const Condition& need : scoring.needs) needs.append(print_condition(rules, need, scoring.neighbours));
  set_if_any(table, "needs", std::move(needs));
  if (scoring.connected != Connected::no)
    table.set("connected", scoring.connected == Connected::group ? "group" : "path");
  if (scoring.from_edge) table.set("from_edge", true);
  return table;
}

Value print_terrain(const Rules& rules, const Terrain& terrain) {
  const Ground& ground = terrain.ground;
  Value table;
  table.set("letter", std::string(1, terrain.letter));
  set_if_any(table, "add", print_points(rules, ground.add));
  if (ground.times != 1) table.set("times", ground.times);
  if (ground.allowed != Ground{}.allowed)
    table.set("only", print_subjects(rules, ground.allowed & ~kind_set(kEmpty)));
  return table;
}

}  // namespace

Value print_rules(const Rules& rules) {
  Value table;
  if (rules.areas[0] != Area{}) table.set("neighbours", print_area(rules.areas[0]));
  Value cards;
  for (const Card& card : rules.cards) cards.set(card.name, print_card(rules, card));
  table.set("card", std::move(cards));
  Value terrains;
  for (const Terrain& terrain : rules.terrains) terrains.set(terrain.name, print_terrain(rules, terrain));
  set_if_any(table, "terrain", std::move(terrains));
  return table;
}

}  // namespace levelmill::cards
