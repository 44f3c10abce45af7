// What a set must satisfy for any reader to use it. docs/packs.md gives the columns.
#pragma once

#include <span>

#include "games/game.h"
#include "pack/reader.h"

namespace levelmill {

// Each check throws InputError with the fault alone: "the column board is missing".
class SetCheck {
 public:
  // Checks the types of all columns. It reads every frame, to learn which columns the game needs.
  SetCheck(const SetHeader& header, std::span<const OtherMember> others, const SetTables& tables,
           const Game& game, const Model& model);

  // The highest Level::pack_format() of its frames.
  int format_version() const { return format_version_; }
  // Whether the column is one of the format's, and not a user's own.
  bool knows(std::string_view column) const;
  // Whether check_rows() reads it.
  bool has_range(std::string_view column) const;
  // `first` is the number of the first row in its set.
  void check_rows(const Rows& rows, uint64_t first) const;
  // The first of the game's columns in which the row has bits where its frame has no use for any; or empty.
  // The row has passed check_rows().
  std::string_view column_with_stray_bits(RowReader row) const;
  // Whether any frame leaves a byte of those columns unused.
  bool has_padding() const { return has_padding_; }

 private:
  enum class Form : uint8_t { exact, bytes, number, count, text };
  struct Rule {
    Column column;  // for Form::bytes, the narrowest that will do
    Form form;
    bool required;
    uint64_t most = UINT64_MAX;

    bool has_range() const { return most < UINT64_MAX; }
    bool admits(const Column& found) const;
  };
  const Rule* rule_for(std::string_view column) const;

  // The bytes of a column, from `first` on, that only other frames use.
  struct Padding {
    std::string column;
    size_t first;
  };
  // Of `stored`, for a frame that needs the columns `used`. `own` are those that any frame needs.
  static std::vector<Padding> padding_of(const Schema& used, const Schema& own, const Schema& stored);

  std::vector<Rule> rules_;
  std::vector<std::vector<Padding>> paddings_;  // by frame
  bool has_padding_ = false;
  int format_version_ = 1;
};

}  // namespace levelmill
