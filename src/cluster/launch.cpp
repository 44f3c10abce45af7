#include "cluster/launch.h"

#include <cstdlib>
#include <initializer_list>

namespace levelmill {
namespace {

std::optional<int64_t> first_of_variables(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const char* value = std::getenv(name)) return std::strtoll(value, nullptr, 10);
  }
  return std::nullopt;
}

}  // namespace

Launch read_launch() {
  // Not SLURM_NTASKS: the one process of a batch script has that too.
  return {first_of_variables({"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"}),
          first_of_variables({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"})};
}

}  // namespace levelmill
