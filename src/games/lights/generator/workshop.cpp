#include "games/lights/generator/workshop.h"

#include "games/lights/generator/scramble.h"
#include "games/lights/level.h"
#include "games/lights/lights.h"
#include "games/lights/solver/solver.h"
#include "games/lights/solver/system.h"

namespace levelmill::lights {
namespace {

constexpr int kMostIdleSteps = 10;
constexpr int kStepsOfRareLevels = 4;
constexpr uint64_t kMostClimbingWork = 8 * kWorkPerBlock;

}  // namespace

// A scheme's current setting, with its moves.
struct Workshop::Bench {
  std::shared_ptr<const Setting> setting;
  Deck deck;
  int turns_left = 0;  // candidates before the monsters are placed anew
};

Workshop::Workshop(const Recipe& recipe, const Request& request, Range pars)
    : recipe_(recipe), request_(request), pars_(pars) {
  const std::shared_ptr<const Setting> setting = recipe.first_setting();
  const uint64_t cells = recipe.frame->board().size();
  overhead_ = 1000 + 4 * recipe.frame->footprints().cells.size() + cells * (10 + cells / 32) +
              4 * setting->poses().size();
  proof_work_ = lights::proof_work(setting->system(), kFixedLimits.memory_bytes);
  beyond_reach_ = proof_work_ > kFixedLimits.work;
  if (beyond_reach_) proof_work_ = short_cut_work(kOutOfReach, kFixedLimits.work);
}

// A scramble often has a shorter solution, and around monsters a far shorter one. So while par is short of
// the aim it goes on, keeping the steps that lose no ground, until a few in a row have gained none.
Workshop::Candidate Workshop::scramble(Bench& bench, const Aim& aim, const Block& block, Random& random,
                                       uint64_t& work) const {
  const Setting& setting = *bench.setting;
  const auto pressed = [&](Digits cells, int length) {
    const int back = recipe_.frame->rules().states - 1;
    bench.deck.deal(length, random, [&](Cell cell) { recipe_.frame->press(cell, back, cells); });
    return cells;
  };
  const uint64_t start = work;
  Candidate best{pressed(setting.solved_cells(), draw_length(aim, pars_, beyond_reach_, random))};
  best.answer = prove(setting, best.cells, block, work);
  best.par = best.answer->score;
  const Range pars = pars_of(aim, pars_);
  const auto miss = [&](int64_t par) {
    return static_cast<int>(std::max({pars.low - par, par - pars.high, int64_t{0}}));
  };
  for (int idle = 0;
       best.par && miss(*best.par) > 0 && idle < kMostIdleSteps && work - start < kMostClimbingWork; ++idle) {
    ++best.steps;
    Digits cells = pressed(best.cells, miss(*best.par) + random.between(0, 3) * (idle % 2));
    Budget budget(kFixedLimits, block.stop);
    const std::optional<int> par = find_par(setting.system(), setting.needs(cells), budget);
    work += overhead_ + budget.spent();
    if (!par || miss(*par) > miss(*best.par)) continue;
    if (miss(*par) < miss(*best.par)) idle = -1;
    best = {std::move(cells), par, std::nullopt, best.steps};
  }
  return best;
}

void Workshop::make_one(Bench& bench, std::span<const Aim> aims, Block& block, Random& random,
                        uint64_t& work) const {
  Candidate candidate = scramble(bench, pick_aim(aims, random), block, random, work);
  const auto wants_it = [&](const Aim& aim) { return aim.score.contains(*candidate.par); };
  if (candidate.par && pars_.contains(*candidate.par) && std::ranges::none_of(aims, wants_it)) {
    ++block.tally.surplus;
    return;
  }
  // Rare pars come from few placings, so one that has just given such a level is tried again.
  if (candidate.steps >= kStepsOfRareLevels && random.below(4) != 0) bench.turns_left = 2;
  const uint64_t before = work;
  if (!candidate.answer) candidate.answer = prove(*bench.setting, candidate.cells, block, work);
  work += 2 * std::max(work - before, overhead_);  // the rating
  offer(block, bench.setting, std::move(candidate.cells), *candidate.answer);
}

void Workshop::sample(Block& block, std::span<const Aim> aims) const {
  constexpr uint64_t kSettingWork = 4;  // in candidates
  Random random(request_.key, block.number);
  std::vector<Bench> benches(recipe_.schemes.size());
  for (uint64_t work = 0; work < kWorkPerBlock; ++block.tally.proposed) {
    const size_t index = random.below(benches.size());
    const Scheme& scheme = recipe_.schemes[index];
    Bench& bench = benches[index];
    if (!bench.setting || (bench.turns_left-- <= 0 && scheme.placings.count() > 1)) {
      bench.setting = recipe_.frame->setting(scheme.placings.draw(random));
      bench.deck = Deck(recipe_.moves(scheme, *bench.setting), recipe_.frame->rules().states - 1);
      work += kSettingWork * overhead_;
    }
    if (bench.deck.empty()) {
      ++block.tally.unfit;
      work += overhead_;
    } else {
      make_one(bench, aims, block, random, work);
    }
  }
}

void Workshop::finish(Block& block, const std::shared_ptr<const Setting>& setting, Digits cells) const {
  uint64_t work = 0;
  const Answer answer = prove(*setting, cells, block, work);
  offer(block, setting, std::move(cells), answer);
}

Answer Workshop::prove(const Setting& setting, const Digits& cells, const Block& block,
                       uint64_t& work) const {
  Budget budget(kFixedLimits, block.stop);
  Answer answer = solve(setting.system(), setting.needs(cells), budget);
  work += overhead_ + budget.spent();
  return answer;
}

void Workshop::offer(Block& block, const std::shared_ptr<const Setting>& setting, Digits cells,
                     const Answer& answer) const {
  if (answer.score == 0) {
    ++block.tally.unfit;
  } else if (answer.score_bound > pars_.high) {
    ++block.tally.score;
  } else {
    levelmill::offer(block, game(), request_, LightsLevel(recipe_.frame, setting, std::move(cells)), answer);
  }
}

}  // namespace levelmill::lights
