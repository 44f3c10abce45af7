// levelmill import
#include <fmt/core.h>

#include <filesystem>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/level_inputs.h"
#include "cli/proof_progress.h"
#include "levels/models.h"
#include "levels/verdict.h"
#include "library/collector.h"
#include "pack/reader.h"

namespace levelmill::cli {
namespace {

struct ImportArguments {
  LevelInputs inputs;
  PackOutput output;
  std::string model;
};

class Import {
 public:
  Import(const ImportArguments& arguments, const Common& common)
      : arguments_(arguments), json_(common.json), models_(arguments.model) {}

  Status run() {
    SolveSettings settings = arguments_.inputs.settings();
    ProofProgress progress(settings, OnInterrupt::die);
    for (const std::string& path : arguments_.inputs.paths()) {
      std::error_code missing;
      if (has_level_file_ending(path) && std::filesystem::is_regular_file(path, missing) &&
          !has_pack_signature(path))
        protect_input(path);  // before the work
    }
    const OutputFile output(arguments_.output.path);
    if (!arguments_.output.force) output.refuse_existing();
    SolveHandlers handlers;
    handlers.solved = [&](Solved& solved) { return prepare(solved); };
    handlers.invalid = [&](const std::string& message) { refuse(message); };
    const Status unread = arguments_.inputs.for_each(
        [&](const Input& input) { solve_all(arguments_.inputs.open(input), settings, handlers); });
    status_ = std::max(status_, unread);
    if (status_ == Status::system_failed) {
      print_error(output.path() + ": not written");
      return status_;
    }
    // With nothing to show for it, a failed import must not replace a pack.
    if (first_seen_.empty()) {
      print_error(output.path() + ": not written: there is no level to import");
      return std::max(status_, left_out_ > 0 ? Status::incomplete : Status::bad_input);
    }
    collector_.publish(output, {.command = "import", .compressed = arguments_.output.compress});
    if (json_) {
      print_json(
          Value::Table{{"pack", output.path()}, {"count", first_seen_.size()}, {"left_out", left_out_}});
    } else {
      print(fmt::format("Imported {} into {}{}.\n", counted(first_seen_.size(), "level"),
                        path_text(output.path()),
                        left_out_ > 0 ? ", and left out " + with_commas(left_out_) : ""));
    }
    return status_;
  }

 private:
  std::function<void()> prepare(Solved& solved) {
    Record record = std::move(solved.record);
    std::string corrections;
    for (const Finding& finding : judge(record, solved.answer, Wording::failures).findings) {
      if (finding.verdict == Verdict::refuted) corrections += ' ' + finding.sentence;
    }
    drop_false_medals(record.medals, solved.answer.score);
    replace_claims(record, std::move(solved.answer), models_.of(*record.game));
    record.stored_id = record.level->id();  // here, rather than in turn
    return [this, record = std::move(record), corrections] { take(record, corrections); };
  }

  void take(const Record& record, const std::string& corrections) {
    const std::string name = record.labels.find("name") != nullptr
                                 ? fmt::format("{} ({})", record.title(), record.where)
                                 : record.where;
    if (record.answer.solvable == false) return leave_out(record, name, "unsolvable", "it is unsolvable");
    if (!record.estimate) {
      status_ = std::max(status_, Status::incomplete);
      return leave_out(record, name, "unproven", "a limit ended its proof; try a longer --time-limit");
    }
    if (const auto first = first_seen_.find(record.id()); first != first_seen_.end()) {
      return leave_out(record, name, "repeated", "it is repeated: the same level as " + first->second);
    }
    try {
      collector_.add(record);
    } catch (const InputError& error) {
      return refuse(error.what());
    }
    first_seen_.emplace(record.id(), name);
    if (!corrections.empty())
      print_note(fmt::format("{}: imported with its true results.{}", name, corrections));
  }

  void leave_out(const Record& record, const std::string& name, std::string_view reason,
                 const std::string& words) {
    ++left_out_;
    if (!json_)
      return print(fmt::format("{}: left out: {}.\n", printable(name, SIZE_MAX), printable(words, SIZE_MAX)));
    Value line = Value::Table{{"left_out", reason}, {"where", record.where}, {"message", words}};
    if (const Value* label = record.labels.find("name")) line.set("name", *label);
    print_json(line);
  }

  void refuse(const std::string& message) {
    print_error(message);
    ++left_out_;
    status_ = std::max(status_, Status::bad_input);
  }

  const ImportArguments& arguments_;
  bool json_;
  Models models_;
  Collector collector_;
  std::map<Digest, std::string> first_seen_;
  uint64_t left_out_ = 0;
  Status status_ = Status::done;
};

}  // namespace

Command import_command() {
  const auto arguments = std::make_shared<ImportArguments>();
  std::vector<Option> options = arguments->inputs.options();
  arguments->output.add_options(options);
  options.push_back(model_option(arguments->model));
  return {"import", "Turn levels made elsewhere into a solved, rated pack", options,
          [arguments](const Common& common) { return Import(*arguments, common).run(); }};
}

}  // namespace levelmill::cli
