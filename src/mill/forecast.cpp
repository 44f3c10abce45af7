#include "mill/forecast.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "base/stopwatch.h"
#include "games/storage.h"
#include "mill/blocks.h"
#include "mill/pipeline.h"

namespace levelmill {
namespace {

constexpr uint64_t kCountingPatiences = 12;
constexpr size_t kMostSamples = 4'000'000;
constexpr double kTrialSeconds = 1;

// Gives the round's blocks to `visit`, one at a time in any order, while it returns true.
template <class Visit>
Tally survey(const JobSet& set, const Round& round, Visit visit) {
  std::mutex mutex;
  std::atomic<bool> stop = false;
  Tally total;
  tbb::parallel_for(round.next_block, round.end_block, [&](uint64_t number) {
    if (stop) return;
    Block block{number, &stop};
    tbb::this_task_arena::isolate([&] { make_block(set, round, block); });
    const std::lock_guard lock(mutex);
    total.unproven += block.tally.unproven;
    if (!stop && !visit(block)) stop = true;
  });
  return total;
}

Forecast count_supply(const JobSet& set, const TakenIds& taken) {
  IdSet fresh;
  const Tally tally =
      survey(set, {Stage::enumeration, 0, *set.plan().enumeration_blocks}, [&](const Block& block) {
        for_each_id(block.rows, fresh, [&](size_t, Digest id) {
          if (!taken.contains(id)) fresh.insert(id);
        });
        return true;
      });
  return {static_cast<double>(fresh.size()), tally.unproven == 0 ? Certainty::exact : Certainty::at_least};
}

// From how often a sample repeats itself: Chao's estimator, with the correction for few repeats. It runs low
// where some levels come far more often than others.
Forecast estimate_supply(const JobSet& set, const TakenIds& taken) {
  const Request& request = set.request;
  std::vector<Digest> ids;
  const Round round{
      Stage::unstratified, 0, 2 * set.plan().patience, {{request.score, request.difficulty, kMostSamples}}};
  uint64_t weight = 0;
  survey(set, round, [&](const Block& block) {
    weight += block.weight;
    for (size_t row = 0; row < block.rows.size(); ++row) {
      const Digest id = id_at(block.rows.column(column::kId), row);
      if (!taken.contains(id)) ids.push_back(id);
    }
    return ids.size() < kMostSamples && weight < round.end_block;
  });
  std::ranges::sort(ids);
  double distinct = 0;
  double once = 0;
  double twice = 0;
  for (auto first = ids.begin(); first != ids.end(); ++distinct) {
    const auto end = std::find_if(first, ids.end(), [&](Digest id) { return id != *first; });
    once += end - first == 1 ? 1 : 0;
    twice += end - first == 2 ? 1 : 0;
    first = end;
  }
  constexpr double kTellingRepeats = 10;
  const bool telling = static_cast<double>(ids.size()) - distinct >= kTellingRepeats || ids.empty();
  double supply = distinct + once * (once - 1) / (2 * (twice + 1));
  // With few repeats, this is what would still have given so few only by luck.
  if (!telling) supply = distinct + once * (once - 1) / (2 * (twice + 3 + 2 * std::sqrt(twice)));
  if (set.plan().enumeration_blocks)
    supply = std::min(supply, static_cast<double>(set.plan().enumeration_size));
  return {std::round(supply), telling ? Certainty::estimate : Certainty::at_least};
}

// Runs the set for a moment, without writing, and scales that up.
void time_trial(const Job& job, size_t index, TakenIds& taken, Forecast& forecast) {
  const JobSet& set = *job.sets[index];
  const Stopwatch stopwatch;
  Interrupt interrupt;
  Scheduler scheduler(set, taken);
  const auto committed = [&](const SchedulerState&) -> std::function<void()> {
    if (stopwatch.seconds() > kTrialSeconds) interrupt.request();
    return {};
  };
  Pipeline(job, interrupt, nullptr).run(index, scheduler, {committed, [](Rows&) {}, [](const Rows&) {}});
  const SchedulerState& state = scheduler.state();
  const auto made = static_cast<double>(state.outcome.count);
  const double wanted = set.request.count ? static_cast<double>(*set.request.count) : forecast.supply;
  forecast.seconds = stopwatch.seconds();
  forecast.supply = std::max(forecast.supply, made);
  if (scheduler.finished()) {
    if (state.outcome.exhausted) forecast = {made, Certainty::exact, true, forecast.seconds};
    forecast.enough = state.outcome.shortfall.empty();
    return;
  }
  forecast.enough = forecast.supply >= wanted || forecast.certainty == Certainty::at_least;
  if (state.round.stage == Stage::enumeration && !set.plan().nearest_first) {
    forecast.seconds *=
        static_cast<double>(state.round.end_block) / static_cast<double>(state.round.next_block + 1);
  } else if (made > 0) {
    forecast.seconds *= (forecast.enough ? wanted : forecast.supply) / made;
  }
}

}  // namespace

std::vector<Forecast> forecast_job(const Job& job, const ShardedIds& excluded) {
  TakenIds taken(job, excluded);
  std::vector<Forecast> forecasts(job.sets.size());
  for (size_t index = 0; index < job.sets.size(); ++index) {
    const JobSet& set = *job.sets[index];
    const Plan& plan = set.plan();
    if (plan.nearest_first) {
      forecasts[index].certainty = Certainty::at_least;
    } else if (plan.impossible.empty()) {
      const bool countable =
          plan.enumeration_blocks && *plan.enumeration_blocks <= kCountingPatiences * plan.patience;
      forecasts[index] = countable ? count_supply(set, taken) : estimate_supply(set, taken);
    }
    time_trial(job, index, taken, forecasts[index]);
  }
  return forecasts;
}

}  // namespace levelmill
