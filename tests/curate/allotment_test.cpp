#include "curate/allotment.h"

#include <gtest/gtest.h>

namespace levelmill {
namespace {

Supply supply_of(std::initializer_list<std::pair<int, uint64_t>> counts) {
  Supply supply{};
  for (const auto& [difficulty, count] : counts) supply[difficulty] = count;
  return supply;
}

TEST(Allotment, GivesEachTargetTheNearestDifficulty) {
  EXPECT_EQ(allot(std::vector{50, 10, 50, 90}, supply_of({{12, 5}, {50, 1}, {53, 1}, {70, 5}})),
            (std::vector{50, 12, 53, 70}));
}

TEST(Allotment, KeepsARampRisingWhereThePoolRunsOut) {
  EXPECT_EQ(allot(std::vector{30, 60, 90}, supply_of({{10, 1}, {20, 1}, {30, 1}})),
            (std::vector{10, 20, 30}));
}

TEST(Allotment, LeavesOutThinTails) {
  const Supply supply = supply_of({{0, 1}, {20, 500}, {80, 500}, {100, 2}});
  EXPECT_EQ(well_supplied(supply, 100), (Range{20, 80}));
  EXPECT_EQ(well_supplied(supply, 2), (Range{20, 100}));
}

}  // namespace
}  // namespace levelmill
