// The board as the explainer sees it, in two forms with one interface: a word where the level has two states
// and up to 64 cells, and digits for any level. Everything is by position.
//
// A *run* is presses that are only imagined so far. Its *open* cells are those that it changes and leaves
// wrong, and it is *clean* where it has none.
#pragma once

#include <array>
#include <bit>

#include "games/lights/explain/posed_level.h"
#include "games/lights/words.h"

namespace levelmill::lights::explainer {

struct Move {
  Cell at = 0;
  uint8_t times = 1;
  auto operator<=>(const Move&) const = default;
};

// A press, repeated as often as puts most of its cells right.
struct Match {
  uint8_t times = 1;
  int16_t mended = 0;   // wrong cells that it puts right
  int16_t spoiled = 0;  // right cells that it puts wrong
};

class WordBoard {
 public:
  static bool suits(const PosedLevel& level) { return !level.footprint_words.empty(); }

  explicit WordBoard(const PosedLevel& level) : footprints_(level.footprint_words) {
    for (size_t at = 0; at < level.size(); ++at) {
      now_.wrong |= uint64_t{level.needs[at]} << at;
      sizes_[at] = static_cast<uint8_t>(level.footprints[at].size());
    }
  }

  int need(Cell at) const { return static_cast<int>(now_.wrong >> at & 1); }
  int wrong_cells() const { return count_ones(now_.wrong); }
  Match match(Cell at) const {
    const int mended = count_ones(footprints_[at] & now_.wrong);
    return {1, static_cast<int16_t>(mended), static_cast<int16_t>(sizes_[at] - mended)};
  }
  // With no run.
  void press(Move move) { now_.wrong ^= footprints_[move.at]; }

  // A run presses no position twice.
  void push(Move move) {
    earlier_[depth_++] = now_;
    now_ = {now_.wrong ^ footprints_[move.at], now_.changed | footprints_[move.at]};
  }
  void pop(Move /*move*/) { now_ = earlier_[--depth_]; }
  bool is_clean() const { return open() == 0; }
  Cell first_open() const { return static_cast<Cell>(std::countr_zero(open())); }
  // False only where the press cannot put every open cell right.
  bool may_mend_open(Cell at) const { return (open() & ~footprints_[at]) == 0; }
  void list_open(std::vector<Cell>& cells) const {
    cells.clear();
    cells.reserve(16);
    for (uint64_t rest = open(); rest != 0; rest &= rest - 1)
      cells.push_back(static_cast<Cell>(std::countr_zero(rest)));
  }

  // So small a board never needs a limit.
  static uint64_t work() { return 0; }

 private:
  struct State {
    uint64_t wrong;
    uint64_t changed;  // by the run
  };

  uint64_t open() const { return now_.wrong & now_.changed; }

  State now_{};
  size_t depth_ = 0;
  std::span<const uint64_t> footprints_;
  std::array<uint8_t, 64> sizes_;
  std::array<State, 64> earlier_;
};

class DigitBoard {
 public:
  explicit DigitBoard(const PosedLevel& level)
      : level_(level),
        needs_(level.needs),
        changes_(level.size()),
        wrong_(static_cast<int>(std::ssize(needs_) - std::ranges::count(needs_, 0))) {}

  int need(Cell at) const { return needs_[at]; }
  int wrong_cells() const { return wrong_; }
  Match match(Cell at) const {
    std::array<int16_t, kMaxStates> cells{};  // by need
    for (const Cell cell : level_.footprints[at]) ++cells[needs_[cell]];
    work_ += level_.footprints[at].size() + level_.states;
    const auto* most = std::max_element(cells.data() + 1, cells.data() + level_.states);
    return {static_cast<uint8_t>(most - cells.data()), *most, cells[0]};
  }
  void press(Move move) { change(move.at, move.times, 0); }

  void push(Move move) {
    run_.push_back(move.at);
    change(move.at, move.times, 1);
  }
  void pop(Move move) {
    run_.pop_back();
    change(move.at, level_.states - move.times, -1);
  }
  bool is_clean() const { return open_ == 0; }
  Cell first_open() const {
    Cell first = kNoCell;
    for_each_open([&](Cell cell) { first = std::min(first, cell); });
    return first;
  }
  static bool may_mend_open(Cell /*at*/) { return true; }
  void list_open(std::vector<Cell>& cells) const {
    cells.clear();
    for_each_open([&](Cell cell) { cells.push_back(cell); });
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  }

  // How many cells it has looked at.
  uint64_t work() const { return work_; }

 private:
  void change(Cell at, int times, int changes) {
    work_ += 2 * level_.footprints[at].size();
    for (const Cell cell : level_.footprints[at]) {
      const int before = needs_[cell];
      const int after = before - times + (before < times ? level_.states : 0);
      open_ -= before != 0 && changes_[cell] != 0;
      changes_[cell] += changes;
      open_ += after != 0 && changes_[cell] != 0;
      wrong_ += (after != 0) - (before != 0);
      needs_[cell] = static_cast<uint8_t>(after);
    }
  }

  template <class Visit>
  void for_each_open(Visit visit) const {
    for (const Cell at : run_) {
      work_ += level_.footprints[at].size();
      for (const Cell cell : level_.footprints[at]) {
        if (needs_[cell] != 0) visit(cell);
      }
    }
  }

  const PosedLevel& level_;
  Digits needs_;
  std::vector<int> changes_;  // how many of the run's moves change each cell
  std::vector<Cell> run_;
  int wrong_;
  int open_ = 0;
  mutable uint64_t work_ = 0;
};

}  // namespace levelmill::lights::explainer
