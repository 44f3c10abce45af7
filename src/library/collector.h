#pragma once

#include <string>
#include <vector>

#include "base/output_file.h"
#include "levels/record.h"
#include "library/new_sets.h"
#include "library/packed_levels.h"

namespace levelmill {

// Gathers solved, rated levels of any games and rules in memory, as narrow rows, and writes them as a pack.
class Collector {
 public:
  // The record has an estimate. It joins the set that its `set` label names, or else its game's. Levels of
  // another game or model than that set's get a set of their own. Throws InputError for a `set` that is no
  // set's name.
  void add(const Record& record);
  // The same for these of the levels, in this order.
  void add(const PackedLevels& levels, std::span<const size_t> chosen);

  // Fills in the header's version. With the command "curate", readers give the levels by their `order` label.
  void publish(const OutputFile& output, PackHeader header) const;

 private:
  NewSets sets_;
  std::vector<Rows> rows_;  // by set
};

}  // namespace levelmill
