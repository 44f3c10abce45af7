// levelmill solve
#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/level_inputs.h"
#include "cli/level_text.h"
#include "cli/proof_progress.h"
#include "games/registry.h"
#include "levels/explaining.h"
#include "levels/models.h"
#include "levels/record_json.h"

namespace levelmill::cli {
namespace {

constexpr int64_t kMostListed = 1'000'000;

struct SolveArguments {
  LevelInputs inputs;
  std::string model;
  std::string method;
  bool histogram = false;
  bool stats = false;
  bool no_count = false;
  bool explain = false;
  std::optional<uint64_t> list;
};

std::string method_help() {
  std::string help = "Force a solver.";
  for (const Game* game : all_games()) help += fmt::format(" For {}: {}.", game->name, one_of(game->methods));
  return help;
}

void refuse_unknown_method(const std::string& method) {
  std::vector<std::string_view> names{"auto"};
  for (const Game* game : all_games()) names.insert(names.end(), game->methods.begin(), game->methods.end());
  if (!method.empty()) Field(Value(method), "--method").choice(names);
}

Value print_stats(const Answer& answer, double seconds) {
  Value stats = Value::Table{{"method", answer.method}, {"seconds", seconds}};
  for (const auto& [name, count] : answer.counters) stats.set(name, count);
  return stats;
}

std::string stats_text(const Answer& answer, double seconds) {
  std::string text = fmt::format("Method {}, in {:.6f} s", answer.method, seconds);
  for (const auto& [name, count] : answer.counters) text += fmt::format("; {} {}", name, with_commas(count));
  return text + ".\n";
}

void write_report(const Record& record, const std::optional<Explanation>& explanation, double seconds,
                  const SolveArguments& arguments, JsonWriter& out) {
  Value more;
  if (arguments.list && record.answer.has_list()) more.set("listed", print_listed(record));
  if (explanation) more.set("steps", print_steps(*record.game, *explanation));
  if (arguments.stats) more.set("stats", print_stats(record.answer, seconds));
  out.begin_table();
  write_record(record, Answers::included, out);
  out.entries(more);
  out.end_table();
  out.end_line();
}

std::string report_text(const Record& record, const std::optional<Explanation>& explanation, double seconds,
                        const SolveArguments& arguments) {
  std::string text = record.title() + '\n' + picture_text(record, record.answer) + results_text(record);
  if (record.answer.solvable == false && std::ranges::count(record.game->set_keys, "near") > 0)
    text += "For the closest levels that have one, give this board as `near` in a job's set.\n";
  if (arguments.histogram && record.game->has_histogram && !record.answer.histogram)
    text += "The histogram is beyond the limits.\n";
  if (arguments.list)
    text += record.answer.has_list() ? listed_text(record) : "The list is beyond the limits.\n";
  if (arguments.explain) text += explanation_text(*record.game, explanation);
  if (arguments.stats) text += stats_text(record.answer, seconds);
  return text + '\n';
}

// What the runs of one command share.
struct SolveOutput {
  void answer(std::string_view text) const {
    print(text);
    if (is_stream) flush_output();
  }

  const SolveArguments& arguments;
  const SolveSettings& settings;
  const Models& models;
  bool json;
  bool is_stream = false;
  Status status = Status::done;
};

class AnswerRun final : public ResultRun {
 public:
  explicit AnswerRun(SolveOutput& output) : output_(output) {}

  void add(Solved& solved, const std::optional<RatedLevel>& rated) override {
    const SolveArguments& arguments = output_.arguments;
    Record& record = solved.record;
    const bool whole = is_whole(solved, output_.settings);
    take_answer(solved, rated, output_.models.of(*record.game));
    const std::optional<Explanation> explanation = arguments.explain ? explain_record(record) : std::nullopt;
    if (output_.json) {
      write_report(record, explanation, solved.seconds, arguments, json_);
    } else {
      text_ += report_text(record, explanation, solved.seconds, arguments);
    }
    whole_ = whole_ && whole;
  }

  void finish() override {
    output_.answer(output_.json ? json_.written() : text_);
    if (!whole_) output_.status = std::max(output_.status, Status::incomplete);
  }

 private:
  SolveOutput& output_;
  JsonWriter json_;
  std::string text_;
  bool whole_ = true;
};

Status run(const SolveArguments& arguments, const Common& common) {
  refuse_unknown_method(arguments.method);
  const Models models(arguments.model);
  SolveSettings settings = arguments.inputs.settings();
  settings.method = arguments.method;
  settings.histogram = arguments.histogram;
  settings.one_at_a_time = arguments.stats;
  settings.count = !arguments.no_count;
  if (arguments.list) settings.list = Field(Value(*arguments.list), "--list").integer({1, kMostListed});
  ProofProgress progress(settings, OnInterrupt::give_best_so_far);

  SolveOutput output{arguments, settings, models, common.json};
  Status& status = output.status;
  const auto answer_error = [&](const std::string& message) {
    if (common.json) output.answer(to_json(Value::Table{{"error", message}}) + '\n');
  };
  SolveHandlers handlers;
  handlers.start_run = [&] { return std::make_unique<AnswerRun>(output); };
  handlers.in_bulk = true;
  handlers.invalid = [&](const std::string& message) {
    print_error(message);
    answer_error(message);
    status = std::max(status, Status::bad_input);
  };
  const Status files = arguments.inputs.for_each([&](const Input& input) {
    output.is_stream = input.is_stream;
    try {
      solve_all(arguments.inputs.open(input), settings, handlers);
    } catch (const InputError& error) {
      handlers.invalid(error.what());
    } catch (const InternalError& error) {
      answer_error(std::string("internal error: ") + error.what());
      throw;
    }
  });
  if (ProofProgress::report_interrupt()) status = std::max(status, Status::incomplete);
  return std::max(status, files);
}

}  // namespace

Command solve_command() {
  const auto arguments = std::make_shared<SolveArguments>();
  std::vector<Option> options = arguments->inputs.options();
  options.push_back({"--histogram", "Cards: count the layouts at every score", &arguments->histogram});
  options.push_back({"--no-count", "Prove the score, or find one chain order, without counting or rating",
                     &arguments->no_count});
  options.push_back(
      {"--explain", "Lights and chain: solve step by step, as a person would", &arguments->explain});
  options.push_back({"--list", "Cards: give the N best layouts", &arguments->list, "N"});
  options.push_back(arguments->inputs.rules_option());
  options.push_back(model_option(arguments->model));
  options.push_back({"--method", method_help(), &arguments->method, "NAME"});
  options.push_back({"--stats",
                     "Give each level's method, work counters and time; levels are solved one at a time",
                     &arguments->stats});
  return {"solve", "Solve and rate each level", options,
          [arguments](const Common& common) { return run(*arguments, common); }};
}

}  // namespace levelmill::cli
