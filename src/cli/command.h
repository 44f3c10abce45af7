// What a command declares about itself. main.cpp, the one file that includes CLI11, turns that into a parser.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace levelmill::cli {

// From the least pressing to the most: where several apply, std::max picks the one to report.
enum class Status : uint8_t { done, incomplete, refuted, bad_input, system_failed };

struct Option {
  // "-o,--output" for a flag, or "PATH" for a positional argument.
  std::string_view names;
  std::string help;
  // Where it goes. A bool is a flag, and a vector repeats. Numbers are never negative.
  std::variant<bool*, std::string*, std::optional<std::string>*, std::vector<std::string>*,
               std::optional<uint64_t>*, std::optional<double>*>
      target;
  std::string_view value_name = "";  // in the help: "SECONDS"
  bool required = false;
};

// Every command takes these, and --threads and --vector-target.
struct Common {
  bool json = false;
};

struct Command {
  std::string_view name;
  std::string_view summary;
  std::vector<Option> options;
  // It owns what the options point at. InputError and SystemError may pass out of it.
  std::function<Status(const Common&)> run;
  std::string_view alias = "";
};

Command generate_command();
Command solve_command();
Command verify_command();
Command analyse_command();
Command info_command();
Command export_command();
Command curate_command();
Command calibrate_command();
Command import_command();
Command merge_command();

}  // namespace levelmill::cli
