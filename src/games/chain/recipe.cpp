#include "games/chain/recipe.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "board/symmetry.h"
#include "games/chain/notation.h"
#include "games/chain/solver.h"

namespace levelmill::chain {
namespace {

constexpr int kDefaultValues = 4;
constexpr uint64_t kProofSteps = 1 << 21;

Range read_pieces(const Field& set, int cells) {
  const Field pieces = set["pieces"];
  if (pieces) return pieces.range({1, std::min(cells, kMaxPieces)});
  if (cells > kMaxPieces) {
    pieces.fail(fmt::format("a full board would have {} pieces and the limit is {}; give pieces = 1 to {}",
                            cells, kMaxPieces, kMaxPieces));
  }
  return {cells, cells};
}

// Bounds on the orders of a full board on which every piece matches every other, over all allowed starts. No
// level on it has more.
Range orders_where_all_match(const Recipe& recipe, uint64_t enough) {
  std::vector<const std::vector<uint8_t>*> orbits;
  for (const std::vector<uint8_t>& orbit : *recipe.forms.front().orbits) orbits.push_back(&orbit);
  PiecesByPiece twins;
  const Layout layout = recipe.lay_out(orbits, twins);
  std::vector<int> starts;
  if (recipe.free_start) starts.push_back(kNoPiece);
  for (int piece = 0; piece < layout.size && !recipe.free_start; ++piece) {
    if (!recipe.start_cell || layout.cell_of(piece) == recipe.start_cell) starts.push_back(piece);
  }

  Graph graph = graph_of(layout);
  Range bounds{INT64_MAX, 0};
  for (const int start : starts) {
    graph.start = start;
    const uint64_t steps = kProofSteps / starts.size();
    const Found found = fresh_search(graph, steps).count({.orders = enough, .steps = steps});
    if (found.complete && found.orders == 0) continue;
    const auto orders = static_cast<int64_t>(std::min<uint64_t>(found.orders, INT64_MAX));
    bounds = {std::min(bounds.low, orders), std::max(bounds.high, found.complete ? orders : INT64_MAX)};
  }
  return bounds;
}

std::string why_no_full_board(const Recipe& recipe, Range solutions) {
  const bool all_match = recipe.all_match();
  const bool may_be_too_many = all_match && solutions.high != INT64_MAX;
  const Range orders = orders_where_all_match(
      recipe, may_be_too_many ? static_cast<uint64_t>(solutions.high) + 1 : solutions.low);
  if (orders.high == 0) return "no order clears a full board of this shape, even where all pieces match";
  if (orders.high < solutions.low) {
    return fmt::format("even where all pieces match, a full board of this shape has at most {}",
                       counted(orders.high, "clearing order"));
  }
  if (all_match && orders.low > solutions.high) {
    return fmt::format("with one {}, all pieces match, so a full board of this shape has more than {}",
                       recipe.values[kShape] == 1 ? "shape" : "colour",
                       counted(solutions.high, "clearing order"));
  }
  return {};
}

// Whether each cell of each orbit is in line with two others of that orbit.
bool orbits_are_loops(const Recipe& recipe, const Form& form) {
  for (const std::vector<uint8_t>& orbit : *form.orbits) {
    for (const int cell : orbit) {
      const auto in_line = [&](int other) {
        return (other / recipe.columns == cell / recipe.columns) !=
               (other % recipe.columns == cell % recipe.columns);
      };
      if (std::ranges::count_if(orbit, in_line) < 2) return false;
    }
  }
  return true;
}

}  // namespace

OrbitStock::OrbitStock(const Form::Orbits& orbits) {
  for (const std::vector<uint8_t>& orbit : orbits) ++counts_[std::countr_zero(orbit.size())];
}

// Each size divides the next, so taking the largest first is never wrong.
bool OrbitStock::can_fill(int pieces) const {
  if (pieces < 0) return false;
  for (int size = 3; size >= 0; --size) pieces -= std::min(counts_[size], pieces >> size) << size;
  return pieces == 0;
}

bool OrbitStock::can_fill_with(size_t cells, int pieces) const {
  OrbitStock rest = *this;
  rest.take(cells);
  return rest.can_fill(pieces - static_cast<int>(cells));
}

Layout Recipe::lay_out(std::span<const std::vector<uint8_t>* const> orbits, PiecesByPiece& twins) const {
  std::array<uint8_t, size_t{kMaxSide} * kMaxSide> piece_in{};  // 1 + the piece
  for (const std::vector<uint8_t>* orbit : orbits) {
    for (const uint8_t cell : *orbit) piece_in[cell] = 1;
  }
  Layout layout{.rows = rows, .columns = columns, .jump = jump, .reverse = reverse};
  for (int cell = 0; cell < rows * columns; ++cell) {
    if (piece_in[cell] == 0) continue;
    layout.add(cell);
    piece_in[cell] = static_cast<uint8_t>(layout.size);
  }
  for (const std::vector<uint8_t>* orbit : orbits) {
    Pieces together = 0;
    for (const uint8_t cell : *orbit) together |= only(piece_in[cell] - 1);
    for (const int piece : Each{together}) twins[piece] = symmetric_colours ? together : only(piece);
  }
  return layout;
}

Recipe read_recipe(const Field& set) {
  const Board board = read_set_board(set);
  const auto cell_in_picture = [&](Cell cell) {
    return static_cast<uint8_t>(board.place(cell).row * board.columns() + board.place(cell).column);
  };
  const auto read_values = [&](std::string_view key) {
    return static_cast<int>(set[key].integer_or(kDefaultValues, {1, kMaxValues}));
  };
  Recipe recipe{.rows = board.rows(),
                .columns = board.columns(),
                .cells = board.size(),
                .jump = set["jump"].boolean_or(true),
                .reverse = set["reverse"].boolean_or(true),
                .free_start = set["free_start"].boolean_or(false),
                .values = {read_values("shapes"), read_values("colours")},
                .symmetric_colours = set["symmetric_colours"].boolean_or(false),
                .pieces = read_pieces(set, board.size())};
  if (const Field start = set["start"]) {
    if (recipe.free_start) start.fail("give either start or free_start = true, not both");
    recipe.start_cell = cell_in_picture(read_cell(board, start));
  }

  for (const Symmetry& symmetry : read_symmetries(set["symmetry"], board)) {
    const auto orbits = std::make_shared<Form::Orbits>();
    size_t start_orbit = 0;
    for (const std::vector<Cell>& cells : symmetry.orbits) {
      std::vector<uint8_t>& orbit = orbits->emplace_back();
      for (const Cell cell : cells) orbit.push_back(cell_in_picture(cell));
      if (std::ranges::count(orbit, recipe.start_cell.value_or(-1)) != 0) start_orbit = orbit.size();
    }
    const OrbitStock stock(*orbits);
    for (int pieces = static_cast<int>(recipe.pieces.low); pieces <= recipe.pieces.high; ++pieces) {
      if (recipe.start_cell ? stock.can_fill_with(start_orbit, pieces) : stock.can_fill(pieces)) {
        recipe.forms.push_back({orbits, pieces});
      }
    }
  }
  return recipe;
}

std::string why_impossible(const Recipe& recipe, Range solutions) {
  solutions.low = std::max<int64_t>(solutions.low, 1);
  if (solutions.empty()) return "every level has a clearing order";
  if (recipe.forms.empty()) {
    return fmt::format("the symmetry fills cells in groups, and no groups{} add up to that number of pieces",
                       recipe.start_cell ? " that include the start" : "");
  }
  if (recipe.free_start && recipe.jump && recipe.pieces.low > 1 && solutions.low == solutions.high &&
      solutions.low % 2 == 1) {
    return "with a free start and jumps, every order has its reverse, so the number of solutions is even";
  }
  const auto has_loops = [&](const Form& form) { return orbits_are_loops(recipe, form); };
  if (recipe.jump && recipe.reverse && solutions.high == 1 && recipe.symmetric_colours &&
      std::ranges::all_of(recipe.forms, has_loops)) {
    return "with these symmetric colours the last piece matches two others, so an order's end can be turned "
           "round";
  }
  Count arrangements = 1;
  for (int64_t k = 2; k <= recipe.pieces.high - (recipe.free_start ? 0 : 1); ++k) arrangements *= k;
  if (arrangements.saturated() < solutions.low) {
    return fmt::format("{} can be taken in at most {}", counted(recipe.pieces.high, "piece"),
                       counted(arrangements.saturated(), "order"));
  }
  return recipe.pieces.low == recipe.cells ? why_no_full_board(recipe, solutions) : "";
}

}  // namespace levelmill::chain
