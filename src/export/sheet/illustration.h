// A level as a sheet shows it: the player page's marks, and its rules in words.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/game.h"

namespace levelmill {

// art.svg has so many light tints, and after them as many deep ones.
inline constexpr int kLightTints = 16;

// How one cell looks. Colour alone never tells two apart.
struct Face {
  std::optional<int> tint;    // of the cell, or of its figure
  std::optional<int> figure;  // one of art.svg's
  std::string text;           // a letter or a digit
  std::string goal;           // the digit that it must reach
  std::string terrain;        // a letter
  int terrain_tint = 0;
  bool dark = false;  // an unlit light, where a cell with no tint is otherwise blank
  bool lamp = false;
  bool monster = false;
  bool locked = false;
  bool free = false;    // its state does not matter
  bool wired = false;   // unlike the others
  bool ringed = false;  // a goal, or the start
  bool pressed = false;
  std::string note;  // what the solution says here: steps, a number of presses, a score
};

struct Diagram {
  std::string title;
  std::vector<Face> faces;  // by cell
  std::vector<Cell> trail;
};

// By cell: what pressing it changes, where no general rule says.
using WiringMap = std::vector<std::optional<std::vector<Cell>>>;

struct Illustration {
  Board board;
  Diagram level;
  std::optional<Diagram> solution;
  WiringMap wiring;                // empty where no cell is wired
  std::vector<std::string> words;  // paragraphs
};

// `solution` may be null. A game that has none of the functions below is drawn from its Scene.
Illustration illustrate(const Game& game, const Level& level, const Solution* solution);
Illustration illustrate(const Scene& level, const Scene* solution);

Illustration illustrate_lights(const Level& level, const Solution* solution);
Illustration illustrate_cards(const Level& level, const Solution* solution);
Illustration illustrate_chain(const Level& level, const Solution* solution);

// "a, b and c".
std::string joined(const std::vector<std::string>& items, std::string_view last_separator = ", ");
// "(0, 1), (2, 0) rows down and columns right of it".
std::string offsets_in_words(const std::vector<Point>& offsets);

}  // namespace levelmill
