#include "library/inputs.h"

#include <filesystem>
#include <fstream>

#include "base/error.h"
#include "base/folder.h"
#include "base/text.h"
#include "base/text_file.h"
#include "levels/rule_change.h"
#include "library/pack_source.h"

namespace levelmill {
namespace {

namespace fs = std::filesystem;

std::optional<InputKind> kind_by_ending(const fs::path& path) {
  const std::string ending = lower_case(path.extension().string());
  if (ending == ".toml") return InputKind::toml;
  if (ending == ".jsonl" || ending == ".ndjson") return InputKind::json_lines;
  if (ending == ".json") return InputKind::json;
  if (ending == ".h5" || ending == ".hdf5") return InputKind::pack;
  if (game_format_of(path) != nullptr) return InputKind::game_format;
  return std::nullopt;
}

std::vector<Input> list_folder(const std::string& path) {
  std::vector<Input> inputs;
  for (const std::string& file : files_under(path)) {
    if (const auto kind = kind_by_ending(file); kind && kind != InputKind::json)
      inputs.push_back({file, *kind, true});
  }
  return inputs;
}

}  // namespace

std::vector<Input> list_inputs(const std::string& path) {
  std::error_code error;
  if (path == "-" || fs::is_fifo(path, error))
    return {{path, kind_by_ending(path).value_or(InputKind::json_lines), false, true}};
  if (fs::is_directory(path, error)) return list_folder(path);
  if (!std::ifstream(path)) fail_to_read(path);
  if (has_pack_signature(path)) return {{path, InputKind::pack}};
  if (const std::optional<InputKind> kind = kind_by_ending(path)) return {{path, *kind}};
  throw InputError(
      path +
      ": the name does not say what kind of file this is; end it in .toml, .jsonl, .json, .flip or .h5");
}

bool has_level_file_ending(const std::string& path) {
  return kind_by_ending(path).value_or(InputKind::pack) != InputKind::pack;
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

Source open_input(const Input& input) {
  if (input.kind == InputKind::pack) return open_pack(std::make_shared<PackReader>(input.path));
  return open_level_file(input);
}

Source open_under_rules(const Input& input, const std::string& rules) {
  if (input.kind != InputKind::pack)
    return open_level_file(input, [rules](const Field& level) { return read_under_rules(level, rules); });
  return [source = open_input(input), rules]() -> std::optional<Batch> {
    std::optional<Batch> batch = source();
    if (!batch) return batch;
    return Batch{batch->size, [record_at = std::move(batch->record), rules](size_t index) {
                   Record stored = record_at(index);
                   if (stored.game->rules_key.empty()) return stored;
                   const Value keys = print_record(stored);
                   return read_under_rules(Field(keys, stored.where), rules);
                 }};
  };
}

}  // namespace levelmill
