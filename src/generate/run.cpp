#include "generate/run.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <filesystem>
#include <future>

#include "base/error.h"
#include "base/output_file.h"
#include "base/serial_time.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "base/version.h"
#include "games/storage.h"
#include "generate/checkpoint.h"
#include "library/exclusions.h"
#include "library/stored_set.h"
#include "pack/reader.h"

namespace levelmill {
namespace {

void remove_file(const std::string& path) {
  std::error_code ignored;
  std::filesystem::remove(path, ignored);
}

PackHeader header_of(const Job& job) {
  return {"generate", std::string(program_version()), job.text,
          job.seed,   job.rules_digest().hex(),       job.model_digest().hex()};
}

class Run final : private Sink {
 public:
  Run(const Job& job, const RunOptions& options, Interrupt& interrupt)
      : job_(job),
        options_(options),
        interrupt_(interrupt),
        header_(header_of(job)),
        output_(options.output),
        checkpoint_path_(output_.work_path("checkpoint")),
        replay_(output_.work_path("replay"), "", output_.lease_path()) {}
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() noexcept override {
    if (saving_.valid()) saving_.wait();
  }

  RunReport run() {
    if (!options_.resume && !options_.force) output_.refuse_existing();
    header_.compressed = options_.compress;
    header_.exclusions_digest = load_exclusions(options_.exclude, options_.output, excluded_);
    report_.excluded = excluded_.size();
    if (options_.resume && output_.exists() && is_finished_already()) return std::move(report_);
    if (!options_.resume || !resume()) start_afresh();
    if (options_.started) options_.started();
    const bool done = run_mill();
    report_.sets = mill_.reports();
    if (!done) {
      start_saving(mill_.state());
      finish_saving();
      report_.end = RunEnd::interrupted;
      return std::move(report_);
    }
    writer_->close();
    finish_saving();
    output_.publish();
    discard_checkpoint();
    return std::move(report_);
  }

 private:
  bool run_mill() {
    try {
      return mill_.run(interrupt_, options_.cluster);
    } catch (const InternalError&) {
      if (saving_.valid()) saving_.wait();
      discard_checkpoint();
      throw;
    }
  }

  void note(const std::string& text) const {
    if (options_.note) options_.note(text);
  }

  bool is_finished_already() {
    try {
      const PackReader pack(options_.output);
      if (pack.header() != header_) {
        throw InputError(
            fmt::format("{}: it exists already, from a run that differs in {}; use --force to replace it",
                        options_.output, run_difference(pack.header(), header_)));
      }
      std::vector<SetReport> sets;
      check_pack(pack);
      for (const SetHeader& set : pack.sets()) {
        sets.push_back({{set.count, set.exhausted, set.shortfall}, set.count});
      }
      if (sets.size() != job_.sets.size()) pack.fail_damaged("it lacks some of the job's sets");
      report_.sets = std::move(sets);
    } catch (const InputError&) {
      if (options_.force) return false;
      throw;
    }
    report_.end = RunEnd::already_finished;
    discard_checkpoint();
    return true;
  }

  void discard_checkpoint() {
    remove_file(checkpoint_path_);
    remove_file(checkpoint_path_ + ".new");
  }

  void start_afresh() {
    if (std::filesystem::exists(checkpoint_path_))
      note("Starting afresh: the unfinished run's checkpoint is not used.");
    discard_checkpoint();
    writer_ = std::make_unique<PackWriter>(output_.new_part_path(), options_.output, header_);
  }

  std::optional<Checkpoint> usable_checkpoint() const {
    try {
      return load_checkpoint(checkpoint_path_, job_, header_, options_.output);
    } catch (const InputError&) {
      if (options_.force) return std::nullopt;
      throw;
    }
  }

  // Writes the checkpoint's rows into a new file. They land where they lay in the old one, so the checkpoint
  // holds for whichever of the two a crash leaves.
  bool resume() {
    const std::optional<Checkpoint> checkpoint = usable_checkpoint();
    if (!checkpoint || !std::filesystem::exists(output_.part_path())) return false;
    const File old(output_.part_path(), O_RDONLY);
    const auto read = [&](size_t set, size_t chunk) {
      return read_stored_chunk(old, checkpoint->chunks[set][chunk], job_.sets[set]->schema,
                               header_.compressed);
    };
    // Checked first, since ids cannot be taken back once they are seen.
    std::atomic<bool> whole = true;
    for (size_t set = 0; set < checkpoint->chunks.size(); ++set) {
      share_among_cores(checkpoint->chunks[set].size(), [&](size_t chunk) {
        if (whole && !read(set, chunk)) whole = false;
      });
    }
    if (!whole) return false;
    remove_file(replay_.path());  // as new_part_path() does
    writer_ = std::make_unique<PackWriter>(replay_.path(), options_.output, header_);
    for (size_t set = 0; set < checkpoint->chunks.size(); ++set) {
      const auto read_again = [&](size_t chunk) {
        std::optional<Rows> rows = read(set, chunk);
        if (!rows) throw SystemError(output_.part_path() + ": it changed while it was read");
        return std::move(*rows);
      };
      make_in_waves(checkpoint->chunks[set].size(), read_again,
                    [this](std::span<const Rows> wave) { mill_.replay(wave); });
      if (set < checkpoint->finished_sets.size()) mill_.end_replayed_set(checkpoint->finished_sets[set]);
    }
    mill_.replay({&checkpoint->pending, 1});
    mill_.restore(checkpoint->scheduler);
    writer_->flush();
    rename_durably(replay_.path(), output_.part_path());
    uint64_t made = checkpoint->scheduler.outcome.count;
    for (const Outcome& outcome : checkpoint->finished_sets) made += outcome.count;
    note(fmt::format("Resuming from the checkpoint, with {} made.", counted(made, "level")));
    return true;
  }

  void begin_set(const JobSet& set) override {
    const Plan& plan = set.plan();
    const uint64_t count = set.request.count.value_or(0);
    writer_->begin_set(set.name, set.schema,
                       plan.enumeration_blocks && count >= plan.enumeration_size ? 0 : count);
  }

  void write(const Rows& rows) override { writer_->append(rows); }

  void end_set(const JobSet& set, const Outcome& outcome) override {
    writer_->end_set({.game = std::string(set.game->name),
                      .model = to_json(print_model(set.request.model)),
                      .requested = set.request.count,
                      .exhausted = outcome.exhausted,
                      .shortfall = outcome.shortfall,
                      .format_version = set.plan().frame->pack_format()},
                     {.frames = {frame_text(*set.game, *set.plan().frame)}});
  }

  std::function<void()> committed(const JobSet& set, const SchedulerState& state) override {
    if (options_.progress) options_.progress(set, state);
    if (age_.seconds() < next_checkpoint_) return {};
    next_checkpoint_ = std::numeric_limits<double>::infinity();
    return [this, state] { start_saving(state); };
  }

  // The writer has exactly the rows that `state` has committed. Levels go on being made while the disk is
  // waited for.
  void start_saving(const SchedulerState& state) {
    constexpr double kWorkForEachSave = 30;
    finish_saving();
    writer_->flush();
    Checkpoint checkpoint{header_, {}, state, writer_->chunks(), writer_->pending_rows()};
    for (const SetReport& set : mill_.reports()) checkpoint.finished_sets.push_back(set.outcome);
    saving_ = std::async(std::launch::async, [this, checkpoint = std::move(checkpoint)] {
      const TimedAs timed(Sharing::serial);
      const Stopwatch stopwatch;
      try {
        File(output_.part_path(), O_RDONLY).sync();
        save_checkpoint(checkpoint_path_, checkpoint);
      } catch (...) {
        next_checkpoint_ = 0;  // where the failure is picked up
        throw;
      }
      const double pause =
          options_.checkpoint_seconds * std::clamp(kWorkForEachSave * stopwatch.seconds(), 1.0, 10.0);
      next_checkpoint_ = age_.seconds() + pause;
    });
  }

  void finish_saving() {
    if (saving_.valid()) saving_.get();
  }

  const Job& job_;
  const RunOptions& options_;
  Interrupt& interrupt_;
  PackHeader header_;
  OutputFile output_;
  std::string checkpoint_path_;
  WorkFile replay_;
  ShardedIds excluded_;
  std::unique_ptr<PackWriter> writer_;
  Mill mill_{job_, excluded_, *this};
  RunReport report_;
  Stopwatch age_;
  std::atomic<double> next_checkpoint_ = 0;  // the first comes at once: it is what tells a changed job
  std::future<void> saving_;
};

}  // namespace

RunReport run_job(const Job& job, const RunOptions& options, Interrupt& interrupt) {
  return Run(job, options, interrupt).run();
}

}  // namespace levelmill
