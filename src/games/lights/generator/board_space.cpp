#include "games/lights/generator/board_space.h"

#include <climits>
#include <numeric>

#include "games/lights/generator/looks.h"
#include "games/lights/solver/echelon.h"

namespace levelmill::lights {
namespace {

constexpr int kSyndromeLaneBits = 5;
constexpr size_t kSyndromeLanes = 12;
constexpr uint64_t kOneInEachLane = 0x84210842108421;
constexpr uint64_t kLookUpWork = 10;

// Weights for the cells, 0 on free ones, under which no press changes a board's sum. With Goal::same, nor
// does adding 1 to every cell. Each is a row [what its weights make of each move | the weights] that starts
// with 0s.
std::vector<Digits> invariant_weights(const Setting& setting) {
  const Rules& rules = setting.frame().rules();
  const size_t cells = rules.board.size();
  const size_t moves = cells + 1;
  const CellLists pressers = setting.frame().footprints().transposed(cells);
  Echelon echelon(moves + cells, rules.states);
  for (size_t cell = 0; cell < cells; ++cell) {
    if (setting.target()[cell] == kAnyState) continue;
    Digits row = echelon.blank_row();
    for (const Cell press : pressers[cell]) row[press] = 1;
    row[cells] = rules.goal == Goal::same;
    row[moves + cell] = 1;
    echelon.insert(std::move(row));
  }
  std::vector<Digits> weights;
  for (size_t column = moves; column < moves + cells; ++column) {
    if (const std::span<const uint8_t> row = echelon.row(column); !row.empty())
      weights.emplace_back(&row[moves], &row[moves] + cells);
  }
  return weights;
}

}  // namespace

// One listing. It starts from the symmetric board nearest to the picture, and changes orbits in a fixed
// order.
class BoardSpace::Shell {
 public:
  Shell(const BoardSpace& space, std::span<const uint8_t> picture, Range lit, Digits rest, BoardList& out)
      : space_(space), lit_(lit), cells_(std::move(rest)), out_(out), syndrome_(space.blank_) {
    for (size_t orbit = 0; orbit < space.orbits_.size(); ++orbit) add_variable(orbit, picture);
    // Shuffled, so that a list cut short does not change only the first rows.
    Random(0).shuffle(variables_);
    std::ranges::stable_sort(variables_, {}, &Variable::least);
    places_.resize(variables_.size());
    ahead_.resize(variables_.size() + 1);
    for (size_t place = variables_.size(); place-- > 0;) {
      const Variable& variable = variables_[place];
      places_[variable.orbit] = place;
      Ahead& ahead = ahead_[place] = ahead_[place + 1];
      ahead.extra += *std::max_element(&variable.extra[1], &variable.extra[1] + (space.states_ - 1));
      (variable.state == 0 ? ahead.dark : ahead.lit) += variable.size;
      int slack = 0;
      for (int amount = 1; amount < space.states_; ++amount)
        slack = std::max(slack, std::abs(more_lit(variable, amount)) - variable.extra[amount]);
      ahead.slack += slack;
    }
  }

  bool list(int distance) {
    return out_.spend(100 * variables_.size()) &&
           (distance < distance_ || visit(0, distance - distance_, syndrome_, start_lit_));
  }

 private:
  struct Variable {
    size_t orbit = 0;
    int size = 0;
    int state = 0;                        // at the start
    std::array<int, kMaxStates> extra{};  // by the amount added: how many more cells then differ
    int least = INT_MAX;                  // of those
  };
  // The most that the variables from some place on can add to the distance, light, and darken; and by how
  // much their changes to the lit cells can outnumber what they add to the distance.
  struct Ahead {
    int extra = 0;
    int dark = 0;
    int lit = 0;
    int slack = 0;
  };

  void add_variable(size_t orbit, std::span<const uint8_t> picture) {
    const std::span<const Cell> members = space_.orbits_[orbit];
    Variable variable{orbit, static_cast<int>(members.size()), commonest_state(members, picture)};
    const int unlike = count_unlike(members, picture, variable.state);
    for (int amount = 1; amount < space_.states_; ++amount) {
      variable.extra[amount] = count_unlike(members, picture, state_after(variable, amount)) - unlike;
      variable.least = std::min(variable.least, variable.extra[amount]);
    }
    space_.set(cells_, orbit, variable.state);
    distance_ += unlike;
    start_lit_ += variable.state != 0 ? variable.size : 0;
    syndrome_ = space_.sum(syndrome_, space_.step(orbit, variable.state));
    variables_.push_back(variable);
  }

  int state_after(const Variable& variable, int amount) const {
    const int state = variable.state + amount;
    return state < space_.states_ ? state : state - space_.states_;
  }
  int more_lit(const Variable& variable, int amount) const {
    return variable.size * (int{state_after(variable, amount) != 0} - int{variable.state != 0});
  }

  // Lists the boards that change only variables from `place` on, at a cost of just `left`.
  bool visit(size_t place, int left, Syndrome syndrome, int lit) {
    if (!out_.spend(kLookUpWork)) return false;
    if (left == 0 && syndrome == 0 && lit_.contains(lit) && !out_.add(cells_)) return false;
    for (; place < variables_.size(); ++place) {
      const Variable& variable = variables_[place];
      const Ahead& ahead = ahead_[place];
      if (left < variable.least || left > ahead.extra ||
          gap_to(lit_, lit) > std::min(left + ahead.slack, lit < lit_.low ? ahead.dark : ahead.lit))
        break;
      if (left < 2 * variable.least) return visit_last(place, left, syndrome, lit);
      for (int amount = 1; amount < space_.states_; ++amount) {
        if (variable.extra[amount] > left) continue;
        space_.set(cells_, variable.orbit, state_after(variable, amount));
        if (!visit(place + 1, left - variable.extra[amount],
                   space_.sum(syndrome, space_.step(variable.orbit, amount)),
                   lit + more_lit(variable, amount)))
          return false;
      }
      space_.set(cells_, variable.orbit, variable.state);
    }
    return true;
  }

  // The same, where `left` pays for one change at most.
  bool visit_last(size_t place, int left, Syndrome syndrome, int lit) {
    const std::span<const Repair> repairs = space_.repairs_of(syndrome);
    for (const Repair& repair : repairs) {
      if (places_[repair.orbit] < place) continue;
      const Variable& variable = variables_[places_[repair.orbit]];
      if (variable.extra[repair.amount] != left || !lit_.contains(lit + more_lit(variable, repair.amount)))
        continue;
      space_.set(cells_, variable.orbit, state_after(variable, repair.amount));
      if (!out_.add(cells_)) return false;
      space_.set(cells_, variable.orbit, variable.state);
    }
    return out_.spend(3 * repairs.size());
  }

  const BoardSpace& space_;
  Range lit_;
  Digits cells_;
  BoardList& out_;
  Syndrome syndrome_;  // these three are of the start
  int distance_ = 0;
  int start_lit_ = 0;
  std::vector<Variable> variables_;  // by rising `least`
  std::vector<size_t> places_;       // by orbit
  std::vector<Ahead> ahead_;
};

BoardSpace::BoardSpace(const Setting& setting, const CellLists& orbits, Scope scope)
    : states_(setting.frame().rules().states), cells_(setting.target().size()) {
  const std::vector<Syndrome> by_cell =
      scope.parity_checks ? cell_syndromes(setting) : std::vector<Syndrome>(cells_);
  const Digits solved = setting.solved_cells();
  for (size_t cell = 0; cell < cells_; ++cell)
    blank_ = sum(blank_, times(by_cell[cell], states_ - solved[cell]));
  for (size_t orbit = 0; orbit < orbits.size(); ++orbit) {
    if (!scope.free_cells && setting.target()[orbits[orbit].front()] == kAnyState) continue;
    Syndrome unit = 0;
    for (const Cell cell : orbits[orbit]) unit = sum(unit, by_cell[cell]);
    steps_.push_back(0);
    for (int amount = 1; amount < states_; ++amount) {
      steps_.push_back(times(unit, amount));
      repairs_.push_back({times(unit, states_ - amount), static_cast<uint16_t>(orbits_.size()),
                          static_cast<uint8_t>(amount)});
      repairable_.set(slot(repairs_.back().syndrome));
    }
    orbits_.add(orbits[orbit]);
  }
  std::ranges::sort(repairs_);
}

// Checks beyond the lanes are added to random ones, since a sum of checks is a check.
std::vector<BoardSpace::Syndrome> BoardSpace::cell_syndromes(const Setting& setting) {
  const size_t lanes = states_ == 2 ? 64 : kSyndromeLanes;
  const size_t lane_bits = states_ == 2 ? 1 : kSyndromeLaneBits;
  std::vector<Syndrome> by_cell(cells_);
  Random random(0);
  for (const Digits& weights : invariant_weights(setting)) {
    Syndrome unit = 0;
    if (checks_ < lanes) {
      unit = Syndrome{1} << (lane_bits * checks_++);
    } else {
      for (size_t lane = 0; lane < lanes; ++lane) unit |= random.below(states_) << (lane_bits * lane);
    }
    for (size_t cell = 0; cell < cells_; ++cell)
      by_cell[cell] = sum(by_cell[cell], times(unit, weights[cell]));
  }
  return by_cell;
}

// A lane's sum is at most 16. With 16 - states added it is at most 23, and has bit 4 just where it must wrap.
BoardSpace::Syndrome BoardSpace::sum(Syndrome a, Syndrome b) const {
  if (states_ == 2) return a ^ b;
  const Syndrome total = a + b;
  return total - ((total + (16 - states_) * kOneInEachLane) >> 4 & kOneInEachLane) * states_;
}

BoardSpace::Syndrome BoardSpace::times(Syndrome syndrome, int factor) const {
  Syndrome product = 0;
  for (int i = 0; i < factor; ++i) product = sum(product, syndrome);
  return product;
}

std::span<const BoardSpace::Repair> BoardSpace::repairs_of(Syndrome syndrome) const {
  if (!repairable_[slot(syndrome)]) return {};
  return std::ranges::equal_range(repairs_, syndrome, {}, &Repair::syndrome);
}

void BoardSpace::set(Digits& cells, size_t orbit, int state) const {
  for (const Cell cell : orbits_[orbit]) cells[cell] = static_cast<uint8_t>(state);
}

// A symmetry leaves about as small a part of the checks as of the cells.
double BoardSpace::size() const {
  constexpr double kCountless = 1e30;
  const size_t checks = checks_ * orbits_.size() / std::max<size_t>(orbits_.cells.size(), 1);
  double size = 1;
  for (size_t orbit = checks; orbit < orbits_.size() && size < kCountless; ++orbit) size *= states_;
  return size;
}

bool BoardSpace::list(std::span<const uint8_t> picture, int distance, Range lit, Digits rest,
                      BoardList& out) const {
  return lit.empty() || Shell(*this, picture, lit, std::move(rest), out).list(distance);
}

// It lights and darkens random orbits about a number in `lit`, until one more change clears the syndrome.
std::optional<Digits> BoardSpace::draw(Range lit, Random& random, uint64_t& work) const {
  constexpr size_t kMostSteps = 1 << 13;
  if (lit.empty() || orbits_.size() == 0) return std::nullopt;
  const int aim = random.between(static_cast<int>(lit.low), static_cast<int>(lit.high));
  std::vector<size_t> order(orbits_.size());  // the first `lit_orbits` are lit
  std::iota(order.begin(), order.end(), 0);
  size_t lit_orbits = 0;
  int lit_cells = 0;
  Digits cells(cells_);
  Syndrome syndrome = blank_;
  const auto state_of = [&](size_t orbit) -> int { return cells[orbits_[orbit].front()]; };
  const auto lit_after = [&](size_t orbit, int state) {
    return lit_cells +
           static_cast<int>(orbits_[orbit].size()) * (int{state != 0} - int{state_of(orbit) != 0});
  };
  bool arrived = false;
  for (size_t steps = 0; steps < kMostSteps + order.size(); ++steps) {
    work += 4 * kLookUpWork;
    const bool lights = lit_orbits == 0 || (lit_cells < aim && lit_orbits < order.size());
    const size_t edge = lights ? lit_orbits++ : --lit_orbits;
    std::swap(order[edge], order[lights ? edge + random.below(order.size() - edge) : random.below(edge + 1)]);
    const size_t orbit = order[edge];
    const int state = lights ? random.between(1, states_ - 1) : 0;
    syndrome = sum(syndrome, step(orbit, state - state_of(orbit)));
    lit_cells = lit_after(orbit, state);
    set(cells, orbit, state);
    arrived = arrived || lit_cells >= aim;
    if (!arrived) continue;
    if (syndrome == 0 && lit.contains(lit_cells)) return cells;
    const std::span<const Repair> repairs = repairs_of(syndrome);
    if (repairs.empty()) continue;
    const Repair& repair = random.pick(repairs);
    const int repaired = (state_of(repair.orbit) + repair.amount) % states_;
    if (!lit.contains(lit_after(repair.orbit, repaired))) continue;
    set(cells, repair.orbit, repaired);
    return cells;
  }
  return std::nullopt;
}

bool BoardSpace::nudge(Digits& cells, std::span<const uint8_t> picture, Random& random,
                       uint64_t& work) const {
  constexpr int kMostTries = 512;
  std::vector<size_t> unlike;
  for (size_t orbit = 0; orbit < orbits_.size(); ++orbit) {
    if (count_unlike(orbits_[orbit], picture, cells[orbits_[orbit].front()]) > 0) unlike.push_back(orbit);
  }
  work += 5 * cells_;
  if (unlike.empty()) return false;
  const auto add = [&](size_t orbit, int amount) {
    set(cells, orbit, (cells[orbits_[orbit].front()] + amount + states_) % states_);
  };
  const bool two_changes = random.below(2) == 0;
  for (int tries = 0; tries < kMostTries; ++tries) {
    work += 4 * kLookUpWork;
    const size_t first = random.pick(unlike);
    const int toward = picture[random.pick(orbits_[first])] - cells[orbits_[first].front()];
    const size_t second = random.below(orbits_.size());
    const int amount = two_changes || tries > 0 ? random.between(1, states_ - 1) : 0;
    const Syndrome syndrome = sum(step(first, toward), step(second, amount));
    const std::span<const Repair> repairs = repairs_of(syndrome);
    if (syndrome != 0 && repairs.empty()) continue;
    if (syndrome != 0) {
      const Repair& repair = random.pick(repairs);
      if (repair.orbit == first || repair.orbit == second) continue;
      add(repair.orbit, repair.amount);
    }
    add(first, toward);
    add(second, amount);
    return true;
  }
  return false;
}

}  // namespace levelmill::lights
