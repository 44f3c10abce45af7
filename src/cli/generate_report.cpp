#include "cli/generate_report.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text.h"
#include "cli/console.h"
#include "cli/near_report.h"

namespace levelmill::cli {
namespace {

uint64_t rate(uint64_t levels, double seconds) {
  return seconds > 0 ? std::llround(static_cast<double>(levels) / seconds) : 0;
}

double serial_share(const RunTimes& times) {
  return times.processor.serial_seconds / times.processor.seconds;
}

std::string requested_text(const JobSet& set) {
  return set.request.count ? with_commas(*set.request.count) : "all";
}

Value print_request(const JobSet& set) {
  return Value::Table{{"name", set.name},
                      {"game", set.game->name},
                      {"requested", set.request.count ? Value(*set.request.count) : Value("all")},
                      {"warnings", Value::list_of(set.plan().warnings)}};
}

uint64_t total_of(const RunReport& report, bool with_resumed) {
  uint64_t total = 0;
  for (const SetReport& set : report.sets) total += set.outcome.count - (with_resumed ? 0 : set.resumed);
  return total;
}

// From the pack, which also has the levels of a resumed run.
std::vector<AtDistance> near_summary_of(const JobSet& set, const std::string& pack) {
  if (!set.plan().nearest_first) return {};
  return summarise_near(PackReader(pack, set.name), 0);
}

// An estimate gets two significant digits.
std::string supply_text(const Forecast& forecast) {
  if (forecast.certainty == Certainty::exact)
    return "exactly " + with_commas(static_cast<uint64_t>(forecast.supply));
  const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(std::max(forecast.supply, 1.0))) - 1));
  return (forecast.certainty == Certainty::estimate ? "about " : "probably over ") +
         with_commas(static_cast<uint64_t>(std::round(forecast.supply / unit) * unit));
}

std::string recheck_text(const RunReport& report) {
  Recheck total;
  for (const SetReport& set : report.sets) {
    total.sampled += set.outcome.recheck.sampled;
    total.confirmed += set.outcome.recheck.confirmed;
  }
  if (total.confirmed == total.sampled) return {};
  return fmt::format(
      "The plain solver's budget ran out on {} of the {}: there only the solution was checked.\n",
      with_commas(total.sampled - total.confirmed), counted(total.sampled, "sampled level"));
}

}  // namespace

std::vector<std::string> warning_texts(const Job& job) {
  std::vector<std::string> lines;
  for (const auto& set : job.sets) {
    for (const std::string& warning : set->plan().warnings)
      lines.push_back(fmt::format("warning: set {}: {}", printable(set->name), printable(warning, 400)));
  }
  return lines;
}

std::string run_text(const Job& job, const RunReport& report, const std::string& pack,
                     const RunTimes& times) {
  const std::string levels = counted(total_of(report, true), "level");
  if (report.end == RunEnd::already_finished)
    return fmt::format("{} is this very run, finished already: {}.\n", pack, levels);
  std::vector<std::vector<std::string>> rows{
      {"set", "levels", "a second", "re-solved", "candidates", "dropped"}};
  std::string remarks;
  for (size_t i = 0; i < report.sets.size(); ++i) {
    const auto& [outcome, resumed, set_seconds] = report.sets[i];
    const JobSet& set = *job.sets[i];
    std::string dropped;
    for (const TallyStage& stage : kTallyStages) {
      if (outcome.tally.*stage.count == 0) continue;
      const std::string words = stage.count == &Tally::score
                                    ? std::string(set.game->score_key) + " out of range"
                                    : std::string(stage.words);
      dropped +=
          fmt::format("{}{} {}", dropped.empty() ? "" : "; ", with_commas(outcome.tally.*stage.count), words);
    }
    rows.push_back({printable(set.name), with_commas(outcome.count),
                    with_commas(rate(outcome.count - resumed, set_seconds)),
                    fmt::format("{} of {}", with_commas(outcome.recheck.confirmed),
                                with_commas(outcome.recheck.sampled)),
                    with_commas(outcome.tally.proposed), dropped.empty() ? "none" : dropped});
    remarks += near_text(set.name, near_summary_of(set, pack));
    if (outcome.exhausted)
      remarks += fmt::format("{} is exhausted: there are no more such levels.\n", printable(set.name));
  }
  return table_text(rows, "lrrrrl") + remarks + recheck_text(report) +
         fmt::format("Processor time: {}, of which {:.0f}% was serial.\n",
                     duration_text(times.processor.seconds), 100 * serial_share(times)) +
         fmt::format("Wrote {} to {} in {}{}.\n", levels, pack, duration_text(times.seconds),
                     report.excluded > 0 ? ", with " + with_commas(report.excluded) + " excluded" : "");
}

Value print_run(const Job& job, const RunReport& report, const std::string& pack, const RunTimes& times) {
  Value::List sets;
  bool complete = true;
  for (size_t i = 0; i < report.sets.size(); ++i) {
    const auto& [outcome, resumed, set_seconds] = report.sets[i];
    Value dropped;
    for (const TallyStage& stage : kTallyStages) dropped.set(stage.key, outcome.tally.*stage.count);
    complete = complete && outcome.shortfall.empty();
    sets.push_back(print_request(*job.sets[i])
                       .set("count", outcome.count)
                       .set("exhausted", outcome.exhausted)
                       .set("missing", job.sets[i]->request.count.value_or(outcome.count) - outcome.count)
                       .set("shortfall", outcome.shortfall.empty() ? Value() : Value(outcome.shortfall))
                       .set("resumed", resumed)
                       .set("seconds", set_seconds)
                       .set("levels_per_second", rate(outcome.count - resumed, set_seconds))
                       .set("candidates", outcome.tally.proposed)
                       .set("dropped", dropped)
                       .set("recheck", Value::Table{{"sampled", outcome.recheck.sampled},
                                                    {"confirmed", outcome.recheck.confirmed}}));
    print_near(near_summary_of(*job.sets[i], pack), sets.back());
  }
  return Value::Table{{"pack", pack},
                      {"seed", job.seed},
                      {"complete", complete},
                      {"already_finished", report.end == RunEnd::already_finished},
                      {"count", total_of(report, true)},
                      {"excluded", report.excluded},
                      {"seconds", times.seconds},
                      {"processor_seconds", times.processor.seconds},
                      {"serial_share", serial_share(times)},
                      {"levels_per_second", rate(total_of(report, false), times.seconds)},
                      {"sets", sets}};
}

std::string shortfall_text(const JobSet& set, const Outcome& outcome) {
  return fmt::format("{} falls short, with {} of {} levels: {}.", printable(set.name),
                     with_commas(outcome.count), requested_text(set), outcome.shortfall);
}

std::string forecast_text(const Job& job, std::span<const Forecast> forecasts) {
  std::vector<std::vector<std::string>> rows{{"set", "asked for", "supply left", "time", ""}};
  double seconds = 0;
  for (size_t i = 0; i < forecasts.size(); ++i) {
    const JobSet& set = *job.sets[i];
    const Forecast& forecast = forecasts[i];
    std::string remark = forecast.enough ? "" : "will fall short";
    if (!set.plan().impossible.empty()) remark += (remark.empty() ? "" : ": ") + set.plan().impossible;
    rows.push_back({printable(set.name), requested_text(set), supply_text(forecast),
                    duration_text(forecast.seconds), remark});
    seconds += forecast.seconds;
  }
  return table_text(rows, "lrrrl") +
         fmt::format("The run would take about {}, and the disk's time. Nothing was written.\n",
                     duration_text(seconds));
}

Value print_forecast(const Job& job, std::span<const Forecast> forecasts) {
  Value::List sets;
  double seconds = 0;
  for (size_t i = 0; i < forecasts.size(); ++i) {
    const Forecast& forecast = forecasts[i];
    sets.push_back(print_request(*job.sets[i])
                       .set("supply", static_cast<uint64_t>(forecast.supply))
                       .set("exact", forecast.certainty == Certainty::exact)
                       .set("certainty", kCertaintyNames[static_cast<size_t>(forecast.certainty)])
                       .set("enough", forecast.enough)
                       .set("seconds", forecast.seconds));
    seconds += forecast.seconds;
  }
  return Value::Table{{"dry_run", true}, {"seed", job.seed}, {"seconds", seconds}, {"sets", sets}};
}

}  // namespace levelmill::cli
