// Solved, rated levels as rows, before they are given their places in a pack. Any thread can make some.
#pragma once

#include <string>
#include <vector>

#include "levels/record.h"

namespace levelmill {

class PackedLevels {
 public:
  // Levels with one set, model, frame and schema.
  struct Group {
    // With the level's frame, all that level_schema() looks at.
    struct Shape {
      const Game* game;
      const Model* model;
      size_t score_bytes;
      size_t solutions_bytes;
      bool unproven;
      bool explained;
      bool operator==(const Shape&) const = default;
    };

    Shape shape;
    std::string set;
    std::string model;
    std::string frame;
    int format_version;
    Rows rows;
    size_t size = 0;  // the rows in use; zeros follow
  };

  // Labels that fit a column go there, and the rest into the set's table.
  struct Labels {
    std::vector<std::pair<std::string_view, std::string>> texts;
    std::vector<std::pair<std::string_view, uint64_t>> numbers;
    std::string rest;  // as JSON, or empty
  };

  struct Entry {
    size_t group;
    size_t row;
    Labels labels;
  };

  // Gives its index. The record has an estimate. Throws InputError for a `set` that is no set's name, or a
  // solution that a row cannot hold. `known_id` has been worked out for its level.
  size_t add(const Record& record, std::optional<Digest> known_id = std::nullopt);

  const Entry& operator[](size_t index) const { return entries_[index]; }
  const Group& group(size_t index) const { return groups_[index]; }
  Digest id(size_t index) const;

 private:
  size_t group_for(const Record& record);

  std::vector<Group> groups_;
  std::vector<Entry> entries_;
  std::shared_ptr<const Level> last_level_;  // whose frame is that of the last group used
  size_t last_group_ = 0;
};

}  // namespace levelmill
