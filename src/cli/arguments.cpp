#include "cli/arguments.h"

#include <fmt/format.h>

#include <map>

#include "base/error.h"
#include "base/text.h"

namespace levelmill::cli {
namespace {

// Ends each positional word. No argument can hold it.
constexpr char kWordGuard = '\0';

// Whether each takes a value.
using Flags = std::map<std::string_view, bool>;

void add_flags(std::span<const Option> options, Flags& flags) {
  for (const Option& option : options) {
    const bool takes_value = !std::holds_alternative<bool*>(option.target);
    if (!option.names.starts_with('-')) continue;
    flags[option.names.substr(0, option.names.find(','))] = takes_value;
    flags[option.names.substr(option.names.rfind(',') + 1)] = takes_value;
  }
}

}  // namespace

std::vector<std::string> guarded_words(std::span<char*> words, std::span<const Command> commands,
                                       std::span<const Option> shared) {
  Flags flags{{"-h", false}};
  add_flags(shared, flags);
  const auto takes_value = [&](std::string_view name) { return flags.contains(name) && flags[name]; };
  std::vector<std::string> result;
  bool after_command = false;
  bool after_flags = false;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string word = words[i];
    const bool positional = after_flags || !word.starts_with('-');
    if (positional && after_command) {
      result.push_back(word + kWordGuard);
    } else if (positional) {
      for (const Command& command : commands) {
        if (word == command.name || word == command.alias) add_flags(command.options, flags);
      }
      after_command = true;
      result.push_back(word);
    } else if (const std::string name = word.substr(0, word.size() - 1);
               word.ends_with('=') && takes_value(name)) {
      result.insert(result.end(), {name, ""});
    } else if (takes_value(word) && i + 1 < words.size()) {
      const std::string value = words[++i];
      if (value.starts_with("--") || flags.contains(value)) {
        throw InputError(
            fmt::format("{0} needs a value, and {1} is a flag. If that is the value, write {0}{2}{1}", word,
                        printable(value), word.starts_with("--") ? "=" : ""));
      }
      result.insert(result.end(), {word, value});
    } else {
      after_flags = word == "--";
      result.push_back(word);
    }
  }
  return result;
}

std::string unguarded(const std::string& word) { return word.substr(0, word.find(kWordGuard)); }

}  // namespace levelmill::cli
