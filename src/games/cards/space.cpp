#include "games/cards/space.h"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <cmath>

namespace levelmill::cards {
namespace {

Puzzle read_blank(const Field& set) {
  Puzzle blank{read_rules(set["rules"]), read_shape(set, kMaxBoardCells)};
  check_board_suits(*blank.rules, blank.board, set);
  blank.fixed = set["board"]
                    ? kinds_in(*blank.rules, blank.board, read_card_picture(*blank.rules, set["board"]))
                    : std::vector<Kind>(blank.board.size(), kEmpty);
  return blank;
}

}  // namespace

Space::Space(const Field& set) : blank_(read_blank(set)) {
  const int free = blank_.free_cells();
  if (free == 0) set["board"].fail("the board has no free cell");
  holes_ = set["holes"].range_or({0, 0}, {0, kMaxBoardCells}).within({0, free - 1});
  fixed_ = set["fixed"].range_or({0, 0}, {0, kMaxBoardCells}).within({0, free - 1});
  if (holes_.low + fixed_.low >= free) {
    set[fixed_.low > 0 ? "fixed" : "holes"].fail(
        fmt::format("holes and fixed cards must leave some of the board's {} free cells", free));
  }
  read_hand(set["hand"]);
  if (make_family(named_symmetries(blank_.board).front()).sizes.empty()) {
    Range cards{0, 0};
    for (const Range range : hand_) cards = {cards.low + range.low, cards.high + range.high};
    set["hand"].fail(fmt::format(
        "a drawn hand fills the free cells, but it has {} to {} cards for {} to {} cells", cards.low,
        cards.high, std::max<int64_t>(1, free - holes_.high - fixed_.high), free - holes_.low - fixed_.low));
  }

  const auto keeps_cards = [&](const CellMap& map) {
    return std::ranges::equal(map.image, blank_.fixed, {}, [&](Cell cell) { return blank_.fixed[cell]; });
  };
  for (const Symmetry& symmetry : read_symmetries(set["symmetry"], blank_.board, keeps_cards)) {
    Family family = make_family(symmetry);
    for (const Sizes sizes : family.sizes)
      most_free_ = std::max(most_free_, free - sizes.holes - sizes.fixed);
    if (!family.sizes.empty()) families_.push_back(std::move(family));
  }
}

void Space::read_hand(const Field& field) {
  std::array<Range, kMaxKinds> ranges;
  ranges.fill({0, 0});
  for (const auto& [name, entry] : field.entries()) {
    ranges[blank_.rules->read_kind(entry, name)] = field[name].range({0, kMaxHand});
    drawn_hand_ |= entry.is<Value::List>();
  }
  for (const Kind kind : blank_.rules->by_name) {
    if (ranges[kind].high == 0) continue;
    kinds_.push_back(kind);
    hand_.push_back(ranges[kind]);
  }
  if (kinds_.empty()) field.fail("the hand has no card; give a number or a range for one kind or more");

  const int free = blank_.free_cells();
  hands_.assign(kinds_.size() + 1, std::vector<double>(free + 1));
  hands_.back()[0] = 1;
  for (size_t k = kinds_.size(); k-- > 0;) {
    for (int cells = 0; cells <= free; ++cells) {
      for (int64_t cards = hand_[k].low; cards <= std::min<int64_t>(hand_[k].high, cells); ++cards) {
        hands_[k][cells] += hands_[k + 1][cells - cards];
      }
    }
  }
}

double Space::hands(Sizes sizes) const {
  const int free = static_cast<int>(hands_[0].size()) - 1 - sizes.holes - sizes.fixed;
  if (free <= 0 || !holes_.contains(sizes.holes) || !fixed_.contains(sizes.fixed)) return 0;
  return drawn_hand_ ? hands_[0][free] : 1;
}

Space::Family Space::make_family(const Symmetry& symmetry) const {
  Family family;
  std::vector<std::bitset<kMaxBoardCells + 1>> fixed_by_holes(holes_.high + 1);
  fixed_by_holes[0][0] = true;
  for (const std::vector<Cell>& orbit : symmetry.orbits) {
    if (blank_.fixed[orbit[0]] != kEmpty) continue;
    family.orbits.push_back(orbit);
    for (size_t holes = fixed_by_holes.size(); holes-- > 0;) {
      fixed_by_holes[holes] |= fixed_by_holes[holes] << orbit.size();
      if (holes >= orbit.size()) fixed_by_holes[holes] |= fixed_by_holes[holes - orbit.size()];
    }
  }
  for (Sizes sizes; sizes.holes <= holes_.high; ++sizes.holes) {
    for (sizes.fixed = 0; sizes.fixed <= fixed_.high; ++sizes.fixed) {
      if (fixed_by_holes[sizes.holes][sizes.fixed] && hands(sizes) > 0) family.sizes.push_back(sizes);
    }
  }
  return family;
}

Hand Space::hand_at(int free_cells, double index) const {
  Hand hand{};
  for (size_t k = 0; k < kinds_.size(); ++k) {
    int& taken = hand[kinds_[k]];
    taken = static_cast<int>(hand_[k].low);
    for (int cards = taken; drawn_hand_ && cards <= std::min<int64_t>(hand_[k].high, free_cells); ++cards) {
      const double ways = hands_[k + 1][free_cells - cards];
      if (ways > 0) taken = cards;
      if (index < ways) break;
      index -= ways;
    }
    free_cells -= taken;
  }
  return hand;
}

void Space::draw_hand(Draft& draft, Random& random) const {
  const int free = static_cast<int>(std::ranges::count(draft.marks, kEmpty));
  draft.hand =
      hand_at(free, std::floor(static_cast<double>(random.next() >> 11) * 0x1p-53 * hands_[0][free]));
}

Puzzle Space::build(const Draft& draft) const {
  const auto& [family, marks, hand] = draft;
  std::string symbols;
  std::vector<Kind> fixed;
  fixed.reserve(marks.size());
  for (const Kind mark : marks) {
    symbols += mark == kHoleMark ? kHole : '.';
    if (mark != kHoleMark) fixed.push_back(mark);
  }
  const Board& whole = blank_.board;
  return {blank_.rules,
          fixed.size() == marks.size() ? whole : Board(whole.grid(), whole.wrap(), whole.picture(symbols)),
          std::move(fixed), hand};
}

std::optional<Space::Draft> Space::draw(Random& random) const {
  constexpr int kAttempts = 16;
  if (families_.empty()) return std::nullopt;
  Draft draft{random.below(families_.size())};
  const Family& family = families_[draft.family];
  const Sizes sizes = random.pick(family.sizes);
  std::vector<const std::vector<Cell>*> orbits;
  orbits.reserve(family.orbits.size());
  for (const std::vector<Cell>& orbit : family.orbits) orbits.push_back(&orbit);
  // Orbits of unequal size can leave a remainder that none fits.
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    random.shuffle(orbits);
    draft.marks = blank_.fixed;
    Sizes left = sizes;
    for (const std::vector<Cell>* orbit : orbits) {
      const int size = static_cast<int>(orbit->size());
      if (size > left.holes && size > left.fixed) continue;
      const Kind mark = size <= left.holes ? kHoleMark : random.pick(kinds_);
      (mark == kHoleMark ? left.holes : left.fixed) -= size;
      for (const Cell cell : *orbit) draft.marks[cell] = mark;
    }
    if (left.holes > 0 || left.fixed > 0) continue;
    draw_hand(draft, random);
    return draft;
  }
  return std::nullopt;
}

Space::Draft Space::vary(Draft draft, Random& random) const {
  constexpr int kAttempts = 16;
  const std::vector<std::vector<Cell>>& orbits = families_[draft.family].orbits;
  const bool new_hand = drawn_hand_ && random.below(3) == 0;
  for (int attempt = 0; attempt < kAttempts && !new_hand; ++attempt) {
    const std::vector<Cell>& one = random.pick(orbits);
    const std::vector<Cell>& other = random.pick(orbits);
    const Kind mark = draft.marks[one[0]];
    if (mark < kEmpty && random.below(2) == 0) {
      const Kind kind = random.pick(kinds_);
      for (const Cell cell : one) draft.marks[cell] = kind;
    } else if (one.size() == other.size()) {
      for (size_t i = 0; i < one.size(); ++i) std::swap(draft.marks[one[i]], draft.marks[other[i]]);
    }
    if (draft.marks[one[0]] != mark) return draft;
  }
  draw_hand(draft, random);
  return draft;
}

size_t Space::count_slot(size_t orbit, Sizes sizes) const {
  return (orbit * (holes_.high + 1) + sizes.holes) * (fixed_.high + 1) + sizes.fixed;
}

uint32_t Space::finishes(const Family& family, size_t orbit, Sizes sizes) const {
  return sizes.holes > holes_.high || sizes.fixed > fixed_.high ? 0
                                                                : family.finishes[count_slot(orbit, sizes)];
}

std::optional<uint64_t> Space::number_candidates(uint64_t most) {
  constexpr size_t kMostSlots = 1 << 20;
  uint64_t total = 0;
  for (Family& family : families_) {
    const size_t orbits = family.orbits.size();
    if (count_slot(orbits + 1, {}) > kMostSlots) return std::nullopt;
    family.finishes.resize(count_slot(orbits + 1, {}));
    for (size_t orbit = orbits + 1; orbit-- > 0;) {
      const int size = orbit < orbits ? static_cast<int>(family.orbits[orbit].size()) : 0;
      const auto after = [&](int holes, int fixed) -> double {
        return finishes(family, orbit + 1, {holes, fixed});
      };
      for (int holes = 0; holes <= holes_.high; ++holes) {
        for (int fixed = 0; fixed <= fixed_.high; ++fixed) {
          const double ways = orbit == orbits
                                  ? hands({holes, fixed})
                                  : after(holes, fixed) + after(holes + size, fixed) +
                                        static_cast<double>(kinds_.size()) * after(holes, fixed + size);
          family.finishes[count_slot(orbit, {holes, fixed})] =
              static_cast<uint32_t>(std::min<double>(ways, UINT32_MAX));
        }
      }
    }
    total += family.finishes[0];
    if (total > most) return std::nullopt;
  }
  return total;
}

Space::Draft Space::candidate(uint64_t index) const {
  const Family* family = families_.data();
  for (; index >= family->finishes[0]; ++family) index -= family->finishes[0];
  std::vector<Kind> marks = blank_.fixed;
  Sizes sizes;
  for (size_t orbit = 0; orbit < family->orbits.size(); ++orbit) {
    const int size = static_cast<int>(family->orbits[orbit].size());
    // Each choice in turn takes its range of indices: free, a hole, then each kind.
    for (size_t choice = 0;; ++choice) {
      const Sizes next{sizes.holes + (choice == 1 ? size : 0), sizes.fixed + (choice > 1 ? size : 0)};
      const uint32_t ways = finishes(*family, orbit + 1, next);
      if (index >= ways) {
        index -= ways;
        continue;
      }
      for (const Cell cell : family->orbits[orbit])
        marks[cell] = choice == 0 ? kEmpty : (choice == 1 ? kHoleMark : kinds_[choice - 2]);
      sizes = next;
      break;
    }
  }
  const Hand hand = hand_at(static_cast<int>(std::ranges::count(marks, kEmpty)), static_cast<double>(index));
  return {static_cast<size_t>(family - families_.data()), std::move(marks), hand};
}

}  // namespace levelmill::cards
