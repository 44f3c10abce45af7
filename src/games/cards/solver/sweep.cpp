#include "games/cards/solver/sweep.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <map>

#include "games/cards/solver/hashed_step.h"
#include "games/cards/solver/sorted_step.h"

namespace levelmill::cards {
namespace {

using End = Outcome::End;

// The cards left, as one bit field for each scarce kind.
class CardCode {
 public:
  explicit CardCode(const Terms& terms) : terms_(terms) {
    for (size_t kind = 0; kind < terms.stock.size(); ++kind) {
      shifts_[kind + 1] =
          shifts_[kind] + (terms.scarce[kind] ? std::bit_width<unsigned>(terms.stock[kind]) : 0);
    }
  }

  bool fits() const { return shifts_[terms_.stock.size()] < 64; }
  uint64_t one(Kind kind) const { return terms_.scarce[kind] ? uint64_t{1} << shifts_[kind] : 0; }
  uint64_t whole_stock() const {
    uint64_t code = 0;
    for (size_t kind = 0; kind < terms_.stock.size(); ++kind) code += terms_.stock[kind] * one(kind);
    return code;
  }
  Stock decode(uint64_t code) const {
    Stock left{};
    for (size_t kind = 0; kind < terms_.stock.size(); ++kind) {
      const int bits = shifts_[kind + 1] - shifts_[kind];
      left[kind] =
          bits == 0 ? terms_.stock[kind] : static_cast<int>(code >> shifts_[kind] & ((1U << bits) - 1));
    }
    return left;
  }

 private:
  const Terms& terms_;
  std::array<int, kSubjects + 1> shifts_{};
};

// Some neighbouring buckets, expanded by one thread, and their children.
struct Task {
  std::span<const Bucket> buckets;
  SymbolSet symbols = 0;
  size_t states = 0;

  std::unique_ptr<uint64_t[]> words;
  std::unique_ptr<uint32_t[]> parents;
  std::vector<Piece> pieces;                     // by symbol, then by cards; `first` counts within the task
  std::array<uint32_t, kMaxSymbols + 1> cuts{};  // where each symbol's pieces start
  uint32_t children = 0;
};

// For the states of a layer from `first` on: their last symbol and their parents.
struct Trail {
  uint32_t first;
  uint8_t symbol;
  const uint32_t* parents;
};

class Sweeper {
 public:
  // `count_bits` is the most that any count needs; 64 lets counts saturate.
  Sweeper(const Pass& pass, size_t count_bits, Budget& budget)
      : pass_(pass),
        terms_(pass.bound.terms()),
        budget_(budget),
        code_(terms_),
        count_bits_(count_bits),
        trails_(pass.bound.route().steps.size()) {
    // Spans of scores pay only where scores lie close together.
    constexpr int32_t kCloseScores = 8;
    if (pass.histogram || count_bits > 64 || !sweeps_unwatched(pass.bound)) {
      shape_.key_words = hashed_.emplace(pass.bound).key_words();
    }
    if (pass.histogram && pass.bound.pair_range() <= kCloseScores) shape_.span = 8;
  }

  Outcome run() {
    std::vector<uint64_t> root(shape_.words());
    root[0] = std::bit_cast<uint64_t>(Head{0, static_cast<int32_t>(terms_.constant)});
    root[1 + shape_.key_words] = 1;
    pieces_ = {{code_.whole_stock(), root.data(), 1, 0}};
    for (step_ = 0; step_ < trails_.size() && !pieces_.empty() && end_ == End::done; ++step_) advance();
    outcome_.end = end_;
    if (end_ == End::done) pass_.histogram ? collect_histogram() : collect_best();
    return std::move(outcome_);
  }

 private:
  size_t children_each() const { return shape_.span > 1 ? 2 : 1; }
  size_t scratch_bytes(const Task& task) const {
    const size_t each = next_shape_.words() * sizeof(uint64_t) + (hashed_ ? 4 : 1) * sizeof(uint32_t);
    return task.states * children_each() * std::popcount(task.symbols) * each;
  }

  std::vector<Task> make_tasks() {
    constexpr size_t kTaskStates = 2048;
    buckets_.clear();
    for (size_t begin = 0, end = 0; begin < pieces_.size(); begin = end) {
      while (end < pieces_.size() && pieces_[end].cards == pieces_[begin].cards) ++end;
      buckets_.emplace_back(&pieces_[begin], end - begin);
    }
    const SymbolSet allowed = terms_.seats[pass_.bound.route().steps[step_].seat].allowed;
    std::vector<Task> tasks;
    for (size_t begin = 0, end = 0; begin < buckets_.size(); begin = end) {
      size_t states = 0;
      while (end < buckets_.size() && states < kTaskStates) states += states_in(buckets_[end++]);
      const auto buckets = std::span(buckets_).subspan(begin, end - begin);
      const bool by_symbol = hashed_ && states > 4 * kTaskStates;
      for (SymbolSet rest = allowed; rest != 0; rest = by_symbol ? rest & (rest - 1) : 0) {
        tasks.push_back({buckets, by_symbol ? rest & -rest : rest, states});
      }
      outcome_.states += states;
    }
    return tasks;
  }

  // Of several outlooks, those that bound a few of the bucket's states lowest.
  std::span<const Outlook* const> pick_outlooks(
      Bucket bucket, const Stock& left, std::array<const Outlook*, Cutoff::kMostTables>& picked) const {
    const std::span<const Outlook> all = pass_.outlooks;
    if (all.empty()) return {};
    picked[0] = all.data();
    size_t count = 1;
    if (all.size() > 1) {
      std::vector<std::pair<int64_t, const Outlook*>> ranked;
      for (const Outlook& outlook : all.subspan(1)) {
        int64_t sum = pass_.bound.offset(outlook, step_, left) * std::ssize(bucket);
        for (const Piece& piece : bucket) {
          sum += pass_.bound.layer(
              outlook, step_)[std::bit_cast<Head>(piece.words[piece.count / 2 * shape_.words()]).window];
        }
        ranked.emplace_back(sum, &outlook);
      }
      std::ranges::sort(ranked);
      for (; count < picked.size() && count <= ranked.size(); ++count)
        picked[count] = ranked[count - 1].second;
    }
    return std::span(picked).first(count);
  }

  // The symbols that the bucket has cards for, and their cutoffs.
  SymbolSet prepare(Bucket bucket, SymbolSet symbols, std::span<Cutoff> cutoffs) const {
    const Bound& bound = pass_.bound;
    const Stock left = code_.decode(bucket.front().cards);
    std::array<const Outlook*, Cutoff::kMostTables> picked;
    for (Cutoff& cutoff : cutoffs) cutoff.count = 0;
    for (const Outlook* outlook : pick_outlooks(bucket, left, picked)) {
      const int64_t offset =
          bound.offset(*outlook, step_, left) - outlook->offsets[step_] + outlook->offsets[step_ + 1];
      for (size_t s = 0; s < cutoffs.size(); ++s) {
        const int64_t units = offset - outlook->prices[terms_.symbols[s].kind];
        cutoffs[s].tables[cutoffs[s].count++] = {
            bound.layer(*outlook, step_ + 1) + s * bound.route().steps[step_].stride,
            pass_.threshold * bound.scale().up - units * bound.scale().down};
      }
    }
    for (size_t s = 0; s < cutoffs.size(); ++s) {
      if (left[terms_.symbols[s].kind] == 0) symbols &= ~(SymbolSet{1} << s);
    }
    return symbols;
  }

  void expand(Task& task, const SortedStep& sorted) {
    const size_t symbols = terms_.symbols.size();
    const size_t words = next_shape_.words();
    const size_t room = task.states * children_each();
    const size_t all_room = room * std::popcount(task.symbols);
    const auto scratch_words = std::make_unique_for_overwrite<uint64_t[]>(all_room * words);
    const auto scratch_parents = std::make_unique_for_overwrite<uint32_t[]>(all_room);
    std::array<Sink, kMaxSymbols> sinks;
    for (size_t s = 0, used = 0; s < symbols; ++s) {
      sinks[s] = {scratch_words.get() + used * words, scratch_parents.get() + used};
      used += (task.symbols >> s & 1) * room;
    }
    std::array<Cutoff, kMaxSymbols> cutoffs;
    std::vector<uint32_t> table;
    std::vector<uint32_t> ends;  // by bucket, then symbol
    ends.reserve(task.buckets.size() * symbols);
    for (const Bucket bucket : task.buckets) {
      const SymbolSet usable = prepare(bucket, task.symbols, std::span(cutoffs).first(symbols));
      if (!hashed_) sorted.expand(bucket, usable, cutoffs, sinks);
      for (size_t s = 0; s < symbols; ++s) {
        const HashedSteps::Job job{step_, static_cast<int>(s), shape_, next_shape_, pass_.histogram};
        if (hashed_ && (usable >> s & 1) != 0 &&
            !hashed_->expand(job, bucket, cutoffs[s], sinks[s], table, budget_)) {
          end_ = End::budget;
          return;
        }
        ends.push_back(sinks[s].count);
      }
    }
    keep_children(task, std::span(sinks).first(symbols), ends);
  }

  // Moves the children from scratch into memory of their exact size.
  void keep_children(Task& task, std::span<const Sink> sinks, std::span<const uint32_t> ends) {
    const size_t words = next_shape_.words();
    for (const Sink& sink : sinks) task.children += sink.count;
    const size_t pieces = std::min<size_t>(ends.size(), task.children);
    const size_t trail_bytes = pass_.histogram ? 0 : task.children * sizeof(uint32_t);
    trail_bytes_ += trail_bytes;
    if ((held_bytes_ += task.children * words * sizeof(uint64_t) + trail_bytes + 3 * pieces * sizeof(Piece)) >
        state_room()) {
      end_ = End::memory;
      return;
    }
    task.words = std::make_unique_for_overwrite<uint64_t[]>(task.children * words);
    if (!pass_.histogram) task.parents = std::make_unique_for_overwrite<uint32_t[]>(task.children);
    task.pieces.reserve(pieces);
    for (uint32_t s = 0, first = 0; s < sinks.size(); first += sinks[s++].count) {
      std::copy_n(sinks[s].words, sinks[s].count * words, task.words.get() + first * words);
      if (task.parents) std::copy_n(sinks[s].parents, sinks[s].count, task.parents.get() + first);
      const uint64_t card = code_.one(terms_.symbols[s].kind);
      for (uint32_t b = 0, begin = 0; b < task.buckets.size(); begin = ends[b++ * sinks.size() + s]) {
        const uint32_t count = ends[b * sinks.size() + s] - begin;
        if (count == 0) continue;
        task.pieces.push_back({task.buckets[b].front().cards - card, &task.words[(first + begin) * words],
                               count, first + begin});
      }
      task.cuts[s + 1] = task.pieces.size();
    }
  }

  // The rest is for scratch, and for what the allocator wastes.
  uint64_t state_room() const { return pass_.memory_bytes / 3 * 2; }

  void advance() {
    const size_t symbol_bits = std::bit_width(terms_.symbols.size() - 1);
    next_shape_ = shape_;
    next_shape_.limbs = (std::min(count_bits_, (step_ + 1) * symbol_bits + 1) + 63) / 64;
    const uint64_t states_before = outcome_.states;
    const uint64_t layer_bytes = held_bytes_ - trail_bytes_;
    std::vector<Task> tasks = make_tasks();
    const uint64_t states = outcome_.states - states_before;
    size_t scratch = 0;
    for (const Task& task : tasks) scratch = std::max(scratch, scratch_bytes(task));
    if (scratch > pass_.memory_bytes / 4 || states * children_each() * terms_.symbols.size() > UINT32_MAX) {
      end_ = End::memory;
      return;
    }
    const SortedStep sorted(pass_.bound, step_);
    const auto run_task = [&](size_t i) {
      if (end_ == End::done && tasks.size() > 1 && budget_.ended()) end_ = End::budget;
      if (end_ == End::done) expand(tasks[i], sorted);
    };
    if (tasks.size() == 1 || scratch * tbb::this_task_arena::max_concurrency() > pass_.memory_bytes / 4) {
      for (size_t i = 0; i < tasks.size(); ++i) run_task(i);
    } else {
      tbb::parallel_for(size_t{0}, tasks.size(), run_task);
    }
    // Only whole layers are paid for, so that the work spent does not depend on timing.
    if (end_ == End::done && !budget_.spend(states * terms_.symbols.size() * (hashed_ ? 4 + shape_.span : 1)))
      end_ = End::budget;
    if (end_ != End::done) return;
    gather(tasks);
    held_bytes_ -= layer_bytes;
    shape_ = next_shape_;
  }

  // Makes the children the layer: numbers them, and merges each symbol's pieces by the cards left.
  void gather(std::vector<Task>& tasks) {
    const size_t symbols = terms_.symbols.size();
    by_symbol_.resize(symbols);
    for (std::vector<Piece>& pieces : by_symbol_) pieces.clear();
    layer_words_.clear();
    uint32_t first = 0;
    for (Task& task : tasks) {
      for (size_t s = 0; s < symbols; ++s) {
        if (task.cuts[s] == task.cuts[s + 1]) continue;
        const uint32_t within = task.pieces[task.cuts[s]].first;
        if (task.parents)
          trails_[step_].push_back({first + within, static_cast<uint8_t>(s), &task.parents[within]});
        for (uint32_t p = task.cuts[s]; p < task.cuts[s + 1]; ++p)
          by_symbol_[s].emplace_back(task.pieces[p]).first += first;
      }
      first += task.children;
      layer_words_.push_back(std::move(task.words));
      parents_.push_back(std::move(task.parents));
    }
    pieces_.clear();
    std::array<const Piece*, kMaxSymbols> next;
    for (size_t s = 0; s < symbols; ++s) {
      by_symbol_[s].push_back({UINT64_MAX});
      next[s] = by_symbol_[s].data();
    }
    // A code has under 64 bits, so none equals the sentinel.
    for (uint64_t cards = 0; cards != UINT64_MAX;) {
      uint64_t following = UINT64_MAX;
      for (size_t s = 0; s < symbols; ++s) {
        if (next[s]->cards == cards) pieces_.push_back(*next[s]++);
        following = std::min(following, next[s]->cards);
      }
      cards = following;
    }
  }

  template <class Visit>
  void each_state(Visit visit) const {
    for (const Piece& piece : pieces_) {
      for (uint32_t i = 0; i < piece.count; ++i) {
        const uint64_t* const state = piece.words + i * shape_.words();
        visit(piece.first + i, std::bit_cast<Head>(*state).score,
              std::span(state + 1 + shape_.key_words, shape_.span * shape_.limbs));
      }
    }
  }

  void collect_histogram() {
    std::map<int64_t, Count> histogram;
    each_state([&](uint32_t, int32_t score, std::span<const uint64_t> counts) {
      for (size_t i = 0; i < shape_.span; ++i) {
        const Count count = Count::from_words(counts.subspan(i * shape_.limbs, shape_.limbs));
        if (count != 0) histogram[score + static_cast<int64_t>(i)] += count;
      }
    });
    outcome_.histogram.assign(histogram.begin(), histogram.end());
  }

  void collect_best() {
    std::optional<std::pair<int32_t, uint32_t>> best;
    each_state([&](uint32_t number, int32_t score, std::span<const uint64_t> count) {
      if (score < (best ? best->first : pass_.threshold)) return;
      if (!best || score > best->first) {
        best = {score, number};
        outcome_.ways = 0;
      }
      outcome_.ways += Count::from_words(count);
    });
    if (!best) return;
    std::vector<uint8_t> symbols(trails_.size());
    uint32_t number = best->second;
    for (size_t step = trails_.size(); step-- > 0;) {
      const Trail& trail = *std::prev(std::ranges::upper_bound(trails_[step], number, {}, &Trail::first));
      symbols[step] = trail.symbol;
      number = trail.parents[number - trail.first];
    }
    outcome_.best = found_along(pass_.bound, best->first, symbols);
  }

  const Pass& pass_;
  const Terms& terms_;
  Budget& budget_;
  const CardCode code_;
  const size_t count_bits_;
  std::optional<HashedSteps> hashed_;

  size_t step_ = 0;
  StateShape shape_;
  StateShape next_shape_;
  std::vector<Piece> pieces_;  // the layer, by cards left, then by symbol
  std::vector<Bucket> buckets_;
  std::vector<std::vector<Piece>> by_symbol_;
  std::vector<std::unique_ptr<uint64_t[]>> layer_words_;
  std::vector<std::unique_ptr<uint32_t[]>> parents_;
  std::vector<std::vector<Trail>> trails_;  // by step

  std::atomic<End> end_ = End::done;
  std::atomic<uint64_t> held_bytes_ = 0;
  std::atomic<uint64_t> trail_bytes_ = 0;
  Outcome outcome_;
};

}  // namespace

bool sweeps_unwatched(const Bound& bound) { return !bound.terms().has_regrets() && bound.route().cuts == 0; }

bool can_sweep(const Terms& terms) { return CardCode(terms).fits(); }

Outcome sweep(const Pass& pass, Budget& budget) {
  const Terms& terms = pass.bound.terms();
  if (!pass.histogram) {
    Outcome outcome = Sweeper(pass, 64, budget).run();
    if (outcome.ways < kSaturated || !terms.watchers) return outcome;
  }
  // Partial layouts are no more than whole ones, but each may be spelt with several guesses still open.
  const size_t guesses = terms.has_regrets() ? pass.bound.route().steps.size() : 0;
  return Sweeper(pass, terms.problem.layouts().bits() + guesses + 1, budget).run();
}

}  // namespace levelmill::cards
