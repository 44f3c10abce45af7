#include "games/cards/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <numeric>

#include "base/text.h"
#include "base/text_file.h"

namespace levelmill::embedded {
extern const std::string_view kGirlsLikeRobots;
extern const std::string_view kGirlsLikeRobotsFull;
}  // namespace levelmill::embedded

namespace levelmill::cards {
namespace {

constexpr std::string_view kBuiltInNames[] = {"girls-like-robots", "girls-like-robots-full"};
constexpr std::string_view kConditionKeys[] = {"next_to", "area", "distinct", "at_least", "at_most"};
constexpr std::string_view kOtherSubjects[] = {"empty", "edge", "unhappy"};
constexpr Kind kUnhappy = kEdge + 1;
constexpr Range kPoints{-kMaxPoints, kMaxPoints};
constexpr size_t kMaxNameBytes = 64;

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_card_letter(char c) { return is_upper(c) || is_lower(c) || (c >= '0' && c <= '9'); }
bool is_terrain_letter(char c) { return c > ' ' && c <= '~' && c != '.' && c != kHole; }
char other_case(char c) { return is_upper(c) || is_lower(c) ? static_cast<char>(c ^ ('a' - 'A')) : c; }

// A card, or one of the first `others` of kOtherSubjects.
Kind read_subject(const Rules& rules, const Field& field, std::string_view name, size_t others) {
  const size_t cards = rules.cards.size();
  const auto name_at = [&](size_t i) -> std::string_view {
    return i < cards ? rules.cards[i].name : kOtherSubjects[i - cards];
  };
  std::vector<std::string_view> names;
  for (size_t i = 0; i < cards + others; ++i) {
    if (same_name(name_at(i), name)) return static_cast<Kind>(i < cards ? i : kEmpty + i - cards);
    names.push_back(name_at(i));
  }
  field.fail(fmt::format("the rules have no card '{}'; {}Allowed here: {}", printable(name, 40),
                         suggestion(name, names), one_of(names)));
}

// Adds it to the rules' areas, if it is new.
AreaId read_area_id(Rules& rules, const Field& field, AreaId absent) {
  if (!field) return absent;
  Area area = read_area(field);
  const size_t id = std::ranges::find(rules.areas, area) - rules.areas.begin();
  if (id == kMaxAreas) field.fail(fmt::format("the rules may have up to {} different areas", kMaxAreas));
  if (id == rules.areas.size()) rules.areas.push_back(std::move(area));
  return static_cast<AreaId>(id);
}

// The items of a card's `each`, `when` or `needs`.
std::vector<Field> rule_items(const Field& field) {
  if (!field) return {};
  std::vector<Field> items = field.one_or_many();
  if (items.size() > kMaxWhens) field.fail(fmt::format("a card may have up to {} of these", kMaxWhens));
  return items;
}

Query read_query(Rules& rules, const Field& field, AreaId neighbours) {
  Query query;
  const Field names = field["next_to"];
  for (const Field& name : names.one_or_many())
    query.subjects |= kind_set(read_subject(rules, name, name.text(), 2));
  if (query.subjects == 0) names.fail("give a name, or a list of one or more");
  query.area = read_area_id(rules, field["area"], neighbours);
  query.distinct = field["distinct"].boolean_or(false);
  return query;
}

Condition read_condition(Rules& rules, const Field& field, AreaId neighbours) {
  constexpr Range kCounts{0, 10'000};
  const Field least = field["at_least"];
  const Field most = field["at_most"];
  Condition condition{read_query(rules, field, neighbours)};
  if (!least && !most) field.fail("say how many such neighbours: give at_least, at_most or both");
  condition.at_least = static_cast<int>(least.integer_or(0, kCounts));
  condition.at_most = static_cast<int>(most.integer_or(Condition::kNoLimit, kCounts));
  if (condition.at_least > condition.at_most) least.fail("at_least must not be above at_most");
  // Stored frames spell "at most 8 touching neighbours" as no limit, and equal frames must stay equal.
  const Area& area = rules.area(condition.count.area);
  if (condition.at_most == std::ssize(kKingSteps) && (area == Area{} || area == king_area()))
    condition.at_most = Condition::kNoLimit;
  return condition;
}

When read_when(Rules& rules, const Field& field, AreaId neighbours) {
  field.allow_keys({"next_to", "area", "distinct", "at_least", "at_most", "all", "score", "add"});
  When when;
  const Field all = field["all"];
  if (!all || std::ranges::any_of(kConditionKeys, [&](std::string_view key) { return bool(field[key]); })) {
    when.all.push_back(read_condition(rules, field, neighbours));
  }
  for (const Field& item : all ? all.one_or_many() : std::vector<Field>{}) {
    item.allow_keys(kConditionKeys);
    when.all.push_back(read_condition(rules, item, neighbours));
  }
  if (when.all.empty() || when.all.size() > kMaxWhens) {
    all.fail(fmt::format("give 1 to {} conditions", kMaxWhens));
  }
  if (bool(field["score"]) == bool(field["add"])) field.fail("give exactly one of score and add");
  when.effect = field["add"] ? Effect::add : Effect::replace;
  when.points = static_cast<int32_t>(field[when.effect == Effect::add ? "add" : "score"].integer(kPoints));
  return when;
}

Scoring read_scoring(Rules& rules, const Field& card) {
  constexpr std::string_view kConnectedNames[] = {"group", "path"};
  Scoring scoring;
  scoring.base = static_cast<int32_t>(card["base"].integer_or(0, kPoints));
  scoring.neighbours = read_area_id(rules, card["neighbours"], AreaId{});
  if (const Field likes = card["likes"]) {
    for (const auto& [name, field] : likes.entries()) {
      const Kind subject = read_subject(rules, field, name, 3);
      (subject == kUnhappy ? scoring.likes_unhappy : scoring.likes[subject]) =
          static_cast<int32_t>(likes[name].integer(kPoints));
    }
  }
  for (const Field& item : rule_items(card["each"])) {
    item.allow_keys({"next_to", "area", "distinct", "add"});
    scoring.each.push_back(
        {read_query(rules, item, scoring.neighbours), static_cast<int32_t>(item["add"].integer(kPoints))});
  }
  for (const Field& item : rule_items(card["when"]))
    scoring.whens.push_back(read_when(rules, item, scoring.neighbours));
  for (const Field& item : rule_items(card["needs"])) {
    item.allow_keys(kConditionKeys);
    scoring.needs.push_back(read_condition(rules, item, scoring.neighbours));
  }
  if (const Field connected = card["connected"])
    scoring.connected = connected.choice(kConnectedNames) == 0 ? Connected::group : Connected::path;
  scoring.from_edge = card["from_edge"].boolean_or(false);
  if (scoring.from_edge && scoring.connected == Connected::no)
    card["from_edge"].fail(R"(it needs connected = "group" or "path")");
  scoring.cost = static_cast<int32_t>(card["cost"].integer_or(0, {0, kMaxCost}));
  return scoring;
}

// A card or a terrain with its name and letter, which must differ from those of the ones before it.
template <class Named>
Named read_heading(const std::vector<Named>& before, std::string_view name, const Field& field) {
  constexpr bool kIsCard = std::is_same_v<Named, Card>;
  constexpr std::string_view kNoun = kIsCard ? "card" : "terrain";
  if (name.empty() || name.size() > kMaxNameBytes || printable(name) != name) {
    field.fail(fmt::format("a {}'s name is 1 to {} bytes of printable text", kNoun, kMaxNameBytes));
  }
  const Field letter = field["letter"];
  const std::string text =
      letter ? letter.text() : std::string(1, is_lower(name[0]) ? other_case(name[0]) : name[0]);
  if (text.size() != 1 || !(kIsCard ? is_card_letter(text[0]) : is_terrain_letter(text[0]))) {
    letter.fail(kIsCard ? "give one letter, A to Z or a to z, or a digit"
                        : "give one ASCII letter, digit or sign, other than . and #");
  }
  for (const Named& other : before) {
    if (same_name(other.name, name)) field.fail(fmt::format("this {} is given twice; keep one", kNoun));
    if (other.letter == text[0]) {
      letter.fail(fmt::format("'{}' is the letter of {} too; give each {} its own", text, other.name, kNoun));
    }
  }
  return {std::string(name), text[0], {}};
}

Card read_card_heading(const Rules& rules, std::string_view name, const Field& field) {
  field.allow_keys(
      {"letter", "base", "neighbours", "likes", "each", "when", "needs", "connected", "from_edge", "cost"});
  if (std::ranges::any_of(kOtherSubjects, [&](std::string_view other) { return same_name(other, name); })) {
    field.fail("empty, edge and unhappy have a meaning of their own; give the card another name");
  }
  return read_heading(rules.cards, name, field);
}

Terrain read_terrain_rules(const Rules& rules, std::string_view name, const Field& field) {
  field.allow_keys({"letter", "add", "times", "only"});
  Terrain terrain = read_heading(rules.terrains, name, field);
  Ground& ground = terrain.ground;
  if (const Field add = field["add"]) {
    for (const auto& [card, entry] : add.entries())
      ground.add[rules.read_kind(entry, card)] = static_cast<int32_t>(add[card].integer(kPoints));
  }
  ground.times = static_cast<int32_t>(field["times"].integer_or(1, kPoints));
  if (const Field only = field["only"]) {
    ground.allowed = kind_set(kEmpty);
    for (const Field& card : only.one_or_many())
      ground.allowed |= kind_set(read_subject(rules, card, card.text(), 1));
  }
  return terrain;
}

std::shared_ptr<const Rules> read_table(const Field& table) {
  table.allow_keys({"neighbours", "card", "terrain"});
  auto rules = std::make_shared<Rules>();
  if (const Field neighbours = table["neighbours"]) rules->areas[0] = read_area(neighbours);
  const auto entries = table["card"].entries();
  if (entries.empty() || entries.size() > kMaxKinds) {
    table["card"].fail(fmt::format("there are {} kinds of card; give 1 to {}", entries.size(), kMaxKinds));
  }
  for (const auto& [name, field] : entries) rules->cards.push_back(read_card_heading(*rules, name, field));
  for (size_t kind = 0; kind < entries.size(); ++kind) {
    rules->cards[kind].scoring = read_scoring(*rules, entries[kind].second);
  }
  rules->by_name.resize(entries.size());
  std::iota(rules->by_name.begin(), rules->by_name.end(), 0);
  std::ranges::sort(rules->by_name, {}, [&](Kind kind) { return plain_name(rules->cards[kind].name); });
  if (const Field terrains = table["terrain"]) {
    for (const auto& [name, field] : terrains.entries()) {
      if (rules->terrains.size() == kMaxTerrains)
        terrains.fail(fmt::format("the rules may have up to {} terrains", kMaxTerrains));
      rules->terrains.push_back(read_terrain_rules(*rules, name, field));
    }
  }
  return rules;
}

std::shared_ptr<const Rules> read_text(std::string_view text, const std::string& file) {
  const Value table = lower_case(file).ends_with(".json") ? parse_json(text, file) : parse_toml(text, file);
  return read_table(Field(table, file));
}

}  // namespace

std::optional<Kind> Rules::kind_of(char letter) const {
  for (const char spelling : {letter, other_case(letter)}) {
    const auto card = std::ranges::find(cards, spelling, &Card::letter);
    if (card != cards.end()) return static_cast<Kind>(card - cards.begin());
  }
  return std::nullopt;
}

uint8_t Rules::terrain_of(char letter) const {
  for (const char spelling : {letter, other_case(letter)}) {
    const auto terrain = std::ranges::find(terrains, spelling, &Terrain::letter);
    if (terrain != terrains.end()) return static_cast<uint8_t>(terrain - terrains.begin() + 1);
  }
  return 0;
}

Kind Rules::read_kind(const Field& field, std::string_view name) const {
  return read_subject(*this, field, name, 0);
}

uint8_t Rules::read_terrain_name(const Field& field, std::string_view name) const {
  if (terrains.empty()) field.fail("the rules have no terrain");
  std::vector<std::string_view> names;
  for (const Terrain& terrain : terrains) {
    names.push_back(terrain.name);
    if (same_name(terrain.name, name)) return static_cast<uint8_t>(names.size());
  }
  field.fail(fmt::format("the rules have no terrain '{}'; {}Allowed here: {}", printable(name, 40),
                         suggestion(name, names), one_of(names)));
}

std::string_view subject_name(const Rules& rules, Kind subject) {
  return subject < kEmpty ? rules.cards[subject].name : kOtherSubjects[subject - kEmpty];
}

std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::ranges::replace(plain, '-', '_');
  return plain;
}

std::shared_ptr<const Rules> read_rules(const Field& field) {
  static const std::shared_ptr<const Rules> built_in[] = {
      read_text(embedded::kGirlsLikeRobots, "built in"),
      read_text(embedded::kGirlsLikeRobotsFull, "built in")};
  if (field.is<Value::Table>()) {
    // Levels in a row mostly share their rules.
    thread_local std::pair<Value, std::shared_ptr<const Rules>> recent;
    if (field.value() != recent.first) recent = {field.value(), read_table(field)};
    return recent.second;
  }
  const auto allowed = [] {
    return fmt::format("a built-in name ({}), the path of a rules file, or a table", one_of(kBuiltInNames));
  };
  if (!field.is<std::string>())
    field.fail(fmt::format("{}give {}", field ? "" : "this key is missing; ", allowed()));
  const std::string name = field.text();
  for (size_t i = 0; i < std::size(kBuiltInNames); ++i) {
    if (same_name(name, kBuiltInNames[i])) return built_in[i];
  }
  const std::string path = path_beside(field.file(), name);
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
    field.fail(fmt::format("'{}' is not built in, and there is no file {}; {}Allowed: {}", printable(name),
                           printable(path, 200), suggestion(name, kBuiltInNames), allowed()));
  }
  return read_text(read_text_file(path), path);
}

}  // namespace levelmill::cards
