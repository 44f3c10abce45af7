// The compiled model of a level: cells with domains, scoring rules in a normal form, counters and
// connectivity. The id, the solvers, the rating and the LP export read only this.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/count.h"
#include "games/cards/puzzle.h"

namespace levelmill::cards {

inline constexpr Kind kFree = UINT8_MAX;

// No level's Problem::magnitude is larger. A level past it is refused when it is read.
inline constexpr int64_t kMaxMagnitude = 1'300'000'000;

// An area laid on the board: for each cell, the other cells in it and how many of its places are edges.
class Neighbourhood {
 public:
  // Adds the next cell's.
  void add(std::span<const Cell> cells, int edges);
  void reserve(size_t cells, size_t seen_by_each);

  // No cell comes twice.
  std::span<const Cell> cells(int cell) const {
    return {cells_.data() + starts_[cell], cells_.data() + starts_[cell + 1]};
  }
  int edges(int cell) const { return edges_[cell]; }
  // The most places, edges included, that any cell has.
  int most_places() const { return most_places_; }

 private:
  std::vector<uint32_t> starts_{0};
  std::vector<Cell> cells_;
  std::vector<uint16_t> edges_;
  int most_places_ = 0;
};

struct BoardCell {
  Kind fixed = kFree;
  uint8_t ground = 0;  // a place in Problem::grounds
  Point point;
};

// A layout in the problem's own terms.
struct Found {
  int32_t score = 0;
  std::vector<Kind> kinds;  // by cell, fixed cards included
};

// Kinds are renumbered: the cards in play by name, then, where a cell may stay empty, "empty" as one more
// kind that scores nothing. So every free cell takes a kind, and there are at most kMaxKinds + 1. kEdge keeps
// its number.
//
// A layout is legal where each free cell holds a kind of its domain, no kind is placed more often than its
// stock, the placed cards cost at most the budget, each fixed card is allowed on its ground, and all `needs`
// and `connected` rules hold.
struct Problem {
  // Cell i is the puzzle's cell order[i]; by default, its cell i.
  explicit Problem(const Puzzle& puzzle, std::span<const Cell> order = {});

  Grid grid;
  Point period;  // 0 along an axis that does not wrap
  std::vector<BoardCell> cells;
  std::vector<Cell> free_cells;      // rising
  std::vector<Neighbourhood> areas;  // by AreaId; at least one
  std::vector<Area> shapes;          // the same as normal areas, on the puzzle's board as it is written
  Neighbourhood sides;               // filled only where some kind is `connected`
  std::vector<Ground> grounds;       // in the new kinds; the first is plain. "Empty" is allowed on all

  // By kind. Scorings name only kinds in play, and hold no condition that is always true:
  // normal_form.h has the rest. A like may be the sum of several rules, and so pass kMaxPoints.
  std::vector<Scoring> scorings;
  std::vector<Kind> original;     // in the rules, or kEmpty
  std::vector<int> stock;         // at most the free cells
  bool long_hand = false;         // the stock is more than the free cells, and otherwise equals them
  std::optional<int64_t> budget;  // only where some choice of cards would pass it

  // For any way to fill the cells, legal or not: the absolute values of all the points that all the rules
  // give (each base, like, `each`, `when`, `unhappy` and terrain `add`, times its terrain) sum to no more.
  int64_t magnitude = 0;

  int kinds() const { return static_cast<int>(stock.size()); }
  const Neighbourhood& area(AreaId id) const { return areas[static_cast<size_t>(id)]; }
  const Ground& ground(int cell) const { return grounds[cells[cell].ground]; }
  // Of a free cell: the kinds that have stock and that its ground allows. Of another: its fixed card.
  KindSet domain(int cell) const;

  // Whether every way to place the stock is legal.
  bool all_legal() const;
  // Whether, besides, all ground is plain, no card has `each`, and all `likes` look at areas[0], which has at
  // most 8 places and in which each cell sees those that see it. Then two neighbours like each other the same
  // anywhere.
  bool likes_are_pairs() const;
  // Whether, besides, the score is `base` and `likes` alone.
  bool pairs_only() const;
  // The ways to place the stock, legal or not.
  Count layouts() const;
};

// The most that a count of the normal form can be.
int most_counted(const Problem& problem, const Query& query);

// No card of this kind scores outside it before its terrain acts, its `unhappy` term aside.
Range score_range(const Problem& problem, Kind kind);

// Whether it has an `unhappy` term that a `when` can take away.
bool may_lose_unhappy_term(const Scoring& scoring);

}  // namespace levelmill::cards
