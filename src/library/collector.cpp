#include "library/collector.h"

#include <bit>

#include "base/error.h"
#include "base/version.h"
#include "games/storage.h"
#include "levels/models.h"
#include "pack/writer.h"

namespace levelmill {
namespace {

constexpr size_t kMaxTextColumn = 64;

// Labels that fit a column go there, and the rest into the set's table.
struct SortedLabels {
  std::vector<std::pair<std::string_view, std::string>> texts;
  std::vector<std::pair<std::string_view, uint64_t>> numbers;
  Value rest;
};

SortedLabels sort_labels(const Value& labels) {
  SortedLabels sorted{{}, {}, labels};
  sorted.rest.erase("set");
  for (const std::string_view key : {column::kSplit, column::kDate}) {
    const Value* label = labels.find(key);
    const std::string* text = label != nullptr ? label->as<std::string>() : nullptr;
    if (text == nullptr || text->empty() || text->size() > kMaxTextColumn ||
        text->find('\0') != std::string::npos)
      continue;
    sorted.texts.emplace_back(key, *text);
    sorted.rest.erase(key);
  }
  const Value* order = labels.find(column::kOrder);
  if (order != nullptr && order->as<int64_t>() != nullptr && *order->as<int64_t>() > 0) {
    sorted.numbers.emplace_back(column::kOrder, *order->as<int64_t>());
    sorted.rest.erase(column::kOrder);
  }
  return sorted;
}

void make_room(Rows& rows, const Schema& needed) {
  Schema schema = rows.schema();
  widen(schema, needed);
  if (schema == rows.schema()) return;
  Rows wider(schema);
  wider.append(rows, 0, rows.size());
  rows = std::move(wider);
}

}  // namespace

void Collector::add(const Record& record) {
  const Game& game = *record.game;
  const size_t index = sets_.index_for(record.set_name(), std::string(game.name),
                                       to_json(print_model(*record.estimate->model)));
  rows_.resize(sets_.size());
  NewSet& set = sets_[index];
  Rows& rows = rows_[index];
  SortedLabels labels = sort_labels(record.labels);
  if (const auto* rest = labels.rest.as<Value::Table>(); rest != nullptr && !rest->empty()) {
    set.tables.labels.push_back(to_json(labels.rest));
    labels.numbers.emplace_back(column::kLabels, set.tables.labels.size());
  }
  if (const size_t frame = set.frame_index(frame_text(game, *record.level)); frame > 0)
    labels.numbers.emplace_back(column::kFrame, frame);
  set.header.format_version = std::max(set.header.format_version, record.level->pack_format());

  Schema schema =
      level_schema(game, *record.level, record.answer, *record.estimate->model, record.techniques);
  for (const auto& [key, text] : labels.texts) {
    schema.push_back({std::string(key), ColumnType::text, static_cast<uint32_t>(text.size())});
  }
  for (const auto& [key, number] : labels.numbers)
    schema.push_back(Column::unsigned_of(std::string(key), std::bit_width(number)));
  make_room(rows, schema);

  Rating rating{.features = record.estimate->features, .techniques = record.techniques};
  if (game.has_medals) {
    rating.medals =
        Medals{static_cast<int32_t>(*record.medals.pass), static_cast<int32_t>(*record.medals.good),
               static_cast<int32_t>(*record.medals.perfect)};
  }
  const RowWriter row{rows, rows.add_row()};
  store_level(row, game, *record.level, record.answer, rating, record.estimate->difficulty);
  for (const auto& [key, text] : labels.texts) std::ranges::copy(text, row[key].begin());
  for (const auto& [key, number] : labels.numbers) rows.column(key).set_number(row.index, number);
}

void Collector::publish(const OutputFile& output, PackHeader header) const {
  header.program_version = program_version();
  PackWriter writer(output.part_path(), output.path(), header);
  for (size_t index = 0; index < sets_.size(); ++index) {
    const NewSet& set = sets_[index];
    const Rows& rows = rows_[index];
    SetHeader finished = set.header;
    finished.requested = rows.size();
    writer.begin_set(set.header.name, rows.schema(), rows.size());
    writer.append(rows);
    writer.end_set(finished, set.tables);
  }
  writer.close();
  output.publish();
}

}  // namespace levelmill
