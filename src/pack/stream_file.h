// A new file that is written almost wholly at its end, at the disk's speed and at little cost in processor
// time.
//
// Its end is gathered in segments. A thread of its own writes each full one past the page cache, and asks
// the disk to make them durable whenever it has caught up, so that the final sync has little left to do.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

#include "base/file.h"

namespace levelmill {

// For one thread at a time. A system call that fails throws only in the constructor: after a later one
// nothing more is written, and failure() tells of it.
class StreamFile {
 public:
  explicit StreamFile(const std::string& path);
  StreamFile(const StreamFile&) = delete;
  StreamFile& operator=(const StreamFile&) = delete;
  ~StreamFile();

  uint64_t size() const { return size_; }
  // Gaps, and what lies past the end, are zeros. Both are slow for bytes before the last segment.
  void write_at(uint64_t offset, std::span<const uint8_t> bytes);
  void read_at(uint64_t offset, std::span<uint8_t> bytes);

  // Afterwards, whoever opens the file finds all that was written, and can sync it.
  void flush();
  // Flushes, and cuts or pads the file to `size`. Nothing is written afterwards.
  void finish(uint64_t size);
  // The errno of the first call that failed, or 0.
  int failure() const { return failure_; }

 private:
  struct Segment;
  struct Full {
    std::unique_ptr<Segment> segment;
    uint64_t offset;
  };

  void send_tail();
  void wait_until_sent();
  void run_sender();
  void end_sender();
  void write_plainly(uint64_t offset, std::span<const uint8_t> bytes);
  void fail(int code);

  File plain_;
  File direct_;
  std::atomic<int> failure_ = 0;
  uint64_t size_ = 0;
  uint64_t tail_offset_ = 0;
  std::unique_ptr<Segment> tail_;  // holds the bytes from tail_offset_ to size_

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Full> full_;  // the first stays here while it is written
  std::vector<std::unique_ptr<Segment>> spare_;
  bool ending_ = false;
  std::thread sender_;  // started by the first full segment
};

}  // namespace levelmill
