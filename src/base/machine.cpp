#include "base/machine.h"

#include <tbb/info.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace levelmill {
namespace {

using std::filesystem::path;

std::vector<std::string> parts_of(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

// The group of each controller, from lines of "ID:CONTROLLERS:GROUP". That of version 2 is under "".
std::map<std::string, path> own_cgroups(const path& root) {
  std::map<std::string, path> groups;
  std::ifstream file(root / "proc/self/cgroup");
  for (std::string id, controllers, group;
       std::getline(file, id, ':') && std::getline(file, controllers, ':') && std::getline(file, group);) {
    for (const std::string& controller : parts_of(controllers + ',', ',')) groups[controller] = group;
  }
  return groups;
}

// The folders of this process's groups and of their ancestors, as far up as they are mounted.
std::vector<path> cgroup_folders(const path& root) {
  const std::map<std::string, path> groups = own_cgroups(root);
  std::vector<path> folders;
  std::ifstream file(root / "proc/self/mountinfo");
  // "ID PARENT DEVICE MOUNTED_GROUP MOUNT_POINT ... - TYPE SOURCE OPTIONS"
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string> words = parts_of(line, ' ');
    if (words.size() < 10 || !words[words.size() - 3].starts_with("cgroup")) continue;
    for (const std::string& controller :
         parts_of(words[words.size() - 3] == "cgroup2" ? "," : words.back(), ',')) {
      const auto group = groups.find(controller);
      if (group == groups.end()) continue;
      folders.push_back(root / path(words[4]).relative_path());
      for (const path& name : group->second.lexically_relative(words[3])) {
        if (name == "..") break;  // outside what is mounted
        folders.push_back(folders.back() / name);
      }
    }
  }
  return folders;
}

// None for a missing file, and for "max" and -1, which mean no limit.
std::optional<uint64_t> read_limit(std::istream& file) {
  int64_t number = 0;
  return file >> number && number > 0 ? std::optional<uint64_t>(number) : std::nullopt;
}

void tighten(std::optional<uint64_t>& limit, std::optional<uint64_t> other) {
  if (other) limit = std::min(limit.value_or(*other), *other);
}

// The two may be one file.
std::optional<uint64_t> read_cores(std::istream& quota_file, std::istream& period_file) {
  const std::optional<uint64_t> quota = read_limit(quota_file);
  const std::optional<uint64_t> period = read_limit(period_file);
  return quota && period ? std::optional((*quota - 1) / *period + 1) : std::nullopt;
}

const CgroupLimits& own_limits() {
  static const CgroupLimits limits = read_cgroup_limits();
  return limits;
}

}  // namespace

CgroupLimits read_cgroup_limits(const path& root) {
  CgroupLimits limits;
  for (const path& folder : cgroup_folders(root)) {
    for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
      std::ifstream file(folder / name);
      tighten(limits.memory_bytes, read_limit(file));
    }
    std::ifstream both(folder / "cpu.max");
    tighten(limits.cores, read_cores(both, both));
    std::ifstream quota(folder / "cpu.cfs_quota_us");
    std::ifstream period(folder / "cpu.cfs_period_us");
    tighten(limits.cores, read_cores(quota, period));
  }
  return limits;
}

uint64_t usable_memory_bytes() {
  const uint64_t installed =
      static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
  return std::min(installed, own_limits().memory_bytes.value_or(installed));
}

int usable_threads() {
  const auto bound_to = static_cast<uint64_t>(tbb::info::default_concurrency());
  return static_cast<int>(std::min(bound_to, own_limits().cores.value_or(bound_to)));
}

}  // namespace levelmill
