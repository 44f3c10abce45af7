// The player page: one HTML file that needs nothing else.
#include <map>

#include "export/format.h"
#include "export/markup.h"
#include "levels/explaining.h"

namespace levelmill {
namespace embedded {
extern const std::string_view art_svg, page_html, page_css, page_js;
}  // namespace embedded
namespace {

constexpr uint64_t kMostPageLevels = 50'000;
// An explanation takes some kilobytes, many times what its level does.
constexpr uint64_t kMostExplainedLevels = 5'000;

// As page/types.d.ts describes it. With no answers the page still needs the score to aim for.
Value page_level(const Record& record, Answers answers) {
  Value keys = print_record(record);
  for (const std::string_view key :
       {"meta", "split", "solvable", "solutions", "solutions_at_least", "proven", "model", "techniques"}) {
    keys.erase(key);
  }
  if (answers == Answers::left_out) keys.erase("solution");
  for (const std::string_view key : {"name", "set", "chapter", "order", "date"}) {
    if (keys.find(key) != nullptr) keys.set(key, label_text(record, key));
  }
  keys.set("spelling", Hasher().add(to_json(record.level->keys())).digest().hex().substr(0, 8));
  return keys;
}

// JSON inside a script element, where only '<' could end it or open a comment.
std::string level_data(const ExportRequest& request) {
  const bool explained =
      request.answers == Answers::included && count_levels(request) <= kMostExplainedLevels;
  const auto item = [&](Record record) {
    Value keys = page_level(record, request.answers);
    if (const std::optional<Explanation> explanation = explained ? explain_record(record) : std::nullopt)
      keys.set("steps", print_steps(*record.game, *explanation));
    std::string text = "\n";
    for (const char c : to_json(keys)) text += c == '<' ? "\\u003c" : std::string_view(&c, 1);
    return text + ',';
  };
  std::string data = "[";
  stream_levels(request, item, [&](std::string_view text) { data += text; });
  data.back() = ']';
  return data;
}

}  // namespace

void export_html(const ExportRequest& request, const Write& write) {
  check_level_count(request, "html", kMostPageLevels);
  const std::string heading = escape_markup(title_of(request));
  const std::string data = level_data(request);
  const std::map<std::string_view, std::string_view> parts = {{"title", heading},
                                                              {"style", embedded::page_css},
                                                              {"art", embedded::art_svg},
                                                              {"levels", data},
                                                              {"script", embedded::page_js}};
  // One pass over the template, so that braces in users' text are never taken for a {{part}}.
  std::string_view rest = embedded::page_html;
  for (size_t open = 0; (open = rest.find("{{")) != std::string_view::npos;) {
    const size_t close = rest.find("}}", open);
    write(rest.substr(0, open));
    write(parts.at(rest.substr(open + 2, close - open - 2)));
    rest.remove_prefix(close + 2);
  }
  write(rest);
}

}  // namespace levelmill
