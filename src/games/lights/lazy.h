#pragma once

#include <atomic>
#include <memory>

namespace levelmill::lights {

// A value made on first use, with no lock: threads that race each make one, and all use the first. So none
// waits past its own budget, and a maker that throws leaves it for the next.
template <class T>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy&) = delete;
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() { delete value_.load(); }

  template <class... Arguments>
  const T& get(Arguments&&... arguments) const {
    const T* value = value_.load();
    if (value != nullptr) return *value;
    auto made = std::make_unique<const T>(std::forward<Arguments>(arguments)...);
    return value_.compare_exchange_strong(value, made.get()) ? *made.release() : *value;
  }

 private:
  mutable std::atomic<const T*> value_ = nullptr;
};

}  // namespace levelmill::lights
