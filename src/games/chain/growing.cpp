#include "games/chain/growing.h"

#include <algorithm>

#include "games/chain/goal.h"

namespace levelmill::chain {
namespace {

constexpr int kTriesPerAddition = 24;
constexpr int kFutileMovesPerPiece = 16;  // in a row, before a climb gives up
constexpr int64_t kMostSurplus = 64;      // orders past the range that are still told apart
constexpr int64_t kManyOrders = 256;      // more are aimed at from the first piece on
constexpr int64_t kHopeless = INT64_MAX;

// A local search over which orbits hold pieces.
class Grower {
 public:
  Grower(const Recipe& recipe, const Request& request, const Effort& effort, Random& random)
      : recipe_(recipe),
        request_(request),
        effort_(effort),
        random_(random),
        form_(random.pick(recipe.forms)),
        fewest_(std::max<int64_t>(request.solutions.low, 1)),
        deadline_(effort.for_solutions) {
    for (const Orbit& orbit : *form_.orbits) free_.push_back(&orbit);
    for (const Trait trait : kTraits) {
      for (int cell = 0; cell < recipe.rows * recipe.columns; ++cell) {
        paint_[trait][cell] = static_cast<uint8_t>(random.below(recipe.values[trait]));
      }
    }
  }

  std::optional<Candidate> result() const {
    return now_.found.orders != 0 ? std::optional(now_) : std::nullopt;
  }
  uint64_t steps() const { return steps_; }

  // Adds an orbit at a time: the first that leaves an order and not too many, else the best of a few.
  bool add_pieces() {
    OrbitStock stock(*form_.orbits);
    for (int wanted = form_.pieces; wanted > 0;) {
      if (!has_time()) return false;
      random_.shuffle(free_);
      std::optional<size_t> best;
      int64_t least = kHopeless;
      for (size_t index = 0, tries = 0; index < free_.size() && tries < kTriesPerAddition && least != 0;
           ++index) {
        const Orbit& orbit = *free_[index];
        if (!stock.can_fill_with(orbit.size(), wanted) || (used_.empty() && !place_start(orbit))) continue;
        ++tries;
        used_.push_back(&orbit);
        const Candidate grown = counted(std::min(least, kMostSurplus));
        used_.pop_back();
        const int64_t cost = fewest_ > kManyOrders ? miss(grown.found) : surplus(grown.found);
        if (!best || cost < least) {
          best = index;
          least = cost;
          now_ = grown;
        }
        if (used_.empty()) break;
      }
      used_.push_back(free_[best.value()]);
      free_.erase(free_.begin() + static_cast<ptrdiff_t>(*best));
      stock.take(used_.back()->size());
      wanted -= static_cast<int>(used_.back()->size());
    }
    return true;
  }

  bool reach_solutions() {
    return climb([&](const Candidate& grown) { return miss(grown.found); });
  }

  void reach(const Goal& goal) {
    deadline_ = steps_ + effort_.for_difficulty;
    climb([&](const Candidate& grown) -> int64_t {
      if (miss(grown.found) != 0) return kHopeless;
      return goal.distance(grown.layout, grown.found.first, grown.found, steps_).cost;
    });
  }

 private:
  using Orbit = std::vector<uint8_t>;

  bool has_time() const { return steps_ < deadline_ && (effort_.stop == nullptr || !*effort_.stop); }
  bool has_ceiling() const { return request_.solutions.high != INT64_MAX; }

  // The first orbit holds the start. False where this one cannot.
  bool place_start(const Orbit& orbit) {
    if (recipe_.free_start) return true;
    start_cell_ = recipe_.start_cell ? *recipe_.start_cell : random_.pick(orbit);
    return std::ranges::count(orbit, *start_cell_) != 0;
  }

  // The level of the orbits in use, counted up to `slack` orders past the range.
  Candidate counted(int64_t slack) {
    PiecesByPiece twins;
    Layout layout = recipe_.lay_out(used_, twins);
    if (start_cell_) layout.start = layout.piece_at(*start_cell_);
    for (int piece = 0; piece < layout.size; ++piece) {
      layout.piece[piece].value = {paint_[kShape][layout.cell_of(piece)],
                                   paint_[kColour][layout.cell_of(first_of(twins[piece]))]};
    }
    const int64_t most =
        has_ceiling() ? std::min(request_.solutions.high, INT64_MAX - slack) + slack : fewest_ - 1;
    const Found found = count_orders(graph_of(layout), most, effort_.per_count);
    steps_ += found.steps + recipe_.cells + 4 * layout.size;
    return {layout, found};
  }

  // How many orders there are too many.
  int64_t surplus(const Found& found) const {
    if (found.orders == 0) return kHopeless;
    if (!has_ceiling()) return 0;
    if (!found.complete) return kHopeless - 1;
    return std::max<int64_t>(static_cast<int64_t>(found.orders) - request_.solutions.high, 0);
  }

  // Or too few.
  int64_t miss(const Found& found) const {
    const int64_t over = surplus(found);
    return over != 0 ? over : std::max<int64_t>(fewest_ - static_cast<int64_t>(found.orders), 0);
  }

  // Moves orbits, keeping each move that does not raise the cost. Says whether it fell to 0.
  template <class Cost>
  bool climb(Cost cost_of) {
    const size_t pinned = start_cell_ ? 1 : 0;
    int64_t cost = cost_of(now_);
    if (free_.empty() || used_.size() == pinned) return cost == 0;
    for (int futile = 0; cost != 0 && futile < kFutileMovesPerPiece * form_.pieces && has_time(); ++futile) {
      const Orbit*& from = used_[pinned + random_.below(used_.size() - pinned)];
      const Orbit*& to = free_[random_.below(free_.size())];
      if (from->size() != to->size()) continue;
      std::swap(from, to);
      const Candidate moved = counted(std::min(surplus(now_.found), kMostSurplus));
      const int64_t then = cost_of(moved);
      if (then > cost) {
        std::swap(from, to);
        continue;
      }
      if (then < cost) futile = 0;
      cost = then;
      now_ = moved;
    }
    return cost == 0;
  }

  const Recipe& recipe_;
  const Request& request_;
  const Effort& effort_;
  Random& random_;
  const Form& form_;
  int64_t fewest_;
  std::array<std::array<uint8_t, size_t{kMaxSide} * kMaxSide>, 2> paint_{};  // by Trait and cell
  std::vector<const Orbit*> used_;
  std::vector<const Orbit*> free_;
  std::optional<int> start_cell_;
  Candidate now_;  // of used_
  uint64_t deadline_;
  uint64_t steps_ = 0;
};

}  // namespace

std::optional<Candidate> grow(const Recipe& recipe, const Request& request, Range difficulty,
                              const Effort& effort, Random& random, uint64_t& steps) {
  Grower grower(recipe, request, effort, random);
  const bool whole = grower.add_pieces();
  if (whole && grower.reach_solutions() && Goal::is_asked(request))
    grower.reach(Goal(request, difficulty, random));
  steps += grower.steps();
  return whole ? grower.result() : std::nullopt;
}

}  // namespace levelmill::chain
