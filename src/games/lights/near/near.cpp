#include "games/lights/near/near.h"

#include <fmt/format.h>

#include <condition_variable>
#include <deque>

#include "base/text.h"
#include "games/lights/near/nearest_first.h"

namespace levelmill::lights {
namespace {

// The search keeps its levels in memory.
constexpr uint64_t kMostNearLevels = 1'000'000;
constexpr uint64_t kMostCandidatesOfAll = 1 << 24;

// One search makes the blocks in turn, on whichever thread first needs the next, and they are kept. So a
// block is still a function of its number alone.
class NearGenerator final : public Generator {
 public:
  explicit NearGenerator(std::unique_ptr<BoardGenerator> ordinary)
      : ordinary_(std::move(ordinary)), plan_(ordinary_->plan()) {
    if (!plan_.enumeration_blocks) plan_.enumeration_size = UINT32_MAX;
    plan_.enumeration_blocks = UINT32_MAX;
    plan_.nearest_first = true;
    plan_.advice = "the search found no more, though it is not proven that none is left; " + plan_.advice;
  }

  const Plan& plan() const override { return plan_; }
  void sample(Block& block, std::span<const Aim> /*aims*/) const override { enumerate(block); }

  void enumerate(Block& block) const override {
    std::unique_lock lock(mutex_);
    while (block.number >= blocks_.size()) {
      if (ended_ || (block.stop != nullptr && *block.stop)) return;
      if (searching_) {
        searched_.wait(lock);
      } else {
        search_on(block.stop, lock);
      }
    }
    const Block& made = blocks_[block.number];
    block.rows.append(made.rows, 0, made.rows.size());
    block.tally = made.tally;
  }

 private:
  // A search that is stopped or fails is lost. A new one makes the same blocks again.
  void search_on(const std::atomic<bool>* stop, std::unique_lock<std::mutex>& lock) const {
    std::unique_ptr<NearestFirst> search = std::move(search_);
    searching_ = true;
    lock.unlock();
    std::optional<Block> block;
    std::exception_ptr failure;
    try {
      if (!search) search = std::make_unique<NearestFirst>(*ordinary_, plan_);
      block = search->next_block(stop);
    } catch (const SearchStopped&) {
      search = nullptr;
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    searching_ = false;
    searched_.notify_all();
    if (failure) std::rethrow_exception(failure);
    if (!block) return;
    ended_ = block->tally.proposed == 0;
    if (ended_) return;
    if (block->number == blocks_.size()) blocks_.push_back(std::move(*block));
    search_ = std::move(search);
  }

  std::unique_ptr<BoardGenerator> ordinary_;
  Plan plan_;

  mutable std::mutex mutex_;
  mutable std::condition_variable searched_;
  mutable std::unique_ptr<NearestFirst> search_;
  mutable std::deque<Block> blocks_;
  mutable bool searching_ = false;
  mutable bool ended_ = false;
};

}  // namespace

std::unique_ptr<Generator> with_near(const Field& set, std::unique_ptr<BoardGenerator> ordinary) {
  if (ordinary->spec().near.empty()) return ordinary;
  const Plan& plan = ordinary->plan();
  const std::optional<uint64_t> count = ordinary->request().count;
  if (count > kMostNearLevels)
    set["count"].fail(fmt::format("with `near`, the limit is {}", with_commas(kMostNearLevels)));
  if (!count && plan.impossible.empty() &&
      (!plan.enumeration_blocks || plan.enumeration_size > kMostCandidatesOfAll))
    set["count"].fail("\"all\" is too many to put in order of distance from `near`; give a number");
  return std::make_unique<NearGenerator>(std::move(ordinary));
}

}  // namespace levelmill::lights
