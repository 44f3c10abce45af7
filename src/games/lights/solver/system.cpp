#include "games/lights/solver/system.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <ranges>

#include "board/motion.h"
#include "games/lights/bit_digits.h"
#include "kernels/lights/residues.h"

namespace levelmill::lights {
namespace {

// Any solution is worth more to a user than a few milliseconds, so a small, sparse part is eliminated
// whatever the time limit.
constexpr size_t kPromptRows = 2048;
constexpr size_t kPromptFootprint = 16;
// Elimination serves all the levels of a board, so none is charged for it. But a large one is not begun under
// a work limit of less than this for each pair of presses.
constexpr uint64_t kLeastWorkPerPair = 8;

// In the order in which the presses, taken from the last, first change them. That keeps the rows banded.
std::vector<Cell> cells_changed(std::span<const Cell> presses, const CellLists& footprints,
                                bool then_the_rest) {
  std::vector<Cell> cells;
  std::vector<bool> seen(footprints.size());
  for (const Cell press : std::views::reverse(presses)) {
    for (const Cell cell : footprints[press]) {
      if (!seen[cell]) cells.push_back(cell);
      seen[cell] = true;
    }
  }
  for (size_t cell = 0; then_the_rest && cell < seen.size(); ++cell) {
    if (!seen[cell]) cells.push_back(static_cast<Cell>(cell));
  }
  return cells;
}

// Ends each pattern as early as patterns that start later allow. Over a field, that gives the least trellis.
void shorten(QuietBasis& basis, Budget& budget) {
  std::vector<std::vector<const QuietPattern*>> ending_at(basis.length);
  for (auto pattern = basis.patterns.rbegin(); pattern != basis.patterns.rend(); ++pattern) {
    if (basis.length > kPromptRows && budget.ended()) throw OutOfBudget{};
    Digits& presses = pattern->presses;
    size_t last = basis.length - 1;
    do {
      while (presses[last] == 0) --last;
      for (const QuietPattern* other : ending_at[last]) {
        const int factor = factor_for(other->presses[last], basis.modulus - presses[last], basis.modulus);
        if (factor < 0) continue;
        kernels::add_multiple(presses, other->presses, factor, basis.modulus);
        break;
      }
    } while (presses[last] == 0);
    pattern->last = last;
    ending_at[last].push_back(&*pattern);
  }
}

// The most cells, then their sum over the sweep, that have presses on both sides of it.
std::pair<int, int64_t> frontier(std::span<const Cell> presses, const CellLists& footprints,
                                 const CellLists& pressers) {
  std::vector<uint16_t> seen(footprints.size());
  std::pair<int, int64_t> size;
  int open = 0;
  for (const Cell press : presses) {
    for (const Cell cell : footprints[press]) {
      open += seen[cell]++ == 0;
      open -= seen[cell] == pressers[cell].size();
    }
    size = {std::max(size.first, open), size.second + open};
  }
  return size;
}

// Of the order given and those along the grid's lines, the one with the least frontier.
std::vector<Cell> sweep_order(const Board& board, std::vector<Cell> presses, const CellLists& footprints,
                              const CellLists& pressers) {
  constexpr size_t kFewPresses = 12;
  if (presses.size() <= kFewPresses) return presses;
  auto least = frontier(presses, footprints, pressers);
  std::vector<std::pair<Point, Cell>> placed(presses.size());
  std::vector<Cell> order(presses.size());
  for (int turns = 0; turns < (board.grid() == Grid::square ? 2 : 3); ++turns) {
    for (size_t i = 0; i < presses.size(); ++i) {
      placed[i] = {Motion{turns, false}.apply(board.grid(), board.point(presses[i])), presses[i]};
    }
    std::ranges::sort(placed);
    std::ranges::transform(placed, order.begin(), &std::pair<Point, Cell>::second);
    if (const auto size = frontier(order, footprints, pressers); size < least) {
      least = size;
      presses = order;
    }
  }
  return presses;
}

}  // namespace

Part::Part(std::vector<Cell> presses, const CellLists& footprints, const Rules& rules, Budget& budget,
           MemoryCounter& memory)
    : presses_(std::move(presses)),
      cells_(cells_changed(presses_, footprints, rules.goal == Goal::same)),
      echelon_(cells_.size() + presses_.size(), rules.states),
      quiet_{rules.states, presses_.size(), {}} {
  const size_t length = presses_.size();
  if (length > kPromptRows && kLeastWorkPerPair * length * length > budget.limits().work) throw OutOfBudget{};
  places_.reserve(length);
  for (const Cell press : presses_) places_.push_back(rules.board.place(press));
  const size_t row_bytes = kernels::padded_width(cells_.size() + length);
  size_t counted_rows = length;  // the rows are independent, so there will be no fewer
  memory.add(counted_rows * row_bytes);
  const auto insert = [&](Digits row) {
    echelon_.insert(std::move(row));
    for (; counted_rows < echelon_.size(); ++counted_rows) memory.add(row_bytes);
  };
  std::vector<uint16_t> column_of(footprints.size());
  for (size_t column = 0; column < cells_.size(); ++column) column_of[cells_[column]] = column;
  for (size_t position = length; position-- > 0;) {
    const std::span<const Cell> footprint = footprints[presses_[position]];
    const bool slow = length > kPromptRows || footprint.size() > kPromptFootprint;
    if (slow && budget.ended()) throw OutOfBudget{};
    Digits row = echelon_.blank_row();
    for (const Cell cell : footprint) row[column_of[cell]] = 1;
    row[cells_.size() + position] = rules.states - 1;
    insert(std::move(row));
  }
  if (rules.goal == Goal::same) {
    // Adding 1 to every cell takes no press.
    Digits row = echelon_.blank_row();
    std::fill_n(row.begin(), cells_.size(), 1);
    insert(std::move(row));
  }
  for (size_t position = 0; position < length; ++position) {
    const std::span<const uint8_t> row = echelon_.row(cells_.size() + position);
    if (row.empty()) continue;
    memory.add(kernels::padded_width(length));
    Digits pattern(kernels::padded_width(length));
    std::copy_n(&row[cells_.size()], length, pattern.begin());
    quiet_.patterns.push_back({std::move(pattern), echelon_.radix(cells_.size() + position), position});
  }
  shorten(quiet_, budget);
  assert(quiet_.is_triangular());
  enumeration_work_ = CosetEnumeration::work(quiet_);
  walsh_work_ = WalshTransform::work(quiet_);
  if (rules.states == 2 && cells_.size() <= 64 && length <= 64) bit_rows_.resize(cells_.size());
  for (size_t column = 0; column < bit_rows_.size(); ++column) {
    if (const std::span<const uint8_t> row = echelon_.row(column); !row.empty())
      bit_rows_[column] = {pack_word(row.first(cells_.size())),
                           pack_word(row.subspan(cells_.size(), length))};
  }
}

uint64_t Part::needs_in_bits(std::span<const uint8_t> needs) const {
  uint64_t bits = 0;
  for (const Cell cell : std::views::reverse(cells_)) bits = 2 * bits + needs[cell];
  return bits;
}

// The same steps as Echelon::reduce(), and so the same word.
std::optional<uint64_t> Part::any_solution_in_bits(uint64_t needs) const {
  uint64_t pressed = 0;
  while (needs != 0) {
    const BitRow& row = bit_rows_[std::countr_zero(needs)];
    if (row.cells == 0) return std::nullopt;
    needs ^= row.cells;
    pressed ^= row.presses;
  }
  return pressed;
}

std::optional<Digits> Part::any_solution(std::span<const uint8_t> needs) const {
  if (fits_words()) {
    const std::optional<uint64_t> pressed = any_solution_in_bits(needs_in_bits(needs));
    if (!pressed) return std::nullopt;
    Digits word(kernels::padded_width(presses_.size()));
    unpack_word(*pressed, word);
    return word;
  }
  Digits row = echelon_.blank_row();
  for (size_t column = 0; column < cells_.size(); ++column) row[column] = needs[cells_[column]];
  if (echelon_.reduce(row, 0, cells_.size()) < cells_.size()) return std::nullopt;
  row.erase(row.begin(), row.begin() + static_cast<ptrdiff_t>(cells_.size()));
  row.resize(kernels::padded_width(presses_.size()));
  return row;
}

System::System(const Rules& rules, const CellLists& footprints, std::span<const uint8_t> target,
               Budget& budget)
    : goal_shifts_(rules.goal_shifts()), memory_(budget.limits().memory_bytes) {
  const size_t cells = target.size();
  const auto heed_time_limit = [&] {
    if (footprints.cells.size() > kPromptFootprint * kMaxCells && budget.ended()) throw OutOfBudget{};
  };
  memory_.add(list_bytes(footprints.cells.size()));
  heed_time_limit();
  footprints_.cells.reserve(footprints.cells.size());
  for (size_t press = 0; press < cells; ++press) {
    for (const Cell cell : footprints[press]) {
      if (target[cell] != kAnyState) footprints_.cells.push_back(cell);
    }
    footprints_.end_list();
  }
  heed_time_limit();
  pressers_ = footprints_.transposed(cells);
  heed_time_limit();

  const bool one_part = rules.goal == Goal::same;
  std::vector<Cell> all_presses;
  std::vector<bool> press_taken(cells);
  std::vector<bool> cell_taken(cells);
  for (size_t first = 0; first < cells; ++first) {
    if (!one_part && target[first] != kAnyState && pressers_[first].empty()) stuck_cells_.push_back(first);
    if (press_taken[first] || footprints_[first].empty()) continue;
    std::vector<Cell> presses{static_cast<Cell>(first)};
    press_taken[first] = true;
    for (size_t next = 0; next < presses.size(); ++next) {
      for (const Cell cell : footprints_[presses[next]]) {
        if (cell_taken[cell]) continue;
        cell_taken[cell] = true;
        for (const Cell press : pressers_[cell]) {
          if (!press_taken[press]) presses.push_back(press);
          press_taken[press] = true;
        }
      }
    }
    presses = sweep_order(rules.board, std::move(presses), footprints_, pressers_);
    if (one_part) {
      all_presses.insert(all_presses.end(), presses.begin(), presses.end());
    } else {
      parts_.emplace_back(std::move(presses), footprints_, rules, budget, memory_);
    }
  }
  if (one_part) parts_.emplace_back(std::move(all_presses), footprints_, rules, budget, memory_);
}

size_t System::nullity() const {
  size_t nullity = 0;
  for (const Part& part : parts_) nullity += part.quiet().patterns.size();
  return nullity;
}

std::vector<int> System::image_radices() const {
  std::vector<int> radices;
  for (const Part& part : parts_) {
    for (size_t column = 0; column < part.cells().size(); ++column) {
      if (part.echelon().radix(column) > 1) radices.push_back(part.echelon().radix(column));
    }
  }
  return radices;
}

int System::counting_bound(const Part& part, std::span<const uint8_t> needs) const {
  int bound = bound_for_exact_needs(part, needs);
  for (int shift = 1; shift < goal_shifts_; ++shift) {
    bound = std::min(bound,
                     bound_for_exact_needs(part, shifted({needs.begin(), needs.end()}, shift, goal_shifts_)));
  }
  return bound;
}

// A press meets no more need than its footprint has wrong cells; and cells that share no press are met apart.
int System::bound_for_exact_needs(const Part& part, std::span<const uint8_t> needs) const {
  ptrdiff_t most_met = 1;
  for (const Cell press : part.presses()) {
    most_met = std::max(
        most_met, std::ranges::count_if(footprints_[press], [&](Cell cell) { return needs[cell] != 0; }));
  }
  int total = 0;
  int apart = 0;
  std::vector<bool> spoken_for(needs.size());
  for (const Cell cell : part.cells()) {
    total += needs[cell];
    if (needs[cell] == 0 ||
        std::ranges::any_of(pressers_[cell], [&](Cell press) { return spoken_for[press]; }))
      continue;
    apart += needs[cell];
    for (const Cell press : pressers_[cell]) spoken_for[press] = true;
  }
  return std::max(apart, static_cast<int>((total + most_met - 1) / most_met));
}

}  // namespace levelmill::lights
