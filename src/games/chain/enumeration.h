// Numbers every layout that a recipe allows, renamings aside, so that a small space can be walked in full.
#pragma once

#include <optional>
#include <vector>

#include "games/chain/recipe.h"

namespace levelmill::chain {

class Enumeration {
 public:
  explicit Enumeration(const Recipe& recipe);

  // UINT64_MAX where it is that or more.
  uint64_t size() const { return size_; }
  // None for a number that stands for no layout. `index` is under size(), which is under UINT64_MAX.
  std::optional<Layout> layout(uint64_t index) const;

 private:
  // table[i][k]: the ways to choose from item i on, given k. For orbits, k pieces are still wanted; for
  // values, k are in use.
  using Table = std::vector<std::vector<uint64_t>>;

  struct Part {
    Form form;
    Table orbits;
    std::array<Table, 2> values;  // by Trait
    uint64_t starts = 1;
    uint64_t size = 0;
  };

  const Recipe& recipe_;
  std::vector<Part> parts_;
  uint64_t size_ = 0;
};

}  // namespace levelmill::chain
