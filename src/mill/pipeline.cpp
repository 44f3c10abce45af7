#include "mill/pipeline.h"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include "mill/blocks.h"

namespace levelmill {

Pipeline::Pipeline(const Job& job, Interrupt& interrupt, Cluster* cluster)
    : job_(job), job_digest_(job_digest(job)), interrupt_(interrupt), cluster_(cluster) {
  // Enough for the others to carry on while one block is slow.
  constexpr size_t kTicketsEachThread = 16;
  const int threads =
      tbb::this_task_arena::max_concurrency() + (cluster != nullptr ? cluster->remote_threads() : 0);
  tickets_.resize(kTicketsEachThread * threads);
}

void Pipeline::run(size_t set, Scheduler& scheduler, const Handlers& handlers) {
  while (!scheduler.finished()) {
    interrupt_.abandon_blocks_ = false;
    if (interrupt_.requested()) return;
    run_round(set, scheduler, handlers);
    if (cluster_ != nullptr) cluster_->abandon_orders();
  }
}

bool Pipeline::receive(Ticket& ticket, const JobSet& set) const {
  if (!ticket.reply) return true;
  while (ticket.reply->wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    if (interrupt_.abandon_blocks_) return false;
  }
  read_reply(ticket.reply->get(), set, ticket.block);
  return true;
}

void Pipeline::run_round(size_t set_index, Scheduler& scheduler, const Handlers& handlers) {
  const JobSet& set = *job_.sets[set_index];
  const Round round = scheduler.round();
  std::atomic<bool>& abandoned = interrupt_.abandon_blocks_;
  uint64_t next = round.next_block;

  const auto order = [&](tbb::flow_control& flow) -> Ticket* {
    if (abandoned || next == round.end_block) {
      flow.stop();
      return nullptr;
    }
    Ticket& ticket = tickets_[next % tickets_.size()];
    ticket.block.number = next++;
    ticket.block.stop = &abandoned;
    if (cluster_ != nullptr)
      ticket.reply = cluster_->try_send(write_order(job_digest_, set_index, round, ticket.block.number));
    return &ticket;
  };
  const auto make = [&](Ticket* ticket) {
    if (!ticket->reply && !abandoned)
      tbb::this_task_arena::isolate([&] { make_block(set, round, ticket->block); });
    return ticket;
  };
  const auto commit = [&](Ticket* ticket) {
    // A block that was cut short has seen the flag, so it is never committed.
    ticket->committed = !abandoned && receive(*ticket, set);
    if (!ticket->committed) return ticket;
    if (!scheduler.commit(ticket->block)) abandoned = true;
    ticket->after_write = handlers.committed(scheduler.state());
    return ticket;
  };
  const auto write = [&](Ticket* ticket) {
    if (!ticket->committed) return;
    handlers.write(ticket->block.rows);
    if (ticket->after_write) ticket->after_write();
  };
  constexpr tbb::filter_mode kInOrder = tbb::filter_mode::serial_in_order;
  tbb::parallel_pipeline(tickets_.size(),
                         tbb::make_filter<void, Ticket*>(kInOrder, order) &
                             tbb::make_filter<Ticket*, Ticket*>(tbb::filter_mode::parallel, make) &
                             tbb::make_filter<Ticket*, Ticket*>(kInOrder, commit) &
                             tbb::make_filter<Ticket*, void>(kInOrder, write));
}

}  // namespace levelmill
