// A board's linear system, eliminated once for all its levels: which presses meet which needs.
#pragma once

#include <deque>
#include <optional>

#include "games/lights/cell_lists.h"
#include "games/lights/lazy.h"
#include "games/lights/solver/echelon.h"
#include "games/lights/solver/information_sets.h"
#include "games/lights/solver/lines.h"
#include "games/lights/solver/par_cache.h"
#include "games/lights/solver/scan.h"
#include "games/lights/solver/trellis.h"
#include "games/lights/solver/word_trellis.h"

namespace levelmill::lights {

// Presses and bound cells that have nothing to do with any others. Words over it follow `presses`.
class Part {
 public:
  // `presses` come in the order that the trellis sweeps, and `footprints` hold bound cells only. For
  // Goal::same it takes in every cell, and a word may miss all their needs by one amount.
  Part(std::vector<Cell> presses, const CellLists& footprints, const Rules& rules, Budget& budget,
       MemoryCounter& memory);

  const std::vector<Cell>& presses() const { return presses_; }
  const std::vector<Cell>& cells() const { return cells_; }
  const QuietBasis& quiet() const { return quiet_; }
  // Its rows are [what some presses change in cells() | minus those presses].
  const Echelon& echelon() const { return echelon_; }

  // What the two scans take.
  uint64_t enumeration_work() const { return enumeration_work_; }
  uint64_t walsh_work() const { return walsh_work_; }

  // Some word that meets the needs, which are by cell of the board; none where there is none.
  std::optional<Digits> any_solution(std::span<const uint8_t> needs) const;

  // Whether it has two states, and up to 64 cells and presses.
  bool fits_words() const { return !bit_rows_.empty(); }
  // For two states and up to 64 cells: a bit for each of cells().
  uint64_t needs_in_bits(std::span<const uint8_t> needs) const;
  // Where it fits words: any_solution(), with a bit for each press.
  std::optional<uint64_t> any_solution_in_bits(uint64_t needs) const;

  // Null where the needs of cells() do not fit its keys.
  const ParCache* par_cache() const {
    return quiet_.modulus == 2 && cells_.size() <= ParCache::kMostCells ? &par_cache_.get(cells_.size())
                                                                        : nullptr;
  }

  // The methods, each prepared when first used.
  const CosetEnumeration& enumeration() const { return enumeration_.get(quiet_); }
  const WalshTransform& walsh() const { return walsh_.get(quiet_); }
  const Trellis& trellis() const { return trellis_.get(quiet_); }
  const WordTrellis& word_trellis() const { return word_trellis_.get(quiet_); }
  const LineSweep& lines() const { return lines_.get(quiet_, places_); }
  const InformationSets& information_sets(Budget& budget, uint64_t memory_bytes = UINT64_MAX) const {
    return information_sets_.get(quiet_, budget, memory_bytes);
  }

 private:
  std::vector<Cell> presses_;
  std::vector<Place> places_;  // of the presses
  std::vector<Cell> cells_;
  Echelon echelon_;
  // The echelon's rows again, one bit a column; only for two states and up to 64 cells and presses.
  struct BitRow {
    uint64_t cells = 0;
    uint64_t presses = 0;
  };
  std::vector<BitRow> bit_rows_;
  QuietBasis quiet_;
  uint64_t enumeration_work_ = 0;
  uint64_t walsh_work_ = 0;
  Lazy<CosetEnumeration> enumeration_;
  Lazy<WalshTransform> walsh_;
  Lazy<Trellis> trellis_;
  Lazy<WordTrellis> word_trellis_;
  Lazy<LineSweep> lines_;
  Lazy<ParCache> par_cache_;
  Lazy<InformationSets> information_sets_;
};

// Presses that change no bound cell are in no shortest solution, and in no part. Goal::same ties all the
// cells together, so it has one part.
class System {
 public:
  // Only which cells `target` leaves free matters. Throws OutOfBudget.
  System(const Rules& rules, const CellLists& footprints, std::span<const uint8_t> target, Budget& budget);

  // For the four lists of footprints that a solved level has: the frame's, the greedy player's and two here.
  static uint64_t list_bytes(size_t footprint_cells) { return 4 * sizeof(Cell) * footprint_cells; }
  // Those lists, and each part's rows and quiet patterns.
  uint64_t memory_bytes() const { return memory_.bytes(); }

  const std::deque<Part>& parts() const { return parts_; }
  // Bound cells that no press changes.
  const std::vector<Cell>& stuck_cells() const { return stuck_cells_; }
  // The quiet patterns of all the parts' bases.
  size_t nullity() const;
  // The radices of a basis of the solvable needs: their product is how many there are.
  std::vector<int> image_radices() const;

  // No word of `part` that meets the needs is lighter.
  int counting_bound(const Part& part, std::span<const uint8_t> needs) const;

 private:
  int bound_for_exact_needs(const Part& part, std::span<const uint8_t> needs) const;

  int goal_shifts_;
  MemoryCounter memory_;
  CellLists footprints_;  // by cell: the bound cells that pressing it changes
  CellLists pressers_;    // by bound cell: the presses that change it
  std::deque<Part> parts_;
  std::vector<Cell> stuck_cells_;
};

}  // namespace levelmill::lights
