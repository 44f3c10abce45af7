#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelmill {

// An exact count of any size. For results, not for inner loops.
class Count {
 public:
  static constexpr size_t kMaxDigits = 8192;

  Count(uint64_t value = 0) : small_(value) {}
  // Least significant first.
  static Count from_words(std::span<const uint64_t> words);
  static Count from_bytes(std::span<const uint8_t> bytes);
  // Decimal digits only, up to kMaxDigits.
  static std::optional<Count> parse(std::string_view digits);

  std::string to_string() const;
  // Little-endian, padded with zeros. `bytes` holds at least bits() bits.
  void to_bytes(std::span<uint8_t> bytes) const;
  // Least significant first, and the last is not 0.
  std::span<const uint64_t> words() const {
    return large_.empty() ? std::span(&small_, small_ != 0 ? 1 : 0) : large_;
  }
  size_t bits() const;
  // The value, or INT64_MAX where it is larger: for comparing with a Range.
  int64_t saturated() const;

  Count& operator+=(const Count& other);
  Count& operator*=(const Count& other);
  Count& operator/=(const Count& other);  // rounds down
  friend Count operator+(Count a, const Count& b) { return a += b; }
  friend Count operator*(Count a, const Count& b) { return a *= b; }
  friend Count operator/(Count a, const Count& b) { return a /= b; }
  bool operator==(const Count& other) const = default;
  std::strong_ordering operator<=>(const Count& other) const;

 private:
  // Most counts fit in a word, and take no other memory. The one of these that is not in use is 0 or empty.
  uint64_t small_;
  std::vector<uint64_t> large_;
};

}  // namespace levelmill
