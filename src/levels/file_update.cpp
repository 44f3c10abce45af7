#include "levels/file_update.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "base/error.h"
#include "base/output_file.h"
#include "base/rewrite.h"
#include "base/text.h"
#include "base/text_file.h"
#include "levels/correction.h"

namespace levelmill {
namespace {

// `document` is one level, a list of them, or a table with `level`. `first` is the index of its first level.
Value with_corrections(const Value& document, std::span<Correction> corrections, size_t first) {
  const Field root(document, "");
  const bool shares = root.is<Value::Table>() && root["level"];
  const Field list = shares ? root["level"] : root;
  const Value shared = shares ? with_shared_keys(document, Value::Table{}) : Value(Value::Table{});
  Value::List levels;
  for (const Field& level : list.one_or_many()) levels.push_back(level ? level.value() : Value());
  for (Correction& correction : corrections) {
    Value& level = levels.at(correction.index - first);
    const std::optional<Value> keys = write_claims(level, shared, correction.claimed, correction.corrected);
    correction.written = keys && *keys != level;
    if (correction.written) level = *keys;
  }
  Value result = list.is<Value::List>() ? Value(std::move(levels)) : levels.front();
  if (!shares) return result;
  Value::Table keys = *document.as<Value::Table>();
  std::ranges::find_if(keys, [](const auto& entry) { return same_name(entry.first, "level"); })->second =
      std::move(result);
  return keys;
}

// `bytes` is a whole document, or one line of JSON Lines.
std::string corrected_text(std::string_view bytes, const Input& input, std::span<Correction> corrections,
                           size_t first) {
  const Syntax syntax = input.kind == InputKind::toml ? Syntax::toml : Syntax::json;
  const std::string_view text = without_byte_order_mark(bytes, input.path);
  const Value wanted = with_corrections(parse_document(text, syntax, input.path), corrections, first);
  if (const std::optional<std::string> result = rewrite(text, syntax, wanted))
    return std::string(bytes.substr(0, bytes.size() - text.size())) + *result;
  for (Correction& correction : corrections) correction.written = false;
  return std::string(bytes);
}

void copy_lines(std::istream& from, const Input& input, std::span<Correction> corrections, const File& to) {
  constexpr size_t kBufferBytes = 1 << 20;
  std::string text;
  std::string line;
  for (uint32_t number = 1; std::getline(from, line); ++number) {
    if (!corrections.empty() && corrections.front().claimed.line == number) {
      line = corrected_text(line, input, corrections.first(1), corrections.front().index);
      corrections = corrections.subspan(1);
    }
    text.append(line).append(from.eof() ? "" : "\n");
    if (text.size() >= kBufferBytes) to.write(std::exchange(text, {}));
  }
  to.write(text);
}

std::filesystem::file_time_type last_change_of(const std::string& path) {
  std::error_code missing;
  return std::filesystem::last_write_time(path, missing);
}

}  // namespace

FileUpdate::FileUpdate(Input input) : input_(std::move(input)), last_change_(last_change_of(input_.path)) {}

void FileUpdate::write(std::vector<Correction>& corrections) const {
  if (corrections.empty()) return;
  const std::string& path = input_.path;
  const auto require_unchanged = [&] {
    if (last_change_of(path) != last_change_)
      throw SystemError(path + ": not updated: it changed while it was verified");
  };
  require_unchanged();
  if (access(path.c_str(), W_OK) != 0) fail_system(path, "update it");
  const OutputFile output(path, InPlace::yes);
  const File part(output.new_part_path(), O_WRONLY | O_CREAT | O_TRUNC);
  std::filesystem::permissions(output.part_path(), std::filesystem::status(path).permissions());
  std::ifstream file(path, std::ios::binary);
  if (!file) fail_to_read(path);
  if (input_.kind == InputKind::json_lines) {
    copy_lines(file, input_, corrections, part);
  } else {
    std::ostringstream bytes;
    bytes << file.rdbuf();
    part.write(corrected_text(bytes.view(), input_, corrections, 0));
  }
  if (file.bad()) fail_to_read(path);
  require_unchanged();
  if (std::ranges::any_of(corrections, &Correction::written)) output.publish();
}

}  // namespace levelmill
