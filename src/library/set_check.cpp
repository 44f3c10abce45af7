#include "library/set_check.h"

#include <fmt/format.h>

#include <numeric>
#include <ranges>

#include "base/error.h"
#include "games/storage.h"

namespace levelmill {

SetCheck::SetCheck(const SetHeader& header, std::span<const OtherMember> others, const SetTables& tables,
                   const Game& game, const Model& model) {
  if (tables.frames.empty() && header.count > 0) throw InputError("it has no frame");
  constexpr uint64_t kHardest = 100;
  const auto named = [](std::string_view name) { return Column{std::string(name)}; };
  rules_ = {{Column::bytes_of(std::string(column::kId), sizeof(Digest)), Form::exact, true},
            {named(column::kSolutions), Form::count, true},
            {named(column::kDifficulty), Form::number, true, kHardest},
            {Column::bytes_of(std::string(column::kFeatures), model.features().size()), Form::bytes, true},
            {named(column::kUnproven), Form::number, false, 1},
            {named(column::kFrame), Form::number, tables.frames.size() > 1, tables.frames.size() - 1},
            {named(column::kLabels), Form::number, false, tables.labels.size()},
            {named(column::kOrder), Form::number, false, INT64_MAX},
            {named(column::kSplit), Form::text, false},
            {named(column::kDate), Form::text, false}};
  if (game.objective == Objective::lowest)
    rules_.push_back({named(game.score_key), Form::number, true, INT32_MAX});
  if (game.objective == Objective::highest)
    rules_.push_back({{std::string(game.score_key), ColumnType::i32}, Form::exact, true});
  if (!game.techniques.empty())
    rules_.push_back({named(column::kTechniques), Form::number, false, (1U << game.techniques.size()) - 1});
  if (game.has_medals)
    rules_.push_back({{std::string(column::kMedals), ColumnType::i32, 3}, Form::exact, true});
  Schema own;
  std::vector<Schema> used;  // by frame
  for (const std::string& frame : tables.frames) {
    const std::unique_ptr<Level> level = game.read(Field(parse_json(frame, "frame", 0), "frame"));
    widen(own, used.emplace_back(level->columns()));
    format_version_ = std::max(format_version_, level->pack_format());
  }
  for (const Column& column : own) rules_.push_back({column, Form::bytes, true});

  for (const OtherMember& other : others) {
    if (knows(other.name)) throw InputError(fmt::format("the column {} {}", other.name, other.why));
  }
  for (const Rule& rule : rules_) {
    const auto found = std::ranges::find(header.schema, rule.column.name, &Column::name);
    if (found == header.schema.end() ? !rule.required : rule.admits(*found)) continue;
    throw InputError(fmt::format("the column {} {}", rule.column.name,
                                 found == header.schema.end() ? "is missing" : "has a wrong type or width"));
  }
  for (const Schema& columns : used)
    has_padding_ |= !paddings_.emplace_back(padding_of(columns, own, header.schema)).empty();
}

std::vector<SetCheck::Padding> SetCheck::padding_of(const Schema& used, const Schema& own,
                                                    const Schema& stored) {
  const auto bytes_in = [](const Schema& schema, const std::string& name) {
    const auto found = std::ranges::find(schema, name, &Column::name);
    return found == schema.end() ? 0 : found->row_bytes();
  };
  std::vector<Padding> padding;
  for (const Column& column : own) {
    if (const size_t first = bytes_in(used, column.name); first < bytes_in(stored, column.name))
      padding.push_back({column.name, first});
  }
  return padding;
}

std::string_view SetCheck::column_with_stray_bits(RowReader row) const {
  if (!has_padding_) return {};
  for (const auto& [name, first] : paddings_.at(row.rows.column(column::kFrame).number(row.index))) {
    if (std::ranges::any_of(row[name] | std::views::drop(first), std::identity())) return name;
  }
  return {};
}

bool SetCheck::Rule::admits(const Column& found) const {
  const bool is_number = found.type != ColumnType::i32 && found.type != ColumnType::text && found.width == 0;
  switch (form) {
    case Form::exact:
      return found == column;
    case Form::bytes:
      return found.type == ColumnType::u8 && found.row_bytes() >= column.row_bytes();
    case Form::number:
      return is_number;
    case Form::count:
      return is_number || found.type == ColumnType::u64;
    case Form::text:
      return found.type == ColumnType::text;
  }
  return false;
}

const SetCheck::Rule* SetCheck::rule_for(std::string_view column) const {
  const auto found =
      std::ranges::find_if(rules_, [&](const Rule& rule) { return rule.column.name == column; });
  return found == rules_.end() ? nullptr : &*found;
}

bool SetCheck::knows(std::string_view column) const { return rule_for(column) != nullptr; }

bool SetCheck::has_range(std::string_view column) const {
  return knows(column) && rule_for(column)->has_range();
}

void SetCheck::check_rows(const Rows& rows, uint64_t first) const {
  for (const Rule& rule : rules_) {
    const ColumnSpan<const uint8_t> numbers = rows.column(rule.column.name);
    if (!numbers || !rule.has_range()) continue;
    if (numbers.stride == 1 && std::reduce(numbers.data, numbers.data + rows.size(), uint8_t{0},
                                           [](uint8_t a, uint8_t b) { return std::max(a, b); }) <= rule.most)
      continue;
    for (size_t row = 0; row < rows.size(); ++row) {
      const uint64_t number = numbers.number(row);
      if (number <= rule.most) continue;
      throw InputError(fmt::format("row {}: {} is {}, and the most is {}", first + row, rule.column.name,
                                   number, rule.most));
    }
  }
}

}  // namespace levelmill
