#include "games/chain/enumeration.h"

#include <algorithm>

namespace levelmill::chain {
namespace {

using Table = std::vector<std::vector<uint64_t>>;

uint64_t capped(__uint128_t value) { return static_cast<uint64_t>(std::min<__uint128_t>(value, UINT64_MAX)); }

// Takes the lowest digit off `index`.
uint64_t take_digit(uint64_t& index, uint64_t base) {
  const uint64_t digit = index % base;
  index /= base;
  return digit;
}

Table orbit_table(const Form& form) {
  const Form::Orbits& orbits = *form.orbits;
  Table ways(orbits.size() + 1, std::vector<uint64_t>(form.pieces + 1));
  ways.back()[0] = 1;
  for (size_t i = orbits.size(); i-- > 0;) {
    for (size_t wanted = 0; wanted < ways[i].size(); ++wanted) {
      const uint64_t with = wanted >= orbits[i].size() ? ways[i + 1][wanted - orbits[i].size()] : 0;
      ways[i][wanted] = capped(__uint128_t{ways[i + 1][wanted]} + with);
    }
  }
  return ways;
}

// Each item takes a value in use or the next new one, so no two choices are renamings of each other.
Table value_table(size_t items, int values) {
  Table ways(items + 1, std::vector<uint64_t>(values + 1, 1));
  for (size_t i = items; i-- > 0;) {
    for (int used = 0; used <= values; ++used) {
      ways[i][used] =
          capped(__uint128_t{ways[i + 1][used]} * used + (used < values ? ways[i + 1][used + 1] : 0));
    }
  }
  return ways;
}

// Paints choice number `index`, one item for each set of twins. False where it needs more items than there
// are.
bool paint(Layout& layout, Trait trait, const PiecesByPiece& twins, const Table& ways, uint64_t index) {
  size_t item = 0;
  uint64_t used = 0;
  for (int piece = 0; piece < layout.size; ++piece) {
    uint8_t& value = layout.piece[piece].value[trait];
    if (trait == kColour && first_of(twins[piece]) != piece) {
      value = layout.piece[first_of(twins[piece])].value[trait];
      continue;
    }
    const uint64_t each = ways[++item][used];
    value = static_cast<uint8_t>(std::min(index / each, used));
    index -= value * each;
    if (value == used) ++used;
  }
  return index == 0;
}

}  // namespace

Enumeration::Enumeration(const Recipe& recipe) : recipe_(recipe) {
  for (const Form& form : recipe.forms) {
    const size_t pieces = form.pieces;
    const size_t coloured = recipe.symmetric_colours ? std::min(pieces, form.orbits->size()) : pieces;
    Part part{form,
              orbit_table(form),
              {value_table(pieces, recipe.values[kShape]), value_table(coloured, recipe.values[kColour])},
              recipe.free_start || recipe.start_cell ? 1 : pieces};
    part.size = capped(__uint128_t{part.orbits[0][pieces]} * part.starts);
    for (const Table& ways : part.values) part.size = capped(__uint128_t{part.size} * ways[0][0]);
    size_ = capped(__uint128_t{size_} + part.size);
    if (size_ == UINT64_MAX) break;
    parts_.push_back(std::move(part));
  }
}

std::optional<Layout> Enumeration::layout(uint64_t index) const {
  auto part = parts_.begin();
  for (; index >= part->size; ++part) index -= part->size;

  uint64_t choice = take_digit(index, part->orbits[0][part->form.pieces]);
  std::vector<const std::vector<uint8_t>*> orbits;
  orbits.reserve(part->form.pieces);
  for (size_t i = 0, wanted = part->form.pieces; wanted > 0; ++i) {
    const uint64_t without = part->orbits[i + 1][wanted];
    if (choice < without) continue;
    choice -= without;
    orbits.push_back(&(*part->form.orbits)[i]);
    wanted -= orbits.back()->size();
  }
  PiecesByPiece twins;
  Layout layout = recipe_.lay_out(orbits, twins);

  for (const Trait trait : kTraits) {
    const Table& ways = part->values[trait];
    if (!paint(layout, trait, twins, ways, take_digit(index, ways[0][0]))) return std::nullopt;
  }
  if (recipe_.free_start) return layout;
  layout.start = recipe_.start_cell ? layout.piece_at(*recipe_.start_cell) : static_cast<int>(index);
  return layout.start == kNoPiece ? std::nullopt : std::optional(layout);
}

}  // namespace levelmill::chain
