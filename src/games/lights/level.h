#pragma once

#include <memory>

#include "games/game.h"
#include "games/lights/frame.h"

namespace levelmill::lights {

namespace column {
inline constexpr std::string_view kBoard = "board";
inline constexpr std::string_view kSolution = "solution";
inline constexpr std::string_view kMonsters = "monsters";
inline constexpr std::string_view kWiring = "wiring";
}  // namespace column

// A wiring of every press, on a board of up to so many cells, is stored in each row and not in the frame.
inline constexpr int kMaxCellsWiredByRow = 256;
bool is_wired_by_row(const Rules& rules);
// Into such a row's zeros.
void store_wiring(const Rules& rules, std::span<uint8_t> bytes);

class RatingCache;

class LightsLevel final : public Level {
 public:
  // `setting` is one of `frame`'s.
  LightsLevel(std::shared_ptr<const Frame> frame, std::shared_ptr<const Setting> setting, Digits cells)
      : frame_(std::move(frame)), setting_(std::move(setting)), cells_(std::move(cells)) {}
  static std::unique_ptr<Level> read(const Field& level);

  // From now on rate() asks `ratings` first, which outlives the level.
  void share_ratings(const RatingCache& ratings) {
    id_ = id();
    ratings_ = &ratings;
  }

  const std::shared_ptr<const Frame>& shared_frame() const { return frame_; }
  const Setting& setting() const { return *setting_; }
  Puzzle puzzle() const { return {frame_->rules(), cells_, setting_->monsters(), setting_->target()}; }

  Digest id() const override { return id_ ? *id_ : setting_->id(cells_); }
  Value keys() const override;
  Scene draw(const Solution* solution) const override;
  Answer solve(const SolveOptions& options, Budget& budget) const override;
  Answer solve_plainly(Budget& budget) const override;
  Rating rate(const Answer& answer, RatingDepth depth) const override;
  Explanation explain(const Answer& answer, TechniqueSet allowed) const override;
  Solution read_solution(const Field& field) const override;
  Value print_solution(const Solution& solution) const override;
  void write_keys(JsonWriter& out) const override;
  void write_solution(const Solution& solution, JsonWriter& out) const override;
  Replay replay(const Solution& solution) const override;
  bool write_lp(std::ostream& out) const override;
  Value frame() const override;
  bool shares_frame(const Level& other) const override;
  int pack_format() const override;
  Schema columns() const override;
  void store(const Solution& solution, RowWriter row) const override;
  std::unique_ptr<Level> load(RowReader row, Solution& solution) const override;

 private:
  std::shared_ptr<const Frame> frame_;
  std::shared_ptr<const Setting> setting_;
  Digits cells_;
  std::optional<Digest> id_;
  const RatingCache* ratings_ = nullptr;
};

// The cells' states, with locks and monsters marked. With a solution, its presses too.
Scene draw_cells(const Rules& rules, std::span<const uint8_t> cells, std::span<const Cell> monsters,
                 const Solution* solution);

// Adds what each wired press changes.
Scene with_wiring(Scene scene, const Rules& rules);

}  // namespace levelmill::lights
