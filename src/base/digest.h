// 128-bit hashes: level ids, random keys and checksums. Ids are fixed for good, so nothing here may change.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace levelmill {

// In memory and in packs: 16 bytes, `low` then `high`, each little-endian.
struct Digest {
  uint64_t low = 0;
  uint64_t high = 0;

  // The 16 bytes in that order, as 32 lower-case hex digits.
  std::string hex() const;
  void write_hex(char* digits) const;
  auto operator<=>(const Digest&) const = default;
};

// XXH3, 128 bits.
Digest digest_of(std::span<const uint8_t> bytes, uint64_t seed = 0);
Digest digest_of(std::string_view text);

// Spells a sequence of values as bytes, with no two sequences of the same types alike.
class Hasher {
 public:
  Hasher& add(int64_t number);
  Hasher& add(std::string_view text);
  Hasher& add(std::span<const uint8_t> bytes);
  Hasher& add(Digest digest);

  const std::string& bytes() const { return bytes_; }
  Digest digest() const { return digest_of(bytes_); }

 private:
  std::string bytes_;
};

}  // namespace levelmill
