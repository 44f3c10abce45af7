#include "games/lights/ordered/plain_solver.h"

#include <unordered_map>

namespace levelmill::lights::ordered {
namespace {

struct PlayHash {
  size_t operator()(const Play& play) const {
    uint64_t monsters = 0;
    for (const Cell monster : play.monsters) monsters = monsters * 4099 + monster;
    return digest_of(play.cells, monsters).low;
  }
};

// The shortest ways to a state: how many, and one.
struct Ways {
  Count count;
  Solution presses;

  void extend(const Ways& before, Cell cell) {
    count += before.count;
    if (!presses.empty()) return;
    presses = before.presses;
    presses.push_back(cell);
  }
};

}  // namespace

Answer search_plainly(Referee referee, const Play& start, Budget& budget) {
  if (referee.is_solved(start)) return {.solvable = true, .score = 0, .solutions = 1, .solution = Solution{}};
  constexpr uint64_t kStoreWork = 100;
  const uint64_t press_work =
      10 + start.cells.size() / 4 + start.monsters.size() * (10 + start.monsters.size());
  const uint64_t state_bytes = 300 + start.cells.size() + 2 * start.monsters.size();
  using Seen = std::unordered_map<Play, Ways, PlayHash>;
  Seen seen{{start, {1, {}}}};
  std::vector<const Seen::value_type*> layer{&*seen.begin()};
  Play play;
  // Calls visit(ways, cell) with `play` after each legal press from the layer. False where the budget ends.
  const auto for_each_press = [&](uint64_t work, auto visit) {
    for (const Seen::value_type* entry : layer) {
      for (size_t cell = 0; cell < start.cells.size(); ++cell) {
        if (!referee.obstacle(entry->first, cell).empty()) continue;
        if (!budget.spend(work) || seen.size() * state_bytes > budget.limits().memory_bytes) return false;
        play = entry->first;
        referee.press(play, cell);
        visit(entry->second, cell);
      }
    }
    return true;
  };
  for (size_t depth = 1; !layer.empty(); ++depth) {
    Ways solved;
    const auto test = [&](const Ways& ways, Cell cell) {
      if (referee.is_solved(play)) solved.extend(ways, cell);
    };
    if (!for_each_press(press_work, test)) return {};
    if (!solved.presses.empty())
      return {.solvable = true, .score = depth, .solutions = solved.count, .solution = solved.presses};
    std::vector<const Seen::value_type*> next;
    const auto store = [&](const Ways& ways, Cell cell) {
      const auto [entry, is_new] = seen.try_emplace(play);
      if (is_new) next.push_back(&*entry);
      if (is_new || entry->second.presses.size() == depth) entry->second.extend(ways, cell);
    };
    if (!for_each_press(press_work + kStoreWork, store)) return {};
    layer = std::move(next);
  }
  return {.solvable = false, .solutions = 0};
}

}  // namespace levelmill::lights::ordered
