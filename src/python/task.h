// Work on a thread of its own, so that Python's thread stays free to notice Ctrl-C.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <memory>

namespace levelmill {
class Interrupt;
}

namespace levelmill::python {

class Task {
 public:
  // It uses at most `threads`, and with 0 all that the process may.
  Task(int threads, std::function<void(Interrupt&)> work);
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;
  // Interrupts the work, and waits for it.
  ~Task();

  // Whether it has ended.
  bool wait_for(std::chrono::milliseconds time) const;
  // Waits, and throws what the work threw.
  void finish() const { end_.get(); }
  void interrupt();

 private:
  std::unique_ptr<Interrupt> interrupt_;
  std::shared_future<void> end_;
};

}  // namespace levelmill::python
