#include "library/collector.h"

#include <array>
#include <bit>

#include "base/error.h"
#include "base/version.h"
#include "games/storage.h"
#include "pack/writer.h"

namespace levelmill {
namespace {

void make_room(Rows& rows, const Schema& needed) {
  const auto fits = [&](const Column& column) {
    return rows.column(column.name).stride >= column.row_bytes();
  };
  if (std::ranges::all_of(needed, fits)) return;
  Schema schema = rows.schema();
  widen(schema, needed);
  Rows wider(schema);
  wider.append(rows, 0, rows.size());
  rows = std::move(wider);
}

// A number of 0 is no label, and needs no column.
void set_number_label(RowWriter row, std::string_view key, uint64_t number) {
  if (number == 0) return;
  make_room(row.rows, {Column::unsigned_of(std::string(key), std::bit_width(number))});
  row.rows.column(key).set_number(row.index, number);
}

void set_labels(RowWriter row, const PackedLevels::Labels& labels, SetTables& tables) {
  for (const auto& [key, text] : labels.texts) {
    make_room(row.rows, {{std::string(key), ColumnType::text, static_cast<uint32_t>(text.size())}});
    std::ranges::copy(text, row[key].begin());
  }
  for (const auto& [key, number] : labels.numbers) set_number_label(row, key, number);
  if (labels.rest.empty()) return;
  tables.labels.push_back(labels.rest);
  set_number_label(row, column::kLabels, tables.labels.size());
}

}  // namespace

void Collector::add(const Record& record) {
  PackedLevels levels;
  add(levels, std::array{levels.add(record)});
}

void Collector::add(const PackedLevels& levels, std::span<const size_t> chosen) {
  while (!chosen.empty()) {
    // Rows that follow each other in one group move as one.
    const PackedLevels::Entry& first = levels[chosen.front()];
    size_t count = 1;
    while (count < chosen.size() && levels[chosen[count]].group == first.group &&
           levels[chosen[count]].row == first.row + count)
      ++count;
    const PackedLevels::Group& group = levels.group(first.group);
    const size_t index = sets_.index_for(group.set, std::string(group.shape.game->name), group.model);
    rows_.resize(sets_.size());
    NewSet& set = sets_[index];
    Rows& rows = rows_[index];
    set.header.format_version = std::max(set.header.format_version, group.format_version);
    const size_t frame = set.frame_index(group.frame);
    make_room(rows, group.rows.schema());
    const size_t start = rows.size();
    rows.append(group.rows, first.row, count);
    for (size_t i = 0; i < count; ++i) {
      set_labels({rows, start + i}, levels[chosen[i]].labels, set.tables);
      set_number_label({rows, start + i}, column::kFrame, frame);
    }
    chosen = chosen.subspan(count);
  }
}

void Collector::publish(const OutputFile& output, PackHeader header) const {
  header.program_version = program_version();
  PackWriter writer(output.new_part_path(), output.path(), header);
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
