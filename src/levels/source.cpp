#include "levels/source.h"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <utility>

namespace levelmill {
namespace {

using BatchWork = std::function<std::function<void()>(const Batch&)>;

// From `first` to the next empty batch. Says whether there was one.
bool run_until_pause(Batch first, const Source& source, const BatchWork& work) {
  struct Item {
    Batch batch;
    std::function<void()> finish;
  };
  using Token = std::shared_ptr<Item>;
  // No exception may cancel the pipeline: the batches before it must be finished, and oneTBB would leak those
  // after.
  std::exception_ptr source_failure;
  std::exception_ptr batch_failure;  // the first, in order
  std::atomic<bool> failed = false;
  std::optional<Batch> batch = std::move(first);
  bool started = false;
  const auto next = [&](tbb::flow_control& flow) -> Token {
    try {
      if (std::exchange(started, true)) batch = failed ? std::nullopt : source();
      if (batch && batch->size > 0) return std::make_shared<Item>(Item{std::move(*batch), {}});
    } catch (...) {
      source_failure = std::current_exception();
    }
    flow.stop();
    return nullptr;
  };
  const auto run = [&](Token item) {
    try {
      if (!failed) tbb::this_task_arena::isolate([&] { item->finish = work(item->batch); });
    } catch (...) {
      item->finish = [failure = std::current_exception()] { std::rethrow_exception(failure); };
    }
    return item;
  };
  const auto finish = [&](const Token& item) {
    try {
      if (!failed) item->finish();
    } catch (...) {
      batch_failure = std::current_exception();
      failed = true;
    }
  };
  tbb::parallel_pipeline(8 * static_cast<size_t>(tbb::this_task_arena::max_concurrency()),
                         tbb::make_filter<void, Token>(tbb::filter_mode::serial_in_order, next) &
                             tbb::make_filter<Token, Token>(tbb::filter_mode::parallel, run) &
                             tbb::make_filter<Token, void>(tbb::filter_mode::serial_in_order, finish));
  if (batch_failure) std::rethrow_exception(batch_failure);
  if (source_failure) std::rethrow_exception(source_failure);
  return batch.has_value();
}

}  // namespace

void for_each_batch(const Source& source, const BatchWork& work) {
  while (std::optional<Batch> first = source()) {
    if (!run_until_pause(std::move(*first), source, work)) return;
  }
}

void for_each_record(const Source& source, const std::function<void(Record&)>& visit) {
  while (const std::optional<Batch> batch = source()) {
    for (size_t i = 0; i < batch->size; ++i) {
      Record record = batch->record(i);
      visit(record);
    }
  }
}

}  // namespace levelmill
