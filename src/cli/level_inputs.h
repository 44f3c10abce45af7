// What the commands that solve levels share: their inputs and their limits.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "levels/solving.h"
#include "library/inputs.h"

namespace levelmill::cli {

class LevelInputs {
 public:
  // The paths, --time-limit and --memory-limit.
  std::vector<Option> options();
  Option rules_option();

  SolveSettings settings() const;
  const std::vector<std::string>& paths() const { return paths_; }
  bool has_rules() const { return !rules_.empty(); }

  // Visits every input. One that fails is reported, and does not stop the others; Ctrl-C does.
  Status for_each(const std::function<void(const Input&)>& visit) const;
  // Its levels. Under --rules, each keeps the level as it was written in Record::before.
  Source open(const Input& input) const;

 private:
  std::vector<std::string> paths_;
  std::optional<double> seconds_;
  std::string memory_;
  std::string rules_;
};

Option model_option(std::string& path);

// The options of a command that writes a pack.
struct PackOutput {
  std::string path;
  bool force = false;
  bool compress = false;

  void add_options(std::vector<Option>& options, bool required = true);
};

}  // namespace levelmill::cli
