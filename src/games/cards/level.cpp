#include "games/cards/level.h"

#include <bit>

#include "base/error.h"
#include "base/json_writer.h"
#include "games/cards/drawing.h"
#include "games/cards/lp.h"
#include "games/cards/magnitude.h"
#include "games/cards/plain_solver.h"
#include "games/cards/rating/features.h"
#include "games/cards/referee.h"
#include "games/cards/solver/solver.h"

namespace levelmill::cards {
namespace {

// `board` and `solution` have a byte for each place of the picture: 0 for no card, 1 + its kind, or
// kNoCellByte.
constexpr uint8_t kNoCellByte = 255;
constexpr int kHandBytes = 4;

uint8_t byte_of(int kind) { return kind == kEmpty ? 0 : static_cast<uint8_t>(kind + 1); }

Kind kind_from(uint8_t byte, const Rules& rules) {
  if (byte > rules.cards.size()) throw InputError("a row holds a card that its rules do not have");
  return byte == 0 ? kEmpty : static_cast<Kind>(byte - 1);
}

// The board's rows with no holes.
std::vector<std::string> full_rows(const Board& board) {
  std::vector<std::string> rows;
  rows.reserve(board.rows());
  for (int row = 0; row < board.rows(); ++row) rows.emplace_back(board.row_length(row), '.');
  return rows;
}

// The most cells and kinds of card that pack format 1 holds.
constexpr int kFormat1Cells = 256;
constexpr size_t kFormat1Kinds = 16;

bool fits_format_1(const Condition& condition) {
  constexpr int kHighestCount = 1000;
  return std::has_single_bit(condition.count.subjects) && !condition.count.distinct &&
         condition.at_least <= kHighestCount &&
         (condition.at_most <= kHighestCount || condition.at_most == Condition::kNoLimit);
}

bool fits_format_1(const Card& card) {
  const Scoring& scoring = card.scoring;
  return scoring.each.empty() && scoring.needs.empty() && scoring.connected == Connected::no &&
         scoring.cost == 0 && std::ranges::all_of(scoring.whens, [](const When& when) {
           return std::ranges::all_of(when.all, [](const Condition& c) { return fits_format_1(c); });
         });
}

}  // namespace

const Identity& CardLevel::identity() const {
  std::call_once(identified_, [&] { identity_ = identify(puzzle_); });
  return *identity_;
}

Scene CardLevel::draw(const Solution* solution) const { return draw_puzzle(puzzle_, solution); }

Answer CardLevel::solve(const SolveOptions& options, Budget& budget) const {
  return cards::solve(Problem(puzzle_), options, budget);
}

Answer CardLevel::solve_plainly(Budget& budget) const { return plain::solve(Problem(puzzle_), budget); }

Rating CardLevel::rate(const Answer& answer, RatingDepth depth) const {
  const int64_t best = answer.score ? *answer.score : replay(*answer.solution).score;
  return cards::rate(identity(),
                     {static_cast<int32_t>(best), answer.score.has_value(), answer.solutions.value_or(1)},
                     depth);
}

Solution CardLevel::read_solution(const Field& field) const {
  const Picture picture = read_card_picture(*puzzle_.rules, field);
  check_same_shape(puzzle_.board, field, picture);
  const std::vector<Kind> kinds = kinds_in(*puzzle_.rules, puzzle_.board, picture);
  return {kinds.begin(), kinds.end()};
}

Value CardLevel::print_solution(const Solution& solution) const {
  return print_cards(puzzle_, {solution.begin(), solution.end()});
}

void CardLevel::write_keys(JsonWriter& out) const {
  // Levels in a row mostly share their rules.
  thread_local std::shared_ptr<const Rules> rules;
  thread_local std::string rules_json;
  if (rules != puzzle_.rules) {
    rules_json = to_json(print_rules(*puzzle_.rules));
    rules = puzzle_.rules;
  }
  const Value keys = print_puzzle(puzzle_, Value());
  for (const auto& [key, value] : *keys.as<Value::Table>())
    key == "rules" ? out.key(key).json(rules_json) : out.key(key).value(value);
}

Replay CardLevel::replay(const Solution& solution) const { return cards::replay(puzzle_, solution); }

bool CardLevel::write_lp(std::ostream& out) const {
  integer_program(puzzle_).write(out);
  return true;
}

Value CardLevel::frame() const {
  // A frame must read as a level, so the places of a padded picture that pass the limit become holes.
  std::vector<std::string> rows = full_rows(puzzle_.board);
  const int limit = pack_format() == 1 ? kFormat1Cells : kMaxBoardCells;
  int places = 0;
  for (std::string& row : rows) {
    for (char& place : row) place = ++places > limit ? kHole : place;
  }
  const Board board(puzzle_.board.grid(), puzzle_.board.wrap(), rows);
  return print_puzzle({.rules = puzzle_.rules,
                       .board = board,
                       .fixed = std::vector<Kind>(board.size(), kEmpty),
                       .optional = puzzle_.optional,
                       .budget = puzzle_.budget});
}

int CardLevel::pack_format() const {
  const Rules& rules = *puzzle_.rules;
  const bool fits = puzzle_.board.size() <= kFormat1Cells && !puzzle_.optional && !puzzle_.budget &&
                    rules.cards.size() <= kFormat1Kinds && rules.terrains.empty() &&
                    rules.areas.size() == 1 && (rules.areas[0] == Area{} || rules.areas[0] == king_area()) &&
                    std::ranges::all_of(rules.cards, [](const Card& card) { return fits_format_1(card); });
  return fits ? 1 : 2;
}

Schema CardLevel::columns() const {
  size_t places = 0;
  for (int row = 0; row < puzzle_.board.rows(); ++row) places += puzzle_.board.row_length(row);
  Schema schema{Column::bytes_of("board", places),
                Column::bytes_of("hand", kHandBytes * puzzle_.rules->cards.size()),
                Column::bytes_of("solution", places)};
  if (!puzzle_.rules->terrains.empty()) schema.push_back(Column::bytes_of("terrain", places));
  return schema;
}

void CardLevel::store(const Solution& solution, RowWriter row) const {
  const std::span<uint8_t> board = row["board"];
  const std::span<uint8_t> layout = row["solution"];
  const std::span<uint8_t> terrain = puzzle_.terrain.empty() ? std::span<uint8_t>() : row["terrain"];
  size_t at = 0;
  for (Place place; place.row < puzzle_.board.rows(); ++place.row) {
    for (place.column = 0; place.column < puzzle_.board.row_length(place.row); ++place.column, ++at) {
      const Cell cell = puzzle_.board.at(place);
      board[at] = cell == kNoCell ? kNoCellByte : byte_of(puzzle_.fixed[cell]);
      layout[at] = cell == kNoCell ? kNoCellByte : byte_of(solution[cell]);
      if (cell != kNoCell && !terrain.empty()) terrain[at] = puzzle_.terrain[cell];
    }
  }
  std::memcpy(row["hand"].data(), puzzle_.hand.data(), kHandBytes * puzzle_.rules->cards.size());
}

std::unique_ptr<Level> CardLevel::load(RowReader row, Solution& solution) const {
  const Rules& rules = *puzzle_.rules;
  const std::span<const uint8_t> board = row["board"];
  const std::span<const uint8_t> layout = row["solution"];
  std::vector<std::string> rows = full_rows(puzzle_.board);
  const std::span<const uint8_t> terrain_bytes =
      rules.terrains.empty() ? std::span<const uint8_t>() : row["terrain"];
  std::vector<Kind> fixed;
  std::vector<uint8_t> terrain;
  solution.clear();
  size_t at = 0;
  for (std::string& places : rows) {
    for (char& place : places) {
      if (board[at] == kNoCellByte) {
        place = kHole;
      } else {
        fixed.push_back(kind_from(board[at], rules));
        solution.push_back(kind_from(layout[at], rules));
        if (!terrain_bytes.empty()) terrain.push_back(terrain_bytes[at]);
      }
      ++at;
    }
  }
  if (fixed.empty() || fixed.size() > kMaxBoardCells)
    throw InputError("a row's board has no cell, or too many");
  Hand hand{};
  static_assert(sizeof hand[0] == kHandBytes);
  std::memcpy(hand.data(), row["hand"].data(), kHandBytes * rules.cards.size());
  if (std::ranges::any_of(hand, [](int count) { return count < 0 || count > kMaxHand; })) {
    throw InputError("a row's hand has too many cards");
  }
  const size_t last_terrain = terrain.empty() ? 0 : std::ranges::max(terrain);
  if (last_terrain > rules.terrains.size())
    throw InputError("a row holds a terrain that its rules do not have");
  if (last_terrain == 0) terrain.clear();
  Puzzle puzzle{puzzle_.rules,      Board(puzzle_.board.grid(), puzzle_.board.wrap(), rows),
                std::move(fixed),   hand,
                std::move(terrain), puzzle_.optional,
                puzzle_.budget};
  // Every level of format 1 is within the limit.
  if (pack_format() > 1 || puzzle.board.size() > kFormat1Cells) {
    if (const std::string fault = magnitude_fault(puzzle); !fault.empty()) throw InputError(fault);
  }
  return std::make_unique<CardLevel>(std::move(puzzle));
}

}  // namespace levelmill::cards
