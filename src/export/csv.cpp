// One row a level. Lists and tables stay JSON, which also keeps a spreadsheet from reading a board as a
// number.
#include <algorithm>

#include "export/format.h"
#include "library/stored_set.h"

namespace levelmill {
namespace {

// A key, or one entry of a table such as `features`.
struct Heading {
  std::string key;
  std::string entry;
  bool operator==(const Heading&) const = default;
};

std::vector<Heading> headings_of(const ExportRequest& request) {
  std::vector<Heading> labels{{"id"}, {"set"}, {"game"}};
  std::vector<Heading> level;
  std::vector<Heading> results;
  std::vector<Heading> features;
  const auto add = [](std::vector<Heading>& headings, std::string_view key, std::string_view entry = "") {
    const Heading heading{std::string(key), std::string(entry)};
    if (!key.empty() && std::ranges::find(headings, heading) == headings.end()) headings.push_back(heading);
  };
  for (const size_t index : selected_sets(*request.pack, request.selection)) {
    const StoredSet set(*request.pack, index);
    const auto has = [&](std::string_view name) {
      return std::ranges::count(set.header().schema, name, &Column::name) > 0;
    };
    for (const std::string_view key : {"name", "order", "date", "split", "meta"}) {
      if (has(key) || has(column::kLabels)) add(labels, key);
    }
    for (const std::string_view key : set.game().level_keys) add(level, key);
    add(results, set.game().score_key);
    for (const std::string_view key : {"solutions", "solution", "proven", "difficulty", "model"})
      add(results, key);
    if (has(column::kUnproven)) add(results, "solutions_at_least");
    for (const std::string_view medal : {"pass", "good", "perfect"}) {
      if (set.game().has_medals) add(results, "medals", medal);
    }
    for (const Feature& feature : set.model().features()) add(features, "features", feature.name);
  }
  labels.insert(labels.end(), level.begin(), level.end());
  if (request.answers == Answers::left_out) return labels;
  labels.insert(labels.end(), results.begin(), results.end());
  labels.insert(labels.end(), features.begin(), features.end());
  return labels;
}

std::string cell(const Value* value) {
  if (value == nullptr) return "";
  const auto* own_text = value->as<std::string>();
  std::string text = own_text != nullptr ? *own_text : to_json(*value);
  // A spreadsheet would run it as a formula.
  if (own_text != nullptr && text.find_first_of("=+-@\t\r") == 0) text.insert(0, 1, '\'');
  if (text.find_first_of("\",;\t\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

template <class CellOf>
std::string line(const std::vector<Heading>& headings, CellOf cell_of) {
  std::string text;
  for (const Heading& heading : headings) text += cell_of(heading) + ',';
  text.back() = '\n';
  return text;
}

}  // namespace

void export_csv(const ExportRequest& request, const Write& write) {
  const std::vector<Heading> headings = headings_of(request);
  write(line(headings, [](const Heading& heading) {
    const Value title(heading.entry.empty() ? heading.key : heading.key + '.' + heading.entry);
    return cell(&title);
  }));
  const auto row = [&](const Record& record) {
    const Value keys = print_record(record, request.answers);
    return line(headings, [&](const Heading& heading) {
      const Value* value = keys.find(heading.key);
      return cell(value != nullptr && !heading.entry.empty() ? value->find(heading.entry) : value);
    });
  };
  stream_levels(request, row, write);
}

}  // namespace levelmill
