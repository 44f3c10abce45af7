// What a forked child gets of the locks that the parent's other threads hold.
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <future>
#include <thread>

#include "base/forks.h"
#include "pack/hdf5.h"

namespace levelmill {
namespace {

template <class Check>
bool holds_in_a_child(Check check) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);  // so that a child that hangs does not outlive the test
    _exit(check() ? 0 : 1);
  }
  int status = -1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

TEST(Fork, WaitsForTheThreadThatIsInHdf5) {
  std::promise<void> entered;
  std::atomic<bool> finished = false;
  const std::jthread reader([&] {
    const h5::Access access;
    entered.set_value();
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    finished = true;
  });
  entered.get_future().wait();
  EXPECT_TRUE(holds_in_a_child([&] {
    const h5::Access access;
    return finished.load();
  }));
  std::jthread([] { const h5::Access in_the_parent; }).join();
}

std::mutex renewed_mutex;

TEST(Fork, GivesTheChildARenewedObject) {
  ASSERT_TRUE(renew_after_fork<renewed_mutex>());
  const std::lock_guard lock(renewed_mutex);
  EXPECT_TRUE(holds_in_a_child([] { return renewed_mutex.try_lock(); }));
}

}  // namespace
}  // namespace levelmill
