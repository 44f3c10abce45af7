#include "mill/blocks.h"

#include <tbb/collaborative_call_once.h>

#include "base/version.h"
#include "mill/archive.h"

namespace levelmill {
namespace {

void clear(const JobSet& set, Block& block) {
  if (block.rows.schema() != set.schema) block.rows = Rows(set.schema);
  block.rows.resize(0);
  block.tally = {};
  block.weight = 1;
}

}  // namespace

void make_block(const JobSet& set, const Round& round, Block& block) {
  clear(set, block);
  if (round.stage == Stage::enumeration) {
    set.generator->enumerate(block);
  } else {
    set.generator->sample(block, round.aims_of(block.number));
  }
}

Digest job_digest(const Job& job) {
  return Hasher()
      .add(program_version())
      .add(int64_t{kArchiveLayout})
      .add(job.text)
      .add(job.seed)
      .add(job.rules_digest())
      .add(job.model_digest())
      .digest();
}

std::string write_order(Digest job, size_t set, const Round& round, uint64_t number) {
  Packer order;
  order(job, set, round, number);
  return order.take();
}

void read_reply(std::string_view reply, const JobSet& set, Block& block) {
  Unpacker unpack(reply);
  std::string failure;
  unpack(failure);
  if (!failure.empty()) throw SystemError("another rank failed: " + failure);
  clear(set, block);
  unpack(block.tally, block.weight, block.rows);
}

void serve_blocks(Cluster& cluster, const std::function<Job()>& read_job) {
  tbb::collaborative_once_flag once;
  Job job;
  Digest own_digest;
  cluster.serve([&](std::string_view order, const std::atomic<bool>& abandoned) {
    Packer reply;
    try {
      tbb::collaborative_call_once(once, [&] {
        job = read_job();
        own_digest = job_digest(job);
      });
      Unpacker unpack(order);
      Digest digest;
      unpack(digest);
      if (digest != own_digest) throw SystemError("its job, rules, model or program differs from rank 0's");
      size_t set = 0;
      Round round;
      Block block{.stop = &abandoned};
      unpack(set, round, block.number);
      if (!abandoned) make_block(*job.sets[set], round, block);
      reply(std::string(), block.tally, block.weight, block.rows);
    } catch (const std::exception& error) {
      reply(std::string(error.what()));
    }
    return reply.take();
  });
}

}  // namespace levelmill
