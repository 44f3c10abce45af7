#pragma once

#include "games/lights/level.h"
#include "games/lights/ordered/arena.h"
#include "games/lights/ordered/referee.h"

namespace levelmill::lights::ordered {

// From a level's or a set's keys.
Order read_order(const Field& keys);
// Fails where monsters are to move and the rules do not allow it.
void check_order(const Field& keys, Order order, const Rules& rules);

// A lights level, and the rules that make the order of its presses matter.
class OrderedLevel final : public Level {
 public:
  // `unordered` has the arena's rules.
  OrderedLevel(std::shared_ptr<const Arena> arena, LightsLevel unordered)
      : arena_(std::move(arena)), unordered_(std::move(unordered)) {}
  // Gives a LightsLevel where order does not matter.
  static std::unique_ptr<Level> read(const Field& level);

  Position position() const { return {*arena_, unordered_.setting(), unordered_.puzzle().cells}; }
  Referee referee() const { return {arena_->rules(), arena_->order()}; }
  Play start() const;

  Digest id() const override;
  Value keys() const override { return with_order(unordered_.keys()); }
  Scene draw(const Solution* solution) const override;
  Answer solve(const SolveOptions& options, Budget& budget) const override;
  Answer solve_plainly(Budget& budget) const override;
  Rating rate(const Answer& answer, RatingDepth depth) const override;
  Explanation explain(const Answer& answer, TechniqueSet allowed) const override;
  Solution read_solution(const Field& field) const override { return unordered_.read_solution(field); }
  Value print_solution(const Solution& solution) const override {
    return unordered_.print_solution(solution);
  }
  Replay replay(const Solution& solution) const override { return referee().replay(start(), solution); }
  bool write_lp(std::ostream& out) const override;
  Value frame() const override { return with_order(unordered_.frame()); }
  int pack_format() const override { return 2; }
  Schema columns() const override;
  void store(const Solution& solution, RowWriter row) const override;
  std::unique_ptr<Level> load(RowReader row, Solution& solution) const override;

 private:
  Value with_order(const Value& keys) const;
  // By cell: its state where that can affect play, and whether it is locked.
  Digits marks() const;
  // Of one press in the column `sequence`.
  int press_bits() const { return arena_->rules().board.size() <= UINT8_MAX ? 8 : 16; }

  std::shared_ptr<const Arena> arena_;
  LightsLevel unordered_;
};

}  // namespace levelmill::lights::ordered
