#include "games/cards/problem.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

namespace levelmill::cards {
namespace {

constexpr Kind kAbsent = UINT8_MAX;
using Renumbering = std::array<Kind, kSubjects>;

// One condition a subject, in order, and none that always holds. Nothing where the `when` can never hold.
std::optional<When> normal_when(const When& when, const Renumbering& number, int directions) {
  std::array<Range, kSubjects> counts;
  counts.fill({0, directions});
  for (const Condition& condition : when.all) {
    const Kind subject = number[condition.next_to];
    if (subject != kAbsent) {
      counts[subject] = counts[subject].within({condition.at_least, condition.at_most});
    } else if (condition.at_least > 0) {
      return std::nullopt;
    }
  }
  When normal{{}, when.effect, when.points};
  for (Kind subject = 0; subject < kSubjects; ++subject) {
    const Range range = counts[subject];
    if (range.empty()) return std::nullopt;
    if (range == Range{0, directions}) continue;
    normal.all.push_back({subject, static_cast<int>(range.low), static_cast<int>(range.high)});
  }
  return normal;
}

Scoring normal_scoring(const Scoring& scoring, const Renumbering& number, int directions) {
  Scoring normal{scoring.base, {}, scoring.likes_unhappy, {}};
  for (Kind subject = 0; subject < kSubjects; ++subject) {
    if (number[subject] != kAbsent) normal.likes[number[subject]] = scoring.likes[subject];
  }
  std::vector<When> additions;
  for (const When& when : scoring.whens) {
    std::optional<When> kept = normal_when(when, number, directions);
    if (!kept || (when.effect == Effect::add && when.points == 0)) continue;
    (when.effect == Effect::add ? additions : normal.whens).push_back(std::move(*kept));
  }
  // The order of replacements is their priority; that of additions means nothing.
  std::ranges::sort(additions, {}, [](const When& when) { return std::tie(when.all, when.points); });
  std::ranges::move(additions, std::back_inserter(normal.whens));
  return normal;
}

std::vector<Seat> lay_seats(const Puzzle& puzzle, std::span<const Cell> order, const Renumbering& number) {
  const Board& board = puzzle.board;
  std::array<uint8_t, kMaxBoardCells> seat_of{};
  for (int seat = 0; seat < board.size(); ++seat) seat_of[order.empty() ? seat : order[seat]] = seat;
  std::vector<Seat> seats(board.size());
  for (int cell = 0; cell < board.size(); ++cell) {
    Seat& seat = seats[seat_of[cell]];
    seat.point = board.point(cell);
    if (puzzle.fixed[cell] != kEmpty) seat.fixed = number[puzzle.fixed[cell]];
    for (const Point step :
         puzzle.rules->neighbours == Neighbours::king ? kKingSteps : board.side_steps(cell)) {
      const Cell other = board.at(seat.point + step);
      if (other == kNoCell) {
        ++seat.edges;
      } else {
        seat.beside[seat.degree++] = seat_of[other];
      }
    }
  }
  return seats;
}

// Counts of layouts in 64 bits where they fit, since most levels are small.
template <class Number>
Number count_layouts(std::span<const int> stock, int seats) {
  std::vector<Number> ways(seats + 1, 0);  // by how many seats the kinds so far fill
  ways[0] = 1;
  int to_come = std::accumulate(stock.begin(), stock.end(), 0);
  for (const int cards : stock) {
    to_come -= cards;
    for (int filled = seats; filled >= 0; --filled) {
      Number choices = ways[filled];
      for (int more = 1; more <= std::min(cards, seats - filled) && choices != Number{0}; ++more) {
        choices = choices * Number(seats - filled - more + 1) / Number(more);
        if (filled + more + to_come >= seats) ways[filled + more] += choices;
      }
      if (filled + to_come < seats) ways[filled] = 0;
    }
  }
  return ways[seats];
}

}  // namespace

Problem::Problem(const Puzzle& puzzle, std::span<const Cell> order)
    : grid(puzzle.board.grid()),
      period{puzzle.board.wraps_y() ? puzzle.board.rows() : 0,
             puzzle.board.wraps_x() ? puzzle.board.columns() : 0} {
  const int free = puzzle.free_cells();
  Renumbering number;
  number.fill(kAbsent);
  number[kEdge] = kEdge;
  int cards = 0;
  const auto add_kind = [&](Kind kind, int count) {
    number[kind] = static_cast<Kind>(original.size());
    original.push_back(kind);
    stock.push_back(count);
    cards += count;
  };
  for (const Kind kind : puzzle.rules->by_name) {
    const int count = std::min(puzzle.hand[kind], free);
    if (count > 0 || std::ranges::count(puzzle.fixed, kind) > 0) add_kind(kind, count);
  }
  if (cards < free) add_kind(kEmpty, free - cards);
  long_hand = cards > free;

  seats = lay_seats(puzzle, order, number);
  free_seats.reserve(free);
  for (size_t seat = 0; seat < seats.size(); ++seat) {
    if (seats[seat].fixed == kFree) free_seats.push_back(seat);
  }
  const int directions = seats[0].degree + seats[0].edges;
  scorings.reserve(original.size());
  for (const Kind kind : original) {
    scorings.push_back(
        kind == kEmpty ? Scoring{} : normal_scoring(puzzle.rules->cards[kind].scoring, number, directions));
  }
}

bool Problem::pairs_only() const {
  return std::ranges::all_of(scorings,
                             [](const Scoring& s) { return s.whens.empty() && s.likes_unhappy == 0; });
}

Count Problem::layouts() const {
  const int free = static_cast<int>(free_seats.size());
  const bool fits = free * std::bit_width(stock.size()) <= 56;
  return fits ? Count(count_layouts<uint64_t>(stock, free)) : count_layouts<Count>(stock, free);
}

Range mood_range(const Scoring& scoring, int directions) {
  const auto [least, most] = std::ranges::minmax(scoring.likes);
  Range range{scoring.base + int64_t{directions} * least, scoring.base + int64_t{directions} * most};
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

bool may_lose_unhappy_term(const Scoring& scoring) {
  return scoring.likes_unhappy != 0 && std::ranges::count(scoring.whens, Effect::replace, &When::effect) > 0;
}

}  // namespace levelmill::cards
