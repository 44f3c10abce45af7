// What `verify` tells people: sentences for one level, and a table for several.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "levels/solving.h"
#include "levels/verdict.h"

namespace levelmill::cli {

struct Checked {
  Solved solved;
  Judgement judgement;
  std::optional<Answer> before;  // under the level's own rules, where --rules replaces them
};

// Its findings in sentences, with a picture where a claim is beaten or `always_draw`.
std::string findings_text(const Checked& checked, bool always_draw);

// The level, its true results and its verdict.
Value print_checked(const Checked& checked);

class VerdictTable {
 public:
  explicit VerdictTable(bool shows_rule_change) : shows_rule_change_(shows_rule_change) {}

  void add(Checked checked);
  // Prints what is left. A single level gets sentences in place of a table.
  void finish();

 private:
  void flush();

  bool shows_rule_change_;
  bool flushed_ = false;
  std::vector<Checked> waiting_;
};

}  // namespace levelmill::cli
