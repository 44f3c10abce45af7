#include "games/lights/bulk/board_referee.h"

#include "games/lights/referee.h"

namespace levelmill::lights {

GridReferee::GridReferee(const Puzzle& puzzle, std::span<const int8_t> board)
    : states_(puzzle.rules.states),
      any_one_state_(puzzle.rules.goal == Goal::same),
      states_allowed_(board.size(), {kNoCellCode, kNoCellCode}),
      presses_allowed_(board.size(), {kNoCellCode, 0}) {
  const Rules& rules = puzzle.rules;
  const std::vector<uint32_t> places = places_of(board);
  std::vector<std::vector<uint32_t>> changers(places.size());
  for (size_t index = 0; index < places.size(); ++index) {
    const auto cell = static_cast<Cell>(index);
    states_allowed_[places[cell]] = {0, static_cast<int8_t>(states_ - 1)};
    presses_allowed_[places[cell]] = {0, static_cast<int8_t>(rules.is_locked(cell) ? 0 : INT8_MAX)};
    for (const Cell changed : referee::changed_by(rules, cell)) changers[changed].push_back(places[cell]);
  }
  const Digits goal = referee::goal_states(rules, puzzle.monsters);
  for (size_t cell = 0; cell < places.size(); ++cell) {
    if (goal[cell] == kAnyState) continue;
    places_.push_back(places[cell]);
    goal_.push_back(goal[cell]);
    changers_.push_back(std::move(changers[cell]));
  }
}

bool GridReferee::within(std::span<const int8_t> codes, std::span<const Allowed> allowed) {
  int margins = 0;  // negative once any is
  for (size_t place = 0; place < codes.size(); ++place)
    margins |= (codes[place] - allowed[place].least) | (allowed[place].most - codes[place]);
  return margins >= 0;
}

bool GridReferee::suits(std::span<const int8_t> board) const { return within(board, states_allowed_); }

std::optional<int32_t> GridReferee::replay(std::span<const int8_t> board,
                                           std::span<const int8_t> solution) const {
  if (!within(solution, presses_allowed_)) return std::nullopt;
  unsigned first_state = 0;
  for (size_t cell = 0; cell < places_.size(); ++cell) {
    int sum = 0;
    for (const uint32_t press : changers_[cell]) sum += solution[press];
    const auto unwrapped = static_cast<unsigned>(board[places_[cell]] + sum);
    const unsigned state = states_ == 2 ? unwrapped % 2 : unwrapped % states_;
    if (cell == 0) first_state = state;
    if (state != (any_one_state_ ? first_state : goal_[cell])) return std::nullopt;
  }
  int32_t presses = 0;
  for (const int8_t times : solution) presses += std::max<int>(times, 0);
  return presses;
}

}  // namespace levelmill::lights
