#include "levels/like_lines.h"

#include <simdjson.h>

#include <algorithm>

#include "games/bulk.h"
#include "games/registry.h"

namespace levelmill {

enum class KeyRole : uint8_t { same, passed_over, label, board, solvable, score, count, solution };

namespace {

using Element = simdjson::dom::element;

constexpr size_t kMostLikeLineBytes = size_t{1} << 16;
constexpr size_t kMostLikeNesting = 8;
static_assert(kMostLikeNesting < kMaxNesting);

template <class T>
bool take(Element element, T& to) {
  return element.get(to) == simdjson::SUCCESS;
}

template <class T, class Held = T>
bool holds_same(Element element, const Value& value) {
  T own{};
  return take(element, own) && own == *value.as<Held>();
}

// Never for a fraction, which no rule has.
bool is_same(Element element, const Value& value) {
  if (value.as<std::string>() != nullptr) return holds_same<std::string_view, std::string>(element, value);
  if (value.as<int64_t>() != nullptr) return holds_same<int64_t>(element, value);
  if (value.as<bool>() != nullptr) return holds_same<bool>(element, value);
  if (const auto* list = value.as<Value::List>()) {
    simdjson::dom::array items;
    if (!take(element, items) || items.size() != list->size()) return false;
    auto item = items.begin();
    return std::ranges::all_of(*list, [&](const Value& own) { return is_same(*item++, own); });
  }
  if (const auto* table = value.as<Value::Table>()) {
    simdjson::dom::object fields;
    if (!take(element, fields) || fields.size() != table->size()) return false;
    auto next = fields.begin();
    return std::ranges::all_of(*table, [&](const auto& own) {
      const simdjson::dom::key_value_pair field = *next++;
      return field.key == own.first && is_same(field.value, own.second);
    });
  }
  return value.is_null() && element.is_null();
}

bool take_int(Element element, int& to) {
  int64_t number = 0;
  if (!take(element, number) || !std::in_range<int32_t>(number)) return false;
  to = static_cast<int>(number);
  return true;
}

bool take_place(Element element, Place& place) {
  simdjson::dom::array pair;
  if (!take(element, pair) || pair.size() != 2) return false;
  auto number = pair.begin();
  const Element row = *number++;
  return take_int(row, place.row) && take_int(*number, place.column);
}

template <class T, class Take>
bool take_list(Element element, std::vector<T>& to, Take take_item) {
  simdjson::dom::array items;
  if (!take(element, items)) return false;
  to.resize(items.size());
  auto item = items.begin();
  return std::ranges::all_of(to, [&](T& own) { return take_item(*item++, own); });
}

bool take_count(Element element, std::optional<Count>& to) {
  if (std::string_view digits; take(element, digits)) {
    to = Count::parse(digits);
  } else if (int64_t number = 0; take(element, number) && number >= 0) {
    to = static_cast<uint64_t>(number);
  }
  return to.has_value();
}

bool take_label(Element element, uint32_t line, Value& to) {
  to.line = to.last_line = line;
  if (std::string_view text; take(element, text)) {
    to.become<std::string>() = text;
    return true;
  }
  return element.is_bool() ? take(element, to.become<bool>()) : take(element, to.become<int64_t>());
}

// None for a claim or a label that only read_record() reads.
std::optional<KeyRole> role_of(std::string_view key, const Game& game) {
  const std::pair<std::string_view, KeyRole> roles[] = {
      {"game", KeyRole::same},          {"board", KeyRole::board},     {"solvable", KeyRole::solvable},
      {game.score_key, KeyRole::score}, {"solutions", KeyRole::count}, {"solution", KeyRole::solution}};
  for (const auto& [name, role] : roles) {
    if (key == name) return role;
  }
  if (is_label(key)) return KeyRole::label;
  if (is_passed_over(key)) return KeyRole::passed_over;
  if (std::ranges::count(game.level_keys, key) > 0) return KeyRole::same;
  return std::nullopt;
}

}  // namespace

class LikeLines::Pattern {
 public:
  struct Key {
    std::string name;
    KeyRole role;
    Value value;       // where it must be the same
    size_t label = 0;  // a label's place among the labels
  };

  Pattern(const Game& game, std::vector<Key> keys, Value labels, std::unique_ptr<LikeReader> reader)
      : game_(game), keys_(std::move(keys)), labels_(std::move(labels)), reader_(std::move(reader)) {}

  [[gnu::flatten]] bool read(simdjson::dom::object fields, Record& record) {
    if (fields.size() != keys_.size()) return false;
    record.game = &game_;
    record.labels = labels_;
    const Key* key = keys_.data();
    for (const simdjson::dom::key_value_pair field : fields) {
      if (field.key != key->name || !read_key(*key, field.value, record)) return false;
      ++key;
    }
    return record.level != nullptr;
  }

 private:
  bool read_key(const Key& key, Element value, Record& record) {
    Answer& claims = record.answer;
    switch (key.role) {
      case KeyRole::same:
        return is_same(value, key.value);
      case KeyRole::passed_over:
        return true;
      case KeyRole::label:
        return take_label(value, record.line, record.labels.become<Value::Table>()[key.label].second);
      case KeyRole::board:
        if (take_list(value, rows_, take<std::string_view>)) record.level = reader_->level(rows_);
        return record.level != nullptr;
      case KeyRole::solvable:
        return take(value, claims.solvable.emplace());
      case KeyRole::score:
        return take(value, claims.score.emplace()) && kScores.contains(*claims.score);
      case KeyRole::count:
        return take_count(value, claims.solutions);
      case KeyRole::solution:
        if (take_list(value, places_, take_place)) claims.solution = reader_->solution(places_);
        return claims.solution.has_value();
    }
    return false;
  }

  const Game& game_;
  std::vector<Key> keys_;
  Value labels_;
  std::unique_ptr<LikeReader> reader_;
  std::vector<std::string_view> rows_;
  std::vector<Place> places_;
};

LikeLines::LikeLines() = default;
LikeLines::~LikeLines() = default;

void LikeLines::learn(const Value& keys, const Record& record) {
  pattern_.reset();
  const BulkHooks* hooks = bulk_hooks(*record.game);
  if (hooks == nullptr || hooks->like_reader == nullptr) return;
  Value labels = record.labels;
  std::vector<Pattern::Key> roles;
  for (const auto& [name, value] : *keys.as<Value::Table>()) {
    const std::optional<KeyRole> role = role_of(name, *record.game);
    if (!role || value.is_null()) return;
    Pattern::Key& key =
        roles.emplace_back(Pattern::Key{name, *role, role == KeyRole::same ? value : Value()});
    if (role != KeyRole::label) continue;
    const Value::Table& table = labels.become<Value::Table>();
    key.label = std::ranges::find(table, name, &Value::Table::value_type::first) - table.begin();
  }
  if (std::unique_ptr<LikeReader> reader = hooks->like_reader(record.level))
    pattern_ =
        std::make_unique<Pattern>(*record.game, std::move(roles), std::move(labels), std::move(reader));
}

std::optional<Record> LikeLines::read(std::string_view text, const std::string& file, uint32_t line) {
  std::optional<Record> record;
  if (!pattern_) return record;
  thread_local simdjson::dom::parser parser(kMostLikeLineBytes);
  if (parser.capacity() == 0 && parser.allocate(kMostLikeLineBytes, kMostLikeNesting) != simdjson::SUCCESS)
    throw std::bad_alloc();
  record.emplace().line = line;
  simdjson::dom::object fields;
  if (parser.parse(text.data(), text.size()).get(fields) == simdjson::SUCCESS &&
      pattern_->read(fields, *record)) {
    record->where = numbered_place(file, ":", line);
  } else {
    record.reset();
    pattern_.reset();
  }
  return record;
}

}  // namespace levelmill
