#include "games/cards/referee.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "base/error.h"
#include "base/text.h"
#include "games/cards/walk.h"

namespace levelmill::cards {
namespace {

int floor_div(int value, int by) { return (value - (value % by + by) % by) / by; }

// How many sides lie between two places of an endless grid.
int steps_between(Grid grid, Point a, Point b) {
  const Point apart{std::abs(a.y - b.y), std::abs(a.x - b.x)};
  if (grid == Grid::square) return apart.y + apart.x;
  if (grid == Grid::hex) return apart.y / 3 + std::max(0, apart.x - apart.y / 3) / 2;
  // Three families of lines cut out the triangles, and each step crosses one line.
  const auto crossed = [](int from, int to, int spacing) {
    return std::abs(floor_div(from, spacing) - floor_div(to, spacing));
  };
  return crossed(a.y, b.y, 3) + crossed(a.y + 3 * a.x, b.y + 3 * b.x, 6) +
         crossed(a.y - 3 * a.x, b.y - 3 * b.x, 6);
}

// The places of an area that is no line, before wrapping. The cell's own may be among them.
std::vector<Point> points_around(const Board& board, int cell, const Area& area) {
  const Point centre = board.point(cell);
  std::vector<Point> points;
  points.reserve(area.offsets.size());
  for (const Point offset : area.offsets) points.push_back(centre + offset);
  if (area.shape == Area::Shape::offsets) return points;
  const int reach = area.shape == Area::Shape::knight ? 2 : area.reach;
  points.reserve((2 * reach + 1) * (2 * reach + 1));
  const Place place = board.place(cell);
  for (int down = -reach; down <= reach; ++down) {
    for (int right = -reach; right <= reach; ++right) {
      const Point point = board.grid() == Grid::hex
                              ? centre + Point{3 * down, 2 * right + down}
                              : board.point_of({place.row + down, place.column + right});
      const int steps = steps_between(board.grid(), centre, point);
      if (area.shape == Area::Shape::steps && steps > reach) continue;
      if (area.shape == Area::Shape::corners && steps != 2) continue;
      if (area.shape == Area::Shape::knight && steps != 3) continue;
      points.push_back(point);
    }
  }
  return points;
}

// One entry a place: the cell there, or kNoCell for an edge.
std::vector<Cell> surroundings(const Board& board, int cell, const Area& area) {
  std::vector<Cell> cells;
  if (area.shape == Area::Shape::row || area.shape == Area::Shape::column ||
      area.shape == Area::Shape::lines) {
    for (int other = 0; other < board.size(); ++other) {
      const bool in_row = board.place(other).row == board.place(cell).row;
      const bool in_column = board.place(other).column == board.place(cell).column;
      if (other != cell &&
          ((in_row && area.shape != Area::Shape::column) || (in_column && area.shape != Area::Shape::row))) {
        cells.push_back(other);
      }
    }
    return cells;
  }
  std::vector<Point> points = points_around(board, cell, area);
  if (board.wrap() != Wrap::none) {
    for (Point& point : points) {
      if (board.wraps_y()) point.y -= floor_div(point.y, board.rows()) * board.rows();
      if (board.wraps_x()) point.x -= floor_div(point.x, board.columns()) * board.columns();
    }
    std::ranges::sort(points);
    points.erase(std::unique(points.begin(), points.end()), points.end());
  }
  cells.reserve(points.size());
  for (const Point point : points) {
    if (point != board.point(cell)) cells.push_back(board.at(point));
  }
  return cells;
}

// What one card of a layout sees.
class View {
 public:
  View(const Puzzle& puzzle, const Solution& layout, int cell)
      : puzzle_(puzzle), layout_(layout), cell_(cell) {}

  const std::vector<Cell>& places(AreaId area) {
    for (const auto& [id, cells] : seen_) {
      if (id == area) return cells;
    }
    return seen_.emplace_back(area, surroundings(puzzle_.board, cell_, puzzle_.rules->area(area))).second;
  }

  int subject_at(Cell place) const { return place == kNoCell ? kEdge : layout_[place]; }

  int count(const Query& query) {
    int found = 0;
    KindSet named = query.subjects;
    for (const Cell place : places(query.area)) {
      if (!contains(named, subject_at(place))) continue;
      ++found;
      if (query.distinct) named &= ~kind_set(subject_at(place));
    }
    return found;
  }

 private:
  const Puzzle& puzzle_;
  const Solution& layout_;
  int cell_;
  std::vector<std::pair<AreaId, std::vector<Cell>>> seen_;
};

const Terrain* terrain_at(const Puzzle& puzzle, int cell) {
  if (puzzle.terrain.empty() || puzzle.terrain[cell] == 0) return nullptr;
  return &puzzle.rules->terrains[puzzle.terrain[cell] - 1];
}

// A card's score. `unhappy` is by cell, or empty to leave out the card's own `unhappy` term.
int64_t referee_score(const Puzzle& puzzle, const Solution& layout, int cell,
                      const std::vector<bool>& unhappy) {
  if (layout[cell] == kEmpty) return 0;
  const Scoring& scoring = puzzle.rules->cards[layout[cell]].scoring;
  View view(puzzle, layout, cell);
  int64_t score = scoring.base;
  for (const Cell place : view.places(scoring.neighbours)) {
    score += scoring.likes[view.subject_at(place)];
    if (place != kNoCell && !unhappy.empty() && unhappy[place]) score += scoring.likes_unhappy;
  }
  for (const Each& each : scoring.each) score += int64_t{each.points} * view.count(each.count);

  const auto holds = [&](const When& when) {
    return std::ranges::all_of(when.all, [&](const Condition& c) { return c.holds(view.count(c.count)); });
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
  const Terrain* const terrain = terrain_at(puzzle, cell);
  return terrain == nullptr ? score : (score + terrain->ground.add[layout[cell]]) * terrain->ground.times;
}

// "the road at [2, 3]".
std::string card_at(const Puzzle& puzzle, const Solution& layout, int cell) {
  const Place place = puzzle.board.place(cell);
  return fmt::format("the {} at [{}, {}]", puzzle.rules->cards[layout[cell]].name, place.row, place.column);
}

std::string names_of(const Rules& rules, KindSet subjects) {
  std::vector<std::string_view> names;
  for (Kind subject = 0; subject < kSubjects; ++subject) {
    if (contains(subjects, subject)) names.push_back(subject_name(rules, subject));
  }
  return one_of(names);
}

std::string hand_fault(const Puzzle& puzzle, const Solution& layout) {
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
  int64_t cost = 0;
  for (size_t kind = 0; kind < cards.size(); ++kind) {
    cost += int64_t{used[kind]} * cards[kind].scoring.cost;
    if (used[kind] <= puzzle.hand[kind]) continue;
    return fmt::format("it places {} of {}, and the hand has {}", used[kind], cards[kind].name,
                       puzzle.hand[kind]);
  }
  if (empty > 0 && used != puzzle.hand && !puzzle.optional) {
    return fmt::format("it leaves {} empty with cards still in the hand", counted(empty, "cell"));
  }
  if (puzzle.budget && cost > *puzzle.budget)
    return fmt::format("the cards that it places cost {}, and the budget is {}", cost, *puzzle.budget);
  return "";
}

// "at least 1 road beside it".
std::string need_in_words(const Rules& rules, const Condition& need) {
  std::string amount = fmt::format("{} to {}", need.at_least, need.at_most);
  if (need.at_least == 0) amount = fmt::format("at most {}", need.at_most);
  if (need.at_most == Condition::kNoLimit) amount = fmt::format("at least {}", need.at_least);
  if (need.at_least == need.at_most)
    amount = need.at_most == 0 ? "no" : fmt::format("exactly {}", need.at_most);
  const Area& area = rules.area(need.count.area);
  return fmt::format("{} {}{} {}", amount, need.count.distinct ? "different of " : "",
                     names_of(rules, need.count.subjects), area_in_words(area));
}

std::string card_fault(const Puzzle& puzzle, const Solution& layout, int cell) {
  if (layout[cell] == kEmpty) return "";
  const Rules& rules = *puzzle.rules;
  const Terrain* const terrain = terrain_at(puzzle, cell);
  if (terrain != nullptr && !contains(terrain->ground.allowed, layout[cell])) {
    const KindSet allowed = terrain->ground.allowed & ~kind_set(kEmpty);
    return fmt::format("{} stands on {}, which takes {}", card_at(puzzle, layout, cell), terrain->name,
                       allowed == 0 ? "no card" : "only " + names_of(rules, allowed));
  }
  View view(puzzle, layout, cell);
  for (const Condition& need : rules.cards[layout[cell]].scoring.needs) {
    const int found = view.count(need.count);
    if (need.holds(found)) continue;
    return fmt::format("{} needs {}, and has {}", card_at(puzzle, layout, cell), need_in_words(rules, need),
                       found);
  }
  return "";
}

std::string connection_fault(const Puzzle& puzzle, const Solution& layout, Kind kind) {
  constexpr uint64_t kWalkEffort = 20'000'000;
  const auto& [name, letter, scoring] = puzzle.rules->cards[kind];
  const auto first = std::ranges::find(layout, kind);
  if (scoring.connected == Connected::no || first == layout.end()) return "";

  std::vector<int> joined{static_cast<int>(first - layout.begin())};
  std::vector<int> vertex_of(layout.size(), -1);
  vertex_of[joined[0]] = 0;
  WalkGraph graph;
  for (size_t next = 0; next < joined.size(); ++next) {
    const std::vector<Cell> sides = surroundings(puzzle.board, joined[next], Area{});
    graph.may_start.push_back(!scoring.from_edge || std::ranges::count(sides, kNoCell) > 0);
    graph.beside.emplace_back();
    for (const Cell other : sides) {
      if (other == kNoCell || layout[other] != kind) continue;
      if (vertex_of[other] < 0) {
        vertex_of[other] = static_cast<int>(joined.size());
        joined.push_back(other);
      }
      graph.beside.back().push_back(vertex_of[other]);
    }
  }
  const bool path = scoring.connected == Connected::path;
  const std::string rule = fmt::format("{} must be one connected {}", name, path ? "path" : "group");
  const std::string start = card_at(puzzle, layout, joined[0]);
  for (int cell = 0; cell < std::ssize(layout); ++cell) {
    if (layout[cell] == kind && vertex_of[cell] < 0)
      return fmt::format("{}, and {} is not joined to {}", rule, card_at(puzzle, layout, cell), start);
  }
  if (std::ranges::count(graph.may_start, true) == 0)
    return fmt::format("{} from an edge, and {} is not joined to one", rule, start);
  if (!path) return "";
  const std::optional<bool> walked = has_walk(graph, kWalkEffort);
  if (!walked) {
    throw InputError(
        fmt::format("the {} cards of {} lie so thickly that levelmill cannot tell whether they are one path",
                    joined.size(), name));
  }
  if (*walked) return "";
  const std::string_view from = scoring.from_edge ? " from an edge" : "";
  return fmt::format("{}{}, and no walk{} visits {} and the {} joined to it once each", rule, from, from,
                     start, counted(joined.size() - 1, "other"));
}

std::string fault_in(const Puzzle& puzzle, const Solution& layout) {
  std::string fault = hand_fault(puzzle, layout);
  for (int cell = 0; cell < puzzle.board.size() && fault.empty(); ++cell)
    fault = card_fault(puzzle, layout, cell);
  for (size_t kind = 0; kind < puzzle.rules->cards.size() && fault.empty(); ++kind)
    fault = connection_fault(puzzle, layout, kind);
  return fault;
}

}  // namespace

std::vector<int64_t> card_scores(const Puzzle& puzzle, const Solution& layout) {
  const int cells = puzzle.board.size();
  std::vector<int64_t> scores(cells);
  std::vector<bool> unhappy(cells);
  for (int cell = 0; cell < cells; ++cell) {
    scores[cell] = referee_score(puzzle, layout, cell, {});
    unhappy[cell] = scores[cell] < 0;
  }
  for (int cell = 0; cell < cells; ++cell) {
    if (layout[cell] != kEmpty && puzzle.rules->cards[layout[cell]].scoring.likes_unhappy != 0)
      scores[cell] = referee_score(puzzle, layout, cell, unhappy);
  }
  return scores;
}

Replay replay(const Puzzle& puzzle, const Solution& layout) {
  if (std::string fault = fault_in(puzzle, layout); !fault.empty()) return {std::move(fault)};
  const std::vector<int64_t> scores = card_scores(puzzle, layout);
  return {"", std::accumulate(scores.begin(), scores.end(), int64_t{0})};
}

}  // namespace levelmill::cards
