// levelmill info
#include <fmt/format.h>

#include <map>

#include "base/text.h"
#include "cli/console.h"
#include "cli/level_text.h"
#include "cli/near_report.h"
#include "games/storage.h"
#include "levels/answer_check.h"
#include "library/pack_source.h"
#include "library/stored_set.h"

namespace levelmill::cli {
namespace {

struct InfoArguments {
  std::string pack;
  std::optional<uint64_t> show;
};

// How many levels have each value.
using Counts = std::map<int64_t, uint64_t>;

struct SetFacts {
  Counts scores;
  Counts difficulties;
};

// Reads every column, so that damage anywhere is reported.
SetFacts gather(const PackReader& pack, size_t index, const StoredSet& set) {
  SetFacts facts;
  for (size_t chunk = 0; chunk < pack.chunks(index); ++chunk) {
    const Rows rows = set.read_chunk(pack, chunk);
    const auto scores = rows.column(set.game().score_key);
    const auto difficulties = rows.column(column::kDifficulty);
    for (size_t row = 0; row < rows.size(); ++row) {
      if (scores) ++facts.scores[score_at(scores, row)];
      ++facts.difficulties[difficulties[row][0]];
    }
  }
  return facts;
}

std::string counts_text(std::string_view title, const Counts& counts) {
  constexpr int64_t kMostBars = 12;
  constexpr uint64_t kBarWidth = 30;
  if (counts.empty()) return "";
  const int64_t low = counts.begin()->first;
  const int64_t high = counts.rbegin()->first;
  const int64_t step = (high - low) / kMostBars + 1;
  std::vector<uint64_t> bins((high - low) / step + 1);
  for (const auto& [value, count] : counts) bins[(value - low) / step] += count;
  std::vector<std::vector<std::string>> rows;
  for (const uint64_t count : bins) {
    const int64_t first = low + static_cast<int64_t>(rows.size()) * step;
    const int64_t last = std::min(first + step - 1, high);
    rows.push_back({fmt::format("  {:10}", rows.empty() ? title : ""),
                    first == last ? std::to_string(first) : fmt::format("{} to {}", first, last),
                    with_commas(count),
                    count == 0 ? "" : bar(static_cast<int64_t>(count * kBarWidth / std::ranges::max(bins)))});
  }
  return table_text(rows, "lrrl");
}

std::string set_text(const StoredSet& set, const SetFacts& facts) {
  const SetHeader& header = set.header();
  std::string text =
      fmt::format("\n{}: {} of {}, rated by {}", printable(header.name), counted(header.count, "level"),
                  set.game().name, printable(set.model().name()));
  if (!header.shortfall.empty()) {
    text +=
        fmt::format("; {} were asked for, but {}", header.requested ? with_commas(*header.requested) : "all",
                    printable(header.shortfall, 400));
  } else if (header.exhausted) {
    text += "; there are no more";
  }
  return text + ".\n" + counts_text(set.game().score_key, facts.scores) +
         counts_text("difficulty", facts.difficulties);
}

Value print_counts(const Counts& counts) {
  Value::Table table;
  for (const auto& [value, count] : counts) table.emplace_back(std::to_string(value), count);
  return table;
}

Value print_set(const StoredSet& set, const SetFacts& facts) {
  const SetHeader& header = set.header();
  Value histograms;
  if (set.game().objective != Objective::none)
    histograms.set(set.game().score_key, print_counts(facts.scores));
  histograms.set("difficulty", print_counts(facts.difficulties));
  Value::List columns;
  for (const Column& column : header.schema) columns.emplace_back(column.name);
  return Value::Table{{"name", header.name},
                      {"game", header.game},
                      {"count", header.count},
                      {"requested", header.requested ? Value(*header.requested) : Value("all")},
                      {"exhausted", header.exhausted},
                      {"shortfall", header.shortfall.empty() ? Value() : Value(header.shortfall)},
                      {"model", set.model().name()},
                      {"columns", columns},
                      {"histograms", histograms}};
}

std::string examples_text(const std::shared_ptr<const PackReader>& pack, const std::string& set,
                          uint64_t count) {
  std::string text;
  for_each_record(open_pack(pack, {.sets = {set}, .limit = count}), [&](const Record& record) {
    check_stored_solution(record);
    text += '\n' + picture_text(record, record.answer) + results_text(record);
  });
  return text;
}

Status run(const InfoArguments& arguments, const Common& common) {
  const auto pack = std::make_shared<const PackReader>(arguments.pack);
  const PackHeader& header = pack->header();
  Value::List sets;
  std::string text;
  uint64_t total = 0;
  for (size_t index = 0; index < pack->sets().size(); ++index) {
    const StoredSet set(*pack, index);
    const SetFacts facts = gather(*pack, index, set);
    total += set.header().count;
    sets.push_back(print_set(set, facts));
    const std::vector<AtDistance> near = summarise_near(*pack, index);
    print_near(near, sets.back());
    text += set_text(set, facts) + near_text(set.header().name, near);
    if (arguments.show && !common.json) text += examples_text(pack, set.header().name, *arguments.show);
  }
  if (common.json) {
    print_json(Value::Table{{"pack", arguments.pack},
                            {"format_version", pack->format_version()},
                            {"program_version", header.program_version},
                            {"command", header.command},
                            {"seed", header.seed},
                            {"compressed", header.compressed},
                            {"count", total},
                            {"sets", sets},
                            {"job", header.job}});
    return Status::done;
  }
  print(fmt::format("{}: {} in {}, from `{}` of levelmill {}{}.\n", printable(arguments.pack, 200),
                    counted(total, "level"), counted(sets.size(), "set"), printable(header.command),
                    printable(header.program_version),
                    header.seed.empty() ? "" : " with the seed " + printable(header.seed)) +
        text);
  return Status::done;
}

}  // namespace

Command info_command() {
  const auto arguments = std::make_shared<InfoArguments>();
  return {"info",
          "Say what a pack holds",
          {{"PACK", "The pack", &arguments->pack, "", true},
           {"--show", "Draw the first N levels of each set", &arguments->show, "N"}},
          [arguments](const Common& common) { return run(*arguments, common); }};
}

}  // namespace levelmill::cli
