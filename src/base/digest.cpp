#include "base/digest.h"

#include <fmt/core.h>

#include <bit>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace levelmill {

static_assert(std::endian::native == std::endian::little, "ids and pack columns are little-endian in memory");

std::string Digest::hex() const {
  return fmt::format("{:016x}{:016x}", __builtin_bswap64(low), __builtin_bswap64(high));
}

Digest digest_of(std::span<const uint8_t> bytes, uint64_t seed) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
  return {hash.low64, hash.high64};
}

Digest digest_of(std::string_view text) {
  return digest_of({reinterpret_cast<const uint8_t*>(text.data()), text.size()});
}

Hasher& Hasher::add(int64_t number) {
  bytes_.append(reinterpret_cast<const char*>(&number), sizeof number);
  return *this;
}

Hasher& Hasher::add(std::string_view text) {
  add(static_cast<int64_t>(text.size()));
  bytes_.append(text);
  return *this;
}

Hasher& Hasher::add(std::span<const uint8_t> bytes) {
  return add(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

Hasher& Hasher::add(Digest digest) {
  return add(static_cast<int64_t>(digest.low)).add(static_cast<int64_t>(digest.high));
}

}  // namespace levelmill
