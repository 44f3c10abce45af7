#include "kernels/lights/trellis.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/lights/trellis.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace levelmill::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<uint16_t> kTag;
constexpr size_t kLanes = hn::MaxLanes(kTag);
static_assert(!HWY_HAVE_SCALABLE, "the loops step by kLanes");
static_assert(2 * kLanes <= kTrellisSlack, "close_pairs reads up to two vectors past the last state");

void charge(const TrellisStep& step, const uint8_t* lows, int offset, int modulus, uint16_t* costs) {
  const hn::Rebind<uint8_t, decltype(kTag)> bytes;
  const size_t stride = step.stride;
  const auto wrap = hn::Set(kTag, static_cast<uint16_t>(modulus));
  const uint8_t* high = lows + stride;
  for (const uint16_t* end = costs + step.states; costs != end; costs += stride) {
    const int sum = offset + *high++;
    const auto shift = hn::Set(kTag, static_cast<uint16_t>(sum < modulus ? sum : sum - modulus));
    const auto symbols_at = [&](size_t low) HWY_ATTR {
      const auto symbol = hn::Add(hn::PromoteTo(kTag, hn::LoadU(bytes, lows + low)), shift);
      return hn::Min(symbol, hn::Sub(symbol, wrap));
    };
    size_t i = 0;
    for (; i + kLanes <= stride; i += kLanes)
      hn::StoreU(hn::Add(hn::LoadU(kTag, costs + i), symbols_at(i)), kTag, costs + i);
    if (i == stride) continue;
    const auto last = hn::IfThenElseZero(hn::FirstN(kTag, stride - i), symbols_at(i));
    hn::StoreU(hn::Add(hn::LoadU(kTag, costs + i), last), kTag, costs + i);
  }
}

#if HWY_TARGET != HWY_SCALAR
// A digit of radix 2 whose place value is as many costs as fit in a Run.
template <class Run>
void close_pairs(size_t states, const uint16_t* from, uint16_t* to) {
  static_assert(sizeof(Run) < kLanes * sizeof(uint16_t), "a vector holds whole pairs of runs");
  const hn::Repartition<Run, decltype(kTag)> runs;
  for (size_t i = 0; 2 * i < states; i += kLanes) {
    const auto low = hn::BitCast(runs, hn::LoadU(kTag, from + 2 * i));
    const auto high = hn::BitCast(runs, hn::LoadU(kTag, from + 2 * i + kLanes));
    hn::StoreU(hn::Min(hn::BitCast(kTag, hn::ConcatEven(runs, high, low)),
                       hn::BitCast(kTag, hn::ConcatOdd(runs, high, low))),
               kTag, to + i);
  }
}
#endif

// What a vector writes past its run is written over by the next run, or is spare.
void close(const TrellisStep& step, const uint16_t* from, uint16_t* to) {
  const size_t stride = step.stride;
  const size_t radix = step.radix;
#if HWY_TARGET != HWY_SCALAR
  if (radix == 2 && stride == 1) return close_pairs<uint16_t>(step.states, from, to);
  if (radix == 2 && stride == 2) return close_pairs<uint32_t>(step.states, from, to);
  if (radix == 2 && stride == 4) return close_pairs<uint64_t>(step.states, from, to);
#endif
  for (const uint16_t* end = from + step.states; from != end; from += radix * stride, to += stride) {
    for (size_t i = 0; i < stride; i += kLanes) {
      auto least = hn::LoadU(kTag, from + i);
      for (size_t value = 1; value < radix; ++value)
        least = hn::Min(least, hn::LoadU(kTag, from + value * stride + i));
      hn::StoreU(least, kTag, to + i);
    }
  }
}

void sweep_trellis(const Trellis& trellis, std::span<const uint8_t> offsets, std::span<uint16_t> costs) {
  for (const TrellisStep& step : trellis.steps) {
    uint16_t* input = &costs[step.at];
    switch (step.kind) {
      case TrellisStep::Kind::open:
        for (size_t value = 1; value < step.radix; ++value)
          std::copy_n(input, step.states, input + value * step.states);
        break;
      case TrellisStep::Kind::charge:
        charge(step, &trellis.symbols[step.first_symbol], offsets[step.position], trellis.modulus, input);
        break;
      case TrellisStep::Kind::close:
        close(step, input, input + step.states);
        break;
    }
  }
}

}  // namespace
}  // namespace levelmill::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace levelmill::kernels {

HWY_EXPORT(sweep_trellis);

void sweep_trellis(const Trellis& trellis, std::span<const uint8_t> offsets, std::span<uint16_t> costs) {
  HWY_DYNAMIC_DISPATCH(sweep_trellis)(trellis, offsets, costs);
}

}  // namespace levelmill::kernels
#endif
