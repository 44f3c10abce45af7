#include "games/lights/bulk/run_solver.h"

#include <algorithm>
#include <cstring>

#include "games/lights/bulk/board_solver.h"
#include "games/lights/features.h"
#include "games/lights/level.h"
#include "games/lights/lights.h"

namespace levelmill::lights {
namespace {

// Preparing costs about as much as solving one level for each cell, so it waits for that many, or this many.
constexpr size_t kShortestStreak = 64;

// A board goes to the solver as one row of its cells, with no holes.
class LightsRunSolver final : public RunSolver {
 public:
  bool takes(const std::shared_ptr<const Level>& level) override {
    const auto* lights = dynamic_cast<const LightsLevel*>(level.get());
    if (lights == nullptr) return false;
    const Setting& setting = lights->setting();
    if (like_ && &like_->setting() == &setting) {
      streak_ = 0;
      return solver_ != nullptr;
    }
    streak_ = setting.digest() == streak_digest_ ? streak_ + 1 : 1;
    streak_digest_ = setting.digest();
    // The level before was turned down too, so no run is waiting for the solver that this replaces.
    if (streak_ > std::max(kShortestStreak, setting.target().size())) prepare({level, lights});
    return false;
  }

  void solve(std::span<const Level* const> run) override {
    const size_t count = run.size();
    codes_.resize(count * cells_);
    for (size_t i = 0; i < count; ++i)
      std::memcpy(&codes_[i * cells_], static_cast<const LightsLevel*>(run[i])->puzzle().cells.data(),
                  cells_);
    const BoardResults results{.solvable = zeros(solvable_, count),
                               .proven = zeros(proven_, count),
                               .score = zeros(pars_, count),
                               .solutions = zeros(counts_, count),
                               .solution = zeros(presses_, count * cells_),
                               .difficulty = zeros(difficulties_, count),
                               .features = zeros(features_, count * kFeatureCount),
                               .id = zeros(ids_, count * sizeof(Digest))};
    solver_->solve({codes_.data(), count, 1, cells_}, 0, count, results);
  }

  std::optional<RatedLevel> rated(size_t index) const override {
    if (solvable_[index] == 0) return std::nullopt;
    RatedLevel level{};
    std::memcpy(&level.id, &ids_[index * sizeof(Digest)], sizeof(Digest));
    std::copy_n(&features_[index * kFeatureCount], kFeatureCount, level.features.begin());
    return level;
  }

  bool answer(size_t index, Answer& answer) const override {
    if (counts_[index] != 1) return false;
    answer.solvable = true;
    answer.score = pars_[index];
    answer.solutions = 1;
    answer.solution = listed({reinterpret_cast<const uint8_t*>(&presses_[index * cells_]), cells_});
    return true;
  }

 private:
  template <class T>
  static std::span<T> zeros(std::vector<T>& values, size_t count) {
    values.assign(count, 0);
    return values;
  }

  void prepare(std::shared_ptr<const LightsLevel> level) {
    solver_.reset();
    like_ = std::move(level);
    streak_ = 0;
    cells_ = like_->setting().target().size();
    blank_.assign(cells_, 0);
    solver_ = make_board_solver(*like_, blank_, game().models.front());
  }

  Digest streak_digest_;  // of the settings that it has lately turned down
  size_t streak_ = 0;

  std::shared_ptr<const LightsLevel> like_;
  size_t cells_ = 0;
  std::vector<int8_t> blank_;
  std::unique_ptr<BoardSolver> solver_;  // for the setting of `like_`, if that suits one

  std::vector<int8_t> codes_;
  std::vector<uint8_t> solvable_;
  std::vector<uint8_t> proven_;
  std::vector<int32_t> pars_;
  std::vector<uint64_t> counts_;
  std::vector<int8_t> presses_;
  std::vector<int8_t> difficulties_;
  std::vector<uint8_t> features_;
  std::vector<uint8_t> ids_;
};

}  // namespace

std::unique_ptr<RunSolver> make_run_solver() { return std::make_unique<LightsRunSolver>(); }

}  // namespace levelmill::lights
