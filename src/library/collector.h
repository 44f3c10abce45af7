#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/output_file.h"
#include "levels/record.h"
#include "pack/format.h"

namespace levelmill {

// `wanted`, or else with a suffix that makes it differ from every name in `taken`.
std::string free_set_name(const std::string& wanted, std::string_view game,
                          std::span<const std::string> taken);

// Gathers solved, rated levels of any games and rules in memory, as narrow rows, and writes them as a pack.
class Collector {
 public:
  // The record has an estimate. It joins the set that its `set` label names, or else its game's. Levels of
  // another game or model than that set's get a set of their own. Throws InputError for a `set` that is no
  // set's name.
  void add(const Record& record);

  // Fills in the header's version. With the command "curate", readers give the levels by their `order` label.
  void publish(const OutputFile& output, PackHeader header) const;

 private:
  struct Set {
    std::string wanted_name;
    SetHeader header;
    SetTables tables;
    std::map<std::string, size_t> frame_indexes;
    Rows rows;
  };
  Set& set_for(const Record& record);

  std::vector<Set> sets_;
};

}  // namespace levelmill
