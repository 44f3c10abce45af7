#include "generate/run.h"

#include <filesystem>

#include "tests/mill/support.h"
#include "tests/support/helpers.h"

namespace levelmill {
namespace {

TEST(Run, AWrongSetLeavesTheOldPackAndNothingElse) {
  namespace fs = std::filesystem;
  std::string folder = testing::TempDir() + "levelmill-XXXXXX";
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  const std::string pack = folder + "/pack.h5";
  std::ofstream(pack) << "old";
  const Job job = test::job_from(
      "set = [{name = 'right', game = 'chain', count = 50, size = [4, 4]},"
      "       {name = 'wrong', game = 'chain', count = 50, size = [4, 4]}]");
  test::make_wrong(*job.sets[1], [](RowWriter row) { ++row["solutions"][0]; });
  Interrupt never;
  EXPECT_THROW(run_job(job, {.output = pack, .force = true}, never), InternalError);
  EXPECT_EQ(fs::file_size(pack), 3U);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
  fs::remove_all(folder);
}

}  // namespace
}  // namespace levelmill
