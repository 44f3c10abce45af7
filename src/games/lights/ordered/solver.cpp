#include "games/lights/ordered/solver.h"

#include "games/lights/ordered/breadth_first.h"
#include "games/lights/ordered/monster_search.h"
#include "games/lights/ordered/press_sets.h"

namespace levelmill::lights::ordered {
namespace {

constexpr uint64_t kMostBreadthFirstBytes = uint64_t{4} << 30;

Answer answer_of(const Findings& findings, std::string method) {
  Answer answer{.method = std::move(method)};
  if (findings.unsolvable) {
    answer.solvable = false;
    answer.solutions = 0;
  } else if (findings.solution) {
    answer.solvable = true;
    answer.score = findings.bound;
    answer.solution = findings.solution;
    (findings.counted ? answer.solutions : answer.solutions_at_least) = std::max(findings.count, Count(1));
  } else {
    answer.score_bound = findings.bound;
  }
  return answer;
}

// Iterative deepening, with a slice of breadth-first search after each slice of its own.
class Portfolio {
 public:
  Portfolio(const Position& position, const Question& question, Budget& budget)
      : position_(position), question_(question), budget_(budget) {}

  Answer run(Method method) {
    if (method != Method::breadth_first) deepen(method == Method::both);
    // Deepening may have run out of memory, or of depth.
    while (method != Method::deepening && !deep_.solution && !settles(deep_) && !budget_.ended() &&
           widen(Meter::kSlice)) {
    }
    Findings best = deep_;
    std::string name = position_.arena.order().monsters_move ? "deepening" : "press-sets";
    if (wide_ && knows_more(wide_->findings(), deep_)) {
      best = wide_->findings();
      name = "breadth-first";
    }
    Answer answer = answer_of(best, std::move(name));
    answer.counters = {{"states", wide_ ? wide_->states() : 0}, {"work", budget_.spent()}};
    return answer;
  }

 private:
  static bool knows_more(const Findings& a, const Findings& b) {
    const auto rank = [](const Findings& findings) {
      return std::tuple(findings.unsolvable || findings.counted, findings.solution.has_value(),
                        findings.bound, findings.count);
    };
    return rank(a) > rank(b);
  }

  bool settles(const Findings& findings) const {
    return findings.unsolvable || findings.counted || findings.bound > question_.pars.high ||
           (findings.solution && std::max<int64_t>(findings.count.saturated(), 1) > question_.most_solutions);
  }

  void deepen(bool shares) {
    Meter meter(budget_, [this, shares] {
      if (shares && !widen(breadth_first_share()) && settles(wide_->findings())) throw Stop{};
    });
    try {
      if (position_.arena.order().monsters_move) {
        position_.arena.monster_search().deepen(position_, question_, meter, deep_);
      } else {
        search_press_sets(position_, question_, meter, deep_);
      }
    } catch (const Stop&) {
      return;  // with what it has found
    }
  }

  // Few bits in a state promise few states.
  uint64_t breadth_first_share() const {
    constexpr size_t kFewBits = 25;
    const size_t bits = position_.cells.size() * position_.arena.rules().bits_per_cell() *
                        (position_.arena.order().monsters_move ? 3 : 2) / 2;
    return bits <= kFewBits && !deep_.solution ? Meter::kSlice : Meter::kSlice / 16;
  }

  // False once there is no use in more.
  bool widen(uint64_t work) {
    if (!wide_) wide_.emplace(position_, std::min(budget_.limits().memory_bytes / 2, kMostBreadthFirstBytes));
    // One state of a large board takes many slices, which later calls make up for.
    credit_ += static_cast<int64_t>(work);
    if (credit_ > 0) {
      const uint64_t done = wide_->advance(credit_);
      credit_ -= static_cast<int64_t>(done);
      budget_.spend(done);
    }
    return !wide_->ended() && !settles(wide_->findings());
  }

  const Position& position_;
  const Question& question_;
  Budget& budget_;
  Findings deep_{.bound = 1};
  std::optional<BreadthFirst> wide_;
  int64_t credit_ = 0;
};

}  // namespace

Answer solve(const Position& position, const Question& question, Budget& budget, Method method) {
  if (const StateSpace space(position); space.wrong_cells(space.start()) == 0)
    return answer_of({.solution = Solution{}, .count = 1, .counted = true}, "none");
  return Portfolio(position, question, budget).run(method);
}

}  // namespace levelmill::lights::ordered
