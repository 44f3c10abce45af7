#include "levels/solving.h"

#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/task_arena.h>

#include "base/error.h"
#include "base/machine.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "games/registry.h"
#include "levels/answer_check.h"

namespace levelmill {
namespace {

constexpr uint64_t kSmallWork = 20'000'000;
constexpr uint64_t kSmallMemory = uint64_t{64} << 20;
// The bulk kernels take as long for a few levels as for 256.
constexpr size_t kShortestRun = 24;

bool wants_histogram(const Record& record, const SolveSettings& settings) {
  return record.game->has_histogram && (settings.histogram || (settings.count && record.answer.histogram));
}

SolveOptions options_for(const Record& record, const SolveSettings& settings) {
  const Game& game = *record.game;
  SolveOptions options{.histogram = wants_histogram(record, settings), .list = settings.list};
  options.count = settings.count || options.histogram;
  if (settings.list > 0 && !game.has_list)
    throw InputError(
        fmt::format("{}: --list: the solutions of a {} level cannot be listed", record.where, game.name));
  if (!settings.method.empty() && !same_name(settings.method, "auto")) {
    const auto found =
        std::ranges::find_if(game.methods, [&](auto name) { return same_name(name, settings.method); });
    if (found == game.methods.end()) {
      throw InputError(fmt::format("{}: --method: {} has no method '{}'; use auto, {}", record.where,
                                   game.name, printable(settings.method), one_of(game.methods)));
    }
    options.method = *found;
  }
  return options;
}

// A solver may count all the same, where that is free. The output must not depend on it.
void drop_count(const Game& game, Answer& answer) {
  answer.solutions.reset();
  answer.solutions_at_least.reset();
  answer.uncounted =
      answer.solvable == false || answer.score || (game.objective == Objective::none && answer.solution);
}

Answer solve_within(const Record& record, const SolveSettings& settings, Limits limits,
                    SolveObserver* observer = nullptr) {
  SolveOptions options = options_for(record, settings);
  if (observer != nullptr) options.progress = std::bind_front(&SolveObserver::update, observer);
  limits.seconds = settings.seconds.value_or(record.game->default_seconds);
  Budget budget(limits, settings.stop);
  Answer answer;
  try {
    answer = record.level->solve(options, budget);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", record.where, error.what()));
  } catch (const InternalError& error) {
    throw InternalError(fmt::format("{}: {}", record.where, error.what()));
  }
  check_answer(record, answer);
  if (!settings.count) drop_count(*record.game, answer);
  return answer;
}

// A RunSolver heeds no options and no limits. Its levels take milliseconds and under a megabyte.
bool allows_bulk(const SolveSettings& settings) {
  return !settings.one_at_a_time && settings.method.empty() && settings.count && settings.list == 0 &&
         settings.seconds.value_or(1) >= 1 && settings.memory_bytes >= kSmallMemory;
}

class Solver {
 public:
  Solver(const SolveSettings& settings, const SolveHandlers& handlers)
      : settings_(settings),
        handlers_(handlers),
        share_{.work = kSmallWork,
               .memory_bytes = std::min(
                   kSmallMemory, settings.memory_bytes / 2 / tbb::this_task_arena::max_concurrency())} {}

  // What is left to do for the batch, in order.
  std::vector<std::function<void()>> start(const Batch& batch) const {
    Steps steps;
    if (handlers_.in_bulk && allows_bulk(settings_)) {
      start_in_runs(batch, steps);
    } else {
      for (size_t i = 0; i < batch.size && !settings_.stopped(); ++i)
        catching(steps, [&] { start_level({batch.record(i)}, std::nullopt, steps); });
    }
    return std::move(steps.all);
  }

 private:
  struct Steps {
    void add(std::function<void()> step) {
      if (!step) return;
      all.push_back(std::move(step));
      run = nullptr;
    }

    std::vector<std::function<void()>> all;
    std::shared_ptr<ResultRun> run;  // the one that the last step finishes, if it does
  };

  // What a thread keeps from one batch to the next.
  struct Bulk {
    const Game* game = nullptr;
    std::unique_ptr<RunSolver> solver;  // where that game has one
    std::vector<Record> run;            // taken, and not yet solved
  };

  void start_level(Solved&& solved, const std::optional<RatedLevel>& rated, Steps& steps) const {
    if (!settings_.one_at_a_time && settings_.method.empty()) {
      solved.answer = solve_within(solved.record, settings_, share_);
      if (is_whole(solved, settings_) || (handlers_.suffices && handlers_.suffices(solved)))
        return hand_on(solved, rated, steps);
    }
    steps.add([this, solved = std::move(solved)]() mutable { finish_alone(solved); });
  }

  void start_in_runs(const Batch& batch, Steps& steps) const {
    Bulk& bulk = bulk_.local();
    bulk.run.clear();
    for (size_t i = 0; i < batch.size && !settings_.stopped(); ++i) {
      catching(steps, [&] {
        Record record = read_in_turn(batch, i, bulk, steps);
        if (bulk.solver && bulk.solver->takes(record.level)) return bulk.run.push_back(std::move(record));
        end_run(bulk, steps);
        start_level({std::move(record)}, std::nullopt, steps);
      });
    }
    end_run(bulk, steps);
  }

  // A bad level ends the run, and so does one of another game.
  Record read_in_turn(const Batch& batch, size_t index, Bulk& bulk, Steps& steps) const {
    try {
      Record record = batch.record(index);
      if (record.game != bulk.game) change_game(*record.game, bulk, steps);
      return record;
    } catch (...) {
      end_run(bulk, steps);
      throw;
    }
  }

  void change_game(const Game& game, Bulk& bulk, Steps& steps) const {
    end_run(bulk, steps);
    const BulkHooks* hooks = bulk_hooks(game);
    bulk.game = &game;
    bulk.solver = hooks != nullptr && hooks->run_solver != nullptr ? hooks->run_solver() : nullptr;
  }

  void end_run(Bulk& bulk, Steps& steps) const {
    bool is_solved = false;
    if (bulk.run.size() >= kShortestRun) {
      std::vector<const Level*> levels(bulk.run.size());
      std::ranges::transform(bulk.run, levels.begin(),
                             [](const Record& record) { return record.level.get(); });
      catching(steps, [&] {
        bulk.solver->solve(levels);
        is_solved = true;
      });
    }
    for (size_t i = 0; i < bulk.run.size(); ++i) {
      catching(steps, [&] {
        Solved solved{std::move(bulk.run[i])};
        const std::optional<RatedLevel> rated = is_solved ? bulk.solver->rated(i) : std::nullopt;
        if (!rated || !bulk.solver->answer(i, solved.answer))
          return start_level(std::move(solved), rated, steps);
        check_answer(solved.record, solved.answer);
        hand_on(solved, rated, steps);
      });
    }
    bulk.run.clear();
  }

  void hand_on(Solved& solved, const std::optional<RatedLevel>& rated, Steps& steps) const {
    if (!handlers_.start_run) return steps.add(handlers_.solved(solved));
    if (!steps.run) {
      steps.run = handlers_.start_run();
      steps.all.emplace_back([run = steps.run] { run->finish(); });
    }
    steps.run->add(solved, rated);
  }

  template <class Work>
  void catching(Steps& steps, Work work) const {
    try {
      work();
    } catch (const InputError& error) {
      steps.add([this, message = std::string(error.what())] { handlers_.invalid(message); });
    } catch (const InternalError&) {
      steps.add([failure = std::current_exception()] { std::rethrow_exception(failure); });
    }
  }

  void solve_observed(Solved& solved) const {
    if (settings_.observer != nullptr) settings_.observer->begin(solved.record);
    const std::unique_ptr<SolveObserver, void (*)(SolveObserver*)> observer(
        settings_.observer, [](SolveObserver* begun) { begun->end(); });
    const Stopwatch stopwatch;
    solved.answer =
        solve_within(solved.record, settings_, {.memory_bytes = settings_.memory_bytes}, observer.get());
    solved.seconds = stopwatch.seconds();
  }

  void finish_alone(Solved& solved) const {
    Steps steps;
    catching(steps, [&] {
      tbb::this_task_arena::isolate([&] { solve_observed(solved); });
      hand_on(solved, std::nullopt, steps);
    });
    for (const std::function<void()>& step : steps.all) step();
  }

  const SolveSettings& settings_;
  const SolveHandlers& handlers_;
  Limits share_;
  mutable tbb::enumerable_thread_specific<Bulk> bulk_;
};

}  // namespace

uint64_t SolveSettings::default_memory_limit() { return usable_memory_bytes() / 2; }

Answer solve_record(const Record& record, const SolveSettings& settings) {
  return solve_within(record, settings, {.memory_bytes = settings.memory_bytes});
}

bool is_whole(const Solved& solved, const SolveSettings& settings) {
  const Answer& answer = solved.answer;
  return answer.proven() && (answer.histogram || !wants_histogram(solved.record, settings)) &&
         (settings.list == 0 || answer.has_list());
}

void take_answer(Solved& solved, const std::optional<RatedLevel>& rated, const Model& model) {
  Record& record = solved.record;
  if (rated && depth_of(*record.game, model) == RatingDepth::basic) {
    record.answer = std::move(solved.answer);
    record.estimate = {&model, rated->features, model.difficulty(rated->features)};
    record.techniques = {};
  } else {
    replace_claims(record, std::move(solved.answer), model);
  }
  if (rated) record.stored_id = rated->id;
}

void solve_all(const Source& source, const SolveSettings& settings, const SolveHandlers& handlers) {
  const Solver solver(settings, handlers);
  const Source until_stopped = [&] { return settings.stopped() ? std::nullopt : source(); };
  for_each_batch(until_stopped, [&](const Batch& batch) -> std::function<void()> {
    return [&settings, steps = solver.start(batch)] {
      for (size_t i = 0; i < steps.size() && !settings.stopped(); ++i) steps[i]();
    };
  });
}

}  // namespace levelmill
