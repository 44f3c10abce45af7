#include "mill/pipeline.h"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <mutex>

#include "base/serial_time.h"
#include "mill/blocks.h"

namespace levelmill {

// The stages of one round. Each takes a ticket from the one before.
class Pipeline::Stages {
 public:
  Stages(Pipeline& pipeline, size_t set_index, Scheduler& scheduler, const Handlers& handlers)
      : pipeline_(pipeline),
        set_index_(set_index),
        set_(*pipeline.job_.sets[set_index]),
        scheduler_(scheduler),
        handlers_(handlers),
        abandoned_(pipeline.interrupt_.abandon_blocks_),
        next_(scheduler.round().next_block),
        latest_(std::make_shared<const Round>(scheduler.round())) {
    for (Ticket& ticket : pipeline.tickets_) idle_.push_back(&ticket);
  }

  void run() {
    const auto first = [this](tbb::flow_control& flow) {
      const TimedAs timed(Sharing::serial);
      Ticket* ticket = order();
      if (ticket == nullptr) flow.stop();
      return ticket;
    };
    const auto last = [this](Ticket* ticket) {
      const TimedAs timed(Sharing::serial);
      write(*ticket);
    };
    auto made = tbb::make_filter<void, Ticket*>(kInOrder, first) & stage(Sharing::parallel, &Stages::make);
    if (pipeline_.cluster_ != nullptr)
      made = made & stage(Sharing::serial, &Stages::await_reply) & stage(Sharing::parallel, &Stages::unpack);
    const TimedAs timed(Sharing::parallel);
    tbb::parallel_pipeline(pipeline_.tickets_.size(), made & stage(Sharing::serial, &Stages::commit) &
                                                          stage(Sharing::parallel, &Stages::finish) &
                                                          tbb::make_filter<Ticket*, void>(kInOrder, last));
  }

 private:
  static constexpr tbb::filter_mode kInOrder = tbb::filter_mode::serial_in_order;

  tbb::filter<Ticket*, Ticket*> stage(Sharing sharing, void (Stages::*step)(Ticket&)) {
    const tbb::filter_mode mode = sharing == Sharing::serial ? kInOrder : tbb::filter_mode::parallel;
    return tbb::make_filter<Ticket*, Ticket*>(mode, [this, sharing, step](Ticket* ticket) {
      const TimedAs timed(sharing);
      (this->*step)(*ticket);
      return ticket;
    });
  }

  Ticket* order() {
    std::unique_lock lock(mutex_);
    if (abandoned_ || next_ == latest_->end_block) return nullptr;
    Ticket& ticket = *idle_.back();
    idle_.pop_back();
    ticket.round = latest_;
    ticket.block.number = next_++;
    lock.unlock();
    ticket.block.stop = &abandoned_;
    if (pipeline_.cluster_ != nullptr) {
      ticket.reply = pipeline_.cluster_->try_send(
          write_order(pipeline_.job_digest_, set_index_, *ticket.round, ticket.block.number));
    }
    return &ticket;
  }

  void make(Ticket& ticket) {
    if (ticket.reply || abandoned_) return;
    tbb::this_task_arena::isolate([&] { make_block(set_, *ticket.round, ticket.block); });
    if (!abandoned_) scheduler_.prepare(ticket.block, ticket.admission);
  }

  void await_reply(Ticket& ticket) {
    while (ticket.reply && !abandoned_ &&
           ticket.reply->wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    }
  }

  void unpack(Ticket& ticket) {
    if (!ticket.reply || abandoned_) return;
    read_reply(ticket.reply->get(), set_, ticket.block);
    scheduler_.prepare(ticket.block, ticket.admission);
  }

  void commit(Ticket& ticket) {
    // A block that was cut short has seen the flag, so it is never committed.
    ticket.committed = !abandoned_;
    if (!ticket.committed) return;
    const bool goes_on = scheduler_.commit(ticket.block, ticket.admission);
    if (!goes_on || !pass_on_aims()) abandoned_ = true;
    ticket.after_write = handlers_.committed(scheduler_.state());
  }

  // Lets the blocks still to be ordered know of new aims. Says whether the next block has the right ones.
  bool pass_on_aims() {
    const Round& round = scheduler_.round();
    const std::lock_guard lock(mutex_);
    if (round.next_aims_from != Round::kNever && round.next_aims_from != latest_->next_aims_from) {
      latest_ = std::make_shared<const Round>(round);
      if (next_ > round.next_aims_from) first_stale_ = std::min(first_stale_, round.next_aims_from);
    }
    return round.next_block < first_stale_;
  }

  void finish(Ticket& ticket) {
    if (!ticket.committed) return;
    ticket.admission.apply(ticket.block.rows);
    tbb::this_task_arena::isolate([&] { handlers_.finish(ticket.block.rows); });
  }

  void write(Ticket& ticket) {
    if (ticket.committed) {
      handlers_.write(ticket.block.rows);
      if (ticket.after_write) ticket.after_write();
    }
    const std::lock_guard lock(mutex_);
    idle_.push_back(&ticket);
  }

  Pipeline& pipeline_;
  size_t set_index_;
  const JobSet& set_;
  Scheduler& scheduler_;
  const Handlers& handlers_;
  std::atomic<bool>& abandoned_;
  uint64_t first_stale_ = Round::kNever;  // the first block that was ordered before its aims were known

  std::mutex mutex_;
  uint64_t next_;
  std::shared_ptr<const Round> latest_;
  std::vector<Ticket*> idle_;  // the last one used is the next, since its rows are still in the cache
};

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
    Stages(*this, set, scheduler, handlers).run();
    if (cluster_ != nullptr) cluster_->abandon_orders();
  }
}

}  // namespace levelmill
