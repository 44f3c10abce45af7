#include "games/cards/level.h"

#include <fmt/core.h>

#include "base/error.h"
#include "games/cards/features.h"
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

std::string caption_of(const Puzzle& puzzle) {
  std::string hand;
  std::string others;
  for (size_t kind = 0; kind < puzzle.rules->cards.size(); ++kind) {
    const Card& card = puzzle.rules->cards[kind];
    if (puzzle.hand[kind] > 0) {
      hand +=
          fmt::format("{} {} {} ({})", hand.empty() ? "" : ",", puzzle.hand[kind], card.name, card.letter);
    } else if (std::ranges::count(puzzle.fixed, kind) > 0) {
      others += fmt::format("; {} is {}", card.letter, card.name);
    }
  }
  if (puzzle.rules->areas[0] == king_area()) others += "; king neighbours";
  return "hand:" + (hand.empty() ? " empty" : hand) + others;
}

}  // namespace

const Identity& CardLevel::identity() const {
  std::call_once(identified_, [&] { identity_ = identify(puzzle_); });
  return *identity_;
}

Scene CardLevel::draw(const Solution* solution) const {
  Scene scene{puzzle_.board, {}, caption_of(puzzle_), solution != nullptr ? "scores" : ""};
  const Solution layout =
      solution != nullptr ? *solution : Solution(puzzle_.fixed.begin(), puzzle_.fixed.end());
  const std::vector<int64_t> scores = card_scores(puzzle_, layout);
  for (size_t cell = 0; cell < layout.size(); ++cell) {
    Tile& tile = scene.tiles.emplace_back(Tile{"."});
    if (layout[cell] == kEmpty) continue;
    tile.text = std::string(1, puzzle_.rules->cards[layout[cell]].letter);
    tile.tint = layout[cell];
    if (solution != nullptr) tile.note = std::to_string(scores[cell]);
  }
  return scene;
}

Answer CardLevel::solve(const SolveOptions& options, Budget& budget) const {
  return cards::solve(Problem(puzzle_), options, budget);
}

Rating CardLevel::rate(const Answer& answer) const {
  const int64_t best = answer.score ? *answer.score : replay(*answer.solution).score;
  return cards::rate(identity(), static_cast<int32_t>(best), answer.solutions.value_or(1));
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

Replay CardLevel::replay(const Solution& solution) const { return cards::replay(puzzle_, solution); }

Value CardLevel::frame() const {
  // A frame must read as a level, so the places of a padded picture that pass the limit become holes.
  std::vector<std::string> rows = full_rows(puzzle_.board);
  int places = 0;
  for (std::string& row : rows) {
    for (char& place : row) place = ++places > kMaxBoardCells ? kHole : place;
  }
  const Board board(puzzle_.board.grid(), puzzle_.board.wrap(), rows);
  return print_puzzle({puzzle_.rules, board, std::vector<Kind>(board.size(), kEmpty)});
}

Schema CardLevel::columns() const {
  size_t places = 0;
  for (int row = 0; row < puzzle_.board.rows(); ++row) places += puzzle_.board.row_length(row);
  return {Column::bytes_of("board", places),
          Column::bytes_of("hand", kHandBytes * puzzle_.rules->cards.size()),
          Column::bytes_of("solution", places)};
}

void CardLevel::store(const Solution& solution, RowWriter row) const {
  const std::span<uint8_t> board = row["board"];
  const std::span<uint8_t> layout = row["solution"];
  size_t at = 0;
  for (Place place; place.row < puzzle_.board.rows(); ++place.row) {
    for (place.column = 0; place.column < puzzle_.board.row_length(place.row); ++place.column, ++at) {
      const Cell cell = puzzle_.board.at(place);
      board[at] = cell == kNoCell ? kNoCellByte : byte_of(puzzle_.fixed[cell]);
      layout[at] = cell == kNoCell ? kNoCellByte : byte_of(solution[cell]);
    }
  }
  std::memcpy(row["hand"].data(), puzzle_.hand.data(), kHandBytes * puzzle_.rules->cards.size());
}

std::unique_ptr<Level> CardLevel::load(RowReader row, Solution& solution) const {
  const Rules& rules = *puzzle_.rules;
  const std::span<const uint8_t> board = row["board"];
  const std::span<const uint8_t> layout = row["solution"];
  std::vector<std::string> rows = full_rows(puzzle_.board);
  std::vector<Kind> fixed;
  solution.clear();
  size_t at = 0;
  for (std::string& places : rows) {
    for (char& place : places) {
      if (board[at] == kNoCellByte) {
        place = kHole;
      } else {
        fixed.push_back(kind_from(board[at], rules));
        solution.push_back(kind_from(layout[at], rules));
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
  return std::make_unique<CardLevel>(
      Puzzle{puzzle_.rules, Board(puzzle_.board.grid(), puzzle_.board.wrap(), rows), std::move(fixed), hand});
}

}  // namespace levelmill::cards
