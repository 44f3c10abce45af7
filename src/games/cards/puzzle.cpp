#include "games/cards/puzzle.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "games/cards/magnitude.h"

namespace levelmill::cards {

int Puzzle::free_cells() const { return static_cast<int>(std::ranges::count(fixed, kEmpty)); }

void check_board_suits(const Rules& rules, const Board& board, const Field& level) {
  constexpr int kLeastPeriod = 3;
  for (const Area& area : rules.areas) {
    if (board.grid() == Grid::square || area.shape == Area::Shape::steps) continue;
    if (area == king_area()) level["grid"].fail("the rules have king neighbours, which need a square grid");
    level["grid"].fail(
        fmt::format("the rules have the area {}, which needs a square grid; other grids take "
                    "\"sides\" and {{ steps = N }}",
                    printable(to_json(print_area(area)), 40)));
  }
  if ((board.wraps_x() && board.columns() < kLeastPeriod) ||
      (board.wraps_y() && board.rows() < kLeastPeriod)) {
    level["wrap"].fail(fmt::format("cards wrap only across three cells or more, and the board is {} by {}",
                                   board.rows(), board.columns()));
  }
}

std::vector<uint8_t> read_terrain(const Rules& rules, const Board& board, const Field& field) {
  std::string symbols = {'.', kHole};
  for (char letter = '!'; letter <= '~'; ++letter) {
    if (rules.terrain_of(letter) != 0) symbols += letter;
  }
  std::string described;
  for (const Terrain& terrain : rules.terrains)
    described += fmt::format("{} for {}, ", terrain.letter, terrain.name);
  described += ". for plain ground and # for no cell";
  if (rules.terrains.empty()) described += ", since the rules have no terrain";
  const Picture picture = read_picture(field, symbols, described);
  check_same_shape(board, field, picture);
  std::vector<uint8_t> terrain;
  for (const char letter : board.symbols(picture.rows)) terrain.push_back(rules.terrain_of(letter));
  if (std::ranges::max(terrain) == 0) terrain.clear();
  return terrain;
}

void read_placing(const Field& level, Puzzle& puzzle) {
  puzzle.optional = level["optional"].boolean_or(false);
  if (const Field budget = level["budget"]) puzzle.budget = budget.integer({0, kMaxBudget});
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
  if (hand || puzzle.free_cells() > 0) {
    for (const auto& [name, field] : hand.entries()) {
      const Kind kind = rules->read_kind(field, name);
      puzzle.hand[kind] = static_cast<int>(hand[name].integer({0, kMaxHand}));
    }
  }
  if (const Field terrain = level["terrain"]) puzzle.terrain = read_terrain(*rules, puzzle.board, terrain);
  read_placing(level, puzzle);
  if (const std::string fault = magnitude_fault(puzzle); !fault.empty()) level["rules"].fail(fault);
  return puzzle;
}

Value print_puzzle(const Puzzle& puzzle) { return print_puzzle(puzzle, print_rules(*puzzle.rules)); }

Value print_puzzle(const Puzzle& puzzle, Value rules) {
  Value keys;
  print_grid(puzzle.board, keys);
  keys.set("rules", std::move(rules));
  Value hand = Value::Table{};
  for (size_t kind = 0; kind < puzzle.rules->cards.size(); ++kind) {
    if (puzzle.hand[kind] > 0) hand.set(puzzle.rules->cards[kind].name, puzzle.hand[kind]);
  }
  keys.set("hand", std::move(hand));
  if (puzzle.optional) keys.set("optional", true);
  if (puzzle.budget) keys.set("budget", *puzzle.budget);
  keys.set("board", print_cards(puzzle, puzzle.fixed));
  if (!puzzle.terrain.empty()) {
    std::string letters;
    for (const uint8_t terrain : puzzle.terrain)
      letters += terrain == 0 ? '.' : puzzle.rules->terrains[terrain - 1].letter;
    keys.set("terrain", Value::list_of(puzzle.board.picture(letters)));
  }
  return keys;
}

}  // namespace levelmill::cards
