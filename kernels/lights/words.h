// Solving two-state boards of up to 64 cells in bulk: one word a board in, and one word a solution out.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace levelmill::kernels {

inline constexpr size_t kMostWordNullity = 8;
inline constexpr uint8_t kUnsolvable = 255;  // above any par, which is at most 64
static_assert(kMostWordNullity <= 8, "an index into the quiet patterns, and the ties, are one byte each");

// A linear map and a set of quiet patterns, as tables indexed by half a byte.
struct WordTables {
  using Table = std::array<uint8_t, 16>;

  // A board maps to the XOR of `columns` at its set bits: a solution, unless it has a bit of `checks`.
  // `quiet_basis` has at most kMostWordNullity words.
  WordTables(std::span<const uint64_t> columns, uint64_t checks, std::span<const uint64_t> quiet_basis);

  size_t cells;
  uint64_t check_bits;
  std::vector<uint64_t> quiet;                  // every XOR of the basis, by index
  std::array<std::array<Table, 8>, 16> map{};   // [half-byte of the board][byte of the solution]
  std::array<std::array<Table, 8>, 2> shift{};  // [half-byte of an index into `quiet`][byte of that word]
  std::vector<std::array<Table, 16>> weights;  // [index into `quiet`][half-byte]: its bits once that is added
};

// Each as long as the boards.
struct WordAnswers {
  std::span<uint64_t> solutions;  // the first shortest one, by index into `quiet`
  std::span<uint8_t> pars;        // or kUnsolvable, and then the other two mean nothing
  std::span<uint8_t> ties;        // the number of shortest solutions, less one
};

void solve_words(const WordTables& tables, std::span<const uint64_t> boards, const WordAnswers& answers);

}  // namespace levelmill::kernels
