// What the environment says of how this process was started. It is read before MPI starts, which takes a
// third of a second.
#pragma once

#include <cstdint>
#include <optional>

namespace levelmill {

struct Launch {
  std::optional<int64_t> rank;   // where mpirun, or srun with PMI, started it
  std::optional<int64_t> tasks;  // how many were started together, where the launcher says

  bool has_other_tasks() const { return rank > 0 || tasks > 1; }
  bool may_have_other_ranks() const { return rank && (has_other_tasks() || !tasks); }
  // Plain srun starts copies that cannot reach each other.
  bool is_lone_copy() const { return !rank && has_other_tasks(); }
};

Launch read_launch();

}  // namespace levelmill
