#include "games/chain/sweep.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cassert>
#include <functional>
#include <vector>

#include "base/multiword.h"
#include "base/open_table.h"

namespace levelmill::chain {

using kernels::chain::Stages;
using kernels::chain::State;

// The states of one stage, each with its number of ways.
class Sweep::Layer {
 public:
  virtual ~Layer() = default;
  virtual uint64_t size() const = 0;
  virtual size_t bytes_per_state() const = 0;
  virtual Count ways() const = 0;
  // A copy with wider numbers, where the next stage could overflow these.
  virtual std::unique_ptr<Layer> widened() const = 0;
  // Becomes the next stage's layer. False where the budget ended, or it came to hold more than `room` states.
  virtual bool advance(const Stages& stages, int stage, Budget& budget, uint64_t room) = 0;
};

namespace {

// States are dealt to shards by hash, so that each shard merges its own within the cache, with no lock.
constexpr int kShardBits = 8;
constexpr size_t kShards = size_t{1} << kShardBits;
constexpr size_t kStatesBetweenChecks = 1024;
constexpr uint64_t kWorkPerState = 32;
constexpr uint64_t kFewestStatesToShare = 2048;
constexpr uint64_t kFewestStatesToForecast = 50'000;
// No board has 2^256 orders (Bregman's bound, at 31 links a piece), so sums modulo that come out right.
constexpr size_t kMostWords = 4;

uint64_t hash_of(State state) {
  const __uint128_t product = __uint128_t{state.low ^ 0x9E3779B97F4A7C15} * (state.high ^ 0xD1B54A32D192ED03);
  return (static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64)) * 0x9E3779B97F4A7C15;
}

template <size_t kWords>
class ShardedLayer final : public Sweep::Layer {
 public:
  void insert(State state, uint64_t ways) {
    shards_[hash_of(state) >> (64 - kShardBits)].push_back({state, {ways}});
  }

  uint64_t size() const override {
    uint64_t states = 0;
    for (const Shard& shard : shards_) states += shard.size();
    return states;
  }

  // A vector may hold twice what it needs, and a merge copies it.
  size_t bytes_per_state() const override { return 3 * sizeof(Entry); }

  Count ways() const override { return Count::from_words(total()); }

  std::unique_ptr<Layer> widened() const override {
    if (kWords == kMostWords || total()[0] <= UINT64_MAX / Stages::kMaxSuccessors) return nullptr;
    auto wide = std::make_unique<ShardedLayer<kMostWords>>();
    for (const Shard& shard : shards_) {
      for (const Entry& entry : shard) wide->insert(entry.state, entry.ways[0]);
    }
    return wide;
  }

  bool advance(const Stages& stages, int stage, Budget& budget, uint64_t room) override {
    const uint64_t states = size();
    // All at once, so that a stage that is cut short costs the same on any number of threads.
    if (!budget.spend(states * kWorkPerState)) return false;
    const auto for_each_shard = [states](const std::function<void(size_t)>& work) {
      // Isolated, so that this thread takes up no other level while this one's time runs.
      if (states >= kFewestStatesToShare) {
        return tbb::this_task_arena::isolate([&] { tbb::parallel_for(size_t{0}, kShards, work); });
      }
      for (size_t shard = 0; shard < kShards; ++shard) work(shard);
    };
    std::atomic<uint64_t> held = states;
    std::atomic<bool> halted = false;
    for_each_shard([&](size_t shard) {
      for (std::span<const Entry> rest = shards_[shard]; !rest.empty() && !halted;) {
        const size_t count = std::min(kStatesBetweenChecks, rest.size());
        held += expand(stages, stage, rest.first(count));
        if (budget.ended() || held > room) halted = true;
        rest = rest.subspan(count);
      }
    });
    for_each_shard([&](size_t shard) {
      if (states >= kFewestStatesToShare && budget.ended()) halted = true;
      if (!halted) merge(shard);
    });
    return !halted;
  }

 private:
  using Ways = std::array<uint64_t, kWords>;
  struct Entry {
    State state;
    Ways ways;
  };
  using Shard = std::vector<Entry>;
  struct Worker {
    std::array<Shard, kShards> outbox;  // successors that are not yet merged
    Stages::Successors next;
  };

  static void add(Ways& sum, const Ways& more) {
    [[maybe_unused]] const bool overflowed = add_words(sum, more);
    assert(kWords == kMostWords || !overflowed);
  }

  Ways total() const {
    Ways sum{};
    for (const Ways& part : sums_) add(sum, part);
    return sum;
  }

  // Says how many successors there were.
  uint64_t expand(const Stages& stages, int stage, std::span<const Entry> entries) {
    Worker& worker = workers_.local();
    uint64_t made = 0;
    for (const Entry& entry : entries) {
      const size_t count = stages.expand(stage, entry.state, worker.next);
      assert(count <= Stages::kMaxSuccessors);
      for (const State state : std::span(worker.next).first(count)) {
        worker.outbox[hash_of(state) >> (64 - kShardBits)].push_back({state, entry.ways});
      }
      made += count;
    }
    return made;
  }

  void merge(size_t shard) {
    Shard& merged = shards_[shard];
    merged.clear();
    sums_[shard] = {};
    size_t count = 0;
    for (const Worker& worker : workers_) count += worker.outbox[shard].size();
    if (count == 0) return;
    assert(count < UINT32_MAX);

    IndexTable table;
    table.reset(count);
    Ways sum{};
    for (Worker& worker : workers_) {
      for (const Entry& entry : worker.outbox[shard]) {
        const uint32_t index =
            table.find_or_add(hash_of(entry.state) << kShardBits, static_cast<uint32_t>(merged.size()),
                              [&](uint32_t held) { return merged[held].state == entry.state; });
        if (index < merged.size()) {
          add(merged[index].ways, entry.ways);
        } else {
          merged.push_back(entry);
        }
        add(sum, entry.ways);
      }
      worker.outbox[shard].clear();
    }
    sums_[shard] = sum;
  }

  std::array<Shard, kShards> shards_;
  std::array<Ways, kShards> sums_{};  // of each shard's ways, as of its last merge
  tbb::enumerable_thread_specific<Worker> workers_;
};

}  // namespace

Sweep::Sweep(std::unique_ptr<Stages> stages) : stages_(std::move(stages)) {
  auto first = std::make_unique<ShardedLayer<1>>();
  first->insert(stages_->origin(), 1);
  layer_ = std::move(first);
}

Sweep::Sweep(Sweep&& other) noexcept = default;
Sweep::~Sweep() = default;

void Sweep::advance(Budget& budget, uint64_t memory_bytes) {
  if (std::unique_ptr<Layer> wide = layer_->widened()) layer_ = std::move(wide);
  const uint64_t room = memory_bytes / layer_->bytes_per_state();
  const uint64_t before = layer_->size();
  if (!layer_->advance(*stages_, stage_, budget, room)) return layer_.reset();

  const uint64_t after = layer_->size();
  states_ += after;
  if (++stage_ == stages_->size() || after == 0) {
    orders_ = layer_->ways() * stages_->weight();
    layer_.reset();
  } else if (after > kFewestStatesToForecast &&
             stages_->forecast(stage_, static_cast<double>(after), static_cast<double>(before)) >
                 static_cast<double>(room)) {
    layer_.reset();
  }
}

}  // namespace levelmill::chain
