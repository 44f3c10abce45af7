#include "pack/stream_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/serial_time.h"
#include "pack/shared_copy.h"

namespace levelmill {
namespace {

constexpr size_t kSegmentBytes = 2 << 20;  // one huge page, which the kernel pins at one stroke
constexpr size_t kMostWaitingSegments = 16;
constexpr size_t kSegmentsForEachSync = 4;

}  // namespace

struct alignas(kSegmentBytes) StreamFile::Segment {
  uint8_t bytes[kSegmentBytes];
};

StreamFile::StreamFile(const std::string& path)
    : plain_(path, O_RDWR | O_CREAT | O_TRUNC),
      direct_(path, O_WRONLY),
      tail_(std::make_unique_for_overwrite<Segment>()) {
  // Where the file system refuses, the segments go through the page cache.
  fcntl(direct_.descriptor(), F_SETFL, O_DIRECT);
}

StreamFile::~StreamFile() { end_sender(); }

void StreamFile::end_sender() {
  if (!sender_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    ending_ = true;
  }
  changed_.notify_all();
  sender_.join();
}

void StreamFile::write_at(uint64_t offset, std::span<const uint8_t> bytes) {
  if (offset < tail_offset_) {
    const size_t before_tail = std::min<uint64_t>(bytes.size(), tail_offset_ - offset);
    wait_until_sent();
    write_plainly(offset, bytes.first(before_tail));
    offset += before_tail;
    bytes = bytes.subspan(before_tail);
  }
  while (!bytes.empty()) {
    const uint64_t start = std::min(offset, tail_offset_ + kSegmentBytes);
    if (start > size_) std::fill_n(tail_->bytes + (size_ - tail_offset_), start - size_, 0);
    const size_t count = std::min<uint64_t>(bytes.size(), tail_offset_ + kSegmentBytes - start);
    const Copy copy{bytes.first(count), tail_->bytes + (start - tail_offset_)};
    copy_on_all_cores({&copy, 1});
    size_ = std::max(size_, start + count);
    offset += count;
    bytes = bytes.subspan(count);
    if (!bytes.empty()) send_tail();
  }
}

void StreamFile::read_at(uint64_t offset, std::span<uint8_t> bytes) {
  flush();
  std::ranges::fill(bytes, 0);
  if (pread(plain_.descriptor(), bytes.data(), bytes.size(), static_cast<off_t>(offset)) < 0) fail(errno);
}

void StreamFile::flush() {
  wait_until_sent();
  write_plainly(tail_offset_, {tail_->bytes, size_ - tail_offset_});
}

void StreamFile::finish(uint64_t size) {
  flush();
  end_sender();  // a sync of its own may still fail
  if (size != size_ && ftruncate(plain_.descriptor(), static_cast<off_t>(size)) != 0) fail(errno);
}

void StreamFile::send_tail() {
  if (!sender_.joinable()) sender_ = std::thread([this] { run_sender(); });
  std::unique_lock lock(mutex_);
  full_.push_back({std::move(tail_), tail_offset_});
  tail_offset_ += kSegmentBytes;
  changed_.notify_all();
  changed_.wait(lock, [this] { return full_.size() < kMostWaitingSegments; });
  if (spare_.empty()) {
    tail_ = std::make_unique_for_overwrite<Segment>();
    madvise(tail_->bytes, kSegmentBytes, MADV_HUGEPAGE);
  } else {
    tail_ = std::move(spare_.back());
    spare_.pop_back();
  }
}

void StreamFile::wait_until_sent() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return full_.empty(); });
}

void StreamFile::run_sender() {
  size_t unsynced = 0;
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return ending_ || !full_.empty(); });
    if (ending_) return;
    const TimedAs timed(Sharing::serial);
    const std::span<const uint8_t> bytes = full_.front().segment->bytes;
    const uint64_t offset = full_.front().offset;
    lock.unlock();
    // Whatever stops a direct write, a plain one either gets past it or gives the true reason.
    if (failure_ == 0 && pwrite(direct_.descriptor(), bytes.data(), bytes.size(),
                                static_cast<off_t>(offset)) != std::ssize(bytes)) {
      write_plainly(offset, bytes);
    }
    lock.lock();
    spare_.push_back(std::move(full_.front().segment));
    full_.pop_front();
    changed_.notify_all();
    if (++unsynced < kSegmentsForEachSync || !full_.empty()) continue;
    unsynced = 0;
    lock.unlock();
    if (fdatasync(direct_.descriptor()) != 0) fail(errno);
    lock.lock();
  }
}

void StreamFile::write_plainly(uint64_t offset, std::span<const uint8_t> bytes) {
  while (!bytes.empty() && failure_ == 0) {
    const ssize_t written =
        pwrite(plain_.descriptor(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (written < 0 && errno != EINTR) fail(errno);
    if (written <= 0) continue;
    bytes = bytes.subspan(written);
    offset += written;
  }
}

void StreamFile::fail(int code) {
  int none = 0;
  failure_.compare_exchange_strong(none, code);
}

}  // namespace levelmill
