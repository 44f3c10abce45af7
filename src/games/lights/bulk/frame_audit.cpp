#include "games/lights/bulk/frame_audit.h"

#include "base/error.h"
#include "games/lights/audit/audit.h"
#include "games/lights/level.h"
#include "games/lights/referee.h"

namespace levelmill::lights {
namespace {

constexpr size_t kMostAuditedPoseCells = size_t{1} << 21;
constexpr size_t kFewestRowsOfAWiring = 16;

std::vector<Cell> cells_with(const Digits& goal, bool (*test)(uint8_t)) {
  std::vector<Cell> cells;
  for (size_t cell = 0; cell < goal.size(); ++cell) {
    if (test(goal[cell])) cells.push_back(static_cast<Cell>(cell));
  }
  return cells;
}

std::unique_ptr<RowAudit> audit_rules_of(const LightsLevel& level) {
  const Frame& frame = *level.shared_frame();
  const Rules& rules = frame.rules();
  const size_t cells = rules.board.size();
  const Poses& poses = frame.poses();
  if (poses.size() * cells > kMostAuditedPoseCells) return nullptr;
  const auto is_lit = [](uint8_t state) { return state == 1; };
  const Digits goal = referee::goal_states(rules, {});
  audit::Description description{.bound = cells_with(goal, [](uint8_t state) { return state != kAnyState; }),
                                 .lit = cells_with(goal, is_lit),
                                 .either_state = rules.goal == Goal::same,
                                 .has_monsters = !level.setting().monsters().empty(),
                                 .identity = {frame.digest()}};
  for (size_t index = 0; index < cells; ++index) {
    const auto cell = static_cast<Cell>(index);
    description.changes.push_back(rules.is_locked(cell) ? std::vector<Cell>()
                                                        : referee::changed_by(rules, cell));
    if (rules.is_trap())
      description.sides.push_back(cells_with(referee::goal_states(rules, {&cell, 1}), is_lit));
  }
  for (size_t pose = 0; pose < poses.size(); ++pose) {
    for (size_t at = 0; at < cells; ++at) description.identity.poses.push_back(poses.cell(pose, at));
  }
  return audit::make_audit(std::move(description));
}

// Where each row brings its wiring: audits each long run of rows that have the same one.
class WiredAudit final : public RowAudit {
 public:
  explicit WiredAudit(std::shared_ptr<const Level> frame) : frame_(std::move(frame)) {}

  void confirm(const Rows& rows, size_t first, std::span<uint8_t> confirmed) const override {
    const ColumnSpan<const uint8_t> wirings = rows.column(column::kWiring);
    for (size_t start = 0, end = 0; start < confirmed.size(); start = end) {
      while (end < confirmed.size() && std::ranges::equal(wirings[first + end], wirings[first + start]))
        ++end;
      if (end - start < kFewestRowsOfAWiring) continue;
      if (const std::shared_ptr<const RowAudit> audit = audit_for({rows, first + start}))
        audit->confirm(rows, first + start, confirmed.subspan(start, end - start));
    }
  }

 private:
  std::shared_ptr<const RowAudit> audit_for(RowReader row) const {
    const std::span<const uint8_t> wiring = row[column::kWiring];
    const std::scoped_lock lock(mutex_);
    if (std::ranges::equal(wiring, last_wiring_)) return last_audit_;
    try {
      Solution solution;
      last_audit_ = audit_rules_of(static_cast<const LightsLevel&>(*frame_->load(row, solution)));
    } catch (const InputError&) {
      return nullptr;  // whoever reads the row next reports it
    }
    last_wiring_.assign(wiring.begin(), wiring.end());
    return last_audit_;
  }

  std::shared_ptr<const Level> frame_;
  mutable std::mutex mutex_;
  mutable std::vector<uint8_t> last_wiring_;
  mutable std::shared_ptr<const RowAudit> last_audit_;
};

}  // namespace

std::unique_ptr<RowAudit> audit_frame(const std::shared_ptr<const Level>& frame) {
  const auto* level = dynamic_cast<const LightsLevel*>(frame.get());
  if (level == nullptr) return nullptr;
  const Rules& rules = level->shared_frame()->rules();
  if (rules.states != 2 || static_cast<size_t>(rules.board.size()) > audit::kMostCells) return nullptr;
  if (is_wired_by_row(rules)) return std::make_unique<WiredAudit>(frame);
  return audit_rules_of(*level);
}

}  // namespace levelmill::lights
