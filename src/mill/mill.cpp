#include "mill/mill.h"

#include "base/serial_time.h"
#include "base/stopwatch.h"
#include "games/storage.h"

namespace levelmill {

bool Mill::run(Interrupt& interrupt, Cluster* cluster) {
  Pipeline pipeline(job_, interrupt, cluster);
  while (reports_.size() < job_.sets.size()) {
    Current& now = current();
    const Stopwatch stopwatch;
    pipeline.run(reports_.size(), now.scheduler,
                 {[&](const SchedulerState& state) { return sink_.committed(now.set, state); },
                  [&](Rows& rows) {
                    now.set.split.fill_column(rows);
                    now.sample.add(rows);
                  },
                  [this](const Rows& rows) { write(rows); }});
    Outcome outcome = now.scheduler.state().outcome;
    outcome.recheck = now.sample.recheck(outcome.weight, interrupt.flag());
    now.report.seconds += stopwatch.seconds();
    if (interrupt.requested()) return false;
    end_set(outcome);
  }
  return true;
}

void Mill::replay(std::span<const Rows> chunks) {
  Current& now = current();
  std::vector<IdsByShard> ids(chunks.size());
  share_among_cores(chunks.size(), [&](size_t i) {
    ids[i] = ids_by_shard(chunks[i]);
    now.sample.add(chunks[i]);
  });
  taken_->insert_all(ids);
  for (const Rows& rows : chunks) {
    now.report.resumed += rows.size();
    write(rows);
  }
}

void Mill::end_replayed_set(const Outcome& outcome) { end_set(outcome); }

void Mill::restore(const SchedulerState& state) { current().scheduler.restore(state); }

Mill::Current& Mill::current() {
  if (!taken_) taken_.emplace(job_, excluded_);
  if (!current_) sink_.begin_set(current_.emplace(job_, *job_.sets.at(reports_.size()), *taken_).set);
  return *current_;
}

void Mill::write(const Rows& rows) {
  current_->sample.probe(rows);
  sink_.write(rows);
}

void Mill::end_set(const Outcome& outcome) {
  Current& now = current();
  sink_.end_set(now.set, outcome);
  now.report.outcome = outcome;
  reports_.push_back(std::move(now.report));
  current_.reset();
}

}  // namespace levelmill
