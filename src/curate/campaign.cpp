#include "curate/campaign.h"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "base/error.h"
#include "base/text.h"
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

class Campaign {
 public:
  Campaign(const CampaignRequest& request, const OutputFile& output)
      : request_(request),
        curve_(request.curve),
        pool_(request.packs, request.sets,
              request.model.empty() ? std::nullopt : std::optional(Models(request.model))),
        picker_(request.spacing) {
    for (const std::string& text : request.filters) pool_.check(filters_.emplace_back(parse_filter(text)));
    header_ = {.command = "curate", .job = settings(), .seed = request.seed, .compressed = request.compress};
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
      });
    }
    report_.kept = report_.count;
    if (report_.kept > request_.count) {
      throw InputError(
          fmt::format("--count {} is the whole campaign, but {} already has {}; ask for at least that many",
                      request_.count, request_.keep, counted(report_.kept, "level")));
    }
    if (!request_.start || request_.start == first_day) return;
    if (next_day_ && *request_.start < *next_day_) {
      throw InputError(
          fmt::format("--start-date {} would move the days of {}. Leave it out, or give its first day, {}, "
                      "or a day from {} on",
                      day_text(*request_.start), request_.keep, day_text(*first_day), day_text(*next_day_)));
    }
    next_day_ = request_.start;
  }

  // Fills one stretch after another: within each, the same filters hold.
  void fill() {
    std::set<uint64_t> ends{request_.count};
    for (const Filter& filter : filters_) {
      if (filter.levels.unbounded()) continue;
      for (const int64_t end : {filter.levels.low - 1, filter.levels.high})
        ends.insert(std::min<uint64_t>(end, request_.count));
    }
    std::optional<Range> supplied;
    if (ends.size() > 1) {
      std::vector<Filter> general = filters_;
      std::erase_if(general, [](const Filter& filter) { return !filter.levels.unbounded(); });
      supplied = well_supplied(pool_.sample(0, general, used_, request_.seed).supply, request_.count);
    }
    for (const uint64_t end : ends) {
      if (end > report_.count && report_.shortfall.empty()) fill_stretch(end, supplied);
    }
  }

  CampaignReport publish(const OutputFile& output) {
    collector_.publish(output, header_);
    return std::move(report_);
  }

 private:
  // What the pack records in place of a job's text.
  std::string settings() const {
    return to_json(Value::Table{{"count", request_.count},
                                {"curve", request_.curve},
                                {"features", Value::list_of(request_.filters)},
                                {"sets", Value::list_of(request_.sets)},
                                {"apart", request_.spacing.apart},
                                {"tolerance", request_.spacing.tolerance}});
  }

  void fill_stretch(uint64_t end, std::optional<Range> supplied) {
    std::vector<Filter> filters = filters_;
    std::erase_if(filters,
                  [&](const Filter& filter) { return !filter.levels.contains(static_cast<int64_t>(end)); });
    const uint64_t first = report_.count;
    Sample sample = pool_.sample(end - first + kSpareCandidates, filters, used_, request_.seed);
    uint64_t available = 0;
    for (const auto& some : sample.candidates) available += some.size();

    uint64_t length = request_.count;
    if (available < end - first) {
      report_.shortfall = fmt::format(
          "from level {} on, the pool has only {} to give: of its {}, {} are excluded or already in the "
          "campaign, "
          "{} fail the filters and {} are repeats",
          with_commas(first + 1), counted(available, "level"), with_commas(report_.pool),
          with_commas(sample.excluded), with_commas(sample.filtered),
          with_commas(report_.pool - sample.excluded - sample.filtered - available));
      // A short campaign still runs through the whole curve.
      if (end == length) length = first + available;
      end = first + available;
    }
    const Range supply = supplied.value_or(well_supplied(sample.supply, length));
    std::vector<int> targets;
    for (uint64_t place = first; place < end; ++place)
      targets.push_back(curve_.target(place, length, supply));
    picker_.pick(pool_, std::move(sample.candidates), targets, [&](Pick pick) { add_new(std::move(pick)); });
  }

  void add_new(Pick pick) {
    const int64_t order = next_order_++;
    Value& labels = pick.record.labels;
    labels.set("order", order);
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
