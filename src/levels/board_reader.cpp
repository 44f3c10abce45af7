#include "levels/board_reader.h"

#include <fmt/format.h>

#include "base/error.h"
#include "games/registry.h"

namespace levelmill {

const BulkHooks& required_bulk_hooks(const Game& game) {
  const BulkHooks* hooks = bulk_hooks(game);
  if (hooks == nullptr) throw InputError(fmt::format("{} levels have no form as arrays", game.name));
  return *hooks;
}

BoardReader::BoardReader(const Game& game, Value keys, const Grids& boards, OwnKeys own)
    : game_(game),
      hooks_(required_bulk_hooks(game)),
      keys_(keys.is_null() ? Value(Value::Table{}) : std::move(keys)),
      boards_(boards),
      own_(std::move(own)) {
  if (boards.places() == 0 || boards.places() > static_cast<size_t>(kMaxPictureSymbols)) {
    throw InputError(fmt::format("boards: each is {} by {}; a board has from 1 to {} places", boards.rows,
                                 boards.columns, kMaxPictureSymbols));
  }
  if (boards.count > UINT32_MAX) throw InputError(fmt::format("boards: the most is {} at once", UINT32_MAX));
  const Field field(keys_, "boards");
  std::vector<std::string_view> allowed(game.level_keys.begin(), game.level_keys.end());
  std::erase(allowed, "board");
  allowed.push_back(kRowLengthsKey);
  field.allow_keys(allowed);
  symbols_ = hooks_.symbols(field);
  is_hex_ = field["grid"].choice_or(Grid::square, kGridNames) == Grid::hex;
  if (const Field lengths = field[kRowLengthsKey]) {
    if (!is_hex_) lengths.fail("only the rows of a hex grid differ in length; leave it out");
    for (const Field& length : lengths.items())
      row_lengths_.push_back(length.integer({1, static_cast<int64_t>(boards.columns)}));
    if (row_lengths_.size() != boards.rows)
      lengths.fail(fmt::format("give one length for each of the {} rows", boards.rows));
  }
}

std::string BoardReader::where(size_t index) { return fmt::format("board {}", index); }

size_t BoardReader::row_length(std::span<const int8_t> line, size_t row) const {
  if (!is_hex_) return line.size();
  if (!row_lengths_.empty()) return row_lengths_[row];
  size_t length = line.size();
  while (length > 0 && line[length - 1] == kNoCellCode) --length;
  return length;
}

std::unique_ptr<Level> BoardReader::level(size_t index) const {
  const std::string place = where(index);
  Value::List picture;
  for (size_t row = 0; row < boards_.rows; ++row) {
    const std::span<const int8_t> line = boards_[index].subspan(row * boards_.columns, boards_.columns);
    const size_t length = row_length(line, row);
    if (length == 0)
      throw InputError(fmt::format("{}: row {} has no cell, so give {}", place, row, kRowLengthsKey));
    std::string text;
    for (size_t column = 0; column < line.size(); ++column) {
      const int symbol = line[column] - kNoCellCode;
      if (symbol < 0 || symbol >= std::ssize(symbols_)) {
        throw InputError(fmt::format("{}: [{}, {}] holds {}; use 0 to {}, and -1 for no cell", place, row,
                                     column, symbol + kNoCellCode, symbols_.size() - 2));
      }
      if (column < length) {
        text += symbols_[symbol];
      } else if (line[column] != kNoCellCode) {
        throw InputError(fmt::format("{}: row {} has a cell past its length of {}", place, row, length));
      }
    }
    picture.emplace_back(std::move(text));
  }
  Value keys = keys_;
  if (own_) {
    const Value own = own_(index);
    for (const auto& [key, field] : Field(own, place).entries()) {
      if (field) keys.set(key, field.value());  // a null leaves it out, as for a free start
    }
  }
  return game_.read(Field(keys.set("board", std::move(picture)), place));
}

}  // namespace levelmill
