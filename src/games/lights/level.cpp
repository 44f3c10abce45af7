#include "games/lights/level.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/bit_pack.h"
#include "base/error.h"
#include "board/board_json.h"
#include "games/lights/bit_digits.h"
#include "games/lights/explain/explain.h"
#include "games/lights/features.h"
#include "games/lights/lp.h"
#include "games/lights/plain_solver.h"
#include "games/lights/rating_cache.h"
#include "games/lights/recent.h"
#include "games/lights/referee.h"
#include "games/lights/solver/solver.h"

namespace levelmill::lights {
namespace {

// One digit a cell, each under `limit`.
Digits unpack(RowReader row, std::string_view name, size_t cells, int width, unsigned limit) {
  const std::span<const uint8_t> bytes = row[name];
  Digits digits(cells);
  unpack_digits(bytes, width, digits);
  for (size_t cell = 0; limit < 1U << width && cell < cells; ++cell) {
    if (digits[cell] >= limit)
      throw InputError(fmt::format("its `{}` holds a {}; the most is {}", name, digits[cell], limit - 1));
  }
  for (size_t bit = cells * width; bit < bytes.size() * 8; bit += 8 - bit % 8) {
    if (bytes[bit / 8] >> bit % 8 != 0)
      throw InputError(fmt::format("its `{}` has bits past the last cell", name));
  }
  return digits;
}

// `rules` with the row's wiring in place of their own.
Rules with_stored_wiring(Rules rules, RowReader row) {
  const size_t cells = rules.board.size();
  const Digits matrix = unpack(row, column::kWiring, cells * cells, 1, 2);
  const auto changes_of = [&](Cell press) { return listed(std::span(matrix).subspan(press * cells, cells)); };
  for (Wire& wire : rules.wiring) wire.changes = changes_of(wire.press);
  for (const Cell cell : rules.locked) {
    if (!changes_of(cell).empty()) throw InputError("its `wiring` has a press for a locked cell");
  }
  return rules;
}

}  // namespace

bool is_wired_by_row(const Rules& rules) {
  return rules.fully_wired() && rules.board.size() <= kMaxCellsWiredByRow;
}

void store_wiring(const Rules& rules, std::span<uint8_t> bytes) {
  for (const Wire& wire : rules.wiring) {
    for (const Cell cell : wire.changes) put_packed(bytes, wire.press * rules.board.size() + cell, 1, 1);
  }
}

std::unique_ptr<Level> LightsLevel::read(const Field& level) {
  thread_local RecentRules recent;
  if (std::optional<Digits> cells = recent.read_board(level)) {
    const Prepared& prepared = recent.with_monsters(level);
    return std::make_unique<LightsLevel>(prepared.frame, prepared.setting, std::move(*cells));
  }
  const auto states = static_cast<size_t>(level["states"].integer_or(2, {2, kMaxStates}));
  const Picture picture =
      read_picture(level["board"], std::string("012345678", states) + kHole,
                   fmt::format("digits 0 to {} (states = {}), and # for no cell", states - 1, states));
  Rules rules = read_rules(level, read_board(level, picture, kMaxCells));
  const std::vector<Cell> monsters = read_cell_set(rules.board, level["monsters"]);
  check_monsters(rules, level["monsters"], monsters.size());
  Digits cells;
  cells.reserve(rules.board.size());
  for (const char symbol : rules.board.symbols(picture.rows))
    cells.push_back(static_cast<uint8_t>(symbol - '0'));
  const std::shared_ptr<const Frame> frame = Frame::shared(std::move(rules));
  Prepared prepared{frame, frame->setting(monsters)};
  recent.keep(level, prepared);
  return std::make_unique<LightsLevel>(frame, std::move(prepared.setting), std::move(cells));
}

Value LightsLevel::keys() const { return print_level(frame_->rules(), cells_, setting_->monsters()); }

void LightsLevel::write_keys(JsonWriter& out) const {
  out.json(frame_->rules_json());
  if (!setting_->monsters().empty())
    write_cells(frame_->board(), setting_->monsters(), out.plain_key("monsters"));
  write_digits(frame_->board(), cells_, out.plain_key("board"));
}

Scene draw_cells(const Rules& rules, std::span<const uint8_t> cells, std::span<const Cell> monsters,
                 const Solution* solution) {
  Scene scene{rules.board, std::vector<Tile>(cells.size()), describe(rules), solution ? "presses" : ""};
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    Tile& tile = scene.tiles[cell];
    const bool monster = std::ranges::binary_search(monsters, cell);
    const bool locked = rules.is_locked(static_cast<int>(cell));
    if (monster || locked) tile.text = monster ? (locked ? "W" : "M") : "L";
    tile.text += static_cast<char>('0' + cells[cell]);
    if (cells[cell] != 0) tile.tint = cells[cell] - 1;
  }
  if (!monsters.empty()) scene.caption += "; M marks a monster";
  if (!rules.locked.empty()) scene.caption += "; L marks a locked cell";
  if (std::ranges::any_of(monsters, [&](Cell cell) { return rules.is_locked(cell); }))
    scene.caption += ", W both";
  if (solution == nullptr) return scene;
  const Digits times = tallied(*solution, rules);
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    if (times[cell] != 0) scene.tiles[cell].note = rules.states == 2 ? "x" : std::to_string(times[cell]);
  }
  return scene;
}

Scene with_wiring(Scene scene, const Rules& rules) {
  for (const Wire& wire : rules.wiring) scene.tiles[wire.press].wired_to = wire.changes;
  return scene;
}

Scene LightsLevel::draw(const Solution* solution) const {
  return with_wiring(draw_cells(frame_->rules(), cells_, setting_->monsters(), solution), frame_->rules());
}

Answer LightsLevel::solve(const SolveOptions& options, Budget& budget) const {
  return lights::solve(*setting_, cells_, options, budget);
}

Answer LightsLevel::solve_plainly(Budget& budget) const {
  return plain::solve(frame_->rules(), setting_->monsters(), cells_, budget);
}

Rating LightsLevel::rate(const Answer& answer, RatingDepth depth) const {
  const auto rate_afresh = [&] {
    Rating rating;
    write_features(observe(*setting_, cells_, answer), rating.features);
    if (depth == RatingDepth::reasoned) rate_reasoning(*setting_, cells_, answer, rating);
    return rating;
  };
  return ratings_ != nullptr ? ratings_->get(id(), rate_afresh) : rate_afresh();
}

Explanation LightsLevel::explain(const Answer& answer, TechniqueSet allowed) const {
  return explain_board(*setting_, cells_, answer, allowed);
}

Solution LightsLevel::read_solution(const Field& field) const { return read_cells(frame_->board(), field); }

Value LightsLevel::print_solution(const Solution& solution) const {
  return print_cells(frame_->board(), solution);
}

void LightsLevel::write_solution(const Solution& solution, JsonWriter& out) const {
  write_cells(frame_->board(), solution, out);
}

Replay LightsLevel::replay(const Solution& solution) const {
  return referee::replay(frame_->rules(), setting_->monsters(), cells_, solution, frame_->referee_changes());
}

bool LightsLevel::write_lp(std::ostream& out) const {
  integer_program(puzzle()).write(out);
  return true;
}

// Monsters vary by row. One on the first cell stands in for them, which keeps a trap's frame a level.
// Wires that change nothing stand in for a row's own.
Value LightsLevel::frame() const {
  const std::vector<Cell> stand_in(setting_->monsters().empty() ? 0 : 1, 0);
  if (!is_wired_by_row(frame_->rules())) return print_level(frame_->rules(), Digits(cells_.size()), stand_in);
  Rules rules = frame_->rules();
  for (Wire& wire : rules.wiring) wire.changes.clear();
  return print_level(rules, Digits(cells_.size()), stand_in);
}

bool LightsLevel::shares_frame(const Level& other) const {
  const auto* lights = dynamic_cast<const LightsLevel*>(&other);
  return lights != nullptr && lights->frame_ == frame_ &&
         lights->setting_->monsters().empty() == setting_->monsters().empty();
}

int LightsLevel::pack_format() const {
  const Rules& rules = frame_->rules();
  return rules.wiring.empty() && rules.goal != Goal::on && rules.goal != Goal::same ? 1 : 2;
}

Schema LightsLevel::columns() const {
  const size_t bytes = packed_bytes(cells_.size(), frame_->rules().bits_per_cell());
  Schema schema{Column::bytes_of(std::string(column::kBoard), bytes),
                Column::bytes_of(std::string(column::kSolution), bytes)};
  if (!setting_->monsters().empty()) {
    schema.push_back(Column::bytes_of(std::string(column::kMonsters), packed_bytes(cells_.size(), 1)));
  }
  if (is_wired_by_row(frame_->rules())) {
    schema.push_back(
        Column::bytes_of(std::string(column::kWiring), packed_bytes(cells_.size() * cells_.size(), 1)));
  }
  return schema;
}

void LightsLevel::store(const Solution& solution, RowWriter row) const {
  const Rules& rules = frame_->rules();
  pack_digits(cells_, rules.bits_per_cell(), row[column::kBoard]);
  pack_digits(tallied(solution, rules), rules.bits_per_cell(), row[column::kSolution]);
  for (const Cell monster : setting_->monsters()) put_packed(row[column::kMonsters], monster, 1, 1);
  if (is_wired_by_row(rules)) store_wiring(rules, row[column::kWiring]);
}

std::unique_ptr<Level> LightsLevel::load(RowReader row, Solution& solution) const {
  const Rules& rules = frame_->rules();
  const int width = rules.bits_per_cell();
  solution = listed(unpack(row, column::kSolution, cells_.size(), width, rules.states));
  std::vector<Cell> monsters;
  if (!setting_->monsters().empty()) {
    monsters = listed(unpack(row, column::kMonsters, cells_.size(), 1, 2));
    if (monsters.empty()) throw InputError("its `monsters` holds none");
  }
  Prepared prepared = for_this_thread(frame_, setting_);
  if (is_wired_by_row(rules)) prepared.frame = Frame::shared(with_stored_wiring(rules, row));
  if (prepared.frame != frame_ || !monsters.empty()) prepared.setting = prepared.frame->setting(monsters);
  return std::make_unique<LightsLevel>(std::move(prepared.frame), std::move(prepared.setting),
                                       unpack(row, column::kBoard, cells_.size(), width, rules.states));
}

}  // namespace levelmill::lights
