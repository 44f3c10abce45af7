// The one file that includes Boost.Multiprecision, which is slow to compile.
#include "base/count.h"

#include <algorithm>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <cassert>
#include <charconv>
#include <cstring>

namespace levelmill {
namespace {

using Big =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

Big to_big(const Count& count) {
  Big big;
  if (count.bits() > 0) import_bits(big, count.words().begin(), count.words().end(), 64, false);
  return big;
}

Count from_big(const Big& big) {
  std::vector<uint64_t> words;
  export_bits(big, std::back_inserter(words), 64, false);
  return Count::from_words(words);
}

}  // namespace

Count Count::from_words(std::span<const uint64_t> words) {
  return from_bytes({reinterpret_cast<const uint8_t*>(words.data()), words.size_bytes()});
}

Count Count::from_bytes(std::span<const uint8_t> bytes) {
  while (!bytes.empty() && bytes.back() == 0) bytes = bytes.first(bytes.size() - 1);
  Count count;
  if (bytes.size() > sizeof small_) count.large_.resize((bytes.size() + 7) / 8);
  if (!bytes.empty())
    std::memcpy(count.large_.empty() ? &count.small_ : count.large_.data(), bytes.data(), bytes.size());
  return count;
}

std::optional<Count> Count::parse(std::string_view digits) {
  if (digits.empty() || digits.size() > kMaxDigits) return std::nullopt;
  if (uint64_t word = 0; std::from_chars(digits.begin(), digits.end(), word) ==
                         std::from_chars_result{digits.end(), std::errc()})
    return word;
  if (digits.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  // Boost would read a leading zero as octal.
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size() - 1));
  return from_big(Big(std::string(digits)));
}

std::string Count::to_string() const { return large_.empty() ? std::to_string(small_) : to_big(*this).str(); }

void Count::to_bytes(std::span<uint8_t> bytes) const {
  assert(bits() <= bytes.size() * 8);
  std::ranges::fill(bytes, 0);
  if (!words().empty())
    std::memcpy(bytes.data(), words().data(), std::min(bytes.size(), words().size_bytes()));
}

size_t Count::bits() const {
  return words().empty() ? 0 : words().size() * 64 - std::countl_zero(words().back());
}

int64_t Count::saturated() const { return bits() > 63 ? INT64_MAX : static_cast<int64_t>(small_); }

Count& Count::operator+=(const Count& other) { return *this = from_big(to_big(*this) + to_big(other)); }
Count& Count::operator*=(const Count& other) { return *this = from_big(to_big(*this) * to_big(other)); }
Count& Count::operator/=(const Count& other) { return *this = from_big(to_big(*this) / to_big(other)); }

std::strong_ordering Count::operator<=>(const Count& other) const {
  if (large_.size() != other.large_.size()) return large_.size() <=> other.large_.size();
  if (large_.empty()) return small_ <=> other.small_;
  return std::lexicographical_compare_three_way(large_.rbegin(), large_.rend(), other.large_.rbegin(),
                                                other.large_.rend());
}

}  // namespace levelmill
