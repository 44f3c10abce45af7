// What a level means, with all that is only notation taken out: what the id, the solver and the rating read.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/count.h"
#include "games/cards/puzzle.h"

namespace levelmill::cards {

inline constexpr Kind kFree = UINT8_MAX;

struct Seat {
  Kind fixed = kFree;
  uint8_t degree = 0;
  uint8_t edges = 0;
  std::array<uint8_t, kMaxNeighbours> beside{};
  Point point;

  std::span<const uint8_t> neighbours() const { return {beside.data(), degree}; }
};

// Kinds are renumbered: the cards in play by name, then, for a short hand, "empty" as one more kind that
// scores nothing. So every free seat takes a kind. kEdge keeps its number.
struct Problem {
  // Seat i is cell order[i]; by default, cell i.
  explicit Problem(const Puzzle& puzzle, std::span<const Cell> order = {});

  Grid grid;
  Point period;  // 0 along an axis that does not wrap
  std::vector<Seat> seats;
  std::vector<uint8_t> free_seats;

  // By kind. Scorings name only kinds in play, and their `whens` are in a normal form.
  std::vector<Scoring> scorings;
  std::vector<Kind> original;  // in the rules, or kEmpty
  std::vector<int> stock;      // at most the free seats
  bool long_hand = false;      // the stock is more than the free seats, and otherwise equals them

  int kinds() const { return static_cast<int>(stock.size()); }
  // Whether the score is a sum over single seats and pairs of them.
  bool pairs_only() const;
  Count layouts() const;
};

// How many neighbours of each kind a seat has.
using Around = std::array<uint8_t, kSubjects>;

// A card's score without its `unhappy` term.
struct Mood {
  int32_t points = 0;
  bool replaced = false;  // by a `when`, so that the `unhappy` term does not count
};

// `liked` is the sum of its likes over `around`.
inline Mood mood_of(const Scoring& scoring, const Around& around, int32_t liked) {
  Mood mood{scoring.base + liked};
  int32_t added = 0;
  for (const When& when : scoring.whens) {
    bool holds = true;
    for (const Condition& c : when.all)
      holds &= c.at_least <= around[c.next_to] && around[c.next_to] <= c.at_most;
    if (when.effect == Effect::add) {
      added += holds ? when.points : 0;
    } else if (holds && !mood.replaced) {
      mood = {when.points, true};
    }
  }
  mood.points += added;
  return mood;
}

// No card with these rules and so many directions scores outside it, its `unhappy` term aside.
Range mood_range(const Scoring& scoring, int directions);

// Whether it has an `unhappy` term that a `when` can take away.
bool may_lose_unhappy_term(const Scoring& scoring);

}  // namespace levelmill::cards
