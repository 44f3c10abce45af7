#include "games/cards/rating/patterns.h"

#include <vector>

namespace levelmill::cards {
namespace {

std::vector<Pattern> in_each_phase(std::initializer_list<Pattern> patterns) {
  std::vector<Pattern> all;
  for (Pattern pattern : patterns) {
    for (; pattern.phase < pattern.period; ++pattern.phase) all.push_back(pattern);
  }
  return all;
}

}  // namespace

std::span<const Pattern> patterns_of(Grid grid) {
  // The checkerboard; every second row or column; every third row, column or diagonal.
  static const std::vector<Pattern> square = in_each_phase({{{1, 1}},
                                                            {{1, 0}},
                                                            {{0, 1}},
                                                            {.across = {1, 0}, .period = 3},
                                                            {.across = {0, 1}, .period = 3},
                                                            {.across = {1, 1}, .period = 3}});
  // One cell in three, no two of which touch; every second line, in each of three directions.
  static const std::vector<Pattern> hex = in_each_phase({{.across = {0, 1}, .period = 3},
                                                         {.across = {1, 0}, .width = 3},
                                                         {.across = {1, 3}, .width = 6},
                                                         {.across = {1, -3}, .width = 6}});
  // Those that point as cell 0 does have a y that 3 divides. The others all lie one above that, or all one
  // below.
  static const std::vector<Pattern> triangle = in_each_phase({{.across = {1, 0}, .period = 3},
                                                              {.across = {1, 0}, .offset = 1, .width = 3},
                                                              {.across = {1, 3}, .offset = 2, .width = 6},
                                                              {.across = {1, -3}, .offset = 2, .width = 6}});
  return grid == Grid::square ? square : grid == Grid::hex ? hex : triangle;
}

}  // namespace levelmill::cards
