// A level file in TOML, laid out for editing.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/error.h"
#include "base/text.h"
#include "base/text_file.h"
#include "export/format.h"

namespace levelmill {
namespace {

// More would not fit in kMaxTextFileBytes.
constexpr uint64_t kMostTomlLevels = 200'000;

// A JSON string is a TOML one too, once DEL is escaped.
std::string toml_string(const std::string& text) { return printable_json(to_json(text)); }

std::string toml_key(const std::string& name) {
  const auto is_bare = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
  return !name.empty() && std::ranges::all_of(name, is_bare) ? name : toml_string(name);
}

// On one line. `path` names it in an error.
std::string toml_value(const Value& value, const std::string& path) {
  if (value.is_null()) throw InputError(fmt::format("`{}` holds a null, which TOML lacks", printable(path)));
  if (const auto* text = value.as<std::string>()) return toml_string(*text);
  if (const auto* number = value.as<double>()) {
    const std::string text = fmt::format("{}", *number);
    return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
  }
  std::string items;
  const auto add = [&](const std::string& item) { items += (items.empty() ? "" : ", ") + item; };
  if (const auto* list = value.as<Value::List>()) {
    for (const Value& item : *list) add(toml_value(item, path));
    return '[' + items + ']';
  }
  const auto* table = value.as<Value::Table>();
  if (table == nullptr) return to_json(value);
  for (const auto& [name, item] : *table)
    add(toml_key(name) + " = " + toml_value(item, fmt::format("{}.{}", path, name)));
  return items.empty() ? "{}" : "{ " + items + " }";
}

// Among a level's own keys and its solution, a list of strings is always a picture.
bool is_picture(const Game& game, std::string_view key, const Value& value) {
  const auto* rows = value.as<Value::List>();
  return (key == "solution" || std::ranges::count(game.level_keys, key) > 0) && rows != nullptr &&
         !rows->empty() && rows->front().as<std::string>() != nullptr;
}

// Cells are set apart by spaces, so no three quotes ever meet. Rows are centred, as a hex board's are.
std::string toml_picture(const Value::List& rows, const Board& board) {
  std::string text;
  for (size_t row = 0; row < rows.size(); ++row) {
    const std::string& symbols = *rows[row].as<std::string>();
    const int length = board.row_length(static_cast<int>(row));
    text.append(board.columns() - length, ' ');
    const bool spaced = std::ssize(symbols) > length;
    for (size_t i = 0; i < symbols.size(); ++i) {
      if (i > 0 && !spaced) text += ' ';
      text += symbols[i];
    }
    text += '\n';
  }
  const std::string_view quotes = text.find('\\') == std::string::npos ? R"(""")" : "'''";
  return fmt::format("{0}\n{1}{0}", quotes, text);
}

// A rule set, with a section for each table in it down to `depth`: [rules.card.cow].
std::string toml_sections(const Value& table, const std::string& path, int depth) {
  std::string own, inner;
  for (const auto& [name, item] : *table.as<Value::Table>()) {
    if (depth > 0 && item.as<Value::Table>() != nullptr) {
      inner += toml_sections(item, path + '.' + toml_key(name), depth - 1);
    } else {
      own += toml_key(name) + " = " + toml_value(item, name) + '\n';
    }
  }
  return own.empty() && !inner.empty() ? inner : fmt::format("\n[{}]\n{}{}", path, own, inner);
}

struct LevelText {
  std::string keys;
  std::string rules;  // sections, which follow the keys
};

// `parent` is "level." for one of several.
LevelText toml_level(const Record& record, Answers answers, std::string_view parent) {
  const Game& game = *record.game;
  const Value keys = print_record(record, answers);
  const Board board = record.level->draw(nullptr).board;
  LevelText text;
  for (const auto& [key, value] : *keys.as<Value::Table>()) {
    if (key == game.rules_key && value.as<Value::Table>() != nullptr) {
      text.rules = toml_sections(value, std::string(parent) + key, 2);
    } else {
      text.keys += fmt::format("{} = {}\n", key,
                               is_picture(game, key, value) ? toml_picture(*value.as<Value::List>(), board)
                                                            : toml_value(value, key));
    }
  }
  return text;
}

}  // namespace

void export_toml(const ExportRequest& request, const Write& write) {
  check_level_count(request, "toml", kMostTomlLevels);
  const bool several = count_levels(request) > 1;
  const auto text_of = [&](const Record& record) {
    try {
      const LevelText level = toml_level(record, request.answers, several ? "level." : "");
      std::string text = (several ? "[[level]]\n" : "") + level.keys + level.rules + (several ? "\n" : "");
      parse_toml(text, "its TOML");  // a label may pass the reader's limits on nesting, or on dots in a line
      return text;
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: the toml format cannot hold this level: {}; use --format jsonl",
                                   record.where, error.what()));
    }
  };
  std::string file;
  stream_levels(request, text_of, [&](std::string_view text) {
    file += text;
    if (file.size() <= kMaxTextFileBytes) return;
    throw InputError(
        fmt::format("{}: a TOML file of over {} MiB cannot be read back; choose fewer with --sample, --limit "
                    "or --set, or "
                    "use --format jsonl",
                    request.path, kMaxTextFileBytes >> 20));
  });
  write(file);
}

}  // namespace levelmill
