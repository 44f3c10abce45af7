#include "cli/signals.h"

#include <csignal>
#include <ctime>

#include "base/work_file.h"

namespace levelmill::cli {
namespace {

std::atomic<bool> dying = false;
std::atomic<bool> interrupted = false;
std::atomic<time_t> interrupted_at = 0;
void (*usual_interrupt_handler)(int) = SIG_DFL;

void die_of(int signal) {
  if (dying.exchange(true)) return;  // a second signal must not cut the removal short
  WorkFile::remove_all();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// A wrapper such as timeout(1) sends its signal twice at once, which is not a second Ctrl-C.
void note_interrupt(int signal) {
  const time_t now = time(nullptr);
  time_t first = 0;
  if (!interrupted_at.compare_exchange_strong(first, now) && now - first > 1) die_of(signal);
  interrupted = true;
}

}  // namespace

void remove_work_files_on_signals() {
  for (const int signal : {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM, SIGXCPU}) {
    if (std::signal(signal, die_of) == SIG_IGN) std::signal(signal, SIG_IGN);  // as under nohup
  }
}

void begin_catching_interrupt() { usual_interrupt_handler = std::signal(SIGINT, note_interrupt); }

void end_catching_interrupt() {
  if (!interrupted) std::signal(SIGINT, usual_interrupt_handler);
}

const std::atomic<bool>& interrupt_flag() { return interrupted; }

}  // namespace levelmill::cli
