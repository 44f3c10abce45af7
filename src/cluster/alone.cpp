// join_cluster() for a build without MPI.
#include "base/error.h"
#include "cluster/join.h"
#include "cluster/launch.h"

namespace levelmill {

std::unique_ptr<Cluster> join_cluster() {
  if (const Launch launch = read_launch(); launch.rank && launch.has_other_tasks()) {
    throw InputError(
        "this levelmill was built without MPI; start one task, or install libopenmpi-dev and build it again");
  }
  return nullptr;
}

}  // namespace levelmill
