// The hash of a key of a few words, for an IndexTable.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace levelmill {

template <class Word>
constexpr uint64_t hash_words(const Word* words, size_t count) {
  constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
  uint64_t hash = 1;
  for (size_t i = 0; i < count; ++i) hash = (std::rotl(hash, 29) ^ static_cast<uint64_t>(words[i])) * kOdd;
  return (hash ^ hash >> 32) * kOdd;
}

}  // namespace levelmill
