#include "games/chain/steering.h"

#include <algorithm>

#include "games/chain/goal.h"
#include "games/chain/rivals.h"
#include "games/chain/solver.h"

namespace levelmill::chain {
namespace {

constexpr int kRepairsPerPiece = 36;
constexpr int kFutileTriesPerPiece = 12;  // in a row, before a climb gives up
constexpr int kDecoyTriesPerPiece = 3;    // at most
constexpr uint64_t kDecoyStepsPerPiece = 512;
constexpr uint64_t kConfirmingCounts = 64;  // the work of the last count, in ordinary ones
constexpr uint64_t kSweepBytes = 128 << 20;

bool is_unique(const Found& found) { return found.complete && found.orders == 1; }

class Steering {
 public:
  Steering(Draft& draft, const Request& request, const Effort& effort, Random& random)
      : draft_(draft),
        request_(request),
        effort_(effort),
        random_(random),
        size_(draft.layout().size),
        fewest_(std::max<int64_t>(request.solutions.low, 1)),
        by_rivals_(request.solutions.high == 1 && draft.graph().start != kNoPiece && draft.graph().jump &&
                   draft.graph().reverse) {}

  const Found& found() const { return found_; }
  uint64_t steps() const { return steps_; }

  // Breaks rival orders until few enough are left, and they can be counted.
  bool remove_solutions() {
    found_ = count(request_.solutions.high);
    while (!found_.complete && repairs_ < kRepairsPerPiece * size_ && has_time()) {
      repair(found_);
      // A count that ran out of steps is far from its aim, and a first rival is much cheaper to find.
      for (int more = found_.steps >= effort_.per_count ? size_ : 0; more > 0 && has_time(); --more) {
        const Found quick = count(draft_.graph().reversible() ? 2 : 1);
        if (quick.complete) break;
        repair(quick);
      }
      found_ = count(request_.solutions.high);
    }
    return found_.complete;
  }

  bool add_solutions() {
    for (int futile = 0; found_.orders < fewest_ && futile < kFutileTriesPerPiece * size_ && has_time();
         ++futile) {
      const uint64_t before = found_.orders;
      attempt(Decoys::more, [&](const Found& found) { return found.orders >= before; });
      if (found_.orders > before) futile = 0;
    }
    return found_.orders >= fewest_;
  }

  // Repairs leave a level with few decoys, which would play itself. How many come back varies.
  void add_decoys() {
    const uint64_t until = steps_ + kDecoyStepsPerPiece * size_;
    for (int tries = random_.between(0, kDecoyTriesPerPiece * size_); tries > 0 && steps_ < until; --tries) {
      attempt(Decoys::more, [&](const Found& found) { return found.orders >= fewest_; });
    }
  }

  void reach(const Goal& goal) {
    deadline_ = steps_ + effort_.for_difficulty;
    Distance now = goal.distance(draft_.layout(), draft_.path(), found_, steps_);
    for (int futile = 0; now.cost != 0 && futile < kFutileTriesPerPiece * size_ && has_time(); ++futile) {
      // Among many solutions, more links can make a level easier: so sometimes go the other way.
      const bool harder = now.too_easy != (random_.below(is_unique(found_) ? 8 : 2) == 0);
      attempt(harder ? Decoys::more : Decoys::fewer, [&](const Found& found) {
        if (found.complete && found.orders < fewest_) return false;
        const Distance then = goal.distance(draft_.layout(), draft_.path(), found, steps_);
        if (then.cost > now.cost) return false;
        if (then.cost < now.cost) futile = 0;
        now = then;
        return true;
      });
    }
  }

  // What is stored is counted by a search of the finished draft.
  void confirm() {
    if (!by_rivals_) return;
    found_ = count_orders(draft_.graph(), 1, kConfirmingCounts * effort_.per_count);
    steps_ += found_.steps + 3 * size_;
  }

 private:
  bool has_time() const { return steps_ < deadline_ && (effort_.stop == nullptr || !*effort_.stop); }

  void repair(const Found& found) {
    ++repairs_;
    Order rival = found.last;
    // Either order may be the one to stay, and trading them frees pieces that the path held fast.
    if (found.orders != 0 && random_.below(2) == 0) {
      rival = draft_.path();
      draft_.replant(found.last);
    }
    if (found.orders == 0 || !draft_.break_rival(rival, random_)) repaint(Decoys::fewer);
  }

  Found count(int64_t most) {
    Found found = count_orders(draft_.graph(), most, effort_.per_count, &draft_.beside());
    steps_ += found.steps + 3 * size_;
    if (found.steps >= effort_.per_count && effort_.per_sweep != 0 && most > 2) count_by_sweep(found, most);
    return found;
  }

  // The memory limit is a constant, not the machine's. It lets a sweep that cannot end give up early.
  void count_by_sweep(Found& found, int64_t most) {
    Budget budget({.work = effort_.per_sweep * kWorkPerStep, .memory_bytes = kSweepBytes}, effort_.stop);
    const std::optional<Count> orders = count_exactly(draft_.graph(), budget);
    steps_ += orders ? budget.spent() / kWorkPerStep : effort_.per_sweep;
    if (!orders) return;
    found.orders = orders->saturated();
    found.complete = orders->saturated() <= most && orders->bits() < 64;
  }

  std::optional<Repaint> repaint(Decoys wanted) {
    const std::optional<Repaint> change = draft_.propose(wanted, random_);
    if (change) draft_.apply(*change);
    steps_ += 8;
    return change;
  }

  // Keeps a random repaint if it leaves few enough solutions, and `accept` likes their count. A draft
  // that is past counting stays uncounted.
  template <class Accept>
  void attempt(Decoys wanted, Accept accept) {
    const Graph& graph = draft_.graph();
    const PiecesByPiece before = graph.links;
    const std::optional<Repaint> change = repaint(wanted);
    if (!change) return;
    if (by_rivals_) {
      if (!may_have_rival(graph, draft_.path(), before, change->group, effort_.per_count, steps_) &&
          accept(found_))
        return;
    } else if (const Found found = found_.complete ? count(request_.solutions.high) : found_;
               found.complete == found_.complete && accept(found)) {
      found_ = found;
      return;
    }
    draft_.apply(change->undone());
  }

  Draft& draft_;
  const Request& request_;
  const Effort& effort_;
  Random& random_;
  int size_;
  uint64_t fewest_;
  bool by_rivals_;  // whether attempts look only for rivals, and leave found_ as it is
  Found found_;
  int repairs_ = 0;
  uint64_t deadline_ = effort_.for_solutions;
  uint64_t steps_ = 0;
};

}  // namespace

Found count_orders(const Graph& graph, int64_t most, uint64_t steps, const PiecesByPiece* favourites) {
  return fresh_search(without_useless_links(graph), steps)
      .count({.orders = static_cast<uint64_t>(most) + 1, .steps = steps, .favourites = favourites});
}

Found steer(Draft& draft, const Request& request, Range difficulty, const Effort& effort, Random& random,
            uint64_t& steps) {
  Steering steering(draft, request, effort, random);
  const bool counted = steering.remove_solutions();
  const bool any_number = request.solutions.low <= 1 && request.solutions.high == INT64_MAX;
  if (counted ? steering.add_solutions() : any_number) {
    if (counted && request.difficulty.unbounded()) steering.add_decoys();
    if (Goal::is_asked(request)) steering.reach(Goal(request, difficulty, random));
    steering.confirm();
  }
  steps += steering.steps();
  return steering.found();
}

}  // namespace levelmill::chain
