// Sixteen bounds side by side, one a lane, each under prices of its own.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace levelmill::kernels {

inline constexpr size_t kLanes = 16;
// Live values, and sums of three of them, lie within kLaneRoom of 0. A dead end holds kDeadLane in every
// lane.
inline constexpr int32_t kLaneRoom = 1 << 29;
inline constexpr int32_t kDeadLane = -(1 << 30);

struct alignas(32) Lanes {
  std::array<int32_t, kLanes> at;
};

// From points to a lane's units, rounding up.
struct LaneScale {
  int32_t up = 1;
  int shift = 0;

  int32_t operator()(int64_t points) const { return static_cast<int32_t>(-(-points * up >> shift)); }
};

// Into a node, from a node of the layer before.
struct Edge {
  uint32_t from;
  int32_t gain;
};

// Node i has the edges from starts[i] to before starts[i + 1]. For each, unless the node is a dead end:
// before[from] = max(before[from], after[i] + scale(gain) - price).
void relax_edges(std::span<const uint32_t> starts, std::span<const Edge> edges, std::span<const Lanes> after,
                 const Lanes& price, LaneScale scale, std::span<Lanes> before);

// The first word of a state.
struct StateHead {
  uint32_t hand;
  int32_t score;
};

struct StateList {
  const uint64_t* words = nullptr;
  uint32_t size = 0;
  int32_t top = 0;  // the caller's
};

// Writes the places of those states, `stride` words apart, where no lane of
// scale(score + gain) + by_hand[hand] + rest is negative, and gives their number. `places` has room for all.
using AdmitStates = size_t (*)(StateList states, size_t stride, int32_t gain, LaneScale scale,
                               const Lanes* by_hand, const Lanes& rest, uint32_t* places);
// Lists are short, so the caller dispatches once for many.
AdmitStates admit_states();

}  // namespace levelmill::kernels
