#include "base/machine.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <map>

namespace levelmill {
namespace {

CgroupLimits limits_with(const std::map<std::string, std::string>& files) {
  const std::filesystem::path root = testing::TempDir() + "cgroups-" + std::to_string(getpid());
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text << '\n';
  }
  const CgroupLimits limits = read_cgroup_limits(root);
  std::filesystem::remove_all(root);
  return limits;
}

const std::string kUnifiedMount =
    "30 23 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate";

TEST(Cgroups, TheTightestAncestorCounts) {
  const CgroupLimits limits = limits_with({{"proc/self/cgroup", "0::/job/step/task"},
                                           {"proc/self/mountinfo", kUnifiedMount},
                                           {"sys/fs/cgroup/job/memory.max", "1000"},
                                           {"sys/fs/cgroup/job/cpu.max", "max 100000"},
                                           {"sys/fs/cgroup/job/step/memory.max", "2000"},
                                           {"sys/fs/cgroup/job/step/cpu.max", "250000 100000"},
                                           {"sys/fs/cgroup/job/step/task/memory.max", "max"},
                                           {"sys/fs/cgroup/other/memory.max", "10"}});
  EXPECT_EQ(limits.memory_bytes, 1000);
  EXPECT_EQ(limits.cores, 3);
}

TEST(Cgroups, AContainerSeesItsGroupAsTheRoot) {
  const CgroupLimits limits = limits_with({{"proc/self/cgroup", "0::/"},
                                           {"proc/self/mountinfo", kUnifiedMount},
                                           {"sys/fs/cgroup/memory.max", "4096"},
                                           {"sys/fs/cgroup/memory.high", "3000"},
                                           {"sys/fs/cgroup/cpu.max", "10000 100000"}});
  EXPECT_EQ(limits.memory_bytes, 3000);
  EXPECT_EQ(limits.cores, 1);
}

TEST(Cgroups, VersionOneMountsEachControllerApart) {
  const CgroupLimits limits =
      limits_with({{"proc/self/cgroup", "4:memory:/box/7/inner\n3:cpu,cpuacct:/batch\n0::/"},
                   {"proc/self/mountinfo",
                    "40 36 0:36 /box/7 /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n"
                    "41 36 0:37 / /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct"},
                   {"sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712"},
                   {"sys/fs/cgroup/memory/inner/memory.limit_in_bytes", "5000"},
                   {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1"},
                   {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000"},
                   {"sys/fs/cgroup/cpu,cpuacct/batch/cpu.cfs_quota_us", "200000"},
                   {"sys/fs/cgroup/cpu,cpuacct/batch/cpu.cfs_period_us", "100000"}});
  EXPECT_EQ(limits.memory_bytes, 5000);
  EXPECT_EQ(limits.cores, 2);
}

TEST(Cgroups, WithNoneThereIsNoLimit) {
  const CgroupLimits limits = limits_with({{"proc/self/cgroup", "0::/"}});
  EXPECT_FALSE(limits.memory_bytes);
  EXPECT_FALSE(limits.cores);
}

}  // namespace
}  // namespace levelmill
