// levelmill calibrate
#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "base/error.h"
#include "base/folder.h"
#include "base/output_file.h"
#include "base/text.h"
#include "base/text_file.h"
#include "calibrate/calibration.h"
#include "cli/console.h"
#include "pack/reader.h"

namespace levelmill::cli {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostPlayersShown = 20;

struct CalibrateArguments {
  std::vector<std::string> paths;
  std::string output;
  std::string model;
  std::string name;
};

struct Inputs {
  std::vector<std::string> packs;
  std::vector<std::string> playtests;
};

// Of a folder, the packs and CSV files that are not hidden.
std::vector<std::string> files_of(const std::string& path) {
  std::error_code error;
  if (!fs::exists(path, error)) fail_to_read(path);
  if (!fs::is_directory(path, error)) return {path};
  std::vector<std::string> files = files_under(path);
  std::erase_if(files, [&](const fs::path& file) {
    return !fs::is_regular_file(file, error) ||
           (lower_case(file.extension().string()) != ".csv" && !has_pack_signature(file));
  });
  return files;
}

Inputs inputs_of(const CalibrateArguments& arguments) {
  Inputs inputs;
  for (const std::string& path : arguments.paths) {
    for (const std::string& file : files_of(path)) {
      if (std::error_code missing; fs::equivalent(file, arguments.output, missing)) {
        throw InputError(file + ": it is an input, and the model never replaces one");
      }
      (has_pack_signature(file) ? inputs.packs : inputs.playtests).push_back(file);
    }
  }
  if (inputs.packs.empty() || inputs.playtests.empty()) {
    throw InputError("give at least one pack, and at least one playtest CSV file");
  }
  if (has_pack_signature(arguments.output))
    throw InputError(arguments.output + ": it is a pack, and the model never replaces one");
  return inputs;
}

Value report_json(const GameCalibration& result, const std::string& name) {
  Value weights;
  Value errors;
  for (size_t f = 0; f < result.fit.errors.size(); ++f) {
    const Feature& feature = result.fit.model.features()[f];
    weights.set(feature.name, feature.weight);
    errors.set(feature.name, std::isfinite(result.fit.errors[f]) ? Value(result.fit.errors[f]) : Value());
  }
  Value::Table skills;
  for (const std::string& player : result.players)
    skills.emplace_back(player, result.fit.skills[skills.size()]);
  const std::optional<Validation>& validation = result.validation;
  return Value::Table{{"game", result.game->name},
                      {"attempts", result.playtest.trials.size()},
                      {"levels", result.playtest.levels.size()},
                      {"players", result.players.size()},
                      {"old_model", result.old_model.name()},
                      {"new_model", name},
                      {"old_correlation", validation ? Value(validation->old_correlation) : Value()},
                      {"new_correlation", validation ? Value(validation->new_correlation) : Value()},
                      {"bias", result.fit.model.bias()},
                      {"weights", weights},
                      {"errors", errors},
                      {"skills", skills},
                      {"warnings", Value::list_of(result.warnings)}};
}

std::string report_text(const GameCalibration& result) {
  const Fit& fit = result.fit;
  std::string text = fmt::format(
      "{}: {} at {} by {}\n", result.game->name, counted(result.playtest.trials.size(), "attempt"),
      counted(result.playtest.levels.size(), "level"), counted(result.players.size(), "player"));
  const auto figure = [](double value) { return fmt::format("{:.3f}", value); };
  std::vector<std::vector<std::string>> rows{{"  feature", "old", "new", "error"}};
  for (size_t f = 0; f < fit.errors.size(); ++f) {
    const Feature& feature = fit.model.features()[f];
    rows.push_back({fmt::format("  {}", feature.name), figure(result.old_model.features()[f].weight),
                    figure(feature.weight),
                    std::isfinite(fit.errors[f]) ? figure(fit.errors[f]) : "no data"});
  }
  rows.push_back({"  (bias)", figure(result.old_model.bias()), figure(fit.model.bias()), ""});
  text += table_text(rows, "lrrr");
  text += "  Skills:";
  for (size_t player = 0; player < std::min(result.players.size(), kMostPlayersShown); ++player) {
    text += fmt::format("{} {} {:+.2f}", player == 0 ? "" : ",", printable(result.players[player]),
                        fit.skills[player]);
  }
  text += result.players.size() > kMostPlayersShown ? ", and more, which --json lists.\n" : ".\n";
  if (!result.validation) return text + "  There are too few levels to cross-validate.\n";
  return text + fmt::format("  Cross-validated rank correlation: old model ({}) {:.2f}, new model {:.2f}.\n",
                            printable(result.old_model.name()), result.validation->old_correlation,
                            result.validation->new_correlation);
}

Status run(const CalibrateArguments& arguments, const Common& common) {
  if (arguments.name.size() > 200) throw InputError("--name: a model's name is 1 to 200 bytes long");
  const Inputs inputs = inputs_of(arguments);
  Models models(arguments.model);
  const OutputFile output(arguments.output, InPlace::yes);  // it may replace the old model
  const Calibration calibration = calibrate(inputs.packs, inputs.playtests,
                                            arguments.model.empty() ? std::nullopt : std::optional(models));
  const std::string name =
      arguments.name.empty() ? "calibrated-" + calibration.digest.substr(0, 8) : arguments.name;
  for (const GameCalibration& result : calibration.games) models.set(*result.game, result.fit.model);
  File(output.new_part_path(), O_WRONLY | O_CREAT | O_TRUNC).write(models.to_toml(name));
  output.publish();

  if (calibration.repeated > 0)
    print_note(
        fmt::format("Counted once: {} that several files have.", counted(calibration.repeated, "attempt")));
  if (calibration.unmatched > 0) {
    print_note(fmt::format("warning: left out {} at levels that are in none of the packs",
                           counted(calibration.unmatched, "attempt")));
  }
  for (const GameCalibration& result : calibration.games) {
    print(common.json ? to_json(report_json(result, name)) + '\n' : report_text(result));
    for (const std::string& warning : result.warnings)
      print_note(fmt::format("warning: {}: {}", result.game->name, warning));
  }
  if (!common.json)
    print(fmt::format("Wrote the model {} to {}.\n", printable(name), path_text(output.path())));
  return Status::done;
}

}  // namespace

Command calibrate_command() {
  const auto arguments = std::make_shared<CalibrateArguments>();
  return {"calibrate",
          "Fit the difficulty model to playtests",
          {{"PATH", "Packs and playtest CSV files, or folders of them", &arguments->paths, "", true},
           {"-o,--output", "The model file to write", &arguments->output, "MODEL.toml", true},
           {"--model", "The old model, in place of the one that the packs record", &arguments->model, "FILE"},
           {"--name", "The new model's name; by default one made from the data", &arguments->name, "NAME"}},
          [arguments](const Common& common) { return run(*arguments, common); }};
}

}  // namespace levelmill::cli
