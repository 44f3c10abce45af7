#pragma once

#include "games/chain/layout.h"
#include "games/game.h"

namespace levelmill::chain {

class ChainLevel final : public Level {
 public:
  explicit ChainLevel(const Layout& layout) : layout_(layout), canonical_(layout) {}

  Digest id() const override { return canonical_.id(); }
  Value keys() const override;
  Scene draw(const Solution* solution) const override;

  Answer solve(const SolveOptions& options, Budget& budget) const override;
  Answer solve_plainly(Budget& budget) const override;
  Rating rate(const Answer& answer, RatingDepth depth) const override;
  Explanation explain(const Answer& answer, TechniqueSet allowed) const override;

  Solution read_solution(const Field& field) const override;
  Value print_solution(const Solution& solution) const override;
  void write_solution(const Solution& solution, JsonWriter& out) const override;
  Replay replay(const Solution& solution) const override;

  Value frame() const override;
  int pack_format() const override { return layout_.reverse ? 1 : 2; }
  Schema columns() const override;
  void store(const Solution& solution, RowWriter row) const override;
  std::unique_ptr<Level> load(RowReader row, Solution& solution) const override;

 private:
  Layout layout_;
  Canonical canonical_;
};

// What the levels of a set share: the sides, `jump`, `reverse`, and whether there is a start. It holds one
// piece, since a level needs one.
Layout frame_layout(int rows, int columns, bool jump, bool reverse, bool has_start);

}  // namespace levelmill::chain
