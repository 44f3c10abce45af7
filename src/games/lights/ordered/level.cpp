#include "games/lights/ordered/level.h"

#include <fmt/format.h>

#include "base/bit_pack.h"
#include "base/error.h"
#include "games/lights/ordered/explain.h"
#include "games/lights/ordered/features.h"
#include "games/lights/ordered/plain_solver.h"
#include "games/lights/ordered/solver.h"

namespace levelmill::lights::ordered {
namespace {

constexpr std::string_view kSequenceColumn = "sequence";
constexpr uint8_t kLockMark = 16;

}  // namespace

Order read_order(const Field& keys) {
  return {keys["lit_only"].boolean_or(false), keys["monsters_move"].boolean_or(false)};
}

void check_order(const Field& keys, Order order, const Rules& rules) {
  if (!order.monsters_move) return;
  const Field field = keys["monsters_move"];
  if (rules.goal != Goal::trap) field.fail("monsters move only with goal = \"trap\"");
  if (rules.states != 2) field.fail("monsters move only with states = 2");
  if (rules.board.grid() == Grid::triangle) field.fail("monsters move only on square and hex grids");
  if (rules.board.wrap() != Wrap::none) field.fail("monsters move only on a board that does not wrap");
}

std::unique_ptr<Level> OrderedLevel::read(const Field& level) {
  const Order order = read_order(level);
  std::unique_ptr<Level> read = LightsLevel::read(level);
  if (!order.matters()) return read;
  auto& unordered = static_cast<LightsLevel&>(*read);
  check_order(level, order, unordered.puzzle().rules);
  auto arena = std::make_shared<const Arena>(unordered.shared_frame(), order);
  return std::make_unique<OrderedLevel>(std::move(arena), std::move(unordered));
}

Play OrderedLevel::start() const {
  const Puzzle puzzle = unordered_.puzzle();
  return {{puzzle.cells.begin(), puzzle.cells.end()}, {puzzle.monsters.begin(), puzzle.monsters.end()}};
}

Value OrderedLevel::with_order(const Value& keys) const {
  Value result = keys;
  result.erase("board");
  if (arena_->order().lit_only) result.set("lit_only", true);
  if (arena_->order().monsters_move) result.set("monsters_move", true);
  result.set("board", *keys.find("board"));
  return result;
}

Digits OrderedLevel::marks() const {
  const Puzzle puzzle = unordered_.puzzle();
  Digits marks(puzzle.cells.begin(), puzzle.cells.end());
  for (const Cell cell : puzzle.rules.locked) {
    const bool matters = arena_->order().monsters_move || puzzle.target[cell] != kAnyState;
    marks[cell] = kLockMark + (matters ? marks[cell] : 0);
  }
  return marks;
}

// Never change it.
Digest OrderedLevel::id() const {
  const Setting& setting = unordered_.setting();
  const Digits digits = marks();
  return Hasher()
      .add("ordered lights")
      .add(int64_t{arena_->order().lit_only})
      .add(int64_t{arena_->order().monsters_move})
      .add(setting.digest())
      .add(setting.poses().narrowed(digits).spell(digits))
      .digest();
}

Scene OrderedLevel::draw(const Solution* solution) const {
  Scene scene = unordered_.draw(nullptr);
  if (arena_->order().monsters_move) scene.caption = "monsters flee each press; " + scene.caption;
  if (arena_->order().lit_only) scene.caption = "only lit cells can be pressed; " + scene.caption;
  if (solution == nullptr) return scene;
  scene.notes_title = "presses, in order";
  for (size_t i = 0; i < solution->size(); ++i) {
    std::string& note = scene.tiles[(*solution)[i]].note;
    note += (note.empty() ? "" : ",") + std::to_string(i + 1);
  }
  return scene;
}

Answer OrderedLevel::solve(const SolveOptions& options, Budget& budget) const {
  if (!options.method.empty()) {
    throw InputError(fmt::format("--method: {} cannot take a level with lit_only or monsters_move; use auto",
                                 options.method));
  }
  return ordered::solve(position(), options.count ? Question{} : Question{.most_solutions = 0}, budget);
}

Answer OrderedLevel::solve_plainly(Budget& budget) const {
  return search_plainly(referee(), start(), budget);
}

Rating OrderedLevel::rate(const Answer& answer, RatingDepth depth) const {
  const Poses pose = unordered_.setting().poses().narrowed(marks());
  Rating rating{features_of(position(), pose, answer)};
  if (depth == RatingDepth::reasoned) rate_reasoning(position(), pose, answer, rating);
  return rating;
}

Explanation OrderedLevel::explain(const Answer& answer, TechniqueSet allowed) const {
  return explain_in_order(position(), unordered_.setting().poses().narrowed(marks()), answer, allowed);
}

bool OrderedLevel::write_lp(std::ostream& /*out*/) const {
  throw InputError("with lit_only or monsters_move, the order of its presses matters");
}

Schema OrderedLevel::columns() const {
  Schema schema = unordered_.columns();
  schema.push_back(
      Column::bytes_of(std::string(kSequenceColumn), packed_bytes(arena_->row_presses(), press_bits())));
  return schema;
}

void OrderedLevel::store(const Solution& solution, RowWriter row) const {
  if (solution.size() > arena_->row_presses()) {
    throw InputError(fmt::format("its par is {}, and a pack holds at most {} presses in order for this board",
                                 solution.size(), arena_->row_presses()));
  }
  unordered_.store(solution, row);
  const std::span<uint8_t> bytes = row[kSequenceColumn];
  for (size_t i = 0; i < solution.size(); ++i) put_packed(bytes, i, press_bits(), solution[i] + 1U);
}

std::unique_ptr<Level> OrderedLevel::load(RowReader row, Solution& solution) const {
  Solution tally;
  const std::unique_ptr<Level> unordered = unordered_.load(row, tally);
  const std::span<const uint8_t> bytes = row[kSequenceColumn];
  const auto cells = static_cast<unsigned>(arena_->rules().board.size());
  solution.clear();
  for (size_t i = 0; i * press_bits() < bytes.size() * 8; ++i) {
    const unsigned number = get_packed(bytes, i, press_bits());
    if (number == 0) continue;
    if (number > cells)
      throw InputError(fmt::format("its `sequence` holds a {}; the most is {}", number, cells));
    if (solution.size() < i) throw InputError("its `sequence` goes on after a 0");
    solution.push_back(static_cast<Cell>(number - 1));
  }
  if (listed(tallied(solution, arena_->rules())) != tally)
    throw InputError("its `solution` and its `sequence` press different cells");
  auto& level = static_cast<LightsLevel&>(*unordered);
  // A row may bring its own wiring.
  auto arena = level.shared_frame().get() == &arena_->frame()
                   ? arena_
                   : std::make_shared<const Arena>(level.shared_frame(), arena_->order());
  return std::make_unique<OrderedLevel>(std::move(arena), std::move(level));
}

}  // namespace levelmill::lights::ordered
