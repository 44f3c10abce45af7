#include "export/row_lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/outline.h"
#include "games/bulk.h"
#include "games/registry.h"
#include "games/storage.h"
#include "levels/record_json.h"

namespace levelmill {

// What like rows differ in. Each is a column and a key of one name.
enum class RowPart : uint8_t { id, board, solution, score, count, difficulty, features };

namespace {

// A pattern costs about as much as a dozen lines from records.
constexpr size_t kFewestLikeRows = 16;
constexpr size_t kMostPatternAttempts = 6;

std::optional<RowPart> row_part_named(std::string_view name, const Game& game) {
  const std::array<std::string_view, 7> names{
      column::kId,         "board",          "solution", game.score_key, column::kSolutions,
      column::kDifficulty, column::kFeatures};
  const auto index = static_cast<size_t>(std::ranges::find(names, name) - names.begin());
  return index < names.size() ? std::optional(static_cast<RowPart>(index)) : std::nullopt;
}

}  // namespace

// Tells the rows that are like one row.
class RowLikeness {
 public:
  RowLikeness(RowReader row, const Game& game) : row_(row.index) {
    for (const Column& column : row.rows.schema()) {
      if (!row_part_named(column.name, game)) shared_.push_back(row.rows.column(column.name));
    }
  }

  bool holds_for(size_t row) const {
    return std::ranges::all_of(shared_,
                               [&](auto column) { return std::ranges::equal(column[row], column[row_]); });
  }

 private:
  size_t row_;
  std::vector<ColumnSpan<const uint8_t>> shared_;
};

class RowLines::Pattern {
 public:
  Pattern(const Record& record, const Rows& rows, std::string_view line, RowLikeness likeness,
          std::unique_ptr<RowPrinter> printer)
      : game_(record.game),
        estimate_{record.estimate.value().model},
        likeness_(std::move(likeness)),
        printer_(std::move(printer)),
        ids_(rows.column(column::kId)),
        scores_(rows.column(game_->score_key)),
        counts_(rows.column(column::kSolutions)),
        difficulties_(rows.column(column::kDifficulty)),
        features_(rows.column(column::kFeatures)) {
    for (const Outline& entry : outline_json(line).items) {
      if (const std::optional<RowPart> part = row_part_named(entry.name, *game_)) {
        pieces_.push_back({std::exchange(ending_, ""), entry.name, *part});
      } else {
        if (!ending_.empty()) ending_ += ',';
        ending_ += line.substr(entry.key.begin, entry.value.end - entry.key.begin);
      }
    }
  }

  bool write(size_t row, JsonWriter& out) {
    if (!likeness_.holds_for(row) || printer_->replay(row) != score_at(scores_, row)) return false;
    out.begin_table();
    for (const Piece& piece : pieces_) {
      out.json(piece.shared);
      write_part(piece.part, row, out.plain_key(piece.key));
    }
    out.json(ending_);
    out.end_table();
    out.end_line();
    return true;
  }

 private:
  struct Piece {
    std::string shared;  // the entries before the key
    std::string key;
    RowPart part;
  };

  void write_part(RowPart part, size_t row, JsonWriter& out) {
    switch (part) {
      case RowPart::id:
        return write_id(*game_, id_at(ids_, row), out);
      case RowPart::board:
        return printer_->write_board(out);
      case RowPart::solution:
        return printer_->write_solution(out);
      case RowPart::score:
        return out.integer(score_at(scores_, row));
      case RowPart::count: {
        const fmt::format_int digits(counts_.number(row));
        return out.plain_text({digits.data(), digits.size()});
      }
      case RowPart::difficulty:
        return out.integer(difficulties_[row][0]);
      case RowPart::features:
        std::copy_n(features_[row].begin(), std::min(features_.stride, kMaxFeatures),
                    estimate_.features.begin());
        return write_features(estimate_, out);
    }
  }

  const Game* game_;
  Estimate estimate_;
  RowLikeness likeness_;
  std::unique_ptr<RowPrinter> printer_;
  ColumnSpan<const uint8_t> ids_;
  ColumnSpan<const uint8_t> scores_;
  ColumnSpan<const uint8_t> counts_;
  ColumnSpan<const uint8_t> difficulties_;
  ColumnSpan<const uint8_t> features_;
  std::vector<Piece> pieces_;
  std::string ending_;  // the entries after the last piece
};

RowLines::RowLines(const Batch& batch) : batch_(batch) {}
RowLines::~RowLines() = default;

void RowLines::learn(size_t index, const Record& record, std::string_view line) {
  if (!batch_.row || batch_.size - index <= kFewestLikeRows || ++attempts_ > kMostPatternAttempts) return;
  const BulkHooks* hooks = bulk_hooks(*record.game);
  const RowReader row = batch_.row(index);
  const bool has_plain_count = record.answer.solutions && row[column::kSolutions].size() <= sizeof(uint64_t);
  if (hooks == nullptr || hooks->row_printer == nullptr || !has_plain_count) return;
  RowLikeness likeness(row, *record.game);
  size_t alike = 0;
  for (size_t next = index + 1; next < batch_.size && alike < kFewestLikeRows; ++next)
    alike += likeness.holds_for(batch_.row(next).index) ? 1 : 0;
  if (alike < kFewestLikeRows) return;
  if (std::unique_ptr<RowPrinter> printer = hooks->row_printer(record.level, row.rows))
    patterns_.emplace_back(record, row.rows, line, std::move(likeness), std::move(printer));
}

bool RowLines::write(size_t index, JsonWriter& out) {
  if (patterns_.empty()) return false;
  const size_t row = batch_.row(index).index;
  return std::ranges::any_of(patterns_, [&](Pattern& pattern) { return pattern.write(row, out); });
}

}  // namespace levelmill
