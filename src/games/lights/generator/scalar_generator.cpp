#include "games/lights/generator/scalar_generator.h"

#include "games/lights/generator/growth.h"
#include "games/lights/generator/lessons.h"
#include "games/lights/generator/scramble.h"
#include "games/lights/level.h"
#include "games/lights/lights.h"
#include "games/lights/solver/solver.h"
#include "games/lights/solver/system.h"

namespace levelmill::lights {
namespace {

constexpr int kMostIdleSteps = 10;
constexpr int kStepsOfRareLevels = 4;
constexpr double kFewPlacings = 128;
constexpr uint64_t kMostClimbingWork = 8 * kWorkPerBlock;

}  // namespace

// A scheme's current setting, with its moves.
struct ScalarGenerator::SchemeState {
  const Scheme* scheme = nullptr;
  std::shared_ptr<const Frame> frame;
  std::shared_ptr<const Setting> setting;
  MoveSampler sampler;
  int turns_left = 0;  // candidates before the monsters are placed anew
};

bool asks_for_high_pars(const SetSpec& spec, const Request& request) {
  const Rules& rules = spec.frame->rules();
  if (request.score.unbounded() || rules.board.size() <= 64 || !spec.one_setting() ||
      !spec.step_orbits.empty())
    return false;
  const std::shared_ptr<const Setting> setting = spec.first_setting();
  const System& system = setting->system();
  return system.nullity() > 0 &&
         4 * request.score.high > std::ssize(system.image_radices()) * (rules.states - 1);
}

ScalarGenerator::ScalarGenerator(const SetSpec& spec, const Request& request, Range pars)
    : spec_(spec), request_(request), pars_(pars) {
  const std::shared_ptr<const Setting> setting = spec.first_setting();
  const uint64_t cells = spec.frame->board().size();
  overhead_ = 1000 + 4 * spec.frame->footprints().cells.size() + cells * (10 + cells / 32) +
              4 * setting->poses().size();
  if (request.depth == RatingDepth::reasoned) explaining_work_ = cells * (200 + 2 * cells);
  proof_work_ = lights::proof_work(setting->system(), kFixedLimits.memory_bytes);
  beyond_reach_ = proof_work_ > kFixedLimits.work;
  if (beyond_reach_) proof_work_ = shortcut_work(kOutOfReach, kFixedLimits.work);
  if (asks_for_high_pars(spec, request) && can_grow(*setting))
    scramble_reach_ = scramble_reach(*setting, static_cast<int>(pars.high));
  if (spec.looks.limits_lit()) steering_.emplace(spec, !beyond_reach_);
  moves_.reserve(spec.schemes.size());
  for (const Scheme& scheme : spec.schemes) {
    const bool few = !spec.random_wiring && scheme.placings.count() <= kFewPlacings;
    moves_.emplace_back(few ? static_cast<size_t>(scheme.placings.count()) : 0);
  }
}

ScalarGenerator::Moves::Moves(const SetSpec& spec, const Scheme& scheme, const Setting& setting)
    : MoveSampler(spec.moves(scheme, setting), spec.frame->rules().states - 1) {}

void ScalarGenerator::draw_setting(size_t scheme_index, SchemeState& state, Random& random) const {
  const Scheme& scheme = spec_.schemes[scheme_index];
  state.scheme = &scheme;
  state.setting = nullptr;  // before its frame goes
  state.frame = spec_.random_wiring
                    ? std::make_shared<const Frame>(spec_.random_wiring->draw(scheme.group, random))
                    : spec_.frame;
  const std::vector<Lazy<Moves>>& kept = moves_[scheme_index];
  if (kept.empty()) {
    state.setting = state.frame->setting(scheme.placings.draw(random));
    state.sampler = Moves(spec_, scheme, *state.setting);
    return;
  }
  const uint64_t placing = random.below(kept.size());
  state.setting = state.frame->setting(scheme.placings.at(placing));
  state.sampler = kept[placing].get(spec_, scheme, *state.setting);
}

// A scramble often has a shorter solution, and around monsters a far shorter one. So while par is short of
// the aim it goes on, keeping the steps that lose no ground, until a few in a row have gained none.
std::optional<ScalarGenerator::Candidate> ScalarGenerator::scramble(SchemeState& state, const Aim& aim,
                                                                    const Block& block, Random& random,
                                                                    uint64_t& work) const {
  const Setting& setting = *state.setting;
  const Range pars = pars_of(aim, pars_);
  std::optional<Digits> start;
  // One try in four is left to chance, which meets an easy lesson with more varied levels.
  if (request_.lesson.asks() && random.below(4) != 0) {
    Taught taught = teach(setting, spec_.moves(*state.scheme, setting), request_.lesson, pars_of(aim, pars_),
                          draw_length(aim, pars_, true, random), overhead_ + explaining_work_, random, work);
    if (!steering_) return Candidate{std::move(taught.cells), taught.answer.score, std::move(taught.answer)};
    start = std::move(taught.cells);
  } else if (grows(aim)) {
    Grown grown = grow(setting, spec_.moves(*state.scheme, setting), draw_length(aim, pars_, false, random),
                       kMostClimbingWork, random);
    work += grown.work;
    if (!steering_) return Candidate{std::move(grown.cells), grown.par};
    start = std::move(grown.cells);
  }
  const auto pressed = [&](Digits cells, int length) {
    const int back = spec_.frame->rules().states - 1;
    state.sampler.draw(length, random, [&](Cell cell) { state.frame->press(cell, back, cells); });
    return cells;
  };
  const auto meets_lit = [&](Digits& cells) {
    return !steering_ || steering_->repair(*state.scheme, setting, cells, random, work);
  };
  if (!steering_) {
    // The length is drawn before the solved board.
    const int length = draw_length(aim, pars_, beyond_reach_, random);
    start = pressed(draw_solved_cells(setting, random), length);
  } else if (!start || !meets_lit(*start)) {
    start =
        steering_->draw(*state.scheme, setting, pars, draw_length(aim, pars_, true, random), random, work);
    if (!start) return std::nullopt;
  }
  const uint64_t work_before = work;
  Candidate best{std::move(*start)};
  const auto par_of = [&](const Digits& cells) {
    Budget budget(kFixedLimits, block.stop);
    const std::optional<int> par = find_par(setting.system(), setting.needs(cells), budget);
    work += overhead_ + budget.spent();
    return par;
  };
  // Around monsters most scrambles go on, so their solutions are not counted yet.
  best.is_paid_for = setting.has_free_cells() && has_quick_par(setting.system());
  if (best.is_paid_for) {
    best.par = par_of(best.cells);
  } else {
    best.answer = prove(setting, best.cells, block, work);
    best.par = best.answer->score;
  }
  const auto miss = [&](int64_t par) {
    return static_cast<int>(std::max({pars.low - par, par - pars.high, int64_t{0}}));
  };
  for (int idle = 0;
       best.par && miss(*best.par) > 0 && idle < kMostIdleSteps && work - work_before < kMostClimbingWork;
       ++idle) {
    ++best.steps;
    Digits cells = pressed(best.cells, miss(*best.par) + random.between(0, 3) * (idle % 2));
    if (!meets_lit(cells)) continue;
    const std::optional<int> par = par_of(cells);
    if (!par || miss(*par) > miss(*best.par)) continue;
    if (miss(*par) < miss(*best.par)) idle = -1;
    best = {std::move(cells), par, std::nullopt, best.steps};
  }
  return best;
}

void ScalarGenerator::make_one(SchemeState& state, std::span<const Aim> aims, Block& block, Random& random,
                               uint64_t& work) const {
  std::optional<Candidate> made = scramble(state, pick_aim(aims, random), block, random, work);
  if (!made) {
    ++block.tally.lit;
    work += overhead_;
    return;
  }
  Candidate& candidate = *made;
  if (!dress(block, *state.scheme, *state.setting, candidate.cells)) return;
  const auto wants_it = [&](const Aim& aim) { return aim.score.contains(*candidate.par); };
  if (candidate.par && pars_.contains(*candidate.par) && std::ranges::none_of(aims, wants_it)) {
    ++block.tally.surplus;
    return;
  }
  // Rare pars come from few placings, so one that has just given such a level is tried again.
  if (candidate.steps >= kStepsOfRareLevels && random.below(4) != 0) state.turns_left = 2;
  const uint64_t before = work;
  if (!candidate.answer) candidate.answer = prove(*state.setting, candidate.cells, block, work);
  if (candidate.is_paid_for) work = before;
  work += 2 * std::max(work - before, overhead_) + explaining_work_;  // the rating
  offer(block, state.frame, state.setting, std::move(candidate.cells), *candidate.answer);
}

uint64_t ScalarGenerator::sample(Block& block, std::span<const Aim> aims) const {
  constexpr uint64_t kSettingWork = 4;  // in candidates
  constexpr uint64_t kWiringWork = 16;
  Random random(request_.key, block.number);
  std::vector<SchemeState> states(spec_.schemes.size());
  uint64_t work = 0;
  bool free_cells = false;
  for (; work < kWorkPerBlock; ++block.tally.proposed) {
    const size_t index = random.below(states.size());
    const Scheme& scheme = spec_.schemes[index];
    SchemeState& state = states[index];
    if (!state.setting || spec_.random_wiring || (state.turns_left-- <= 0 && scheme.placings.count() > 1)) {
      draw_setting(index, state, random);
      work += (spec_.random_wiring ? kWiringWork : kSettingWork) * overhead_;
      free_cells = state.setting->has_free_cells();
    }
    if (state.sampler.empty()) {
      ++block.tally.unfit;
      work += overhead_;
    } else {
      make_one(state, aims, block, random, work);
    }
  }
  return free_cells ? 3 * work : work;  // with free cells, a rating may repeat even a long proof twice
}

bool ScalarGenerator::dress(Block& block, const Scheme& scheme, const Setting& setting, Digits& cells) const {
  const bool dressed = spec_.looks.dress(setting, scheme.orbits, cells, cells);
  block.tally.lit += dressed ? 0 : 1;
  return dressed;
}

uint64_t ScalarGenerator::finish(Block& block, const std::shared_ptr<const Frame>& frame,
                                 const std::shared_ptr<const Setting>& setting, Digits cells) const {
  uint64_t work = 0;
  const Answer answer = prove(*setting, cells, block, work);
  const uint64_t unrated = block.tally.unfit + block.tally.score + block.tally.solutions;
  offer(block, frame, setting, std::move(cells), answer);
  return block.tally.unfit + block.tally.score + block.tally.solutions > unrated ? work : 3 * work;
}

Answer ScalarGenerator::prove(const Setting& setting, const Digits& cells, const Block& block,
                              uint64_t& work) const {
  Budget budget(kFixedLimits, block.stop);
  Answer answer = solve(setting.system(), setting.needs(cells), budget, static_cast<int>(pars_.low));
  work += overhead_ + budget.spent();
  return answer;
}

void ScalarGenerator::offer(Block& block, const std::shared_ptr<const Frame>& frame,
                            const std::shared_ptr<const Setting>& setting, Digits cells,
                            const Answer& answer) const {
  if (answer.score == 0) {
    ++block.tally.unfit;
  } else if (answer.score_bound > pars_.high ||
             (answer.solution && std::ssize(*answer.solution) < pars_.low)) {
    ++block.tally.score;
  } else {
    LightsLevel level(frame, setting, std::move(cells));
    // Only where no proof can run out of work is a rating sure to be the same in every pose.
    if (request_.depth == RatingDepth::reasoned && has_quick_par(setting->system()))
      level.share_ratings(ratings_);
    levelmill::offer(block, game(), request_, level, answer);
  }
}

}  // namespace levelmill::lights
