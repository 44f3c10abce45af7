#include "games/lights/generator/span.h"

#include "games/lights/solver/echelon.h"
#include "games/lights/solver/quiet.h"
#include "kernels/lights/residues.h"

namespace levelmill::lights {

// The columns are, in order: how each bound cell differs from the first of its orbit, the first cell of each
// bound orbit, and the first cell of each free orbit. The rows that lead in the middle group are the basis.
Span::Span(const Setting& setting, const CellLists& moves, const CellLists& orbits) {
  const Frame& frame = setting.frame();
  const int states = frame.rules().states;
  const auto is_bound = [&](size_t orbit) { return setting.target()[orbits[orbit].front()] != kAnyState; };
  std::vector<std::pair<Cell, Cell>> differences;
  std::vector<size_t> order;
  for (size_t orbit = 0; orbit < orbits.size(); ++orbit) {
    if (!is_bound(orbit)) continue;
    order.push_back(orbit);
    for (const Cell cell : orbits[orbit].subspan(1)) differences.emplace_back(cell, orbits[orbit].front());
  }
  const size_t bound_end = differences.size() + order.size();
  for (size_t orbit = 0; orbit < orbits.size(); ++orbit) {
    if (!is_bound(orbit)) order.push_back(orbit);
  }

  Echelon echelon(differences.size() + order.size(), states);
  const auto insert = [&](const Digits& change) {
    Digits row = echelon.blank_row();
    size_t column = 0;
    for (const auto& [cell, first] : differences)
      row[column++] = (change[cell] + states - change[first]) % states;
    for (const size_t orbit : order) row[column++] = change[orbits[orbit].front()];
    echelon.insert(std::move(row));
  };
  for (size_t move = 0; move < moves.size(); ++move) {
    Digits change(frame.board().size());
    for (const Cell cell : moves[move]) frame.press(cell, 1, change);
    insert(change);
  }
  if (frame.rules().goal == Goal::same) insert(Digits(frame.board().size(), 1));

  for (size_t column = differences.size(); column < bound_end; ++column) {
    if (echelon.radix(column) == 1) continue;
    Digits& change = basis_.emplace_back(kernels::padded_width(frame.board().size()));
    for (size_t i = 0; i < order.size(); ++i) {
      for (const Cell cell : orbits[order[i]]) change[cell] = echelon.row(column)[differences.size() + i];
    }
    radices_.push_back(echelon.radix(column));
    size_ = capped_product(size_, radices_.back());
  }
}

Digits Span::board(const Setting& setting, uint64_t index) const {
  Digits cells = setting.solved_cells();
  const size_t count = cells.size();
  cells.resize(kernels::padded_width(count));
  for (size_t i = 0; index != 0; index /= radices_[i++]) {
    kernels::add_multiple(cells, basis_[i], static_cast<int>(index % radices_[i]),
                          setting.frame().rules().states);
  }
  cells.resize(count);
  return cells;
}

}  // namespace levelmill::lights
