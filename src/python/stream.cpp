#include "python/stream.h"

namespace levelmill::python {

Stream::Stream(int threads, std::function<std::string(const Put&, Interrupt&)> produce)
    : task_(threads, [this, produce = std::move(produce)](Interrupt& interrupt) {
        const std::unique_ptr<Stream, void (*)(Stream*)> ending(this, [](Stream* stream) { stream->end(); });
        report_ = produce([this](Piece piece) { put(std::move(piece)); }, interrupt);
      }) {}

bool Stream::wait_for(std::chrono::milliseconds time) {
  std::unique_lock lock(mutex_);
  return changed_.wait_for(lock, time, [this] { return ended_ || !pieces_.empty(); });
}

std::optional<Piece> Stream::take() {
  if (const std::lock_guard lock(mutex_); !pieces_.empty()) {
    Piece piece = std::move(pieces_.front());
    pieces_.pop_front();
    changed_.notify_all();
    return piece;
  }
  task_.finish();
  return std::nullopt;
}

void Stream::close() {
  task_.interrupt();
  end();
  const std::lock_guard lock(mutex_);
  pieces_.clear();
}

void Stream::put(Piece piece) {
  constexpr size_t kMostAhead = 4;
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return ended_ || pieces_.size() < kMostAhead; });
  if (!ended_) pieces_.push_back(std::move(piece));
  changed_.notify_all();
}

void Stream::end() {
  const std::lock_guard lock(mutex_);
  ended_ = true;
  changed_.notify_all();
}

}  // namespace levelmill::python
