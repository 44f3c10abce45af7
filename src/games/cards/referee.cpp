#include "games/cards/referee.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/text.h"

namespace levelmill::cards {
namespace {

// One entry a direction: the cell there, or kNoCell for an edge.
std::vector<Cell> surroundings(const Puzzle& puzzle, int cell) {
  const Board& board = puzzle.board;
  const bool king = puzzle.rules->neighbours == Neighbours::king;
  std::vector<Cell> cells;
  for (const Point step : king ? kKingSteps : board.side_steps(cell)) {
    cells.push_back(board.at(board.point(cell) + step));
  }
  return cells;
}

// A card's score, given how many of its neighbours count as unhappy.
int64_t score_of(const Puzzle& puzzle, const Solution& layout, int cell, int unhappy_neighbours) {
  if (layout[cell] == kEmpty) return 0;
  const Scoring& scoring = puzzle.rules->cards[layout[cell]].scoring;
  std::vector<int> beside;
  for (const Cell other : surroundings(puzzle, cell))
    beside.push_back(other == kNoCell ? kEdge : layout[other]);

  int64_t score = scoring.base + int64_t{scoring.likes_unhappy} * unhappy_neighbours;
  for (const int subject : beside) score += scoring.likes[subject];

  const auto holds = [&](const When& when) {
    return std::ranges::all_of(when.all, [&](const Condition& condition) {
      const auto count = std::ranges::count(beside, condition.next_to);
      return condition.at_least <= count && count <= condition.at_most;
    });
  };
  for (const When& when : scoring.whens) {
    if (when.effect == Effect::replace && holds(when)) {
      score = when.points;
      break;
    }
  }
  for (const When& when : scoring.whens) {
    if (when.effect == Effect::add && holds(when)) score += when.points;
  }
  return score;
}

std::string fault_in(const Puzzle& puzzle, const Solution& layout) {
  const std::vector<Card>& cards = puzzle.rules->cards;
  if (layout.size() != puzzle.fixed.size()) return "it does not have the board's shape";
  Hand used{};
  int empty = 0;
  for (int cell = 0; cell < puzzle.board.size(); ++cell) {
    const Kind fixed = puzzle.fixed[cell];
    if (fixed != kEmpty) {
      if (layout[cell] == fixed) continue;
      const Place place = puzzle.board.place(cell);
      return fmt::format("it lacks the {} that is fixed at [{}, {}]", cards[fixed].name, place.row,
                         place.column);
    }
    if (layout[cell] == kEmpty) {
      ++empty;
    } else if (layout[cell] < cards.size()) {
      ++used[layout[cell]];
    } else {
      return "it has a card that the rules do not";
    }
  }
  for (size_t kind = 0; kind < cards.size(); ++kind) {
    if (used[kind] <= puzzle.hand[kind]) continue;
    return fmt::format("it places {} of {}, and the hand has {}", used[kind], cards[kind].name,
                       puzzle.hand[kind]);
  }
  if (empty > 0 && used != puzzle.hand) {
    return fmt::format("it leaves {} empty with cards still in the hand", counted(empty, "cell"));
  }
  return "";
}

}  // namespace

std::vector<int64_t> card_scores(const Puzzle& puzzle, const Solution& layout) {
  const int cells = puzzle.board.size();
  std::vector<bool> unhappy(cells);
  for (int cell = 0; cell < cells; ++cell) unhappy[cell] = score_of(puzzle, layout, cell, 0) < 0;
  std::vector<int64_t> scores(cells);
  for (int cell = 0; cell < cells; ++cell) {
    const auto count = std::ranges::count_if(surroundings(puzzle, cell),
                                             [&](Cell other) { return other != kNoCell && unhappy[other]; });
    scores[cell] = score_of(puzzle, layout, cell, static_cast<int>(count));
  }
  return scores;
}

Replay replay(const Puzzle& puzzle, const Solution& layout) {
  if (std::string fault = fault_in(puzzle, layout); !fault.empty()) return {std::move(fault)};
  const std::vector<int64_t> scores = card_scores(puzzle, layout);
  return {"", std::accumulate(scores.begin(), scores.end(), int64_t{0})};
}

}  // namespace levelmill::cards
