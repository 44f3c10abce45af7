// What each stage of the pipeline costs a level, on one core, and what the writer alone does with ready-made
// rows. Each benchmark's items_per_second is levels a second.
#include <benchmark/benchmark.h>

#include <filesystem>

#include "base/output_file.h"
#include "mill/blocks.h"
#include "pack/writer.h"

namespace levelmill {
namespace {

constexpr uint64_t kLevels = 10'000'000;

Job job_named(const std::string& name) {
  return read_job(LEVELMILL_SOURCE_DIR "/bench/jobs/" + name + ".toml", {}, {});
}

Round first_round(const Job& job) {
  const ShardedIds none;
  TakenIds taken(job, none);
  return Scheduler(*job.sets.front(), taken).round();
}

Block first_block(const Job& job) {
  static const std::atomic<bool> never = false;
  Block block{0, &never};
  make_block(*job.sets.front(), first_round(job), block);
  return block;
}

// Propose, solve, rate and canonicalise.
void make_blocks(benchmark::State& state, const std::string& name) {
  const Job job = job_named(name);
  const JobSet& set = *job.sets.front();
  const Round round = first_round(job);
  Block block = first_block(job);
  int64_t levels = 0;
  for ([[maybe_unused]] auto _ : state) {
    ++block.number;
    make_block(set, round, block);
    levels += static_cast<int64_t>(block.rows.size());
  }
  state.SetItemsProcessed(levels);
}
BENCHMARK_CAPTURE(make_blocks, lights, "throughput")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(make_blocks, cards, "cards")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(make_blocks, chain, "chain")->Unit(benchmark::kMillisecond);

// Deduplicate and keep the spread, from an empty table to a full one.
void commit_blocks(benchmark::State& state) {
  const Job job = job_named("throughput");
  const JobSet& set = *job.sets.front();
  for ([[maybe_unused]] auto _ : state) {
    const ShardedIds none;
    TakenIds taken(job, none);
    Scheduler scheduler(set, taken);
    Admission admission;
    Block block = first_block(job);
    while (!scheduler.finished()) {
      state.PauseTiming();
      block.number = scheduler.round().next_block;
      make_block(set, scheduler.round(), block);
      state.ResumeTiming();
      scheduler.prepare(block, admission);
      scheduler.commit(block, admission);
      admission.apply(block.rows);
    }
    state.SetItemsProcessed(static_cast<int64_t>(scheduler.state().outcome.count));
  }
}
BENCHMARK(commit_blocks)->Iterations(1)->Unit(benchmark::kMillisecond);

// Into the current folder, fsync included.
void write_pack(benchmark::State& state, bool compress) {
  const Job job = job_named("throughput");
  const Rows rows = first_block(job).rows;
  const uint64_t batches = kLevels / rows.size() / (compress ? 10 : 1);
  for ([[maybe_unused]] auto _ : state) {
    const OutputFile output("mill_bench.h5");
    PackWriter writer(output.new_part_path(), output.path(), {.compressed = compress});
    writer.begin_set("bulk", rows.schema(), batches * rows.size());
    for (uint64_t batch = 0; batch < batches; ++batch) writer.append(rows);
    writer.end_set({}, {});
    writer.close();
    output.publish();
  }
  std::filesystem::remove("mill_bench.h5");
  state.SetItemsProcessed(static_cast<int64_t>(batches * rows.size()));
  state.SetBytesProcessed(static_cast<int64_t>(batches * rows.size() * row_bytes(rows.schema())));
}
BENCHMARK_CAPTURE(write_pack, plain, false)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(write_pack, deflate, true)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace levelmill
