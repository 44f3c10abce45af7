// From a grid of codes and the keys that it shares with others to a level.
#pragma once

#include "games/bulk.h"
#include "levels/boards.h"

namespace levelmill {

inline constexpr std::string_view kRowLengthsKey = "row_lengths";

// Throws InputError for a game that has none.
const BulkHooks& required_bulk_hooks(const Game& game);

// Safe to share between threads. levels/boards.h describes the keys.
class BoardReader {
 public:
  BoardReader(const Game& game, Value keys, const Grids& boards, OwnKeys own = {});

  const BulkHooks& hooks() const { return hooks_; }
  static std::string where(size_t index);
  // Throws InputError, naming the board.
  std::unique_ptr<Level> level(size_t index) const;

 private:
  size_t row_length(std::span<const int8_t> line, size_t row) const;

  const Game& game_;
  const BulkHooks& hooks_;
  Value keys_;
  Grids boards_;
  OwnKeys own_;
  std::vector<std::string> symbols_;
  bool is_hex_ = false;
  std::vector<size_t> row_lengths_;  // where the keys give them
};

}  // namespace levelmill
