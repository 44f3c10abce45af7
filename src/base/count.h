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

  Count(uint64_t value = 0);
  // Least significant first.
  static Count from_words(std::span<const uint64_t> words);
  static Count from_bytes(std::span<const uint8_t> bytes);
  // Decimal digits only, up to kMaxDigits.
  static std::optional<Count> parse(std::string_view digits);

  std::string to_string() const;
  // Little-endian, padded with zeros. `bytes` holds at least bits() bits.
  void to_bytes(std::span<uint8_t> bytes) const;
  std::span<const uint64_t> words() const { return words_; }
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
  std::vector<uint64_t> words_;  // least significant first, and the last is not 0
};

}  // namespace levelmill
