// The order in which open seats are filled, and the window of earlier symbols that each step can see.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "games/cards/solver/terms.h"

namespace levelmill::cards {

// A window is a number in base Terms::symbol_count(), with the oldest step in its lowest digit.
struct Step {
  uint8_t seat = 0;
  uint8_t digits = 0;    // of the window before this step
  uint32_t windows = 1;  // how many there are
  uint32_t repeat = 1;   // the window after symbol s is window / repeat + s * stride
  uint32_t stride = 0;

  // Its earlier neighbours, as steps: first those in the window, then those that are cut off from it.
  std::array<uint8_t, kMaxNeighbours> earlier{};
  uint8_t near_count = 0;
  uint8_t cut_count = 0;
  uint8_t cut_later = 0;  // later neighbours that are cut off from this step

  std::span<const uint8_t> near() const { return {earlier.data(), near_count}; }
  std::span<const uint8_t> cut() const { return {earlier.data() + near_count, cut_count}; }
};

struct Route {
  std::vector<Step> steps;
  uint64_t windows = 0;  // over all steps
  int cuts = 0;          // pairs of neighbours that no window spans
};

// The route with the fewest cuts, then the fewest windows, among those with about `max_windows` at most.
Route plan_route(const Terms& terms, uint64_t max_windows);

}  // namespace levelmill::cards
