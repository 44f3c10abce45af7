#include "python/task.h"

#include <tbb/task_arena.h>

#include "base/machine.h"
#include "mill/pipeline.h"

namespace levelmill::python {

Task::Task(int threads, std::function<void(Interrupt&)> work) : interrupt_(std::make_unique<Interrupt>()) {
  static const int usable = usable_threads();
  threads = threads == 0 ? usable : std::min(threads, usable);
  end_ = std::async(std::launch::async, [this, threads, work = std::move(work)] {
    tbb::task_arena(threads).execute([&] { work(*interrupt_); });
  });
}

Task::~Task() {
  interrupt();
  end_.wait();
}

bool Task::wait_for(std::chrono::milliseconds time) const {
  return end_.wait_for(time) == std::future_status::ready;
}

void Task::interrupt() { interrupt_->request(); }

}  // namespace levelmill::python
