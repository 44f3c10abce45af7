// The method for quiet patterns that press whole rows or columns, as with `toggle = "lines"`.
#pragma once

#include "games/lights/solver/echelon.h"
#include "games/lights/solver/quiet.h"

namespace levelmill::lights {

// The positions are split into lines. The *inner* quiet patterns add one amount to all of each line. The
// method lists the coset's words up to those, and finds the best amounts for each by a dynamic program over
// the lines.
class LineSweep {
 public:
  // `places` are by position. The lines are their rows or their columns, whichever takes less work.
  LineSweep(const QuietBasis& basis, std::span<const Place> places);

  uint64_t work() const { return work_; }
  // Improves on `found`, whose word is any of the coset, and sets `counted` unless the budget ends first.
  void search(Lightest& found, Budget& budget) const;

 private:
  static constexpr size_t kLanes = 256;  // the outer words that are weighed together

  // Inside, a word is laid out line by line, each padded as the kernels want.
  struct Line {
    std::vector<size_t> positions;
    size_t start = 0;
  };
  struct Optimum {
    Digits word;  // laid out
    Count count;
  };

  LineSweep(const QuietBasis& basis, std::span<const Place> places, int Place::* coordinate);
  // Fills outer_, and gives the amounts that the inner patterns add to the lines.
  Echelon split(const QuietBasis& basis);
  // False where there are too many.
  bool number_syndromes(const Echelon& inner);

  // The syndrome after adding 1 more to a line.
  size_t step(size_t line, size_t syndrome) const { return steps_[line * syndromes_ + syndrome]; }
  // For each line, its part of the first `rows` outer patterns.
  std::vector<Digits> tabulate(size_t rows) const;
  // The least weight of `base` plus each row of the tables plus any inner pattern.
  void weigh_lanes(const Digits& base, std::span<const Digits> tables, std::span<uint16_t> least) const;
  // Of `word` plus each inner pattern.
  Optimum lightest(Digits word) const;

  std::vector<Line> lines_;
  QuietBasis outer_;      // laid out, and without `first` or `last`
  size_t syndromes_ = 1;  // classes of lists of amounts; the inner patterns' is 0
  std::vector<uint8_t> steps_;
  uint64_t work_ = kOutOfReach;
};

}  // namespace levelmill::lights
