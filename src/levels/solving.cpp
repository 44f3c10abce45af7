#include "levels/solving.h"

#include <fmt/core.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include "base/error.h"
#include "base/stopwatch.h"
#include "base/text.h"

namespace levelmill {
namespace {

constexpr uint64_t kSmallWork = 20'000'000;
constexpr uint64_t kSmallMemory = uint64_t{64} << 20;

bool wants_histogram(const Record& record, const SolveSettings& settings) {
  return record.game->has_histogram && (settings.histogram || record.answer.histogram);
}

Answer solve_within(const Record& record, const SolveSettings& settings, Limits limits) {
  const Game& game = *record.game;
  SolveOptions options{"", wants_histogram(record, settings)};
  if (!settings.method.empty() && !same_name(settings.method, "auto")) {
    const auto found =
        std::ranges::find_if(game.methods, [&](auto name) { return same_name(name, settings.method); });
    if (found == game.methods.end()) {
      throw InputError(fmt::format("{}: --method: {} has no method '{}'; use auto, {}", record.where,
                                   game.name, printable(settings.method), one_of(game.methods)));
    }
    options.method = *found;
  }
  limits.seconds = settings.seconds.value_or(game.default_seconds);
  Budget budget(limits);
  try {
    return record.level->solve(options, budget);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", record.where, error.what()));
  }
}

class Solver {
 public:
  Solver(const SolveSettings& settings, const SolveHandlers& handlers)
      : settings_(settings),
        handlers_(handlers),
        share_{.work = kSmallWork,
               .memory_bytes = std::min(
                   kSmallMemory, settings.memory_bytes / 2 / tbb::this_task_arena::max_concurrency())} {}

  // What is left to do for one level, in order.
  std::function<void()> start(const Batch& batch, size_t index) const {
    return catching([&]() -> std::function<void()> {
      Solved solved{batch.record(index)};
      if (!settings_.one_at_a_time && settings_.method.empty()) {
        solved.answer = solve_within(solved.record, settings_, share_);
        if (is_whole(solved, settings_) || (handlers_.suffices && handlers_.suffices(solved)))
          return handlers_.solved(solved);
      }
      return [this, solved = std::move(solved)]() mutable { finish_alone(solved); };
    });
  }

 private:
  template <class Step>
  std::function<void()> catching(Step step) const {
    try {
      return step();
    } catch (const InputError& error) {
      return [this, message = std::string(error.what())] { handlers_.invalid(message); };
    }
  }

  void finish_alone(Solved& solved) const {
    const std::function<void()> rest = catching([&] {
      const Stopwatch stopwatch;
      tbb::this_task_arena::isolate([&] { solved.answer = solve_record(solved.record, settings_); });
      solved.seconds = stopwatch.seconds();
      return handlers_.solved(solved);
    });
    if (rest) rest();
  }

  const SolveSettings& settings_;
  const SolveHandlers& handlers_;
  Limits share_;
};

}  // namespace

uint64_t SolveSettings::default_memory_limit() {
  return static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<uint64_t>(sysconf(_SC_PAGESIZE)) / 2;
}

Answer solve_record(const Record& record, const SolveSettings& settings) {
  return solve_within(record, settings, {.memory_bytes = settings.memory_bytes});
}

bool is_whole(const Solved& solved, const SolveSettings& settings) {
  return solved.answer.proven() && (solved.answer.histogram || !wants_histogram(solved.record, settings));
}

void solve_all(const Source& source, const SolveSettings& settings, const SolveHandlers& handlers) {
  const Solver solver(settings, handlers);
  for_each_batch(source, [&](const Batch& batch) -> std::function<void()> {
    std::vector<std::function<void()>> steps;
    for (size_t i = 0; i < batch.size; ++i) {
      if (std::function<void()> step = solver.start(batch, i)) steps.push_back(std::move(step));
    }
    return [steps = std::move(steps)] {
      for (const auto& step : steps) step();
    };
  });
}

}  // namespace levelmill
