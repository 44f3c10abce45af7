// levelmill analyse
#include <fmt/format.h>

#include <map>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/level_inputs.h"
#include "games/registry.h"
#include "library/pack_source.h"

namespace levelmill::cli {
namespace {

[[noreturn]] void refuse_game(const Record& record) {
  std::vector<std::string_view> names;
  for (const Game* game : all_games()) {
    if (game->analysis != nullptr) names.push_back(game->name);
  }
  throw InputError(fmt::format("{}: game: `analyse` takes game = \"{}\", not \"{}\"", record.where,
                               one_of(names), record.game->name));
}

std::string subject_of(const AnalysisHooks& hooks, const Record& record) {
  try {
    return to_json(hooks.subject(*record.level).set("game", record.game->name));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", record.where, error.what()));
  }
}

class Analyser {
 public:
  explicit Analyser(bool json) : json_(json) {}

  void analyse(const Record& record) {
    const AnalysisHooks* hooks = record.game->analysis;
    if (hooks == nullptr) refuse_game(record);
    const auto [report, is_new] = reports_.try_emplace(subject_of(*hooks, record));
    if (is_new) report->second = make_report(*hooks, record);
    if (!json_)
      return print(fmt::format("{}\n{}\n", record.title(),
                               is_new
                                   ? report->second.text
                                   : fmt::format("The same board and rules as {}.\n", report->second.title)));
    Value line = record.labels;
    line.set("game", record.game->name);
    const Value keys = record.level->keys();
    for (const Value* table : {&keys, &std::as_const(report->second.facts)}) {
      for (const auto& [key, value] : *table->as<Value::Table>()) line.set(key, value);
    }
    print_json(line);
  }

 private:
  struct Report {
    std::string title;
    std::string text;
    Value facts;
  };

  Report make_report(const AnalysisHooks& hooks, const Record& record) const {
    if (json_) return {.facts = hooks.facts(*record.level)};
    return {record.title(), hooks.text(*record.level, output_colour())};
  }

  bool json_;
  std::map<std::string, Report> reports_;
};

Status run(const LevelInputs& inputs, const Common& common) {
  Analyser analyser(common.json);
  Status worst = Status::done;
  const Status files = inputs.for_each([&](const Input& input) {
    // A pack may hold millions of levels, so the first of each set stands for it.
    const Source source = input.kind == InputKind::pack
                              ? open_pack(std::make_shared<const PackReader>(input.path), {.limit = 1})
                              : inputs.open(input);
    while (const std::optional<Batch> batch = source()) {
      for (size_t i = 0; i < batch->size; ++i) {
        try {
          analyser.analyse(batch->record(i));
        } catch (const InputError& error) {
          print_error(error.what());
          worst = Status::bad_input;
        }
      }
    }
  });
  return std::max(worst, files);
}

}  // namespace

Command analyse_command() {
  const auto inputs = std::make_shared<LevelInputs>();
  return {"analyse",
          "Facts about a Lights Out board: rank, nullity, quiet patterns, pars and gliders",
          {inputs->options().front()},
          [inputs](const Common& common) { return run(*inputs, common); },
          "analyze"};
}

}  // namespace levelmill::cli
