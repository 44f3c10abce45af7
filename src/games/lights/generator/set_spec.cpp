#include "games/lights/generator/set_spec.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace levelmill::lights {
namespace {

constexpr std::string_view kScrambleNames[] = {"orbits"};

// A set's `monsters`: how many, or their cells.
struct Monsters {
  int count = 0;
  std::vector<Cell> cells;
};

Monsters read_monsters(const Field& field, const Rules& rules) {
  Monsters monsters;
  if (field.is<Value::List>()) {
    monsters.cells = read_cell_set(rules.board, field);
    monsters.count = static_cast<int>(monsters.cells.size());
  } else {
    monsters.count =
        static_cast<int>(field.integer_or(0, {0, std::min(rules.board.size(), kMaxDrawnMonsters)}));
  }
  check_monsters(rules, field, monsters.count);
  return monsters;
}

bool has_digits(const Field& picture) {
  return picture && std::ranges::any_of(picture.one_or_many(), [](const Field& row) {
           return row.text().find_first_of("0123456789") != std::string::npos;
         });
}

// The board that `picture` draws. Complaints about its rows name `field`.
Board board_of_picture(const Field& set, const Field& field, const Picture& picture) {
  Value level;
  print_grid(read_board(set, Picture{{"0"}}, kMaxCells), level);
  level.set("board", field.value());
  return read_board(field.with_value(level), picture, kMaxCells);
}

// Without `size`, `radius` or `board`, the picture of `near` gives the shape.
Board read_shape_and_near(const Field& set, Digits& near) {
  const Field field = set["near"];
  if (!field) return read_shape(set, kMaxCells);
  if (set["scramble"]) set["scramble"].fail("`near` takes the place of a scramble; give one or the other");
  const auto states = static_cast<size_t>(set["states"].integer_or(2, {2, kMaxStates}));
  const Picture picture =
      read_picture(field, std::string("012345678", states) + kHole,
                   fmt::format("digits 0 to {} (states = {}), and # for no cell", states - 1, states));
  const bool shaped = set["size"] || set["radius"] || set["board"];
  Board board = shaped ? read_shape(set, kMaxCells) : board_of_picture(set, field, picture);
  check_same_shape(board, field, picture);
  for (const char symbol : board.symbols(picture.rows)) near.push_back(static_cast<uint8_t>(symbol - '0'));
  return board;
}

CellLists lists_of(std::span<const std::vector<Cell>> vectors) {
  CellLists lists;
  for (const std::vector<Cell>& cells : vectors) lists.add(cells);
  return lists;
}

Placings only(const std::vector<Cell>& cells) { return Placings(lists_of({&cells, 1})); }

bool keeps_rules(const Frame& frame, const Monsters& monsters, const CellMap& map) {
  const Rules& rules = frame.rules();
  const auto maps_onto = [&](std::span<const Cell> from, std::span<const Cell> to) {
    return from.size() == to.size() && std::ranges::all_of(from, [&](Cell cell) {
             return std::ranges::binary_search(to, map.image[cell]);
           });
  };
  for (int cell = 0; cell < rules.board.size(); ++cell) {
    if (!maps_onto(frame.footprints()[cell], frame.footprints()[map.image[cell]])) return false;
    if (rules.goal == Goal::picture && rules.picture[cell] != rules.picture[map.image[cell]]) return false;
  }
  return maps_onto(rules.locked, rules.locked) && maps_onto(monsters.cells, monsters.cells);
}

std::vector<Scheme> read_schemes(const Field& set, const Frame& frame, const Monsters& monsters) {
  const KeepsRules keeps = [&](const CellMap& map) { return keeps_rules(frame, monsters, map); };
  const bool drawn = monsters.count > 0 && monsters.cells.empty();
  std::vector<Scheme> schemes;
  for (const Symmetry& symmetry : read_symmetries(set["symmetry"], frame.board(), keeps)) {
    CellLists orbits = lists_of(symmetry.orbits);
    Placings placings = drawn ? Placings(orbits, monsters.count) : only(monsters.cells);
    if (placings.count() > 0) schemes.push_back({std::move(orbits), std::move(placings), symmetry.group});
  }
  if (schemes.empty()) {
    set["monsters"].fail(
        fmt::format("{} monsters cannot stand on this board with the symmetry asked for; change their number "
                    "or `symmetry`",
                    monsters.count));
  }
  return schemes;
}

// The monster game's own scheme, on a hexagon.
class OrbitScheme {
 public:
  explicit OrbitScheme(const Board& board) : symmetries_(named_symmetries(board)), cells_(board.size()) {}

  bool fits() const {
    return std::ranges::count(symmetries_, "rotate-6", &Symmetry::name) > 0 &&
           std::ranges::count(symmetries_, "both-axes", &Symmetry::name) > 0;
  }

  CellLists placings(int monsters) const {
    CellLists placings;
    const auto add_whole_orbits = [&](std::string_view name) {
      for (const std::vector<Cell>& orbit : orbits(name)) {
        if (static_cast<int>(orbit.size()) == monsters) placings.add(orbit);
      }
    };
    for (const std::string_view name : {"left-right", "top-bottom"}) {
      if (monsters == 2) add_whole_orbits(name);
    }
    if (monsters == 1) add_whole_orbits("none");
    if (monsters == 3) add_whole_orbits("rotate-3");
    if (monsters == 4) add_whole_orbits("both-axes");
    if (monsters == 5) add_fours_with_one_on_an_axis(placings);
    if (monsters == 6) add_whole_orbits("rotate-6");
    return placings;
  }

  // Orbits of 2, 3, 4 and 6 are equally likely, and those of 2 come in two kinds.
  std::vector<CellLists> steps() const {
    std::vector<CellLists> steps;
    for (const std::string_view name : {"left-right", "top-bottom", "rotate-3", "rotate-3", "both-axes",
                                        "both-axes", "rotate-6", "rotate-6"}) {
      std::vector<std::vector<Cell>> by_cell(cells_);
      for (const std::vector<Cell>& orbit : orbits(name)) {
        for (const Cell cell : orbit) by_cell[cell] = orbit;
      }
      steps.push_back(lists_of(by_cell));
    }
    return steps;
  }

 private:
  const std::vector<std::vector<Cell>>& orbits(std::string_view name) const {
    return std::ranges::find(symmetries_, name, &Symmetry::name)->orbits;
  }

  void add_fours_with_one_on_an_axis(CellLists& placings) const {
    std::vector<Cell> on_axis;
    for (const std::vector<Cell>& orbit : orbits("both-axes")) {
      if (orbit.size() < 4) on_axis.insert(on_axis.end(), orbit.begin(), orbit.end());
    }
    for (const std::vector<Cell>& four : orbits("both-axes")) {
      for (size_t i = 0; four.size() == 4 && i < on_axis.size(); ++i) {
        std::vector<Cell> five = four;
        five.insert(std::ranges::upper_bound(five, on_axis[i]), on_axis[i]);
        placings.add(five);
      }
    }
  }

  std::vector<Symmetry> symmetries_;
  int cells_;
};

void read_orbit_scramble(const Field& set, const Monsters& monsters, SetSpec& spec) {
  const Field scramble = set["scramble"];
  scramble.choice(kScrambleNames);
  const Rules& rules = spec.frame->rules();
  const OrbitScheme scheme(rules.board);
  if (rules.board.grid() != Grid::hex || !scheme.fits()) {
    scramble.fail("\"orbits\" needs a hexagon: grid = \"hex\" with a radius of 1 or more");
  }
  if (rules.goal == Goal::off || rules.goal == Goal::same ||
      (rules.goal == Goal::picture && std::ranges::count(rules.picture, kClosed) == 0)) {
    scramble.fail(
        "\"orbits\" scrambles around closed cells: give goal = \"trap\", \"trap-exact\" or a picture with a "
        "1");
  }
  spec.step_orbits = scheme.steps();
  spec.schemes = read_schemes(set, *spec.frame, monsters);
  const auto own = std::ranges::find_if_not(spec.schemes, &Scheme::symmetric);
  if (own == spec.schemes.end()) return;
  const bool drawn = monsters.count > 0 && monsters.cells.empty();
  Placings placings = drawn ? Placings(scheme.placings(monsters.count)) : only(monsters.cells);
  if (placings.count() == 0) {
    set["monsters"].fail(
        "scramble = \"orbits\" places 1 to 6 monsters, where the hexagon has room; or list their cells");
  }
  own->placings = std::move(placings);
}

}  // namespace

std::vector<Cell> Placings::at(uint64_t index) const {
  if (!subsets_) return {listed_[index].begin(), listed_[index].end()};
  std::vector<Cell> cells = subsets_->at(monsters_, index);
  std::ranges::sort(cells);
  return cells;
}

std::vector<Cell> Placings::draw(Random& random) const {
  if (count() < 0x1p40) return at(random.below(static_cast<uint64_t>(count())));
  std::vector<Cell> cells = subsets_->draw(monsters_, random);
  std::ranges::sort(cells);
  return cells;
}

SetSpec SetSpec::read(const Field& set) {
  Digits near;
  const Board board = read_shape_and_near(set, near);
  SetSpec spec{
      .random_wiring = RandomWiring::read(set, board), .looks = Looks::read(set), .near = std::move(near)};
  spec.frame = std::make_shared<const Frame>(spec.random_wiring ? spec.random_wiring->fullest()
                                                                : read_rules(set, board));
  const Monsters monsters = read_monsters(set["monsters"], spec.frame->rules());
  if (has_digits(set["board"])) {
    spec.warnings.emplace_back(
        "the digits in `board` are ignored: in a set it gives only the shape. Draw cells as . and holes as "
        "#; a `goal` picture sets the states to reach, and `near` those to start close to");
  }
  if (set["scramble"]) {
    read_orbit_scramble(set, monsters, spec);
  } else {
    spec.schemes = read_schemes(set, *spec.frame, monsters);
  }
  if (spec.random_wiring) {
    Random random(0);
    spec.frame = std::make_shared<const Frame>(spec.random_wiring->draw(spec.schemes.front().group, random));
  }
  return spec;
}

bool SetSpec::one_setting() const {
  return !random_wiring && std::ranges::all_of(schemes, [&](const Scheme& scheme) {
    return scheme.placings.count() == 1 && scheme.placings.at(0) == schemes.front().placings.at(0);
  });
}

CellLists SetSpec::moves(const Scheme& scheme, const Setting& setting) const {
  if (step_orbits.empty()) return orbits_that_matter(scheme.orbits, setting);
  const Board& board = frame->board();
  std::vector<bool> by_wall(board.size());
  for (int cell = 0; cell < board.size(); ++cell) {
    if (setting.target()[cell] != kClosed) continue;
    by_wall[cell] = true;
    for (const Cell side : board.sides(cell)) by_wall[side] = true;
  }
  CellLists result;
  if (scheme.symmetric()) {
    for (size_t orbit = 0; orbit < scheme.orbits.size(); ++orbit) {
      const Cell first = scheme.orbits[orbit].front();
      if (by_wall[first] && setting.matters(first)) result.add(scheme.orbits[orbit]);
    }
    return result;
  }
  for (int cell = 0; cell < board.size(); ++cell) {
    if (!by_wall[cell]) continue;
    for (const CellLists& orbits : step_orbits) {
      for (const Cell member : orbits[cell]) {
        if (!frame->footprints()[member].empty()) result.cells.push_back(member);
      }
      if (result.cells.size() > result.starts.back()) result.end_list();
    }
  }
  return result;
}

CellLists single_cells(int cells) {
  CellLists lists{std::vector<uint32_t>(cells + 1), std::vector<Cell>(cells)};
  std::iota(lists.starts.begin(), lists.starts.end(), 0);
  std::iota(lists.cells.begin(), lists.cells.end(), 0);
  return lists;
}

CellLists orbits_that_matter(const CellLists& orbits, const Setting& setting) {
  CellLists result;
  for (size_t orbit = 0; orbit < orbits.size(); ++orbit) {
    if (setting.matters(orbits[orbit].front())) result.add(orbits[orbit]);
  }
  return result;
}

}  // namespace levelmill::lights
