#include "games/lights/ordered/monster_search.h"

#include "games/lights/ordered/bits.h"
#include "games/lights/ordered/key_table.h"

namespace levelmill::lights::ordered {
namespace {

constexpr int64_t kDeepest = 256;
constexpr size_t kAnyPress = 2;
constexpr uint64_t kMostCounted = uint64_t{1} << 62;

template <size_t Words>
struct MonsterTables {
  using Set = Bits<Words>;
  struct Site {
    Set changes;  // the cells that pressing it changes
    Set sides;
    // By its state: the presses after which it is 1. The first are thus the presses that change it. Then, at
    // kAnyPress, all presses.
    std::array<Set, 3> closers;
  };

  // What each press means to a monster on one cell.
  struct Effects {
    struct Effect {
      Exits::Sides changed;
      Exits::Sector sector;
    };
    Effects(const MonsterTables& tables, size_t monster) : by_press(tables.sites.size()) {
      for (size_t press = 0; press < by_press.size(); ++press) {
        const auto is_changed = [&](Cell side) { return tables.sites[press].changes.test(side); };
        by_press[press] = {tables.exits.sides_where(monster, is_changed),
                           tables.exits.sector(monster, press)};
      }
    }
    std::vector<Effect> by_press;
  };

  explicit MonsterTables(const Arena& arena)
      : exits(arena.exits()),
        sites(arena.rules().board.size()),
        effects(sites.size()),
        lit_only(arena.order().lit_only),
        extent(std::max(arena.rules().board.rows(), arena.rules().board.columns())) {
    for (const Cell button : arena.buttons()) {
      buttons.set(button);
      for (const Cell changed : arena.frame().footprints()[button]) {
        sites[button].changes.set(changed);
        sites[changed].closers[0].set(button);
      }
    }
    for (size_t cell = 0; cell < sites.size(); ++cell) {
      sites[cell].closers[1] = ~sites[cell].closers[0];
      sites[cell].closers[kAnyPress] = ~Set{};
      for (const Cell side : exits.sides(cell)) sites[cell].sides.set(side);
      sites[cell].sides.reset(cell);
    }
  }

  // The cells, and their side neighbours.
  Set grown(const Set& cells) const {
    Set result = cells;
    for (Set rest = cells; rest.any();) result |= sites[rest.pop_first()].sides;
    return result;
  }

  const Exits& exits;
  std::vector<Site> sites;
  std::vector<Lazy<Effects>> effects;  // by cell
  Set buttons;
  bool lit_only;
  int extent;
};

// Counts the solutions of one length, where there is no shorter one.
template <size_t Words>
class MonsterRound {
 public:
  using Set = Bits<Words>;

  MonsterRound(const MonsterTables<Words>& tables, const Position& position, int length, uint64_t most,
               Meter& meter, Findings& findings)
      : tables_(tables),
        monsters_(position.setting.monsters().size()),
        length_(length),
        most_(most),
        meter_(meter),
        findings_(findings),
        lists_(position.setting.monsters()),
        views_(monsters_ * length),
        path_(length),
        table_(2 * Words + 1),
        most_keys_(table_.capacity_in(meter.memory_bytes(), sizeof(uint64_t))) {
    for (size_t cell = 0; cell < position.cells.size(); ++cell) {
      if (position.cells[cell] != 0) start_.closed.set(cell);
    }
    for (const Cell monster : lists_) start_.occupied.set(monster);
    lists_.resize(monsters_ * (length + 1));
  }

  void run() {
    meter_.spend(kRoundWork);
    search(start_, 0);
  }
  // So far. The search stops once this is over `most`.
  uint64_t found() const { return found_; }

 private:
  static constexpr uint64_t kRoundWork = 200;
  static constexpr uint64_t kMonsterWork = 8 + 4 * Words;  // for a step and its part of last_presses()

  struct State {
    Set closed;  // the cells that are 1
    Set occupied;
  };

  // A monster's sides before a press.
  struct View {
    const typename MonsterTables<Words>::Effects::Effect* effects;
    Exits::Sides zeros;
    Exits::Sides vacant;
  };

  // Where the monsters stand after so many presses of the path.
  std::span<Cell> list(int depth) { return {&lists_[depth * monsters_], monsters_}; }

  Set legal_presses(const State& state) const {
    return tables_.lit_only ? tables_.buttons & state.closed : tables_.buttons;
  }

  // Prepares after() for the state at this depth.
  void look_around(const State& state, int depth) {
    View* view = &views_[depth * monsters_];
    for (const Cell monster : list(depth)) {
      *view++ = {tables_.effects[monster].get(tables_, monster).by_press.data(),
                 tables_.exits.sides_where(monster, [&](Cell side) { return !state.closed.test(side); }),
                 tables_.exits.sides_where(monster, [&](Cell side) { return !state.occupied.test(side); })};
    }
  }

  State after(const State& state, size_t press, int depth) {
    const std::span<const Cell> from = list(depth);
    const std::span<Cell> to = list(depth + 1);
    const View* views = &views_[depth * monsters_];
    State next{state.closed ^ tables_.sites[press].changes, {}};
    Set contested;
    for (size_t i = 0; i < from.size(); ++i) {
      const auto [changed, sector] = views[i].effects[press];
      const Cell cell = tables_.exits.choice(from[i], sector, (views[i].zeros ^ changed) & views[i].vacant);
      if (next.occupied.test(cell)) contested.set(cell);
      next.occupied.set(cell);
      to[i] = cell;
    }
    if (!contested.any()) return next;
    next.occupied ^= contested;
    for (size_t i = 0; i < from.size(); ++i) {
      if (contested.test(to[i])) next.occupied.set(to[i] = from[i]);
    }
    return next;
  }

  bool is_solved(const State& state, int depth) {
    Set sides;
    for (const Cell monster : list(depth)) sides |= tables_.sites[monster].sides;
    return !(sides & ~(state.closed | state.occupied)).any();
  }

  // The presses after which `cell` is 1.
  const Set& closers(const State& state, size_t cell) const {
    return tables_.sites[cell].closers[state.closed.test(cell)];
  }

  // Those of `presses` after which each side of `cell` is 1, or is not in `own`. It has no branch to
  // mispredict.
  Set walling(const State& state, size_t cell, const Set& own, Set presses) const {
    const Set walls = tables_.sites[cell].sides & own;
    const Set walled_closed = walls & state.closed;
#pragma GCC unroll 6
    for (const Cell side : tables_.exits.sides(cell))
      presses &= tables_.sites[side].closers[walled_closed.test(side) + kAnyPress * !walls.test(side)];
    return presses;
  }

  // Holds every press that solves the level at once. All presses are tried together, one bit each.
  Set last_presses(const State& state, int depth) {
    const std::span<const Cell> monsters = list(depth);
    const auto& sites = tables_.sites;
    Set near_one;
    Set near_two;
    for (const Cell monster : monsters) {
      near_two |= near_one & sites[monster].sides;
      near_one |= sites[monster].sides;
    }
    // A monster either stays between walls, or leaves a cell that is 1.
    Set presses = legal_presses(state);
    const Set uncontested = ~(state.occupied | near_two);
    for (const Cell monster : monsters)
      presses = walling(state, monster, uncontested, presses) | (presses & closers(state, monster));
    // If it leaves, it enters a cell that is 0, between walls.
    for (size_t i = 0; i < monsters.size() && presses.any(); ++i) {
      const Cell monster = monsters[i];
      const Set own = uncontested & (sites[monster].sides | ~near_one);  // no other monster can end there
      const Set leaving = presses & closers(state, monster);
      presses = walling(state, monster, own, presses);
      for (Set exits = sites[monster].sides & ~state.occupied; exits.any() && leaving.any();) {
        const size_t exit = exits.pop_first();
        presses |= walling(state, exit, own, leaving & ~closers(state, exit));
      }
    }
    return presses;
  }

  // Holds the first press of every solution of `left` presses. Monsters that are far apart each need their
  // own.
  Set first_presses(const State& state, int depth, int left) {
    const Set legal = legal_presses(state);
    // On a small board no two monsters are far enough apart to repay the work.
    if (monsters_ < static_cast<size_t>(left) || tables_.extent < 2 * left + 6) return legal;
    meter_.spend(monsters_ * left * left * left * kMonsterWork);
    ranges_.assign(monsters_, {});
    Set in_one;
    Set in_two;
    for (size_t i = 0; i < monsters_; ++i) {
      ranges_[i].set(list(depth)[i]);
      for (int step = 0; step < left; ++step) ranges_[i] = tables_.grown(ranges_[i]);
      in_two |= in_one & ranges_[i];
      in_one |= ranges_[i];
    }
    Set claimed;
    int needed = 0;
    for (const Set& range : ranges_) {
      const Set gaps = ~(state.closed | in_two | (in_one & ~range));
      const std::optional<Set> helpers = helpers_of(range, gaps);
      if (!helpers || (*helpers & claimed).any()) continue;
      if (!helpers->any() || ++needed > left) return {};
      claimed |= *helpers;
    }
    return needed == left ? legal & claimed : legal;
  }

  // Presses of which a monster needs one, to be trapped within `range`. None where it may need no press.
  std::optional<Set> helpers_of(Set range, const Set& gaps) const {
    Set helpers;
    while (range.any()) {
      const Set open = tables_.sites[range.pop_first()].sides & gaps;
      if (!open.any()) return std::nullopt;
      helpers |= tables_.sites[open.first()].closers[0];
    }
    return helpers;
  }

  void finish(const State& state, int depth) {
    meter_.spend(monsters_ * kMonsterWork);
    Set presses = last_presses(state, depth);
    if (presses.any()) look_around(state, depth);
    while (presses.any()) {
      const size_t press = presses.pop_first();
      meter_.spend(monsters_ * kMonsterWork);
      if (!is_solved(after(state, press, depth), depth + 1)) continue;
      path_[depth] = static_cast<Cell>(press);
      if (found_++ == 0) findings_.solution = path_;
    }
  }

  void branch(const State& state, int depth) {
    look_around(state, depth);
    for (Set presses = first_presses(state, depth, length_ - depth); presses.any() && found_ <= most_;) {
      const size_t press = presses.pop_first();
      path_[depth] = static_cast<Cell>(press);
      search(after(state, press, depth), depth + 1);
    }
  }

  void search(const State& state, int depth) {
    if (depth + 1 == length_) return finish(state, depth);
    meter_.spend(4 * monsters_ * kMonsterWork);
    if (depth < 2 || table_.size() >= most_keys_) return branch(state, depth);
    std::array<uint64_t, 2 * Words + 1> key;
    std::ranges::copy(state.occupied.words, std::ranges::copy(state.closed.words, key.begin()).out);
    key.back() = depth;
    const auto [number, is_new] = table_.insert(key);
    if (!is_new) {
      found_ += counts_[number];
      return;
    }
    counts_.push_back(0);
    const uint64_t before = found_;
    branch(state, depth);
    counts_[number] = found_ - before;
  }

  const MonsterTables<Words>& tables_;
  size_t monsters_;
  int length_;
  uint64_t most_;
  Meter& meter_;
  Findings& findings_;
  State start_;
  std::vector<Cell> lists_;
  std::vector<View> views_;  // by depth and monster
  Solution path_;
  std::vector<Set> ranges_;  // by monster: the cells that it can reach
  uint64_t found_ = 0;
  KeyTable table_;  // of a state and its depth
  size_t most_keys_;
  std::vector<uint64_t> counts_;  // by key: the ways to finish
};

template <size_t Words>
class SizedMonsterSearch final : public MonsterSearch {
 public:
  explicit SizedMonsterSearch(const Arena& arena) : tables_(arena) {}

  void deepen(const Position& position, const Question& question, Meter& meter,
              Findings& findings) const override {
    for (; findings.bound <= std::min(question.pars.high, kDeepest); ++findings.bound) {
      const uint64_t most =
          findings.bound < question.pars.low ? 0 : std::min<uint64_t>(question.most_solutions, kMostCounted);
      MonsterRound<Words> round(tables_, position, static_cast<int>(findings.bound), most, meter, findings);
      try {
        round.run();
      } catch (const Stop&) {
        findings.count = round.found();
        throw;
      }
      if (round.found() == 0) continue;
      findings.count = round.found();
      findings.counted = round.found() <= most;
      return;
    }
  }

 private:
  MonsterTables<Words> tables_;
};

}  // namespace

std::unique_ptr<const MonsterSearch> MonsterSearch::make(const Arena& arena) {
  const int cells = arena.rules().board.size();
  if (cells <= 64) return std::make_unique<SizedMonsterSearch<1>>(arena);
  if (cells <= 128) return std::make_unique<SizedMonsterSearch<2>>(arena);
  if (cells <= 512) return std::make_unique<SizedMonsterSearch<8>>(arena);
  return std::make_unique<SizedMonsterSearch<kMaxCells / 64>>(arena);
}

}  // namespace levelmill::lights::ordered
