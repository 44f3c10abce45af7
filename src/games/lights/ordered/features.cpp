#include "games/lights/ordered/features.h"

#include <climits>

#include "games/lights/features.h"
#include "games/lights/ordered/state_space.h"

namespace levelmill::lights::ordered {
namespace {

constexpr uint64_t kMostGreedyWork = uint64_t{1} << 30;

// A player who makes the legal press that leaves the fewest wrong cells, while that is fewer than before.
class GreedyPlayer {
 public:
  GreedyPlayer(const Position& position, const Poses& pose) : space_(position) {
    for (size_t at = 0; at < position.cells.size(); ++at) {
      if (!position.arena.rules().is_locked(pose.cell(0, at))) buttons_.push_back(pose.cell(0, at));
    }
  }

  int wrong_at_start() const { return space_.wrong_cells(space_.start()); }

  int count_tempting() {
    const int wrong = wrong_at_start();
    return static_cast<int>(std::ranges::count_if(
        buttons_, [&](Cell cell) { return wrong_after(space_.start(), cell) < wrong; }));
  }

  // The wrong cells where it stops. Of equal presses it takes the first.
  int play() {
    StateSpace::State state = space_.start();
    int wrong = wrong_at_start();
    for (uint64_t work = 0; work < kMostGreedyWork; work += buttons_.size() * space_.press_work()) {
      Cell best = kNoCell;
      for (const Cell cell : buttons_) {
        if (const int left = wrong_after(state, cell); left < wrong) {
          wrong = left;
          best = cell;
        }
      }
      if (best == kNoCell) break;
      space_.press(state, best);
    }
    return wrong;
  }

  void turn_round() { std::ranges::reverse(buttons_); }

 private:
  int wrong_after(const StateSpace::State& state, Cell cell) {
    if (!space_.may_press(state, cell)) return INT_MAX;
    trial_ = state;
    space_.press(trial_, cell);
    return space_.wrong_cells(trial_);
  }

  StateSpace space_;
  std::vector<Cell> buttons_;
  StateSpace::State trial_;
};

}  // namespace

Features features_of(const Position& position, const Poses& pose, const Answer& answer) {
  GreedyPlayer player(position, pose);
  const int par = static_cast<int>(answer.solution->size());
  Observation seen{.par = par, .tempting = player.count_tempting()};
  for (const Cell cell : position.arena.buttons())
    seen.widest = std::max(seen.widest, static_cast<int>(position.arena.frame().footprints()[cell].size()));
  seen.wrong = std::min(player.wrong_at_start(), par * seen.widest);

  // What a player chooses among: any sequence, or the orders of presses that algebra can find.
  const bool chase = position.arena.order().monsters_move;
  Count sequences = 1;
  for (int press = 1; press <= par; ++press) sequences *= chase ? position.arena.buttons().size() : press;
  const Count solutions = answer.solutions.value_or(chase ? 1 : sequences);
  const int rarity = std::max(static_cast<int>((sequences / solutions).bits()) - 1, 0);
  seen.solutions = (chase ? solutions : solutions / sequences).saturated();

  for (int run = 0; run < 2; ++run) {
    const int left = player.play();
    seen.left += left;
    seen.par_left += left == 0 ? 0 : par + rarity;
    player.turn_round();
  }
  Features features{};
  write_features(seen, features);
  return features;
}

}  // namespace levelmill::lights::ordered
