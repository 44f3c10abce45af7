#include "calibrate/attempts.h"

#include <csv.h>
#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <optional>

#include "base/error.h"
#include "base/text.h"

namespace levelmill {
namespace {

struct CsvRow {
  size_t line = 0;  // on which it ends
  std::vector<std::string> cells;
};

struct Table {
  std::vector<CsvRow> rows;  // those that are not blank
  CsvRow open;
  size_t unclosed_line = 0;  // where the open row begins; 0 between rows
};

// From the first `most_lines` lines.
Table split_csv(std::string_view text, char delimiter, size_t most_lines) {
  Table table;
  const auto add_cell = [](void* bytes, size_t size, void* state) {
    const std::string_view cell(static_cast<const char*>(bytes), size);
    static_cast<Table*>(state)->open.cells.emplace_back(trimmed(cell));
  };
  const auto end_row = [](int /*terminator*/, void* state) {
    auto& [rows, open, unclosed_line] = *static_cast<Table*>(state);
    if (!std::ranges::all_of(open.cells, &std::string::empty)) rows.push_back(open);
    open.cells.clear();
    unclosed_line = 0;
  };
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_delim(&parser, delimiter);
  csv_set_space_func(&parser, [](unsigned char c) { return static_cast<int>(c == ' '); });
  while (!text.empty() && ++table.open.line <= most_lines) {
    size_t length = std::min(text.find_first_of("\r\n"), text.size() - 1) + 1;
    if (text.substr(length - 1).starts_with("\r\n")) ++length;
    if (table.unclosed_line == 0 && !trimmed(text.substr(0, length)).empty())
      table.unclosed_line = table.open.line;
    csv_parse(&parser, text.data(), length, add_cell, end_row, &table);
    text.remove_prefix(length);
  }
  // This ends the last row, unless a quoted cell is still open.
  csv_parse(&parser, "\n", 1, add_cell, end_row, &table);
  csv_free(&parser);
  return table;
}

enum Heading : uint8_t { kPlayer, kLevel, kSolved, kMoves, kSeconds, kHints, kUid, kRevision, kHeadings };
constexpr size_t kRequired = 3;
constexpr size_t kHeaderLines = 100;  // a header may have so much title above it

// In lower case, with only their letters. The first that a header has is taken.
constexpr std::pair<std::string_view, Heading> kHeadingNames[] = {
    {"player", kPlayer},   {"playername", kPlayer}, {"playerid", kPlayer}, {"levelid", kLevel},
    {"id", kLevel},        {"level", kLevel},       {"solved", kSolved},   {"moves", kMoves},
    {"seconds", kSeconds}, {"hints", kHints},       {"attemptuid", kUid},  {"revision", kRevision}};

using Header = std::array<std::optional<size_t>, kHeadings>;

std::string letters_of(std::string_view cell) {
  std::string letters = lower_case(cell);
  std::erase_if(letters, [](char c) { return c < 'a' || c > 'z'; });
  return letters;
}

std::optional<Header> as_header(const CsvRow& row, const std::string& file) {
  std::vector<std::string> names(row.cells.size());
  std::ranges::transform(row.cells, names.begin(), letters_of);
  Header header;
  std::string_view repeated;
  for (const auto& [name, heading] : kHeadingNames) {
    const auto found = std::ranges::find(names, name);
    if (header[heading] || found == names.end()) continue;
    header[heading] = found - names.begin();
    if (std::ranges::count(names, name) > 1) repeated = row.cells[*header[heading]];
  }
  if (std::count(header.begin(), header.begin() + kRequired, std::nullopt) > 0) return std::nullopt;
  if (repeated.empty()) return header;
  throw InputError(
      fmt::format("{}:{}: {}: two columns have this name; keep one", file, row.line, printable(repeated)));
}

// With a decimal point or a decimal comma.
std::optional<double> as_number(std::string cell) {
  std::ranges::replace(cell, ',', '.');
  double value = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  return error == std::errc() && end == cell.data() + cell.size() && std::isfinite(value)
             ? std::optional(value)
             : std::nullopt;
}

// A spreadsheet writes its truth values in its own language.
std::optional<bool> as_truth(const std::string& cell) {
  constexpr std::string_view kTrue[] = {"true", "yes", "y", "t", "wahr", "vrai", "verdadero", "vero", "waar"};
  constexpr std::string_view kFalse[] = {"false", "no", "n", "f", "falsch", "faux", "falso", "onwaar"};
  const std::string word = lower_case(cell);
  if (as_number(word) == 1.0 || std::ranges::count(kTrue, word) > 0) return true;
  if (as_number(word) == 0.0 || std::ranges::count(kFalse, word) > 0) return false;
  return std::nullopt;
}

// Equal for names that differ only in letter case, Unicode form or invisible characters.
std::string folded_name(std::string_view name) {
  const std::string text = valid_utf8(name);
  const std::unique_ptr<uint8_t, decltype(&std::free)> folded(
      utf8proc_NFKC_Casefold(reinterpret_cast<const uint8_t*>(text.c_str())), &std::free);
  if (!folded) throw std::bad_alloc();
  return std::string(trimmed(reinterpret_cast<const char*>(folded.get())));
}

bool is_id(std::string_view lower) {
  return lower.size() == 33 && lower[0] >= 'a' && lower[0] <= 'z' &&
         lower.find_first_not_of("0123456789abcdef", 1) == std::string_view::npos;
}

// A spreadsheet's own last row, which names no level.
bool is_summary(const CsvRow& row) {
  constexpr std::string_view kWords[] = {"total", "totals", "grandtotal", "sum", "average", "mean"};
  const auto first = std::ranges::find_if_not(row.cells, &std::string::empty);
  return std::ranges::count(kWords, letters_of(*first)) > 0 &&
         std::ranges::none_of(row.cells, is_id, lower_case);
}

Attempt read_attempt(const CsvRow& row, const Header& header, const std::string& file) {
  // An apostrophe in front makes a cell text. Some spreadsheets save it, and some do not.
  const auto cell = [&](Heading heading) {
    const std::string text =
        header[heading] && *header[heading] < row.cells.size() ? row.cells[*header[heading]] : "";
    return text.substr(text.starts_with('\'') ? 1 : 0);
  };
  const auto fail = [&](std::string_view column, Heading heading, std::string_view allowed) {
    throw InputError(fmt::format("{}:{}: {}: expected {}, not '{}'", file, row.line, column, allowed,
                                 printable(cell(heading))));
  };
  std::string level = lower_case(cell(kLevel));
  if (!is_id(level)) fail("level_id", kLevel, "a level's id, which is a letter and 32 hex digits");
  level[0] = static_cast<char>(level[0] - 'a' + 'A');
  const std::string player = folded_name(cell(kPlayer));
  if (player.empty()) fail("player", kPlayer, "a name on every row");
  const std::optional<bool> solved = as_truth(cell(kSolved));
  if (!solved) fail("solved", kSolved, "1 or 0, true or false, yes or no");
  const std::optional<double> hints = cell(kHints).empty() ? 0 : as_number(cell(kHints));
  if (!(hints >= 0)) fail("hints", kHints, "how many were used");
  return {{player, level, *solved, *hints, as_number(cell(kMoves)), as_number(cell(kSeconds))},
          lower_case(cell(kUid)),
          as_number(cell(kRevision)).value_or(0)};
}

}  // namespace

std::vector<SavedAttempts> parse_saves(std::string_view text, const std::string& file) {
  // The delimiter is the one that gives a header.
  for (const char delimiter : {',', ';', '\t', '|'}) {
    const auto is_header = [&](const CsvRow& row) { return as_header(row, file).has_value(); };
    if (std::ranges::none_of(split_csv(text, delimiter, kHeaderLines).rows, is_header)) continue;
    const Table table = split_csv(text, delimiter, SIZE_MAX);
    if (table.unclosed_line != 0) {
      throw InputError(
          fmt::format("{}:{}: a quotation mark opens a cell, and none closes it", file, table.unclosed_line));
    }
    std::vector<SavedAttempts> saves;
    std::optional<Header> header;
    for (const CsvRow& row : table.rows) {
      if (const std::optional<Header> another = as_header(row, file)) {
        header = another;
        saves.emplace_back();
      } else if (header && !is_summary(row)) {
        saves.back().push_back(read_attempt(row, *header, file));
      }
    }
    return saves;
  }
  throw InputError(
      fmt::format("{}:1: no header row names the columns player, level_id and solved. A playtest file is "
                  "CSV, as the player page saves it",
                  file));
}

}  // namespace levelmill
