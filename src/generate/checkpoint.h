// What an unfinished run leaves beside its output, so that another can carry on from there.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mill/scheduler.h"
#include "pack/writer.h"

namespace levelmill {

struct Checkpoint {
  PackHeader run;
  std::vector<Outcome> finished_sets;
  SchedulerState scheduler;  // of the next set
  // Of each finished set and the next. They lie in the unfinished pack.
  std::vector<std::vector<StoredChunk>> chunks;
  Rows pending;  // the next set's rows after its chunks
};

// Replaces the file at one stroke.
void save_checkpoint(const std::string& path, const Checkpoint& checkpoint);

// None where the file is missing or damaged. Throws InputError where it is of another run than `run`.
std::optional<Checkpoint> load_checkpoint(const std::string& path, const Job& job, const PackHeader& run,
                                          const std::string& output);

// What differs between two runs, such as "the seed"; or nothing.
std::string run_difference(const PackHeader& a, const PackHeader& b);

}  // namespace levelmill
