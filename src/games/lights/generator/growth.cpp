#include "games/lights/generator/growth.h"

#include "games/lights/generator/scramble.h"
#include "games/lights/generator/set_spec.h"
#include "games/lights/solver/solver.h"
#include "games/lights/solver/system.h"

namespace levelmill::lights {
namespace {

// A board, and a scramble that is a shortest solution of it. Taking presses from such a scramble leaves
// another.
class Scramble {
 public:
  Scramble(const Setting& setting, Digits solved) : setting_(&setting), cells_(std::move(solved)) {}

  const Digits& cells() const { return cells_; }
  int length() const { return length_; }

  void add(std::span<const Cell> move) { press(move, setting_->frame().rules().states - 1, 1); }
  void remove(std::span<const Cell> move) { press(move, 1, -1); }

  // Adds the move, if the scramble is then still a shortest solution.
  bool try_to_add(std::span<const Cell> move, uint64_t& work) {
    add(move);
    Budget budget(kFixedLimits);
    const bool shortest = find_par(setting_->system(), setting_->needs(cells_), budget) == length_;
    work += 500 + cells_.size() * (10 + cells_.size() / 32) + budget.spent();
    if (!shortest) remove(move);
    return shortest;
  }

 private:
  void press(std::span<const Cell> move, int times, int sign) {
    for (const Cell cell : move) setting_->frame().press(cell, times, cells_);
    length_ += sign * static_cast<int>(move.size());
  }

  const Setting* setting_;
  Digits cells_;
  int length_ = 0;
};

// Each move's index, as often as a shortest solution can hold it.
std::vector<uint32_t> pool_of(const CellLists& moves, int states) {
  std::vector<uint32_t> pool(moves.size() * (states - 1));
  for (size_t i = 0; i < pool.size(); ++i) pool[i] = static_cast<uint32_t>(i % moves.size());
  return pool;
}

}  // namespace

bool can_grow(const Setting& setting) {
  constexpr uint64_t kMostProofWork = 100'000;
  return proof_work(setting.system(), kFixedLimits.memory_bytes) <= kMostProofWork;
}

int scramble_reach(const Setting& setting, int top) {
  constexpr int kScrambles = 256;
  const CellLists moves = orbits_that_matter(single_cells(setting.frame().board().size()), setting);
  std::vector<uint32_t> pool = pool_of(moves, setting.frame().rules().states);
  top = std::min(top, static_cast<int>(pool.size()));
  Random random(0);
  uint64_t work = 0;
  int reach = 0;
  for (int trial = 0; trial < kScrambles && reach < top; ++trial) {
    random.shuffle(pool);
    Scramble scramble(setting, setting.solved_cells());
    for (int i = 0; i < reach; ++i) scramble.add(moves[pool[i]]);
    while (reach < top && scramble.try_to_add(moves[pool[reach]], work)) ++reach;
  }
  return reach;
}

// It adds moves in random order until none fits. Then it takes a few back and tries the others first, and
// keeps the result unless it is shorter.
Grown grow(const Setting& setting, const CellLists& moves, int aim, uint64_t most_work, Random& random) {
  constexpr int kMostTakenBack = 3;
  struct State {
    Scramble scramble;
    std::vector<uint32_t> used, unused;
  };
  State best{
      {setting, draw_solved_cells(setting, random)}, {}, pool_of(moves, setting.frame().rules().states)};
  uint64_t work = 0;
  do {
    State next = best;
    random.shuffle(next.unused);
    random.shuffle(next.used);
    for (int count = random.between(1, kMostTakenBack); count > 0 && !next.used.empty(); --count) {
      next.scramble.remove(moves[next.used.back()]);
      next.unused.push_back(next.used.back());
      next.used.pop_back();
    }
    for (const uint32_t move : std::exchange(next.unused, {})) {
      const bool fits = next.scramble.length() + std::ssize(moves[move]) <= aim;
      (fits && next.scramble.try_to_add(moves[move], work) ? next.used : next.unused).push_back(move);
    }
    work += 1000 + 20 * moves.size();
    if (next.scramble.length() >= best.scramble.length()) best = std::move(next);
  } while (best.scramble.length() < aim && work < most_work);
  return {best.scramble.cells(), best.scramble.length(), work};
}

}  // namespace levelmill::lights
