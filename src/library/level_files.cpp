// Finding level files, and streaming the levels in them.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "base/error.h"
#include "base/text.h"
#include "base/text_file.h"
#include "library/source.h"
#include "pack/reader.h"

namespace levelmill {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxLineBytes = size_t{1} << 20;

std::optional<InputKind> kind_by_ending(const fs::path& path) {
  const std::string ending = lower_case(path.extension().string());
  if (ending == ".toml") return InputKind::toml;
  if (ending == ".jsonl" || ending == ".ndjson") return InputKind::json_lines;
  if (ending == ".json") return InputKind::json;
  if (ending == ".h5" || ending == ".hdf5") return InputKind::pack;
  return std::nullopt;
}

// One level's keys after those that it shares and does not give itself.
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

class JsonLines {
 public:
  JsonLines(const std::string& path, RecordReader read)
      : name_(path == "-" ? "standard input" : path),
        read_(std::move(read)),
        buffer_(kMaxLineBytes + 2, '\0') {
    if (path == "-") return;
    file_.open(path, std::ios::binary);
    if (!file_) fail_to_read(path);
  }

  std::optional<Batch> next() {
    std::istream& stream = file_.is_open() ? file_ : std::cin;
    while (stream.getline(buffer_.data(), static_cast<std::streamsize>(buffer_.size()))) {
      ++line_;
      const size_t length = static_cast<size_t>(stream.gcount()) - (stream.eof() ? 0 : 1);
      // Files joined end to end may have a byte order mark on any line.
      const std::string_view text = trimmed(without_byte_order_mark({buffer_.data(), length}, name_));
      if (text.empty() || text.starts_with('#') || text.starts_with("//")) continue;
      if (line_ == 1 && (text == "{" || text.starts_with('['))) {
        throw InputError(
            name_ + ":1: this is one JSON document, not one level a line; give it a name that ends in .json");
      }
      return Batch{1, [text = std::string(text), file = name_, line = line_, read = read_](size_t) {
                     return read(Field(parse_json(text, file, line), file));
                   }};
    }
    if (stream.bad()) fail_to_read(name_);
    if (stream.eof()) return std::nullopt;
    throw InputError(fmt::format("{}:{}: the line is too long; the limit is {} bytes", name_, line_ + 1,
                                 with_commas(kMaxLineBytes)));
  }

 private:
  std::string name_;
  RecordReader read_;
  std::ifstream file_;
  std::string buffer_;
  uint32_t line_ = 0;
};

std::vector<Input> list_folder(const std::string& path) {
  std::vector<Input> inputs;
  std::error_code error;
  for (fs::recursive_directory_iterator at(path, error), end; !error && at != end; at.increment(error)) {
    std::error_code ignored;
    if (at->path().filename().string().starts_with('.')) {
      at.disable_recursion_pending();
    } else if (const auto kind = kind_by_ending(at->path());
               kind && kind != InputKind::json && !at->is_directory(ignored)) {
      inputs.push_back({at->path().string(), *kind, true});
    }
  }
  if (error) throw SystemError(fmt::format("{}: cannot read the folder: {}", path, error.message()));
  std::ranges::sort(inputs, {}, &Input::path);
  return inputs;
}

}  // namespace

std::vector<Input> list_inputs(const std::string& path) {
  std::error_code error;
  if (path == "-" || fs::is_fifo(path, error))
    return {{path, kind_by_ending(path).value_or(InputKind::json_lines)}};
  if (fs::is_directory(path, error)) return list_folder(path);
  if (!std::ifstream(path)) fail_to_read(path);
  if (has_pack_signature(path)) return {{path, InputKind::pack}};
  if (const std::optional<InputKind> kind = kind_by_ending(path)) return {{path, *kind}};
  throw InputError(
      path + ": the name does not say what kind of file this is; end it in .toml, .jsonl, .json or .h5");
}

std::vector<std::string> list_packs(std::span<const std::string> paths) {
  std::vector<std::string> packs;
  for (const std::string& path : paths) {
    const size_t before = packs.size();
    for (const Input& input : list_inputs(path)) {
      if (input.kind == InputKind::pack) packs.push_back(input.path);
    }
    if (packs.size() == before)
      throw InputError(path + ": there is no pack here; `levelmill import` makes one from level files");
  }
  return packs;
}

Source open_input(const Input& input, const RecordReader& read) {
  if (input.kind == InputKind::pack) return open_pack(std::make_shared<PackReader>(input.path));
  if (input.kind != InputKind::json_lines) return open_document(input, read);
  return [lines = std::make_shared<JsonLines>(input.path, read)] { return lines->next(); };
}

}  // namespace levelmill
