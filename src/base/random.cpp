#include "base/random.h"

#include <Random123/philox.h>

#include <algorithm>
#include <bit>

namespace levelmill {

[[gnu::flatten]] void Random::fill(std::span<uint64_t> words) {
  const philox4x64_key_t key = {{key_.low, key_.high}};
  const auto draw = [&] { return philox4x64_R(10, {{counter_++, stream_, 0, 0}}, key); };
  size_t done = 0;
  for (; done + 4 <= words.size(); done += 4) std::copy_n(draw().v, 4, &words[done]);
  if (done < words.size()) std::copy_n(draw().v, words.size() - done, &words[done]);
}

Permutation::Permutation(uint64_t size, Digest key)
    : size_(size),
      mask_(size > 1 ? UINT64_MAX >> std::countl_zero(size - 1) : 0),
      shift_(std::popcount(mask_) / 2 + 1) {
  Random(key, UINT64_MAX).fill(keys_);
}

}  // namespace levelmill
