#include "games/lights/ordered/generator.h"

#include <fmt/format.h>

#include <bit>
#include <numeric>

#include "games/lights/generator/lessons.h"
#include "games/lights/generator/lit_steering.h"
#include "games/lights/generator/scramble.h"
#include "games/lights/lights.h"
#include "games/lights/near/near.h"
#include "games/lights/ordered/level.h"
#include "games/lights/ordered/press_sets.h"
#include "games/lights/ordered/solver.h"

namespace levelmill::lights::ordered {
namespace {

// Work is in steps of about a nanosecond.
constexpr uint64_t kBlockWork = 1 << 21;
constexpr uint64_t kDraftWork = 1 << 12;   // to make a candidate, and to rate and store it
constexpr uint64_t kWiringWork = 1 << 16;  // to draw a wiring, and prepare its solver
constexpr uint64_t kLessonWork = 1 << 16;  // to explain a candidate
constexpr uint64_t kLeastProofWork = 1 << 24;
constexpr uint64_t kMostProofWork = uint64_t{1} << 31;
constexpr uint64_t kProofMemory = 256 << 20;
constexpr uint64_t kPatience = 512;
constexpr int64_t kHighestGeneratedPar = 256;
constexpr uint64_t kMostEnumerated = 1 << 21;
constexpr uint64_t kEnumeratedInABlock = 32;

struct Draft {
  std::vector<Cell> monsters;
  Digits cells;
  std::shared_ptr<const Frame> frame;  // null for the set's own
};

// Whether every monster starts with a way out, and in the solution they take about a step for each press and
// do not all end where they began.
bool is_a_chase(const OrderedLevel& level, const Solution& solution) {
  Referee referee = level.referee();
  Play play = level.start();
  for (const Cell monster : play.monsters) {
    if (referee.choices(play, monster).empty()) return false;
  }
  size_t steps = 0;
  for (const Cell cell : solution) {
    const std::vector<Cell> before = play.monsters;
    referee.press(play, cell);
    for (const Cell monster : play.monsters) steps += !std::ranges::binary_search(before, monster);
  }
  return play.monsters != level.start().monsters &&
         steps + (play.monsters.size() == 1 ? 1 : 0) >= solution.size();
}

class OrderedGenerator final : public BoardGenerator {
 public:
  OrderedGenerator(const Field& set, Request request)
      : spec_(SetSpec::read(set)),
        arena_(std::make_shared<const Arena>(spec_.frame, read_order(set))),
        request_(std::move(request)) {
    check_order(set, arena_->order(), arena_->rules());
    const int64_t highest = std::min<int64_t>(arena_->row_presses(), kHighestGeneratedPar);
    if (request_.score.low > highest)
      set["par"].fail(fmt::format("where order matters, the limit on this board is {}", highest));
    const Range pars = request_.score.within({least_par_for(request_.lesson), highest});
    plan_.frame = std::make_shared<const OrderedLevel>(
        level_of({spec_.first_setting()->monsters(), Digits(arena_->rules().board.size())}));
    plan_.scores = pars.empty() ? Range{0, 0} : pars;
    plan_.solutions_bits = plan_.scores.high * std::bit_width(arena_->buttons().size()) + 1;
    if (request_.solutions.high != Range{}.high) {
      plan_.solutions_bits =
          std::min<size_t>(plan_.solutions_bits, std::bit_width<uint64_t>(request_.solutions.high | 1));
    }
    plan_.patience = kPatience;
    plan_.impossible = why_impossible();
    plan_.advice = "try a wider range of par or solutions, another number of monsters, or less symmetry";
    if (!arena_->order().monsters_move)
      plan_.advice = "try a wider range of par or solutions, or less symmetry";
    if (spec_.looks.limits_lit())
      plan_.advice = "try a wider range of lit, par or solutions, or less symmetry";
    if (spec_.looks.limits_lit() && !arena_->order().monsters_move) steering_.emplace(spec_, true);
    if (request_.lesson.asks()) plan_.advice = kLessonAdvice;
    plan_.warnings = spec_.warnings;
    plan_enumeration();
  }

  const Plan& plan() const override { return plan_; }
  const SetSpec& spec() const override { return spec_; }
  const Request& request() const override { return request_; }
  Ordering ordering() const override {
    return arena_->order().monsters_move ? Ordering::monsters_move : Ordering::lit_only;
  }

  uint64_t offer_board(Block& block, const std::shared_ptr<const Frame>& frame,
                       const std::shared_ptr<const Setting>& setting, Digits cells) const override {
    Draft draft{setting->monsters(), std::move(cells), frame == spec_.frame ? nullptr : frame};
    return kDraftWork + finish(block, std::move(draft), request_.score, proof_work_for(plan_.scores), false);
  }

  void sample(Block& block, std::span<const Aim> aims) const override {
    Random random(request_.key, block.number);
    uint64_t work = 0;
    while (work < kBlockWork && (block.stop == nullptr || !*block.stop)) {
      const Range pars = pick_aim(aims, random).score.within(plan_.scores);
      const Scheme& scheme = random.pick(spec_.schemes);
      Draft draft{scheme.placings.draw(random)};
      if (spec_.random_wiring) {
        draft.frame = std::make_shared<const Frame>(spec_.random_wiring->draw(scheme.group, random));
        work += kWiringWork;
      }
      if (arena_->order().monsters_move) {
        scatter(draft, scheme, random);
      } else {
        scramble(draft, scheme, pars, random);
      }
      if (spec_.looks.tidy || spec_.looks.limits_lit()) dress(draft, scheme, pars, random, work);
      work += kDraftWork + 20 * draft.cells.size();
      if (request_.lesson.asks()) work += kLessonWork;
      work += finish(block, std::move(draft), {plan_.scores.low, pars.high}, proof_work_for(pars), true);
    }
    // With lit_only an explanation solves the board again at each step, and no budget counts that.
    const bool explains = request_.lesson.asks() && !arena_->order().monsters_move;
    block.weight = std::clamp<uint64_t>((explains ? 2 * work : work / 4) / kBlockWork, 1, kPatience / 8);
  }

  void enumerate(Block& block) const override {
    const Permutation order(plan_.enumeration_size, request_.key);
    const uint64_t first = block.number * kEnumeratedInABlock;
    for (uint64_t place = first; place < std::min(first + kEnumeratedInABlock, plan_.enumeration_size);
         ++place)
      finish(block, numbered_draft(order(place)), request_.score, kMostProofWork, false);
  }

 private:
  const Frame& frame_of(const Draft& draft) const { return draft.frame ? *draft.frame : *spec_.frame; }

  OrderedLevel level_of(Draft draft) const {
    const std::shared_ptr<const Frame>& frame = draft.frame ? draft.frame : spec_.frame;
    return {draft.frame ? std::make_shared<const Arena>(frame, arena_->order()) : arena_,
            LightsLevel(frame, frame->setting(draft.monsters), std::move(draft.cells))};
  }

  std::string why_impossible() const {
    if (request_.score.high < 1) return "a level of par 0 is already solved";
    if (request_.solutions.high < 1) return "every level has a solution";
    const Frame* frame = spec_.random_wiring ? nullptr : spec_.frame.get();
    if (std::string why = why_unteachable(arena_->rules(), frame, arena_->order().monsters_move,
                                          request_.lesson, plan_.scores.high);
        !why.empty())
      return why;
    if (arena_->buttons().empty()) return "every cell is locked";
    if (!arena_->order().monsters_move && spec_.one_setting() &&
        !has_last_press({*arena_, *spec_.first_setting(), {}}))
      return "with lit_only, no press can be the last one, so no level has a solution";
    return why_lit_is_impossible(spec_, std::min<int64_t>(request_.score.high, INT32_MAX),
                                 arena_->order().monsters_move);
  }

  // Any board with the scheme's symmetry. Those that are about half closed have the fewest short solutions.
  static void scatter(Draft& draft, const Scheme& scheme, Random& random) {
    draft.cells.resize(scheme.orbits.cells.size());
    const int closed_in_64 = random.between(20, 44);
    for (size_t orbit = 0; orbit < scheme.orbits.size(); ++orbit) {
      const bool closed = random.between(0, 63) < closed_in_64;
      for (const Cell cell : scheme.orbits[orbit]) draft.cells[cell] = closed ? 1 : 0;
    }
  }

  // Gives the draft the set's looks, where it can. With moving monsters any cell may be lit; otherwise the
  // bound cells must still have a solution.
  void dress(Draft& draft, const Scheme& scheme, Range pars, Random& random, uint64_t& work) const {
    const Looks& looks = spec_.looks;
    const std::shared_ptr<const Setting> setting = frame_of(draft).setting(draft.monsters);
    if (arena_->order().monsters_move) {
      CellLists open;
      for (size_t orbit = 0; orbit < scheme.orbits.size(); ++orbit) {
        if (!looks.tidy || setting->target()[scheme.orbits[orbit].front()] != kAnyState)
          open.add(scheme.orbits[orbit]);
      }
      draft.cells = scatter_lit(open, draft.cells.size(), looks.lit, random);
    } else if (!looks.dress(*setting, scheme.orbits, draft.cells, draft.cells)) {
      const int length = draw_length({pars}, plan_.scores, true, random);
      if (std::optional<Digits> cells = steering_->draw(scheme, *setting, pars, length, random, work)) {
        looks.dress(*setting, scheme.orbits, draft.cells, *cells);
        draft.cells = std::move(*cells);
      }
    }
  }

  // Closes random orbits, in all as near as they come to a random number of cells in `lit`.
  static Digits scatter_lit(const CellLists& orbits, size_t size, Range lit, Random& random) {
    Digits cells(size);
    lit = lit.within({0, std::ssize(orbits.cells)});
    if (lit.empty()) return cells;
    int64_t left = random.between(static_cast<int>(lit.low), static_cast<int>(lit.high));
    std::vector<size_t> order(orbits.size());
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    for (const size_t orbit : order) {
      if (std::ssize(orbits[orbit]) > left) continue;
      left -= std::ssize(orbits[orbit]);
      for (const Cell cell : orbits[orbit]) cells[cell] = kClosed;
    }
    return cells;
  }

  // Takes back presses from a solved board, an orbit at a time. Most are presses that would have been legal,
  // and are not yet taken back in full; the others lead to levels that need a cell pressed more often.
  void scramble(Draft& draft, const Scheme& scheme, Range pars, Random& random) const {
    constexpr int kOneUncheckedIn = 32;
    const int states = arena_->rules().states;
    const Frame& frame = frame_of(draft);
    const std::shared_ptr<const Setting> setting = frame.setting(draft.monsters);
    draft.cells = random.pick(Position{*arena_, *setting, {}}.goals());
    for (size_t orbit = 0; orbit < scheme.orbits.size(); ++orbit) {
      if (draft.cells[scheme.orbits[orbit].front()] != kAnyState) continue;
      const auto state = static_cast<uint8_t>(random.below(states));
      for (const Cell cell : scheme.orbits[orbit]) draft.cells[cell] = state;
    }
    const int64_t usual = std::ssize(draft.cells) * (states - 1) * 3 / 5;
    int left = random.between(static_cast<int>(pars.low),
                              static_cast<int>(std::max(pars.low, std::min(pars.high, usual))));
    const CellLists moves = spec_.step_orbits.empty() ? scheme.orbits : spec_.moves(scheme, *setting);
    if (moves.size() == 0) return;
    Digits uses(moves.size());
    for (size_t tries = 8 * (moves.size() + left); tries > 0 && left > 0; --tries) {
      const size_t orbit = random.below(moves.size());
      const std::span<const Cell> cells = moves[orbit];
      if (uses[orbit] + 1 == states || std::ssize(cells) > left || !setting->matters(cells.front())) continue;
      bool legal = true;
      for (const Cell cell : cells) {
        frame.press(cell, states - 1, draft.cells);
        legal = legal && draft.cells[cell] != 0;
      }
      if (legal || random.below(kOneUncheckedIn) == 0) {
        ++uses[orbit];
        left -= static_cast<int>(cells.size());
      } else {
        for (const Cell cell : cells) frame.press(cell, 1, draft.cells);
      }
    }
  }

  // With moving monsters: enough for every sequence of the highest par, or of par 4 where none was asked for.
  uint64_t proof_work_for(Range pars) const {
    constexpr uint64_t kStateWork = 256;
    if (!arena_->order().monsters_move) return pars.low > 16 ? kMostProofWork / 8 : 4 * kLeastProofWork;
    const int64_t par = pars.high < plan_.scores.high || request_.score.high == pars.high
                            ? pars.high
                            : std::max<int64_t>(pars.low, 4);
    uint64_t work = kStateWork;
    for (int64_t press = 1; press < par && work < kMostProofWork; ++press) work *= arena_->buttons().size();
    return std::clamp(work, kLeastProofWork, kMostProofWork);
  }

  // Proves a candidate, and adds its row or tallies the drop. Gives the work.
  uint64_t finish(Block& block, Draft draft, Range pars, uint64_t most_work, bool only_chases) const {
    Tally& tally = block.tally;
    ++tally.proposed;
    if ((spec_.looks.tidy || spec_.looks.limits_lit()) &&
        !spec_.looks.admits(*frame_of(draft).setting(draft.monsters), draft.cells)) {
      ++(spec_.looks.lit.contains(count_lit(draft.cells)) ? tally.unfit : tally.lit);
      return 0;
    }
    const OrderedLevel level = level_of(std::move(draft));
    Budget budget({.work = most_work, .memory_bytes = kProofMemory}, block.stop);
    const Answer answer = solve(level.position(), {pars, request_.solutions.high}, budget);
    const int64_t least = answer.score.value_or(answer.score_bound.value_or(0));
    const auto is_dull = [&] {
      return only_chases && arena_->order().monsters_move && answer.solutions && answer.solution &&
             !is_a_chase(level, *answer.solution);
    };
    if (answer.score == 0 || is_dull()) {
      ++tally.unfit;
    } else if (least > pars.high) {
      ++tally.score;
    } else if (least > plan_.scores.high && request_.score.contains(least)) {
      ++tally.unproven;  // no row can hold it, so the set is not exhausted
    } else {
      offer(block, lights::game(), request_, level, answer);
    }
    return budget.spent();
  }

  // How many boards have the scheme's symmetry, or more than kMostEnumerated.
  uint64_t boards_of(const Scheme& scheme) const {
    uint64_t boards = 1;
    for (size_t orbit = 0; orbit < scheme.orbits.size() && boards <= kMostEnumerated; ++orbit)
      boards *= arena_->rules().states;
    return boards;
  }

  void plan_enumeration() {
    double size = 0;
    for (const Scheme& scheme : spec_.schemes)
      size += scheme.placings.count() * static_cast<double>(boards_of(scheme));
    if (spec_.random_wiring || size > kMostEnumerated || !plan_.impossible.empty()) return;
    plan_.enumeration_size = static_cast<uint64_t>(size);
    plan_.enumeration_blocks = (plan_.enumeration_size + kEnumeratedInABlock - 1) / kEnumeratedInABlock;
  }

  // Numbers run through the schemes, in each through the placings, and in each through the orbits' states.
  Draft numbered_draft(uint64_t number) const {
    const auto size_of = [&](const Scheme& scheme) {
      return static_cast<uint64_t>(scheme.placings.count()) * boards_of(scheme);
    };
    const Scheme* scheme = spec_.schemes.data();
    while (number >= size_of(*scheme)) number -= size_of(*scheme++);
    Draft draft{scheme->placings.at(number / boards_of(*scheme)), Digits(scheme->orbits.cells.size())};
    const int states = arena_->rules().states;
    for (size_t orbit = 0; orbit < scheme->orbits.size(); ++orbit, number /= states) {
      for (const Cell cell : scheme->orbits[orbit]) draft.cells[cell] = static_cast<uint8_t>(number % states);
    }
    return draft;
  }

  SetSpec spec_;
  std::shared_ptr<const Arena> arena_;
  Request request_;
  std::optional<LitSteering> steering_;  // with `lit`, unless monsters move
  Plan plan_;
};

}  // namespace

std::unique_ptr<Generator> make_ordered_generator(const Field& set, const Request& request) {
  return with_near(set, std::make_unique<OrderedGenerator>(set, request));
}

}  // namespace levelmill::lights::ordered
