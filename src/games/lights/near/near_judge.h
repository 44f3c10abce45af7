// What the exact and the local search for `near` share: the kinds of board, and the test of one.
#pragma once

#include "base/id_set.h"
#include "games/lights/generator/board_space.h"
#include "games/lights/near/near.h"

namespace levelmill::lights {

// Thrown once the stop flag is set, since a proof that it cut short says nothing.
struct SearchStopped {};

// The boards that share a symmetry, a wiring and monsters.
struct Family {
  const Scheme* scheme = nullptr;
  std::shared_ptr<const Frame> frame;
  std::shared_ptr<const Setting> setting;
  // The searches leave alone the free cells that are tidy or do not affect play. They are best as in `rest`,
  // where `floor` of them differ from the picture.
  Digits rest;
  int floor = 0;
  Range lit;  // of the cells that vary
  std::shared_ptr<const BoardSpace> space;
};

class NearJudge {
 public:
  NearJudge(const BoardGenerator& generator, const Plan& plan);

  const BoardGenerator& generator() const { return generator_; }
  const Digits& picture() const { return generator_.spec().near; }
  const Schema& schema() const { return schema_; }
  bool free_cells_vary() const;

  Family family(const Scheme& scheme, std::shared_ptr<const Frame> frame, std::vector<Cell> monsters) const;
  // Gives a board of the family the set's looks at the least distance, and gives that; none where it cannot.
  std::optional<int> dress(const Family& family, Digits& cells) const;

  // Adds the row of a dressed board that is a new level of the set, and says so; or tallies the drop. The row
  // lacks the columns of `near`.
  bool admit(Block& block, const Family& family, Digits cells);

  void watch(const std::atomic<bool>* stop) { stop_ = stop; }
  const std::atomic<bool>* stop() const { return stop_; }
  void throw_if_stopped() const;

  // Of all that admit() has done.
  uint64_t work() const { return work_; }
  uint64_t boards() const { return boards_; }
  uint64_t levels() const { return ids_.size(); }

 private:
  const BoardGenerator& generator_;
  Schema schema_;
  const std::atomic<bool>* stop_ = nullptr;
  IdSet ids_;
  uint64_t work_ = 0;
  uint64_t boards_ = 0;
};

}  // namespace levelmill::lights
