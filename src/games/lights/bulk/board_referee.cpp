#include "games/lights/bulk/board_referee.h"

#include <bit>

#include "games/lights/bulk/parities.h"
#include "games/lights/referee.h"

namespace levelmill::lights {

GridReferee::GridReferee(const Puzzle& puzzle, std::span<const int8_t> board)
    : states_(puzzle.rules.states),
      any_one_state_(puzzle.rules.goal == Goal::same),
      states_allowed_{std::vector(board.size(), kNoCellCode), std::vector(board.size(), kNoCellCode)},
      presses_allowed_{std::vector(board.size(), kNoCellCode), std::vector<int8_t>(board.size())} {
  const Rules& rules = puzzle.rules;
  const std::vector<uint32_t> places = places_of(board);
  std::vector<std::vector<uint32_t>> changers(places.size());
  for (size_t index = 0; index < places.size(); ++index) {
    const auto cell = static_cast<Cell>(index);
    const uint32_t place = places[cell];
    states_allowed_.least[place] = presses_allowed_.least[place] = 0;
    states_allowed_.most[place] = static_cast<int8_t>(states_ - 1);
    presses_allowed_.most[place] = rules.is_locked(cell) ? 0 : INT8_MAX;
    for (const Cell changed : referee::changed_by(rules, cell)) changers[changed].push_back(place);
  }
  const Digits goal = referee::goal_states(rules, puzzle.monsters);
  for (size_t cell = 0; cell < places.size(); ++cell) {
    if (goal[cell] == kAnyState) continue;
    places_.push_back(places[cell]);
    goal_.push_back(goal[cell]);
    changers_.push_back(std::move(changers[cell]));
  }
  const size_t words = (board.size() + 63) / 64;
  if (states_ != 2 || words > kMostWords) return;
  bound_bits_.resize(words);
  goal_bits_.resize(words);
  changed_bits_.resize(words * board.size());
  for (size_t cell = 0; cell < places_.size(); ++cell) {
    const size_t word = places_[cell] / 64;
    const uint64_t bit = uint64_t{1} << places_[cell] % 64;
    bound_bits_[word] |= bit;
    goal_bits_[word] |= goal_[cell] * bit;
    for (const uint32_t press : changers_[cell]) changed_bits_[word * board.size() + press] |= bit;
  }
}

bool GridReferee::Allowed::admits(std::span<const int8_t> codes) const {
  uint8_t outside = 0;
  for (size_t place = 0; place < codes.size(); ++place)
    outside |=
        static_cast<uint8_t>(codes[place] < least[place]) | static_cast<uint8_t>(codes[place] > most[place]);
  return outside == 0;
}

bool GridReferee::suits(std::span<const int8_t> board) const { return states_allowed_.admits(board); }

// A place with no cell changes nothing and is not bound, so its bits do not matter.
bool GridReferee::solves_by_word(std::span<const int8_t> board, std::span<const int8_t> solution) const {
  const size_t words = bound_bits_.size();
  std::array<uint64_t, kMostWords> pressed;
  for (size_t w = 0; w < words; ++w) pressed[w] = parities(solution, w);
  bool all_right = true;
  bool all_wrong = any_one_state_;
  for (size_t word = 0; word < words; ++word) {
    const uint64_t* changed = &changed_bits_[word * board.size()];
    uint64_t wrong = (parities(board, word) ^ goal_bits_[word]) & bound_bits_[word];
    for (size_t w = 0; w < words; ++w) {
      for (uint64_t rest = pressed[w]; rest != 0; rest &= rest - 1)
        wrong ^= changed[64 * w + std::countr_zero(rest)];
    }
    all_right = all_right && wrong == 0;
    all_wrong = all_wrong && wrong == bound_bits_[word];
  }
  return all_right || all_wrong;
}

bool GridReferee::solves_by_cell(std::span<const int8_t> board, std::span<const int8_t> solution) const {
  unsigned first_state = 0;
  for (size_t cell = 0; cell < places_.size(); ++cell) {
    int sum = 0;
    for (const uint32_t press : changers_[cell]) sum += solution[press];
    const unsigned state = static_cast<unsigned>(board[places_[cell]] + sum) % states_;
    if (cell == 0) first_state = state;
    if (state != (any_one_state_ ? first_state : goal_[cell])) return false;
  }
  return true;
}

std::optional<int32_t> GridReferee::replay(std::span<const int8_t> board,
                                           std::span<const int8_t> solution) const {
  if (!presses_allowed_.admits(solution)) return std::nullopt;
  if (!(bound_bits_.empty() ? solves_by_cell(board, solution) : solves_by_word(board, solution)))
    return std::nullopt;
  int32_t presses = 0;
  for (const int8_t times : solution) presses += std::max<int>(times, 0);
  return presses;
}

}  // namespace levelmill::lights
