// levelmill curate
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/level_inputs.h"
#include "curate/campaign.h"
#include "library/inputs.h"

namespace levelmill::cli {
namespace {

constexpr size_t kMostLines = 12;
constexpr size_t kSparkWidth = 72;

struct CurateArguments {
  std::vector<std::string> paths;
  PackOutput output;
  CampaignRequest request;
  std::optional<std::string> chapters;
  std::optional<std::string> teaches;
  std::vector<std::string> allows;
  std::optional<uint64_t> apart;
  std::optional<uint64_t> tolerance;
  std::optional<std::string> start_date;
};

uint64_t number_within(uint64_t number, std::string_view flag, Range allowed) {
  return Field(Value(std::to_string(number)), flag).integer(allowed);
}

CampaignRequest request_of(const CurateArguments& arguments) {
  CampaignRequest request = arguments.request;
  if (!request.count && !arguments.chapters)
    throw InputError("--count is required, unless --chapters gives the counts");
  if (request.count) request.count = number_within(*request.count, "--count", {1, kMaxCampaign});
  if (arguments.chapters) {
    request.chapters = read_chapters(*arguments.chapters);
    protect_input(*arguments.chapters);
  }
  if (arguments.teaches) request.filters.push_back("teaches=" + *arguments.teaches);
  if (!arguments.allows.empty())
    request.filters.push_back(fmt::format("allows={}", fmt::join(arguments.allows, ",")));
  Spacing& spacing = request.spacing;
  spacing.apart = number_within(arguments.apart.value_or(spacing.apart), "--apart", {0, kMaxApart});
  spacing.tolerance = static_cast<int>(
      number_within(arguments.tolerance.value_or(spacing.tolerance), "--tolerance", {0, kTopDifficulty}));
  if (arguments.start_date) {
    request.start = parse_day(*arguments.start_date);
    if (!request.start) {
      throw InputError(fmt::format("--start-date: '{}' is not a day; write it as YYYY-MM-DD",
                                   printable(*arguments.start_date)));
    }
  }
  request.compress = arguments.output.compress;
  request.packs = list_packs(arguments.paths);
  // An earlier campaign that lies in the pool's folder must not feed the one that replaces it.
  std::erase_if(request.packs, [&](const std::string& pack) {
    std::error_code missing;
    return std::ranges::count(arguments.paths, pack) == 0 &&
           std::filesystem::equivalent(pack, arguments.output.path, missing);
  });
  // A campaign holds only some of its pool, but all of the one that it extends.
  for (const std::string& pack : request.packs) {
    if (std::error_code missing; !std::filesystem::equivalent(pack, request.keep, missing))
      protect_input(pack);
  }
  return request;
}

Value pair_of(Range range) { return Value::List{range.low, range.high}; }

Range range_of(std::span<const uint8_t> difficulties) {
  const auto [low, high] = std::ranges::minmax(difficulties);
  return {low, high};
}

std::string range_text(Range range) {
  return range.low == range.high ? std::to_string(range.low) : fmt::format("{} to {}", range.low, range.high);
}

// One mark for each level, or for evenly spaced ones of a long campaign.
std::string sparkline(std::span<const uint8_t> difficulties) {
  constexpr std::string_view kMarks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const size_t width = std::min(difficulties.size(), kSparkWidth);
  std::string line;
  for (size_t i = 0; i < width; ++i) {
    line += kMarks[std::min<size_t>(difficulties[i * difficulties.size() / width], kTopDifficulty) *
                   std::size(kMarks) / (kTopDifficulty + 1)];
  }
  return line;
}

Value print_chapters(const CampaignReport& report) {
  Value::List chapters;
  for (const ChapterReport& chapter : report.chapters) {
    Value& keys = chapters.emplace_back(Value::Table{
        {"name", chapter.name}, {"count", chapter.difficulties.size()}, {"requested", chapter.requested}});
    if (!chapter.difficulties.empty()) keys.set("difficulty", pair_of(range_of(chapter.difficulties)));
    if (!chapter.shortfall.empty()) keys.set("shortfall", chapter.shortfall);
  }
  return chapters;
}

std::string chapters_text(const CampaignReport& report) {
  std::vector<std::vector<std::string>> rows{{"  chapter", "levels", "difficulty"}};
  for (const ChapterReport& chapter : report.chapters) {
    std::string levels = with_commas(chapter.difficulties.size());
    if (!chapter.shortfall.empty()) levels += " of " + with_commas(chapter.requested);
    rows.push_back({"  " + printable(chapter.name), levels,
                    chapter.difficulties.empty() ? "" : range_text(range_of(chapter.difficulties))});
  }
  return table_text(rows, "lrl");
}

Value report_json(const CampaignReport& report, const std::string& path) {
  Value::List runs;
  for (const OffCurve& run : report.off_curve) {
    runs.emplace_back(Value::Table{
        {"levels", pair_of(run.levels)}, {"wanted", pair_of(run.wanted)}, {"got", pair_of(run.got)}});
  }
  Value json = Value::Table{{"pack", path},
                            {"count", report.count},
                            {"requested", report.requested},
                            {"kept", report.kept},
                            {"pool", report.pool},
                            {"off_curve", runs},
                            {"crowded", Value::list_of(report.crowded)}};
  if (!report.first_date.empty())
    json.set("first_date", report.first_date).set("last_date", report.last_date);
  if (!report.chapters.empty()) json.set("chapters", print_chapters(report));
  if (!report.shortfall.empty()) json.set("shortfall", report.shortfall);
  return json;
}

std::string report_text(const CampaignReport& report, const CampaignRequest& request,
                        const std::string& path) {
  std::string text = fmt::format("Wrote {}: {} from a pool of {}", path, counted(report.count, "level"),
                                 with_commas(report.pool));
  if (report.kept > 0) text += fmt::format(", {} of them kept", with_commas(report.kept));
  if (!report.first_date.empty())
    text += fmt::format(", dated {} to {}", printable(report.first_date), printable(report.last_date));
  text += ".\n";
  if (report.count > 0) {
    text += fmt::format("  {}  difficulty {}\n", sparkline(report.difficulties),
                        range_text(range_of(report.difficulties)));
  }
  if (!report.chapters.empty()) text += chapters_text(report);
  if (!report.off_curve.empty()) {
    text +=
        fmt::format("The pool could not supply the curve, to within {}, at:\n", request.spacing.tolerance);
    std::vector<std::vector<std::string>> rows{{"  levels", "wanted", "got"}};
    for (const OffCurve& run :
         std::span(report.off_curve).first(std::min(report.off_curve.size(), kMostLines))) {
      rows.push_back({"  " + range_text(run.levels), range_text(run.wanted), range_text(run.got)});
    }
    text += table_text(rows, "lll");
    if (report.off_curve.size() > kMostLines)
      text += fmt::format("  and {} more, which --json lists\n", report.off_curve.size() - kMostLines);
  }
  if (!report.crowded.empty()) {
    text += fmt::format("For want of others, {} had to come within {} of a near-copy or a like solution:",
                        counted(report.crowded.size(), "level"), request.spacing.apart);
    for (size_t i = 0; i < std::min(report.crowded.size(), kMostLines); ++i)
      text += fmt::format(" {}", report.crowded[i]);
    text += report.crowded.size() > kMostLines ? " ...\n" : "\n";
  }
  return text;
}

Status run(const CurateArguments& arguments, const Common& common) {
  const CampaignRequest request = request_of(arguments);
  const OutputFile output(arguments.output.path);
  if (!arguments.output.force) output.refuse_existing();
  const CampaignReport report = curate(request, output);
  if (common.json) {
    print_json(report_json(report, output.path()));
  } else {
    print(report_text(report, request, path_text(output.path())));
  }
  if (report.mixes_models)
    print_note("warning: different models rated these packs; --model rates them all alike");
  if (report.shortfall.empty()) return Status::done;
  print_note(fmt::format("Only {} of the {} asked for: {}.", with_commas(report.count),
                         counted(report.requested, "level"), report.shortfall));
  return Status::incomplete;
}

}  // namespace

Command curate_command() {
  const auto arguments = std::make_shared<CurateArguments>();
  CampaignRequest& request = arguments->request;
  std::vector<Option> options{
      {"PACK", "The pool: packs, or folders of them", &arguments->paths, "", true},
      {"--count", "How many levels the campaign has, those kept included", &request.count, "N"},
      {"--chapters", "A TOML file of [[chapter]] tables, each with a name and a count, in place of --count",
       &arguments->chapters, "FILE"},
      {"--curve",
       "ramp (the default), ramp:FROM,TO, sawtooth[:FROM,TO[,LENGTH]], cycle:A,B,... or points: 10,60,30,90",
       &request.curve, "CURVE"},
      {"--feature", "Only levels with NAME=LOW..HIGH; add @FIRST..LAST for part of the campaign; repeatable",
       &request.filters, "FILTER"},
      {"--teaches", "Only levels that need this technique", &arguments->teaches, "NAME"},
      {"--allows", "Only levels that use no other techniques", &arguments->allows, "A,B"},
      {"--set", "Only this set of the pool; repeatable", &request.sets, "NAME"},
      {"--start-date", "Date the levels, one a day, from this day", &arguments->start_date, "YYYY-MM-DD"},
      {"--keep", "Extend this campaign, leaving its levels and days as they are", &request.keep, "PACK"},
      {"--exclude", "Keep out the levels of this pack, level file or folder; repeatable", &request.exclude,
       "PATH"},
      {"--apart", "Keep so many levels between near-copies and like solutions (default 10)",
       &arguments->apart, "N"},
      {"--tolerance", "How far a difficulty may be from the curve before it is reported (default 5)",
       &arguments->tolerance, "N"},
      {"--seed", "Any text; another seed picks other levels", &request.seed, "TEXT"},
      model_option(request.model)};
  arguments->output.add_options(options);
  return {"curate", "Pick levels along a difficulty curve, in playing order", options,
          [arguments](const Common& common) { return run(*arguments, common); }};
}

}  // namespace levelmill::cli
