#include "pack/stream_file.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "base/random.h"

namespace levelmill {
namespace {

TEST(StreamFile, HoldsWhatAPlainFileWould) {
  const std::string path = testing::TempDir() + "levelmill-stream-" + std::to_string(getpid());
  const auto content = [&] { return (std::ostringstream() << std::ifstream(path).rdbuf()).str(); };
  StreamFile file(path);
  std::string expected;
  Random random(5);
  for (int step = 1; step <= 60; ++step) {
    // Mostly at the end; else anywhere before it, or after a gap that may pass a whole segment.
    size_t offset = expected.size();
    if (step % 3 == 0) offset = random.below(offset);
    if (step % 7 == 0) offset += step == 28 ? 5 << 20 : random.below(5000);
    const std::vector<uint8_t> bytes(1 + random.below(600'000), static_cast<uint8_t>(step));
    file.write_at(offset, bytes);
    expected.resize(std::max(expected.size(), offset + bytes.size()));
    std::ranges::copy(bytes, expected.begin() + static_cast<ptrdiff_t>(offset));
    ASSERT_EQ(file.size(), expected.size());
    if (step % 25 != 0) continue;
    std::vector<uint8_t> read(bytes.size());
    file.read_at(offset, read);
    ASSERT_TRUE(read == bytes);
    ASSERT_TRUE(content() == expected);
  }
  expected.resize(expected.size() + 10);
  file.finish(expected.size());
  EXPECT_EQ(file.failure(), 0);
  EXPECT_TRUE(content() == expected);
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace levelmill
