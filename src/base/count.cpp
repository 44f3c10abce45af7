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

Count::Count(uint64_t value) {
  if (value != 0) words_.push_back(value);
}

Count Count::from_words(std::span<const uint64_t> words) {
  while (!words.empty() && words.back() == 0) words = words.first(words.size() - 1);
  Count count;
  count.words_.assign(words.begin(), words.end());
  return count;
}

Count Count::from_bytes(std::span<const uint8_t> bytes) {
  while (!bytes.empty() && bytes.back() == 0) bytes = bytes.first(bytes.size() - 1);
  Count count;
  count.words_ = std::vector<uint64_t>((bytes.size() + 7) / 8);
  if (!bytes.empty()) std::memcpy(count.words_.data(), bytes.data(), bytes.size());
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

std::string Count::to_string() const {
  if (words_.size() > 1) return to_big(*this).str();
  return std::to_string(words_.empty() ? 0 : words_[0]);
}

void Count::to_bytes(std::span<uint8_t> bytes) const {
  assert(bits() <= bytes.size() * 8);
  std::ranges::fill(bytes, 0);
  if (!words_.empty()) std::memcpy(bytes.data(), words_.data(), std::min(bytes.size(), words_.size() * 8));
}

size_t Count::bits() const {
  return words_.empty() ? 0 : words_.size() * 64 - std::countl_zero(words_.back());
}

int64_t Count::saturated() const {
  if (bits() > 63) return INT64_MAX;
  return words_.empty() ? 0 : static_cast<int64_t>(words_[0]);
}

Count& Count::operator+=(const Count& other) { return *this = from_big(to_big(*this) + to_big(other)); }
Count& Count::operator*=(const Count& other) { return *this = from_big(to_big(*this) * to_big(other)); }
Count& Count::operator/=(const Count& other) { return *this = from_big(to_big(*this) / to_big(other)); }

std::strong_ordering Count::operator<=>(const Count& other) const {
  if (words_.size() != other.words_.size()) return words_.size() <=> other.words_.size();
  return std::lexicographical_compare_three_way(words_.rbegin(), words_.rend(), other.words_.rbegin(),
                                                other.words_.rend());
}

}  // namespace levelmill
