#include "cli/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "base/text.h"
#include "cli/console.h"

namespace levelmill::cli {
namespace {

double share_done(const JobSet& set, const SchedulerState& state) {
  const auto ratio = [](uint64_t part, uint64_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
  };
  if (state.round.stage == Stage::finished) return 1;
  const double made = ratio(state.outcome.count, set.request.count.value_or(UINT64_MAX));
  return state.round.stage == Stage::enumeration
             ? std::max(made, ratio(state.round.next_block, state.round.end_block))
             : made;
}

}  // namespace

Progress::Progress() : terminal_(isatty(STDERR_FILENO) != 0) {}

void Progress::update(const JobSet& set, const SchedulerState& state) {
  constexpr int kBarWidth = 16;
  const double now = clock_.seconds();
  const double share = share_done(set, state);
  const bool in_enumeration = state.round.stage == Stage::enumeration;
  if (&set != set_ || in_enumeration != in_enumeration_ || share < start_share_) {
    set_ = &set;
    in_enumeration_ = in_enumeration;
    start_seconds_ = now;
    start_share_ = share;
    start_count_ = state.outcome.count;
  }
  const double elapsed = now - start_seconds_;
  if (now - last_shown_ < (terminal_ ? 0.1 : 60) || elapsed == 0) return;
  last_shown_ = now;
  const auto rate = static_cast<uint64_t>(static_cast<double>(state.outcome.count - start_count_) / elapsed);
  const std::string left = share > start_share_
                               ? duration_text(elapsed * (1 - share) / (share - start_share_)) + " left"
                               : "searching";
  const std::string figures =
      fmt::format("{}, {}/s, {}", counted(state.outcome.count, "level"), with_commas(rate), left);
  if (!terminal_) return print_note(printable(set.name) + ": " + figures);
  std::string cells;
  for (int i = 0; i < kBarWidth; ++i) cells += i < share * kBarWidth ? "█" : "░";
  std::fputs(fmt::format("\r{} {} {}\x1b[K", printable(set.name, 12), cells, figures).c_str(), stderr);
  shown_ = true;
}

void Progress::clear() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
  shown_ = false;
}

}  // namespace levelmill::cli
