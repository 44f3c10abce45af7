#include "curate/chapters.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/error.h"
#include "base/field.h"
#include "base/text.h"
#include "base/text_file.h"

namespace levelmill {
namespace {

constexpr uint64_t kMaxChaptersBytes = 1 << 20;

// What `read` gives, with the field's place in front of any complaint.
template <class Read>
auto at_field(const Field& field, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    field.fail(error.what());
  }
}

std::vector<Field> items_of(const Field& field) { return field ? field.one_or_many() : std::vector<Field>(); }

std::vector<std::string> texts_of(const Field& field) {
  std::vector<std::string> texts;
  for (const Field& item : field.one_or_many()) texts.push_back(item.text());
  if (texts.empty()) field.fail("the list is empty; fill it, or leave the key out");
  return texts;
}

// NAME = VALUE, [LOW, HIGH], "LOW..HIGH", "<= HIGH" and the like, or techniques.
Filter filter_of(std::string_view name, const Field& value) {
  if (names_techniques(name) || value.is<std::string>()) {
    const std::string test = fmt::format("{}", fmt::join(texts_of(value), ","));
    const bool has_sign = trimmed(test).find_first_of("<=>") == 0;
    return at_field(value,
                    [&] { return parse_filter(fmt::format("{}{}{}", name, has_sign ? "" : "=", test)); });
  }
  const std::vector<Field> ends = value.one_or_many();
  if (ends.empty() || ends.size() > 2 || ends.front().number() > ends.back().number())
    value.fail("expected a number, or [low, high] with low at most high");
  return {.name = std::string(name), .low = ends.front().number(), .high = ends.back().number()};
}

std::vector<Filter> read_filters(const Field& chapter) {
  std::vector<Filter> filters;
  for (const std::string_view key : {"filters", "filter", "features", "feature"}) {
    for (const Field& item : items_of(chapter[key])) {
      if (item.is<Value::Table>()) {
        for (const auto& [name, value] : item.entries()) filters.push_back(filter_of(name, value));
      } else {
        const std::string text = item.text();
        filters.push_back(at_field(item, [&] { return parse_filter(text); }));
      }
    }
  }
  for (const std::string_view key : {"teaches", "allows", "par", "perfect", "difficulty"}) {
    if (chapter[key]) filters.push_back(filter_of(key, chapter[key]));
  }
  return filters;
}

Chapter read_chapter(const Field& field) {
  field.allow_keys({"name", "count", "sets", "set", "filters", "filter", "features", "feature", "teaches",
                    "allows", "par", "perfect", "difficulty", "curve"});
  Chapter chapter{.name = field["name"].text(),
                  .count = static_cast<uint64_t>(field["count"].integer({1, kMaxCampaign})),
                  .filters = read_filters(field),
                  .where = fmt::format("{}:{}", field.file(), field.line())};
  if (trimmed(chapter.name).empty()) field["name"].fail("a chapter needs a name");
  for (const std::string_view key : {"sets", "set"}) {
    if (field[key]) std::ranges::move(texts_of(field[key]), std::back_inserter(chapter.sets));
  }
  if (const Field curve = field["curve"]) {
    const std::string text = fmt::format("{}", fmt::join(texts_of(curve), ","));
    chapter.curve = at_field(curve, [&] { return Curve(text); });
  }
  return chapter;
}

}  // namespace

Chapters read_chapters(const std::string& path) {
  Chapters chapters{read_text_file(path, kMaxChaptersBytes)};
  for (size_t at = 0; (at = chapters.text.find("\r\n", at)) != std::string::npos;) chapters.text.erase(at, 1);
  const Value document = parse_toml(chapters.text, path);
  const Field file(document, path);
  file.allow_keys({"chapter"});
  uint64_t total = 0;
  for (const Field& field : items_of(file["chapter"])) {
    Chapter chapter = read_chapter(field);
    if (std::ranges::count(chapters.list, chapter.name, &Chapter::name) > 0) {
      field["name"].fail(
          fmt::format("two chapters are named '{}'; give each its own name", printable(chapter.name)));
    }
    total += chapter.count;
    if (total > kMaxCampaign)
      field["count"].fail(fmt::format("a campaign has at most {} levels", with_commas(kMaxCampaign)));
    chapters.list.push_back(std::move(chapter));
  }
  if (chapters.list.empty()) file["chapter"].fail("the file has no chapter; add a [[chapter]] table");
  return chapters;
}

}  // namespace levelmill
