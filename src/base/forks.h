// A forked child has the parent's memory but none of its other threads, so a lock that one held stays held.
// Each of these is called once for an object of static storage, and says whether it took effect.
#pragma once

#include <pthread.h>

#include <memory>

namespace levelmill {

// A child gets a new `kObject`. The old one may be half changed, so it is not destroyed.
template <auto& kObject>
bool renew_after_fork() noexcept {
  return pthread_atfork(nullptr, nullptr, [] { std::construct_at(&kObject); }) == 0;
}

// A fork waits for `kMutex`, so that a child gets what it guards whole. The child's mutex is a new one, since
// its thread does not count as the owner.
template <auto& kMutex>
bool lock_during_fork() noexcept {
  return pthread_atfork([] { kMutex.lock(); }, [] { kMutex.unlock(); }, [] { std::construct_at(&kMutex); }) ==
         0;
}

}  // namespace levelmill
