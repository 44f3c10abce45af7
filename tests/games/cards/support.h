// Random card levels, and their answers by brute force through the referee.
#pragma once

#include <fmt/format.h>

#include <map>

#include "base/random.h"
#include "games/cards/cards.h"
#include "games/cards/level.h"
#include "tests/support/helpers.h"

namespace levelmill::cards {

inline std::unique_ptr<Level> card_level(const std::string& toml) {
  return test::level_from_toml("game = 'cards'\n" + toml);
}

inline Answer solve_by(const Level& level, const SolveOptions& options = {}, const Limits& limits = {}) {
  Budget budget(limits);
  return level.solve(options, budget);
}

inline Value case_named(const std::string& file, const std::string& name) {
  for (const Value& level : test::cases(file)) {
    if (*level.find("name") == Value(name)) return level;
  }
  throw InputError("no case " + name);
}

inline Area random_area(Random& random, Grid grid) {
  Area area{grid == Grid::square ? static_cast<Area::Shape>(random.below(8)) : Area::Shape::steps};
  if (area.shape <= Area::Shape::box) area.reach = random.between(1, 2);
  if (area.shape == Area::Shape::offsets)
    area.offsets = {{-1, random.between(-2, 2)}, {0, random.between(1, 3)}};
  return area;
}

// Which rules a random level may have, besides `base`, `likes`, `when` and `unhappy` among touching
// neighbours.
enum class Extras : bool { none, all };

inline Scoring random_scoring(Random& random, const Rules& rules, int kinds, int points, bool conditions,
                              bool unhappy, Extras extras) {
  const auto extra = [&](int one_in) { return extras == Extras::all && random.below(one_in) == 0; };
  const auto subject = [&] {
    return static_cast<Kind>(random.below(4) == 0 ? kEmpty + random.below(2) : random.below(kinds));
  };
  const auto any_area = [&] { return static_cast<AreaId>(random.below(rules.areas.size())); };
  Scoring scoring;
  const auto query = [&] {
    Query count{kind_set(subject()), extra(3) ? any_area() : scoring.neighbours, extra(4)};
    while (extra(2)) count.subjects |= kind_set(subject());
    return count;
  };
  const auto condition = [&] {
    const int least = random.between(0, 2);
    return Condition{query(), least,
                     random.below(2) == 0 ? Condition::kNoLimit : least + random.between(0, 1)};
  };
  if (extra(4)) scoring.neighbours = any_area();
  if (random.below(3) == 0) scoring.base = random.between(-points, points);
  for (int like = 0; like <= kinds; ++like) scoring.likes[subject()] = random.between(-points, points);
  if (unhappy && random.below(2) == 0) scoring.likes_unhappy = random.between(-points, points);
  for (uint64_t whens = conditions ? random.below(4) : 0; whens > 0; --whens) {
    When& when = scoring.whens.emplace_back(
        When{{}, static_cast<Effect>(random.below(2)), random.between(-points, points)});
    for (int parts = random.between(1, 2); parts > 0; --parts) when.all.push_back(condition());
  }
  while (extra(3)) scoring.each.push_back({query(), random.between(-points, points)});
  if (extra(6)) scoring.needs.push_back(condition());
  if (extra(3)) scoring.connected = random.below(2) == 0 ? Connected::group : Connected::path;
  scoring.from_edge = scoring.connected != Connected::no && extra(2);
  if (extra(1)) scoring.cost = random.between(0, 4);
  return scoring;
}

inline std::shared_ptr<const Rules> random_rules(Random& random, Grid grid, int kinds, Extras extras) {
  auto rules = std::make_shared<Rules>();
  if (grid == Grid::square && random.below(3) == 0) rules->areas[0].shape = Area::Shape::box;
  for (int more = extras == Extras::all ? 2 : 0; more > 0; --more) {
    const Area area = random_area(random, grid);
    if (std::ranges::count(rules->areas, area) == 0) rules->areas.push_back(area);
  }
  const int points = random.pick(std::array{1, 2, 2, 3, 40, extras == Extras::all ? 10'000 : kMaxPoints});
  const bool conditions = random.below(2) == 0;
  const bool unhappy = random.below(3) == 0;
  for (int kind = 0; kind < kinds; ++kind) {
    const char letter = static_cast<char>('A' + kind);
    rules->cards.push_back({std::string(1, letter), letter,
                            random_scoring(random, *rules, kinds, points, conditions, unhappy, extras)});
    rules->by_name.push_back(kind);
  }
  for (const char letter : std::string(extras == Extras::all ? "HM" : "")) {
    Ground ground{.times = random.between(-1, 3)};
    ground.add[random.below(kinds)] = random.between(-points, points);
    if (letter == 'M' && kinds > 1)
      ground.allowed = (kind_set(kinds) - 1 - kind_set(random.between(0, kinds - 1))) | kind_set(kEmpty);
    rules->terrains.push_back({std::string(1, letter), letter, ground});
  }
  return rules;
}

// Any grid and rules, with `free` free cells at most, on a board of up to `side` by `side`.
inline Puzzle random_puzzle(Random& random, int side, int free, int most_kinds = 4,
                            Extras extras = Extras::none) {
  const auto grid = static_cast<Grid>(std::max(0, random.between(-2, 2)));
  const int kinds = random.between(1, most_kinds);
  const std::shared_ptr<const Rules> rules = random_rules(random, grid, kinds, extras);
  const int rows = random.between(side > 4 ? 3 : 1, side);
  const int columns = random.between(3, side);
  const int wraps = grid == Grid::square && random.below(2) == 0 ? random.between(1, rows >= 3 ? 3 : 1) : 0;
  const Board whole = Board::rectangle(rows, columns, grid, static_cast<Wrap>(wraps));
  std::string symbols(whole.size(), '.');
  for (uint64_t holes = random.below(3); holes > 0; --holes) symbols[random.below(whole.size())] = kHole;
  Puzzle puzzle{rules, Board(grid, whole.wrap(), whole.picture(symbols))};
  puzzle.fixed.assign(puzzle.board.size(), kEmpty);
  for (uint64_t fixed = random.below(3); fixed > 0 || puzzle.free_cells() > free;
       fixed -= fixed > 0 ? 1 : 0) {
    puzzle.fixed[random.below(puzzle.fixed.size())] = random.below(kinds);
  }
  const int spare = random.pick(std::array{0, 0, -1, -3, 2, 3 * free});
  for (int cards = puzzle.free_cells() + spare; cards > 0; --cards) ++puzzle.hand[random.below(kinds)];
  if (extras == Extras::none) return puzzle;

  if (random.below(2) == 0) {
    for (int cell = 0; cell < puzzle.board.size(); ++cell)
      puzzle.terrain.push_back(std::max(0, random.between(-4, 2)));
  }
  puzzle.optional = random.below(2) == 0;
  if (random.below(3) == 0) puzzle.budget = random.between(0, 3 * free);
  return puzzle;
}

// Of the legal layouts.
inline Histogram brute_force(const Level& level, const Puzzle& puzzle) {
  std::array<int, kSubjects> left{};
  std::ranges::copy(puzzle.hand, left.begin());
  left[kEmpty] = puzzle.free_cells();
  for (const int cards : puzzle.hand) left[kEmpty] -= puzzle.optional ? 0 : cards;
  Solution layout(puzzle.fixed.begin(), puzzle.fixed.end());
  std::map<int64_t, Count> counts;
  const auto fill = [&](const auto& self, size_t cell) -> void {
    if (cell == layout.size()) {
      const Replay replay = level.replay(layout);
      if (replay.fault.empty()) counts[replay.score] += 1;
    } else if (puzzle.fixed[cell] != kEmpty) {
      self(self, cell + 1);
    } else {
      for (Kind kind = 0; kind <= kEmpty; ++kind) {
        if (left[kind] <= 0) continue;
        --left[kind];
        layout[cell] = kind;
        self(self, cell + 1);
        ++left[kind];
      }
    }
  };
  fill(fill, 0);
  return {counts.begin(), counts.end()};
}

}  // namespace levelmill::cards
