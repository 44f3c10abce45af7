#include "games/cards/drawing.h"

#include <fmt/format.h>

#include <algorithm>

#include "games/cards/referee.h"

namespace levelmill::cards {
namespace {

std::string hand_caption(const Puzzle& puzzle) {
  std::string hand;
  std::string others;
  for (size_t kind = 0; kind < puzzle.rules->cards.size(); ++kind) {
    const Card& card = puzzle.rules->cards[kind];
    if (puzzle.hand[kind] > 0) {
      const bool costs = puzzle.budget && card.scoring.cost > 0;
      hand += fmt::format("{} {} {} ({}{})", hand.empty() ? "" : ",", puzzle.hand[kind], card.name,
                          card.letter, costs ? fmt::format(", cost {}", card.scoring.cost) : "");
    } else if (std::ranges::count(puzzle.fixed, kind) > 0) {
      others += fmt::format("; {} is {}", card.letter, card.name);
    }
  }
  return fmt::format("{}hand:{}{}", puzzle.optional ? "optional " : "", hand.empty() ? " empty" : hand,
                     others);
}

std::string terrain_caption(const Puzzle& puzzle) {
  std::string caption;
  for (size_t i = 0; i < puzzle.rules->terrains.size(); ++i) {
    if (std::ranges::count(puzzle.terrain, i + 1) == 0) continue;
    const Terrain& terrain = puzzle.rules->terrains[i];
    caption += fmt::format("{} {} ({})", caption.empty() ? "; terrain:" : ",", terrain.name, terrain.letter);
  }
  return caption;
}

std::string caption_of(const Puzzle& puzzle) {
  std::string caption = hand_caption(puzzle);
  if (puzzle.budget) caption += fmt::format("; budget {}", *puzzle.budget);
  if (const Area& area = puzzle.rules->areas[0]; area == king_area()) {
    caption += "; king neighbours";
  } else if (area != Area{}) {
    caption += "; a card's neighbours are " + area_in_words(area);
  }
  return caption + terrain_caption(puzzle);
}

}  // namespace

Scene draw_puzzle(const Puzzle& puzzle, const Solution* layout) {
  // Terrains take the tints from the last down, so that few are also a card's.
  constexpr int kTints = 16;
  Scene scene{puzzle.board, {}, caption_of(puzzle), layout != nullptr ? "scores" : ""};
  const std::vector<int64_t> scores =
      layout != nullptr ? card_scores(puzzle, *layout) : std::vector<int64_t>{};
  for (int cell = 0; cell < puzzle.board.size(); ++cell) {
    Tile& tile = scene.tiles.emplace_back(Tile{"."});
    if (const int terrain = puzzle.terrain.empty() ? 0 : puzzle.terrain[cell]; terrain > 0) {
      tile.ground = std::string(1, puzzle.rules->terrains[terrain - 1].letter);
      tile.ground_tint = (kMaxTerrains - terrain) % kTints;
    }
    const int kind = layout != nullptr ? (*layout)[cell] : puzzle.fixed[cell];
    if (kind == kEmpty) continue;
    tile.text = std::string(1, puzzle.rules->cards[kind].letter);
    tile.tint = kind;
    if (layout != nullptr) tile.note = std::to_string(scores[cell]);
  }
  return scene;
}

}  // namespace levelmill::cards
