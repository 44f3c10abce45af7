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

  // The set's board with its own fixed cards and terrain, `optional` and the budget, and no hand.
  const Puzzle& blank() const { return blank_; }
  // The kinds that can be dealt or fixed.
  const std::vector<Kind>& kinds() const { return kinds_; }
  int most_free_cells() const { return most_free_; }

  // Sentences about parts of the set that have no effect.
  std::vector<std::string> warnings() const;

  static constexpr Kind kHoleMark = UINT8_MAX;
  static constexpr Kind kTerrainMark = 64;  // plus a terrain's number in Puzzle::terrain
  struct Draft {
    size_t family = 0;
    std::vector<Kind> marks;  // by cell of the blank: a Kind, kEmpty, or one of the two above
    Hand hand{};
  };
  Puzzle build(const Draft& draft) const;

  // Nothing where the draw failed, which is rare.
  std::optional<Draft> draw(Random& random) const;
  // With another hand, another kind for some fixed cards, or some holes, fixed cards or terrain moved.
  Draft vary(Draft draft, Random& random) const;

  // Numbers the candidates, which hold every level at least once. Nothing where there are over `most`.
  std::optional<uint64_t> number_candidates(uint64_t most);
  Draft candidate(uint64_t index) const;

 private:
  struct Sizes {
    int holes = 0;
    int fixed = 0;
  };
  // A mark that is drawn on whole orbits, and on how many cells.
  struct Layer {
    Kind mark;  // kEmpty stands for any fixed card
    Range cells;
    size_t stride = 0;  // in an index of Family::finishes
  };
  static constexpr size_t kHoleLayer = 0;
  static constexpr size_t kFixedLayer = 1;
  static constexpr size_t kFirstTerrainLayer = 2;

  // What one symmetry allows.
  struct Family {
    std::vector<std::vector<Cell>> orbits;  // of free cells
    std::vector<Sizes> sizes;               // that whole orbits make up, and a hand can fill
    // For an enumeration, by orbits done and by the cells of each layer so far: the ways to finish, hand
    // included.
    std::vector<uint32_t> finishes;
  };

  void read_layers(const Field& set);
  void read_hand(const Field& field);
  KeepsRules keeps_rules() const;
  // How many hands there are for these sizes.
  double hands(Sizes sizes) const;
  Family make_family(const Symmetry& symmetry) const;
  bool draw_terrain(Draft& draft, Random& random) const;
  // `index` is from 0 to under the number of hands.
  Hand hand_at(int free_cells, double index) const;
  void draw_hand(Draft& draft, Random& random) const;

  // `so_far` is a sum of cells times strides.
  static int cells_of(const Layer& layer, size_t so_far) {
    return static_cast<int>(so_far / layer.stride % (layer.cells.high + 1));
  }
  // The ways to finish once this orbit is given to the layer.
  uint32_t finishes_with(const Family& family, size_t orbit, size_t so_far, const Layer& layer) const;
  double last_finishes(size_t so_far) const;

  Puzzle blank_;
  std::vector<Layer> layers_;
  size_t layer_states_ = 0;  // how many values `so_far` has
  std::vector<Kind> kinds_;
  std::vector<Range> hand_;  // by place in kinds_
  bool drawn_hand_ = false;
  std::vector<std::vector<double>>
      hands_;  // by place in kinds_ and cells: the hands of the kinds from there on
  std::vector<Family> families_;
  int most_free_ = 0;
};

}  // namespace levelmill::cards
