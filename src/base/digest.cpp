#include "base/digest.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <vector>

#include "base/digest_each.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace levelmill {

static_assert(std::endian::native == std::endian::little, "ids and pack columns are little-endian in memory");

namespace {

// `message` has room for the prefix and one run. The hash is inlined, so a fixed size spares it its branches.
template <class Message>
[[gnu::flatten]] void digest_runs(Digest prefix, std::span<const uint64_t> words, Message message,
                                  uint8_t* digests) {
  const size_t width = message.size() - 2;
  message[0] = prefix.low;
  message[1] = prefix.high;
  for (size_t first = 0; first < words.size(); first += width, digests += sizeof(Digest)) {
    for (size_t w = 0; w < width; ++w) message[2 + w] = words[first + w];
    const XXH128_hash_t hash = XXH3_128bits(message.data(), message.size() * sizeof(uint64_t));
    std::memcpy(digests, &hash.low64, sizeof hash.low64);
    std::memcpy(digests + sizeof hash.low64, &hash.high64, sizeof hash.high64);
  }
}

}  // namespace

void digest_each(Digest prefix, std::span<const uint64_t> words, size_t width, uint8_t* digests) {
  if (width == 1) return digest_runs(prefix, words, std::array<uint64_t, 3>{}, digests);
  if (width == 2) return digest_runs(prefix, words, std::array<uint64_t, 4>{}, digests);
  digest_runs(prefix, words, std::vector<uint64_t>(2 + width), digests);
}

std::string Digest::hex() const {
  std::string text(2 * sizeof(Digest), '0');
  write_hex(text.data());
  return text;
}

void Digest::write_hex(char* digits) const {
  static constexpr auto kPairs = [] {
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::array<std::array<char, 2>, 256> pairs{};
    for (size_t byte = 0; byte < pairs.size(); ++byte) pairs[byte] = {kDigits[byte / 16], kDigits[byte % 16]};
    return pairs;
  }();
  for (const uint8_t byte : std::bit_cast<std::array<uint8_t, sizeof(Digest)>>(*this))
    digits = std::copy_n(kPairs[byte].data(), 2, digits);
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
