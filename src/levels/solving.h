// Solving a stream of levels within a command's limits.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "games/bulk.h"
#include "levels/source.h"

namespace levelmill {

// Follows a level that has the machine to itself.
class SolveObserver {
 public:
  virtual ~SolveObserver() = default;
  virtual void begin(const Record& record) = 0;
  // From any thread.
  virtual void update(std::optional<int64_t> best, std::optional<int64_t> bound) = 0;
  virtual void end() = 0;
};

struct SolveSettings {
  std::optional<double> seconds;  // for each level; else its game's default
  uint64_t memory_bytes = default_memory_limit();
  std::string method;
  bool histogram = false;
  bool one_at_a_time = false;  // so that each level's time is its own
  bool count = true;
  size_t list = 0;
  SolveObserver* observer = nullptr;
  // Once it is set, the level at hand ends as at a time limit, and solve_all() takes no further one.
  const std::atomic<bool>* stop = nullptr;

  bool stopped() const { return stop != nullptr && *stop; }

  // Half of what the process may use.
  static uint64_t default_memory_limit();
};

// With the whole of the limits. A claimed histogram is worked out too. The referee has checked the answer.
// Throws InputError or InternalError, naming the level.
Answer solve_record(const Record& record, const SolveSettings& settings);

struct Solved {
  Record record;  // its answer is still the claims
  Answer answer;
  double seconds = 0;
};

// Whether everything that was asked of it is proven.
bool is_whole(const Solved& solved, const SolveSettings& settings);

// replace_claims() with the level's own answer, and with no work that `rated` has done.
void take_answer(Solved& solved, const std::optional<RatedLevel>& rated, const Model& model);

// Gathers the results of levels that follow each other, so that they are handed on together.
class ResultRun {
 public:
  virtual ~ResultRun() = default;
  // On any one thread. Where it throws InputError, the level is a bad one, and has left nothing in the run.
  // `rated` is there where the level was rated together with others.
  virtual void add(Solved& solved, const std::optional<RatedLevel>& rated) = 0;
  // On one thread at a time, in the order of the source.
  virtual void finish() = 0;
};

struct SolveHandlers {
  // Whether an answer short of a proof will do. By default none does.
  std::function<bool(const Solved&)> suffices;
  // Runs on any thread. What it returns, if anything, runs on one thread at a time in the order of the
  // source.
  std::function<std::function<void()>(Solved&)> solved;
  // In place of `solved`, where levels are many and quick.
  std::function<std::unique_ptr<ResultRun>()> start_run;
  // Whether levels that share their rules may be solved together, by kernels that generators use too.
  bool in_bulk = false;
  // For a bad level, in that same order.
  std::function<void(const std::string& message)> invalid;
};

// Small levels are solved side by side, each within a small share. One that outgrows its share waits its
// turn, and then has all the cores and all the memory to itself. An InternalError passes out in its level's
// turn.
void solve_all(const Source& source, const SolveSettings& settings, const SolveHandlers& handlers);

}  // namespace levelmill
