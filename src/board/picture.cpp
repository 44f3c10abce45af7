#include "board/picture.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace levelmill {
namespace {

// The whole UTF-8 character that `text` starts with.
std::string_view first_character(std::string_view text) {
  size_t length = 1;
  while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length;
  return text.substr(0, length);
}

}  // namespace

void Picture::fail(const Field& field, size_t row, std::string_view message) const {
  (row < lines.size() ? field.at_line(lines[row]) : field).fail(message);
}

Picture read_picture(const Field& field, std::string_view symbols, std::string_view described) {
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  Picture picture;
  int total = 0;
  for (const Field& part : field.one_or_many()) {
    const auto* text = part.value().as<std::string>();
    if (text == nullptr) part.fail("expected a picture: a multi-line string, or a list of rows in quotes");
    // Counted back from the closing quotes, since TOML drops a line break right after the opening ones.
    int64_t line = int64_t{part.value().last_line} - std::ranges::count(*text, '\n');
    bool row_open = false;
    for (std::string_view rest = *text; !rest.empty();) {
      const std::string_view symbol = first_character(rest);
      rest.remove_prefix(symbol.size());
      if (symbol == "\n") ++line;
      if (symbol == "\n" || symbol == "\r") row_open = false;
      if (trimmed(symbol).empty() || symbol == kNoBreakSpace) continue;
      if (!row_open) {
        picture.rows.emplace_back();
        picture.lines.push_back(static_cast<uint32_t>(std::max<int64_t>(line, part.line())));
        row_open = true;
      }
      const size_t row = picture.rows.size() - 1;
      if (symbol.size() > 1 || symbols.find(symbol) == std::string_view::npos) {
        picture.fail(field, row,
                     fmt::format("'{}' in row {} is not allowed; use {}", printable(symbol), row, described));
      }
      if (++total > kMaxPictureSymbols) {
        field.fail(fmt::format("the picture is too large; the limit is {} cells, and {} symbols with padding",
                               kMaxCells, kMaxPictureSymbols));
      }
      picture.rows.back() += symbol;
    }
  }
  if (picture.rows.empty()) field.fail("the picture is empty");
  return picture;
}

}  // namespace levelmill
