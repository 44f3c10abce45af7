#include "games/cards/space.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <cmath>

#include "games/cards/magnitude.h"

namespace levelmill::cards {
namespace {

Puzzle read_blank(const Field& set) {
  Puzzle blank{read_rules(set["rules"]), read_shape(set, kMaxBoardCells)};
  check_board_suits(*blank.rules, blank.board, set);
  blank.fixed = set["board"]
                    ? kinds_in(*blank.rules, blank.board, read_card_picture(*blank.rules, set["board"]))
                    : std::vector<Kind>(blank.board.size(), kEmpty);
  if (const Field terrain = set["terrain"]; terrain && !terrain.is<Value::Table>())
    blank.terrain = read_terrain(*blank.rules, blank.board, terrain);
  read_placing(set, blank);
  if (const std::string fault = magnitude_fault(*blank.rules, blank.board); !fault.empty())
    set["rules"].fail(fault);
  return blank;
}

bool is_free_mark(Kind mark) { return mark >= kEmpty && mark != Space::kHoleMark; }

// Bit n of entry i says whether some of the orbits from i on have n cells together.
using CellCounts = std::bitset<kMaxBoardCells + 1>;
std::vector<CellCounts> subset_sums(const std::vector<const std::vector<Cell>*>& orbits) {
  std::vector<CellCounts> sums(orbits.size() + 1, CellCounts(1));
  for (size_t i = orbits.size(); i-- > 0;) sums[i] = sums[i + 1] | sums[i + 1] << orbits[i]->size();
  return sums;
}

std::vector<size_t> counts_within(const CellCounts& counts, Range range) {
  std::vector<size_t> within;
  for (int64_t cells = range.low; cells <= range.high; ++cells) {
    if (counts[cells]) within.push_back(cells);
  }
  return within;
}

}  // namespace

Space::Space(const Field& set) : blank_(read_blank(set)) {
  const int free = blank_.free_cells();
  if (free == 0) set["board"].fail("the board has no free cell");
  read_layers(set);
  const Range holes = layers_[kHoleLayer].cells;
  const Range fixed = layers_[kFixedLayer].cells;
  read_hand(set["hand"]);
  if (make_family(named_symmetries(blank_.board).front()).sizes.empty()) {
    Range cards{0, 0};
    for (const Range range : hand_) cards = {cards.low + range.low, cards.high + range.high};
    set["hand"].fail(fmt::format(
        "a drawn hand fills the free cells, but it has {} to {} cards for {} to {} cells", cards.low,
        cards.high, std::max<int64_t>(1, free - holes.high - fixed.high), free - holes.low - fixed.low));
  }

  for (const Symmetry& symmetry : read_symmetries(set["symmetry"], blank_.board, keeps_rules())) {
    Family family = make_family(symmetry);
    for (const Sizes sizes : family.sizes)
      most_free_ = std::max(most_free_, free - sizes.holes - sizes.fixed);
    if (!family.sizes.empty()) families_.push_back(std::move(family));
  }
}

void Space::read_layers(const Field& set) {
  constexpr Range kCells{0, kMaxBoardCells};
  const int free = blank_.free_cells();
  const Range holes = set["holes"].range_or({0, 0}, kCells).within({0, free - 1});
  const Range fixed = set["fixed"].range_or({0, 0}, kCells).within({0, free - 1});
  if (holes.low + fixed.low >= free) {
    set[fixed.low > 0 ? "fixed" : "holes"].fail(
        fmt::format("holes and fixed cards must leave some of the board's {} free cells", free));
  }
  layers_ = {{kHoleMark, holes}, {kEmpty, fixed}};
  const Field terrain = set["terrain"];
  if (!terrain.is<Value::Table>()) return;
  int64_t least = 0;
  for (const auto& [name, entry] : terrain.entries()) {
    const Kind mark = kTerrainMark + blank_.rules->read_terrain_name(entry, name);
    layers_.push_back({mark, terrain[name].range(kCells).within({0, free})});
    least += layers_.back().cells.low;
  }
  std::sort(layers_.begin() + kFirstTerrainLayer, layers_.end(),
            [](const Layer& a, const Layer& b) { return a.mark < b.mark; });
  if (const int64_t room = free - holes.low - fixed.low; least > room) {
    terrain.fail(fmt::format("it asks for at least {} cells, and holes and fixed cards leave at most {}",
                             least, room));
  }
}

// A symmetry must keep the picture's cards and terrain, and every area that the set's cards look at.
KeepsRules Space::keeps_rules() const {
  Puzzle with_all_kinds = blank_;
  with_all_kinds.optional = true;
  for (const Kind kind : kinds_) with_all_kinds.hand[kind] = 1;
  return [this, areas = Problem(with_all_kinds).shapes](const CellMap& map) {
    const auto keeps = [&](const std::vector<uint8_t>& by_cell) {
      return by_cell.empty() ||
             std::ranges::equal(map.image, by_cell, {}, [&](Cell cell) { return by_cell[cell]; });
    };
    return keeps(blank_.fixed) && keeps(blank_.terrain) && std::ranges::all_of(areas, [&](const Area& area) {
             return moved_area(area, map.motion, period_of(blank_.board)) == area;
           });
  };
}

std::vector<std::string> Space::warnings() const {
  const auto is_free = [&](Kind kind) { return blank_.rules->cards[kind].scoring.cost == 0; };
  if (!blank_.budget || !std::ranges::all_of(kinds_, is_free)) return {};
  return {"its budget has no effect, since no card of its hand has a cost"};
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
  if (blank_.optional) {
    // Such a hand need not fill the board, so each kind is drawn by itself.
    std::ranges::fill(hands_.back(), 1);
    for (size_t k = kinds_.size(); k-- > 0;) {
      hand_[k].high = std::clamp<int64_t>(free, hand_[k].low, hand_[k].high);
      std::ranges::fill(hands_[k], hands_[k + 1][0] * static_cast<double>(hand_[k].high - hand_[k].low + 1));
    }
    return;
  }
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
  if (free <= 0 || !layers_[kHoleLayer].cells.contains(sizes.holes) ||
      !layers_[kFixedLayer].cells.contains(sizes.fixed))
    return 0;
  return drawn_hand_ ? hands_[0][free] : 1;
}

Space::Family Space::make_family(const Symmetry& symmetry) const {
  Family family;
  const int64_t most_holes = layers_[kHoleLayer].cells.high;
  std::vector<CellCounts> fixed_by_holes(most_holes + 1);
  fixed_by_holes[0][0] = true;
  for (const std::vector<Cell>& orbit : symmetry.orbits) {
    if (blank_.fixed[orbit[0]] != kEmpty) continue;
    family.orbits.push_back(orbit);
    for (size_t holes = fixed_by_holes.size(); holes-- > 0;) {
      fixed_by_holes[holes] |= fixed_by_holes[holes] << orbit.size();
      if (holes >= orbit.size()) fixed_by_holes[holes] |= fixed_by_holes[holes - orbit.size()];
    }
  }
  for (const Layer& layer : std::span(layers_).subspan(kFirstTerrainLayer)) {
    if (counts_within(fixed_by_holes[0], layer.cells).empty()) return family;
  }
  for (Sizes sizes; sizes.holes <= most_holes; ++sizes.holes) {
    for (sizes.fixed = 0; sizes.fixed <= layers_[kFixedLayer].cells.high; ++sizes.fixed) {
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
    if (blank_.optional) {
      taken += static_cast<int>(index / hands_[k + 1][0]);
      index = std::fmod(index, hands_[k + 1][0]);
      continue;
    }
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
  if (blank_.optional) {
    for (size_t k = 0; k < kinds_.size(); ++k)
      draft.hand[kinds_[k]] = random.between(static_cast<int>(hand_[k].low), static_cast<int>(hand_[k].high));
    return;
  }
  const int free = static_cast<int>(std::ranges::count_if(draft.marks, is_free_mark));
  draft.hand =
      hand_at(free, std::floor(static_cast<double>(random.next() >> 11) * 0x1p-53 * hands_[0][free]));
}

Puzzle Space::build(const Draft& draft) const {
  const auto& [family, marks, hand] = draft;
  std::string symbols;
  std::vector<Kind> fixed;
  fixed.reserve(marks.size());
  std::vector<uint8_t> terrain;
  for (size_t cell = 0; cell < marks.size(); ++cell) {
    const Kind mark = marks[cell];
    symbols += mark == kHoleMark ? kHole : '.';
    if (mark == kHoleMark) continue;
    fixed.push_back(std::min(mark, kEmpty));
    if (!blank_.terrain.empty()) terrain.push_back(blank_.terrain[cell]);
    if (layers_.size() > kFirstTerrainLayer) terrain.push_back(mark > kTerrainMark ? mark - kTerrainMark : 0);
  }
  if (std::ranges::count(terrain, 0) == std::ssize(terrain)) terrain.clear();
  const Board& whole = blank_.board;
  return {blank_.rules,
          fixed.size() == marks.size() ? whole : Board(whole.grid(), whole.wrap(), whole.picture(symbols)),
          std::move(fixed),
          hand,
          std::move(terrain),
          blank_.optional,
          blank_.budget};
}

// Each terrain in turn takes a number of cells that the orbits still free can make up.
bool Space::draw_terrain(Draft& draft, Random& random) const {
  for (const Layer& layer : std::span(layers_).subspan(kFirstTerrainLayer)) {
    std::vector<const std::vector<Cell>*> orbits;
    for (const std::vector<Cell>& orbit : families_[draft.family].orbits) {
      if (draft.marks[orbit[0]] == kEmpty) orbits.push_back(&orbit);
    }
    random.shuffle(orbits);
    const std::vector<CellCounts> sums = subset_sums(orbits);
    const std::vector<size_t> counts = counts_within(sums[0], layer.cells);
    if (counts.empty()) return false;
    size_t left = random.pick(counts);
    for (size_t i = 0; left > 0; ++i) {
      if (orbits[i]->size() > left || !sums[i + 1][left - orbits[i]->size()]) continue;
      left -= orbits[i]->size();
      for (const Cell cell : *orbits[i]) draft.marks[cell] = layer.mark;
    }
  }
  return true;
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
    if (left.holes > 0 || left.fixed > 0 || !draw_terrain(draft, random)) continue;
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

uint32_t Space::finishes_with(const Family& family, size_t orbit, size_t so_far, const Layer& layer) const {
  const size_t size = family.orbits[orbit].size();
  if (cells_of(layer, so_far) + static_cast<int64_t>(size) > layer.cells.high) return 0;
  return family.finishes[(orbit + 1) * layer_states_ + so_far + size * layer.stride];
}

double Space::last_finishes(size_t so_far) const {
  const auto has_enough = [&](const Layer& layer) { return cells_of(layer, so_far) >= layer.cells.low; };
  if (!std::ranges::all_of(layers_, has_enough)) return 0;
  return hands({cells_of(layers_[kHoleLayer], so_far), cells_of(layers_[kFixedLayer], so_far)});
}

std::optional<uint64_t> Space::number_candidates(uint64_t most) {
  constexpr size_t kMostSlots = 1 << 20;
  layer_states_ = 1;
  for (Layer& layer : layers_) {
    layer.stride = layer_states_;
    layer_states_ *= layer.cells.high + 1;
    if (layer_states_ > kMostSlots) return std::nullopt;
  }
  uint64_t total = 0;
  for (Family& family : families_) {
    const size_t orbits = family.orbits.size();
    if ((orbits + 1) * layer_states_ > kMostSlots) return std::nullopt;
    family.finishes.resize((orbits + 1) * layer_states_);
    for (size_t slot = family.finishes.size(); slot-- > 0;) {
      const size_t orbit = slot / layer_states_;
      const size_t so_far = slot % layer_states_;
      double ways = orbit == orbits ? last_finishes(so_far) : family.finishes[slot + layer_states_];
      for (size_t layer = 0; layer < layers_.size() && orbit < orbits; ++layer) {
        const size_t marks = layer == kFixedLayer ? kinds_.size() : 1;
        ways += static_cast<double>(marks * finishes_with(family, orbit, so_far, layers_[layer]));
      }
      // `most` is lower, so a capped count is never used.
      family.finishes[slot] = static_cast<uint32_t>(std::min<double>(ways, UINT32_MAX));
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
  size_t so_far = 0;
  for (size_t orbit = 0; orbit < family->orbits.size(); ++orbit) {
    // Each choice in turn takes its range of indices: free, a hole, each kind, then each terrain.
    const uint64_t if_free = family->finishes[(orbit + 1) * layer_states_ + so_far];
    if (index < if_free) continue;
    index -= if_free;
    for (const Layer& layer : layers_) {
      const uint64_t ways = finishes_with(*family, orbit, so_far, layer);
      const uint64_t choices = layer.mark == kEmpty ? kinds_.size() : 1;
      if (index >= ways * choices) {
        index -= ways * choices;
        continue;
      }
      for (const Cell cell : family->orbits[orbit])
        marks[cell] = layer.mark == kEmpty ? kinds_[index / ways] : layer.mark;
      index %= ways;
      so_far += family->orbits[orbit].size() * layer.stride;
      break;
    }
  }
  const Hand hand =
      hand_at(static_cast<int>(std::ranges::count_if(marks, is_free_mark)), static_cast<double>(index));
  return {static_cast<size_t>(family - families_.data()), std::move(marks), hand};
}

}  // namespace levelmill::cards
