// Making one block, here or on another rank.
#pragma once

#include <functional>
#include <string>

#include "mill/cluster.h"
#include "mill/job.h"
#include "mill/scheduler.h"

namespace levelmill {

// `block` has its number and its stop flag. Its rows are reused where they have the set's schema.
void make_block(const JobSet& set, const Round& round, Block& block);

// What a rank must agree on with the root: the job, its seed, rules and model, and the program's version.
Digest job_digest(const Job& job);

std::string write_order(Digest job, size_t set, const Round& round, uint64_t number);
// Throws SystemError where the rank failed.
void read_reply(std::string_view reply, const JobSet& set, Block& block);

// Runs a rank other than the root. The job is read at the first order, so that only the root reports a bad
// one.
void serve_blocks(Cluster& cluster, const std::function<Job()>& read_job);

}  // namespace levelmill
