#include "games/cards/plain_solver.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>

namespace levelmill::cards::plain {
namespace {

struct GaveUp {};

void spend(Budget& budget, uint64_t work) {
  if (!budget.spend(work)) throw GaveUp{};
}

// A kind for each cell, or kUnknown where it is still to come or has been forgotten.
using Cells = std::string;
constexpr char kUnknown = kSubjects;

int64_t count_of(const Problem& problem, const Cells& cells, int cell, const Query& query) {
  const Neighbourhood& area = problem.area(query.area);
  int64_t places = contains(query.subjects, kEdge) ? area.edges(cell) : 0;
  KindSet seen = places > 0 ? kind_set(kEdge) : 0;
  for (const Cell other : area.cells(cell)) {
    if (!contains(query.subjects, cells[other])) continue;
    ++places;
    seen |= kind_set(cells[other]);
  }
  return query.distinct ? std::popcount(seen) : places;
}

bool all_hold(const Problem& problem, const Cells& cells, int cell, const std::vector<Condition>& all) {
  return std::ranges::all_of(all, [&](const Condition& condition) {
    return condition.holds(count_of(problem, cells, cell, condition.count));
  });
}

// A card's score, given how many of its neighbours are unhappy. An unknown cell counts as nothing.
int64_t card_score(const Problem& problem, const Cells& cells, int cell, int64_t unhappy) {
  const Scoring& scoring = problem.scorings[cells[cell]];
  const Neighbourhood& around = problem.area(scoring.neighbours);
  int64_t score =
      scoring.base + unhappy * scoring.likes_unhappy + int64_t{around.edges(cell)} * scoring.likes[kEdge];
  for (const Cell other : around.cells(cell))
    score += cells[other] == kUnknown ? 0 : scoring.likes[cells[other]];
  for (const Each& each : scoring.each) score += each.points * count_of(problem, cells, cell, each.count);
  int64_t added = problem.ground(cell).add[cells[cell]];
  bool replaced = false;
  for (const When& when : scoring.whens) {
    if (!all_hold(problem, cells, cell, when.all)) continue;
    if (when.effect == Effect::add) {
      added += when.points;
    } else if (!std::exchange(replaced, true)) {
      score = when.points;
    }
  }
  return (score + added) * problem.ground(cell).times;
}

// Adds the cells that card_score() reads.
void add_scope(const Problem& problem, int cell, Kind kind, std::set<Cell>& scope) {
  const Scoring& scoring = problem.scorings[kind];
  std::set<AreaId> areas;
  if (scoring.likes != Scoring{}.likes) areas.insert(scoring.neighbours);
  for (const Each& each : scoring.each) areas.insert(each.count.area);
  for (const When& when : scoring.whens) {
    for (const Condition& condition : when.all) areas.insert(condition.count.area);
  }
  scope.insert(cell);
  for (const AreaId area : areas) {
    for (const Cell other : problem.area(area).cells(cell)) scope.insert(other);
  }
}

// A part of the score, which applies where `cell` holds `kind`.
struct Term {
  int cell;
  char kind;
  std::vector<Cell> scope;                                     // all that it reads, `cell` too; rising
  std::function<std::optional<int64_t>(const Cells&)> points;  // nothing where the layout is illegal
};

// All that the cells still to come need to know about those that are filled, the hand aside.
struct Frontier {
  Cells cells;
  // Only with `connected` rules. By cell: a label that joined cards share, while it has a side to come.
  std::u16string groups;
  KindSet at_edge = 0;   // the connected kinds that have a card at an edge
  KindSet finished = 0;  // those whose group can grow no more
  bool operator==(const Frontier&) const = default;
};

struct FrontierHash {
  size_t operator()(const Frontier& frontier) const {
    return std::hash<Cells>{}(frontier.cells) + std::hash<std::u16string>{}(frontier.groups);
  }
};

// The best score of the ways to a state, and how many reach it.
template <class Ways>
struct BestOf {
  int64_t score = INT64_MIN;
  Ways ways = 0;

  bool reached() const { return score != INT64_MIN; }
  void offer(int64_t other_score, const Ways& other_ways) {
    if (other_score == score) ways += other_ways;
    if (other_score <= score) return;
    score = other_score;
    ways = other_ways;
  }
};

// What is left: of each kind, and last of the budget.
using Stock = std::vector<int64_t>;

using CellSet = std::bitset<kMaxBoardCells>;

// `Ways` holds any count of the level's layouts.
template <class Ways>
class Solver {
  using Best = BestOf<Ways>;

  struct Layer {
    std::map<Stock, size_t> stocks;                                       // numbered from 0
    std::unordered_map<Frontier, std::vector<Best>, FrontierHash> table;  // by that number
    uint64_t bytes = 0;
  };

 public:
  Solver(const Problem& problem, Budget& budget) : problem_(problem), budget_(budget) {
    for (int cell = 0; cell < size_; ++cell) {
      for (const Kind kind : kinds_of(cell)) add_terms(cell, kind);
    }
  }

  Answer run() {
    Stock stock(problem_.stock.begin(), problem_.stock.end());
    stock.push_back(problem_.budget.value_or(0));
    Layer layer{{{stock, 0}}};
    layer.table[{Cells(size_, kUnknown), std::u16string(has_groups_ ? size_ : 0, kNoCell)}] = {{0, 1}};
    for (int cell = 0; cell < size_; ++cell) {
      Layer next = fill(cell, layer);
      held_ -= layer.bytes;
      layer = std::move(next);
    }
    Best best;
    for (const auto& [frontier, row] : layer.table) {
      for (const Best& end : row) best.offer(end.score, end.ways);
    }
    Answer answer{.solvable = best.reached(), .solutions = best.ways};
    if (best.reached()) answer.score = best.score;
    return answer;
  }

 private:
  // The bytes of a hash table's or a tree's node and of its allocations, beyond their contents.
  static constexpr uint64_t kOverhead = 192;
  static constexpr size_t kNoStock = SIZE_MAX;

  uint64_t hold(uint64_t bytes) {
    held_ += bytes;
    if (held_ > budget_.limits().memory_bytes) throw GaveUp{};
    spend(budget_, bytes / 8);
    return bytes;
  }

  std::vector<Kind> kinds_of(int cell) const {
    const KindSet allowed = problem_.domain(cell) & problem_.ground(cell).allowed;
    std::vector<Kind> kinds;
    for (int kind = 0; kind < problem_.kinds(); ++kind) {
      if (contains(allowed, kind)) kinds.push_back(kind);
    }
    return kinds;
  }

  void add_terms(int cell, Kind kind) {
    const Scoring& scoring = problem_.scorings[kind];
    const auto add = [&](std::set<Cell> scope, decltype(Term::points) points) {
      scope.insert(cell);
      hold(kOverhead + sizeof(int64_t) * (scope.size() + problem_.kinds()));
      terms_.push_back({cell, static_cast<char>(kind), {scope.begin(), scope.end()}, std::move(points)});
    };
    has_groups_ |= scoring.connected != Connected::no;
    for (const Condition& need : scoring.needs) {
      const std::span<const Cell> area = problem_.area(need.count.area).cells(cell);
      add({area.begin(), area.end()}, [this, cell, need](const Cells& cells) {
        return need.holds(count_of(problem_, cells, cell, need.count)) ? std::optional<int64_t>(0)
                                                                       : std::nullopt;
      });
    }

    std::set<Cell> scope;
    add_scope(problem_, cell, kind, scope);
    if (scoring.whens.empty() && scoring.likes_unhappy == 0 &&
        std::ranges::none_of(scoring.each, [](const Each& each) { return each.count.distinct; })) {
      // The score is what the card gets alone, plus what each other cell adds.
      Cells cells(size_, kUnknown);
      cells[cell] = kind;
      const int64_t alone = card_score(problem_, cells, cell, 0);
      add({}, [alone](const Cells&) { return alone; });
      scope.erase(cell);
      for (const Cell other : scope) {
        std::vector<int64_t> gains(problem_.kinds());
        for (const Kind beside : kinds_of(other)) {
          spend(budget_, scope.size() * (1 + scoring.each.size()));
          cells[other] = beside;
          gains[beside] = card_score(problem_, cells, cell, 0) - alone;
        }
        cells[other] = kUnknown;
        add({other}, [other, gains](const Cells& known) { return gains[known[other]]; });
      }
      return;
    }

    std::span<const Cell> watched;
    if (scoring.likes_unhappy != 0) watched = problem_.area(scoring.neighbours).cells(cell);
    for (const Cell other : watched) {
      scope.insert(other);  // even where no kind may stand on it
      for (const Kind beside : kinds_of(other)) add_scope(problem_, other, beside, scope);
      spend(budget_, 16 * scope.size() * problem_.kinds());
    }
    add(scope, [this, cell, watched](const Cells& cells) {
      const auto unhappy = [&](Cell other) { return card_score(problem_, cells, other, 0) < 0; };
      return card_score(problem_, cells, cell, std::ranges::count_if(watched, unhappy));
    });
  }

  // Numbers the next layer's stocks. By kind and by a stock's number: what placing that kind leaves.
  std::map<Kind, std::vector<size_t>> take_cards(int cell, const Layer& layer, Layer& next) {
    const int64_t to_come =
        std::ranges::count_if(problem_.free_cells, [&](Cell free) { return free > cell; });
    std::map<Kind, std::vector<size_t>> after;
    for (const Kind kind : kinds_of(cell)) {
      after[kind].assign(layer.stocks.size(), kNoStock);
      next.bytes += hold(sizeof(size_t) * layer.stocks.size());
      for (const auto& [stock, number] : layer.stocks) {
        spend(budget_, 64);
        Stock left = stock;
        if (problem_.cells[cell].fixed == kFree) {
          if (problem_.budget) left.back() -= problem_.scorings[kind].cost;
          if (--left[kind] < 0 || left.back() < 0) continue;
        }
        // Cards past the number of cells to come can never be placed.
        for (int other = 0; other < problem_.kinds(); ++other) left[other] = std::min(left[other], to_come);
        const auto [place, is_new] = next.stocks.try_emplace(left, next.stocks.size());
        if (is_new) next.bytes += hold(kOverhead + sizeof(int64_t) * left.size());
        after[kind][number] = place->second;
      }
    }
    return after;
  }

  // Whether a walk from `cell` can visit all the `left` other cards of its kind.
  bool walks_on(Cells& cells, int cell, int64_t left) {
    spend(budget_, 8);
    const char kind = std::exchange(cells[cell], kUnknown);
    const bool found = left == 0 || std::ranges::any_of(problem_.sides.cells(cell), [&](Cell side) {
                         return cells[side] == kind && walks_on(cells, side, left - 1);
                       });
    cells[cell] = kind;
    return found;
  }

  // Whether the cards of `kind`, whose group can grow no more, are legal.
  bool finish_group(Frontier& frontier, char kind) {
    const Scoring& scoring = problem_.scorings[kind];
    Cells& cells = frontier.cells;
    frontier.finished |= kind_set(kind);
    for (int cell = 0; cell < size_; ++cell) {
      if (cells[cell] == kind && frontier.groups[cell] != kNoCell) return false;
    }
    if (scoring.connected == Connected::group) return !scoring.from_edge || contains(frontier.at_edge, kind);
    for (int cell = 0; cell < size_; ++cell) {
      if (cells[cell] != kind || (scoring.from_edge && problem_.sides.edges(cell) == 0)) continue;
      if (walks_on(cells, cell, std::ranges::count(cells, kind) - 1)) return true;
    }
    return false;
  }

  // Joins the card on `cell` to its sides. False where that breaks a `connected` rule. A path is a group too.
  bool connect(Frontier& frontier, int cell) {
    std::u16string& groups = frontier.groups;
    const char kind = frontier.cells[cell];
    if (problem_.scorings[kind].connected != Connected::no) {
      if (contains(frontier.finished, kind)) return false;
      if (problem_.scorings[kind].from_edge && problem_.sides.edges(cell) > 0)
        frontier.at_edge |= kind_set(kind);
      groups[cell] = cell;
      for (const Cell side : problem_.sides.cells(cell)) {
        const char16_t joined = groups[side];
        if (frontier.cells[side] == kind) std::ranges::replace(groups, joined, groups[cell]);
      }
    }
    const auto to_come = [&](Cell side) { return side > cell; };
    for (int other = 0; other <= cell; ++other) {
      if (groups[other] == kNoCell || std::ranges::any_of(problem_.sides.cells(other), to_come)) continue;
      const char16_t group = std::exchange(groups[other], kNoCell);
      if (groups.find(group) == groups.npos && !finish_group(frontier, frontier.cells[other])) return false;
    }
    return true;
  }

  // Forgets each cell that is not `wanted`, no `open` term reads, and no unfinished group or path needs.
  void forget(Frontier& frontier, CellSet wanted, const std::vector<const Term*>& open) const {
    for (const Term* term : open) {
      if (frontier.cells[term->cell] != term->kind) continue;
      for (const Cell cell : term->scope) wanted[cell] = true;
    }
    for (int cell = 0; cell < size_; ++cell) {
      char& kind = frontier.cells[cell];
      if (kind == kUnknown || wanted[cell] || (has_groups_ && frontier.groups[cell] != kNoCell)) continue;
      if (problem_.scorings[kind].connected != Connected::path || contains(frontier.finished, kind))
        kind = kUnknown;
    }
  }

  static std::optional<int64_t> points_of(const std::vector<const Term*>& terms, const Cells& cells) {
    int64_t sum = 0;
    for (const Term* term : terms) {
      if (cells[term->cell] != term->kind) continue;
      const std::optional<int64_t> points = term->points(cells);
      if (!points) return std::nullopt;
      sum += *points;
    }
    return sum;
  }

  Layer fill(int cell, const Layer& layer) {
    std::vector<const Term*> due;   // this cell is the last that they read
    std::vector<const Term*> open;  // their own cell is filled, but not all that they read
    CellSet wanted;                 // read by a term of a cell to come
    uint64_t work = 64 + size_;     // of one step from one frontier
    for (const Term& term : terms_) {
      spend(budget_, term.scope.size());
      if (term.cell > cell) {
        for (const Cell read : term.scope) wanted[read] = true;
      } else if (term.scope.back() >= cell) {
        (term.scope.back() == cell ? due : open).push_back(&term);
        work += term.scope.size() * (1 + problem_.scorings[term.kind].whens.size());
      }
    }

    Layer next;
    const std::map<Kind, std::vector<size_t>> after = take_cards(cell, layer, next);
    // No count passes kinds^cells, which bounds the heap block of a Count.
    const uint64_t entry_bytes =
        sizeof(BestOf<Count>) + 32 + cell * std::bit_width<unsigned>(problem_.kinds()) / 8;
    Frontier frontier;
    std::vector<size_t> reached;
    for (const auto& [before, row] : layer.table) {
      spend(budget_, after.size() * (work + 2 * row.size()));
      reached.resize(row.size());
      size_t count = 0;
      for (size_t stock = 0; stock < row.size(); ++stock) {
        reached[count] = stock;
        count += row[stock].reached() ? 1 : 0;
      }
      reached.resize(count);
      for (const auto& [kind, stock_after] : after) {
        frontier = before;
        frontier.cells[cell] = kind;
        const std::optional<int64_t> points = points_of(due, frontier.cells);
        if (!points || (has_groups_ && !connect(frontier, cell))) continue;
        forget(frontier, wanted, open);
        std::vector<Best>* into = nullptr;
        for (const size_t stock : reached) {
          if (stock_after[stock] == kNoStock) continue;
          if (into == nullptr) into = &next.table[frontier];
          if (into->empty()) {
            next.bytes += hold(kOverhead + 3 * size_ + entry_bytes * next.stocks.size());
            into->resize(next.stocks.size());
          }
          (*into)[stock_after[stock]].offer(row[stock].score + *points, row[stock].ways);
        }
      }
    }
    return next;
  }

  const Problem& problem_;
  Budget& budget_;
  const int size_ = static_cast<int>(problem_.cells.size());
  bool has_groups_ = false;
  std::vector<Term> terms_;
  uint64_t held_ = 0;  // bytes
};

}  // namespace

Answer solve(const Problem& problem, Budget& budget) {
  // No count passes kinds^cells.
  const bool counts_fit = problem.free_cells.size() * std::bit_width<unsigned>(problem.kinds() - 1) < 64;
  try {
    return counts_fit ? Solver<uint64_t>(problem, budget).run() : Solver<Count>(problem, budget).run();
  } catch (const GaveUp&) {
    return {};
  }
}

}  // namespace levelmill::cards::plain
