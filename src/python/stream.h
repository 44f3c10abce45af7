// Pieces that a task makes, a few ahead of their reader.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

#include "python/calls.h"
#include "python/task.h"

namespace levelmill::python {

class Stream {
 public:
  // What `produce` returns is the report.
  Stream(int threads, std::function<std::string(const Put&, Interrupt&)> produce);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { close(); }

  // Whether take() has its answer.
  bool wait_for(std::chrono::milliseconds time);
  // Nothing once all are taken; it then throws what `produce` threw.
  std::optional<Piece> take();
  // Once take() has given nothing.
  const std::string& report() const { return report_; }

  // Interrupts the task, and drops the pieces.
  void close();
  const Task& task() const { return task_; }

 private:
  void put(Piece piece);
  void end();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Piece> pieces_;
  bool ended_ = false;
  std::string report_;
  Task task_;  // last, since its work uses the rest
};

}  // namespace levelmill::python
