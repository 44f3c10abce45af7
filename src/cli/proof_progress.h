#pragma once

#include <mutex>
#include <thread>

#include "levels/solving.h"

namespace levelmill::cli {

// What Ctrl-C does during a long proof.
enum class OnInterrupt : bool { die, give_best_so_far };

// Where standard error is a terminal, one line there with the best score, the bound and the time.
class ProofProgress final : public SolveObserver {
 public:
  // `settings` must not outlive it.
  ProofProgress(SolveSettings& settings, OnInterrupt on_interrupt);

  void begin(const Record& record) override;
  void update(std::optional<int64_t> best, std::optional<int64_t> bound) override;
  void end() override;

  // Says so, where Ctrl-C has stopped the command.
  static bool report_interrupt();

 private:
  void show_until(const std::stop_token& stop, const Game& game, const std::string& title);

  OnInterrupt on_interrupt_;
  bool terminal_;
  std::mutex mutex_;
  std::optional<int64_t> best_;
  std::optional<int64_t> bound_;
  std::jthread display_;
};

}  // namespace levelmill::cli
