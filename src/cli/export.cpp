// levelmill export
#include <fcntl.h>

#include <filesystem>

#include "base/error.h"
#include "base/output_file.h"
#include "cli/console.h"
#include "export/format.h"
#include "games/registry.h"

namespace levelmill::cli {
namespace {

struct Format {
  std::string_view name;
  std::function<void(const ExportRequest&, const Write&)> write;
};

Format find_format(const std::string& name) {
  std::vector<Format> formats{
      {"jsonl", export_json_lines}, {"csv", export_csv}, {"html", export_html}, {"svg", export_svg}};
  for (const Game* game : all_games()) {
    for (const GameFormat& own : game->formats)
      formats.push_back({own.name, std::bind_front(export_game_format, own)});
  }
  std::vector<std::string_view> names(formats.size());
  std::ranges::transform(formats, names.begin(), &Format::name);
  return formats[Field(Value(name), "--format").choice(names)];
}

struct ExportArguments {
  std::string pack;
  std::string format = "jsonl";
  std::string output;
  Selection selection;
  bool no_answers = false;
  bool flat = false;
  bool solutions = false;
};

Status run(const ExportArguments& arguments) {
  const Format format = find_format(arguments.format);
  if (arguments.selection.limit && arguments.selection.sample)
    throw InputError("give --limit or --sample, not both");
  if (arguments.flat && format.name != "jsonl") throw InputError("--flat is for --format jsonl");
  if (arguments.solutions && format.name != "svg") throw InputError("--solutions is for --format svg");
  if (arguments.solutions && arguments.no_answers)
    throw InputError("give --solutions or --no-answers, not both");
  const ExportRequest request{std::make_shared<PackReader>(arguments.pack), arguments.selection,
                              arguments.no_answers ? Answers::left_out : Answers::included, arguments.flat,
                              arguments.solutions};
  if (arguments.output.empty() || arguments.output == "-") {
    format.write(request, print);
    return Status::done;
  }
  std::error_code ignored;
  if (std::filesystem::is_other(arguments.output, ignored)) {  // a device or a pipe, which cannot be replaced
    const File file(arguments.output, O_WRONLY);
    format.write(request, [&](std::string_view text) { file.write(text); });
    return Status::done;
  }
  if (has_pack_signature(arguments.output))
    throw InputError(arguments.output + ": it is a pack, and an export never replaces one");
  const OutputFile output(arguments.output);
  const File file(output.part_path(), O_WRONLY | O_CREAT | O_TRUNC);
  format.write(request, [&](std::string_view text) { file.write(text); });
  output.publish();
  return Status::done;
}

}  // namespace

Command export_command() {
  const auto arguments = std::make_shared<ExportArguments>();
  return {"export",
          "Write a pack's levels in another format",
          {{"PACK", "The pack", &arguments->pack, "", true},
           {"--format", "jsonl (the default), csv, html (a page to play), svg (a contact sheet) or flip",
            &arguments->format, "F"},
           {"--set", "Only this set; repeatable", &arguments->selection.sets, "NAME"},
           {"--limit", "Only the first N levels of each set", &arguments->selection.limit, "N"},
           {"--sample", "Only N levels of each set, picked at random but the same each time",
            &arguments->selection.sample, "N"},
           {"--no-answers", "Leave out the results and the rating", &arguments->no_answers},
           {"--flat", "jsonl: no array inside an array, for Unity", &arguments->flat},
           {"--solutions", "svg: draw each level's solution beside it", &arguments->solutions},
           {"-o,--output", "The file to write, in place of standard output", &arguments->output, "PATH"}},
          [arguments](const Common&) { return run(*arguments); }};
}

}  // namespace levelmill::cli
