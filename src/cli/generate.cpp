// levelmill generate
#include <csignal>

#include "base/error.h"
#include "base/serial_time.h"
#include "base/stopwatch.h"
#include "cli/console.h"
#include "cli/generate_report.h"
#include "cli/level_inputs.h"
#include "cli/progress.h"
#include "cluster/join.h"
#include "cluster/launch.h"
#include "library/exclusions.h"
#include "mill/blocks.h"

namespace levelmill::cli {
namespace {

struct GenerateArguments {
  std::string job;
  PackOutput output;
  std::optional<std::string> seed;
  std::string model;
  std::vector<std::string> exclude;
  std::optional<double> checkpoint_seconds;
  bool resume = false;
  bool dry_run = false;
};

Interrupt interrupt;
volatile std::sig_atomic_t caught_signal = 0;

void catch_signals() {
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int caught) {
      caught_signal = caught;
      interrupt.request();
    });
  }
}

Status mill(const Job& job, const GenerateArguments& arguments, const Common& common, Cluster* cluster) {
  const Stopwatch stopwatch;
  Progress progress;
  RunOptions options{arguments.output.path, arguments.exclude, arguments.resume, arguments.output.force,
                     arguments.output.compress};
  options.checkpoint_seconds = arguments.checkpoint_seconds.value_or(options.checkpoint_seconds);
  options.cluster = cluster;
  options.started = catch_signals;
  options.progress = [&](const JobSet& set, const SchedulerState& state) { progress.update(set, state); };
  options.note = print_note;
  const RunReport report = run_job(job, options, interrupt);
  progress.clear();
  if (report.end == RunEnd::interrupted) {
    print_error("stopped, with a checkpoint; run it again with --resume to carry on");
    // Dying of the signal tells a calling script to stop too.
    std::signal(caught_signal, SIG_DFL);
    std::raise(caught_signal);
    return Status::incomplete;
  }
  const RunTimes times{stopwatch.seconds(), processor_time()};
  print(common.json ? to_json(print_run(job, report, options.output, times)) + '\n'
                    : run_text(job, report, options.output, times));
  Status status = Status::done;
  for (size_t i = 0; i < report.sets.size(); ++i) {
    if (report.sets[i].outcome.shortfall.empty()) continue;
    print_error(shortfall_text(*job.sets[i], report.sets[i].outcome));
    if (report.end == RunEnd::written) status = Status::incomplete;
  }
  return status;
}

Status run(const GenerateArguments& arguments, const Common& common) {
  count_start_as_serial();
  const TimedAs timed(Sharing::serial);
  if (read_launch().is_lone_copy()) {
    print_note(
        "warning: srun gave its tasks no PMI, so each runs alone and needs its own output. To share one "
        "pack, use srun --mpi=pmix, or mpirun");
  }
  const std::unique_ptr<Cluster> cluster = join_cluster();
  const auto read = [&] { return read_job(arguments.job, arguments.seed, Models(arguments.model)); };
  if (cluster && !cluster->is_root()) {
    serve_blocks(*cluster, read);
    return Status::done;
  }
  const Job job = read();
  for (const std::string& warning : warning_texts(job)) print_note(warning);
  if (arguments.dry_run) {
    ShardedIds excluded;
    load_exclusions(arguments.exclude, arguments.output.path, excluded);
    const std::vector<Forecast> forecasts = forecast_job(job, excluded);
    print(common.json ? to_json(print_forecast(job, forecasts)) + '\n' : forecast_text(job, forecasts));
    return Status::done;
  }
  if (arguments.output.path.empty())
    throw InputError("--output is required: name the pack with -o PACK.h5, or use --dry-run");
  return mill(job, arguments, common, cluster.get());
}

}  // namespace

Command generate_command() {
  const auto arguments = std::make_shared<GenerateArguments>();
  std::vector<Option> options{{"JOB", "The job: a TOML file", &arguments->job, "", true}};
  arguments->output.add_options(options, /*required=*/false);
  options.insert(
      options.end(),
      {{"--seed", "Any text, in place of the job's seed", &arguments->seed, "TEXT"},
       {"--exclude", "Keep out the levels of this pack, level file or folder; repeatable",
        &arguments->exclude, "PATH"},
       {"--resume", "Carry on from the checkpoint, if there is one", &arguments->resume},
       {"--checkpoint-every", "The least time between checkpoints; by default 1",
        &arguments->checkpoint_seconds, "SECONDS"},
       {"--dry-run", "Report each set's remaining supply and time, and write nothing", &arguments->dry_run},
       model_option(arguments->model)});
  return {"generate", "Make a pack of levels from a job", options,
          [arguments](const Common& common) { return run(*arguments, common); }};
}

}  // namespace levelmill::cli
