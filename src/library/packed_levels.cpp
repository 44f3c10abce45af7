#include "library/packed_levels.h"

#include <bit>

#include "games/storage.h"
#include "levels/models.h"

namespace levelmill {
namespace {

constexpr size_t kMaxTextColumn = 64;

PackedLevels::Labels sort_labels(const Value& labels) {
  PackedLevels::Labels sorted;
  const auto* all = labels.as<Value::Table>();
  if (all == nullptr || (all->size() == 1 && all->front().first == "set")) return sorted;
  Value rest = labels;
  rest.erase("set");
  for (const std::string_view key : {column::kSplit, column::kDate}) {
    const Value* label = labels.find(key);
    const std::string* text = label != nullptr ? label->as<std::string>() : nullptr;
    if (text == nullptr || text->empty() || text->size() > kMaxTextColumn ||
        text->find('\0') != std::string::npos)
      continue;
    sorted.texts.emplace_back(key, *text);
    rest.erase(key);
  }
  const Value* order = labels.find(column::kOrder);
  if (order != nullptr && order->as<int64_t>() != nullptr && *order->as<int64_t>() > 0) {
    sorted.numbers.emplace_back(column::kOrder, *order->as<int64_t>());
    rest.erase(column::kOrder);
  }
  if (!rest.as<Value::Table>()->empty()) sorted.rest = to_json(rest);
  return sorted;
}

PackedLevels::Group::Shape shape_of(const Record& record) {
  const Answer& answer = record.answer;
  const std::optional<Count>& solutions = answer.solutions ? answer.solutions : answer.solutions_at_least;
  const size_t score_bits = std::bit_width(static_cast<uint32_t>(answer.score.value_or(0)));
  return {.game = record.game,
          .model = record.estimate->model,
          .score_bytes = (score_bits + 7) / 8,
          .solutions_bytes = solutions ? (solutions->bits() + 7) / 8 : 1,
          .unproven = !answer.solutions,
          .explained = !record.techniques.empty()};
}

// Whether its Record::set_name() is this sound one, mostly without checking it again.
bool names_set(const Record& record, const std::string& set) {
  const Value* label = record.labels.find("set");
  const std::string* name = label != nullptr ? label->as<std::string>() : nullptr;
  return name != nullptr ? *name == set : record.set_name() == set;
}

}  // namespace

size_t PackedLevels::group_for(const Record& record) {
  const Group::Shape shape = shape_of(record);
  if (last_level_ && groups_[last_group_].shape == shape && names_set(record, groups_[last_group_].set) &&
      record.level->shares_frame(*last_level_))
    return last_group_;

  std::string set = record.set_name();
  const auto suits = [&](const Group& group) { return group.shape == shape && group.set == set; };
  std::string frame = frame_text(*record.game, *record.level);
  last_group_ = std::ranges::find_if(
                    groups_, [&](const Group& group) { return suits(group) && group.frame == frame; }) -
                groups_.begin();
  last_level_ = record.level;
  if (last_group_ < groups_.size()) return last_group_;
  groups_.push_back(
      {shape, std::move(set), to_json(print_model(*shape.model)), std::move(frame),
       record.level->pack_format(),
       Rows(level_schema(*record.game, *record.level, record.answer, *shape.model, record.techniques))});
  return last_group_;
}

size_t PackedLevels::add(const Record& record, std::optional<Digest> known_id) {
  const size_t group = group_for(record);
  Rating rating{.features = record.estimate->features, .techniques = record.techniques};
  if (record.game->has_medals) {
    rating.medals =
        Medals{static_cast<int32_t>(*record.medals.pass), static_cast<int32_t>(*record.medals.good),
               static_cast<int32_t>(*record.medals.perfect)};
  }
  Rows& rows = groups_[group].rows;
  const RowWriter row{rows, groups_[group].size++};
  if (row.index == rows.size()) rows.resize(4 * rows.size() + 1);
  store_level(row, *record.game, *record.level, record.answer, rating, record.estimate->difficulty, known_id);
  entries_.push_back({group, row.index, sort_labels(record.labels)});
  return entries_.size() - 1;
}

Digest PackedLevels::id(size_t index) const {
  const Entry& entry = entries_[index];
  return id_at(groups_[entry.group].rows.column(column::kId), entry.row);
}

}  // namespace levelmill
