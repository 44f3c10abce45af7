#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "base/key_hash.h"
#include "base/open_table.h"

namespace levelmill::lights::ordered {

// Numbers keys of a fixed number of words, from 0, in the order that they come.
class KeyTable {
 public:
  explicit KeyTable(size_t words) : words_(words) { clear(); }

  void clear() {
    keys_.clear();
    size_ = 0;
    room_ = kFirstRoom;
    index_.reset(room_);
  }

  size_t size() const { return size_; }
  // Valid until the next insert().
  std::span<const uint64_t> key(size_t number) const { return {&keys_[number * words_], words_}; }

  // How many keys fit in `bytes`, each with a value of `value_bytes`. A vector that doubles holds up to three
  // times its contents while it moves, and the index up to four slots a key, or six while it moves.
  size_t capacity_in(uint64_t bytes, size_t value_bytes) const {
    return std::min<uint64_t>(bytes / (3 * (8 * words_ + value_bytes) + 24), UINT32_MAX / 2);
  }

  // The key's number, and whether it is new.
  std::pair<uint32_t, bool> insert(std::span<const uint64_t> wanted) {
    if (size_ == room_) grow();
    const uint32_t number = index_.find_or_add(hash(wanted), size_, [&](uint32_t held) {
      const uint64_t* words = &keys_[held * words_];
      for (size_t i = 0; i < wanted.size(); ++i) {
        if (words[i] != wanted[i]) return false;
      }
      return true;
    });
    if (number != size_) return {number, false};
    for (const uint64_t word : wanted) keys_.push_back(word);
    return {size_++, true};
  }

 private:
  static constexpr size_t kFirstRoom = 64;

  static uint64_t hash(std::span<const uint64_t> words) { return hash_words(words.data(), words.size()); }

  void grow() {
    room_ *= 2;
    index_.reset(room_);
    for (uint32_t number = 0; number < size_; ++number)
      index_.find_or_add(hash(key(number)), number, [](uint32_t) { return false; });
  }

  size_t words_;
  std::vector<uint64_t> keys_;
  uint32_t size_ = 0;
  size_t room_ = 0;
  IndexTable index_;
};

}  // namespace levelmill::lights::ordered
