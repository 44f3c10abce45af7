#pragma once

#include <deque>
#include <optional>
#include <string>

#include "base/digest.h"
#include "base/open_table.h"

namespace levelmill {

// The name under which each id first came, in about 40 bytes beyond that name.
class FirstSeen {
 public:
  size_t size() const { return entries_.size(); }

  std::optional<std::string_view> find(Digest id) const {
    const uint32_t slot = slot_of(id);
    if (slot == 0) return std::nullopt;
    const size_t begin = slot == 1 ? 0 : entries_[slot - 2].name_end;
    return std::string_view(names_).substr(begin, entries_[slot - 1].name_end - begin);
  }

  void prefetch(Digest id) const { __builtin_prefetch(OpenTable<uint32_t>(slots_).home(id.high)); }

  // `id` is new.
  void add(Digest id, std::string_view name) {
    if (2 * entries_.size() >= slots_.size()) grow();
    names_ += name;
    entries_.push_back({id, names_.size()});
    slot_of(id) = entries_.size();
  }

 private:
  struct Entry {
    Digest id;
    size_t name_end;
  };

  uint32_t& slot_of(Digest id) const {
    return OpenTable<uint32_t>(slots_).find(id.high,
                                            [&](uint32_t held) { return entries_[held - 1].id == id; });
  }

  void grow() {
    slots_.assign(4 * slots_.size(), 0);
    uint32_t number = 0;
    for (const Entry& entry : entries_)
      OpenTable<uint32_t>(slots_).find(entry.id.high, [](uint32_t) { return false; }) = ++number;
  }

  std::deque<Entry> entries_;
  std::string names_;
  mutable std::vector<uint32_t> slots_ = std::vector<uint32_t>(16);  // 1 + an index, or 0
};

}  // namespace levelmill
