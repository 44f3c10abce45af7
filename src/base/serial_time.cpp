#include "base/serial_time.h"

#include <atomic>
#include <ctime>
#include <utility>

namespace levelmill {
namespace {

std::atomic<int64_t> serial_nanoseconds = 0;
thread_local Sharing thread_sharing = Sharing::parallel;
thread_local int64_t thread_counted_to = 0;

int64_t nanoseconds_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return int64_t{now.tv_sec} * 1'000'000'000 + now.tv_nsec;
}

void count_thread_time() {
  const int64_t now = nanoseconds_on(CLOCK_THREAD_CPUTIME_ID);
  if (thread_sharing == Sharing::serial) serial_nanoseconds += now - thread_counted_to;
  thread_counted_to = now;
}

Sharing change_sharing(Sharing sharing) {
  if (sharing != thread_sharing) count_thread_time();
  return std::exchange(thread_sharing, sharing);
}

}  // namespace

TimedAs::TimedAs(Sharing sharing) : outer_(change_sharing(sharing)) {}

TimedAs::~TimedAs() { change_sharing(outer_); }

void count_start_as_serial() { serial_nanoseconds += nanoseconds_on(CLOCK_THREAD_CPUTIME_ID); }

ProcessorTime processor_time() {
  count_thread_time();
  return {static_cast<double>(nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID)) * 1e-9,
          static_cast<double>(serial_nanoseconds) * 1e-9};
}

}  // namespace levelmill
