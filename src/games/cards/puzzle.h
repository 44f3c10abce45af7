// A card level as its file states it.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "board/board.h"
#include "games/answer.h"
#include "games/cards/rules.h"

namespace levelmill::cards {

inline constexpr int kMaxBoardCells = 1024;
inline constexpr int kMaxHand = 1'000'000;  // of one kind
inline constexpr int64_t kMaxBudget = 1'000'000'000'000'000;

// How many of each kind.
using Hand = std::array<int, kMaxKinds>;

// Its solutions hold a Kind for each cell, kEmpty where there is no card.
struct Puzzle {
  std::shared_ptr<const Rules> rules;
  Board board;
  std::vector<Kind> fixed;  // by cell; kEmpty where it is free
  Hand hand{};
  // By cell: 0 for plain ground, or 1 + a place in Rules::terrains. Empty where all is plain.
  std::vector<uint8_t> terrain;
  bool optional = false;
  std::optional<int64_t> budget;

  int free_cells() const;
};

Puzzle read_puzzle(const Field& level);
Value print_puzzle(const Puzzle& puzzle);
// With this for its `rules`.
Value print_puzzle(const Puzzle& puzzle, Value rules);

// Fails where the rules cannot be played on the board, which `level` describes.
void check_board_suits(const Rules& rules, const Board& board, const Field& level);

// Puzzle::terrain from a picture of the board's shape.
std::vector<uint8_t> read_terrain(const Rules& rules, const Board& board, const Field& field);
// Reads `optional` and `budget`.
void read_placing(const Field& level, Puzzle& puzzle);

// A picture of cards, '.' and '#'.
Picture read_card_picture(const Rules& rules, const Field& field);
// The cards of a picture, by cell, and back.
std::vector<Kind> kinds_in(const Rules& rules, const Board& board, const Picture& picture);
Value print_cards(const Puzzle& puzzle, const std::vector<Kind>& kinds);

}  // namespace levelmill::cards
