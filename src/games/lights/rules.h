// The rules of a Lights Out level, and the level itself as plain data.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "board/board.h"

namespace levelmill::lights {

enum class Toggle : uint8_t { sides, corners, king, knight, lines, offsets };
enum class Goal : uint8_t { off, trap, trap_exact, picture, on, same };

inline constexpr int kMaxStates = 9;
inline constexpr size_t kMaxOffsets = 1024;
static_assert(kMaxCells * (kMaxStates - 1) <= UINT16_MAX, "the solvers hold a number of presses in 16 bits");

// A small number for each cell: its state, its goal, or how often it is pressed.
using Digits = std::vector<uint8_t>;
inline constexpr uint8_t kAnyState = 15;  // in a goal: the cell is free
inline constexpr uint8_t kClosed = 1;     // the state that traps a monster

// All that one press changes, in place of the toggle and the centre.
struct Wire {
  Cell press = 0;
  std::vector<Cell> changes;  // in rising order
  bool operator==(const Wire&) const = default;
};

// All of a level but the cells' states and the monsters.
struct Rules {
  Board board;
  Toggle toggle = Toggle::sides;
  std::vector<Point> offsets;  // with Toggle::offsets
  bool centre = true;
  int states = 2;
  std::vector<Cell> locked;  // in rising order
  Goal goal = Goal::off;
  Digits picture;            // with Goal::picture
  std::vector<Wire> wiring;  // by rising press, and none for a locked cell

  bool is_locked(int cell) const;
  // Null where the toggle holds for `cell`.
  const Wire* wire_of(int cell) const;
  // Whether the wiring leaves no press to the toggle.
  bool fully_wired() const {
    return !wiring.empty() && std::ssize(wiring) + std::ssize(locked) == board.size();
  }
  // The cells that pressing `cell` changes, in rising order. None where it is locked.
  std::vector<Cell> changed_by(int cell) const;
  // The state that each cell must reach, or kAnyState. All 0 for Goal::same.
  Digits target(std::span<const Cell> monsters) const;
  // The goal is met by the target with any one number under this added to every cell.
  int goal_shifts() const { return goal == Goal::same ? states : 1; }
  bool is_trap() const { return goal == Goal::trap || goal == Goal::trap_exact; }
  // What a pack gives each cell's state, and its number of presses.
  int bits_per_cell() const;

  bool operator==(const Rules&) const = default;
};

// A view of one level, valid while the level lives.
struct Puzzle {
  const Rules& rules;
  std::span<const uint8_t> cells;
  std::span<const Cell> monsters;  // in rising order
  std::span<const uint8_t> target;
};

// What each cell lacks, modulo `states`, to meet its target: 0 where it is free.
Digits needs_of(std::span<const uint8_t> cells, std::span<const uint8_t> target, int states);

// The digits with `shift` added to each, modulo `states`.
Digits shifted(Digits digits, int shift, int states);

// From how often each cell is pressed to a list of presses in rising order, and back, modulo the states.
std::vector<Cell> listed(std::span<const uint8_t> times);
Digits tallied(std::span<const Cell> presses, const Rules& rules);

// From a level's or a set's keys.
Rules read_rules(const Field& keys, Board board);
// The same, with `wiring` left unread.
Rules read_unwired_rules(const Field& keys, Board board);
// Distinct cells, in rising order; none where the key is absent.
std::vector<Cell> read_cell_set(const Board& board, const Field& field);
// Fails for a trap goal with nothing to trap.
void check_monsters(const Rules& rules, const Field& field, size_t monsters);

// The keys of the rules, or null, and of a level, leaving out defaults.
Value print_rules(const Rules& rules);
Value print_level(const Rules& rules, std::span<const uint8_t> cells, std::span<const Cell> monsters);
// As rows of digits, with ? for kAnyState.
Value print_digits(const Board& board, std::span<const uint8_t> digits);
// In words, for a caption: "3 states; a press changes the cell and its corners; goal: all 0".
std::string describe(const Rules& rules);

}  // namespace levelmill::lights
