#include "kernels/cards/lanes.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cards/lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace levelmill::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<int32_t, 8>;
constexpr size_t kWidth = hn::MaxLanes(Tag());
constexpr size_t kVectors = kLanes / kWidth;
static_assert(!HWY_HAVE_SCALABLE && kLanes % kWidth == 0, "the lanes are a whole number of vectors");

HWY_INLINE hn::Vec<Tag> part(const Lanes& lanes, size_t vector) {
  return hn::Load(Tag(), &lanes.at[vector * kWidth]);
}

void relax(std::span<const uint32_t> starts, std::span<const Edge> edges, std::span<const Lanes> after,
           const Lanes& price, LaneScale scale, std::span<Lanes> before) {
  const Tag d;
  for (size_t node = 0; node < after.size(); ++node) {
    if (after[node].at[0] == kDeadLane) continue;
    hn::Vec<Tag> value[kVectors];
#pragma GCC unroll 4
    for (size_t v = 0; v < kVectors; ++v) value[v] = hn::Sub(part(after[node], v), part(price, v));
    for (const Edge edge : edges.subspan(starts[node], starts[node + 1] - starts[node])) {
      const auto gain = hn::Set(d, scale(edge.gain));
      Lanes& best = before[edge.from];
#pragma GCC unroll 4
      for (size_t v = 0; v < kVectors; ++v) {
        hn::Store(hn::Max(part(best, v), hn::Add(value[v], gain)), d, &best.at[v * kWidth]);
      }
    }
  }
}

size_t admit(StateList states, size_t stride, int32_t gain, LaneScale scale, const Lanes* by_hand,
             const Lanes& rest, uint32_t* places) {
  const Tag d;
  hn::Vec<Tag> shared[kVectors];
#pragma GCC unroll 4
  for (size_t v = 0; v < kVectors; ++v) shared[v] = part(rest, v);
  size_t count = 0;
  for (uint32_t place = 0; place < states.size; ++place) {
    const auto head = std::bit_cast<StateHead>(states.words[place * stride]);
    auto least = hn::Add(part(by_hand[head.hand], 0), shared[0]);
#pragma GCC unroll 16
    for (size_t v = 1; v < kVectors; ++v)
      least = hn::Min(least, hn::Add(part(by_hand[head.hand], v), shared[v]));
    places[count] = place;
    count += hn::AllFalse(d, hn::Lt(least, hn::Set(d, -scale(int64_t{head.score} + gain)))) ? 1 : 0;
  }
  return count;
}

AdmitStates admit_here() { return admit; }

}  // namespace levelmill::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace levelmill::kernels {

HWY_EXPORT(relax);
HWY_EXPORT(admit_here);

void relax_edges(std::span<const uint32_t> starts, std::span<const Edge> edges, std::span<const Lanes> after,
                 const Lanes& price, LaneScale scale, std::span<Lanes> before) {
  HWY_DYNAMIC_DISPATCH(relax)(starts, edges, after, price, scale, before);
}

AdmitStates admit_states() { return HWY_DYNAMIC_DISPATCH(admit_here)(); }

}  // namespace levelmill::kernels
#endif
