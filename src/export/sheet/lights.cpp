// A lights level on a sheet.
#include <fmt/format.h>

#include <algorithm>

#include "export/sheet/illustration.h"
#include "games/lights/ordered/order.h"
#include "games/lights/rules.h"

namespace levelmill {
namespace lights {
namespace {

std::string aim_in_words(const Rules& rules, const Digits& target) {
  const bool digits = rules.states > 2;
  const std::string ringed =
      digits ? "bring each ringed cell to the number on its dark disc" : "light every ringed cell";
  std::string off = digits ? "Bring every cell to 0." : "Turn every light off.";
  switch (rules.goal) {
    case Goal::off:
      return off;
    case Goal::on:
      return digits ? "Bring every cell to 1." : "Turn every light on.";
    case Goal::same:
      return digits ? "Bring all the cells to one number." : "Turn all lights on, or all off.";
    case Goal::trap:
      return "Trap the monsters: " + ringed + ". The others do not matter.";
    case Goal::trap_exact:
      return "Trap the monsters: " + ringed + ", and turn all the others off.";
    case Goal::picture:
      break;
  }
  const bool rings =
      std::ranges::any_of(target, [](uint8_t state) { return state != 0 && state != kAnyState; });
  return (rings ? "Make the pattern: " + ringed + ", and turn the plain ones off." : off) +
         (std::ranges::count(target, kAnyState) > 0 ? " Cells marked ? do not matter." : "");
}

std::string press_in_words(const Rules& rules) {
  constexpr std::string_view kToggles[] = {"the cells beside it", "the cells at its corners",
                                           "the eight cells around it", "the cells a knight's move from it",
                                           "the rest of its row and column"};
  if (rules.fully_wired()) return "Each cell has its own wiring.";
  const std::string others = rules.toggle == Toggle::offsets
                                 ? "the cells at " + offsets_in_words(rules.offsets)
                                 : std::string(kToggles[static_cast<size_t>(rules.toggle)]);
  return (rules.centre ? "Pressing a cell changes it and " + others + "."
                       : "Pressing a cell changes " + others + ", but not itself.") +
         (rules.wiring.empty() ? "" : " A cell with a bolt has its own wiring instead.");
}

std::string rules_in_words(const Rules& rules, const Digits& target, ordered::Order order) {
  std::string words = aim_in_words(rules, target) + ' ' + press_in_words(rules);
  if (rules.states > 2)
    words += fmt::format(" A change adds 1, and after {} comes 0 (dark).", rules.states - 1);
  if (order.lit_only) words += " Only a lit cell can be pressed.";
  if (order.monsters_move) {
    words +=
        " After each press, every monster steps to the dark, free cell beside it that is farthest from the "
        "press. It stays where two are equally far, or another monster wants the same one. The rings move "
        "with the monsters.";
  }
  if (!rules.locked.empty()) words += " A padlocked cell cannot be pressed, but it still changes.";
  return words;
}

Face light_face(const Rules& rules, int cell, int state, uint8_t wanted, bool monster) {
  Face face{.dark = state == 0,
            .lamp = state > 0 && rules.states == 2 && !monster,
            .monster = monster,
            .locked = rules.is_locked(cell),
            .free = wanted == kAnyState && rules.goal == Goal::picture,
            .wired = !rules.fully_wired() && rules.wire_of(cell) != nullptr,
            // With the goal "on" every cell would have a ring, which would tell nothing.
            .ringed = wanted != 0 && wanted != kAnyState && rules.goal != Goal::on};
  if (state > 0) face.tint = state - 1;
  if (state > 0 && rules.states > 2) face.text = std::to_string(state);
  if (face.ringed && rules.states > 2) face.goal = std::to_string(wanted);
  return face;
}

Diagram with_presses(Diagram diagram, const Rules& rules, const Solution& presses, bool in_order) {
  diagram.title = in_order ? "presses, in order" : "presses";
  const Digits times = tallied(presses, rules);
  for (size_t step = 0; step < presses.size(); ++step) {
    Face& face = diagram.faces[presses[step]];
    face.pressed = true;
    face.lamp = false;
    face.goal.clear();
    if (in_order) {
      face.note += (face.note.empty() ? "" : ",") + std::to_string(step + 1);
    } else if (rules.states > 2) {
      face.note = fmt::format("×{}", times[presses[step]]);
    }
  }
  return diagram;
}

}  // namespace
}  // namespace lights

Illustration illustrate_lights(const Level& level, const Solution* solution) {
  const Value values = level.keys();
  const Field keys(values, "level");
  const Scene scene = level.draw(nullptr);
  const lights::Rules rules = lights::read_rules(keys, scene.board);
  const lights::ordered::Order order{keys["lit_only"].boolean_or(false),
                                     keys["monsters_move"].boolean_or(false)};
  const std::vector<Cell> monsters = lights::read_cell_set(scene.board, keys["monsters"]);
  const lights::Digits target = rules.target(monsters);

  Illustration illustration = illustrate(scene, nullptr);
  illustration.words = {lights::rules_in_words(rules, target, order)};
  for (int cell = 0; cell < scene.board.size(); ++cell) {
    const int state = scene.tiles[cell].tint.value_or(-1) + 1;
    illustration.level.faces[cell] =
        lights::light_face(rules, cell, state, target[cell], std::ranges::binary_search(monsters, cell));
  }
  if (solution != nullptr)
    illustration.solution = lights::with_presses(illustration.level, rules, *solution, order.matters());
  return illustration;
}

}  // namespace levelmill
