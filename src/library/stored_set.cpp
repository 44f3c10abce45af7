#include "library/stored_set.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/text.h"
#include "games/registry.h"
#include "games/storage.h"
#include "levels/models.h"

namespace levelmill {
namespace {

constexpr size_t kFramesKept = 64;

// Throws InputError, without a place.
void require_columns(const Schema& present, const Schema& needed) {
  for (const Column& column : needed) {
    const auto found = std::ranges::find(present, column.name, &Column::name);
    if (found == present.end() || found->row_bytes() < column.row_bytes()) {
      throw InputError(
          fmt::format("the pack is damaged: the column {} is missing or too narrow", column.name));
    }
  }
}

Schema shared_columns(const Game& game, const Model& model) {
  Schema columns{Column::bytes_of(std::string(column::kFeatures), model.features().size()),
                 {std::string(column::kSolutions)},
                 {std::string(column::kDifficulty)}};
  if (game.objective != Objective::none) columns.push_back({std::string(game.score_key)});
  if (game.has_medals) columns.push_back({std::string(column::kMedals), ColumnType::i32, 3});
  return columns;
}

Column id_column() { return Column::bytes_of(std::string(column::kId), sizeof(Digest)); }

std::string text_of(std::span<const uint8_t> bytes) { return {bytes.begin(), std::ranges::find(bytes, 0)}; }

}  // namespace

Rows read_ids(const PackReader& pack, size_t set, size_t chunk) {
  return pack.read_chunk(set, chunk, {id_column()});
}

StoredSet::StoredSet(const PackReader& pack, size_t set)
    : where_(fmt::format("{}: set {}", pack.path(), printable(pack.sets()[set].name))),
      header_(pack.sets()[set]),
      tables_(pack.tables(set)),
      game_(&read_game(Field(Value(header_.game), where_))),
      model_document_(parse_json(header_.model, where_, 0)),
      model_(read_model(Field(model_document_, where_))) {
  if (std::ranges::find(header_.schema, id_column()) == header_.schema.end())
    pack.fail_damaged("a set has no ids");
  try {
    require_columns(header_.schema, shared_columns(*game_, model_));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", where_, error.what()));
  }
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
  require_columns(header_.schema, level->columns());
  const std::lock_guard lock(mutex_);
  if (frames_.size() == kFramesKept) frames_.erase(frames_.begin());
  frames_.emplace_back(index, level);
  return level;
}

void StoredSet::require_features_of(const Model& other) const {
  const auto meaning = [](const Feature& feature) { return std::pair(feature.name, feature.step); };
  if (std::ranges::equal(model_.features(), other.features(), {}, meaning, meaning)) return;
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
  return labels;
}

Record StoredSet::record(RowReader row, uint64_t number) const {
  Record record;
  record.game = game_;
  record.where = fmt::format("{}, row {}", where_, number);
  try {
    StoredLevel stored = load_level(row, *game_, *frame(row.rows.column(column::kFrame).number(row.index)));
    record.level = std::move(stored.level);
    record.stored_id = stored.id;
    record.answer = std::move(stored.answer);
    record.estimate = {&model_, stored.rating.features, stored.difficulty};
    if (const auto& medals = stored.rating.medals)
      record.medals = {medals->pass, medals->good, medals->perfect};
    record.labels = labels(row);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", record.where, error.what()));
  }
  return record;
}

}  // namespace levelmill
