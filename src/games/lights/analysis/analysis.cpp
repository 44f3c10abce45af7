#include "games/lights/analysis/analysis.h"

#include "base/error.h"
#include "games/lights/level.h"

namespace levelmill::lights {
namespace {

const Setting& setting_of(const Level& level) {
  const auto* lights = dynamic_cast<const LightsLevel*>(&level);
  if (lights == nullptr) throw InputError("game: only levels with game = \"lights\" can be analysed");
  return lights->setting();
}

Value print_pictures(const Board& board, std::span<const Digits> pictures) {
  Value::List list;
  for (const Digits& digits : pictures) list.push_back(print_digits(board, digits));
  return list;
}

Value print_lit_cells(const Board& board, const Digits& cells) {
  std::vector<Cell> lit = listed(cells);
  lit.erase(std::unique(lit.begin(), lit.end()), lit.end());
  return print_cells(board, lit);
}

Value print_tricks(const Board& board, std::span<const Trick> tricks) {
  Value::List list;
  for (const Trick& trick : tricks) {
    Value entry = Value::Table{{"cells", print_lit_cells(board, trick.before)},
                               {"board", print_digits(board, trick.before)},
                               {"presses", print_cells(board, trick.presses)},
                               {"at_wall", trick.at_wall}};
    if (trick.shift != Point{}) {
      const Point shift = trick.shift;
      const bool whole = board.grid() != Grid::hex || shift.x % 2 == 0;
      const int columns = board.grid() == Grid::hex ? shift.x / 2 : shift.x;
      entry.set("shift", Value::List{board.grid() == Grid::square ? shift.y : shift.y / 3,
                                     whole ? Value(columns) : Value(shift.x / 2.0)});
      entry.set("after", print_digits(board, trick.after));
    }
    list.push_back(std::move(entry));
  }
  return list;
}

// 0 past what a double holds.
double reciprocal(const Count& count) {
  double value = 1;
  for (size_t word = 1; word < count.words().size(); ++word) value *= 0x1p-64;
  const size_t top = count.words().size() - 1;
  return value / (static_cast<double>(count.words()[top]) +
                  (top > 0 ? static_cast<double>(count.words()[top - 1]) * 0x1p-64 : 0));
}

}  // namespace

Analysis::Analysis(const Level& level)
    : setting(setting_of(level)),
      algebra(algebra_of(setting)),
      distribution(count_boards_by_par(setting)),
      highest(distribution ? std::nullopt : std::optional(bound_highest_par(setting))),
      shapes(find_shapes(setting.frame())) {}

void print_analysis(const Analysis& analysis, Value& keys) {
  const Board& board = analysis.setting.frame().board();
  const Algebra& algebra = analysis.algebra;
  keys.set("cells", board.size());
  keys.set("rank", algebra.rank);
  keys.set("nullity", algebra.nullity);
  keys.set("solvable_boards", algebra.solvable_boards.to_string());
  keys.set("solvable_one_in", algebra.solvable_one_in.to_string());
  keys.set("solvable_share", reciprocal(algebra.solvable_one_in));
  keys.set("quiet_count", algebra.quiet_count.to_string());
  keys.set("quiet_patterns", print_pictures(board, algebra.quiet_patterns));
  if (analysis.distribution) {
    Value::Table by_par;
    for (const Count& boards : analysis.distribution->boards)
      by_par.emplace_back(std::to_string(by_par.size()), boards.to_string());
    keys.set("highest_par", by_par.size() - 1);
    keys.set("boards_by_par", std::move(by_par));
    keys.set("hardest", print_pictures(board, analysis.distribution->hardest));
  } else if (const HighestPar& highest = *analysis.highest; highest.at_least == highest.at_most) {
    keys.set("highest_par", highest.at_most);
    keys.set("hardest", print_pictures(board, {&highest.hardest, 1}));
  } else {
    if (highest.at_least) keys.set("highest_par_at_least", *highest.at_least);
    keys.set("highest_par_at_most", highest.at_most);
  }
  keys.set("gliders", print_tricks(board, analysis.shapes.gliders));
  keys.set("destroyed_alone", print_tricks(board, analysis.shapes.destroyed_alone));
  keys.set("destroyed_at_wall", print_tricks(board, analysis.shapes.destroyed_at_wall));
  keys.set("pairs", print_tricks(board, analysis.shapes.pairs));
}

}  // namespace levelmill::lights
