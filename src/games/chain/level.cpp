#include "games/chain/level.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/json_writer.h"
#include "games/chain/features.h"
#include "games/chain/narration.h"
#include "games/chain/notation.h"
#include "games/chain/plain_solver.h"
#include "games/chain/referee.h"
#include "games/chain/solver.h"

namespace levelmill::chain {
namespace {

constexpr char kBoardColumn[] = "board";        // a byte a cell: 0 if empty, else 1 + 10 * shape + colour
constexpr char kStartColumn[] = "start";        // the start's cell, in frames that have one
constexpr char kSolutionColumn[] = "solution";  // a cell for each piece, then zeros

}  // namespace

Layout frame_layout(int rows, int columns, bool jump, bool reverse, bool has_start) {
  return {.rows = rows,
          .columns = columns,
          .jump = jump,
          .reverse = reverse,
          .start = has_start ? 0 : kNoPiece,
          .size = 1};
}

Value ChainLevel::keys() const { return print_layout(layout_); }

Scene ChainLevel::draw(const Solution* solution) const {
  Scene scene{Board::rectangle(layout_.rows, layout_.columns)};
  scene.tiles.resize(scene.board.size());
  for (int index = 0; index < layout_.size; ++index) {
    const auto [shape, colour] = layout_.piece[index].value;
    scene.tiles[layout_.cell_of(index)] = {fmt::format("{}{}", kFigures[shape], colour), colour, shape};
  }
  if (layout_.start == kNoPiece) {
    scene.caption = "start anywhere";
  } else {
    const Piece& start = layout_.piece[layout_.start];
    scene.caption = fmt::format("start at [{}, {}]", start.row, start.column);
  }
  if (!layout_.jump) scene.caption += ", no jumps";
  if (!layout_.reverse) scene.caption += ", no reversing";
  if (solution != nullptr) {
    scene.notes_title = "steps";
    for (size_t step = 0; step < solution->size(); ++step) {
      scene.tiles[(*solution)[step]].note = std::to_string(step + 1);
    }
  }
  return scene;
}

Answer ChainLevel::solve(const SolveOptions& options, Budget& budget) const {
  Solved solved =
      (options.count ? solve_graph : find_order)(graph_of(canonical_.layout()), options.method, budget);
  if (solved.order) solved.answer.solution = layout_.solution_of(canonical_.to_original(*solved.order));
  return std::move(solved.answer);
}

Answer ChainLevel::solve_plainly(Budget& budget) const { return count_plainly(layout_, budget); }

Rating ChainLevel::rate(const Answer& answer, RatingDepth depth) const {
  const Measured measured =
      measure(canonical_, layout_.order_of(*answer.solution), answer.solutions == Count(1), depth);
  return {.features = measured.features, .techniques = measured.reasoning.techniques};
}

Explanation ChainLevel::explain(const Answer& answer, TechniqueSet allowed) const {
  if (!answer.solution) return narrate(layout_, canonical_, nullptr, answer.solvable == false, allowed);
  const Order guide =
      guiding_order(canonical_, layout_.order_of(*answer.solution), answer.solutions == Count(1));
  return narrate(layout_, canonical_, &guide, false, allowed);
}

Solution ChainLevel::read_solution(const Field& field) const {
  return read_cells(Board::rectangle(layout_.rows, layout_.columns), field);
}

Value ChainLevel::print_solution(const Solution& solution) const {
  Value::List cells;
  for (const int cell : solution)
    cells.emplace_back(Value::List{cell / layout_.columns, cell % layout_.columns});
  return cells;
}

void ChainLevel::write_solution(const Solution& solution, JsonWriter& out) const {
  out.begin_list();
  for (const int cell : solution) out.pair(cell / layout_.columns, cell % layout_.columns);
  out.end_list();
}

Replay ChainLevel::replay(const Solution& solution) const { return {find_fault(layout_, solution)}; }

Value ChainLevel::frame() const {
  return print_layout(
      frame_layout(layout_.rows, layout_.columns, layout_.jump, layout_.reverse, layout_.start != kNoPiece));
}

Schema ChainLevel::columns() const {
  const int cells = layout_.rows * layout_.columns;
  Schema schema{Column::bytes_of(kBoardColumn, cells)};
  if (layout_.start != kNoPiece) schema.push_back(Column::bytes_of(kStartColumn, 1));
  schema.push_back(Column::bytes_of(kSolutionColumn, std::min(cells, kMaxPieces)));
  return schema;
}

void ChainLevel::store(const Solution& solution, RowWriter row) const {
  const std::span<uint8_t> board = row[kBoardColumn];
  for (int index = 0; index < layout_.size; ++index) {
    const auto [shape, colour] = layout_.piece[index].value;
    board[layout_.cell_of(index)] = static_cast<uint8_t>(1 + kMaxValues * shape + colour);
  }
  if (layout_.start != kNoPiece) row[kStartColumn][0] = static_cast<uint8_t>(layout_.cell_of(layout_.start));
  std::ranges::copy(solution, row[kSolutionColumn].begin());
}

std::unique_ptr<Level> ChainLevel::load(RowReader row, Solution& solution) const {
  Layout layout{
      .rows = layout_.rows, .columns = layout_.columns, .jump = layout_.jump, .reverse = layout_.reverse};
  const int cells = layout.rows * layout.columns;
  const std::span<const uint8_t> board = row[kBoardColumn];
  for (int cell = 0; cell < cells; ++cell) {
    const int kind = board[cell] - 1;
    if (kind < 0) continue;
    if (kind >= kMaxValues * kMaxValues) throw InputError(fmt::format("board: {} is no piece", board[cell]));
    if (layout.size == kMaxPieces) throw InputError(fmt::format("board: more than {} pieces", kMaxPieces));
    layout.add(cell, kind / kMaxValues, kind % kMaxValues);
  }
  if (layout.size == 0) throw InputError("board: it has no piece");
  if (layout_.start != kNoPiece) {
    layout.start = layout.piece_at(row[kStartColumn][0]);
    if (layout.start == kNoPiece) throw InputError("start: its cell holds no piece");
  }
  const std::span<const uint8_t> steps = row[kSolutionColumn].first(layout.size);
  if (std::ranges::max(steps) >= cells) throw InputError("solution: it names a cell outside the board");
  solution.assign(steps.begin(), steps.end());
  return std::make_unique<ChainLevel>(layout);
}

}  // namespace levelmill::chain
