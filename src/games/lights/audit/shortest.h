// Two ways to count a board's shortest solutions, given one solution. Each gives no count where it meets a
// shorter one, or where the work would be too much.
#pragma once

#include <optional>
#include <vector>

#include "games/lights/audit/bits.h"

namespace levelmill::lights::audit {

// Every set of presses that takes a solved board to a solved one, by rising size.
template <size_t kWords>
class QuietList {
 public:
  using Set = Bits<kWords>;

  // `changes` are by press, and hold bound cells only. Presses that change none are left out. A set may
  // change `spare`, which may be empty, in place of nothing. None where there are too many sets to list.
  static std::optional<QuietList> make(std::span<const Set> changes, const Set& spare) {
    struct Sum {
      Set changed;
      Set presses;
    };
    std::vector<Sum> by_lowest(changes.size());
    std::vector<Set> basis;
    const auto fold_in = [&](Sum sum) {
      while (sum.changed.any()) {
        Sum& other = by_lowest[sum.changed.lowest()];
        if (!other.changed.any()) return void(other = sum);
        sum = {sum.changed ^ other.changed, sum.presses ^ other.presses};
      }
      basis.push_back(sum.presses);
    };
    if (spare.any()) fold_in({spare, {}});
    for (size_t press = 0; press < changes.size(); ++press) {
      Sum sum{changes[press], {}};
      sum.presses.flip(press);
      if (sum.changed.any()) fold_in(sum);
    }
    if (basis.size() > kMostNullity) return std::nullopt;

    QuietList list;
    list.patterns_.emplace_back();
    for (const Set& member : basis) {
      for (size_t i = 0, size = list.patterns_.size(); i < size; ++i) {
        const Set presses = list.patterns_[i].presses ^ member;
        list.patterns_.push_back({presses, presses.count()});
      }
    }
    std::ranges::sort(list.patterns_, {}, &Pattern::size);
    return list;
  }

  // Whether count() will look at all the patterns that matter.
  bool reaches(int par) const {
    return patterns_.size() <= kMostRivals || patterns_[kMostRivals].size > 2 * par;
  }

  // `solution` has `par` presses, and reaches(par).
  std::optional<uint64_t> count(const Set& solution, int par) const {
    uint64_t ties = 0;
    for (const Pattern& pattern : patterns_) {
      if (pattern.size > 2 * par) break;
      const int gain = 2 * (pattern.presses & solution).count() - pattern.size;
      if (gain > 0) return std::nullopt;
      ties += gain == 0;
    }
    return ties;
  }

 private:
  static constexpr size_t kMostNullity = 16;
  static constexpr size_t kMostRivals = 8192 / kWords;

  struct Pattern {
    Set presses;
    int size = 0;
  };
  std::vector<Pattern> patterns_;
};

// Tries every way to put a wrong cell right, to the depth of the par. It needs nothing prepared for the goal.
template <size_t kWords>
class PressSearch {
 public:
  using Set = Bits<kWords>;

  // `changes` are by press, and `changers` by cell.
  PressSearch(std::span<const Set> changes, std::span<const Set> changers, const Set& bound)
      : changes_(changes), changers_(changers), bound_(bound) {}

  // The sets of `par` presses that change exactly `wrong` among the bound cells.
  std::optional<uint64_t> count(const Set& wrong, int par) {
    found_ = 0;
    return visit(wrong, {}, par) ? std::optional(found_) : std::nullopt;
  }

 private:
  // Past this, the main solver is the quicker.
  static constexpr int kMostVisits = 256;

  // Says whether to go on. `settled` are the presses that are taken or ruled out.
  bool visit(const Set& wrong, Set settled, int presses_left) {
    if (!wrong.any()) {
      ++found_;
      return presses_left == 0;
    }
    if (++visits_ > kMostVisits) return false;
    // Wrong cells that share no open press need one each.
    Set claimed;
    Set choices;
    int needed = 0;
    int fewest = INT32_MAX;
    wrong.for_each([&](size_t cell) {
      const Set open = changers_[cell].without(settled);
      if ((open & claimed).any()) return;
      ++needed;
      claimed = claimed | open;
      if (const int size = open.count(); size < fewest) {
        fewest = size;
        choices = open;
      }
    });
    while (needed <= presses_left && choices.any()) {
      const size_t press = choices.lowest();
      choices.flip(press);
      settled.flip(press);
      if (!visit(wrong ^ (changes_[press] & bound_), settled, presses_left - 1)) return false;
    }
    return true;
  }

  std::span<const Set> changes_;
  std::span<const Set> changers_;
  Set bound_;
  int visits_ = 0;
  uint64_t found_ = 0;
};

}  // namespace levelmill::lights::audit
