#include "games/lights/frame.h"

#include <algorithm>
#include <mutex>

#include "base/bit_pack.h"
#include "base/forks.h"
#include "base/json_writer.h"
#include "games/lights/bit_digits.h"
#include "games/lights/explain/geometry.h"
#include "games/lights/explain/layout.h"
#include "games/lights/referee.h"
#include "games/lights/solver/system.h"

namespace levelmill::lights {
namespace {

constexpr size_t kSharedFrames = 8;
constexpr size_t kSharedFrameBytes = size_t{16} << 20;  // beyond the newest frame
constexpr size_t kCachedSettingCells = size_t{1} << 20;
constexpr uint8_t kMonsterMark = 16;

struct SharedFrames {
  std::mutex mutex;
  std::vector<std::shared_ptr<const Frame>> recent;  // the newest first
};
SharedFrames shared_frames;
// The frames have locks of their own, so a child must not get them either.
[[maybe_unused]] const bool kSurvivesForks = renew_after_fork<shared_frames>();

// The steps from a pressed cell to the others that it changes: a toggle, however it was written.
// Only square grids have any. Adds each footprint's length to `footprint_cells`.
std::vector<Point> steps_in_use(const Rules& rules, size_t& footprint_cells) {
  const Board& board = rules.board;
  std::vector<Point> steps;
  std::vector<bool> seen(size_t{4} * board.rows() * board.columns());
  for (int cell = 0; cell < board.size(); ++cell) {
    const std::vector<Cell> footprint = rules.changed_by(cell);
    footprint_cells += footprint.size();
    if (board.grid() != Grid::square) continue;
    const Place from = board.place(cell);
    for (const Cell other : footprint) {
      const Point step{board.place(other).row - from.row, board.place(other).column - from.column};
      const size_t index = (step.y + board.rows()) * 2 * board.columns() + step.x + board.columns();
      if (other == cell || seen[index]) continue;
      steps.push_back(step);
      seen[index] = true;
    }
  }
  return steps;
}

std::vector<Point> moved_steps(std::vector<Point> steps, Motion motion, Point period) {
  const auto wrapped = [](int value, int length) {
    return length == 0 ? value : (value % length + length) % length;
  };
  for (Point& step : steps) {
    step = motion.apply(Grid::square, step);
    step = {wrapped(step.y, period.y), wrapped(step.x, period.x)};
  }
  std::ranges::sort(steps);
  steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
  return steps;
}

// The `centre` with which a toggle makes the same presses as the wired rules; none where no toggle does.
std::optional<bool> centre_of_equal_toggle(const Rules& rules, const std::vector<Point>& steps) {
  Rules unwired{.board = rules.board, .locked = rules.locked};
  if (rules.board.grid() == Grid::square) {
    unwired.toggle = Toggle::offsets;
    unwired.offsets = steps;
  }
  const Wire& wire = rules.wiring.front();
  unwired.centre = std::ranges::binary_search(wire.changes, wire.press);
  for (int cell = 0; cell < rules.board.size(); ++cell) {
    if (unwired.changed_by(cell) != rules.changed_by(cell)) return std::nullopt;
  }
  return unwired.centre;
}

Digits marked(Digits digits, std::span<const Cell> cells, uint8_t mark) {
  for (const Cell cell : cells) digits[cell] += mark;
  return digits;
}

Digest setting_digest(Digest rules_digest, const Digits& spelling, Goal goal) {
  Hasher hasher;
  hasher.add(rules_digest).add(spelling);
  if (goal == Goal::same) hasher.add("same");
  return hasher.digest();
}

}  // namespace

Frame::Frame(Rules rules) : rules_(std::move(rules)), canonical_(canonical_rules()) {}

Frame::~Frame() = default;

Frame::Footprints::Footprints(const Rules& rules, size_t total_cells) {
  cells.reserve(total_cells);
  for (int cell = 0; cell < rules.board.size(); ++cell) add(rules.changed_by(cell));
}

Frame::RulesJson::RulesJson(const Rules& rules) {
  JsonWriter out;
  out.entries(print_rules(rules));
  text = out.written();
}

const referee::Changes* Frame::referee_changes() const {
  constexpr int kMostCells = 512;
  return board().size() <= kMostCells ? &referee_changes_.get(rules_) : nullptr;
}

size_t Frame::prepared_bytes() const {
  const size_t cells = board().size();
  return System::list_bytes(footprint_cells_) + 3 * cells * cells;
}

Frame::Canonical Frame::canonical_rules() {
  const CanonicalShape shape(board());
  const std::vector<Point> steps = steps_in_use(rules_, footprint_cells_);
  const std::optional<bool> centre =
      rules_.wiring.empty() ? rules_.centre : centre_of_equal_toggle(rules_, steps);
  has_toggle_ = centre.has_value();
  if (!centre) return canonical_wiring(shape);
  const auto steps_after = [&](Motion motion) { return moved_steps(steps, motion, shape.period()); };
  std::vector<Point> greatest;
  for (const Motion motion : motions(board().grid())) {
    if (std::ranges::count(shape.poses(), motion, &Pose::motion) > 0)
      greatest = std::max(greatest, steps_after(motion));
  }
  const Digits locks = marked(Digits(board().size()), rules_.locked, 1);
  Poses poses =
      Poses(board(), shape, [&](Motion motion) { return steps_after(motion) == greatest; }).narrowed(locks);

  Hasher hasher;
  hasher.add("lights").add(shape.outline()).add(rules_.states).add(int64_t{*centre}).add(poses.spell(locks));
  for (const Point step : greatest) hasher.add(step.y).add(step.x);
  return {std::move(poses), hasher.digest()};
}

Frame::Canonical Frame::canonical_wiring(const CanonicalShape& shape) const {
  const CellLists& lists = footprints();
  const Digits locks = marked(Digits(board().size()), rules_.locked, 1);
  // These two, modulo 256, cheaply rule out most of a torus's poses.
  Digits changes(board().size());
  for (int cell = 0; cell < board().size(); ++cell) changes[cell] = static_cast<uint8_t>(lists[cell].size());
  const Digits changers = marked(Digits(board().size()), lists.cells, 1);
  Poses poses = Poses(board(), shape, [](Motion) { return true; })
                    .narrowed(locks)
                    .narrowed(changes)
                    .narrowed(changers)
                    .narrowed(lists);

  const std::vector<Cell> spelling = poses.spell(lists);
  Hasher hasher;
  hasher.add("lights, wired").add(shape.outline()).add(rules_.states).add(poses.spell(locks));
  hasher.add(digest_of({reinterpret_cast<const uint8_t*>(spelling.data()), spelling.size() * sizeof(Cell)}));
  return {std::move(poses), hasher.digest()};
}

std::shared_ptr<const Frame> Frame::shared(Rules rules) {
  std::mutex& mutex = shared_frames.mutex;
  std::vector<std::shared_ptr<const Frame>>& recent = shared_frames.recent;
  {
    const std::scoped_lock lock(mutex);
    for (const auto& frame : recent) {
      if (frame->rules() == rules) return frame;
    }
  }
  auto frame = std::make_shared<const Frame>(std::move(rules));
  const std::scoped_lock lock(mutex);
  recent.insert(recent.begin(), frame);
  size_t kept = 1;
  for (size_t bytes = 0; kept < std::min(recent.size(), kSharedFrames); ++kept) {
    bytes += recent[kept]->prepared_bytes();
    if (bytes > kSharedFrameBytes) break;
  }
  recent.resize(kept);
  return frame;
}

const CellLists& Frame::reading_orders() const { return reading_orders_.get(board()); }

void Frame::press(int cell, int times, Digits& cells) const {
  const int states = rules_.states;
  for (const Cell changed : footprints()[cell]) {
    const int sum = cells[changed] + times;
    cells[changed] = static_cast<uint8_t>(sum < states ? sum : sum - states);
  }
}

std::shared_ptr<const Setting> Frame::setting(const std::vector<Cell>& monsters) const {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = settings_.find(monsters); found != settings_.end()) return found->second;
  }
  auto setting = std::make_shared<const Setting>(*this, monsters);
  const std::scoped_lock lock(mutex_);
  // A trap has a system of its own, over the presses that reach the up to six sides of each monster.
  const size_t cells = board().size();
  const size_t presses =
      rules_.goal == Goal::trap ? std::min(cells, 6 * monsters.size() * footprint_cells_ / cells) : 0;
  const size_t setting_cells = std::max(footprint_cells_ + cells, presses * presses / 16);
  if (settings_.size() * setting_cells > kCachedSettingCells) {
    settings_.erase(settings_.begin());
  }
  return settings_.try_emplace(monsters, std::move(setting)).first->second;
}

Setting::Setting(const Frame& frame, std::vector<Cell> monsters)
    : frame_(frame),
      monsters_(std::move(monsters)),
      target_(frame.rules().target(monsters_)),
      has_free_cells_(std::ranges::count(target_, kAnyState) > 0),
      poses_(frame.canonical_.poses.narrowed(marked(target_, monsters_, kMonsterMark))),
      digest_(setting_digest(frame.canonical_.digest, poses_.spell(marked(target_, monsters_, kMonsterMark)),
                             frame.rules().goal)) {}

Setting::~Setting() = default;

const explainer::Layout& Setting::layout() const { return layout_.get(*this); }

bool Setting::matters(int cell) const {
  return std::ranges::any_of(frame_.footprints()[cell],
                             [&](Cell other) { return target_[other] != kAnyState; });
}

const System& Setting::system(Budget& budget) const {
  if (System::list_bytes(frame_.footprint_cells()) > budget.limits().memory_bytes) throw OutOfBudget{};
  const Lazy<System>& system = frame_.rules().goal == Goal::trap ? system_ : frame_.system_;
  return system.get(frame_.rules(), frame_.footprints(), target_, budget);
}

const System& Setting::system() const {
  Budget unlimited;
  return system(unlimited);
}

Digits Setting::bound_cells(std::span<const uint8_t> cells) const {
  Digits bound(cells.begin(), cells.end());
  std::ranges::transform(bound, target_, bound.begin(),
                         [](uint8_t state, uint8_t goal) { return state * (goal != kAnyState); });
  return bound;
}

Digest Setting::id(std::span<const uint8_t> cells) const {
  const int width = frame_.rules().bits_per_cell();
  const Digits bound = has_free_cells_ ? bound_cells(cells) : Digits();
  if (has_free_cells_) cells = bound;
  const Digits posed = poses_.spell(cells, poses_.greatest(cells));
  std::vector<uint64_t> words(2 + (posed.size() * width + 63) / 64);
  words[0] = digest_.low;
  words[1] = digest_.high;
  const std::span bytes(reinterpret_cast<uint8_t*>(&words[2]), packed_bytes(posed.size(), width));
  pack_digits(posed, width, bytes);
  return id_of_words(words);
}

}  // namespace levelmill::lights
