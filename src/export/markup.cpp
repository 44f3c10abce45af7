#include "export/markup.h"

#include "base/text.h"

namespace levelmill {

std::string escape_markup(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> kEscapes[] = {
      {"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"},        {"\"", "&quot;"},
      {"\n", " "},    {"\t", " "},   {"\uFFFE", "\uFFFD"}, {"\uFFFF", "\uFFFD"}};
  const std::string valid = valid_utf8(text);
  std::string_view rest = valid;
  std::string result;
  while (!rest.empty()) {
    std::pair<std::string_view, std::string_view> step{rest.substr(0, 1), rest.substr(0, 1)};
    if (static_cast<unsigned char>(rest[0]) < ' ') step.second = "\uFFFD";
    for (const auto& escape : kEscapes) {
      if (rest.starts_with(escape.first)) step = escape;
    }
    result += step.second;
    rest.remove_prefix(step.first.size());
  }
  return result;
}

}  // namespace levelmill
