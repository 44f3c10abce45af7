// The program: reads the command line, and runs one command on the threads that it asks for.
#include <fmt/format.h>
#include <malloc.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "base/error.h"
#include "base/field.h"
#include "base/machine.h"
#include "base/text.h"
#include "base/version.h"
#include "cli/arguments.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/signals.h"
#include "kernels/targets.h"

namespace levelmill::cli {
namespace {

constexpr int64_t kMaxThreads = 1024;

std::vector<Command> all_commands() {
  return {
      generate_command(), solve_command(),  verify_command(),    analyse_command(), info_command(),
      export_command(),   curate_command(), calibrate_command(), import_command(),  merge_command(),
  };
}

// Values are read as text and checked through Field, since CLI11 takes -1 for 2^64 - 1.
void assign(const Option& option, const std::string& text) {
  const Value value(text);
  const Field field(value, option.names.substr(option.names.rfind(',') + 1));
  if (auto* const* target = std::get_if<std::string*>(&option.target)) **target = text;
  if (auto* const* target = std::get_if<std::optional<std::string>*>(&option.target)) **target = text;
  if (auto* const* target = std::get_if<std::optional<uint64_t>*>(&option.target))
    **target = field.integer({0, INT64_MAX});
  if (auto* const* target = std::get_if<std::optional<double>*>(&option.target)) {
    if (field.number() < 0) field.fail("expected a number from 0 up, not " + text);
    **target = field.number();
  }
}

void declare(CLI::App& app, const Option& option) {
  const std::string names(option.names);
  CLI::Option* declared = nullptr;
  if (auto* const* flag = std::get_if<bool*>(&option.target)) {
    declared = app.add_flag(names, **flag, option.help);
  } else if (auto* const* list = std::get_if<std::vector<std::string>*>(&option.target)) {
    // A flag takes one value each time, so that it does not swallow the positional arguments after it.
    const auto take = [target = *list](const std::vector<std::string>& words) {
      std::ranges::transform(words, std::back_inserter(*target), unguarded);
    };
    declared = app.add_option_function<std::vector<std::string>>(names, take, option.help)
                   ->allow_extra_args(!names.starts_with('-'));
  } else {
    declared = app.add_option_function<std::string>(
        names, [option](const std::string& text) { assign(option, unguarded(text)); }, option.help);
  }
  declared->type_name(std::string(option.value_name))->required(option.required);
}

struct Machine {
  std::optional<uint64_t> threads;
  std::string vector_target;
};

Status run_on(const Machine& machine, const Command& command, const Common& common) {
  if (!machine.vector_target.empty()) {
    const std::vector<std::string> targets = kernels::vector_targets();
    const std::vector<std::string_view> names(targets.begin(), targets.end());
    kernels::use_vector_target(names[Field(Value(machine.vector_target), "--vector-target").choice(names)]);
  }
  int threads = usable_threads();
  if (machine.threads)
    threads = static_cast<int>(Field(Value(*machine.threads), "--threads").integer({1, kMaxThreads}));
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  const Status status = tbb::task_arena(threads).execute([&] { return command.run(common); });
  flush_output();
  return status;
}

void refuse_unknown_command(const std::vector<Command>& commands, const std::string& word) {
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    if (word.starts_with('-') || word == command.name || word == command.alias) return;
    names.push_back(command.name);
  }
  throw InputError(fmt::format("'{}' is not a command; {}Use {}", printable(word), suggestion(word, names),
                               one_of(names)));
}

Status run(int argc, char** argv) {
  CLI::App app("levelmill makes packs of grid puzzles, and proves every number that it prints.", "levelmill");
  app.set_version_flag("--version", "levelmill " + std::string(program_version()));
  app.require_subcommand(0, 1);
  app.footer(
      "Exit: 0 done, 1 a claim is false, 2 bad input, 3 incomplete, 4 the system or levelmill failed.");
  Common common;
  Machine machine;
  const Option shared[] = {
      {"--json", "Print one JSON object a line", &common.json},
      {"--threads", "How many threads to use; by default, one for each core that it may use",
       &machine.threads, "N"},
      {"--vector-target", "Run the kernels as avx2, sse4, neon or scalar code; by default the best here",
       &machine.vector_target, "NAME"}};
  const std::vector<Command> commands = all_commands();
  for (const Option& option : shared) declare(app, option);
  for (const Command& command : commands) {
    CLI::App& parser = *app.add_subcommand(std::string(command.name), std::string(command.summary));
    if (!command.alias.empty()) parser.alias(std::string(command.alias));
    for (const Option& option : command.options) declare(parser, option);
    for (const Option& option : shared) declare(parser, option);
  }
  if (argc > 1) refuse_unknown_command(commands, argv[1]);
  std::vector<std::string> words = guarded_words({argv + std::min(argc, 1), argv + argc}, commands, shared);
  std::ranges::reverse(words);  // as CLI11 takes them
  try {
    app.parse(words);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Status::done;
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + " (see --help)");
  }
  for (const Command& command : commands) {
    if (app.got_subcommand(std::string(command.name))) return run_on(machine, command, common);
  }
  print_note(app.help());
  return Status::bad_input;
}

}  // namespace
}  // namespace levelmill::cli

int main(int argc, char** argv) {
  // Past a file size limit, a write should fail as it does on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  levelmill::cli::remove_work_files_on_signals();
  // Solvers take and free their tables pass after pass. Keeping that memory saves faulting it in again.
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
  mallopt(M_TOP_PAD, 16 << 20);
  constexpr int kExitCodes[] = {0, 3, 1, 2, 4};  // by Status
  return kExitCodes[static_cast<size_t>(
      levelmill::cli::reporting_errors([&] { return levelmill::cli::run(argc, argv); }))];
}
