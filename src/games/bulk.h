// A game's optional hooks for working on many levels at once: as arrays, and as the rows of a pack.
#pragma once

#include <memory>
#include <optional>

#include "board/board.h"
#include "games/arrays.h"
#include "games/game.h"
#include "games/row_audit.h"

namespace levelmill {

// Views of the arrays of the same names, as levels/boards.h describes them.
struct BoardResults {
  std::span<uint8_t> solvable;
  std::span<uint8_t> proven;
  std::span<int32_t> score;  // empty where the game has none
  std::span<uint64_t> solutions;
  std::span<int8_t> solution;
  std::span<int8_t> difficulty;
  std::span<uint8_t> features;
  std::span<uint8_t> id;
};

// A quicker way for boards that differ from one level only in their codes. Immutable, like RowAudit.
class BoardSolver {
 public:
  virtual ~BoardSolver() = default;
  // For each board from `first` to before `end`, fills in what Level would give, the choice among best
  // solutions aside, and sets `proven`; or else leaves it alone. It replays each solution.
  virtual void solve(const Grids& boards, size_t first, size_t end, const BoardResults& results) const = 0;
};

// The same for Level::replay().
class BoardReferee {
 public:
  virtual ~BoardReferee() = default;
  // Whether it can take this board.
  virtual bool suits(std::span<const int8_t> board) const = 0;
  // The score of a solution; none where it is none.
  virtual std::optional<int32_t> replay(std::span<const int8_t> board,
                                        std::span<const int8_t> solution) const = 0;
};

struct RatedLevel {
  Digest id;
  Features features;  // at RatingDepth::basic
};

// Solves, rates and names levels that follow each other in a stream and share their rules. For one thread,
// and a game without medals.
class RunSolver {
 public:
  virtual ~RunSolver() = default;
  // Sees each level in turn, and prepares for rules that keep coming. Levels that it takes one after another
  // are a run.
  virtual bool takes(const std::shared_ptr<const Level>& level) = 0;
  // The latest run, or a part of it.
  virtual void solve(std::span<const Level* const> run) = 0;
  // None where it has nothing to say of that level of the run.
  virtual std::optional<RatedLevel> rated(size_t index) const = 0;
  // For a rated level with one best solution, fills in the results that Level::solve() would give. Among
  // several it might choose another, so it then gives false.
  virtual bool answer(size_t index, Answer& answer) const = 0;
};

// Prints rows that differ from one level's only in `board` and `solution`, with no Level. For one thread.
class RowPrinter {
 public:
  virtual ~RowPrinter() = default;
  // Moves to a row, and gives the referee's score for its solution. None where Level::load() or
  // Level::replay() would find a fault.
  virtual std::optional<int64_t> replay(size_t row) = 0;
  // The values of those two keys, for a row that has a score.
  virtual void write_board(JsonWriter& out) = 0;
  virtual void write_solution(JsonWriter& out) = 0;
};

// Reads levels whose keys differ from one level's only in `board`, with no Value. It gives what Game::read()
// and Level::read_solution() would, or else nothing.
class LikeReader {
 public:
  virtual ~LikeReader() = default;
  virtual std::shared_ptr<const Level> level(std::span<const std::string_view> rows) const = 0;
  virtual std::optional<Solution> solution(std::span<const Place> places) const = 0;
};

struct BulkHooks {
  // How a picture spells each code, from kNoCellCode up, under a level's other keys.
  std::vector<std::string> (*symbols)(const Field& keys);
  // A solution of `board` to and from a grid of codes. The grid to write is 0 but where there is no cell. One
  // that is no solution in form reads as none.
  void (*write_solution)(const Solution& solution, std::span<const int8_t> board, std::span<int8_t> grid);
  std::optional<Solution> (*read_solution)(const Level& level, std::span<const int8_t> board,
                                           std::span<const int8_t> grid);
  // Adds `board`, `solution` and the game's other columns, for arrays.count rows from `first`. Level::load()
  // would accept them all.
  void (*unpack)(const Level& frame, const Rows& rows, size_t first, Arrays& arrays);

  // The rest may be null, and so may what they make.
  // Whether a grid loses the order of a solution that needs one. The solution is then a list of cells.
  bool (*needs_sequence)(const Level& level) = nullptr;
  // `board` is the level's, and the arguments outlive the result.
  std::unique_ptr<BoardSolver> (*solver)(const Level& level, std::span<const int8_t> board,
                                         const Model& model) = nullptr;
  std::unique_ptr<BoardReferee> (*referee)(const Level& level, std::span<const int8_t> board) = nullptr;
  std::unique_ptr<RowAudit> (*audit)(const std::shared_ptr<const Level>& frame) = nullptr;
  std::unique_ptr<RunSolver> (*run_solver)() = nullptr;
  std::unique_ptr<RowPrinter> (*row_printer)(const std::shared_ptr<const Level>& like,
                                             const Rows& rows) = nullptr;
  std::unique_ptr<LikeReader> (*like_reader)(const std::shared_ptr<const Level>& like) = nullptr;
};

// By cell: its index in the board's grid.
std::vector<uint32_t> places_of(std::span<const int8_t> board);
std::vector<uint32_t> places_of(const Board& board);

// Adds the array `sequence`: each solution's cells in order, as [row, column], and then -1.
void add_sequences(Arrays& arrays, std::span<const std::vector<uint32_t>> places, size_t columns);

}  // namespace levelmill
