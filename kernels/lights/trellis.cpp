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

// to[i] = (from[i] + amount) % modulus.
HWY_INLINE void shift_symbols(const uint16_t* from, uint16_t* to, size_t count, uint16_t amount,
                              uint16_t modulus) {
  size_t i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    const auto sum = hn::Add(hn::LoadU(kTag, from + i), hn::Set(kTag, amount));
    hn::StoreU(hn::Min(sum, hn::Sub(sum, hn::Set(kTag, modulus))), kTag, to + i);
  }
  for (; i < count; ++i) to[i] = std::min<uint16_t>(from[i] + amount, from[i] + amount - modulus);
}

void charge(std::span<const TrellisDigit> digits, uint8_t offset, int modulus, uint16_t* costs,
            uint16_t* symbols) {
  symbols[0] = offset;
  size_t states = 1;
  for (const TrellisDigit digit : digits) {
    for (size_t value = 1; value < digit.radix; ++value) {
      shift_symbols(symbols + (value - 1) * states, symbols + value * states, states, digit.factor, modulus);
    }
    states *= digit.radix;
  }
  size_t i = 0;
  for (; i + kLanes <= states; i += kLanes) {
    hn::StoreU(hn::Add(hn::LoadU(kTag, costs + i), hn::LoadU(kTag, symbols + i)), kTag, costs + i);
  }
  for (; i < states; ++i) costs[i] += symbols[i];
}

void close(const TrellisStep& step, const uint16_t* from, uint16_t* to) {
  const size_t stride = step.stride;
  const size_t radix = step.radix;
  for (const uint16_t* end = from + step.states; from != end; from += radix * stride, to += stride) {
    size_t i = 0;
    for (; i + kLanes <= stride; i += kLanes) {
      auto least = hn::LoadU(kTag, from + i);
      for (size_t value = 1; value < radix; ++value)
        least = hn::Min(least, hn::LoadU(kTag, from + value * stride + i));
      hn::StoreU(least, kTag, to + i);
    }
    for (; i < stride; ++i) {
      uint16_t least = std::min(from[i], from[stride + i]);
      for (size_t value = 2; value < radix; ++value) least = std::min(least, from[value * stride + i]);
      to[i] = least;
    }
  }
}

void sweep_trellis(const Trellis& trellis, std::span<const uint8_t> offsets, std::span<uint16_t> costs,
                   std::span<uint16_t> symbols) {
  for (const TrellisStep& step : trellis.steps) {
    uint16_t* input = &costs[step.at];
    switch (step.kind) {
      case TrellisStep::Kind::open:
        for (size_t value = 1; value < step.radix; ++value)
          std::copy_n(input, step.states, input + value * step.states);
        break;
      case TrellisStep::Kind::charge:
        charge(trellis.digits.subspan(step.first_digit, step.digit_count), offsets[step.position],
               trellis.modulus, input, symbols.data());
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

void sweep_trellis(const Trellis& trellis, std::span<const uint8_t> offsets, std::span<uint16_t> costs,
                   std::span<uint16_t> symbols) {
  HWY_DYNAMIC_DISPATCH(sweep_trellis)(trellis, offsets, costs, symbols);
}

}  // namespace levelmill::kernels
#endif
