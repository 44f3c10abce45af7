// A chain level on a sheet.
#include "export/sheet/illustration.h"

namespace levelmill {

Illustration illustrate_chain(const Level& level, const Solution* solution) {
  const Value values = level.keys();
  const Field keys(values, "level");
  Illustration illustration = illustrate(level.draw(nullptr), nullptr);
  if (keys["start"]) illustration.level.faces[read_cell(illustration.board, keys["start"])].ringed = true;
  std::string words = keys["start"] ? "Start on the framed piece, and take all the others."
                                    : "Take every piece, starting from any.";
  words += " Each is in the row or column of the last, and has its shape or its letter.";
  words +=
      keys["jump"].boolean_or(true) ? " A move may pass over pieces." : " No move may pass over a piece.";
  if (!keys["reverse"].boolean_or(true)) words += " No move may go in the direction opposite to the last.";
  illustration.words = {words};
  if (solution == nullptr) return illustration;
  Diagram& solved = illustration.solution.emplace(Diagram{"steps", illustration.level.faces, *solution});
  for (size_t step = 0; step < solution->size(); ++step)
    solved.faces[(*solution)[step]].note = std::to_string(step + 1);
  return illustration;
}

}  // namespace levelmill
