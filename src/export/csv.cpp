// One row a level. Lists and tables stay JSON, which also keeps a spreadsheet from reading a board as a
// number.
#include <csv.h>
#include <utf8proc.h>

#include <algorithm>

#include "base/text.h"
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

class Headings {
 public:
  // has(key) says whether a level may have this optional label, key or result.
  template <class Has>
  void add_levels(const Game& game, const Model& model, Has has) {
    for (const std::string_view key :
         {"name", "order", "date", "split", "meta", "chapter", "distance", "closest_proven"}) {
      if (has(key)) add(labels_, key);
    }
    for (const std::string_view key : game.level_keys) {
      if (std::ranges::count(game.newer_level_keys, key) == 0 || has(key)) add(level_, key);
    }
    add(results_, game.score_key);
    for (const std::string_view key : {"solutions", "solution", "proven", "difficulty", "model"})
      add(results_, key);
    for (const std::string_view key : std::initializer_list<std::string_view>{
             "solutions_at_least", game.bound_key, "best_found", "solvable", "techniques"}) {
      if (has(key)) add(results_, key);
    }
    for (const std::string_view medal : {"pass", "good", "perfect"}) {
      if (game.has_medals) add(results_, "medals", medal);
    }
    for (const Feature& feature : model.features()) add(features_, "features", feature.name);
  }

  std::vector<Heading> in_order(Answers answers) const {
    std::vector<Heading> all = labels_;
    all.insert(all.end(), level_.begin(), level_.end());
    if (answers == Answers::left_out) return all;
    all.insert(all.end(), results_.begin(), results_.end());
    all.insert(all.end(), features_.begin(), features_.end());
    return all;
  }

 private:
  static void add(std::vector<Heading>& headings, std::string_view key, std::string_view entry = "") {
    const Heading heading{std::string(key), std::string(entry)};
    if (!key.empty() && std::ranges::find(headings, heading) == headings.end()) headings.push_back(heading);
  }

  std::vector<Heading> labels_{{"id"}, {"set"}, {"game"}};
  std::vector<Heading> level_;
  std::vector<Heading> results_;
  std::vector<Heading> features_;
};

// These get a column only where some level of the set has them.
bool has_newer_label(const StoredSet& set, std::string_view key) {
  if (key != "chapter" && std::ranges::count(set.header().schema, column::kNearClosest, &Column::name) > 0)
    return true;
  const std::string quoted = '"' + std::string(key) + '"';
  return std::ranges::any_of(set.tables().labels, [&](const std::string& labels) {
    return labels.find(quoted) != std::string::npos && parse_json(labels, "labels", 0).find(key) != nullptr;
  });
}

std::vector<Heading> headings_of(const ExportRequest& request) {
  Headings headings;
  for (const Record& record : request.levels) {
    const Value keys = print_record(record);
    headings.add_levels(*record.game, record.estimate ? *record.estimate->model : record.game->model,
                        [&](std::string_view key) { return keys.find(key) != nullptr; });
  }
  if (!request.pack) return headings.in_order(request.answers);
  for (const size_t index : selected_sets(*request.pack, request.selection)) {
    const StoredSet set(*request.pack, index);
    const auto has_column = [&](std::string_view name) {
      return set.knows(name) && std::ranges::count(set.header().schema, name, &Column::name) > 0;
    };
    headings.add_levels(set.game(), set.model(), [&](std::string_view key) {
      if (std::ranges::count(set.game().newer_level_keys, key) > 0) return set.format_version() > 1;
      if (key == "solutions_at_least") return has_column(column::kUnproven);
      if (key == "techniques") return has_column(column::kTechniques);
      if (key == "chapter" || key == "distance" || key == "closest_proven") return has_newer_label(set, key);
      return is_label(key) && (has_column(key) || has_column(column::kLabels));
    });
  }
  return headings.in_order(request.answers);
}

// Spaces, controls and invisible format characters.
std::string_view without_leading_blanks(std::string_view text) {
  for (int32_t code = 0; !text.empty();) {
    const auto length =
        utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()), std::ssize(text), &code);
    const utf8proc_category_t category = utf8proc_category(code);
    if (length <= 0 || category < UTF8PROC_CATEGORY_ZS || category > UTF8PROC_CATEGORY_CF) break;
    text.remove_prefix(length);
  }
  return text;
}

// Whether a spreadsheet might run it. Some trim the text first, and some take full-width signs too.
bool looks_like_formula(std::string_view text) {
  constexpr std::string_view kSigns[] = {"=", "+", "-", "@", "\uFF1D", "\uFF0B", "\uFF0D", "\uFF20"};
  const std::string_view rest = without_leading_blanks(text);
  return text.starts_with('\t') || text.starts_with('\r') ||
         std::ranges::any_of(kSigns, [&](std::string_view sign) { return rest.starts_with(sign); });
}

std::string cell(const Value* value) {
  if (value == nullptr) return "";
  const auto* own_text = value->as<std::string>();
  std::string text = own_text != nullptr ? valid_utf8(*own_text) : to_json(*value);
  if (own_text != nullptr && looks_like_formula(text)) text.insert(0, 1, '\'');
  // libcsv always quotes. Semicolons and tabs part the cells in some spreadsheets.
  if (text.find_first_of("\",;\t\r\n") == std::string::npos) return text;
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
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
  write("\uFEFF");  // without a byte order mark, Excel takes UTF-8 for the local code page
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
