// The kernels and stages of Lights Out. Each `scalar` entry is plain POPCNT code for its `vector` twin's
// work.
#include <benchmark/benchmark.h>

#include <bit>

#include "bench/lights/boards.h"
#include "bench/lights/sets.h"
#include "games/lights/solver/solver.h"
#include "games/lights/solver/system.h"

namespace levelmill::lights {
namespace {

constexpr size_t kBoards = 4096;

void solve_words_vector(benchmark::State& state) {
  WordBatch batch(static_cast<int>(state.range(0)), kBoards);
  for ([[maybe_unused]] auto _ : state) batch.solve();
  state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(kBoards));
}

// One table look-up for each kBits cells, then a branch-free walk over the coset.
template <int kSide, int kBits, size_t kQuiet>
void solve_words_scalar(benchmark::State& state) {
  constexpr size_t kTables = (kSide * kSide + kBits - 1) / kBits;
  WordBatch batch(kSide, kBoards);
  std::vector<std::array<uint64_t, size_t{1} << kBits>> tables(kTables);
  for (size_t cell = 0; cell < size_t{kSide} * kSide; ++cell) {
    uint64_t column = 0;
    for (size_t byte = 0; byte < 8; ++byte)
      column |= uint64_t{batch.tables.map[cell / 4][byte][1 << cell % 4]} << 8 * byte;
    for (size_t index = 0; index < size_t{1} << kBits; ++index)
      tables[cell / kBits][index] ^= (index >> cell % kBits & 1) * column;
  }
  std::array<uint64_t, kQuiet> quiet{};
  std::copy_n(batch.tables.quiet.begin(), kQuiet, quiet.begin());
  const uint64_t checks = batch.tables.check_bits;
  const auto* table = tables.data();
  const uint64_t* boards = batch.boards.data();
  uint64_t* solutions = batch.solutions.data();
  uint8_t* pars = batch.pars.data();
  uint8_t* ties = batch.ties.data();
  for ([[maybe_unused]] auto _ : state) {
    for (size_t i = 0; i < kBoards; ++i) {
      uint64_t mapped = 0;
#pragma GCC unroll 8
      for (size_t t = 0; t < kTables; ++t) mapped ^= table[t][boards[i] >> t * kBits & ((1 << kBits) - 1)];
      std::array<unsigned, kQuiet> weights;
      unsigned best = UINT32_MAX;  // the weight, then the index
#pragma GCC unroll 4
      for (size_t q = 0; q < kQuiet; ++q) {
        weights[q] = std::popcount(q == 0 ? mapped : mapped ^ quiet[q]);
        best = std::min<unsigned>(best, weights[q] * kQuiet + q);
      }
      unsigned count = 0;
#pragma GCC unroll 4
      for (const unsigned weight : weights) count += weight == best / kQuiet;
      solutions[i] = kQuiet == 1 ? mapped : mapped ^ quiet[best % kQuiet];
      pars[i] = kQuiet == 1 || (mapped & checks) == 0 ? best / kQuiet : kernels::kUnsolvable;
      ties[i] = count - 1;
    }
    benchmark::ClobberMemory();
  }
  const std::vector<uint8_t> scalar_pars = batch.pars;
  batch.solve();
  if (scalar_pars != batch.pars) state.SkipWithError("the kernel disagrees");
  state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(kBoards));
}

struct AllOn {
  Frame frame;
  std::shared_ptr<const Setting> setting = frame.setting({});
  Digits cells = Digits(frame.board().size(), 1);

  explicit AllOn(int side) : frame({Board::rectangle(side, side)}) {}

  Answer answer(std::string_view method) const {
    Budget budget;
    return solve(*setting, cells, {.method = method}, budget);
  }
};

// Items are words of the coset. The 19x19 board's 2^16 of them take one core.
void scan_coset_vector(benchmark::State& state) {
  const AllOn level(static_cast<int>(state.range(0)));
  for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(level.answer("walsh"));
  state.SetItemsProcessed(state.iterations() << level.setting->system().nullity());
}

// A Gray code, with the word in registers.
void scan_coset_scalar(benchmark::State& state) {
  constexpr size_t kWidth = 6;
  const AllOn level(19);
  const std::vector<uint64_t> basis = quiet_words(level.setting->system(), kWidth);
  const Answer answer = level.answer({});
  std::array<uint64_t, kWidth> start{};
  for (const Cell cell : *answer.solution) start[cell / 64] |= uint64_t{1} << cell % 64;
  const uint64_t words = uint64_t{1} << basis.size() / kWidth;
  for ([[maybe_unused]] auto _ : state) {
    std::array<uint64_t, kWidth> word = start;
    int64_t least = *answer.score;
    int64_t count = 1;
    for (uint64_t step = 1; step < words; ++step) {
      int weight = 0;
#pragma GCC unroll 6
      for (size_t w = 0; w < kWidth; ++w)
        weight += std::popcount(word[w] ^= basis[std::countr_zero(step) * kWidth + w]);
      if (weight > least) continue;
      count = weight < least ? 1 : count + 1;
      least = weight;
    }
    if (count != answer.solutions->saturated()) state.SkipWithError("the solver disagrees");
  }
  state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(words));
}

void eliminate(benchmark::State& state) {
  const AllOn level(static_cast<int>(state.range(0)));
  Budget budget;
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(
        System(level.frame.rules(), level.frame.footprints(), level.setting->target(), budget).nullity());
  }
}

// A whole block on one core: propose, solve, pose, rate, hash and fill the columns. Items are rows.
void sample_blocks(benchmark::State& state, const char* keys, Range pars) {
  const BenchSet set(keys, pars);
  uint64_t number = 0;
  int64_t rows = 0;
  double proposed = 0;
  for ([[maybe_unused]] auto _ : state) {
    const Block block = set.sample(number++);
    rows += static_cast<int64_t>(block.rows.size());
    proposed += static_cast<double>(block.tally.proposed);
  }
  state.SetItemsProcessed(rows);
  state.counters["proposed_per_row"] = proposed / static_cast<double>(rows);
}

// Items are boards.
void enumeration_for_par_15(benchmark::State& state) {
  const BenchSet set("size = [5, 5]", {15, 15});
  for ([[maybe_unused]] auto _ : state) {
    for (uint64_t number = 0; number < set.plan().enumeration_blocks; ++number)
      benchmark::DoNotOptimize(set.enumerate(number));
  }
  state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(set.plan().enumeration_size));
}

// What `verify` does to a row of a pack.
void check_rows(benchmark::State& state, const char* keys, Range pars) {
  const BenchSet set(keys, pars);
  const Block block = set.sample(0);
  size_t row = 0;
  for ([[maybe_unused]] auto _ : state) {
    const StoredLevel stored = set.load(block, row++ % block.rows.size());
    Budget budget;
    benchmark::DoNotOptimize(stored.level->solve({}, budget));
    benchmark::DoNotOptimize(stored.level->replay(*stored.answer.solution));
    benchmark::DoNotOptimize(stored.level->id());
  }
  state.SetItemsProcessed(state.iterations());
}

constexpr const char* kFourMonsters =
    "grid = 'hex'\nradius = 4\ngoal = 'trap'\nmonsters = 4\nscramble = 'orbits'";

BENCHMARK(solve_words_vector)->Name("solve_words/vector")->Arg(5)->Arg(7);
BENCHMARK(solve_words_scalar<5, 9, 4>)->Name("solve_words/scalar/5");
BENCHMARK(solve_words_scalar<7, 10, 1>)->Name("solve_words/scalar/7");
BENCHMARK(scan_coset_vector)->Name("scan_coset/vector")->Arg(19);
BENCHMARK(scan_coset_scalar)->Name("scan_coset/scalar/19");
BENCHMARK(scan_coset_vector)
    ->Name("scan_coset/all_cores")
    ->Arg(39)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(eliminate)->Arg(7)->Arg(39)->Arg(64);
BENCHMARK_CAPTURE(sample_blocks, 5x5, "size = [5, 5]", {4, 12});
BENCHMARK_CAPTURE(sample_blocks, 7x7, "size = [7, 7]", {8, 14});
BENCHMARK_CAPTURE(sample_blocks, 9x9, "size = [9, 9]", {8, 14});
BENCHMARK_CAPTURE(sample_blocks, 19x19, "size = [19, 19]", {8, 14});
BENCHMARK_CAPTURE(sample_blocks, three_states, "size = [5, 5]\nstates = 3", {8, 14});
BENCHMARK_CAPTURE(sample_blocks, monsters, kFourMonsters, {4, 12});
BENCHMARK(enumeration_for_par_15)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(check_rows, 7x7, "size = [7, 7]", {8, 14});
BENCHMARK_CAPTURE(check_rows, monsters, kFourMonsters, {4, 12});

}  // namespace
}  // namespace levelmill::lights
