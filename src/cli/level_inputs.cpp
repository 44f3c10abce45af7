#include "cli/level_inputs.h"

#include <filesystem>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/signals.h"
#include "levels/memory_limit.h"

namespace levelmill::cli {

std::vector<Option> LevelInputs::options() {
  return {{"PATH", "Level files, packs, folders of them, or - for JSON Lines on standard input", &paths_, "",
           true},
          {"--time-limit", "The longest to spend on one level", &seconds_, "SECONDS"},
          {"--memory-limit", "Such as 512M or 4G; by default half of the machine's", &memory_, "SIZE"}};
}

Option LevelInputs::rules_option() {
  return {"--rules", "Cards: a rules file, or a built-in name, in place of each level's own", &rules_,
          "FILE"};
}

SolveSettings LevelInputs::settings() const {
  SolveSettings settings{.seconds = seconds_};
  if (!memory_.empty()) settings.memory_bytes = read_memory_limit(memory_, "--memory-limit");
  return settings;
}

Source LevelInputs::open(const Input& input) const {
  // Absolute, since a level's `rules` is relative to the level's file.
  const bool is_file = std::filesystem::exists(rules_) || rules_.find_first_of("./") != std::string::npos;
  Source source = has_rules()
                      ? open_under_rules(input, is_file ? std::filesystem::absolute(rules_).string() : rules_)
                      : open_input(input);
  if (input.kind == InputKind::pack || input.found_in_folder) return source;
  // An empty file must not pass for one whose claims all hold.
  return [source = std::move(source), path = input.path, first = true]() mutable {
    std::optional<Batch> batch = source();
    if (std::exchange(first, false) && !batch)
      throw InputError((path == "-" ? "standard input" : path) + ": it holds no level");
    return batch;
  };
}

Status LevelInputs::for_each(const std::function<void(const Input&)>& visit) const {
  Status worst = Status::done;
  const auto attempt = [&](const std::function<void()>& action) {
    if (interrupt_flag()) return;
    worst = std::max(worst, reporting_errors([&] {
                       action();
                       return Status::done;
                     }));
  };
  for (const std::string& path : paths_) {
    attempt([&] {
      const std::vector<Input> inputs = list_inputs(path);
      if (inputs.empty()) throw InputError(path + ": the folder holds no .toml, .jsonl, .flip or .h5 file");
      for (const Input& input : inputs) attempt([&] { visit(input); });
    });
  }
  return worst;
}

Option model_option(std::string& path) {
  return {"--model", "Rate with this built-in model, or with a file that `calibrate` wrote", &path, "MODEL"};
}

void PackOutput::add_options(std::vector<Option>& options, bool required) {
  options.push_back({"-o,--output", "The pack to write", &path, "PACK.h5", required});
  options.push_back({"--force", "Replace the pack if it exists", &force});
  options.push_back({"--compress", "Deflate the columns: smaller, and slower", &compress});
}

}  // namespace levelmill::cli
