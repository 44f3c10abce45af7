// Rules to and from the keys of a level or a set.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "games/lights/rules.h"

namespace levelmill::lights {
namespace {

constexpr std::string_view kToggleNames[] = {"sides", "corners", "king", "knight", "lines"};
constexpr std::string_view kGoalNames[] = {"off", "on", "same", "trap", "trap-exact"};
constexpr Goal kNamedGoals[] = {Goal::off, Goal::on, Goal::same, Goal::trap, Goal::trap_exact};

// `goal` is no picture.
size_t name_index(Goal goal) { return std::ranges::find(kNamedGoals, goal) - kNamedGoals; }

std::vector<Point> read_offsets(const Field& field) {
  const std::vector<Field> items = field.items();
  if (items.size() > kMaxOffsets) {
    field.fail(fmt::format("it lists {} offsets; the limit is {}", items.size(), kMaxOffsets));
  }
  std::vector<Point> offsets;
  for (const Field& item : items) {
    const std::vector<Field> parts = item.one_or_many();
    if (parts.size() != 2) item.fail("expected a list of [rows, columns] offsets, such as [[0, 1], [-1, 0]]");
    const Range allowed{-kMaxPictureSymbols, kMaxPictureSymbols};
    offsets.push_back(
        {static_cast<int>(parts[0].integer(allowed)), static_cast<int>(parts[1].integer(allowed))});
  }
  return offsets;
}

void read_toggle(const Field& field, Rules& rules) {
  if (field.is<Value::List>()) {
    rules.toggle = Toggle::offsets;
    rules.offsets = read_offsets(field);
  } else {
    rules.toggle = field.choice_or(Toggle::sides, kToggleNames);
  }
  if (rules.toggle != Toggle::sides && rules.board.grid() != Grid::square) {
    field.fail("only square grids have other toggles; leave it out, or use \"sides\"");
  }
}

bool looks_like_picture(const Field& field) {
  if (!field.is<std::string>()) return field.is<Value::List>();
  return field.text().find_first_of("0123456789?#") != std::string::npos;
}

void read_goal(const Field& field, Rules& rules) {
  if (!looks_like_picture(field)) {
    rules.goal = field ? kNamedGoals[field.choice(kGoalNames)] : Goal::off;
    return;
  }
  const Picture picture =
      read_picture(field, std::string("012345678", rules.states) + "?#",
                   fmt::format("digits 0 to {}, ? for any state, and # for no cell", rules.states - 1));
  check_same_shape(rules.board, field, picture);
  rules.goal = Goal::picture;
  for (const char symbol : rules.board.symbols(picture.rows)) {
    rules.picture.push_back(symbol == '?' ? kAnyState : static_cast<uint8_t>(symbol - '0'));
  }
}

std::vector<Wire> read_wiring(const Field& field, const Rules& rules) {
  constexpr std::string_view kExample = "{ press = [0, 0], changes = [[0, 0], [0, 1]] }";
  if (!field.is<Value::List>() && !field.is<Value::Table>()) {
    field.fail(fmt::format("expected a list of tables such as {}; only a job's set can draw one at random",
                           kExample));
  }
  std::vector<Wire> wiring;
  std::vector<bool> wired(rules.board.size());
  for (const Field& item : field.one_or_many()) {
    if (!item.is<Value::Table>()) item.fail(fmt::format("expected a table such as {}", kExample));
    item.allow_keys({"press", "changes"});
    if (!item["press"] || !item["changes"])
      item.fail(fmt::format("give both `press` and `changes`, as in {}", kExample));
    const Cell press = read_cell(rules.board, item["press"]);
    if (wired[press]) {
      const Place place = rules.board.place(press);
      item["press"].fail(fmt::format("[{}, {}] is wired twice; list all that it changes in one table",
                                     place.row, place.column));
    }
    wired[press] = true;
    std::vector<Cell> changes = read_cell_set(rules.board, item["changes"]);
    if (!rules.is_locked(press)) wiring.push_back({press, std::move(changes)});
  }
  std::ranges::sort(wiring, {}, &Wire::press);
  return wiring;
}

Value print_wiring(const Rules& rules) {
  Value::List list;
  for (const Wire& wire : rules.wiring) {
    list.emplace_back(Value::Table{{"press", print_cell(rules.board, wire.press)},
                                   {"changes", print_cells(rules.board, wire.changes)}});
  }
  return list;
}

Value print_offsets(std::span<const Point> offsets) {
  Value::List list;
  for (const Point offset : offsets) list.emplace_back(Value::List{offset.y, offset.x});
  return list;
}

std::string describe_toggle(const Rules& rules) {
  constexpr std::string_view kReached[] = {"its side neighbours", "its corner neighbours",
                                           "its eight neighbours", "those a knight's move away",
                                           "its row and column"};
  if (rules.toggle != Toggle::offsets) return std::string(kReached[static_cast<size_t>(rules.toggle)]);
  return "those at " + printable(to_json(print_offsets(rules.offsets)), 60);
}

}  // namespace

Rules read_rules(const Field& keys, Board board) {
  Rules rules = read_unwired_rules(keys, std::move(board));
  if (const Field wiring = keys["wiring"]) rules.wiring = read_wiring(wiring, rules);
  return rules;
}

Rules read_unwired_rules(const Field& keys, Board board) {
  Rules rules{std::move(board)};
  read_toggle(keys["toggle"], rules);
  rules.centre = keys["centre"].boolean_or(true);
  rules.states = static_cast<int>(keys["states"].integer_or(2, {2, kMaxStates}));
  rules.locked = read_cell_set(rules.board, keys["locked"]);
  read_goal(keys["goal"], rules);
  return rules;
}

std::vector<Cell> read_cell_set(const Board& board, const Field& field) {
  if (!field) return {};
  std::vector<Cell> cells = read_cells(board, field);
  std::ranges::sort(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

void check_monsters(const Rules& rules, const Field& field, size_t monsters) {
  if (monsters == 0 && rules.is_trap()) {
    field.fail(fmt::format("goal = \"{}\" needs at least one monster, such as monsters = [[2, 2]]",
                           kGoalNames[name_index(rules.goal)]));
  }
}

Value print_digits(const Board& board, std::span<const uint8_t> digits) {
  std::string symbols;
  for (const uint8_t digit : digits) symbols += digit == kAnyState ? '?' : static_cast<char>('0' + digit);
  return Value::list_of(board.picture(symbols));
}

Value print_rules(const Rules& rules) {
  Value keys;
  print_grid(rules.board, keys);
  if (rules.toggle == Toggle::offsets) {
    keys.set("toggle", print_offsets(rules.offsets));
  } else if (rules.toggle != Toggle::sides) {
    keys.set("toggle", kToggleNames[static_cast<size_t>(rules.toggle)]);
  }
  if (!rules.centre) keys.set("centre", false);
  if (rules.states != 2) keys.set("states", rules.states);
  if (!rules.locked.empty()) keys.set("locked", print_cells(rules.board, rules.locked));
  if (rules.goal == Goal::picture) {
    keys.set("goal", print_digits(rules.board, rules.picture));
  } else if (rules.goal != Goal::off) {
    keys.set("goal", kGoalNames[name_index(rules.goal)]);
  }
  if (!rules.wiring.empty()) keys.set("wiring", print_wiring(rules));
  return keys;
}

Value print_level(const Rules& rules, std::span<const uint8_t> cells, std::span<const Cell> monsters) {
  Value keys = print_rules(rules);
  if (!monsters.empty()) keys.set("monsters", print_cells(rules.board, monsters));
  keys.set("board", print_digits(rules.board, cells));
  return keys;
}

std::string describe(const Rules& rules) {
  constexpr std::string_view kGoals[] = {"all 0", "all 1", "all alike, in any state",
                                         "1 on every side of each monster",
                                         "1 on every side of each monster, and 0 elsewhere"};
  constexpr std::string_view kWraps[] = {"", "left and right edges join; ", "top and bottom edges join; ",
                                         "opposite edges join; "};
  std::string text(kWraps[static_cast<size_t>(rules.board.wrap())]);
  if (rules.board.grid() == Grid::triangle) text += "triangles; ";
  if (rules.states != 2) text += fmt::format("{} states; ", rules.states);
  if (!rules.fully_wired() && (rules.toggle != Toggle::sides || !rules.centre)) {
    text += fmt::format(fmt::runtime(rules.centre ? "a press changes a cell and {}; "
                                                  : "a press changes {}, not the cell itself; "),
                        describe_toggle(rules));
  }
  if (rules.fully_wired()) {
    text += "each press has its own wiring; ";
  } else if (!rules.wiring.empty()) {
    text += counted(rules.wiring.size(), "press is", "presses are") + " rewired; ";
  }
  text += "goal: ";
  if (rules.goal != Goal::picture) return text.append(kGoals[name_index(rules.goal)]);
  std::string rows;
  const Value picture = print_digits(rules.board, rules.picture);
  for (const Value& row : *picture.as<Value::List>())
    rows += (rows.empty() ? "" : "/") + *row.as<std::string>();
  return text + printable(rows, 160);
}

}  // namespace levelmill::lights
