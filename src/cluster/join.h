#pragma once

#include <cstdlib>
#include <memory>

#include "mill/cluster.h"

namespace levelmill {

// The ranks that mpirun or srun started this program as; null where it runs alone. Each rank brings the
// threads of the calling arena. On the root, destroying it lets the others go.
std::unique_ptr<Cluster> join_cluster();

// Asked before MPI starts, which takes a third of a second.
inline bool started_as_a_rank() {
  return std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr || std::getenv("PMIX_RANK") != nullptr ||
         std::getenv("PMI_RANK") != nullptr;
}

}  // namespace levelmill
