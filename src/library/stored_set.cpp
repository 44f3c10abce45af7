#include "library/stored_set.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "games/registry.h"
#include "games/storage.h"
#include "levels/models.h"

namespace levelmill {
namespace {

constexpr size_t kFramesKept = 64;

template <class Check>
auto reporting_damage(const std::string& where, Check check) {
  try {
    return check();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: the pack is damaged: {}", where, error.what()));
  }
}

std::string text_of(std::span<const uint8_t> bytes) { return {bytes.begin(), std::ranges::find(bytes, 0)}; }

}  // namespace

StoredSet::StoredSet(const PackReader& pack, size_t set)
    : index_(set),
      where_(fmt::format("{}: set {}", pack.path(), printable(pack.sets()[set].name))),
      header_(pack.sets()[set]),
      tables_(pack.tables(set)),
      game_(&read_game(Field(Value(header_.game), where_))),
      model_document_(parse_json(header_.model, where_, 0)),
      model_(read_model(Field(model_document_, where_))),
      check_(reporting_damage(
          where_, [&] { return SetCheck(header_, pack.other_members(set), tables_, *game_, model_); })) {}

Rows StoredSet::read_chunk(const PackReader& pack, size_t chunk, const Schema& columns) const {
  Rows rows = pack.read_chunk(index_, chunk, columns);
  reporting_damage(where_, [&] { check_.check_rows(rows, chunk * pack.chunk_rows(index_)); });
  return rows;
}

Schema StoredSet::columns(std::initializer_list<std::string_view> names) const {
  Schema schema = header_.schema;
  std::erase_if(schema, [&](const Column& column) {
    return std::ranges::count(names, column.name) == 0 && !check_.has_range(column.name);
  });
  return schema;
}

std::shared_ptr<const Level> StoredSet::frame(uint64_t index) const {
  {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find_if(frames_, [&](const auto& entry) { return entry.first == index; });
    if (found != frames_.end()) return found->second;
  }
  if (index >= tables_.frames.size()) throw InputError("the pack is damaged: the row has no frame");
  const Value keys = parse_json(tables_.frames[index], "frame", 0);
  std::shared_ptr<const Level> level = game_->read(Field(keys, "frame"));
  const std::lock_guard lock(mutex_);
  if (index == 0 && first_frame_owner_ == nullptr) {
    first_frame_owner_ = level;
    first_frame_.store(level.get(), std::memory_order_release);
  }
  if (frames_.size() == kFramesKept) frames_.erase(frames_.begin());
  frames_.emplace_back(index, level);
  return level;
}

void StoredSet::require_features_of(const Model& other) const {
  const auto meaning = [](const Feature& feature) { return std::pair(feature.name, feature.step); };
  const size_t weighed = std::min(model_.features().size(), other.features().size());
  if (std::ranges::equal(std::span(model_.features()).first(weighed), other.features(), {}, meaning, meaning))
    return;
  throw InputError(where_ + ": its levels were rated by other features; import the pack to rate them anew");
}

Value StoredSet::labels(RowReader row) const {
  Value labels;
  if (const uint64_t index = row.rows.column(column::kLabels).number(row.index); index != 0) {
    if (index <= tables_.labels.size()) labels = parse_json(tables_.labels[index - 1], "labels", 0);
    if (labels.as<Value::Table>() == nullptr)
      throw InputError("the pack is damaged: the row's labels are missing");
  }
  labels.set("set", header_.name);
  for (const std::string_view key : {column::kSplit, column::kDate}) {
    if (std::string text = text_of(row[key]); !text.empty()) labels.set(key, std::move(text));
  }
  if (const uint64_t order = row.rows.column(column::kOrder).number(row.index); order != 0)
    labels.set("order", order);
  if (const auto closest = static_cast<Closest>(row.rows.column(column::kNearClosest).number(row.index));
      closest != Closest::no_picture) {
    labels.set("distance", row.rows.column(column::kNearDistance).number(row.index));
    labels.set("closest_proven", closest == Closest::proven);
  }
  return labels;
}

Record StoredSet::record(RowReader row, uint64_t number) const {
  Record record;
  record.game = game_;
  record.where = numbered_place(where_, ", row ", number);
  try {
    const uint64_t index = row.rows.column(column::kFrame).number(row.index);
    const Level* first = index == 0 ? first_frame_.load(std::memory_order_acquire) : nullptr;
    StoredLevel stored = load_level(row, *game_, first != nullptr ? *first : *frame(index));
    if (const std::string_view stray = check_.column_with_stray_bits(row); !stray.empty())
      throw InputError(fmt::format("its `{}` has bits that its frame does not use", stray));
    record.level = std::move(stored.level);
    record.stored_id = stored.id;
    record.answer = std::move(stored.answer);
    record.estimate = {&model_, stored.rating.features, stored.difficulty};
    record.techniques = stored.rating.techniques;
    if (const auto& medals = stored.rating.medals)
      record.medals = {medals->pass, medals->good, medals->perfect};
    record.labels = labels(row);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", record.where, error.what()));
  }
  return record;
}

void check_pack(const PackReader& pack) {
  for (size_t index = 0; index < pack.sets().size(); ++index) {
    const StoredSet set(pack, index);
    for (size_t chunk = 0; chunk < pack.chunks(index); ++chunk) set.read_chunk(pack, chunk);
  }
}

}  // namespace levelmill
