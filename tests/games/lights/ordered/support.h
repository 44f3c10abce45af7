// Random levels in which order matters.
#pragma once

#include "games/lights/ordered/level.h"
#include "games/lights/ordered/ordered.h"
#include "games/lights/ordered/solver.h"
#include "tests/games/lights/support.h"

namespace levelmill::lights::ordered {

inline OrderedLevel ordered_level(const Value& keys) {
  return dynamic_cast<const OrderedLevel&>(*game().read(Field(keys, "level")));
}
inline OrderedLevel ordered_level(const char* toml) { return ordered_level(parse_toml(toml, "level")); }

inline Answer solved_by(const OrderedLevel& level, Method method, const Limits& limits = {},
                        Question question = {}) {
  Budget budget(limits);
  return solve(level.position(), question, budget, method);
}

// Of any rules, wirings included.
inline OrderedLevel random_lit_level(Random& random, int rows, int columns, int states) {
  Rules rules = random_rules(random, rows, columns, states);
  if (random.below(3) == 0) rules = with_random_wiring(random, rules);
  Value keys = random_level(random, rules)->keys();
  return ordered_level(keys.set("lit_only", true));
}

// With holes, locks, any toggle or wiring, and now and then `lit_only` too.
inline OrderedLevel random_chase(Random& random, int rows, int columns, int most_monsters) {
  Rules rules = random_rules(random, rows, columns, 2);
  while (rules.board.grid() == Grid::triangle || rules.board.wrap() != Wrap::none)
    rules = random_rules(random, rows, columns, 2);
  if (random.below(6) == 0) rules = with_random_wiring(random, rules);
  rules.goal = Goal::trap;
  Digits cells(rules.board.size());
  const int closed_in_8 = random.between(1, 5);
  for (uint8_t& cell : cells) cell = random.between(0, 7) < closed_in_8 ? 1 : 0;
  std::vector<Cell> monsters(random.between(1, most_monsters));
  for (Cell& monster : monsters) monster = random.below(cells.size());
  Value keys = print_level(rules, cells, monsters);
  return ordered_level(keys.set("monsters_move", true).set("lit_only", random.below(5) == 0));
}

}  // namespace levelmill::lights::ordered
