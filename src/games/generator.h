// The contract between a game's generator and the mill.
//
// A generator makes blocks of proven, rated rows. The mill runs blocks on any thread or machine, commits them
// in order, drops repeats, keeps the spread, and decides when to enumerate or give up. So a block must be a
// pure function of the set, its number and its aims: no clocks, no machine's memory, no floating point that
// varies.
#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/random.h"
#include "base/range.h"
#include "games/lesson.h"

namespace levelmill {

// The part of a set that every game shares. A range that the job leaves out is unbounded.
struct Request {
  std::optional<uint64_t> count;  // none for "all"
  Range score;
  Range solutions;
  Range difficulty;
  Model model;
  Digest key;  // from the seed and the set's name; Random(key, block.number) is a block's own randomness
  Lesson lesson;
  RatingDepth depth = RatingDepth::basic;  // enough for the model and for the lesson
};

// A part of the request that still needs levels.
struct Aim {
  Range score;
  Range difficulty;
  uint64_t need = 0;  // how many more
  bool operator==(const Aim&) const = default;
};

// Candidates, and how many of them each stage dropped. Those that no stage dropped are the block's rows.
struct Tally {
  uint64_t proposed = 0;
  uint64_t unfit = 0;     // no level: already solved, unsolvable, or the construction failed
  uint64_t unproven = 0;  // the work budget ended its proof
  uint64_t score = 0;     // outside the request's ranges
  uint64_t solutions = 0;
  uint64_t lit = 0;
  uint64_t difficulty = 0;
  uint64_t technique = 0;  // outside its lesson
  uint64_t repeated = 0;   // the mill's, and a generator's where it sees two candidates alike
  uint64_t surplus = 0;    // the mill's: its part of the spread was full
};

struct Block {
  uint64_t number = 0;
  const std::atomic<bool>* stop = nullptr;  // once set, return soon: the block is thrown away
  Rows rows;                                // comes empty, with level_schema()
  Tally tally;
  // How many of the plan's ordinary blocks its work came to. Raise it where a candidate took far longer than
  // `patience` assumes, from a count of work and never from a clock.
  uint64_t weight = 1;
};

// What the mill must know before the first block.
struct Plan {
  std::shared_ptr<const Level> frame;  // any level with the frame that all the rows share
  Range scores{0, 0};                  // no level lies outside
  size_t solutions_bits = 64;          // no count in the request's range is wider
  bool may_be_unproven = false;        // rows may hold `solutions_at_least`; never an unproven score

  // So many blocks (by weight) with no new level mean that sampling has run dry. About half a second of one
  // core's work. A hopeless set ends after 4 to 10 times this.
  uint64_t patience = 256;
  // How many blocks enumerate() needs for every level, where one core could do that within about ten minutes.
  std::optional<uint64_t> enumeration_blocks;
  // The most candidates that an enumeration looks at, and so a bound on the supply.
  uint64_t enumeration_size = 0;
  // enumerate() gives the levels nearest first, and the first block that proposes nothing ends them. The mill
  // keeps them in that order: it never samples, and keeps no spread. Rows have the columns of `near`.
  bool nearest_first = false;

  // A proof that no level meets the request, as a clause: "with a free start and jumps, every order has its
  // reverse".
  std::string impossible;
  // What to try where sampling runs dry, as a clause. Optional.
  std::string advice;
  // Sentences about parts of the set's description that have no effect.
  std::vector<std::string> warnings;
};

// Immutable: all threads call it at once. A block should take 1 to 5 ms, or one candidate where that takes
// longer. Every row lies in the request's ranges and equals what Level gives for it: id, answer, features and
// columns.
class Generator {
 public:
  virtual ~Generator() = default;
  virtual const Plan& plan() const = 0;

  // Random candidates, in mixed order. `aims` is never empty: steer toward them, in proportion to their need.
  // With `spread = "natural"` there is one aim, the whole request.
  virtual void sample(Block& block, std::span<const Aim> aims) const = 0;

  // Block 0 to enumeration_blocks - 1 together hold every level of the request at least once, in an order
  // scrambled by the key (see Permutation). A candidate dropped as unproven keeps the set from being called
  // exhausted.
  virtual void enumerate(Block& /*block*/) const {}
};

// One of `aims`, with a chance in proportion to its need.
const Aim& pick_aim(std::span<const Aim> aims, Random& random);

struct Offered {
  bool kept = false;
  std::optional<uint8_t> difficulty;  // where it came as far as being rated
};

// The plain way to finish a candidate, already counted as proposed: checks the answer against the request,
// rates the level, and adds its row or tallies the drop. A generator in a hurry fills the columns of
// storage.h itself.
Offered offer(Block& block, const Game& game, const Request& request, const Level& level,
              const Answer& answer);

}  // namespace levelmill
