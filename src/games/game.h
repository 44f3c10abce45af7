// The contract between a game and the rest of the program: Game, Level, and Generator in generator.h.
// docs/new-game.md walks through it, and tests/games/conformance_test.cpp holds every game to it.
#pragma once

#include <functional>
#include <iosfwd>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/budget.h"
#include "base/digest.h"
#include "base/field.h"
#include "base/rows.h"
#include "board/scene.h"
#include "games/answer.h"
#include "rating/model.h"

namespace levelmill {

class Generator;
class JsonWriter;
struct Request;

struct SolveOptions {
  std::string_view method;  // one of Game::methods; empty lets the solver pick
  bool histogram = false;
  bool count = true;  // with false, a solver may stop once the score is proven, or it has one solution
  size_t list = 0;    // how many of the best solutions to put in Answer::listed; only with Game::has_list
  // May be empty. A solver calls it, from any thread, when its best score or its bound improves.
  std::function<void(std::optional<int64_t> best, std::optional<int64_t> bound)> progress;
};

// The referee's word on a solution.
struct Replay {
  std::string fault;  // why it is no solution, as a phrase: "it leaves 3 lights on". Empty where it is one
  int64_t score = 0;
};

// One level, immutable and safe to share between threads.
class Level {
 public:
  virtual ~Level() = default;

  // What it means, as docs/levels.md defines `id`. The game's name is hashed in. Fixed for good.
  virtual Digest id() const = 0;
  // Its own keys, `game` aside, complete enough for Game::read with no other file.
  virtual Value keys() const = 0;
  // With a solution, the scene shows that too.
  virtual Scene draw(const Solution* solution) const = 0;

  // Returns bounds when the budget ends. May use all cores. The same answer on any thread count and vector
  // target. Throws InputError, without a place, for a forced method that cannot take the level.
  virtual Answer solve(const SolveOptions& options, Budget& budget) const = 0;
  // A second opinion, in scalar code that shares no kernel and no pruning step with solve() or the generator.
  // It runs on one thread, and leaves out whatever it cannot prove within the budget.
  virtual Answer solve_plainly(Budget& budget) const = 0;
  // From the level alone: the same for any level with this id, whichever best solution `answer` holds.
  // `answer` has a solution. Its work is bounded, and it reads no clock.
  virtual Rating rate(const Answer& answer, RatingDepth depth) const = 0;
  // Only with Game::techniques. Solves by the easiest of `allowed` that applies, and guesses where none does.
  // `answer` has a solution, or proves that there is none. Its work is bounded, and it reads no clock.
  virtual Explanation explain(const Answer& /*answer*/, TechniqueSet /*allowed*/) const { return {}; }

  // Fails only for what is no solution in form. One that breaks the rules is read, and replay() finds the
  // fault.
  virtual Solution read_solution(const Field& field) const = 0;
  virtual Value print_solution(const Solution& solution) const = 0;
  // The rules written plainly, sharing no code with the solver.
  virtual Replay replay(const Solution& solution) const = 0;

  // Optional, for speed: the JSON of keys(), into an open table, and of print_solution().
  virtual void write_keys(JsonWriter& out) const;
  virtual void write_solution(const Solution& solution, JsonWriter& out) const;

  // Optional: writes an integer program in CPLEX LP format whose optimum is the level's score. False, with
  // nothing written, where the game offers none. Throws InputError, without a place, for a level that it
  // cannot express.
  virtual bool write_lp(std::ostream& /*out*/) const { return false; }

  // A pack holds a level as a row and a frame. The frame is what a whole set can share (shape and rules),
  // written as the keys of a blank level. Levels with equal frames have equal columns.
  virtual Value frame() const = 0;
  // Optional, for speed: true only where `other`, a level of the same game, has an equal frame.
  virtual bool shares_frame(const Level& /*other*/) const { return false; }
  // The oldest `format_version` whose readers understand its frame and rows. The same for equal frames.
  virtual int pack_format() const { return 1; }
  // The game's own columns, all Column::bytes_of: `board`, `solution` and any others.
  virtual Schema columns() const = 0;
  // Into a row of zeros.
  virtual void store(const Solution& solution, RowWriter row) const = 0;
  // Called on a frame that Game::read has read back. Levels of one frame share whatever their solver
  // prepares. The row has at least the frame's columns. Throws InputError, without a place, for bytes that
  // are no level.
  virtual std::unique_ptr<Level> load(RowReader row, Solution& solution) const = 0;
};

enum class Objective : uint8_t { none, lowest, highest };

// What `analyse` reports. Each function takes a level of the hook's own game.
struct AnalysisHooks {
  // The part of a level on which the facts depend. Levels with equal subjects share one report.
  Value (*subject)(const Level& level);
  Value (*facts)(const Level& level);  // a table
  std::string (*text)(const Level& level, Colour colour);
};

// Another program's format, in which `export` can write levels of this game, and from which they are read.
struct GameFormat {
  std::string_view name;   // as --format takes it
  std::string_view holds;  // which levels, as a phrase
  // Why it cannot hold this level, as a phrase: "its board has holes". Empty where it can.
  std::string_view (*obstacle)(const Level& level);
  std::string (*write)(const Level& level);
  // Optional: a level's keys, `game` among them, from the text of one line of a file that ends in .NAME.
  Value (*read_line)(const Field& line) = nullptr;
};

struct Game {
  std::string_view name;
  char id_letter;

  Objective objective;
  std::string_view score_key;      // "par"; empty with Objective::none
  std::string_view bound_key;      // "par_at_least"
  std::string_view solution_noun;  // "shortest solution": what `solutions` counts, made plural by an s
  bool has_medals;
  bool has_histogram;
  double default_seconds;  // for each level, where no --time-limit is given

  std::span<const std::string_view> level_keys;  // its own: no results or labels
  std::span<const std::string_view> set_keys;    // of a job's set, beyond level keys and those of every game
  std::span<const std::string_view> methods;
  // The built-in ones, oldest first. Each begins with the features of the one before it.
  std::span<const Model> models;
  Model model;  // the default among them

  // The caller has refused unknown keys. Both throw InputError through Field.
  std::unique_ptr<Level> (*read)(const Field& level);
  std::unique_ptr<Generator> (*generator)(const Field& set, const Request& request);

  // Optional.
  bool has_list = false;        // whether solve() takes SolveOptions::list
  bool solves_by_path = false;  // whether every solution lists the same cells, in another order
  std::string_view rules_key;   // the level key that holds or names a rule set, which --rules replaces
  const AnalysisHooks* analysis = nullptr;
  std::span<const GameFormat> formats;
  // Those of `level_keys` that pack format 1 lacks. A CSV file has their columns only where it may need them.
  std::span<const std::string_view> newer_level_keys;
  // At most 15, easiest first. The last is "guess".
  std::span<const std::string_view> techniques;
};

// How deep a rating must go to give the model's features.
inline RatingDepth depth_of(const Game& game, const Model& model) {
  return model.features().size() > game.models.front().features().size() ? RatingDepth::reasoned
                                                                         : RatingDepth::basic;
}

}  // namespace levelmill
