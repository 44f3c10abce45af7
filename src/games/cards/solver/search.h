// Branch and bound, depth first. It needs next to no memory, but visits each layout that it counts.
#pragma once

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "games/cards/solver/pass.h"

namespace levelmill::cards {

// What placing a card gives: the score so far, and whether the bound still lets a layout reach the threshold.
struct Placed {
  Points score;
  bool promising = false;
};

// A Cursor follows one branch of the search, with the bound of a relaxation:
//
//   Points start();                    the score before the first step
//   KindSet kinds(step);               what the step may place
//   void enter(step, left);            after place() for the step before; `left` is by tracked counter
//   Placed place(step, kind, score, threshold);    after enter(), for each kind that the counters allow
//   uint64_t take_work(states);        that of so many states, and any more since the last call
//   uint64_t bytes();                  that it has come to hold
template <class Cursor>
class Search {
 public:
  // Each task of the search copies `cursor`.
  Search(const Variables& variables, const Pass& pass, Cursor cursor, Budget& budget)
      : variables_(variables), pass_(pass), cursor_(std::move(cursor)), budget_(budget) {}

  Outcome run() const {
    Outcome outcome;
    const std::vector<Prefix> prefixes = split_work(outcome);
    std::vector<Walk> walks(prefixes.size());
    const auto walk = [&](size_t i) { walks[i] = Walker(*this, prefixes[i], SIZE_MAX).run(); };
    if (prefixes.size() == 1) {
      walk(0);
    } else {
      tbb::parallel_for(size_t{0}, prefixes.size(), walk);
    }

    std::map<int64_t, Count> histogram;
    for (Walk& part : walks) {
      outcome.states += part.states;
      if (part.end != End::done) outcome.end = part.end;
      for (const auto& [score, ways] : part.histogram) histogram[score] += ways;
      if (!part.best || (outcome.best && part.best->score < outcome.best->score)) continue;
      if (outcome.best && part.best->score == outcome.best->score) {
        outcome.ways += part.ways;
      } else {
        outcome.best = std::move(part.best);
        outcome.ways = part.ways;
      }
    }
    outcome.histogram.assign(histogram.begin(), histogram.end());
    return outcome;
  }

 private:
  // The kinds of the first steps.
  using Prefix = std::vector<Kind>;

  struct Walk {
    End end = End::done;
    std::optional<Found> best;
    uint64_t ways = 0;
    uint64_t states = 0;
    std::map<int64_t, uint64_t> histogram;
    std::vector<Prefix> prefixes;
  };

  // Follows `prefix`, then tries everything. Where `split` is a step, it lists the prefixes up to there
  // instead.
  class Walker {
   public:
    Walker(const Search& search, const Prefix& prefix, size_t split)
        : search_(search),
          cursor_(search.cursor_),
          prefix_(prefix),
          split_(split),
          threshold_(search.pass_.threshold),
          kinds_(search.variables_.order.size()) {
      const std::vector<Counter>& counters = search.variables_.counters.tracked;
      for (size_t c = 0; c < counters.size(); ++c) left_[c] = counters[c].limit;
    }

    Walk run() && {
      if (pay()) descend(0, cursor_.start());
      pay();
      return std::move(walk_);
    }

   private:
    bool pay() {
      const uint64_t work = cursor_.take_work(walk_.states - std::exchange(paid_, walk_.states));
      if (walk_.end == End::done) walk_.end = search_.pass_.spend(search_.budget_, work);
      if (!search_.budget_.fits(cursor_.bytes(), search_.pass_.memory_bytes / 4)) walk_.end = End::memory;
      return walk_.end == End::done;
    }

    void arrive(Points score) {
      if (search_.pass_.histogram) {
        ++walk_.histogram[score.count];
      } else if (walk_.best && score.count == walk_.best->score) {
        ++walk_.ways;
      } else if (score >= threshold_) {
        walk_.best = search_.variables_.layout(score, kinds_);
        threshold_ = score;
        walk_.ways = 1;
      }
    }

    void descend(size_t step, Points score) {
      if (step == kinds_.size()) return arrive(score);
      if (step == split_) {
        walk_.prefixes.emplace_back(kinds_.begin(), kinds_.begin() + step);
        return;
      }
      if (++walk_.states % Cursor::kStatesACheck == 0) pay();
      cursor_.enter(step, left_);
      KindSet choices = step < prefix_.size() ? kind_set(prefix_[step]) : cursor_.kinds(step);
      for (; choices != 0 && walk_.end == End::done; choices &= choices - 1) {
        const Kind kind = kinds_[step] = static_cast<Kind>(std::countr_zero(choices));
        const auto [one, other] = search_.variables_.counters.weights[kind];
        if (left_[one.counter] < one.weight || left_[other.counter] < other.weight) continue;
        const Placed placed = cursor_.place(step, kind, score, threshold_);
        if (!placed.promising) continue;
        left_[one.counter] -= one.weight;
        left_[other.counter] -= other.weight;
        descend(step + 1, placed.score);
        left_[one.counter] += one.weight;
        left_[other.counter] += other.weight;
      }
    }

    const Search& search_;
    Cursor cursor_;
    const Prefix& prefix_;
    size_t split_;
    Points threshold_;
    uint64_t paid_ = 0;
    std::array<int64_t, kMaxCounters> left_{};
    std::vector<Kind> kinds_;  // by step
    Walk walk_;
  };

  // Enough prefixes to keep all cores busy; one where the level is small. No task hears of another's finds,
  // so the work does not depend on timing.
  std::vector<Prefix> split_work(Outcome& outcome) const {
    constexpr size_t kEnough = 256;
    constexpr size_t kLeastSteps = 10;  // for each task
    constexpr double kSmall = 5e7;
    const size_t steps = variables_.order.size();
    double spellings = 1;
    for (size_t step = 0; step < steps && spellings <= kSmall; ++step)
      spellings *= std::popcount(cursor_.kinds(step));
    std::vector<Prefix> prefixes(1);
    for (size_t split = 1; spellings > kSmall && split + std::min(kLeastSteps, steps / 2) < steps; ++split) {
      std::vector<Prefix> longer;
      for (const Prefix& prefix : prefixes) {
        const Walk walk = Walker(*this, prefix, split).run();
        if (walk.end != End::done) outcome.end = walk.end;
        longer.insert(longer.end(), walk.prefixes.begin(), walk.prefixes.end());
      }
      prefixes = std::move(longer);
      if (prefixes.size() >= kEnough) break;
    }
    return prefixes;
  }

  const Variables& variables_;
  const Pass& pass_;
  Cursor cursor_;
  Budget& budget_;
};

}  // namespace levelmill::cards
