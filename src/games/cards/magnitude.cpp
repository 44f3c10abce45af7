#include "games/cards/magnitude.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "base/text.h"
#include "games/cards/normal_form.h"

namespace levelmill::cards {
namespace {

// A count of all that a card likes or dislikes.
Query liked_places(const Scoring& scoring) {
  return {scoring.likes[kEdge] != 0 ? ~KindSet{0} : ~kind_set(kEdge), scoring.neighbours};
}
Query unhappy_places(const Scoring& scoring) { return {~kind_set(kEdge), scoring.neighbours}; }

// An area has under 2^13 places, and a card gives each under 2^22 points. So this is under 2^36, and under
// 2^63 once it is multiplied by `times` (2^17) and by the cells (2^10).
int64_t card_magnitude(const Scoring& scoring, const MostCounted& most) {
  const auto [least, highest] = std::ranges::minmax(scoring.likes);
  int64_t sum = std::abs(scoring.base) + int64_t{std::max(-least, highest)} * most(liked_places(scoring));
  if (scoring.likes_unhappy != 0)
    sum += int64_t{std::abs(scoring.likes_unhappy)} * most(unhappy_places(scoring));
  for (const Each& each : scoring.each) sum += int64_t{std::abs(each.points)} * most(each.count);
  for (const When& when : scoring.whens) sum += std::abs(when.points);
  return sum;
}

// A `times` of 0 counts as 1, so that the score before it fits too.
int64_t magnitude_on(const Ground& ground, int kind, int64_t card) {
  return (card + std::abs(ground.add[kind])) * std::max(1, std::abs(ground.times));
}

// For the rules as written.
MostCounted most_counted_on(const Rules& rules, const Board& board) {
  std::vector<int> places;
  places.reserve(rules.areas.size());
  for (const Area& area : rules.areas)
    places.push_back(most_places(normal_area(area, board.grid(), period_of(board)), board));
  return [places = std::move(places)](const Query& query) {
    const int most = places[static_cast<size_t>(query.area)];
    return query.distinct ? std::min(most, std::popcount(query.subjects)) : most;
  };
}

// At least the magnitude of any level with these rules on this board or a part of it.
int64_t written_magnitude(const Rules& rules, const Board& board) {
  const MostCounted most = most_counted_on(rules, board);
  int64_t cell = 0;
  for (int kind = 0; kind < std::ssize(rules.cards); ++kind) {
    const int64_t card = card_magnitude(rules.cards[kind].scoring, most);
    cell = std::max(cell, card);
    for (const Terrain& terrain : rules.terrains)
      cell = std::max(cell, magnitude_on(terrain.ground, kind, card));
  }
  return cell * board.size();
}

std::string describe_magnitude(int64_t magnitude) {
  if (magnitude <= kMaxMagnitude) return "";
  return fmt::format(
      "the points are too large for this board: over all its cells they could add up to {}, and the limit is "
      "{}; use smaller points or smaller areas",
      with_commas(magnitude), with_commas(kMaxMagnitude));
}

}  // namespace

Range range_before_terrain(const Scoring& scoring, const MostCounted& most) {
  const auto [least, highest] = std::ranges::minmax(scoring.likes);
  const int64_t places = most({~KindSet{0}, scoring.neighbours});
  Range range{scoring.base + places * std::min(least, 0), scoring.base + places * std::max(highest, 0)};
  for (const Each& each : scoring.each)
    (each.points < 0 ? range.low : range.high) += int64_t{each.points} * most(each.count);
  Range added{0, 0};
  for (const When& when : scoring.whens) {
    if (when.effect == Effect::add) {
      (when.points < 0 ? added.low : added.high) += when.points;
    } else {
      range = {std::min<int64_t>(range.low, when.points), std::max<int64_t>(range.high, when.points)};
    }
  }
  return {range.low + added.low, range.high + added.high};
}

int64_t magnitude_of(const Problem& problem) {
  const MostCounted most = [&](const Query& query) { return most_counted(problem, query); };
  std::array<int64_t, kSubjects> by_kind{};
  std::array<int64_t, kMaxTerrains + 1> free_by_ground{};
  for (int kind = 0; kind < problem.kinds(); ++kind) {
    by_kind[kind] = card_magnitude(problem.scorings[kind], most);
    for (size_t ground = 0; ground < problem.grounds.size() && problem.stock[kind] > 0; ++ground) {
      free_by_ground[ground] =
          std::max(free_by_ground[ground], magnitude_on(problem.grounds[ground], kind, by_kind[kind]));
    }
  }
  int64_t sum = 0;
  for (const BoardCell& cell : problem.cells) {
    sum += cell.fixed == kFree ? free_by_ground[cell.ground]
                               : magnitude_on(problem.grounds[cell.ground], cell.fixed, by_kind[cell.fixed]);
  }
  return sum;
}

std::string magnitude_fault(const Rules& rules, const Board& board) {
  return describe_magnitude(written_magnitude(rules, board));
}

std::string magnitude_fault(const Puzzle& puzzle) {
  // Most levels are far below the limit, and need no compiling.
  if (written_magnitude(*puzzle.rules, puzzle.board) <= kMaxMagnitude) return "";
  return describe_magnitude(Problem(puzzle).magnitude);
}

Range any_score_range(const Rules& rules, const Board& board) {
  const MostCounted most = most_counted_on(rules, board);
  Range cell{0, 0};
  const auto include = [&](int64_t score) { cell = {std::min(cell.low, score), std::max(cell.high, score)}; };
  for (size_t kind = 0; kind < rules.cards.size(); ++kind) {
    const Scoring& scoring = rules.cards[kind].scoring;
    Range card = range_before_terrain(scoring, most);
    (scoring.likes_unhappy < 0 ? card.low : card.high) +=
        int64_t{scoring.likes_unhappy} * most(unhappy_places(scoring));
    for (const int64_t score : {card.low, card.high}) {
      include(score);
      for (const Terrain& terrain : rules.terrains)
        include((score + terrain.ground.add[kind]) * terrain.ground.times);
    }
  }
  return {cell.low * board.size(), cell.high * board.size()};
}

}  // namespace levelmill::cards
