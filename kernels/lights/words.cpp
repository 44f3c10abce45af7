// A vector's worth of boards is turned so that plane b holds byte b of each. Every step is then a byte
// shuffle through a 16-entry table, on 32 boards at once with AVX2.
#include "kernels/lights/words.h"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/lights/words.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace levelmill::kernels::HWY_NAMESPACE {
namespace {

void solve_one(const WordTables& tables, uint64_t board, const WordAnswers& answers, size_t at) {
  uint64_t mapped = 0;
  for (size_t half = 0; half * 4 < tables.cells; ++half) {
    for (size_t byte = 0; byte < 8; ++byte)
      mapped ^= uint64_t{tables.map[half][byte][board >> half * 4 & 15]} << byte * 8;
  }
  int par = kUnsolvable;
  for (const uint64_t quiet : tables.quiet) {
    const int weight = std::popcount(mapped ^ quiet);
    if (weight == par) ++answers.ties[at];
    if (weight >= par) continue;
    par = weight;
    answers.solutions[at] = mapped ^ quiet;
    answers.ties[at] = 0;
  }
  answers.pars[at] = static_cast<uint8_t>((mapped & tables.check_bits) == 0 ? par : kUnsolvable);
}

#if HWY_TARGET != HWY_SCALAR

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<uint8_t> kTag;
constexpr size_t kLanes = hn::MaxLanes(kTag);
using Plane = hn::Vec<decltype(kTag)>;
static_assert(!HWY_HAVE_SCALABLE && (kLanes == 16 || kLanes == 32),
              "load_pairs and store_pairs are written for vectors of 128 and 256 bits");

constexpr size_t kSixteenBoards = 16 * sizeof(uint64_t);  // in bytes

// Shuffles stay within 16 bytes. So each 16 bytes of a vector take their two boards from their own 16 boards.
HWY_INLINE Plane load_pairs(const uint64_t* boards) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(boards);
  if constexpr (kLanes == 16) return hn::LoadU(kTag, bytes);
  const hn::Half<decltype(kTag)> half;
  return hn::Combine(kTag, hn::LoadU(half, bytes + kSixteenBoards), hn::LoadU(half, bytes));
}

HWY_INLINE void store_pairs(Plane pairs, uint64_t* boards) {
  auto* bytes = reinterpret_cast<uint8_t*>(boards);
  if constexpr (kLanes == 16) return hn::StoreU(pairs, kTag, bytes);
  const hn::Half<decltype(kTag)> half;
  hn::StoreU(hn::LowerHalf(half, pairs), half, bytes);
  hn::StoreU(hn::UpperHalf(half, pairs), half, bytes + kSixteenBoards);
}

// A byte's place has 7 bits: its vector, then its lane among 16. Each round rotates them left by one, so four
// turn (board, byte) into (byte, board), and three more turn it back.
template <int kRounds>
HWY_INLINE void interleave(Plane (&planes)[8]) {
#pragma GCC unroll 4
  for (int round = 0; round < kRounds; ++round) {
    Plane next[8];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; ++i) {
      next[2 * i] = hn::InterleaveLower(kTag, planes[i], planes[i + 4]);
      next[2 * i + 1] = hn::InterleaveUpper(kTag, planes[i], planes[i + 4]);
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; ++i) planes[i] = next[i];
  }
}

HWY_INLINE Plane look_up(const WordTables::Table& table, Plane index) {
  return hn::TableLookupBytes(hn::LoadDup128(kTag, table.data()), index);
}

HWY_INLINE Plane half_of(Plane plane, size_t half) {
  return half % 2 == 0 ? hn::And(plane, hn::Set(kTag, 15)) : hn::ShiftRight<4>(plane);
}

template <size_t kHalves>
HWY_INLINE Plane weigh(const std::array<WordTables::Table, 16>& tables, const Plane (&halves)[kHalves]) {
  Plane weight = hn::Zero(kTag);
#pragma GCC unroll 16
  for (size_t half = 0; half < kHalves; ++half) weight = hn::Add(weight, look_up(tables[half], halves[half]));
  return weight;
}

// Gives how many boards it solved: whole vectors only.
template <size_t kHalves>
size_t solve_vectors(const WordTables& tables, std::span<const uint64_t> boards, const WordAnswers answers) {
  constexpr size_t kBytes = (kHalves + 1) / 2;
  const size_t quiet_words = tables.quiet.size();
  const auto* weights = tables.weights.data();
  const uint64_t checks = tables.check_bits;
  size_t at = 0;
  for (; at + kLanes <= boards.size(); at += kLanes) {
    Plane board[8];
    Plane solution[8];
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; ++i) {
      board[i] = load_pairs(&boards[at + 2 * i]);
      solution[i] = hn::Zero(kTag);
    }
    interleave<4>(board);
    // Left rolled: unrolled, the compiler gathers all the look-ups first and runs out of registers.
    Plane halves[kHalves];
#pragma GCC unroll 16
    for (size_t half = 0; half < kHalves; ++half) halves[half] = half_of(board[half / 2], half);
#pragma GCC unroll 1
    for (size_t half = 0; half < kHalves; ++half) {
#pragma GCC unroll 8
      for (size_t byte = 0; byte < kBytes; ++byte)
        solution[byte] = hn::Xor(solution[byte], look_up(tables.map[half][byte], halves[half]));
    }

#pragma GCC unroll 16
    for (size_t half = 0; half < kHalves; ++half) halves[half] = half_of(solution[half / 2], half);
    Plane par = weigh(weights[0], halves);
    Plane ties = hn::Zero(kTag);
    if (checks != 0 || quiet_words > 1) {
      Plane best = hn::Zero(kTag);
      for (size_t index = 1; index < quiet_words; ++index) {
        const Plane weight = weigh(weights[index], halves);
        const Plane least = hn::Min(par, weight);
        const auto no_better = hn::Eq(least, par);
        ties = hn::IfThenElseZero(no_better, hn::Sub(ties, hn::VecFromMask(kTag, hn::Eq(weight, par))));
        best = hn::IfThenElse(no_better, best, hn::Set(kTag, static_cast<uint8_t>(index)));
        par = least;
      }
      Plane failed = hn::Zero(kTag);
#pragma GCC unroll 8
      for (size_t byte = 0; byte < kBytes; ++byte) {
        failed =
            hn::Or(failed, hn::And(solution[byte], hn::Set(kTag, static_cast<uint8_t>(checks >> byte * 8))));
        solution[byte] = hn::Xor3(solution[byte], look_up(tables.shift[0][byte], half_of(best, 0)),
                                  look_up(tables.shift[1][byte], half_of(best, 1)));
      }
      par = hn::IfThenElse(hn::Eq(failed, hn::Zero(kTag)), par, hn::Set(kTag, kUnsolvable));
    }
    hn::StoreU(par, kTag, &answers.pars[at]);
    hn::StoreU(ties, kTag, &answers.ties[at]);
    interleave<3>(solution);
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; ++i) store_pairs(solution[i], &answers.solutions[at + 2 * i]);
  }
  return at;
}

#endif

void solve_words(const WordTables& tables, std::span<const uint64_t> boards, const WordAnswers& answers) {
  size_t at = 0;
#if HWY_TARGET != HWY_SCALAR
  const auto solve =
      tables.cells <= 28 ? solve_vectors<7> : (tables.cells <= 52 ? solve_vectors<13> : solve_vectors<16>);
  at = solve(tables, boards, answers);
#endif
  for (; at < boards.size(); ++at) solve_one(tables, boards[at], answers, at);
}

}  // namespace
}  // namespace levelmill::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace levelmill::kernels {
namespace {

// tables[half][byte][value] is that byte of the XOR of the words that `value` picks from the four at `half`.
void tabulate(std::span<const uint64_t> words, std::span<std::array<WordTables::Table, 8>> tables) {
  for (size_t i = 0; i < words.size(); ++i) {
    for (size_t byte = 0; byte < 8; ++byte) {
      for (size_t value = 0; value < 16; ++value) {
        if ((value >> i % 4 & 1) != 0)
          tables[i / 4][byte][value] ^= static_cast<uint8_t>(words[i] >> byte * 8);
      }
    }
  }
}

}  // namespace

WordTables::WordTables(std::span<const uint64_t> columns, uint64_t checks,
                       std::span<const uint64_t> quiet_basis)
    : cells(columns.size()), check_bits(checks), quiet{0} {
  tabulate(columns, map);
  tabulate(quiet_basis, shift);
  for (const uint64_t pattern : quiet_basis) {
    for (size_t i = 0, size = quiet.size(); i < size; ++i) quiet.push_back(quiet[i] ^ pattern);
  }
  for (const uint64_t pattern : quiet) {
    std::array<Table, 16>& tables = weights.emplace_back();
    for (size_t half = 0; half < 16; ++half) {
      for (uint64_t value = 0; value < 16; ++value) {
        tables[half][value] = static_cast<uint8_t>(std::popcount((pattern >> half * 4 & 15) ^ value));
      }
    }
  }
}

HWY_EXPORT(solve_words);

void solve_words(const WordTables& tables, std::span<const uint64_t> boards, const WordAnswers& answers) {
  HWY_DYNAMIC_DISPATCH(solve_words)(tables, boards, answers);
}

}  // namespace levelmill::kernels
#endif
