// Each vector kernel beside good scalar code, which must give the same output.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <bit>

#include "base/random.h"
#include "kernels/cards/lanes.h"
#include "kernels/cards/max_plus.h"

namespace levelmill::kernels {
namespace {

enum class Code : bool { scalar, vector };

// `run(code)` does `items` units of work, and `output()` gives what it made.
template <class Run, class Output>
void race(benchmark::State& state, Code code, size_t items, Run run, Output output) {
  run(Code::scalar);
  const auto expected = output();
  for (auto _ : state) {
    run(code);
    benchmark::ClobberMemory();
  }
  if (output() != expected) state.SkipWithError("the vector and scalar outputs differ");
  state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(items));
}

// A step of a diagonal sweep: the two oldest digits are the neighbours, and one of them is dropped. The
// scalar code loads each input once, and has its gains in a small table.
template <size_t kSymbols>
void max_plus_step(benchmark::State& state, Code code, size_t block, size_t size) {
  Random random(1);
  int16_t gains[kSymbols][kSymbols][kSymbols];  // by the second digit, the first and the new symbol
  for (auto& plane : gains) {
    for (auto& row : plane) std::ranges::generate(row, [&] { return random.between(-100, 100); });
  }
  std::vector<int16_t> inner(kSymbols * block);
  for (size_t i = 0; i < inner.size(); ++i)
    inner[i] = gains[i / kSymbols % kSymbols][i % kSymbols][i / block];
  const size_t stride = size / kSymbols;
  const MaxPlusStep step =
      plan_max_plus(kSymbols, block, kSymbols, stride, inner, std::vector<int16_t>(size / block * kSymbols));
  const std::vector<int16_t> bias(kSymbols);
  std::vector<int16_t> next(size + kMaxPlusPadding);
  std::ranges::generate(next, [&] { return random.between(-1000, 1000); });
  std::vector<int16_t> out(size + kMaxPlusPadding);

  const auto scalar = [&] {
    for (size_t kept = 0, second = 0; kept < stride;
         ++kept, second = second + 1 == kSymbols ? 0 : second + 1) {
      int inputs[kSymbols];
#pragma GCC unroll 8
      for (size_t s = 0; s < kSymbols; ++s) inputs[s] = next[s * stride + kept];
#pragma GCC unroll 8
      for (size_t first = 0; first < kSymbols; ++first) {
        int best = inputs[0] + gains[second][first][0];
#pragma GCC unroll 8
        for (size_t s = 1; s < kSymbols; ++s) best = std::max(best, inputs[s] + gains[second][first][s]);
        out[kept * kSymbols + first] = static_cast<int16_t>(best);
      }
    }
  };
  race(
      state, code, size,
      [&](Code which) {
        which == Code::vector ? max_plus(step, bias, next, out, 0, step.blocks()) : scalar();
      },
      [&] { return out; });
}

std::vector<Lanes> random_lanes(Random& random, size_t count, int most) {
  std::vector<Lanes> all(count);
  for (Lanes& lanes : all) std::ranges::generate(lanes.at, [&] { return random.between(0, most); });
  return all;
}

constexpr LaneScale kScale{24, 0};

void relax(benchmark::State& state, Code code) {
  constexpr uint32_t kNodes = 2000;
  constexpr uint32_t kEdgesANode = 3;
  Random random(2);
  const std::vector<Lanes> after = random_lanes(random, kNodes, 1000);
  const Lanes price = random_lanes(random, 1, 100)[0];
  std::vector<Lanes> before(kNodes);
  std::vector<uint32_t> starts(kNodes + 1);
  for (uint32_t node = 0; node <= kNodes; ++node) starts[node] = node * kEdgesANode;
  std::vector<Edge> edges(starts.back());
  for (uint32_t edge = 0; edge < edges.size(); ++edge) edges[edge] = {edge % kNodes, random.between(-4, 4)};

  const auto scalar = [&] {
    for (uint32_t node = 0; node < kNodes; ++node) {
      Lanes value;
#pragma GCC unroll 16
      for (size_t lane = 0; lane < kLanes; ++lane) value.at[lane] = after[node].at[lane] - price.at[lane];
      for (const Edge edge : std::span(edges).subspan(starts[node], starts[node + 1] - starts[node])) {
        const int32_t gain = kScale(edge.gain);
        Lanes& best = before[edge.from];
#pragma GCC unroll 16
        for (size_t lane = 0; lane < kLanes; ++lane)
          best.at[lane] = std::max(best.at[lane], value.at[lane] + gain);
      }
    }
  };
  const auto run = [&](Code which) {
    which == Code::vector ? relax_edges(starts, edges, after, price, kScale, before) : scalar();
  };
  race(state, code, edges.size(), run, [&] {
    // Taken out, so that the next run starts afresh.
    std::vector<std::array<int32_t, kLanes>> values(kNodes);
    for (uint32_t node = 0; node < kNodes; ++node) values[node] = std::exchange(before[node], {}).at;
    return values;
  });
}

// About two states in five are admitted, as in a sweep. The scalar code stops at the first negative lane.
void admit(benchmark::State& state, Code code) {
  constexpr uint32_t kStates = 50'000;
  Random random(3);
  const std::vector<Lanes> by_hand = random_lanes(random, 400, 100);
  const Lanes rest = random_lanes(random, 1, 100)[0];
  std::vector<uint64_t> words(2 * kStates);
  for (uint32_t place = 0; place < kStates; ++place) {
    words[2 * place] = std::bit_cast<uint64_t>(
        StateHead{static_cast<uint32_t>(random.below(by_hand.size())), random.between(-4, 0)});
  }
  std::vector<uint32_t> places(kStates);
  size_t count = 0;
  const auto scalar = [&] {
    size_t admitted = 0;
    for (uint32_t place = 0; place < kStates; ++place) {
      const auto head = std::bit_cast<StateHead>(words[2 * place]);
      const int32_t least = -kScale(head.score);
      size_t lane = 0;
      while (lane < kLanes && by_hand[head.hand].at[lane] + rest.at[lane] >= least) ++lane;
      if (lane == kLanes) places[admitted++] = place;
    }
    return admitted;
  };
  const auto run = [&](Code which) {
    count = which == Code::vector
                ? admit_states()({words.data(), kStates}, 2, 0, kScale, by_hand.data(), rest, places.data())
                : scalar();
  };
  race(state, code, kStates, run, [&] { return std::vector(places.begin(), places.begin() + count); });
  state.counters["admitted"] = static_cast<double>(count) / kStates;
}

void three_kinds(benchmark::State& state, Code code) { max_plus_step<3>(state, code, 243, 59'049); }
void five_kinds(benchmark::State& state, Code code) { max_plus_step<5>(state, code, 625, 78'125); }

BENCHMARK_CAPTURE(three_kinds, , Code::vector)->Name("max_plus/vector/3_kinds");
BENCHMARK_CAPTURE(three_kinds, , Code::scalar)->Name("max_plus/scalar/3_kinds");
BENCHMARK_CAPTURE(five_kinds, , Code::vector)->Name("max_plus/vector/5_kinds");
BENCHMARK_CAPTURE(five_kinds, , Code::scalar)->Name("max_plus/scalar/5_kinds");
BENCHMARK_CAPTURE(relax, vector, Code::vector);
BENCHMARK_CAPTURE(relax, scalar, Code::scalar);
BENCHMARK_CAPTURE(admit, vector, Code::vector);
BENCHMARK_CAPTURE(admit, scalar, Code::scalar);

}  // namespace
}  // namespace levelmill::kernels
