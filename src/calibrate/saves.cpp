#include "calibrate/saves.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <string_view>
#include <tuple>

namespace levelmill {
namespace {

// Sorted, with repeats. These say nothing of identity, so that rows with and without one compare.
using AttemptStates = std::vector<AttemptState>;

AttemptStates without(const AttemptStates& some, const AttemptStates& others) {
  AttemptStates rest;
  std::ranges::set_difference(some, others, std::back_inserter(rest));
  return rest;
}

// An attempt's counts never fall, so they order its states where a revision is missing.
bool is_earlier(const Attempt& a, const Attempt& b) {
  const auto progress = [](const Attempt& attempt) {
    const AttemptState& state = attempt.state;
    return std::tie(attempt.revision, state.solved, state.moves, state.hints, state.seconds, state.player);
  };
  return progress(a) < progress(b);
}

bool may_become(const AttemptState& open, const AttemptState& later) {
  return !open.solved && open.level == later.level && open.moves && open.moves <= later.moves &&
         open.seconds <= later.seconds && open.hints <= later.hints;
}

// One player's rows of one save that have seconds, which tell attempts apart.
struct TimedRows {
  AttemptStates all;
  AttemptStates unidentified;
};

// The row that was saved in mid-level, if `later` shows that one was: it has all the other rows unchanged,
// and this one further along.
std::optional<AttemptState> row_continued(const TimedRows& save, const TimedRows& later) {
  if (later.all.size() < save.all.size()) return std::nullopt;
  const AttemptStates gone = without(save.all, later.all);
  if (gone.size() != 1) return std::nullopt;
  const auto continues = [&](const AttemptState& row) { return may_become(gone[0], row); };
  if (std::ranges::none_of(without(later.all, save.all), continues)) return std::nullopt;
  return gone[0];
}

// Of one player's rows with no identity. Equal rows of one save are several attempts; of several saves, one.
AttemptStates distinct_unidentified(const std::map<size_t, TimedRows>& saves) {
  AttemptStates distinct;
  AttemptStates identified;
  const auto unite = [](AttemptStates& into, const AttemptStates& more) {
    AttemptStates both;
    std::ranges::set_union(into, more, std::back_inserter(both));
    into = std::move(both);
  };
  for (const auto& [number, save] : saves) {
    unite(identified, without(save.all, save.unidentified));
    if (save.unidentified.empty()) continue;
    AttemptStates continued;
    for (const auto& other : saves) {
      if (const std::optional<AttemptState> row = row_continued(save, other.second)) unite(continued, {*row});
    }
    unite(distinct, without(save.unidentified, continued));
  }
  return without(distinct, identified);
}

}  // namespace

std::vector<AttemptState> distinct_attempts(std::span<const SavedAttempts> saves) {
  AttemptStates distinct;
  std::map<std::pair<std::string_view, std::string_view>, const Attempt*> latest;  // by identity and level
  std::map<std::string_view, std::map<size_t, TimedRows>> timed;                   // by player and save
  for (size_t number = 0; number < saves.size(); ++number) {
    for (const Attempt& attempt : saves[number]) {
      const AttemptState& state = attempt.state;
      if (!attempt.uid.empty()) {
        const Attempt*& known = latest[{attempt.uid, state.level}];
        if (known == nullptr || is_earlier(*known, attempt)) known = &attempt;
      }
      if (state.seconds) {
        TimedRows& rows = timed[state.player][number];
        rows.all.push_back(state);
        if (attempt.uid.empty()) rows.unidentified.push_back(state);
      } else if (attempt.uid.empty()) {
        distinct.push_back(state);
      }
    }
  }
  for (const auto& entry : latest) distinct.push_back(entry.second->state);
  for (auto& [player, own_saves] : timed) {
    for (auto& [number, rows] : own_saves) {
      std::ranges::sort(rows.all);
      std::ranges::sort(rows.unidentified);
    }
    std::ranges::move(distinct_unidentified(own_saves), std::back_inserter(distinct));
  }
  std::ranges::sort(distinct);
  return distinct;
}

}  // namespace levelmill
