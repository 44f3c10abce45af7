// Choosing levels one after another, so that none is like those just before it.
#pragma once

#include <deque>
#include <functional>
#include <map>

#include "curate/likeness.h"
#include "curate/pool.h"

namespace levelmill {

inline constexpr uint64_t kMaxApart = 1000;

struct Spacing {
  uint64_t apart = 10;  // like levels should have so many others between them
  int tolerance = 5;    // how far from its target a difficulty may stray to that end
};

struct Pick {
  Record record;
  int target = 0;
  bool crowded = false;  // a like level is too close before it
};

class Picker {
 public:
  explicit Picker(Spacing spacing) : spacing_(spacing) {}

  // Notes the campaign's next level, where it is not one that pick() chose.
  void follow(const Record& record);

  // Chooses a level for each target, in order. There are at least as many candidates.
  void pick(Pool& pool, Candidates candidates, std::span<const int> targets,
            const std::function<void(Pick)>& take);

 private:
  struct Choice;
  Choice best_of(const Pool& pool, const std::deque<Candidate>& candidates) const;
  uint64_t levels_since_like(const Likeness& likeness) const;
  void remember(Likeness likeness);

  Spacing spacing_;
  uint64_t placed_ = 0;
  std::deque<Likeness> recent_;           // the latest first
  std::map<Digest, uint64_t> solutions_;  // each one's latest place
};

}  // namespace levelmill
