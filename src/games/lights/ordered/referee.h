// `lit_only` and `monsters_move` written plainly, on the picture's rows and columns. It shares no code with
// the solver.
#pragma once

#include "games/game.h"
#include "games/lights/ordered/order.h"

namespace levelmill::lights::ordered {

// A game in progress.
struct Play {
  Digits cells;
  std::vector<Cell> monsters;  // in rising order
  bool operator==(const Play&) const = default;
};

// The rules outlive it. For one thread.
class Referee {
 public:
  Referee(const Rules& rules, Order order)
      : rules_(rules), order_(order), changed_(rules.board.size()), neighbours_(rules.board.size()) {}

  // Why the cell cannot be pressed now, as a phrase: "is locked". Empty where it can.
  std::string_view obstacle(const Play& play, Cell cell) const;
  void press(Play& play, Cell cell);
  bool is_solved(const Play& play);
  // The side neighbours that are 0 and hold no monster. Valid until the next call.
  const std::vector<Cell>& choices(const Play& play, Cell monster);

  Replay replay(Play play, const Solution& presses);

 private:
  Cell wish(const Play& play, Cell monster, Cell pressed);

  const Rules& rules_;
  Order order_;
  // By cell, each worked out when first needed.
  std::vector<std::vector<Cell>> changed_;
  std::vector<std::vector<Cell>> neighbours_;
  std::vector<Cell> choices_;
  std::vector<Cell> wishes_;
};

}  // namespace levelmill::lights::ordered
