// levelmill import
#include <fmt/format.h>

#include <filesystem>

#include "base/error.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/level_inputs.h"
#include "cli/proof_progress.h"
#include "levels/models.h"
#include "levels/verdict.h"
#include "library/collector.h"
#include "library/first_seen.h"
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
    handlers.start_run = [this] { return std::make_unique<Run>(*this); };
    handlers.in_bulk = true;
    handlers.invalid = [&](const std::string& message) { refuse(message); };
    const Status unread = arguments_.inputs.for_each(
        [&](const Input& input) { solve_all(arguments_.inputs.open(input), settings, handlers); });
    status_ = std::max(status_, unread);
    if (status_ == Status::system_failed) {
      print_error(output.path() + ": not written");
      return status_;
    }
    // With nothing to show for it, a failed import must not replace a pack.
    if (first_seen_.size() == 0) {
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
  enum class Outcome : uint8_t { packed, unsolvable, unproven, refused };

  // What is left of a level when its turn comes.
  struct Candidate {
    std::string where;
    Value name;
    std::string named_place;  // where it has a name
    Outcome outcome = Outcome::packed;
    Digest id;
    size_t index = 0;     // among its run's packed levels
    std::string message;  // its false claims, or why it is refused

    const std::string& title() const { return name.is_null() ? where : named_place; }
  };

  class Run final : public ResultRun {
   public:
    explicit Run(Import& owner) : owner_(owner) {}

    void add(Solved& solved, const std::optional<RatedLevel>& rated) override {
      Record& record = solved.record;
      Candidate level;
      for (const Finding& finding : judge(record, solved.answer, Wording::failures).findings) {
        if (finding.verdict == Verdict::refuted) level.message += ' ' + finding.sentence;
      }
      drop_false_medals(record.medals, solved.answer.score);
      take_answer(solved, rated, owner_.models_.of(*record.game));
      if (record.estimate) {
        pack(record, rated ? std::optional(rated->id) : std::nullopt, level);
      } else {
        level.outcome = record.answer.solvable == false ? Outcome::unsolvable : Outcome::unproven;
      }
      if (const Value* name = record.labels.find("name")) {
        level.name = *name;
        level.named_place = fmt::format("{} ({})", record.title(), record.where);
      }
      level.where = std::move(record.where);
      levels_.push_back(std::move(level));
    }

    void finish() override {
      std::vector<size_t> chosen;
      for (const Candidate& level : levels_) owner_.first_seen_.prefetch(level.id);
      for (const Candidate& level : levels_) {
        if (owner_.admit(level)) chosen.push_back(level.index);
      }
      owner_.collector_.add(packed_, chosen);
    }

   private:
    void pack(const Record& record, std::optional<Digest> known_id, Candidate& level) {
      try {
        level.index = packed_.add(record, known_id);
        level.id = packed_.id(level.index);
      } catch (const InputError& error) {
        level.outcome = Outcome::refused;
        level.id = record.id();
        level.message = error.what();
      }
    }

    Import& owner_;
    PackedLevels packed_;
    std::vector<Candidate> levels_;
  };

  // Says whether the level goes into the pack, and tells the user where it does not.
  bool admit(const Candidate& level) {
    if (level.outcome == Outcome::unsolvable) {
      leave_out(level, "unsolvable", "it is unsolvable");
    } else if (level.outcome == Outcome::unproven) {
      status_ = std::max(status_, Status::incomplete);
      leave_out(level, "unproven", "a limit ended its proof; try a longer --time-limit");
    } else if (const std::optional<std::string_view> first = first_seen_.find(level.id)) {
      leave_out(level, "repeated", fmt::format("it is repeated: the same level as {}", *first));
    } else if (level.outcome == Outcome::refused) {
      refuse(level.message);
    } else {
      first_seen_.add(level.id, level.title());
      if (!level.message.empty())
        print_note(fmt::format("{}: imported with its true results.{}", level.title(), level.message));
      return true;
    }
    return false;
  }

  void leave_out(const Candidate& level, std::string_view reason, const std::string& words) {
    ++left_out_;
    if (!json_) {
      return print(
          fmt::format("{}: left out: {}.\n", printable(level.title(), SIZE_MAX), printable(words, SIZE_MAX)));
    }
    Value line = Value::Table{{"left_out", reason}, {"where", level.where}, {"message", words}};
    if (!level.name.is_null()) line.set("name", level.name);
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
  FirstSeen first_seen_;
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
