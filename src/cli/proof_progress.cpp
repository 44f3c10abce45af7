#include "cli/proof_progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <condition_variable>
#include <cstdio>

#include "base/stopwatch.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/signals.h"

namespace levelmill::cli {

ProofProgress::ProofProgress(SolveSettings& settings, OnInterrupt on_interrupt)
    : on_interrupt_(on_interrupt), terminal_(isatty(STDERR_FILENO) != 0) {
  settings.observer = this;
  settings.stop = &interrupt_flag();
}

void ProofProgress::begin(const Record& record) {
  flush_output();
  best_ = bound_ = std::nullopt;
  if (on_interrupt_ == OnInterrupt::give_best_so_far) begin_catching_interrupt();
  if (!terminal_) return;
  display_ = std::jthread([this, game = record.game, title = printable(record.title(), 24)](
                              const std::stop_token& stop) { show_until(stop, *game, title); });
}

void ProofProgress::update(std::optional<int64_t> best, std::optional<int64_t> bound) {
  const std::lock_guard lock(mutex_);
  if (best) best_ = best;
  if (bound) bound_ = bound;
}

void ProofProgress::end() {
  display_ = {};
  if (on_interrupt_ == OnInterrupt::give_best_so_far) end_catching_interrupt();
}

bool ProofProgress::report_interrupt() {
  if (interrupt_flag()) print_error("stopped by Ctrl-C; any later levels are left out");
  return interrupt_flag();
}

void ProofProgress::show_until(const std::stop_token& stop, const Game& game, const std::string& title) {
  constexpr std::chrono::milliseconds kInterval(250);
  const Stopwatch stopwatch;
  std::condition_variable_any timer;
  std::unique_lock lock(mutex_);
  bool shown = false;
  while (!timer.wait_for(lock, stop, kInterval, [&] { return stop.stop_requested(); })) {
    const auto text = [](std::optional<int64_t> score) { return score ? std::to_string(*score) : "-"; };
    const std::string scores = game.objective == Objective::none
                                   ? ""
                                   : fmt::format("best {}, bound {}, ", text(best_), text(bound_));
    std::fputs(fmt::format("\r{}: {}{}\x1b[K", title, scores, duration_text(stopwatch.seconds())).c_str(),
               stderr);
    shown = true;
  }
  if (shown) std::fputs("\r\x1b[K", stderr);
}

}  // namespace levelmill::cli
