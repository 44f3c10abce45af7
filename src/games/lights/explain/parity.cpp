#include "games/lights/explain/parity.h"

#include <algorithm>

#include "games/lights/solver/echelon.h"
#include "kernels/lights/residues.h"

namespace levelmill::lights::explainer {
namespace {

constexpr uint64_t kMostShrinkingWork = uint64_t{1} << 28;

// A sum that no press changes: how far it is from the goal's, then each cell's weight. Padded for the
// kernels.
using Sum = Digits;

struct BasisSum {
  Sum sum;
  int radix = 0;
};

// Each row is a weighting of the cells: [what each press adds to its sum | what a shift of the goal adds |
// its Sum]. The rows that lead past the first two parts span the sums that nothing changes.
std::vector<BasisSum> unchanging_sums(const Setting& setting, std::span<const uint8_t> cells) {
  const Rules& rules = setting.frame().rules();
  const size_t size = cells.size();
  const size_t first = size + 1;
  const CellLists pressers = setting.frame().footprints().transposed(size);
  const Digits needs = setting.needs(cells);
  Echelon echelon(first + 1 + size, rules.states);
  for (size_t cell = size; cell-- > 0;) {
    if (setting.target()[cell] == kAnyState) continue;
    Digits row = echelon.blank_row();
    for (const Cell press : pressers[cell]) row[size - 1 - press] = 1;
    row[size] = rules.goal == Goal::same;
    row[first] = needs[cell];
    row[first + 1 + cell] = 1;
    echelon.insert(std::move(row));
  }
  std::vector<BasisSum> basis;
  for (size_t column = first; column <= first + size; ++column) {
    if (echelon.row(column).empty()) continue;
    Sum sum(kernels::padded_width(size + 1));
    std::ranges::copy(echelon.row(column).subspan(first, size + 1), sum.begin());
    basis.push_back({std::move(sum), echelon.radix(column)});
  }
  return basis;
}

// Replaces `best` if `sum` too misses the goal's, and has fewer cells.
bool keep_if_smaller(const Sum& sum, Sum& best) {
  if (sum.front() == 0 || std::ranges::count(sum, 0) <= std::ranges::count(best, 0)) return false;
  best = sum;
  return true;
}

void try_all(std::span<const BasisSum> basis, Sum sum, int states, Sum& best) {
  if (basis.empty()) {
    keep_if_smaller(sum, best);
    return;
  }
  for (int factor = 0; factor < basis.front().radix; ++factor) {
    try_all(basis.subspan(1), sum, states, best);
    kernels::add_multiple(sum, basis.front().sum, 1, states);
  }
}

void descend(std::span<const BasisSum> basis, int states, Sum& best) {
  const uint64_t round_work = basis.size() * states * best.size();
  bool shrank = true;
  for (uint64_t work = 0; shrank && work < kMostShrinkingWork; work += round_work) {
    shrank = false;
    for (const BasisSum& member : basis) {
      Sum sum = best;
      for (int factor = 1; factor < states; ++factor) {
        kernels::add_multiple(sum, member.sum, 1, states);
        shrank = keep_if_smaller(sum, best) || shrank;
      }
    }
  }
}

}  // namespace

std::optional<Digits> find_parity(const Setting& setting, std::span<const uint8_t> cells) {
  const std::vector<BasisSum> basis = unchanging_sums(setting, cells);
  if (basis.empty() || basis.front().sum.front() == 0) return std::nullopt;
  const int states = setting.frame().rules().states;
  Sum best = basis.front().sum;
  uint64_t work = 4 * best.size();
  for (const BasisSum& member : basis) work = std::min(work * member.radix, kMostShrinkingWork);
  if (work < kMostShrinkingWork) {
    try_all(basis, Sum(best.size()), states, best);
  } else {
    descend(basis, states, best);
  }
  return Digits(best.begin() + 1, best.begin() + 1 + std::ssize(cells));
}

}  // namespace levelmill::lights::explainer
