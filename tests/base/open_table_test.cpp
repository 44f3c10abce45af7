#include "base/open_table.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "base/random.h"

namespace levelmill {
namespace {

TEST(IndexTable, FindsWhatALinearSearchFindsHoweverPoorTheHash) {
  Random random(1);
  IndexTable table;
  // All in the first slot, all in the last, and well spread.
  for (const auto& [factor, offset] :
       {std::pair<uint64_t, uint64_t>{0, 0}, {0, UINT64_MAX}, {0x9E3779B97F4A7C15, 0}}) {
    table.reset(100);
    std::vector<uint64_t> keys;
    for (int i = 0; i < 1000; ++i) {
      const uint64_t key = random.below(100);
      const uint32_t index = table.find_or_add(key * factor + offset, static_cast<uint32_t>(keys.size()),
                                               [&](uint32_t held) { return keys[held] == key; });
      ASSERT_EQ(index, std::ranges::find(keys, key) - keys.begin());
      if (index == keys.size()) keys.push_back(key);
    }
  }
}

}  // namespace
}  // namespace levelmill
