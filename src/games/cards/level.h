// A card level behind the games' contract.
#pragma once

#include <mutex>
#include <optional>

#include "games/cards/identity.h"
#include "games/game.h"

namespace levelmill::cards {

class CardLevel final : public Level {
 public:
  explicit CardLevel(Puzzle puzzle) : puzzle_(std::move(puzzle)) {}

  const Puzzle& puzzle() const { return puzzle_; }
  const Identity& identity() const;
  // In the canonical pose.
  const Problem& problem() const { return identity().problem; }

  Digest id() const override { return identity().id; }
  Value keys() const override { return print_puzzle(puzzle_); }
  Scene draw(const Solution* solution) const override;

  Answer solve(const SolveOptions& options, Budget& budget) const override;
  Answer solve_plainly(Budget& budget) const override;
  Rating rate(const Answer& answer, RatingDepth depth) const override;

  Solution read_solution(const Field& field) const override;
  Value print_solution(const Solution& solution) const override;
  void write_keys(JsonWriter& out) const override;
  Replay replay(const Solution& solution) const override;
  bool write_lp(std::ostream& out) const override;

  // The frame is the rules, the grid, the size of the picture, `optional` and the budget. Holes, fixed cards,
  // the hand and the terrain are columns.
  Value frame() const override;
  int pack_format() const override;
  Schema columns() const override;
  void store(const Solution& solution, RowWriter row) const override;
  std::unique_ptr<Level> load(RowReader row, Solution& solution) const override;

 private:
  Puzzle puzzle_;
  mutable std::once_flag identified_;
  mutable std::optional<Identity> identity_;
};

}  // namespace levelmill::cards
