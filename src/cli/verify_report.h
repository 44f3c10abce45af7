// What `verify` tells people: sentences for one level, and a table for several.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/json_writer.h"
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

// One line: the level, its true results and its verdict.
void write_checked(Checked checked, JsonWriter& out);
std::string checked_json(Checked checked);

// A level's line of the table, which any thread can make.
struct VerdictRow {
  // With `may_be_alone`, the judgement has all its sentences.
  VerdictRow(Checked&& level, bool shows_rule_change, bool may_be_alone);

  std::vector<std::string> cells;  // the last is its layouts
  bool counts_layouts;
  std::unique_ptr<Checked> checked;  // where more than the cells may be shown
};

class VerdictTable {
 public:
  explicit VerdictTable(bool shows_rule_change) : shows_rule_change_(shows_rule_change) {}

  void add(VerdictRow row);
  // Prints what is left. A single level gets sentences in place of a table.
  void finish();

 private:
  void flush();

  bool shows_rule_change_;
  bool flushed_ = false;
  std::vector<VerdictRow> waiting_;
};

}  // namespace levelmill::cli
