// Where all pieces match, with jumps and reversing, the ways to finish depend only on which pieces share a
// line. So a position's rows and columns may be put in any order, and positions that differ only so share a
// state.
#include <algorithm>
#include <cassert>

#include "kernels/chain/symmetries.h"

namespace levelmill::kernels::chain {
namespace {

constexpr int kMaxPatternCells = 128;
constexpr int kRefinements = 2;

// A piece's row and column, as lines: rows count from 0, and columns from kMaxSide.
using Lines = std::array<uint8_t, 2>;
template <class T>
using ByLine = std::array<T, 2 * kMaxSide>;

struct Pattern {
  int size = 0;
  std::array<Lines, kMaxPieces> pieces{};

  std::span<const Lines> first(int count) const { return std::span(pieces).first(count); }
};

uint32_t scrambled(uint32_t key) {
  key *= 0x9E3779B1;
  return key ^ key >> 15;
}

// Colour refinement: keys that are equal for lines that a reordering can exchange, and seldom for others.
ByLine<uint32_t> line_keys(std::span<const Lines> pieces, Lines last) {
  ByLine<uint32_t> keys{};
  keys[last[0]] = keys[last[1]] = kMaxPieces;
  for (const auto [row, column] : pieces) {
    ++keys[row];
    ++keys[column];
  }
  for (int round = 0; round < kRefinements; ++round) {
    ByLine<uint32_t> seen;
    std::ranges::transform(keys, seen.begin(), scrambled);
    for (const auto [row, column] : pieces) {
      keys[row] += seen[column];
      keys[column] += seen[row];
    }
  }
  return keys;
}

// A state has bit `row * columns + column` for each piece left. The last piece stood in row 0 and column 0.
class PatternStages final : public Stages {
 public:
  explicit PatternStages(const Graph& graph) : first_moves_(graph.first_moves()) {
    const Packed packed(graph);
    sides_ = {packed.rows, packed.columns};
    whole_.size = graph.size;
    for (const int piece : Each{graph.all()}) {
      whole_.pieces[piece] = {packed.row[piece], static_cast<uint8_t>(kMaxSide + packed.column[piece])};
    }
    for (int cell = 0; cell < packed.rows * packed.columns; ++cell) {
      lines_of_[cell] = {static_cast<uint8_t>(cell / packed.columns),
                         static_cast<uint8_t>(kMaxSide + cell % packed.columns)};
    }
  }

  int size() const override { return whole_.size; }
  State origin() const override { return {}; }  // stage 0 reads whole_
  int weight() const override { return 1; }

  size_t expand(int stage, State state, Successors& next) const override {
    Pattern pattern = stage == 0 ? whole_ : pattern_of(state);
    assert(pattern.size == whole_.size - stage);
    ByLine<Pieces> in_line{};
    Graph graph{.size = pattern.size};
    for (const int piece : Each{graph.all()}) {
      for (const int line : pattern.pieces[piece]) in_line[line] |= only(piece);
    }
    for (const int piece : Each{graph.all()}) {
      graph.links[piece] = in_line[pattern.pieces[piece][0]] ^ in_line[pattern.pieces[piece][1]];
    }

    size_t count = 0;
    for (const int piece : Each{stage == 0 ? first_moves_ : in_line[0] | in_line[kMaxSide]}) {
      const Pieces left = graph.all() ^ only(piece);
      if (left != 0 && safe_moves(graph, graph.links[piece], left) == 0) continue;
      Lines& last = pattern.pieces[pattern.size - 1];
      std::swap(pattern.pieces[piece], last);
      next[count++] = state_of(pattern.first(pattern.size - 1), last);
      std::swap(pattern.pieces[piece], last);
    }
    return count;
  }

  double forecast(int stage, double states, double states_before) const override {
    return forecast_of_subsets(whole_.size, stage, states, states_before);
  }

 private:
  Pattern pattern_of(State state) const {
    Pattern pattern;
    for (const int cell : Each{state.low}) pattern.pieces[pattern.size++] = lines_of_[cell];
    for (const int cell : Each{state.high}) pattern.pieces[pattern.size++] = lines_of_[64 + cell];
    return pattern;
  }

  // Sorts the lines by key, with the last piece's first. Any order would be right, so ties that are broken
  // badly cost only time.
  State state_of(std::span<const Lines> pieces, Lines last) const {
    const ByLine<uint32_t> keys = line_keys(pieces, last);
    const bool transposed = sides_[0] == sides_[1] && keys[last[0]] < keys[last[1]];
    const int rows = transposed ? 1 : 0;
    const int columns = 1 - rows;

    ByLine<uint8_t> rank{};
    ByLine<uint16_t> crossed{};  // by rank, the lines that cross this one at a piece; it breaks ties
    const auto sort_side = [&](int side) {
      std::array<uint64_t, kMaxSide> sorted;
      for (int index = 0; index < sides_[side]; ++index) {
        const int line = side * kMaxSide + index;
        sorted[index] =
            (line == last[side] ? 0 : (uint64_t{keys[line]} + 1) << 24) | crossed[line] << 8 | line;
      }
      for (int index = 0; index < sides_[side]; ++index) {
        uint8_t below = 0;
        for (int other = 0; other < sides_[side]; ++other)
          below += static_cast<int>(sorted[other] < sorted[index]);
        rank[side * kMaxSide + index] = below;
      }
    };
    sort_side(columns);
    for (const int side : {rows, columns}) {
      for (const Lines& lines : pieces) crossed[lines[side]] |= 1 << rank[lines[1 - side]];
      sort_side(side);
    }

    __uint128_t cells = 0;
    for (const Lines& lines : pieces)
      cells |= __uint128_t{1} << (rank[lines[rows]] * sides_[1] + rank[lines[columns]]);
    return {static_cast<uint64_t>(cells), static_cast<uint64_t>(cells >> 64)};
  }

  std::array<int, 2> sides_{};  // how many rows and columns
  Pattern whole_;
  Pieces first_moves_;
  std::array<Lines, kMaxPatternCells> lines_of_{};
};

}  // namespace

bool has_patterns(const Graph& graph) {
  for (const int piece : Each{graph.all()}) {
    if (graph.links[piece] != (graph.row[piece] | graph.column[piece])) return false;
  }
  const Packed packed(graph);
  return graph.jump && graph.reverse && packed.rows * packed.columns <= kMaxPatternCells;
}

std::unique_ptr<Stages> pattern_stages(const Graph& graph) {
  assert(has_patterns(graph));
  return std::make_unique<PatternStages>(graph);
}

}  // namespace levelmill::kernels::chain
