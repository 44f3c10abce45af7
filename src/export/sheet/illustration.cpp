#include "export/sheet/illustration.h"

#include <fmt/format.h>

#include <algorithm>

namespace levelmill {
namespace {

Diagram diagram_of(const Scene& scene) {
  Diagram diagram{scene.notes_title};
  for (const Tile& tile : scene.tiles) {
    diagram.faces.push_back({.tint = tile.tint,
                             .figure = tile.figure,
                             .text = tile.figure ? std::string(1, 'A' + tile.tint.value_or(0)) : tile.text,
                             .terrain = tile.ground,
                             .terrain_tint = tile.ground_tint,
                             .note = tile.note});
  }
  return diagram;
}

Illustration illustrate_by_game(const Game& game, const Level& level, const Solution* solution) {
  if (game.name == "lights") return illustrate_lights(level, solution);
  if (game.name == "cards") return illustrate_cards(level, solution);
  if (game.name == "chain") return illustrate_chain(level, solution);
  if (solution == nullptr) return illustrate(level.draw(nullptr), nullptr);
  const Scene solved = level.draw(solution);
  return illustrate(level.draw(nullptr), &solved);
}

}  // namespace

Illustration illustrate(const Game& game, const Level& level, const Solution* solution) {
  constexpr std::string_view kSides[] = {"", "The left and right", "The top and bottom", "Opposite"};
  Illustration illustration = illustrate_by_game(game, level, solution);
  if (const Wrap wrap = illustration.board.wrap(); wrap != Wrap::none) {
    illustration.words.push_back(fmt::format("The board wraps. {} sides are joined, as the arrows show.",
                                             kSides[static_cast<size_t>(wrap)]));
  }
  return illustration;
}

Illustration illustrate(const Scene& level, const Scene* solution) {
  Illustration illustration{.board = level.board, .level = diagram_of(level), .words = {level.caption}};
  if (solution != nullptr) illustration.solution = diagram_of(*solution);
  if (std::ranges::any_of(level.tiles, [](const Tile& tile) { return tile.wired_to.has_value(); })) {
    for (const Tile& tile : level.tiles) illustration.wiring.push_back(tile.wired_to);
  }
  return illustration;
}

std::string joined(const std::vector<std::string>& items, std::string_view last_separator) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? last_separator : ", ";
    text += items[i];
  }
  return text;
}

std::string offsets_in_words(const std::vector<Point>& offsets) {
  std::vector<std::string> steps;
  steps.reserve(offsets.size());
  for (const Point step : offsets) steps.push_back(fmt::format("({}, {})", step.y, step.x));
  return joined(steps) + " rows down and columns right of it";
}

}  // namespace levelmill
