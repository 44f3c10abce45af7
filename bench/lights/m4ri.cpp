// Batch solving beside M4RI, on one core, as JSON lines. M4RI is under the GPL, and is linked into nothing
// else.
//
// Ours proves par and counts the shortest solutions. M4RI finds any one solution, from a matrix that is
// factored or inverted beforehand, in whichever of its layouts and batch sizes is quickest, transposes
// included.
#include <fmt/format.h>
#include <m4ri/m4ri.h>

#include <functional>
#include <memory>

#include "base/stopwatch.h"
#include "bench/lights/boards.h"

namespace levelmill::lights {
namespace {

constexpr size_t kBoards = size_t{1} << 16;

using Matrix = std::unique_ptr<mzd_t, decltype(&mzd_free)>;

Matrix matrix(size_t rows, size_t columns) {
  return {mzd_init(static_cast<rci_t>(rows), static_cast<rci_t>(columns)), mzd_free};
}

double best_nanoseconds(const std::function<void()>& solve_all) {
  double best = 1e9;
  for (const Stopwatch total; total.seconds() < 0.06;) {
    const Stopwatch clock;
    solve_all();
    best = std::min(best, clock.seconds());
  }
  return best * 1e9 / kBoards;
}

class Peer {
 public:
  explicit Peer(const WordBatch& batch)
      : batch_(batch),
        cells_(batch.footprints.size()),
        factors_(matrix(cells_, cells_)),
        inverse_(matrix(cells_, cells_)),
        inverse_transposed_(matrix(cells_, cells_)),
        rows_(mzp_init(static_cast<rci_t>(cells_)), mzp_free),
        columns_(mzp_init(static_cast<rci_t>(cells_)), mzp_free),
        solutions_(kBoards) {
    for (size_t cell = 0; cell < cells_; ++cell)
      mzd_row(factors_.get(), static_cast<rci_t>(cell))[0] = batch.footprints[cell];
    rank_ = mzd_pluq(factors_.get(), rows_.get(), columns_.get(), 0);
    // Solving is linear in the board, so solving the identity gives a matrix that solves any board that can
    // be.
    mzd_set_ui(inverse_.get(), 1);
    solve_factored(inverse_.get());
    mzd_transpose(inverse_transposed_.get(), inverse_.get());
  }

  // The quickest layout's name and time.
  std::pair<std::string, double> race() {
    std::pair<std::string, double> best{"", 1e9};
    for (size_t size = 1024; size <= kBoards; size *= 4) {
      const Matrix in = matrix(size, cells_);
      const Matrix out = matrix(size, cells_);
      const Matrix wide_in = matrix(cells_, size);
      const Matrix wide_out = matrix(cells_, size);
      const std::pair<const char*, std::function<void()>> layouts[] = {
          {"a board a row, times the inverse",
           [&] { mzd_mul_m4rm(out.get(), in.get(), inverse_transposed_.get(), 0); }},
          {"a board a column, times the inverse",
           [&] {
             mzd_mul_m4rm(wide_out.get(), inverse_.get(), mzd_transpose(wide_in.get(), in.get()), 0);
             mzd_transpose(out.get(), wide_out.get());
           }},
          {"a board a column, through PLUQ", [&] {
             solve_factored(mzd_transpose(wide_in.get(), in.get()));
             mzd_transpose(out.get(), wide_in.get());
           }}};
      for (const auto& layout : layouts) {
        const double time = best_nanoseconds([&] { solve_all(in.get(), out.get(), layout.second); });
        if (time < best.second && solutions_hold())
          best = {fmt::format("{}, {} at a time", layout.first, size), time};
      }
    }
    return best;
  }

 private:
  void solve_factored(mzd_t* boards) const {
    mzd_pluq_solve_left(factors_.get(), rank_, rows_.get(), columns_.get(), boards, 0, 0);
  }

  void solve_all(mzd_t* in, mzd_t* out, const std::function<void()>& solve) {
    const auto size = static_cast<size_t>(in->nrows);
    for (size_t first = 0; first < kBoards; first += size) {
      word* row = mzd_row(in, 0);
      for (size_t i = 0, stride = in->rowstride; i < size; ++i) row[i * stride] = batch_.boards[first + i];
      solve();
      row = mzd_row(out, 0);
      for (size_t i = 0, stride = out->rowstride; i < size; ++i) solutions_[first + i] = row[i * stride];
    }
  }

  bool solutions_hold() const {
    return std::ranges::equal(solutions_, batch_.boards, {},
                              [&](uint64_t presses) { return batch_.board_of(presses); });
  }

  const WordBatch& batch_;
  size_t cells_;
  Matrix factors_;
  Matrix inverse_;
  Matrix inverse_transposed_;
  std::unique_ptr<mzp_t, decltype(&mzp_free)> rows_;
  std::unique_ptr<mzp_t, decltype(&mzp_free)> columns_;
  rci_t rank_ = 0;
  std::vector<uint64_t> solutions_;
};

bool compare(int side) {
  WordBatch batch(side, kBoards);
  const double ours = best_nanoseconds([&] { batch.solve(); });
  const auto [layout, theirs] = Peer(batch).race();
  const bool agree =
      !layout.empty() && std::ranges::equal(batch.solutions, batch.boards, {},
                                            [&](uint64_t presses) { return batch.board_of(presses); });
  fmt::print("{}\n",
             to_json(Value::Table{{"measure", fmt::format("lights, batch solving {0}x{0}: times M4RI", side)},
                                  {"value", theirs / ours},
                                  {"target", 3},
                                  {"ours_ns", ours},
                                  {"peer_ns", theirs},
                                  {"peer_layout", layout},
                                  {"agree", agree}}));
  return agree;
}

}  // namespace
}  // namespace levelmill::lights

int main() {
  const bool small_agrees = levelmill::lights::compare(5);
  return levelmill::lights::compare(7) && small_agrees ? 0 : 1;
}
