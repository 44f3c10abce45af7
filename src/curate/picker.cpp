#include "curate/picker.h"

#include <algorithm>

namespace levelmill {
namespace {

// Near-copies are looked for at least so far back. Repeated solutions are looked for all the way.
constexpr uint64_t kHorizon = 100;
// How many candidates of one difficulty are tried for one place.
constexpr size_t kTries = 24;
constexpr uint64_t kNever = UINT64_MAX;

Likeness likeness_of(const Record& record) {
  return {record.level->draw(nullptr), record.level->draw(&*record.answer.solution)};
}

// target, target - 1, target + 1, and so on.
std::vector<int> difficulties_around(int target, int tolerance) {
  std::vector<int> around;
  for (int difficulty = std::max(target - tolerance, 0);
       difficulty <= std::min(target + tolerance, kTopDifficulty); ++difficulty) {
    around.push_back(difficulty);
  }
  std::ranges::stable_sort(around, {}, [&](int difficulty) { return std::abs(difficulty - target); });
  return around;
}

}  // namespace

struct Picker::Choice {
  Record record;
  std::optional<Likeness> likeness;  // none where there was no candidate
  size_t index = 0;
  uint64_t gap = 0;  // how many levels stand between it and the last like one
};

uint64_t Picker::levels_since_like(const Likeness& likeness) const {
  const auto near =
      std::ranges::find_if(recent_, [&](const Likeness& other) { return likeness.is_near(other); });
  if (near != recent_.end()) return near - recent_.begin();
  const auto repeat = solutions_.find(likeness.solution.digest());
  return repeat == solutions_.end() ? kNever : placed_ - repeat->second - 1;
}

void Picker::remember(Likeness likeness) {
  solutions_[likeness.solution.digest()] = placed_++;
  likeness.board.keep_one_pose();
  likeness.solution.keep_one_pose();
  recent_.push_front(std::move(likeness));
  if (recent_.size() > std::max(kHorizon, spacing_.apart)) recent_.pop_back();
}

void Picker::follow(const Record& record) { remember(likeness_of(record)); }

Picker::Choice Picker::best_of(const Pool& pool, const std::deque<Candidate>& candidates) const {
  Choice best;
  for (size_t index = 0; index < std::min(kTries, candidates.size()) && best.gap != kNever; ++index) {
    Record record = pool.record(candidates[index]);
    Likeness likeness = likeness_of(record);
    const uint64_t gap = levels_since_like(likeness);
    if (index == 0 || gap > best.gap) best = {std::move(record), std::move(likeness), index, gap};
  }
  return best;
}

void Picker::pick(Pool& pool, Candidates candidates, std::span<const int> targets,
                  const std::function<void(Pick)>& take) {
  Supply supply{};
  std::ranges::transform(candidates, supply.begin(), [](const auto& some) { return some.size(); });
  std::vector<int> allotted = allot(targets, supply);
  Supply promised{};
  for (const int difficulty : allotted) ++promised[difficulty];
  for (size_t difficulty = 0; difficulty < candidates.size(); ++difficulty) {
    candidates[difficulty].resize(std::min(supply[difficulty], 4 * (promised[difficulty] + kTries)));
  }
  pool.load(candidates);

  for (size_t place = 0; place < targets.size(); ++place) {
    int difficulty = allotted[place];
    Choice best = best_of(pool, candidates[difficulty]);
    // Where the pool is far off the curve, stray about what it has.
    const int centre =
        std::abs(difficulty - targets[place]) <= spacing_.tolerance ? targets[place] : difficulty;
    for (const int other : difficulties_around(centre, spacing_.tolerance)) {
      if (best.gap >= spacing_.apart) break;
      if (other == allotted[place]) continue;
      if (Choice choice = best_of(pool, candidates[other]); choice.gap > best.gap) {
        best = std::move(choice);
        difficulty = other;
      }
    }
    std::deque<Candidate>& source = candidates[difficulty];
    if (difficulty != allotted[place] && source.size() == promised[difficulty]) {
      // It was promised to a later place, which gets this one's in exchange.
      std::swap(allotted[place],
                *std::find(allotted.begin() + static_cast<ptrdiff_t>(place), allotted.end(), difficulty));
    }
    --promised[allotted[place]];
    // Those passed over go to the back, so that the next place tries others.
    for (size_t passed = 0; passed < best.index; ++passed) source.push_back(source[passed]);
    source.erase(source.begin(), source.begin() + static_cast<ptrdiff_t>(best.index) + 1);
    remember(std::move(*best.likeness));
    take({std::move(best.record), targets[place], best.gap < spacing_.apart});
  }
}

}  // namespace levelmill
