// What this process may use of the machine. A container or a scheduler limits that through control groups.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace levelmill {

struct CgroupLimits {
  std::optional<uint64_t> memory_bytes;
  std::optional<uint64_t> cores;  // the processor quota, rounded up
};

// The tightest limits on this process's control groups and on their ancestors, of version 1 or 2. `root` is
// where /proc and the mount points lie.
CgroupLimits read_cgroup_limits(const std::filesystem::path& root = "/");

// The machine's memory, or the control groups' limit where that is less.
uint64_t usable_memory_bytes();
// The cores that the process is bound to, or its quota where that is less.
int usable_threads();

}  // namespace levelmill
