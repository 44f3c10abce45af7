// A card level on a sheet.
#include "export/sheet/card_words.h"
#include "export/sheet/illustration.h"

namespace levelmill {

Illustration illustrate_cards(const Level& level, const Solution* solution) {
  const Value keys = level.keys();
  const cards::Puzzle puzzle = cards::read_puzzle(Field(keys, "level"));
  const auto diagram = [&](const Solution* layout) {
    Diagram drawn = illustrate(level.draw(layout), nullptr).level;
    for (size_t cell = 0; cell < drawn.faces.size(); ++cell) {
      Face& face = drawn.faces[cell];
      face.locked = puzzle.fixed[cell] != cards::kEmpty;
      if (!face.tint) face.text.clear();
    }
    return drawn;
  };
  return {.board = puzzle.board,
          .level = diagram(nullptr),
          .solution = solution != nullptr ? std::optional(diagram(solution)) : std::nullopt,
          .words = cards::puzzle_in_words(puzzle)};
}

}  // namespace levelmill
