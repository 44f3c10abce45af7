#pragma once

#include <memory>

#include "mill/cluster.h"

namespace levelmill {

// The ranks that mpirun or srun started this program as; null where it runs alone. Each rank brings the
// threads of the calling arena. On the root, destroying it lets the others go.
std::unique_ptr<Cluster> join_cluster();

}  // namespace levelmill
