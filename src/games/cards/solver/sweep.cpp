#include "games/cards/solver/sweep.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <map>

#include "games/cards/solver/listing.h"
#include "games/cards/solver/merge.h"

namespace levelmill::cards {
namespace {

using kernels::StateList;

// Nodes for one thread.
struct Task {
  uint32_t first = 0;
  uint32_t last = 0;
  size_t inputs = 0;
  Merged merged;
};

// What it takes to walk back through a layer.
struct Trail {
  std::vector<uint32_t> sizes;  // by node
  std::vector<Task> tasks;      // only their parents are left, unless the pass lists layouts

  uint32_t parent(uint32_t node, uint32_t place) const {
    const Task& task = *std::ranges::upper_bound(tasks, node, {}, &Task::last);
    for (uint32_t earlier = task.first; earlier < node; ++earlier) place += sizes[earlier];
    return task.merged.parents[place];
  }
};

class Sweeper {
 public:
  Sweeper(const Variables& variables, const Pass& pass, const Trellis& trellis, const MultiplierSets* sets,
          Budget& budget)
      : variables_(variables),
        pass_(pass),
        trellis_(trellis),
        sets_(sets),
        budget_(budget),
        hands_(variables, sets),
        scratch_(tbb::this_task_arena::max_concurrency() + 1),
        kept_bytes_(trellis.bytes + (sets != nullptr ? MultiplierSets::bytes_for(trellis) : 0)) {
    // Spans of scores pay only where scores lie close together.
    constexpr Points kCloseScores{8};
    if (pass.histogram && variables.typical_gap <= kCloseScores) shape_.span = 8;
  }

  Outcome run() {
    std::vector<uint64_t> root(shape_.words());
    root[0] = std::bit_cast<uint64_t>(kernels::StateHead{0, static_cast<int32_t>(trellis_.start.count)});
    root[1] = 1;
    lists_ = {{root.data(), 1, kernels::kLaneRoom}};
    trails_.reserve(trellis_.layers.size());
    while (trails_.size() < trellis_.layers.size() && !lists_.empty() && end_ == End::done) advance();
    outcome_.end = end_;
    if (end_ == End::done) pass_.histogram ? collect_histogram() : collect_best();
    if (outcome_.best && pass_.list > 0) {
      kept_.push_back({lists_, shape_.words()});
      outcome_.end = list_best(variables_, pass_, trellis_, kept_, budget_, outcome_.listed);
    }
    return std::move(outcome_);
  }

 private:
  std::vector<Task> make_tasks(const Layer& layer) const {
    const size_t enough = std::clamp<size_t>(layer_bytes_ / 1024, 2048, 32768) + 2 * hands_.count();
    std::vector<Task> tasks(1);
    for (uint32_t node = 0; node < layer.nodes(); ++node) {
      if (tasks.back().inputs >= enough) tasks.push_back({node});
      for (const kernels::Edge edge : layer.edges_into(node)) tasks.back().inputs += lists_[edge.from].size;
      tasks.back().last = node + 1;
    }
    return tasks;
  }

  // A quarter of the memory is for scratch, and two thirds for states; the allocator wastes some of the rest.
  void run_tasks(const MergeStep& step, std::vector<Task>& tasks) {
    const uint64_t scratch = step.scratch_bytes(std::ranges::max_element(tasks, {}, &Task::inputs)->inputs);
    std::atomic<uint64_t> held = kept_bytes_ + layer_bytes_ + hands_.bytes() + 2 * step.after.size_bytes();
    const auto run_task = [&](size_t i, size_t thread) {
      if (end_ == End::done && tasks.size() > 1 && budget_.ended()) end_ = End::budget;
      if (end_ != End::done) return;
      Task& task = tasks[i];
      task.merged = merge_nodes(step, task.first, task.last, task.inputs, scratch_[thread]);
      held += task.merged.count * (step.to.words() * sizeof(uint64_t) + sizeof(uint32_t));
      if (!budget_.fits(held, pass_.memory_bytes / 3 * 2)) end_ = End::memory;
    };
    if (!budget_.fits(scratch, std::min<uint64_t>(pass_.memory_bytes / 4, uint64_t{1} << 35))) {
      end_ = End::memory;
    } else if (tasks.size() == 1 || scratch * scratch_.size() > pass_.memory_bytes / 4 ||
               !budget_.fits(scratch * std::min(tasks.size(), scratch_.size()), pass_.memory_bytes / 4)) {
      for (size_t i = 0; i < tasks.size(); ++i) run_task(i, 0);
    } else {
      tbb::parallel_for(size_t{0}, tasks.size(),
                        [&](size_t i) { run_task(i, tbb::this_task_arena::current_thread_index()); });
    }
  }

  void keep_for_listing() {
    SweptLayer& swept = kept_.emplace_back(SweptLayer{lists_, shape_.words()});
    for (int kind = 0; kind < variables_.problem.kinds(); ++kind) {
      const std::span<const uint32_t> after = hands_.after(kind);
      swept.hand_after.emplace_back(after.begin(), after.end());
      kept_bytes_ += after.size_bytes();
    }
    kept_bytes_ += layer_bytes_ + lists_.size() * sizeof(StateList);
  }

  void advance() {
    const size_t index = trails_.size();
    const Layer& layer = trellis_.layers[index];
    // A count is a sum of one term an edge at most, and gets another limb before that could overflow.
    StateShape next_shape = shape_;
    if (std::bit_width(top_limbs_) + std::bit_width(layer.edges.size()) > 64) ++next_shape.limbs;
    KindSet kinds = 0;
    for (int kind = 0; kind < variables_.problem.kinds(); ++kind)
      kinds |= layer.by_kind[kind] < layer.by_kind[kind + 1] ? kind_set(kind) : 0;
    hands_.advance(kinds);
    if (pass_.list > 0) keep_for_listing();
    next_lists_.resize(layer.nodes());
    const MergeStep step{layer,  hands_,     sets_,  index,      pass_.histogram,
                         shape_, next_shape, lists_, next_lists_};
    std::vector<Task> tasks = make_tasks(layer);
    run_tasks(step, tasks);
    uint64_t inputs = 0;
    uint64_t states = 0;
    top_limbs_ = 0;
    for (const Task& task : tasks) {
      top_limbs_ |= task.merged.top_limbs;
      inputs += task.inputs;
      states += task.merged.count;
    }
    // Only whole layers are paid for, so that the work spent does not depend on timing.
    if (end_ == End::done)
      end_ = pass_.spend(budget_, inputs * (shape_.words() / 2) + states + layer.nodes());
    if (end_ != End::done) return;

    outcome_.states += states;
    shape_ = step.to;
    lists_.swap(next_lists_);
    layer_bytes_ = states * shape_.words() * sizeof(uint64_t);
    if (index > 0 && pass_.list == 0) {
      for (Task& task : trails_.back().tasks) task.merged.words.reset();
    }
    Trail& trail = trails_.emplace_back(Trail{{}, std::move(tasks)});
    if (!pass_.histogram) {
      trail.sizes.resize(lists_.size());
      std::ranges::transform(lists_, trail.sizes.begin(), &StateList::size);
      kept_bytes_ += (states + lists_.size()) * sizeof(uint32_t);
    }
    if (states == 0) lists_.clear();
  }

  // Calls visit(node, place, score, count) for each count of the last layer.
  template <class Visit>
  void each_count(Visit visit) const {
    for (uint32_t node = 0; node < lists_.size(); ++node) {
      for (uint32_t place = 0; place < lists_[node].size; ++place) {
        const uint64_t* const state = lists_[node].words + place * shape_.words();
        for (size_t i = 0; i < shape_.span; ++i) {
          visit(node, place, std::bit_cast<kernels::StateHead>(*state).score + static_cast<int32_t>(i),
                Count::from_words({state + 1 + i * shape_.limbs, shape_.limbs}));
        }
      }
    }
  }

  void collect_histogram() {
    std::map<int64_t, Count> histogram;
    each_count([&](uint32_t, uint32_t, int32_t score, const Count& count) {
      if (count != 0) histogram[score] += count;
    });
    outcome_.histogram.assign(histogram.begin(), histogram.end());
  }

  void collect_best() {
    std::optional<int32_t> best;
    std::pair<uint32_t, uint32_t> where;
    each_count([&](uint32_t node, uint32_t place, int32_t score, const Count& count) {
      if (score < best.value_or(pass_.threshold.count)) return;
      if (std::exchange(best, score) != score) {
        where = {node, place};
        outcome_.ways = 0;
      }
      outcome_.ways += count;
    });
    if (best) outcome_.best = variables_.layout({*best}, kinds_to(where.first, where.second));
  }

  std::vector<Kind> kinds_to(uint32_t node, uint32_t place) const {
    std::vector<Kind> kinds(trails_.size());
    for (size_t step = trails_.size(); step-- > 0;) {
      const Layer& layer = trellis_.layers[step];
      kinds[step] = layer.kind_of(node);
      if (step == 0) break;
      place = trails_[step].parent(node, place);
      const kernels::Edge* edge = layer.edges_into(node).data();
      for (const auto& sizes = trails_[step - 1].sizes; place >= sizes[edge->from]; ++edge)
        place -= sizes[edge->from];
      node = edge->from;
    }
    return kinds;
  }

  const Variables& variables_;
  const Pass& pass_;
  const Trellis& trellis_;
  const MultiplierSets* const sets_;
  Budget& budget_;

  Hands hands_;
  std::vector<Scratch> scratch_;  // by thread; an arena of one may still have a worker besides its caller
  StateShape shape_;
  uint64_t top_limbs_ = 1;        // as in Merged, for the latest layer
  std::vector<StateList> lists_;  // by node of the latest layer
  std::vector<StateList> next_lists_;
  std::vector<Trail> trails_;     // by step
  std::vector<SweptLayer> kept_;  // by step, where the pass lists layouts
  uint64_t kept_bytes_;
  uint64_t layer_bytes_ = 0;
  std::atomic<End> end_ = End::done;
  Outcome outcome_;
};

Outcome sweep_layers(const Variables& variables, const Pass& pass, const Trellis& trellis,
                     const Pricing& pricing, Budget& budget) {
  std::optional<MultiplierSets> sets;
  if (pass.threshold != kAnyScore && !variables.counters.tracked.empty()) {
    if (!budget.fits(trellis.bytes + MultiplierSets::bytes_for(trellis), pass.memory_bytes / 3 * 2))
      return {End::memory};
    if (!sets.emplace(variables, trellis, pricing, pass.threshold).sweep(budget)) return {End::budget};
  }
  return Sweeper(variables, pass, trellis, sets ? &*sets : nullptr, budget).run();
}

}  // namespace

Outcome sweep_trellis(const Variables& variables, const Pass& pass, const Trellis& trellis,
                      const Pricing& pricing, Budget& budget) {
  Outcome outcome =
      trellis.layers.empty() ? Outcome{trellis.end} : sweep_layers(variables, pass, trellis, pricing, budget);
  outcome.nodes = trellis.nodes;
  return outcome;
}

}  // namespace levelmill::cards
