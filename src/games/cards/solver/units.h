// The solver's three units of score. Each is a type of its own, and a Scale is the only way between them.
#pragma once

#include <compare>
#include <cstdint>

namespace levelmill::cards {

template <class Unit>
struct Amount {
  int64_t count = 0;

  constexpr auto operator<=>(const Amount&) const = default;
  constexpr Amount operator-() const { return {-count}; }
  constexpr Amount operator+(Amount other) const { return {count + other.count}; }
  constexpr Amount operator-(Amount other) const { return {count - other.count}; }
  constexpr Amount operator*(int64_t times) const { return {count * times}; }
  constexpr Amount& operator+=(Amount other) { return *this = *this + other; }
  constexpr Amount& operator-=(Amount other) { return *this = *this - other; }
};

// What the rules give. Every score is a whole number of these.
using Points = Amount<struct PointUnit>;
// What a Lagrangian bound and its multipliers count in, so that a multiplier can be part of a point.
using BoundUnits = Amount<struct BoundUnit>;
// What the 32-bit lanes of MultiplierSets count in.
using LaneUnits = Amount<struct LaneUnit>;

// One of the BoundUnits is down / up points. One of the two is 1. Both roundings can only raise a bound.
struct Scale {
  int64_t up = 1;
  int64_t down = 1;

  constexpr BoundUnits units_above(Points points) const { return {-divide_down(-points.count * up, down)}; }
  // A score of at most `units` is a whole number, so it is at most this.
  constexpr Points points_below(BoundUnits units) const { return {divide_down(units.count * down, up)}; }

 private:
  static constexpr int64_t divide_down(int64_t value, int64_t by) {
    return by == 1 ? value : value / by - (value % by < 0 ? 1 : 0);
  }
};

}  // namespace levelmill::cards
