// The sets of a pack that is put together from levels of many origins.
#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "pack/format.h"

namespace levelmill {

struct NewSet {
  SetHeader header;
  SetTables tables;
  std::map<std::string, size_t> frame_indexes;

  // The frame's place in `tables`, to which a new one is added.
  size_t frame_index(const std::string& frame);
};

class NewSets {
 public:
  // Levels that agree in all three share a set. One that shares only the name gets a suffix.
  size_t index_for(const std::string& name, const std::string& game, const std::string& model);

  size_t size() const { return sets_.size(); }
  NewSet& operator[](size_t index) { return sets_[index]; }
  const NewSet& operator[](size_t index) const { return sets_[index]; }

 private:
  std::vector<NewSet> sets_;
  std::map<std::tuple<std::string, std::string, std::string>, size_t> indexes_;
  std::set<std::string> names_;
};

}  // namespace levelmill
