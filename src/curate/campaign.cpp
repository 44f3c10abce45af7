#include "curate/campaign.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "levels/explaining.h"
#include "library/collector.h"
#include "library/exclusions.h"
#include "library/pack_source.h"

namespace levelmill {
namespace {

// Candidates of each difficulty beyond the number of places, to choose among.
constexpr uint64_t kSpareCandidates = 256;

Range including(Range range, int64_t value) {
  return {std::min(range.low, value), std::max(range.high, value)};
}

// The sets that any part of the campaign draws on; none for all.
std::vector<std::string> sets_in_use(const CampaignRequest& request) {
  std::vector<std::string> sets = request.sets;
  for (const Chapter& chapter : request.chapters.list) {
    if (chapter.sets.empty() && request.sets.empty()) return {};
    sets.insert(sets.end(), chapter.sets.begin(), chapter.sets.end());
  }
  return sets;
}

std::vector<Filter> general_filters(std::vector<Filter> filters) {
  std::erase_if(filters, [](const Filter& filter) { return !filter.levels.unbounded(); });
  return filters;
}

// Places to fill from the same sets and along one curve: a chapter, or a campaign that has none. Places count
// from 0 as planned, whatever the chapters before have fallen short by.
struct Part {
  uint64_t next = 0;
  uint64_t end = 0;
  std::span<const std::string> sets;
  std::vector<Filter> filters;
  Curve curve;
  uint64_t curve_start = 0;
  uint64_t curve_end = 0;
  std::optional<Range> supplied;  // what a curve with no difficulties runs through
  ChapterReport* chapter = nullptr;
};

class Campaign {
 public:
  Campaign(const CampaignRequest& request, const OutputFile& output)
      : request_(request),
        curve_(request.curve.value_or("ramp")),
        pool_(request.packs, sets_in_use(request),
              request.model.empty() ? std::nullopt : std::optional(Models(request.model))),
        picker_(request.spacing) {
    for (const std::string& name : request.sets) pool_.check_set(name);
    for (const Chapter& chapter : request.chapters.list) {
      check(chapter);
      report_.chapters.push_back({chapter.name, chapter.count});
    }
    for (const std::string& text : request.filters) pool_.check(filters_.emplace_back(parse_filter(text)));
    header_ = {.command = "curate", .seed = request.seed, .compressed = request.compress};
    if (!request.exclude.empty())
      header_.exclusions_digest = load_exclusions(request.exclude, output.path(), used_);
    report_.pool = pool_.size();
    report_.mixes_models = pool_.mixes_models();
  }

  // Takes over the published levels as they are, and settles the date of the first new one.
  void keep() {
    std::optional<Day> first_day;
    if (!request_.keep.empty()) {
      for_each_record(open_pack(std::make_shared<const PackReader>(request_.keep)), [&](Record& record) {
        const Field labels(record.labels, record.where);
        if (!labels["order"])
          labels.fail("--keep takes a pack that curate made, and this level has no `order`");
        next_order_ = std::max(next_order_, labels["order"].integer({1, kMaxCampaign}) + 1);
        if (const std::optional<Day> day = labels["date"] ? parse_day(labels["date"].text()) : std::nullopt) {
          first_day = std::min(*day, first_day.value_or(*day));
          next_day_ = std::max(*day + std::chrono::days(1), next_day_.value_or(*day));
        }
        picker_.follow(record);
        add(record);
        count_toward_chapter(record);
      });
    }
    settle_count();
    if (!request_.start || request_.start == first_day) return;
    if (next_day_ && *request_.start < *next_day_) {
      throw InputError(
          fmt::format("--start-date {} would move the days of {}. Leave it out, or give its first day, {}, "
                      "or a day from {} on",
                      day_text(*request_.start), request_.keep, day_text(*first_day), day_text(*next_day_)));
    }
    next_day_ = request_.start;
  }

  void fill() {
    if (request_.chapters.list.empty()) {
      report_.shortfall = fill_part(
          {report_.count, report_.requested, request_.sets, filters_, curve_, 0, report_.requested});
      return;
    }
    uint64_t start = kept_outside_chapters_;
    for (size_t index = 0; index < report_.chapters.size(); ++index) {
      fill_chapter(index, start);
      const ChapterReport& chapter = report_.chapters[index];
      start += chapter.requested;
      if (chapter.shortfall.empty()) continue;
      report_.shortfall +=
          fmt::format("{}the chapter '{}' has {} of {}: {}", report_.shortfall.empty() ? "" : "; ",
                      printable(chapter.name), with_commas(chapter.difficulties.size()),
                      with_commas(chapter.requested), chapter.shortfall);
    }
  }

  CampaignReport publish(const OutputFile& output) {
    header_.job = settings();
    collector_.publish(output, header_);
    return std::move(report_);
  }

 private:
  // What the pack records in place of a job's text.
  std::string settings() const {
    Value settings = Value::Table{{"count", report_.requested},
                                  {"curve", request_.curve.value_or("ramp")},
                                  {"features", Value::list_of(request_.filters)},
                                  {"sets", Value::list_of(request_.sets)},
                                  {"apart", request_.spacing.apart},
                                  {"tolerance", request_.spacing.tolerance}};
    if (!request_.chapters.list.empty()) settings.set("chapters", request_.chapters.text);
    return to_json(settings);
  }

  void check(const Chapter& chapter) const {
    try {
      for (const std::string& name : chapter.sets) pool_.check_set(name);
      for (const Filter& filter : chapter.filters) pool_.check(filter);
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("{}: chapter '{}': {}", chapter.where, printable(chapter.name), error.what()));
    }
  }

  // A kept level counts toward the chapter that it names, and closes those before that one.
  void count_toward_chapter(const Record& record) {
    const Value* name = record.labels.find("chapter");
    const auto chapter = std::ranges::find_if(report_.chapters, [&](const ChapterReport& candidate) {
      return name != nullptr && *name == Value(candidate.name);
    });
    if (chapter == report_.chapters.end()) {
      ++kept_outside_chapters_;
      return;
    }
    chapter->difficulties.push_back(record.estimate->difficulty);
    first_open_chapter_ = std::max<size_t>(first_open_chapter_, chapter - report_.chapters.begin());
    if (chapter->difficulties.size() > chapter->requested) {
      throw InputError(fmt::format("{} already has more than {} in the chapter '{}'; raise its count",
                                   request_.keep, counted(chapter->requested, "level"),
                                   printable(chapter->name)));
    }
  }

  void settle_count() {
    report_.kept = report_.count;
    report_.requested = report_.chapters.empty() ? *request_.count : kept_outside_chapters_;
    for (const ChapterReport& chapter : report_.chapters) report_.requested += chapter.requested;
    if (request_.count && request_.count != report_.requested) {
      throw InputError(fmt::format("--count {} disagrees with the chapters, which make {}; leave it out",
                                   *request_.count, counted(report_.requested, "level")));
    }
    if (report_.kept > report_.requested) {
      throw InputError(
          fmt::format("--count {} is the whole campaign, but {} already has {}; ask for at least that many",
                      report_.requested, request_.keep, counted(report_.kept, "level")));
    }
  }

  Range supply_of(std::span<const std::string> sets, const std::vector<Filter>& filters,
                  uint64_t count) const {
    return well_supplied(pool_.sample(0, sets, general_filters(filters), used_, request_.seed).supply, count);
  }

  void fill_chapter(size_t index, uint64_t start) {
    const Chapter& chapter = request_.chapters.list[index];
    ChapterReport& report = report_.chapters[index];
    const uint64_t end = start + chapter.count;
    Part part{.next = start + report.difficulties.size(),
              .end = end,
              .sets = chapter.sets.empty() ? request_.sets : chapter.sets,
              .filters = filters_,
              .curve = chapter.curve.value_or(curve_),
              .curve_start = start,
              .curve_end = end,
              .chapter = &report};
    if (part.next == end) return;
    if (index < first_open_chapter_) {
      report.shortfall = "the kept levels go on to a later chapter";
      return;
    }
    const auto offset = static_cast<int64_t>(start);
    for (Filter filter : chapter.filters) {
      if (!filter.levels.unbounded())
        filter.levels = {filter.levels.low + offset, filter.levels.high + offset};
      part.filters.push_back(std::move(filter));
    }
    // With no curve given anywhere, a chapter that picks its own levels ramps through them.
    if (!chapter.curve && (request_.curve || (chapter.sets.empty() && chapter.filters.empty()))) {
      if (!whole_supply_) whole_supply_ = supply_of(request_.sets, filters_, report_.requested);
      part.curve_start = 0;
      part.curve_end = report_.requested;
      part.supplied = whole_supply_;
    }
    report.shortfall = fill_part(std::move(part));
  }

  // Fills one stretch after another: within each, the same filters hold. Gives the shortfall, if any.
  std::string fill_part(Part part) {
    std::set<uint64_t> ends{part.end};
    for (const Filter& filter : part.filters) {
      if (filter.levels.unbounded()) continue;
      for (const int64_t end : {filter.levels.low - 1, filter.levels.high})
        ends.insert(std::min<uint64_t>(end, part.end));
    }
    if (ends.size() > 1 && !part.supplied)
      part.supplied = supply_of(part.sets, part.filters, part.curve_end - part.curve_start);
    for (const uint64_t end : ends) {
      if (end <= part.next) continue;
      if (std::string shortfall = fill_stretch(part, end); !shortfall.empty()) return shortfall;
      part.next = end;
    }
    return "";
  }

  std::string fill_stretch(const Part& part, uint64_t end) {
    std::vector<Filter> filters = part.filters;
    std::erase_if(filters,
                  [&](const Filter& filter) { return !filter.levels.contains(static_cast<int64_t>(end)); });
    const uint64_t first = part.next;
    Sample sample = pool_.sample(end - first + kSpareCandidates, part.sets, filters, used_, request_.seed);
    uint64_t available = 0;
    for (const auto& some : sample.candidates) available += some.size();

    std::string shortfall;
    uint64_t curve_end = part.curve_end;
    if (available < end - first) {
      shortfall = fmt::format(
          "from level {} on, the pool has only {} to give: of its {}, {} are excluded or already in the "
          "campaign, {} fail the filters and {} are repeats",
          with_commas(report_.count + 1), counted(available, "level"), with_commas(sample.looked_at),
          with_commas(sample.excluded), with_commas(sample.filtered),
          with_commas(sample.looked_at - sample.excluded - sample.filtered - available));
      // A short campaign still runs through the whole curve.
      if (end == curve_end) curve_end = first + available;
      end = first + available;
    }
    const uint64_t length = curve_end - part.curve_start;
    const Range supply = part.supplied.value_or(well_supplied(sample.supply, length));
    std::vector<int> targets;
    for (uint64_t place = first; place < end; ++place)
      targets.push_back(part.curve.target(place - part.curve_start, length, supply));
    const bool explained =
        std::ranges::any_of(filters, [](const Filter& filter) { return !filter.techniques.empty(); });
    picker_.pick(pool_, std::move(sample.candidates), targets, [&](Pick pick) {
      if (explained && pick.record.techniques.empty()) explain_record(pick.record);
      add_new(std::move(pick), part.chapter);
    });
    return shortfall;
  }

  void add_new(Pick pick, ChapterReport* chapter) {
    const int64_t order = next_order_++;
    Value& labels = pick.record.labels;
    labels.set("order", order);
    labels.erase("chapter");
    if (chapter != nullptr) {
      labels.set("chapter", chapter->name);
      chapter->difficulties.push_back(pick.record.estimate->difficulty);
    }
    labels.erase("date");
    if (next_day_) labels.set("date", day_text(std::exchange(*next_day_, *next_day_ + std::chrono::days(1))));
    add(pick.record);

    if (pick.crowded) report_.crowded.push_back(order);
    const int got = pick.record.estimate->difficulty;
    if (std::abs(got - pick.target) <= request_.spacing.tolerance) return;
    std::vector<OffCurve>& runs = report_.off_curve;
    if (runs.empty() || runs.back().levels.high != order - 1 ||
        (runs.back().got.low < runs.back().wanted.low) != (got < pick.target)) {
      runs.push_back({{order, order}, {pick.target, pick.target}, {got, got}});
    }
    OffCurve& run = runs.back();
    run = {including(run.levels, order), including(run.wanted, pick.target), including(run.got, got)};
  }

  void add(const Record& record) {
    collector_.add(record);
    used_.insert(record.id());
    ++report_.count;
    report_.difficulties.push_back(record.estimate->difficulty);
    if (const Value* date = record.labels.find("date");
        date != nullptr && date->as<std::string>() != nullptr) {
      report_.last_date = *date->as<std::string>();
      if (report_.first_date.empty()) report_.first_date = report_.last_date;
    }
  }

  const CampaignRequest& request_;
  Curve curve_;
  Pool pool_;
  Picker picker_;
  std::vector<Filter> filters_;
  IdSet used_;  // excluded, or in the campaign
  PackHeader header_;
  Collector collector_;
  CampaignReport report_;
  uint64_t kept_outside_chapters_ = 0;
  size_t first_open_chapter_ = 0;
  std::optional<Range> whole_supply_;
  int64_t next_order_ = 1;
  std::optional<Day> next_day_;
};

}  // namespace

CampaignReport curate(const CampaignRequest& request, const OutputFile& output) {
  Campaign campaign(request, output);
  campaign.keep();
  campaign.fill();
  return campaign.publish(output);
}

}  // namespace levelmill
