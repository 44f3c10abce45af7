// join_cluster() for a build without MPI.
#include "base/error.h"
#include "cluster/join.h"

namespace levelmill {

std::unique_ptr<Cluster> join_cluster() {
  if (started_as_a_rank())
    throw InputError("this levelmill was built without MPI; install libopenmpi-dev and build it again");
  return nullptr;
}

}  // namespace levelmill
