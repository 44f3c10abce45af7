#include "levels/row_arrays.h"

#include "games/storage.h"
#include "levels/board_reader.h"
#include "levels/boards.h"

namespace levelmill {
namespace {

template <class T>
void copy_column(const Rows& rows, std::string_view name, size_t first, Arrays& arrays, int padding = 0) {
  const ColumnSpan<const uint8_t> column = rows.column(name);
  const std::span<T> values = arrays.add<T>(name, {column.stride / sizeof(T)}, padding);
  if (!values.empty()) std::memcpy(values.data(), column[first].data(), values.size_bytes());
}

void add_counts(ColumnSpan<const uint8_t> stored, size_t first, Arrays& arrays) {
  const std::span<uint64_t> counts = arrays.add<uint64_t>(column::kSolutions);
  for (size_t i = 0; i < arrays.count; ++i) {
    counts[i] = stored.number(first + i);
    if (stored.stride < sizeof(uint64_t)) continue;
    if (Count count = Count::from_bytes(stored[first + i]); count >= UINT64_MAX) {
      counts[i] = UINT64_MAX;
      arrays.large_counts[i] = std::move(count);
    }
  }
}

}  // namespace

Arrays arrays_of(const Game& game, const Level& frame, const Rows& rows, size_t first, size_t count) {
  Arrays arrays{count};
  required_bulk_hooks(game).unpack(frame, rows, first, arrays);
  const auto fill = [&](auto values, std::string_view name, auto convert) {
    const ColumnSpan<const uint8_t> column = rows.column(name);
    for (size_t i = 0; i < count; ++i) values[i] = convert(column.number(first + i));
  };
  std::ranges::fill(arrays.add_flags("solvable"), 1);
  fill(arrays.add_flags("proven"), column::kUnproven, std::logical_not<>());
  if (game.objective != Objective::none) {
    fill(arrays.add<int32_t>(game.score_key, {}, no_score(game)), game.score_key,
         [](uint64_t score) { return static_cast<int32_t>(score); });
  }
  add_counts(rows.column(column::kSolutions), first, arrays);
  fill(arrays.add<int8_t>(column::kDifficulty, {}, -1), column::kDifficulty,
       [](uint64_t difficulty) { return static_cast<int8_t>(difficulty); });
  copy_column<uint8_t>(rows, column::kFeatures, first, arrays);
  if (rows.column(column::kTechniques)) {
    fill(arrays.add<uint16_t>("techniques"), column::kTechniques,
         [](uint64_t bits) { return static_cast<uint16_t>(bits); });
  }
  if (game.has_medals) copy_column<int32_t>(rows, column::kMedals, first, arrays, no_score(game));
  copy_column<uint8_t>(rows, column::kId, first, arrays);
  return arrays;
}

Value shared_keys(const Level& frame, const Arrays& arrays) {
  Value keys = frame.frame();
  if (const Board board = frame.draw(nullptr).board; board.grid() == Grid::hex) {
    Value::List lengths;
    for (int row = 0; row < board.rows(); ++row) lengths.emplace_back(board.row_length(row));
    keys.set(kRowLengthsKey, std::move(lengths));
  }
  for (const Array& array : arrays.arrays) keys.erase(array.name);
  return keys;
}

}  // namespace levelmill
