#include "games/lights/analysis/par_distribution.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <set>

#include "games/lights/generator/growth.h"
#include "games/lights/generator/set_spec.h"
#include "games/lights/generator/span.h"
#include "games/lights/solver/highest_par.h"
#include "games/lights/solver/solver.h"
#include "games/lights/solver/system.h"
#include "games/lights/solver/word_solver.h"

namespace levelmill::lights {
namespace {

constexpr uint64_t kMostWork = 2'000'000'000;
constexpr size_t kMostParsByFormula = 640;
constexpr size_t kHardestShown = 4;
constexpr size_t kHardestKept = 64;
constexpr uint64_t kSlices = 256;
constexpr uint64_t kBatch = 4096;

// Without quiet patterns each way to press is the one solution of a board of its own, for each solved
// board.
ParDistribution by_formula(const Setting& setting, std::span<const Cell> presses) {
  const int states = setting.frame().rules().states;
  ParDistribution distribution{{Count(setting.frame().rules().goal_shifts())}, {setting.solved_cells()}};
  for (const Cell press : presses) {
    distribution.boards.resize(distribution.boards.size() + states - 1);
    for (size_t par = distribution.boards.size(); par-- > 0;) {
      for (size_t times = 1; times < static_cast<size_t>(states) && times <= par; ++times)
        distribution.boards[par] += distribution.boards[par - times];
    }
    setting.frame().press(press, 1, distribution.hardest.front());
  }
  return distribution;
}

struct Slice {
  std::vector<uint64_t> boards;   // by par
  std::vector<uint64_t> hardest;  // the first few indexes at the highest

  void add(uint64_t index, size_t par) {
    if (par >= boards.size()) {
      boards.resize(par + 1);
      hardest.clear();
    }
    if (++boards[par] <= kHardestKept && par + 1 == boards.size()) hardest.push_back(index);
  }
};

Slice count_words(const kernels::WordTables& tables, const WordSpan& span, uint64_t first, uint64_t end) {
  Slice slice;
  std::vector<uint64_t> boards;
  std::vector<uint64_t> solutions(kBatch);
  std::vector<uint8_t> pars(kBatch);
  std::vector<uint8_t> ties(kBatch);
  for (; first < end; first += kBatch) {
    boards.resize(std::min(kBatch, end - first));
    for (size_t i = 0; i < boards.size(); ++i) boards[i] = span(first + i);
    kernels::solve_words(tables, boards, {solutions, pars, ties});
    for (size_t i = 0; i < boards.size(); ++i) slice.add(first + i, pars[i]);
  }
  return slice;
}

Slice count_boards(const Setting& setting, const Span& span, uint64_t first, uint64_t end) {
  Slice slice;
  Budget unlimited;
  for (uint64_t index = first; index < end; ++index) {
    slice.add(index,
              find_par(setting.system(), setting.needs(span.board(setting, index)), unlimited).value());
  }
  return slice;
}

ParDistribution merge(const std::vector<Slice>& slices, const Setting& setting, const Span& span) {
  ParDistribution distribution;
  for (const Slice& slice : slices) {
    distribution.boards.resize(std::max(distribution.boards.size(), slice.boards.size()));
    for (size_t par = 0; par < slice.boards.size(); ++par) distribution.boards[par] += slice.boards[par];
  }
  std::set<Digest> seen;
  for (const Slice& slice : slices) {
    if (slice.boards.size() < distribution.boards.size()) continue;
    for (const uint64_t index : slice.hardest) {
      Digits cells = span.board(setting, index);
      if (seen.insert(setting.id(cells)).second) distribution.hardest.push_back(std::move(cells));
      if (distribution.hardest.size() == kHardestShown) return distribution;
    }
  }
  return distribution;
}

}  // namespace

std::optional<ParDistribution> count_boards_by_par(const Setting& setting) {
  const System& system = setting.system();
  const int cells = setting.frame().board().size();
  const CellLists presses = orbits_that_matter(single_cells(cells), setting);
  if (system.nullity() == 0) {
    if (presses.size() * (setting.frame().rules().states - 1) > kMostParsByFormula) return std::nullopt;
    return by_formula(setting, presses.cells);
  }
  const std::optional<kernels::WordTables> tables = word_tables(setting);
  uint64_t work =
      tables ? 5 + tables->quiet.size() / 8 : 500 + 4 * cells + proof_work(system, kFixedLimits.memory_bytes);
  for (const int radix : system.image_radices()) work = capped_product(work, radix);
  if (work > kMostWork) return std::nullopt;

  const Span span(setting, presses, single_cells(cells));
  const WordSpan words(tables ? std::span(span.basis()) : std::span<const Digits>());
  std::vector<Slice> slices(kSlices);
  tbb::parallel_for(uint64_t{0}, kSlices, [&](uint64_t slice) {
    const uint64_t first = span.size() * slice / kSlices;
    const uint64_t end = span.size() * (slice + 1) / kSlices;
    slices[slice] =
        tables ? count_words(*tables, words, first, end) : count_boards(setting, span, first, end);
  });
  return merge(slices, setting, span);
}

HighestPar bound_highest_par(const Setting& setting) {
  constexpr uint64_t kGrowingWork = 300'000'000;
  constexpr int kMostCellsToGrow = 1024;
  const Frame& frame = setting.frame();
  const int cells = frame.board().size();
  const HeaviestLeader leader = heaviest_leader(setting.system(), cells);
  if (leader.word) {
    Digits hardest = setting.solved_cells();
    for (const Cell press : listed(*leader.word)) frame.press(press, frame.rules().states - 1, hardest);
    return {leader.bound, leader.bound, std::move(hardest)};
  }
  if (cells > kMostCellsToGrow || !can_grow(setting)) return {leader.bound};
  Random random(0);
  Grown grown =
      grow(setting, orbits_that_matter(single_cells(cells), setting), leader.bound, kGrowingWork, random);
  return {leader.bound, grown.par, std::move(grown.cells)};
}

}  // namespace levelmill::lights
