#include "games/lights/recent.h"
#include "games/lights/lights.h"

namespace levelmill::lights {
namespace {

// A larger frame is not worth holding on to.
constexpr int kMostCellsKept = 512;

// Those of the game's keys that the frame does not depend on, beyond the board's shape.
constexpr std::string_view kOwnKeys[] = {"board", "monsters"};

}  // namespace

Prepared for_this_thread(const std::shared_ptr<const Frame>& frame,
                         const std::shared_ptr<const Setting>& setting) {
  if (frame->board().size() > kMostCellsKept) return {frame, setting};
  thread_local Prepared own;
  if (own.setting != setting) {
    const auto owner = std::make_shared<const Prepared>(Prepared{frame, setting});
    own = {{owner, frame.get()}, {owner, setting.get()}};
  }
  return own;
}

void RecentRules::keep(const Field& level, const Prepared& prepared) {
  prepared_ = {};
  if (prepared.frame->board().size() > kMostCellsKept) return;
  const Value::Table& table = *level.value().as<Value::Table>();
  keys_ = KeyList(table);
  rules_.clear();
  for (const std::string_view key : game().level_keys) {
    const size_t at = keys_.find(key);
    if (at < table.size() && std::ranges::count(kOwnKeys, key) == 0)
      rules_.emplace_back(at, table[at].second);
  }
  const Board& board = prepared.frame->board();
  blank_.clear();
  for (const std::string& row : board.picture(std::string(board.size(), '0'))) blank_ += row;
  board_at_ = keys_.find("board");
  has_monsters_ = keys_.has("monsters");
  prepared_ = for_this_thread(prepared.frame, prepared.setting);
}

std::optional<Digits> RecentRules::read_board(const Field& level) const {
  const auto* table = level ? level.value().as<Value::Table>() : nullptr;
  if (!prepared_.frame || table == nullptr || !keys_.matches(*table)) return std::nullopt;
  for (const auto& [at, value] : rules_) {
    if ((*table)[at].second != value) return std::nullopt;
  }
  const Board& board = prepared_.frame->board();
  const auto* rows = (*table)[board_at_].second.as<Value::List>();
  if (rows == nullptr || std::ssize(*rows) != board.rows()) return std::nullopt;
  const auto states = static_cast<uint8_t>(prepared_.frame->rules().states);
  Digits cells(board.size());
  uint8_t* next = cells.data();
  const char* blank = blank_.data();
  for (int row = 0; row < board.rows(); ++row) {
    const auto* text = (*rows)[row].as<std::string>();
    if (text == nullptr || std::ssize(*text) != board.row_length(row)) return std::nullopt;
    for (const char symbol : *text) {
      const auto digit = static_cast<uint8_t>(symbol - '0');
      const bool is_cell = *blank++ != kHole;
      if (is_cell ? digit >= states : symbol != kHole) return std::nullopt;
      if (is_cell) *next++ = digit;
    }
  }
  return cells;
}

const Prepared& RecentRules::with_monsters(const Field& level) {
  if (!has_monsters_) return prepared_;
  const Frame& frame = *prepared_.frame;
  const Field field = level["monsters"];
  const std::vector<Cell> monsters = read_cell_set(frame.board(), field);
  check_monsters(frame.rules(), field, monsters.size());
  if (monsters != prepared_.setting->monsters()) prepared_.setting = frame.setting(monsters);
  return prepared_;
}

}  // namespace levelmill::lights
