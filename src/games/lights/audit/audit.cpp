#include "games/lights/audit/audit.h"

#include "games/lights/audit/shortest.h"
#include "games/storage.h"

namespace levelmill::lights::audit {
namespace {

template <size_t kWords>
class Audit final : public RowAudit {
 public:
  explicit Audit(Description frame)
      : frame_(std::move(frame)),
        changes_(sets_of(frame_.changes)),
        sides_(sets_of(frame_.sides)),
        changers_(changes_.size()),
        goal_{set_of(frame_.bound), set_of(frame_.lit)} {
    std::vector<Set> bound_changes;
    for (size_t press = 0; press < changes_.size(); ++press) {
      cells_.flip(press);
      changes_[press].for_each([&](size_t cell) { changers_[cell].flip(press); });
      bound_changes.push_back(changes_[press] & goal_.bound);
    }
    if (sides_.empty() || goal_.bound == cells_)
      quiet_ = QuietList<kWords>::make(bound_changes, frame_.either_state ? goal_.bound : Set{});
  }

  void confirm(const Rows& rows, size_t first, std::span<uint8_t> confirmed) const override {
    const auto boards = rows.column("board");
    const auto solutions = rows.column("solution");
    const auto monsters = rows.column("monsters");
    const auto pars = rows.column("par");
    const auto counts = rows.column(column::kSolutions);
    const auto ids = rows.column(column::kId);
    Identifier identifier(frame_.identity, changes_.size(), frame_.either_state);
    Goal goal = goal_;
    identifier.set_goal(goal.bound.words, goal.lit.words, goal.monsters.words);
    // Where most searches come to nothing, further ones would only add to the main solver's time.
    int patience = kSearchPatience;
    for (size_t i = 0; i < confirmed.size() && patience > 0; ++i) {
      const size_t row = first + i;
      if (frame_.has_monsters) {
        Set placed;
        if (!read_cells(monsters[row], placed) || !placed.any()) continue;
        if (placed != goal.monsters) {
          goal = goal_with(placed);
          identifier.set_goal(goal.bound.words, goal.lit.words, goal.monsters.words);
        }
      }
      Set board;
      Set solution;
      Bits<1> count;
      if (!read_cells(boards[row], board) || !read_cells(solutions[row], solution) ||
          !count.read(counts[row]))
        continue;
      const int par = solution.count();
      const Set wrong = (board ^ goal.lit) & goal.bound;
      if (pars.number(row) == static_cast<uint64_t>(par) && solves(solution, wrong, goal.bound) &&
          identifier.id((board & goal.bound).words) == id_at(ids, row) &&
          count_shortest(solution, par, wrong, goal.bound) == count.words[0]) {
        confirmed[i] = 1;
      }
      if (!quiet_) patience = confirmed[i] != 0 ? std::min(patience + 1, kSearchPatience) : patience - 3;
    }
  }

 private:
  using Set = Bits<kWords>;
  static constexpr int kSearchPatience = 48;
  struct Goal {
    Set bound;
    Set lit;
    Set monsters;
  };

  static Set set_of(const std::vector<Cell>& cells) {
    Set set;
    for (const Cell cell : cells) set.flip(cell);
    return set;
  }
  static std::vector<Set> sets_of(const std::vector<std::vector<Cell>>& lists) {
    std::vector<Set> sets(lists.size());
    std::ranges::transform(lists, sets.begin(), set_of);
    return sets;
  }

  bool read_cells(std::span<const uint8_t> bytes, Set& set) const {
    return set.read(bytes) && !set.without(cells_).any();
  }

  Goal goal_with(const Set& monsters) const {
    Set walls;
    if (!sides_.empty()) monsters.for_each([&](size_t cell) { walls = walls | sides_[cell]; });
    walls = walls.without(monsters);
    return {goal_.bound | walls, goal_.lit | walls, monsters};
  }

  // With no press that is locked or changes no bound cell.
  bool solves(const Set& solution, Set wrong, const Set& bound) const {
    bool all_matter = true;
    solution.for_each([&](size_t press) {
      const Set changed = changes_[press] & bound;
      all_matter &= changed.any();
      wrong = wrong ^ changed;
    });
    return all_matter && (!wrong.any() || (frame_.either_state && wrong == bound));
  }

  std::optional<uint64_t> count_shortest(const Set& solution, int par, const Set& wrong,
                                         const Set& bound) const {
    if (quiet_) return quiet_->reaches(par) ? quiet_->count(solution, par) : std::nullopt;
    PressSearch<kWords> search(changes_, changers_, bound);
    const std::optional<uint64_t> count = search.count(wrong, par);
    if (!count || !frame_.either_state) return count;
    const std::optional<uint64_t> opposite = search.count(wrong ^ bound, par);
    return opposite ? std::optional(*count + *opposite) : std::nullopt;
  }

  Description frame_;
  std::vector<Set> changes_;
  std::vector<Set> sides_;
  std::vector<Set> changers_;  // by cell: the presses that change it
  Set cells_;
  Goal goal_;                               // with no monster
  std::optional<QuietList<kWords>> quiet_;  // only where every row binds the same cells
};

}  // namespace

std::unique_ptr<RowAudit> make_audit(Description frame) {
  const size_t cells = frame.changes.size();
  if (cells <= 64) return std::make_unique<Audit<1>>(std::move(frame));
  if (cells <= 128) return std::make_unique<Audit<2>>(std::move(frame));
  if (cells <= 384) return std::make_unique<Audit<6>>(std::move(frame));
  return std::make_unique<Audit<kMostCells / 64>>(std::move(frame));
}

}  // namespace levelmill::lights::audit
