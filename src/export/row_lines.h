// JSON Lines straight from a pack's rows, with no Record.
#pragma once

#include <memory>
#include <vector>

#include "base/json_writer.h"
#include "levels/source.h"

namespace levelmill {

// Rows are alike where they differ only in id, board, solution, score, count, difficulty and features. The
// line of one, written from its record, is the pattern for the others.
class RowLines {
 public:
  // The batch outlives it.
  explicit RowLines(const Batch& batch);
  RowLines(const RowLines&) = delete;
  RowLines& operator=(const RowLines&) = delete;
  ~RowLines();

  // `line` has been written for `record`, which is the batch's at `index`.
  void learn(size_t index, const Record& record, std::string_view line);
  // Replays the solution and writes the line. False, with nothing written, where the row has no pattern or
  // has a fault.
  bool write(size_t index, JsonWriter& out);

 private:
  class Pattern;

  const Batch& batch_;
  std::vector<Pattern> patterns_;
  size_t attempts_ = 0;
};

}  // namespace levelmill
