// How much of the process's processor time goes to work that more cores could not share. For reports only.
#pragma once

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace levelmill {

enum class Sharing : uint8_t { parallel, serial };

// While it lives, the calling thread's processor time counts as the one or the other. The innermost holds;
// outside any, time counts as parallel.
class TimedAs {
 public:
  explicit TimedAs(Sharing sharing);
  TimedAs(const TimedAs&) = delete;
  TimedAs& operator=(const TimedAs&) = delete;
  ~TimedAs();

 private:
  Sharing outer_;
};

// Counts all that the calling thread has done so far as serial: for the main thread, the loading of the
// program. Call it once, outside any TimedAs.
void count_start_as_serial();

// Since the process began, on all threads, the kernel's time included.
struct ProcessorTime {
  double seconds = 0;
  double serial_seconds = 0;
};
ProcessorTime processor_time();

// Shares visit(0) to visit(count - 1) among the cores, from a serial stage. While the caller waits, it takes
// up no other work.
template <class Visit>
void share_among_cores(size_t count, const Visit& visit) {
  if (count == 1) {
    visit(size_t{0});
    return;
  }
  const TimedAs timed(Sharing::parallel);
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(size_t{0}, count, visit); });
}

// For results too large to hold all at once. Calls make(0) to make(count - 1), one on each core, and passes
// each such wave of results to take(), as a span.
template <class Make, class Take>
void make_in_waves(size_t count, const Make& make, const Take& take) {
  const size_t cores = tbb::this_task_arena::max_concurrency();
  for (size_t first = 0; first < count; first += cores) {
    std::vector<decltype(make(first))> wave(std::min(cores, count - first));
    share_among_cores(wave.size(), [&](size_t i) { wave[i] = make(first + i); });
    take(std::span(wave));
  }
}

}  // namespace levelmill
