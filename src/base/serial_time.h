// How much of the process's processor time goes to work that more cores could not share. For reports only.
#pragma once

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cstddef>
#include <cstdint>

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

}  // namespace levelmill
