// levelmill export
#include <fcntl.h>
#include <fmt/format.h>

#include <filesystem>

#include "base/error.h"
#include "base/output_file.h"
#include "cli/console.h"
#include "cli/level_inputs.h"
#include "cli/proof_progress.h"
#include "export/format.h"
#include "games/registry.h"

namespace levelmill::cli {
namespace {

// What a format shows of a level's results.
enum class Results : uint8_t {
  none,
  any,     // bounds and `solvable = false` too
  needed,  // a proven score, a solution and a difficulty, even under --no-answers
};

struct Format {
  std::string_view name;
  std::function<void(const ExportRequest&, const Write&)> write;
  Results results = Results::none;
};

Format find_format(const std::string& name) {
  std::vector<Format> formats{{"jsonl", export_json_lines, Results::any},
                              {"csv", export_csv, Results::any},
                              {"html", export_html, Results::needed},
                              {"svg", export_svg, Results::any},
                              {"print", export_print, Results::any},
                              {"toml", export_toml, Results::any},
                              {"lp", export_lp}};
  for (const Game* game : all_games()) {
    for (const GameFormat& own : game->formats)
      formats.push_back({own.name, std::bind_front(export_game_format, own)});
  }
  std::vector<std::string_view> names(formats.size());
  std::ranges::transform(formats, names.begin(), &Format::name);
  return formats[Field(Value(name), "--format").choice(names)];
}

struct ExportArguments {
  LevelInputs inputs;
  std::string format = "jsonl";
  std::string output;
  Selection selection;
  std::vector<std::string> splits;
  bool no_answers = false;
  bool flat = false;
  bool solutions = false;
};

// All the levels of the inputs. A bad one is reported.
Status gather_levels(const LevelInputs& inputs, std::vector<Record>& levels) {
  Status status = Status::done;
  const Status files = inputs.for_each([&](const Input& input) {
    const Source source = inputs.open(input);
    while (const std::optional<Batch> batch = source()) {
      for (size_t i = 0; i < batch->size; ++i) {
        status = std::max(status, reporting_errors([&] {
                            Record record = batch->record(i);
                            record.labels.set("set", record.set_name());
                            record.estimate.reset();  // its model goes with the batch
                            levels.push_back(std::move(record));
                            return Status::done;
                          }));
      }
    }
  });
  return std::max(status, files);
}

// Replaces the claims of the request's levels, so that no false one is passed on.
Status solve_levels(ExportRequest& request, const LevelInputs& inputs, const Format& format) {
  SolveSettings settings = inputs.settings();
  ProofProgress progress(settings, OnInterrupt::die);
  Status status = Status::done;
  std::vector<Record> results;
  SolveHandlers handlers;
  handlers.invalid = [&](const std::string& message) {
    print_error(message);
    status = Status::bad_input;
  };
  handlers.solved = [&](Solved& solved) {
    drop_false_medals(solved.record.medals, solved.answer.score);
    replace_claims(solved.record, std::move(solved.answer), solved.record.game->model);
    return [&, record = std::move(solved.record)] {
      if (format.results != Results::any && !record.estimate) {
        return handlers.invalid(fmt::format(
            "{}: the {} format cannot hold this level: {}", record.where, format.name,
            record.answer.solvable == false ? "it is unsolvable; --format svg or print draws it all the same"
                                            : "a limit ended its proof; try a longer --time-limit"));
      }
      if (format.results == Results::any && !record.answer.proven())
        status = std::max(status, Status::incomplete);
      results.push_back(record);
    };
  };
  solve_all(open_levels(request), settings, handlers);
  request.levels = std::move(results);
  return status;
}

// One pack is streamed with its stored results. Anything else is read whole, and solved if the format needs
// it.
Status open_request(ExportRequest& request, const ExportArguments& arguments, const Format& format) {
  const LevelInputs& inputs = arguments.inputs;
  std::error_code error;
  if (inputs.paths().size() == 1 && !inputs.has_rules() &&
      !std::filesystem::is_directory(request.path, error) &&
      list_inputs(request.path).front().kind == InputKind::pack) {
    request.pack = std::make_shared<PackReader>(request.path);
    if (!arguments.splits.empty())
      request.splits = std::make_shared<SplitRows>(*request.pack, request.selection, arguments.splits);
    return Status::done;
  }
  if (const Status status = gather_levels(inputs, request.levels); status != Status::done) return status;
  request.levels =
      select_levels(std::move(request.levels), request.selection, arguments.splits, request.path);
  const bool needs_results = format.results == Results::needed ||
                             (format.results != Results::none && request.answers == Answers::included);
  return needs_results ? solve_levels(request, inputs, format) : Status::done;
}

void write_export(const ExportRequest& request, const Format& format, const std::string& path) {
  if (path.empty() || path == "-") return format.write(request, print_data);
  std::error_code ignored;
  if (format.name == "lp" &&
      (count_levels(request) > 1 || path.ends_with('/') || std::filesystem::is_directory(path, ignored)))
    return export_lp_folder(request, path);
  if (std::filesystem::is_other(path, ignored)) {  // a device or a pipe, which cannot be replaced
    const File file(path, O_WRONLY);
    return format.write(request, [&](std::string_view text) { file.write(text); });
  }
  if (has_pack_signature(path)) throw InputError(path + ": it is a pack, and an export never replaces one");
  const OutputFile output(path);
  const File file(output.new_part_path(), O_WRONLY | O_CREAT | O_TRUNC);
  format.write(request, [&](std::string_view text) { file.write(text); });
  output.publish();
}

Status run(const ExportArguments& arguments) {
  const Format format = find_format(arguments.format);
  if (arguments.selection.limit && arguments.selection.sample)
    throw InputError("give --limit or --sample, not both");
  if (arguments.flat && format.name != "jsonl") throw InputError("--flat is for --format jsonl");
  if (arguments.solutions && format.name != "svg" && format.name != "print")
    throw InputError("--solutions is for --format svg or print");
  if (arguments.solutions && arguments.no_answers)
    throw InputError("give --solutions or --no-answers, not both");
  ExportRequest request{.path = arguments.inputs.paths().front(),
                        .selection = arguments.selection,
                        .answers = arguments.no_answers ? Answers::left_out : Answers::included,
                        .flat = arguments.flat,
                        .solutions = arguments.solutions};
  const Status status = open_request(request, arguments, format);
  if (status <= Status::incomplete) write_export(request, format, arguments.output);
  return status;
}

}  // namespace

Command export_command() {
  const auto arguments = std::make_shared<ExportArguments>();
  std::vector<Option> options = arguments->inputs.options();
  options.insert(
      options.end(),
      {{"--format",
        "jsonl (the default), csv, toml (a level file), html (a page to play), svg (a contact sheet), print "
        "(the sheet as a page to print), lp (an integer program) or flip",
        &arguments->format, "F"},
       {"--set", "Only this set; repeatable", &arguments->selection.sets, "NAME"},
       {"--split", "Only the levels with this split label; repeatable", &arguments->splits, "NAME"},
       {"--limit", "Only the first N levels of each set", &arguments->selection.limit, "N"},
       {"--sample", "Only N levels of each set, picked at random but the same each time",
        &arguments->selection.sample, "N"},
       {"--no-answers", "Leave out the results and the rating", &arguments->no_answers},
       {"--flat", "jsonl: no array inside an array, for Unity", &arguments->flat},
       {"--solutions", "svg and print: draw each level's solution beside it", &arguments->solutions},
       {"-o,--output", "The file to write, in place of standard output; for several lp files, a folder",
        &arguments->output, "PATH"},
       arguments->inputs.rules_option()});
  return {"export", "Write levels in another format", options,
          [arguments](const Common&) { return run(*arguments); }};
}

}  // namespace levelmill::cli
