#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/serial_time.h"

namespace levelmill {

struct Copy {
  std::span<const uint8_t> from;
  uint8_t* to;
};

// From a serial stage. Each core takes the same part of every copy; a little is copied by the caller alone.
inline void copy_on_all_cores(std::span<const Copy> copies) {
  constexpr size_t kTaskBytes = 32 << 10;
  size_t total = 0;
  for (const Copy& copy : copies) total += copy.from.size();
  const size_t tasks = std::max<size_t>(total / kTaskBytes, 1);
  share_among_cores(tasks, [&](size_t task) {
    for (const auto& [from, to] : copies) {
      const size_t first = from.size() * task / tasks;
      std::copy(from.data() + first, from.data() + from.size() * (task + 1) / tasks, to + first);
    }
  });
}

}  // namespace levelmill
