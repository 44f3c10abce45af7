// Reading a line of JSON that differs little from an earlier one, with no Value.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "levels/record.h"

namespace levelmill {

// Lines are alike where they have the same keys in the same order, and differ only in the board, in the
// claims `solvable`, score, `solutions` and `solution`, in plain labels, and in what is passed over.
class LikeLines {
 public:
  LikeLines();
  LikeLines(const LikeLines&) = delete;
  LikeLines& operator=(const LikeLines&) = delete;
  ~LikeLines();

  // read_record() has made `record` of `keys`. They become the pattern, where the game has a LikeReader.
  void learn(const Value& keys, const Record& record);
  // What read_record() would give. None for a line that is unlike the pattern or has a fault, and from then
  // on until the next pattern, so that few lines are parsed twice.
  std::optional<Record> read(std::string_view text, const std::string& file, uint32_t line);

 private:
  class Pattern;
  std::unique_ptr<Pattern> pattern_;
};

}  // namespace levelmill
