// What the levels of one frame and one Order share, and a level as the solvers see it.
#pragma once

#include <memory>

#include "games/lights/frame.h"
#include "games/lights/ordered/exits.h"
#include "games/lights/ordered/order.h"

namespace levelmill::lights::ordered {

class MonsterSearch;

// Safe to share between threads.
class Arena {
 public:
  Arena(std::shared_ptr<const Frame> frame, Order order);
  ~Arena();

  const Frame& frame() const { return *frame_; }
  const Rules& rules() const { return frame_->rules(); }
  Order order() const { return order_; }
  // The cells that are not locked, in rising order.
  const std::vector<Cell>& buttons() const { return buttons_; }
  // The longest solution that a pack's row holds. Fixed for good.
  size_t row_presses() const;

  // With `monsters_move`. Made on first use.
  const Exits& exits() const { return exits_.get(frame_->board()); }
  const MonsterSearch& monster_search() const;

 private:
  struct Prepared;

  std::shared_ptr<const Frame> frame_;
  Order order_;
  std::vector<Cell> buttons_;
  Lazy<Exits> exits_;
  Lazy<Prepared> prepared_;
};

// A view of one level.
struct Position {
  const Arena& arena;
  const Setting& setting;
  std::span<const uint8_t> cells;

  // Without `monsters_move`: the pictures of which the board must match one.
  std::vector<Digits> goals() const;
};

}  // namespace levelmill::lights::ordered
