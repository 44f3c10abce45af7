// Makes levels 256 at a time, where they have two states, one solved board and the same monsters.
#pragma once

#include <memory>
#include <optional>

#include "games/generator.h"
#include "games/lights/generator/set_spec.h"
#include "games/lights/solver/word_solver.h"
#include "games/lights/tile_rater.h"

namespace levelmill::lights {

// Its rows are exactly those that ScalarGenerator would make of the same boards, the choice among shortest
// solutions aside.
class BatchGenerator {
 public:
  // None where the set does not suit it. Both arguments outlive it, and every level's par lies in `pars`.
  static std::unique_ptr<BatchGenerator> make(const SetSpec& spec, const Request& request, Range pars);
  BatchGenerator(const SetSpec& spec, const Request& request, Range pars);

  void sample(Block& block, std::span<const Aim> aims) const;

  // Whether finish() can be used: the board fits in a word.
  bool solves_words() const { return word_tables_.has_value(); }
  // Adds the levels among `wrong`: solvable boards as their wrong cells, already counted as proposed.
  void finish(Block& block, std::span<const uint64_t> wrong) const;

 private:
  class Batch;

  const SetSpec& spec_;
  const Request& request_;
  Range pars_;
  std::shared_ptr<const Setting> setting_;
  size_t cells_;
  size_t width_;
  TileRater rater_;
  std::optional<kernels::WordTables> word_tables_;
  size_t tiles_per_block_ = 1;
};

}  // namespace levelmill::lights
