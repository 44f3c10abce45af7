#include "games/cards/identity.h"

#include <algorithm>
#include <bit>
#include <map>

#include "board/motion.h"

namespace levelmill::cards {
namespace {

struct PosedCells {
  Motion motion;
  std::vector<Cell> order;
};

// Of the poses whose motion is `wanted`, one whose symbols spell least.
template <class Wanted, class Symbol>
PosedCells least_pose(const CanonicalShape& shape, bool blank, Wanted wanted, Symbol symbol) {
  PosedCells least;
  for (const Pose& pose : shape.poses()) {
    if (!wanted(pose.motion)) continue;
    std::vector<Cell> order = shape.order(pose);
    if (blank) return {pose.motion, std::move(order)};
    if (least.order.empty() || std::ranges::lexicographical_compare(order, least.order, {}, symbol, symbol)) {
      least = {pose.motion, std::move(order)};
    }
  }
  return least;
}

std::vector<Site> sites_of(const Board& board, const PosedCells& pose, Point period) {
  const auto wrapped = [](int offset, int length) {
    return length > 0 && offset < 0 ? offset + length : offset;
  };
  std::vector<Site> sites;
  sites.reserve(pose.order.size());
  for (const Cell cell : pose.order) {
    const Point point = board.point(cell);
    const Point offset = pose.motion.apply(board.grid(), point - board.point(pose.order[0]));
    const auto edges = std::ranges::count_if(board.side_steps(cell),
                                             [&](Point step) { return board.at(point + step) == kNoCell; });
    sites.push_back({{wrapped(offset.y, period.y), wrapped(offset.x, period.x)}, static_cast<int>(edges)});
  }
  return sites;
}

std::string name_in_id(const Puzzle& puzzle, Kind original) {
  return original == kEmpty ? "" : plain_name(puzzle.rules->cards[original].name);
}

std::vector<uint8_t> cell_bytes(const Problem& problem, uint8_t BoardCell::* field) {
  std::vector<uint8_t> bytes(problem.cells.size());
  std::ranges::transform(problem.cells, bytes.begin(), field);
  return bytes;
}

// The short spelling, for levels that only have likes and `when` rules of single subjects, all over the sides
// or all over the king's neighbours.

enum class Touching : uint8_t { sides, king };

std::optional<Touching> short_spelling_area(const Problem& problem) {
  if (problem.shapes.size() > 1 || problem.grounds.size() > 1 || !problem.all_legal()) return std::nullopt;
  for (const Scoring& scoring : problem.scorings) {
    if (!scoring.each.empty()) return std::nullopt;
    for (const When& when : scoring.whens) {
      for (const Condition& condition : when.all) {
        if (condition.count.distinct || !std::has_single_bit(condition.count.subjects)) return std::nullopt;
      }
    }
  }
  const Area& shape = problem.shapes[0];
  if (shape == Area{} || std::ranges::equal(shape.offsets, kSideSteps)) return Touching::sides;
  if (std::ranges::equal(shape.offsets, kKingSteps)) return Touching::king;
  return std::nullopt;
}

void add_short_scoring(Hasher& hasher, const Problem& problem, const Scoring& scoring) {
  // An edge is spelled 17, unless a kind has that number.
  constexpr int kLowEdge = 17;
  const int edge = problem.kinds() <= kLowEdge ? kLowEdge : kEdge;
  hasher.add(scoring.base).add(scoring.likes[kEdge]).add(scoring.likes_unhappy);
  for (int kind = 0; kind < problem.kinds(); ++kind) hasher.add(scoring.likes[kind]);
  hasher.add(std::ssize(scoring.whens));
  for (const When& when : scoring.whens) {
    hasher.add(static_cast<int64_t>(when.effect)).add(when.points).add(std::ssize(when.all));
    for (const Condition& condition : when.all) {
      const int subject = std::countr_zero(condition.count.subjects);
      hasher.add(subject == kEdge ? edge : subject)
          .add(condition.at_least)
          .add(std::min(condition.at_most, problem.areas[0].most_places()));
    }
  }
}

Digest short_id(const Puzzle& puzzle, const Problem& posed, const CanonicalShape& shape, Touching area) {
  Hasher hasher;
  hasher.add("cards").add(shape.outline()).add(static_cast<int64_t>(area)).add(posed.kinds());
  for (int kind = 0; kind < posed.kinds(); ++kind) {
    hasher.add(name_in_id(puzzle, posed.original[kind])).add(posed.stock[kind]);
    add_short_scoring(hasher, posed, posed.scorings[kind]);
  }
  return hasher.add(cell_bytes(posed, &BoardCell::fixed)).digest();
}

// The full spelling, for all other levels. It spells the rules as they lie after a motion. Areas are named by
// their digests and unordered lists are sorted, so that no numbering of areas shows.
class RuleSpelling {
 public:
  RuleSpelling(const Problem& problem, Motion motion, Point period) : problem_(problem) {
    for (const Area& shape : problem.shapes) {
      const Area moved = moved_area(shape, motion, period);
      Hasher hasher;
      hasher.add(static_cast<int64_t>(moved.shape)).add(moved.reach);
      for (const Point offset : moved.offsets) hasher.add(offset.y).add(offset.x);
      areas_.push_back(hasher.digest());
    }
  }

  Digest digest() const {
    Hasher hasher;
    for (const Scoring& scoring : problem_.scorings) {
      hasher.add(scoring.base).add(scoring.likes_unhappy);
      if (scoring.likes_unhappy != 0) hasher.add(area(scoring.neighbours));
      hasher.add(likes(scoring)).add(whens(scoring.whens)).add(conditions(scoring.needs));
      hasher.add(static_cast<int64_t>(scoring.connected)).add(scoring.from_edge ? 1 : 0).add(scoring.cost);
    }
    return hasher.digest();
  }

 private:
  static Digest unordered(std::vector<Digest> items) {
    std::ranges::sort(items);
    Hasher hasher;
    for (const Digest item : items) hasher.add(item);
    return hasher.digest();
  }

  Digest area(AreaId id) const { return areas_[static_cast<size_t>(id)]; }

  Hasher query(const Query& count) const {
    Hasher hasher;
    hasher.add(static_cast<int64_t>(count.subjects)).add(area(count.area)).add(count.distinct ? 1 : 0);
    return hasher;
  }

  // Likes and `each` rules, summed by area and subject where they are not `distinct`.
  Digest likes(const Scoring& scoring) const {
    std::map<Query, int64_t> sums;
    for (int subject = 0; subject < kSubjects; ++subject) {
      if (scoring.likes[subject] != 0) sums[{kind_set(subject), scoring.neighbours}] = scoring.likes[subject];
    }
    for (const Each& each : scoring.each) {
      for (int subject = 0; subject < kSubjects; ++subject) {
        if (contains(each.count.subjects, subject))
          sums[{kind_set(subject), each.count.area, each.count.distinct}] += each.points;
      }
    }
    std::vector<Digest> items;
    for (const auto& [count, points] : sums) {
      if (points != 0) items.push_back(query(count).add(points).digest());
    }
    return unordered(std::move(items));
  }

  Digest conditions(const std::vector<Condition>& all) const {
    std::vector<Digest> items;
    items.reserve(all.size());
    for (const Condition& c : all) items.push_back(query(c.count).add(c.at_least).add(c.at_most).digest());
    return unordered(std::move(items));
  }

  Digest whens(const std::vector<When>& all) const {
    Hasher replacements;
    std::vector<Digest> additions;
    for (const When& when : all) {
      const Digest item = Hasher().add(conditions(when.all)).add(when.points).digest();
      if (when.effect == Effect::add) {
        additions.push_back(item);
      } else {
        replacements.add(item);
      }
    }
    return replacements.add(unordered(std::move(additions))).digest();
  }

  const Problem& problem_;
  std::vector<Digest> areas_;
};

// The canonical pose has the least digest of the rules, and then the least fixed cards and grounds.
Identity identify_in_full(const Puzzle& puzzle, const CanonicalShape& shape) {
  const Problem written(puzzle);
  std::vector<std::pair<Motion, Digest>> spellings;
  for (const Pose& pose : shape.poses()) {
    if (spellings.empty() || spellings.back().first != pose.motion)
      spellings.emplace_back(pose.motion, RuleSpelling(written, pose.motion, shape.period()).digest());
  }
  const Digest rules = std::ranges::min(spellings, {}, &std::pair<Motion, Digest>::second).second;
  const auto wanted = [&](Motion motion) {
    return std::ranges::count(spellings, std::pair{motion, rules}) > 0;
  };
  const auto symbol = [&](Cell cell) {
    return std::pair{written.cells[cell].fixed, written.cells[cell].ground};
  };
  const bool blank = written.free_cells.size() == written.cells.size() && written.grounds.size() == 1;
  const PosedCells pose = least_pose(shape, blank, wanted, symbol);
  Problem posed(puzzle, pose.order);

  Hasher hasher;
  hasher.add("cards in full")
      .add(shape.outline())
      .add(rules)
      .add(posed.budget.value_or(-1))
      .add(posed.kinds());
  for (int kind = 0; kind < posed.kinds(); ++kind)
    hasher.add(name_in_id(puzzle, posed.original[kind])).add(posed.stock[kind]);
  hasher.add(std::ssize(posed.grounds));
  for (const Ground& ground : posed.grounds) {
    hasher.add(ground.times).add(static_cast<int64_t>(ground.allowed));
    for (int kind = 0; kind < posed.kinds(); ++kind) hasher.add(ground.add[kind]);
  }
  hasher.add(cell_bytes(posed, &BoardCell::fixed)).add(cell_bytes(posed, &BoardCell::ground));
  return {hasher.digest(), std::move(posed), sites_of(puzzle.board, pose, shape.period())};
}

}  // namespace

Identity identify(const Puzzle& puzzle) {
  const CanonicalShape shape(puzzle.board);
  std::array<uint8_t, kSubjects> rank{};  // of fixed cards, by name
  uint8_t ranked = 0;
  for (const Kind kind : puzzle.rules->by_name) rank[kind] = ++ranked;
  const PosedCells pose = least_pose(
      shape, puzzle.free_cells() == puzzle.board.size(), [](Motion) { return true; },
      [&](Cell cell) { return rank[puzzle.fixed[cell]]; });
  Problem posed(puzzle, pose.order);
  const std::optional<Touching> area = short_spelling_area(posed);
  if (!area) return identify_in_full(puzzle, shape);
  return {short_id(puzzle, posed, shape, *area), std::move(posed),
          sites_of(puzzle.board, pose, shape.period())};
}

}  // namespace levelmill::cards
