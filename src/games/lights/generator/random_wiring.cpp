#include "games/lights/generator/random_wiring.h"

#include <fmt/format.h>

#include <algorithm>

#include "games/lights/level.h"

namespace levelmill::lights {
namespace {

enum class WiringReach : uint8_t { toggle, anywhere };
constexpr std::string_view kRandomWiringNames[] = {"random", "random-anywhere"};
constexpr Range kDefaultWires{1, 4};

}  // namespace

std::optional<RandomWiring> RandomWiring::read(const Field& set, const Board& board) {
  const Field wiring = set["wiring"];
  if (!wiring.is<std::string>()) {
    if (set["wires"]) set["wires"].fail(R"(it needs wiring = "random" or "random-anywhere")");
    return std::nullopt;
  }
  const auto reach = static_cast<WiringReach>(wiring.choice(kRandomWiringNames));
  if (board.size() > kMaxCellsWiredByRow)
    wiring.fail(fmt::format("the board has {} cells; the limit for a random wiring is {}", board.size(),
                            kMaxCellsWiredByRow));
  if (reach == WiringReach::anywhere && set["toggle"])
    set["toggle"].fail(
        R"("random-anywhere" has no use for it; wiring = "random" draws among the cells that it reaches)");
  if (set["scramble"]) set["scramble"].fail("it cannot go with a random wiring; give a `symmetry` instead");

  const Rules unwired = read_unwired_rules(set, board);
  Rules fullest{.board = board,
                .states = unwired.states,
                .locked = unwired.locked,
                .goal = unwired.goal,
                .picture = unwired.picture};
  int64_t most_others = 0;
  for (int press = 0; press < board.size(); ++press) {
    if (unwired.is_locked(press)) continue;
    Digits all(board.size(), 1);
    all[press] = unwired.centre;
    fullest.wiring.push_back(
        {static_cast<Cell>(press), reach == WiringReach::anywhere ? listed(all) : unwired.changed_by(press)});
    most_others = std::max<int64_t>(most_others, std::ssize(fullest.wiring.back().changes) - unwired.centre);
  }
  const Range wires = set["wires"].range_or(kDefaultWires, {0, kMaxCellsWiredByRow});
  if (set["wires"] && wires.low > most_others)
    set["wires"].fail(
        fmt::format("no press reaches more than {} other cells; lower it, or widen `toggle`", most_others));
  return RandomWiring(std::move(fullest), wires);
}

// The cells come in orbits of the maps that fix the press.
std::vector<Cell> RandomWiring::draw_changes(const Wire& fullest, std::span<const CellMap> group,
                                             Random& random) const {
  const Cell press = fullest.press;
  std::vector<Cell> others = fullest.changes;
  Digits changed(fullest_.board.size());
  changed[press] = std::erase(others, press);
  const auto most = static_cast<int>(std::min<int64_t>(wires_.high, std::ssize(others)));
  const int aim = random.between(std::min(static_cast<int>(wires_.low), most), most);
  random.shuffle(others);
  std::vector<Cell> orbit;
  for (size_t i = 0, count = 0; i < others.size() && std::cmp_less(count, aim); ++i) {
    orbit.clear();
    for (const CellMap& map : group) {
      const Cell image = map.image[others[i]];
      if (map.image[press] == press && std::ranges::count(orbit, image) == 0) orbit.push_back(image);
    }
    if (changed[others[i]] != 0 || std::cmp_greater(count + orbit.size(), most)) continue;
    for (const Cell cell : orbit) changed[cell] = 1;
    count += orbit.size();
  }
  return listed(changed);
}

Rules RandomWiring::draw(std::span<const CellMap> group, Random& random) const {
  std::vector<std::optional<std::vector<Cell>>> by_press(fullest_.board.size());
  Rules rules = fullest_;
  for (Wire& wire : rules.wiring) {
    if (!by_press[wire.press]) {
      const std::vector<Cell> changes = draw_changes(wire, group, random);
      for (const CellMap& map : group) {
        std::vector<Cell>& images = by_press[map.image[wire.press]].emplace(changes);
        for (Cell& cell : images) cell = map.image[cell];
        std::ranges::sort(images);
      }
    }
    wire.changes = std::move(*by_press[wire.press]);
  }
  return rules;
}

}  // namespace levelmill::lights
