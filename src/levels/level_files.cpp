#include "levels/level_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <utility>

#include "base/error.h"
#include "base/output_file.h"
#include "base/text.h"
#include "base/text_file.h"
#include "games/registry.h"

namespace levelmill {
namespace {

constexpr size_t kMaxLineBytes = size_t{1} << 20;

// What a document is, where it is clearly not a level.
std::string_view other_kind(const Field& document) {
  if (!document.is<Value::Table>() || document["board"] || document["level"]) return "";
  if (document["set"].is<Value::List>()) return "a job (run it with `levelmill generate`)";
  if (document["game"]) return "";
  if (document["card"]) return "a rule set (name it in a level's `rules`)";
  for (const auto& entry : document.entries()) {
    if (entry.second.is<Value::Table>() && entry.second["weights"]) return "a model (pass it as --model)";
  }
  return "";
}

// A whole TOML or JSON file: one level, [[level]] tables or a list.
Source open_document(const Input& input, const RecordReader& read) {
  const std::string text = read_text_file(input.path);
  const auto document = std::make_shared<const Value>(
      input.kind == InputKind::toml ? parse_toml(text, input.path) : parse_json(text, input.path));
  const Field root(*document, input.path);
  std::vector<const Value*> levels;
  if (const std::string_view other = other_kind(root); !other.empty()) {
    if (!input.found_in_folder) root.fail(fmt::format("this is {}, not a level file", other));
  } else {
    const Field list = root.is<Value::Table>() && root["level"] ? root["level"] : root;
    for (const Field& level : list.one_or_many()) levels.push_back(&level.value());
  }
  return [document, levels, read, file = input.path, next = size_t{0}]() mutable -> std::optional<Batch> {
    if (next == levels.size()) return std::nullopt;
    return Batch{1, [document, read, file, level = levels[next++]](size_t) {
                   const bool shares = level != document.get() && document->as<Value::Table>() != nullptr;
                   return read(Field(shares ? with_shared_keys(*document, *level) : *level, file));
                 }};
  };
}

Value parse_line(const GameFormat* format, const std::string& text, const std::string& file, uint32_t line) {
  if (format == nullptr) return parse_json(text, file, line);
  const Value whole(text);
  Value keys = format->read_line(Field(whole, file).at_line(line));
  keys.line = line;
  return keys;
}

// One level a line: JSON, or a game's format.
class LevelLines {
 public:
  LevelLines(const Input& input, RecordReader read)
      : name_(input.path == "-" ? "standard input" : input.path),
        is_stream_(input.is_stream),
        format_(input.kind == InputKind::game_format ? game_format_of(input.path) : nullptr),
        read_(std::move(read)),
        buffer_(kMaxLineBytes + 2, '\0') {
    protect_input(input.path == "-" ? "/dev/stdin" : input.path);
    if (input.path == "-") return;
    file_.open(input.path, std::ios::binary);
    if (!file_) fail_to_read(input.path);
  }

  std::optional<Batch> next() {
    std::istream& stream = file_.is_open() ? file_ : std::cin;
    if (std::exchange(may_pause_, false) && stream.rdbuf()->in_avail() <= 0) return Batch{};
    may_pause_ = is_stream_;
    if (std::exchange(inside_long_line_, false)) skip_line(stream);
    while (stream.getline(buffer_.data(), static_cast<std::streamsize>(buffer_.size()))) {
      std::string_view text(buffer_.data(), static_cast<size_t>(stream.gcount()) - (stream.eof() ? 0 : 1));
      // Files joined end to end may have a UTF-8 byte order mark on any line.
      if (++line_ == 1 || text.starts_with('\xEF')) text = without_byte_order_mark(text, name_);
      text = trimmed(text);
      if (text.empty() || text.starts_with('#') || text.starts_with("//")) continue;
      if (format_ == nullptr && line_ == 1 && (text == "{" || text.starts_with('['))) {
        const std::string message =
            name_ + ":1: this is one JSON document, not one level a line; give it a name that ends in .json";
        if (is_stream_ || text.ends_with(']')) return bad_level(message);
        throw InputError(message);
      }
      return Batch{1, [text = std::string(text), file = name_, line = line_, format = format_, read = read_](
                          size_t) { return read(Field(parse_line(format, text, file, line), file)); }};
    }
    if (stream.bad()) fail_to_read(name_);
    if (stream.eof()) return std::nullopt;
    inside_long_line_ = true;
    return bad_level(fmt::format("{}:{}: the line is too long; the limit is {} bytes", name_, ++line_,
                                 with_commas(kMaxLineBytes)));
  }

 private:
  static Batch bad_level(const std::string& message) {
    return {1, [message](size_t) -> Record { throw InputError(message); }};
  }

  void skip_line(std::istream& stream) const {
    constexpr std::streamsize kMostSkipped = 64 * kMaxLineBytes;
    stream.clear();
    if (stream.ignore(kMostSkipped, '\n').gcount() == kMostSkipped)
      throw InputError(fmt::format("{}:{}: the line does not end, so the rest is not read", name_, line_));
  }

  std::string name_;
  bool is_stream_;
  const GameFormat* format_;  // null for JSON
  RecordReader read_;
  std::ifstream file_;
  std::string buffer_;
  uint32_t line_ = 0;
  bool may_pause_ = false;
  bool inside_long_line_ = false;
};

}  // namespace

const GameFormat* game_format_of(const std::string& path) {
  const std::string ending = lower_case(std::filesystem::path(path).extension().string());
  for (const Game* game : all_games()) {
    for (const GameFormat& format : game->formats) {
      if (format.read_line != nullptr && ending == fmt::format(".{}", format.name)) return &format;
    }
  }
  return nullptr;
}

Value with_shared_keys(const Value& document, const Value& level) {
  const auto* own = level.as<Value::Table>();
  if (own == nullptr) return level;
  Value::Table keys;
  for (const auto& entry : *document.as<Value::Table>()) {
    const auto same_key = [&](const auto& other) { return same_name(other.first, entry.first); };
    if (!same_name(entry.first, "level") && std::ranges::none_of(*own, same_key)) keys.push_back(entry);
  }
  keys.insert(keys.end(), own->begin(), own->end());
  Value result(std::move(keys));
  result.line = level.line;
  return result;
}

Source open_level_file(const Input& input, const RecordReader& read) {
  if (input.kind == InputKind::toml || input.kind == InputKind::json) return open_document(input, read);
  return [lines = std::make_shared<LevelLines>(input, read)] { return lines->next(); };
}

}  // namespace levelmill
