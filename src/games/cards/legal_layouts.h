// The legal layouts of a level that has illegal ones: random ones for the medals, and moves among them for
// the simulated players. Nothing here depends on the order of a cell's neighbours or of the rules.
#pragma once

#include <vector>

#include "games/cards/dealer.h"
#include "games/cards/layout.h"
#include "games/cards/soft_layout.h"

namespace levelmill::cards {

// As Layout, but it stays legal.
class LegalLayout {
 public:
  explicit LegalLayout(const Problem& problem);

  int free_cells() const { return static_cast<int>(problem_.free_cells.size()); }
  int places() const { return static_cast<int>(held_.size()); }
  int32_t score() const { return static_cast<int32_t>(soft_.score()); }

  // The cards must be a legal layout.
  void deal(std::span<const Kind> cards);
  static Swap swap_of(int first, int second) {
    return {static_cast<uint16_t>(first), static_cast<uint16_t>(second)};
  }
  // Makes the first of these swaps that is legal and gains at least `least_gain`. Gives its index, or else
  // their number.
  size_t make_first(std::span<const Swap> swaps, int32_t least_gain);

 private:
  bool swap_if(int first, int second, int64_t least_gain);

  const Problem& problem_;
  SoftLayout soft_;
  std::vector<Kind> held_;  // by place
  Random unused_{0};        // a necessary test draws nothing
};

// Whether the cards of each `path` kind are one. A shape too hard to decide quickly counts as none.
bool quickly_walked(const Problem& problem, std::span<const Kind> kinds);

struct LegalSample {
  // Of all the legal layouts, or of about 1,024 drawn evenly. Empty where none was found.
  std::vector<int32_t> scores;
  std::vector<std::vector<Kind>> layouts;  // some of those, in random order: a kind for each free cell
  int64_t log_count = 0;                   // log2 of how many there are, times kLogOne
};

// `log_layouts` is that logarithm for all layouts, legal or not. A step that scores a layout or a move is
// made `slowness` times less often than on a small board, and the least that is done is `haste` times less.
LegalSample sample_legal_layouts(const Problem& problem, int64_t log_layouts, int slowness, Digest key,
                                 int haste = 1);

}  // namespace levelmill::cards
