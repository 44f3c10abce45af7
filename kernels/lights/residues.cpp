#include "kernels/lights/residues.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/lights/residues.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace levelmill::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<uint8_t, kResidueBlock> kBytes;
using Bytes = hn::Vec<decltype(kBytes)>;
static_assert(!HWY_HAVE_SCALABLE && kResidueBlock % hn::MaxLanes(kBytes) == 0,
              "a padded row is a whole number of vectors");

// Where the sum is under the modulus, subtracting it wraps round to a larger byte.
HWY_INLINE Bytes add_modulo(Bytes a, Bytes b, Bytes modulus) {
  const Bytes sum = hn::Add(a, b);
  return hn::Min(sum, hn::Sub(sum, modulus));
}

HWY_INLINE void add_range(uint8_t* row, const uint8_t* other, size_t begin, size_t end, int factor,
                          int modulus) {
  const Bytes wrap = hn::Set(kBytes, static_cast<uint8_t>(modulus));
  for (size_t i = begin; i < end; i += hn::Lanes(kBytes)) {
    Bytes sum = hn::LoadU(kBytes, row + i);
    Bytes doubled = hn::LoadU(kBytes, other + i);
    for (int bits = factor; bits > 1; bits /= 2) {
      if (bits % 2 == 1) sum = add_modulo(sum, doubled, wrap);
      doubled = add_modulo(doubled, doubled, wrap);
    }
    hn::StoreU(add_modulo(sum, doubled, wrap), kBytes, row + i);
  }
}

void add_multiple(std::span<uint8_t> row, std::span<const uint8_t> other, int factor, int modulus) {
  if (factor != 0) add_range(row.data(), other.data(), 0, row.size(), factor, modulus);
}

size_t reduce(std::span<uint8_t> row, size_t from, std::span<const uint8_t* const> pivots, int modulus) {
  for (size_t column = from; column < pivots.size(); ++column) {
    if (row[column] == 0) continue;
    const uint8_t* pivot = pivots[column];
    if (pivot == nullptr) return column;
    int factor = modulus - row[column];
    if (pivot[column] != 1) {
      if (factor % pivot[column] != 0) return column;
      factor /= pivot[column];
    }
    const size_t begin = column / kResidueBlock * kResidueBlock;
    if (factor == 1) {
      add_range(row.data(), pivot, begin, row.size(), 1, modulus);  // compiles to a loop with no doubling
    } else {
      add_range(row.data(), pivot, begin, row.size(), factor, modulus);
    }
  }
  return pivots.size();
}

void weigh_sums(std::span<const uint8_t> base, std::span<const uint8_t> rows, int modulus,
                std::span<uint16_t> weights) {
  const hn::DFromV<decltype(hn::SumsOf8(Bytes{}))> words;
  const Bytes wrap = hn::Set(kBytes, static_cast<uint8_t>(modulus));
  const uint8_t* row = rows.data();
  for (uint16_t& weight : weights) {
    auto total = hn::Zero(words);
    for (size_t i = 0; i < base.size(); i += hn::Lanes(kBytes)) {
      const Bytes sum = add_modulo(hn::LoadU(kBytes, &base[i]), hn::LoadU(kBytes, row + i), wrap);
      total = hn::Add(total, hn::SumsOf8(sum));
    }
    weight = static_cast<uint16_t>(hn::GetLane(hn::SumOfLanes(words, total)));
    row += base.size();
  }
}

}  // namespace
}  // namespace levelmill::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace levelmill::kernels {

HWY_EXPORT(add_multiple);
HWY_EXPORT(reduce);
HWY_EXPORT(weigh_sums);

void add_multiple(std::span<uint8_t> row, std::span<const uint8_t> other, int factor, int modulus) {
  HWY_DYNAMIC_DISPATCH(add_multiple)(row, other, factor, modulus);
}

size_t reduce(std::span<uint8_t> row, size_t from, std::span<const uint8_t* const> pivots, int modulus) {
  return HWY_DYNAMIC_DISPATCH(reduce)(row, from, pivots, modulus);
}

void weigh_sums(std::span<const uint8_t> base, std::span<const uint8_t> rows, int modulus,
                std::span<uint16_t> weights) {
  HWY_DYNAMIC_DISPATCH(weigh_sums)(base, rows, modulus, weights);
}

}  // namespace levelmill::kernels
#endif
