// The orders in which a multiset of presses can be made under `lit_only`: a dynamic program over its subsets.
#pragma once

#include "games/lights/ordered/arena.h"
#include "games/lights/ordered/bits.h"
#include "games/lights/ordered/key_table.h"
#include "games/lights/ordered/search.h"

namespace levelmill::lights::ordered {

// For up to 64 * Words presses, where Number holds the factorial of how many there are. Throws Stop.
template <size_t Words, class Number>
class PressOrders {
 public:
  PressOrders(const Position& position, size_t length, Meter& meter)
      : cells_(position.cells),
        footprints_(position.arena.frame().footprints()),
        states_(position.arena.rules().states),
        meter_(meter),
        presses_(length),
        first_press_(cells_.size(), kNoCell),
        table_(Words),
        // A Count keeps its words on the heap.
        most_keys_(table_.capacity_in(meter.memory_bytes(), sizeof(Number) + (length > 34 ? length : 0))) {}

  // `cells` are the presses, in rising order: at most `length`.
  void set_presses(std::span<const Cell> cells) {
    all_ = {};
    for (size_t i = cells.size(); i-- > 0;) {
      all_.set(i);
      presses_[i] = {.cell = cells[i], .repeat = i > 0 && cells[i - 1] == cells[i]};
      first_press_[cells[i]] = static_cast<Cell>(i);
    }
    uint64_t work = 0;
    for (size_t i = 0; i < cells.size(); ++i) {
      if (presses_[i].repeat) link(i - 1, i);
      work += 10 + 2 * footprints_[cells[i]].size();
      for (const Cell changed : footprints_[cells[i]]) {
        for (size_t j = first_press_[changed]; j < cells.size() && cells[j] == changed; ++j) {
          if (j == i) continue;
          presses_[j].changers.set(i);
          presses_[i].changed.set(j);
          link(i, j);
        }
      }
    }
    for (const Cell cell : cells) first_press_[cell] = kNoCell;
    meter_.spend(work);
  }

  std::optional<Solution> find_order() {
    restart(false);
    if (orders(all_) == Number(0)) return std::nullopt;
    Solution order;
    append_order(all_, order);
    return order;
  }

  Number count_orders() {
    restart(true);
    return orders(all_);
  }

  // The cells of some components that have no order: at least one, unless the presses have an order.
  CellLists stuck_components() {
    restart(false);
    CellLists stuck;
    for (const bool by_parity : {true, false}) {
      for (Set left = all_; left.any();) {
        Set part = component(left);
        left ^= part;
        meter_.spend(kPressWork * part.count());
        if (by_parity ? !has_wrong_parity(part) : connected_orders(part, part.count()) != Number(0)) continue;
        while (part.any()) stuck.cells.push_back(presses_[part.pop_first()].cell);
        stuck.end_list();
      }
      if (stuck.size() > 0) break;
    }
    return stuck;
  }

 private:
  using Set = Bits<Words>;
  static constexpr uint64_t kPressWork = std::is_same_v<Number, Count> ? 20 + 10 * Words : 10;

  // Presses of one cell are made in the order of their numbers, so that each sequence counts once.
  struct Press {
    Cell cell = 0;
    bool repeat = false;
    Set changers;  // the others that change its cell
    Set changed;   // the others whose cells it changes
    Set linked;    // both, and the presses of its cell just before and after it
  };

  void link(size_t a, size_t b) {
    presses_[a].linked.set(b);
    presses_[b].linked.set(a);
  }

  void restart(bool counting) {
    counting_ = counting;
    if (!counts_.empty()) table_.clear();
    counts_.clear();
  }

  // `left` holds every press that is linked to this one and not yet made.
  bool is_lit(size_t press, const Set& left) const {
    const unsigned sum = cells_[presses_[press].cell] + (presses_[press].changers & ~left).count();
    return (states_ == 2 ? sum % 2 : sum % states_) != 0;
  }
  bool may_come_first(size_t press, const Set& left) const {
    return !(presses_[press].repeat && left.test(press - 1)) && is_lit(press, left);
  }

  // The presses of `left` that are linked to its first, directly or not.
  Set component(const Set& left) const {
    Set found;
    found.set(left.first());
    for (Set fresh = found; fresh.any();) {
      const Set more = presses_[fresh.pop_first()].linked & left & ~found;
      found |= more;
      fresh |= more;
    }
    return found;
  }

  // With two states, where presses change each other in pairs: every order has as many changes of a cell
  // that is yet to be pressed as there are pairs, and needs an odd number for just the cells that are 0.
  bool has_wrong_parity(const Set& part) const {
    if (states_ != 2) return false;
    int ends = 0;
    int dark = 0;
    for (Set rest = part; rest.any();) {
      const size_t press = rest.pop_first();
      if (((presses_[press].changers ^ presses_[press].changed) & part).any()) return false;
      ends += (presses_[press].changers & part).count();
      dark += !is_lit(press, part);
    }
    return (ends / 2 + dark) % 2 != 0;
  }

  // Without `counting_`, 1 stands for any number but 0.
  Number orders(Set left) {
    const size_t mark = parts_.size();
    bool possible = true;
    meter_.spend(kPressWork * (1 + left.count()));
    while (left.any() && possible) {
      parts_.push_back(component(left));
      left ^= parts_.back();
      possible = !has_wrong_parity(parts_.back());
    }
    Number ways(possible ? 1 : 0);
    int placed = 0;
    for (size_t i = mark; i < parts_.size() && ways != Number(0); ++i) {
      const Set part = parts_[i];
      const int size = part.count();
      ways *= connected_orders(part, size);
      if (counting_ && placed > 0) ways *= binomial(placed + size, size);
      placed += size;
    }
    parts_.resize(mark);
    return ways;
  }

  Number connected_orders(const Set& part, int size) {
    if (size == 1) return Number(is_lit(part.first(), part) ? 1 : 0);
    if (table_.size() >= most_keys_) throw Stop{};
    const auto [number, is_new] = table_.insert(part.words);
    if (!is_new) return counts_[number];
    counts_.emplace_back(0);
    Number ways(0);
    for (Set firsts = part; firsts.any() && (counting_ || ways == Number(0));) {
      const size_t press = firsts.pop_first();
      if (may_come_first(press, part)) ways += orders(without(part, press));
    }
    return counts_[number] = ways;
  }

  // `left` has an order.
  void append_order(Set left, Solution& order) {
    while (left.any()) {
      const Set part = component(left);
      Set firsts = part;
      size_t press = firsts.pop_first();
      while (!may_come_first(press, part) || orders(without(part, press)) == Number(0))
        press = firsts.pop_first();
      order.push_back(presses_[press].cell);
      left.reset(press);
    }
  }

  static Set without(Set presses, size_t press) {
    presses.reset(press);
    return presses;
  }

  const Number& binomial(size_t all, size_t some) {
    const auto row_start = [](size_t row) { return row * (row + 1) / 2; };
    for (; rows_ <= all; ++rows_) {
      for (size_t i = 0; i <= rows_; ++i) {
        const size_t above = row_start(rows_) - rows_ + i;
        triangle_.push_back(i == 0 || i == rows_ ? Number(1) : triangle_[above - 1] + triangle_[above]);
      }
    }
    return triangle_[row_start(all) + some];
  }

  std::span<const uint8_t> cells_;
  const CellLists& footprints_;
  unsigned states_;
  Meter& meter_;
  std::vector<Press> presses_;
  Set all_;
  std::vector<Cell> first_press_;  // by cell; kNoCell outside set_presses()
  bool counting_ = false;
  std::vector<Set> parts_;  // a stack of components
  KeyTable table_;          // of components
  size_t most_keys_;
  std::vector<Number> counts_;    // by key
  std::vector<Number> triangle_;  // Pascal's, row after row
  size_t rows_ = 0;
};

}  // namespace levelmill::lights::ordered
