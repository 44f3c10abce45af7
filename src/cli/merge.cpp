// levelmill merge
#include "library/merge.h"

#include <fmt/format.h>

#include "base/text.h"
#include "cli/console.h"
#include "cli/level_inputs.h"

namespace levelmill::cli {
namespace {

struct MergeArguments {
  std::vector<std::string> paths;
  PackOutput output;
};

Status run(const MergeArguments& arguments, const Common& common) {
  const std::vector<std::string> packs = list_packs(arguments.paths);
  const OutputFile output(arguments.output.path);
  if (!arguments.output.force) output.refuse_existing();
  const MergeCounts counts = merge_packs(packs, output, arguments.output.compress);
  for (const std::string& name : counts.left_out)
    print_note(
        fmt::format("warning: left out {}, which is no part of the pack format", printable(name, 400)));
  if (common.json) {
    print_json(Value::Table{{"pack", output.path()}, {"count", counts.kept}, {"repeated", counts.repeated}});
  } else {
    print(fmt::format("Merged {} into {}: {}, after leaving out {}.\n", counted(packs.size(), "pack"),
                      path_text(output.path()), counted(counts.kept, "level"),
                      counted(counts.repeated, "repeat")));
  }
  return Status::done;
}

}  // namespace

Command merge_command() {
  const auto arguments = std::make_shared<MergeArguments>();
  std::vector<Option> options{{"PACK", "Packs, or folders of them", &arguments->paths, "", true}};
  arguments->output.add_options(options);
  return {"merge", "Join packs, without duplicates", options,
          [arguments](const Common& common) { return run(*arguments, common); }};
}

}  // namespace levelmill::cli
