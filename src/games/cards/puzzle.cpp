#include "games/cards/puzzle.h"

#include <fmt/core.h>

#include <algorithm>

namespace levelmill::cards {

int Puzzle::free_cells() const { return static_cast<int>(std::ranges::count(fixed, kEmpty)); }

void check_board_suits(const Rules& rules, const Board& board, const Field& level) {
  constexpr int kLeastPeriod = 3;
  if (rules.neighbours == Neighbours::king && board.grid() != Grid::square) {
    level["grid"].fail("the rules have king neighbours, which need a square grid");
  }
  if ((board.wraps_x() && board.columns() < kLeastPeriod) ||
      (board.wraps_y() && board.rows() < kLeastPeriod)) {
    level["wrap"].fail(fmt::format("cards wrap only across three cells or more, and the board is {} by {}",
                                   board.rows(), board.columns()));
  }
}

Picture read_card_picture(const Rules& rules, const Field& field) {
  std::string symbols = {'.', kHole};
  for (char letter = '0'; letter <= 'z'; ++letter) {
    if (rules.kind_of(letter)) symbols += letter;
  }
  std::string described;
  for (const Card& card : rules.cards) described += fmt::format("{} for {}, ", card.letter, card.name);
  return read_picture(field, symbols, described + ". for no card and # for no cell");
}

std::vector<Kind> kinds_in(const Rules& rules, const Board& board, const Picture& picture) {
  std::vector<Kind> kinds;
  for (const char letter : board.symbols(picture.rows))
    kinds.push_back(rules.kind_of(letter).value_or(kEmpty));
  return kinds;
}

Value print_cards(const Puzzle& puzzle, const std::vector<Kind>& kinds) {
  std::string letters;
  for (const Kind kind : kinds) letters += kind == kEmpty ? '.' : puzzle.rules->cards[kind].letter;
  return Value::list_of(puzzle.board.picture(letters));
}

Puzzle read_puzzle(const Field& level) {
  const std::shared_ptr<const Rules> rules = read_rules(level["rules"]);
  const Picture picture = read_card_picture(*rules, level["board"]);
  Puzzle puzzle{rules, read_board(level, picture, kMaxBoardCells)};
  check_board_suits(*rules, puzzle.board, level);
  puzzle.fixed = kinds_in(*rules, puzzle.board, picture);
  const Field hand = level["hand"];
  if (!hand && puzzle.free_cells() == 0) return puzzle;
  for (const auto& [name, field] : hand.entries()) {
    const Kind kind = rules->read_kind(field, name);
    puzzle.hand[kind] = static_cast<int>(hand[name].integer({0, kMaxHand}));
  }
  return puzzle;
}

Value print_puzzle(const Puzzle& puzzle) {
  Value keys;
  print_grid(puzzle.board, keys);
  keys.set("rules", print_rules(*puzzle.rules));
  Value hand = Value::Table{};
  for (size_t kind = 0; kind < puzzle.rules->cards.size(); ++kind) {
    if (puzzle.hand[kind] > 0) hand.set(puzzle.rules->cards[kind].name, puzzle.hand[kind]);
  }
  keys.set("hand", std::move(hand));
  keys.set("board", print_cards(puzzle, puzzle.fixed));
  return keys;
}

}  // namespace levelmill::cards
