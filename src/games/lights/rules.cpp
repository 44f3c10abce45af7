#include "games/lights/rules.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "games/lights/bit_digits.h"

namespace levelmill::lights {
namespace {

constexpr Point kCornerSteps[] = {{-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
constexpr Point kKnightSteps[] = {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1}};

std::span<const Point> steps_of(const Rules& rules, int cell) {
  switch (rules.toggle) {
    case Toggle::corners:
      return kCornerSteps;
    case Toggle::king:
      return kKingSteps;
    case Toggle::knight:
      return kKnightSteps;
    case Toggle::offsets:
      return rules.offsets;
    default:
      return rules.board.side_steps(cell);
  }
}

// Sorts and drops repeats. A long list goes through a bit set, which takes linear time.
void make_set(std::vector<Cell>& cells) {
  constexpr size_t kShortList = 32;
  if (cells.size() <= kShortList) {
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    return;
  }
  std::array<uint64_t, kMaxCells / 64> words{};
  for (const Cell cell : cells) words[cell / 64] |= uint64_t{1} << cell % 64;
  cells.clear();
  for (size_t word = 0; word < words.size(); ++word) {
    for (uint64_t rest = words[word]; rest != 0; rest &= rest - 1)
      cells.push_back(static_cast<Cell>(64 * word + std::countr_zero(rest)));
  }
}

}  // namespace

bool Rules::is_locked(int cell) const { return std::ranges::binary_search(locked, cell); }

const Wire* Rules::wire_of(int cell) const {
  const auto wire = std::ranges::lower_bound(wiring, cell, {}, &Wire::press);
  return wire != wiring.end() && wire->press == cell ? &*wire : nullptr;
}

std::vector<Cell> Rules::changed_by(int cell) const {
  std::vector<Cell> changed;
  if (is_locked(cell)) return changed;
  if (const Wire* wire = wire_of(cell)) return wire->changes;
  changed.reserve(toggle == Toggle::lines ? board.rows() + board.columns()
                                          : steps_of(*this, cell).size() + 1);
  const auto reach = [&](Cell other) {
    if (other != kNoCell && other != cell) changed.push_back(other);
  };
  if (toggle == Toggle::lines) {
    const Place place = board.place(cell);
    for (int row = 0; row < board.rows(); ++row) reach(board.at(Place{row, place.column}));
    for (int column = 0; column < board.columns(); ++column) reach(board.at(Place{place.row, column}));
  } else {
    for (const Point step : steps_of(*this, cell)) reach(board.at(board.point(cell) + step));
  }
  if (centre) changed.push_back(static_cast<Cell>(cell));
  make_set(changed);
  return changed;
}

Digits Rules::target(std::span<const Cell> monsters) const {
  if (goal == Goal::picture) return picture;
  Digits result(board.size(), goal == Goal::trap ? kAnyState : goal == Goal::on);
  if (!is_trap()) return result;
  for (const Cell monster : monsters) {
    for (const Cell side : board.sides(monster)) {
      if (!std::ranges::binary_search(monsters, side)) result[side] = kClosed;
    }
  }
  return result;
}

int Rules::bits_per_cell() const { return std::bit_width(static_cast<unsigned>(states - 1)); }

Digits needs_of(std::span<const uint8_t> cells, std::span<const uint8_t> target, int states) {
  Digits needs(cells.size());
  std::transform(cells.begin(), cells.end(), target.begin(), needs.begin(),
                 [states](uint8_t cell, uint8_t goal) {
                   // Below 0, the gap wraps round to a larger byte than it makes with `states` added.
                   const auto gap = static_cast<uint8_t>(goal - cell);
                   const uint8_t need = std::min(gap, static_cast<uint8_t>(gap + states));
                   return static_cast<uint8_t>(need * (goal != kAnyState ? 1 : 0));
                 });
  return needs;
}

Digits shifted(Digits digits, int shift, int states) {
  for (uint8_t& digit : digits) digit = static_cast<uint8_t>((digit + shift) % states);
  return digits;
}

std::vector<Cell> listed(std::span<const uint8_t> times) {
  std::vector<Cell> cells(std::accumulate(times.begin(), times.end(), 0U));
  Cell* next = cells.data();
  if (std::reduce(times.begin(), times.end(), uint8_t{0}, std::bit_or<uint8_t>()) > 1) {
    for (size_t cell = 0; cell < times.size(); ++cell)
      next = std::fill_n(next, times[cell], static_cast<Cell>(cell));
    return cells;
  }
  for (size_t first = 0; first < times.size(); first += 64) {
    const uint64_t pressed = pack_word(times.subspan(first, std::min<size_t>(times.size() - first, 64)));
    for (uint64_t rest = pressed; rest != 0; rest &= rest - 1)
      *next++ = static_cast<Cell>(first + std::countr_zero(rest));
  }
  return cells;
}

Digits tallied(std::span<const Cell> presses, const Rules& rules) {
  Digits times(rules.board.size());
  for (const Cell cell : presses) times[cell] = times[cell] + 1 == rules.states ? 0 : times[cell] + 1;
  return times;
}

}  // namespace levelmill::lights
