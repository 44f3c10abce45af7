// What the tests of Lights Out share: random levels, a brute-force solver, and a small stand-in for the mill.
#pragma once

#include <fmt/format.h>

#include <map>

#include "games/generator.h"
#include "games/lights/lights.h"
#include "games/lights/referee.h"
#include "games/storage.h"
#include "tests/support/helpers.h"

namespace levelmill::lights {

inline std::unique_ptr<Level> read_level(const Value& keys) { return game().read(Field(keys, "level")); }
inline std::unique_ptr<Level> read_level(const char* toml) { return read_level(parse_toml(toml, "level")); }

inline Answer solved(const Level& level, std::string_view method = {}, const Limits& limits = {}) {
  Budget budget(limits);
  return level.solve({method}, budget);
}

// Steps to the next list of digits; false after the last.
inline bool count_up(std::span<uint8_t> digits, int states) {
  return std::ranges::any_of(digits, [&](uint8_t& digit) { return (digit = (digit + 1) % states) != 0; });
}

// Any grid, toggle, goal and number of states, with holes, locks and monsters.
inline Rules random_rules(Random& random, int rows, int columns, int states) {
  const auto grid = static_cast<Grid>(random.below(5) % 3 * random.below(2));
  const auto wrap = static_cast<Wrap>(grid == Grid::square ? random.below(4) * random.below(2) : 0);
  std::vector<std::string> picture =
      Board::rectangle(rows, columns, grid).picture(std::string(rows * columns, '0'));
  for (int holes = random.between(-2, 2); holes > 0; --holes)
    picture[random.below(rows)][random.below(columns)] = kHole;
  picture[0][0] = '0';
  Rules rules{Board(grid, wrap, picture)};
  if (grid == Grid::square) rules.toggle = static_cast<Toggle>(random.below(6));
  for (int i = 0; rules.toggle == Toggle::offsets && i < 3; ++i) {
    rules.offsets.push_back({random.between(-2, 2), random.between(-2, 2)});
  }
  rules.centre = random.below(3) != 0;
  rules.states = states;
  rules.goal = static_cast<Goal>(random.below(4));
  const bool locks = random.below(3) == 0;
  for (int cell = 0; cell < rules.board.size(); ++cell) {
    if (locks && random.below(6) == 0) rules.locked.push_back(cell);
    if (rules.goal == Goal::picture)
      rules.picture.push_back(random.below(3) == 0 ? kAnyState : random.below(states));
  }
  return rules;
}

// Now and then gives the rules the goal "on" or "same", and rewires a few presses or all of them.
inline Rules with_random_wiring(Random& random, Rules rules) {
  if (random.below(3) != 0) {
    rules.goal = random.below(4) == 0 ? Goal::on : Goal::same;
    rules.picture.clear();
  }
  const int quarters = random.pick(std::array{0, 1, 4});
  for (int press = 0; press < rules.board.size(); ++press) {
    if (rules.is_locked(press) || random.between(0, 3) >= quarters) continue;
    Wire& wire = rules.wiring.emplace_back(static_cast<Cell>(press));
    for (int cell = 0; cell < rules.board.size(); ++cell) {
      if (random.below(rules.board.size()) < 2) wire.changes.push_back(cell);
    }
  }
  return rules;
}

// Mostly solvable.
inline std::unique_ptr<Level> random_level(Random& random, const Rules& rules) {
  std::vector<Cell> monsters;
  for (int cell = 0; cell < rules.board.size() && rules.goal != Goal::off; ++cell) {
    if (random.below(6) == 0 || (cell + 1 == rules.board.size() && monsters.empty()))
      monsters.push_back(cell);
  }
  Digits cells = rules.target(monsters);
  if (rules.goal == Goal::same) std::ranges::fill(cells, random.below(rules.states));
  for (uint8_t& cell : cells) cell = cell == kAnyState ? random.below(rules.states) : cell;
  for (int presses = random.between(0, rules.board.size() * rules.states); presses > 0; --presses) {
    const auto cell = static_cast<Cell>(random.below(cells.size()));
    if (!rules.is_locked(cell)) referee::press(rules, cell, cells);
  }
  if (random.below(6) == 0) cells[random.below(cells.size())] = 0;
  return read_level(print_level(rules, cells, monsters));
}

inline std::unique_ptr<Level> random_level(Random& random, int rows, int columns, int states) {
  return random_level(random, random_rules(random, rows, columns, states));
}

struct Set {
  Request request;
  std::unique_ptr<Generator> generator;

  explicit Set(const std::string& toml, Range pars = {}, Range difficulty = {})
      : request{std::nullopt, pars, {}, difficulty, game().model, digest_of(toml)},
        generator(game().generator(Field(parse_toml(toml, "job"), "job"), request)) {}

  Set(const Field& keys, Range pars)
      : request{std::nullopt, pars, {}, {}, game().model, digest_of(to_json(keys.value()))},
        generator(game().generator(keys, request)) {}

  Block blank(uint64_t number) const {
    return {number, nullptr, Rows(level_schema(game(), generator->plan(), request)), {}};
  }

  Block sample(uint64_t number, Range pars = {}) const {
    Block block = blank(number);
    const Aim aim{pars.within(request.score), request.difficulty, 1000};
    generator->sample(block, {&aim, 1});
    return block;
  }

  StoredLevel load(const Block& block, size_t row) const {
    return load_level({block.rows, row}, game(), *generator->plan().frame);
  }

  // The par of each distinct level.
  std::map<Digest, int64_t> enumerated() const {
    std::map<Digest, int64_t> levels;
    for (uint64_t number = 0; number < generator->plan().enumeration_blocks.value(); ++number) {
      Block block = blank(number);
      generator->enumerate(block);
      const Rows& rows = block.rows;
      for (size_t row = 0; row < rows.size(); ++row) {
        levels[id_at(rows.column(levelmill::column::kId), row)] = score_at(rows.column("par"), row);
      }
    }
    return levels;
  }
};

}  // namespace levelmill::lights
