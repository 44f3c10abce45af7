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

Block block_of(const JobSet& set, uint64_t number) {
  static const std::atomic<bool> never = false;
  IdSet unused;
  Block block{number, &never};
  make_block(set, Scheduler(set, unused).round(), block);
  return block;
}

// Propose, solve, rate and canonicalise.
void make_blocks(benchmark::State& state, const std::string& name) {
  const Job job = job_named(name);
  const JobSet& set = *job.sets.front();
  IdSet unused;
  const Round round = Scheduler(set, unused).round();
  Block block = block_of(set, 0);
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
    IdSet seen;
    Scheduler scheduler(set, seen);
    Block block = block_of(set, 0);
    while (!scheduler.finished()) {
      state.PauseTiming();
      block.number = scheduler.round().next_block;
      make_block(set, scheduler.round(), block);
      state.ResumeTiming();
      scheduler.commit(block);
    }
    state.SetItemsProcessed(static_cast<int64_t>(scheduler.state().outcome.count));
  }
}
BENCHMARK(commit_blocks)->Iterations(1)->Unit(benchmark::kMillisecond);

// Into the current folder, fsync included.
void write_pack(benchmark::State& state, bool compress) {
  const Job job = job_named("throughput");
  const Rows rows = block_of(*job.sets.front(), 0).rows;
  const uint64_t batches = kLevels / rows.size() / (compress ? 10 : 1);
  for ([[maybe_unused]] auto _ : state) {
    const OutputFile output("mill_bench.h5");
    PackWriter writer(output.part_path(), output.path(), {.compressed = compress});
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
