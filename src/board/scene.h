// What a level looks like, in terms that a terminal and a contact sheet can both draw.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "board/board.h"

namespace levelmill {

// How one cell looks. Its text alone must tell it from the others, since colour may be absent.
struct Tile {
  std::string text;           // one or two characters, each one column wide
  std::optional<int> tint;    // which of 16 colours; none for a dark or empty cell
  std::optional<int> figure;  // which of 10 shapes (kFigures) a picture draws in the tint, not a filled cell
  std::string note;           // what the solution says here: a press, a step's number, a card's score
  std::string ground;         // one character for the terrain under it; empty for none
  int ground_tint = 0;
  std::optional<std::vector<Cell>> wired_to;  // the cells that it changes, where no general rule says
};

inline constexpr std::string_view kFigures[] = {"●", "■", "▲", "◆", "★", "▼", "✚", "♥", "⬢", "✖"};

struct Scene {
  Board board;
  std::vector<Tile> tiles;  // by cell
  std::string caption;  // what a reader needs besides the cells, on one line: the goal, the hand, a legend
  std::string notes_title;  // what the notes are: "presses"; empty where there are none
};

enum class Colour : bool { off, on };

// Lines of text, each ending in a line break: the tiles and, beside them, any terrain and notes. Any wiring
// is listed below.
std::string draw_text(const Scene& scene, Colour colour);

}  // namespace levelmill
