#include "levels/level_files.h"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "base/text_file.h"
#include "games/registry.h"
#include "levels/like_lines.h"
#include "levels/line_reader.h"

namespace levelmill {
namespace {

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

// Lines that each hold a level: JSON, or a game's format.
struct LineBatch {
  // Where no two lines are alike, only one in so many is tried as a pattern.
  static constexpr size_t kLinesToAPattern = 32;

  struct Line {
    size_t begin;
    size_t size;
    uint32_t number;
  };

  Record record(size_t index) const {
    const Line& line = lines[index];
    const std::string_view bytes = std::string_view(text).substr(line.begin, line.size);
    const bool is_plain = format == nullptr && !read;
    thread_local LikeLines like_lines;
    if (std::optional<Record> like = is_plain ? like_lines.read(bytes, file, line.number) : std::nullopt)
      return std::move(*like);
    thread_local Value keys;
    if (format == nullptr) {
      parse_json_over(keys, bytes, file, line.number);
    } else {
      keys = format->read_line(Field(Value(bytes), file).at_line(line.number));
      keys.line = line.number;
    }
    Record record = read ? read(Field(keys, file)) : read_record(Field(keys, file));
    if (is_plain && index % kLinesToAPattern == 0) like_lines.learn(keys, record);
    return record;
  }

  std::string file;
  const GameFormat* format;  // null for JSON
  RecordReader read;
  std::string text;
  std::vector<Line> lines;
};

class LevelLines {
 public:
  LevelLines(const Input& input, RecordReader read)
      : reader_(input.path),
        is_stream_(input.is_stream),
        format_(input.kind == InputKind::game_format ? game_format_of(input.path) : nullptr),
        read_(std::move(read)) {}

  std::optional<Batch> next() {
    while (true) {
      std::optional<Batch> batch = gather();
      if (!batch && reader_.drop_long_line()) {
        batch = bad_level(fmt::format("{}:{}: the line is too long; the limit is {} bytes", reader_.name(),
                                      reader_.number(), with_commas(LineReader::kMaxLineBytes)));
      }
      if (batch) owes_answers_ = is_stream_;
      if (batch || reader_.ended()) return batch;
      if (owes_answers_ && reader_.would_wait()) {
        owes_answers_ = false;
        return Batch{};
      }
      reader_.read_more();
    }
  }

 private:
  static Batch bad_level(const std::string& message) {
    return {1, [message](size_t) -> Record { throw InputError(message); }};
  }

  // Of the lines that have been read. Levels may be slow, so a batch is a small share of those before it, and
  // ends at a large one.
  std::optional<Batch> gather() {
    constexpr size_t kMostLines = 256;
    constexpr size_t kLargeLevelBytes = 2048;
    const size_t most =
        std::clamp<size_t>(reader_.number() / (16 * tbb::this_task_arena::max_concurrency()), 1, kMostLines);
    LineBatch batch{reader_.name(), format_, read_};
    while (const std::optional<std::string_view> line = reader_.take()) {
      const bool first = reader_.number() == 1;
      // Files joined end to end may have a UTF-8 byte order mark on any line.
      const std::string_view text = trimmed(
          first || line->starts_with('\xEF') ? without_byte_order_mark(*line, reader_.name()) : *line);
      if (text.empty() || text.starts_with('#') || text.starts_with("//")) continue;
      if (format_ == nullptr && first && (text == "{" || text.starts_with('['))) {
        const std::string message =
            reader_.name() +
            ":1: this is one JSON document, not one level a line; give it a name that ends in .json";
        if (is_stream_ || text.ends_with(']')) return bad_level(message);
        throw InputError(message);
      }
      if (batch.lines.empty()) batch.text.reserve(most * std::min(2 * text.size(), kLargeLevelBytes));
      batch.lines.push_back({batch.text.size(), text.size(), reader_.number()});
      batch.text += text;
      if (batch.lines.size() == most || text.size() > kLargeLevelBytes) break;
    }
    if (batch.lines.empty()) return std::nullopt;
    const size_t size = batch.lines.size();
    return Batch{size, [lines = std::move(batch)](size_t index) { return lines.record(index); }};
  }

  LineReader reader_;
  bool is_stream_;
  const GameFormat* format_;
  RecordReader read_;
  bool owes_answers_ = false;  // to a writer that may wait for them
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
  if (input.kind == InputKind::toml || input.kind == InputKind::json)
    return open_document(input, read ? read : read_record);
  return [lines = std::make_shared<LevelLines>(input, read)] { return lines->next(); };
}

}  // namespace levelmill
