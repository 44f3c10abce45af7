#include "games/cards/rules.h"

#include <fmt/core.h>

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
constexpr std::string_view kNeighbourNames[] = {"sides", "king"};
constexpr std::string_view kOtherSubjects[] = {"empty", "edge", "unhappy"};
constexpr Kind kUnhappy = kEdge + 1;
constexpr Range kPoints{-kMaxPoints, kMaxPoints};
constexpr size_t kMaxNameBytes = 64;

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_card_letter(char c) { return is_upper(c) || is_lower(c) || (c >= '0' && c <= '9'); }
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

std::string_view subject_name(const Rules& rules, Kind subject) {
  return subject < kEmpty ? rules.cards[subject].name : kOtherSubjects[subject - kEmpty];
}

Condition read_condition(const Rules& rules, const Field& field) {
  constexpr Range kCounts{0, 1000};
  const Field least = field["at_least"];
  const Field most = field["at_most"];
  const Kind subject = read_subject(rules, field["next_to"], field["next_to"].text(), 2);
  if (!least && !most) field.fail("say how many such neighbours: give at_least, at_most or both");
  const Condition condition{subject, static_cast<int>(least.integer_or(0, kCounts)),
                            static_cast<int>(most.integer_or(kMaxNeighbours, kCounts))};
  if (most && condition.at_least > condition.at_most) least.fail("at_least must not be above at_most");
  return condition;
}

When read_when(const Rules& rules, const Field& field) {
  field.allow_keys({"next_to", "at_least", "at_most", "all", "score", "add"});
  When when;
  const Field all = field["all"];
  if (!all || field["next_to"] || field["at_least"] || field["at_most"]) {
    when.all.push_back(read_condition(rules, field));
  }
  for (const Field& item : all ? all.one_or_many() : std::vector<Field>{}) {
    item.allow_keys({"next_to", "at_least", "at_most"});
    when.all.push_back(read_condition(rules, item));
  }
  if (when.all.empty() || when.all.size() > kMaxWhens) {
    all.fail(fmt::format("give 1 to {} conditions", kMaxWhens));
  }
  if (bool(field["score"]) == bool(field["add"])) field.fail("give exactly one of score and add");
  when.effect = field["add"] ? Effect::add : Effect::replace;
  when.points = static_cast<int32_t>(field[when.effect == Effect::add ? "add" : "score"].integer(kPoints));
  return when;
}

Scoring read_scoring(const Rules& rules, const Field& card) {
  Scoring scoring;
  scoring.base = static_cast<int32_t>(card["base"].integer_or(0, kPoints));
  if (const Field likes = card["likes"]) {
    for (const auto& [name, field] : likes.entries()) {
      const Kind subject = read_subject(rules, field, name, 3);
      (subject == kUnhappy ? scoring.likes_unhappy : scoring.likes[subject]) =
          static_cast<int32_t>(likes[name].integer(kPoints));
    }
  }
  if (const Field whens = card["when"]) {
    const std::vector<Field> items = whens.one_or_many();
    if (items.size() > kMaxWhens) whens.fail(fmt::format("a card may have up to {} of these", kMaxWhens));
    for (const Field& item : items) scoring.whens.push_back(read_when(rules, item));
  }
  return scoring;
}

// Its name and letter, which must differ from those of the cards before it.
Card read_card_heading(const Rules& rules, std::string_view name, const Field& field) {
  field.allow_keys({"letter", "base", "likes", "when"});
  if (name.empty() || name.size() > kMaxNameBytes || printable(name) != name) {
    field.fail(fmt::format("a card's name is 1 to {} bytes of printable text", kMaxNameBytes));
  }
  if (std::ranges::any_of(kOtherSubjects, [&](std::string_view other) { return same_name(other, name); })) {
    field.fail("empty, edge and unhappy have a meaning of their own; give the card another name");
  }
  const Field letter = field["letter"];
  const std::string text =
      letter ? letter.text() : std::string(1, is_lower(name[0]) ? other_case(name[0]) : name[0]);
  if (text.size() != 1 || !is_card_letter(text[0]))
    letter.fail("give one letter, A to Z or a to z, or a digit");
  for (const Card& other : rules.cards) {
    if (same_name(other.name, name)) field.fail("this card is given twice; keep one");
    if (other.letter == text[0]) {
      letter.fail(fmt::format("'{}' is the letter of {} too; give each card its own", text, other.name));
    }
  }
  return {std::string(name), text[0], {}};
}

std::shared_ptr<const Rules> read_table(const Field& table) {
  table.allow_keys({"neighbours", "card"});
  auto rules = std::make_shared<Rules>();
  rules->neighbours = table["neighbours"].choice_or(Neighbours::sides, kNeighbourNames);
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
  return rules;
}

std::shared_ptr<const Rules> read_text(std::string_view text, const std::string& file) {
  const Value table = lower_case(file).ends_with(".json") ? parse_json(text, file) : parse_toml(text, file);
  return read_table(Field(table, file));
}

Value print_condition(const Rules& rules, const Condition& condition) {
  Value table;
  table.set("next_to", subject_name(rules, condition.next_to));
  const bool has_most = condition.at_most != kMaxNeighbours;
  if (condition.at_least > 0 || !has_most) table.set("at_least", condition.at_least);
  if (has_most) table.set("at_most", condition.at_most);
  return table;
}

Value print_when(const Rules& rules, const When& when) {
  Value::List all;
  for (const Condition& condition : when.all) all.push_back(print_condition(rules, condition));
  Value table = all.size() == 1 ? all.front() : Value::Table{{"all", all}};
  table.set(when.effect == Effect::add ? "add" : "score", when.points);
  return table;
}

Value print_card(const Rules& rules, const Card& card) {
  const Scoring& scoring = card.scoring;
  Value table;
  table.set("letter", std::string(1, card.letter));
  if (scoring.base != 0) table.set("base", scoring.base);
  Value likes;
  for (Kind subject = 0; subject < kSubjects; ++subject) {
    if (scoring.likes[subject] != 0) likes.set(subject_name(rules, subject), scoring.likes[subject]);
  }
  if (scoring.likes_unhappy != 0) likes.set(subject_name(rules, kUnhappy), scoring.likes_unhappy);
  if (!likes.is_null()) table.set("likes", std::move(likes));
  Value whens;
  for (const When& when : scoring.whens) whens.append(print_when(rules, when));
  if (!whens.is_null()) table.set("when", std::move(whens));
  return table;
}

}  // namespace

std::optional<Kind> Rules::kind_of(char letter) const {
  for (const char spelling : {letter, other_case(letter)}) {
    const auto card = std::ranges::find(cards, spelling, &Card::letter);
    if (card != cards.end()) return static_cast<Kind>(card - cards.begin());
  }
  return std::nullopt;
}

Kind Rules::read_kind(const Field& field, std::string_view name) const {
  return read_subject(*this, field, name, 0);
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
  if (field.is<Value::Table>()) return read_table(field);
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

Value print_rules(const Rules& rules) {
  Value table;
  if (rules.neighbours == Neighbours::king) table.set("neighbours", "king");
  Value cards;
  for (const Card& card : rules.cards) cards.set(card.name, print_card(rules, card));
  table.set("card", std::move(cards));
  return table;
}

}  // namespace levelmill::cards
