#include "games/lights/generator/workshop.h"

#include "games/lights/generator/scramble.h"
#include "games/lights/level.h"
#include "games/lights/lights.h"
#include "games/lights/solver/solver.h"
#include "games/lights/solver/system.h"

namespace levelmill::lights {
namespace {

constexpr int kMostClimbs = 24;
constexpr uint64_t kMostClimbingWork = 8 * kWorkPerBlock;

}  // namespace

// A scheme's current setting, with its moves.
struct Workshop::Bench {
  std::shared_ptr<const Setting> setting;
  Deck deck;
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

Answer Workshop::prove(const Setting& setting, const Digits& cells, const Block& block,
                       uint64_t& work) const {
  Budget budget(kFixedLimits, block.stop);
  Answer answer = solve(setting.system(), setting.needs(cells), budget);
  work += overhead_ + budget.spent();
  return answer;
}

// A scramble often has a shorter solution, and around monsters a far shorter one. So while par is short of
// the aim, it goes on, keeping the steps that lose no ground.
Workshop::Candidate Workshop::scramble(Bench& bench, const Aim& aim, const Block& block, Random& random,
                                       uint64_t& work) const {
  const Range pars = pars_of(aim, pars_);
  const auto pressed = [&](Digits cells, int length) {
    const int back = recipe_.frame->rules().states - 1;
    bench.deck.deal(length, random, [&](Cell cell) { recipe_.frame->press(cell, back, cells); });
    Answer answer = prove(*bench.setting, cells, block, work);
    return Candidate{std::move(cells), std::move(answer)};
  };
  const auto miss = [&](const Candidate& candidate) {
    const int64_t par = candidate.answer.score.value_or(INT32_MAX);
    return std::max({pars.low - par, par - pars.high, int64_t{0}});
  };
  const uint64_t start = work;
  Candidate best = pressed(bench.setting->solved_cells(), draw_length(aim, pars_, beyond_reach_, random));
  for (int climb = 0;
       climb < kMostClimbs && best.answer.score && miss(best) > 0 && work - start < kMostClimbingWork;
       ++climb) {
    Candidate next = pressed(best.cells, static_cast<int>(miss(best)) + random.between(0, 3) * (climb % 2));
    if (miss(next) <= miss(best)) best = std::move(next);
  }
  return best;
}

void Workshop::sample(Block& block, std::span<const Aim> aims) const {
  constexpr uint64_t kSettingWork = 8;  // in candidates
  Random random(request_.key, block.number);
  std::vector<Bench> benches(recipe_.schemes.size());
  for (uint64_t work = 0; work < kWorkPerBlock;) {
    const size_t index = random.below(benches.size());
    const Scheme& scheme = recipe_.schemes[index];
    Bench& bench = benches[index];
    if (!bench.setting || scheme.placings.count() > 1) {
      bench.setting = recipe_.frame->setting(scheme.placings.draw(random));
      bench.deck = Deck(recipe_.moves(scheme, *bench.setting), recipe_.frame->rules().states - 1);
      work += kSettingWork * overhead_;
    }
    ++block.tally.proposed;
    if (bench.deck.empty()) {
      ++block.tally.unfit;
      work += overhead_;
    } else {
      offer(block, bench.setting, scramble(bench, pick_aim(aims, random), block, random, work));
    }
  }
}

void Workshop::finish(Block& block, const std::shared_ptr<const Setting>& setting, Digits cells) const {
  uint64_t work = 0;
  Answer answer = prove(*setting, cells, block, work);
  offer(block, setting, {std::move(cells), std::move(answer)});
}

void Workshop::offer(Block& block, const std::shared_ptr<const Setting>& setting, Candidate candidate) const {
  const Answer& answer = candidate.answer;
  if (answer.score == 0) {
    ++block.tally.unfit;
  } else if (answer.score_bound > pars_.high) {
    ++block.tally.score;
  } else {
    levelmill::offer(block, game(), request_, LightsLevel(recipe_.frame, setting, std::move(candidate.cells)),
                     answer);
  }
}

}  // namespace levelmill::lights
