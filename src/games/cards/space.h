// The levels that a set describes: drawn at random, or counted and numbered for an enumeration.
#pragma once

#include <optional>
#include <vector>

#include "base/random.h"
#include "board/symmetry.h"
#include "games/cards/puzzle.h"

namespace levelmill::cards {

class Space {
 public:
  explicit Space(const Field& set);

  // The set's board with its own fixed cards, and no hand.
  const Puzzle& blank() const { return blank_; }
  // The kinds that can be dealt or fixed.
  const std::vector<Kind>& kinds() const { return kinds_; }
  int most_free_cells() const { return most_free_; }

  static constexpr Kind kHoleMark = UINT8_MAX;
  struct Draft {
    size_t family = 0;
    std::vector<Kind> marks;  // by cell of the blank: a Kind, kEmpty, or kHoleMark for a hole
    Hand hand{};
  };
  Puzzle build(const Draft& draft) const;

  // Nothing where the draw failed, which is rare.
  std::optional<Draft> draw(Random& random) const;
  // With another hand, another kind for some fixed cards, or some holes or fixed cards moved.
  Draft vary(Draft draft, Random& random) const;

  // Numbers the candidates, which hold every level at least once. Nothing where there are over `most`.
  std::optional<uint64_t> number_candidates(uint64_t most);
  Draft candidate(uint64_t index) const;

 private:
  struct Sizes {
    int holes = 0;
    int fixed = 0;
  };
  // What one symmetry allows.
  struct Family {
    std::vector<std::vector<Cell>> orbits;  // of free cells
    std::vector<Sizes> sizes;               // that whole orbits make up, and a hand can fill
    // For an enumeration, by orbits done, holes and fixed cards so far: the ways to finish, hand included.
    std::vector<uint32_t> finishes;
  };

  void read_hand(const Field& field);
  // How many hands there are for these sizes.
  double hands(Sizes sizes) const;
  Family make_family(const Symmetry& symmetry) const;
  size_t count_slot(size_t orbit, Sizes sizes) const;
  uint32_t finishes(const Family& family, size_t orbit, Sizes sizes) const;
  // `index` is from 0 to under the number of hands.
  Hand hand_at(int free_cells, double index) const;
  void draw_hand(Draft& draft, Random& random) const;

  Puzzle blank_;
  Range holes_;
  Range fixed_;
  std::vector<Kind> kinds_;
  std::vector<Range> hand_;  // by place in kinds_
  bool drawn_hand_ = false;
  std::vector<std::vector<double>>
      hands_;  // by place in kinds_ and cells: the hands of the kinds from there on
  std::vector<Family> families_;
  int most_free_ = 0;
};

}  // namespace levelmill::cards
