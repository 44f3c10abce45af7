// Tells the explainer whether presses that it has thought of keep within par. It never proposes any, but for
// the last resort of rest().
#pragma once

#include <span>

#include "games/answer.h"
#include "games/lights/frame.h"

namespace levelmill::lights::explainer {

// Its verdicts are exact, so they do not depend on which shortest solution it starts from.
class Judge {
 public:
  virtual ~Judge() = default;

  // Makes the presses if some shortest solution goes on with them.
  virtual bool take(std::span<const Cell> presses) = 0;
  // Presses that finish the level within par.
  virtual Solution rest() const = 0;
  // What to charge for a call of take(), whatever it really cost. The same for all levels with one id.
  virtual uint64_t verdict_work() const = 0;
};

// The most that a level's verdicts are charged in all, in steps of about a nanosecond.
inline constexpr uint64_t kMostVerdictWork = uint64_t{1} << 28;

// Where order does not matter. It solves again only for presses outside the solution that it holds.
class SetJudge final : public Judge {
 public:
  // For a level with no other shortest solution.
  SetJudge(const Setting& setting, const Solution& solution);
  // `solution` is a shortest one for `needs` in `system`, which has the setting's presses and bound cells.
  SetJudge(const Setting& setting, const Solution& solution, const System& system, Digits needs);

  // About what solving one board takes, from numbers that no pose changes.
  static uint64_t solving_work(const Setting& setting);

  bool take(std::span<const Cell> presses) override;
  Solution rest() const override;
  uint64_t verdict_work() const override { return verdict_work_; }

 private:
  bool take_from_held(std::span<const Cell> presses);

  const Frame& frame_;
  const Digits& target_;
  Digits times_;  // of the solution held; 0 once the play has left it
  bool is_held_ = true;
  int left_;
  const System* system_ = nullptr;  // null where the solution is the only one
  Digits needs_;
  uint64_t verdict_work_ = 0;
};

}  // namespace levelmill::lights::explainer
