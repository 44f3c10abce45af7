// What each stage costs a generated level, and the solver on the large cases, with its work counters.
#include <benchmark/benchmark.h>

#include <fstream>

#include "bench/cards/sets.h"
#include "games/cards/level.h"

namespace levelmill::cards {
namespace {

constexpr size_t kLevels = 256;

template <class Stage>
void each_level(benchmark::State& state, Stage stage) {
  const std::vector<StoredLevel> levels = sample_levels(kClassroom, kClassroomSolutions, kLevels);
  for (auto _ : state) {
    for (const StoredLevel& stored : levels) benchmark::DoNotOptimize(stage(stored));
  }
  state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(kLevels));
}

Answer solve_fully(const Level& level) {
  Budget budget;
  return level.solve({}, budget);
}

void stage_solve(benchmark::State& state) {
  each_level(state, [](const StoredLevel& stored) { return solve_fully(*stored.level); });
}

void stage_identify(benchmark::State& state) {
  each_level(state, [](const StoredLevel& stored) {
    return identify(dynamic_cast<const CardLevel&>(*stored.level).puzzle()).id;
  });
}

void stage_rate(benchmark::State& state) {
  each_level(state, [](const StoredLevel& stored) {
    return stored.level->rate(stored.answer, RatingDepth::reasoned);
  });
}

// By line of the cases' file, from 0.
void solve_large(benchmark::State& state) {
  std::ifstream file(LEVELMILL_SOURCE_DIR "/tests/cases/cards-large.jsonl");
  std::string line;
  for (int64_t read = 0; read <= state.range(); ++read) std::getline(file, line);
  const Value keys = parse_json(line, "cards-large.jsonl");
  const Field field(keys, "cards-large.jsonl");
  const auto level = game().read(field);
  Answer answer;
  for (auto _ : state) answer = solve_fully(*level);
  if (answer.solutions != field["solutions"].count()) state.SkipWithError("the count is wrong");
  state.SetLabel(field["name"].text());
  for (const auto& [name, value] : answer.counters)
    state.counters[std::string(name)] = static_cast<double>(value);
}

BENCHMARK(stage_solve);
BENCHMARK(stage_identify);
BENCHMARK(stage_rate);
BENCHMARK(solve_large)->DenseRange(0, 11)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace levelmill::cards
