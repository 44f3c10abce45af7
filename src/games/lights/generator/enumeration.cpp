#include "games/lights/generator/enumeration.h"

#include <algorithm>
#include <set>

#include "games/lights/generator/lit_steering.h"
#include "games/lights/solver/system.h"

namespace levelmill::lights {
namespace {

// Limits on what an enumeration may cost before its first block.
constexpr double kMostPlacingCells = 2e7;
constexpr size_t kMostScrambleTable = size_t{1} << 17;
constexpr uint64_t kFewCandidates = 10'000;
constexpr size_t kMostSpanDimensions = 40;

// Whether the shortest solution of a symmetric level is sure to be symmetric. It is where a solution and its
// mirror image, which differ by a quiet pattern, are too short to differ.
bool solutions_keep_symmetry(const Setting& setting, int64_t top_par) {
  Budget unlimited;
  return std::ranges::all_of(setting.system().parts(), [&](const Part& part) {
    return part.quiet().patterns.empty() ||
           (!setting.has_free_cells() &&
            static_cast<int64_t>(part.information_sets(unlimited).least_cells()) > 2 * top_par);
  });
}

std::shared_ptr<const Span> span_of(const SetSpec& spec, const Scheme& scheme, const Setting& setting) {
  const CellLists moves = spec.moves(scheme, setting);
  if (!spec.step_orbits.empty() && !scheme.symmetric())
    return std::make_shared<const Span>(setting, moves, scheme.orbits);
  if (moves.size() > kMostSpanDimensions && moves.size() > kMostSpanDimensions + setting.system().nullity())
    return nullptr;
  CellLists presses = orbits_that_matter(single_cells(spec.frame->board().size()), setting);
  if (!spec.step_orbits.empty())
    presses = {single_cells(static_cast<int>(moves.cells.size())).starts, moves.cells};
  return std::make_shared<const Span>(setting, presses, scheme.orbits);
}

// A level's shortest solution is a scramble as long as its par. The orbit scheme makes only some of those.
std::shared_ptr<const Subsets> scrambles_of(const SetSpec& spec, const Scheme& scheme, const Setting& setting,
                                            Range pars) {
  const int cells = spec.frame->board().size();
  if (!spec.step_orbits.empty() || static_cast<size_t>(pars.high) * cells > kMostScrambleTable)
    return nullptr;
  const bool by_orbit = !scheme.symmetric() || solutions_keep_symmetry(setting, pars.high);
  return std::make_shared<const Subsets>(
      orbits_that_matter(by_orbit ? scheme.orbits : single_cells(cells), setting),
      spec.frame->rules().states - 1, static_cast<int>(pars.high));
}

uint64_t size_of(const Subsets* scrambles, Range pars, int goal_shifts) {
  if (scrambles == nullptr) return kOutOfReach;
  double size = 0;
  for (int64_t par = pars.low; par <= pars.high; ++par) size += scrambles->count(static_cast<int>(par));
  return static_cast<uint64_t>(std::min(size * goal_shifts, static_cast<double>(kOutOfReach)));
}

// Gives free cells the symmetry, and says whether bound cells have it.
bool make_symmetric(const Scheme& scheme, const Setting& setting, Digits& cells) {
  for (size_t orbit = 0; orbit < scheme.orbits.size(); ++orbit) {
    const uint8_t state = cells[scheme.orbits[orbit].front()];
    for (const Cell cell : scheme.orbits[orbit]) {
      if (setting.target()[cell] != kAnyState && cells[cell] != state) return false;
      cells[cell] = state;
    }
  }
  return true;
}

}  // namespace

std::optional<Enumeration> Enumeration::make(const SetSpec& spec, Range pars, uint64_t most,
                                             uint64_t span_discount) {
  double placings = 0;
  for (const Scheme& scheme : spec.schemes) placings += scheme.placings.count();
  if (placings * (100 + spec.frame->board().size()) > kMostPlacingCells) return std::nullopt;

  Enumeration enumeration;
  enumeration.pars_ = pars;
  uint64_t cost = 0;
  for (const Scheme& scheme : spec.schemes) {
    // Unless the free cells or the moves follow the monsters, every setting has the same changes.
    const bool shared = spec.frame->rules().goal != Goal::trap && spec.step_orbits.empty();
    const bool any_pose = !scheme.symmetric() && spec.step_orbits.empty();
    std::set<Digest> seen;
    Segment segment{&scheme};
    for (uint64_t placing = 0; placing < static_cast<uint64_t>(scheme.placings.count()); ++placing) {
      segment.setting = std::make_shared<const Setting>(*spec.frame, scheme.placings.at(placing));
      if (any_pose && !seen.insert(segment.setting->digest()).second) continue;
      if (placing == 0 || !shared) {
        segment.span = span_of(spec, scheme, *segment.setting);
        segment.scrambles = scrambles_of(spec, scheme, *segment.setting, pars);
      }
      const uint64_t scrambles = size_of(segment.scrambles.get(), pars, spec.frame->rules().goal_shifts());
      if (segment.span && segment.span->size() / span_discount <= scrambles &&
          segment.span->size() < kOutOfReach) {
        segment.scrambles = nullptr;
      } else {
        segment.span = nullptr;
      }
      uint64_t size = segment.span ? segment.span->size() : scrambles;
      segment.by_lit = nullptr;
      if (size > kFewCandidates && spec.looks.limits_lit() && spec.one_setting() &&
          spec.step_orbits.empty() && spec.near.empty()) {
        if (auto boards = list_by_lit(spec, scheme, *segment.setting);
            boards && boards->size() < size / span_discount) {
          size = boards->size();
          segment = {&scheme, segment.setting, nullptr, nullptr,
                     std::make_shared<const BoardList>(std::move(*boards))};
        }
      }
      cost += segment.span ? size / span_discount : size;
      if (cost > most) return std::nullopt;
      segment.first = enumeration.size_;
      enumeration.size_ += size;
      if (size > 0) enumeration.segments_.push_back(segment);
    }
  }
  return enumeration;
}

std::optional<Digits> Enumeration::board(const Segment& segment, uint64_t index) const {
  const Setting& setting = *segment.setting;
  index -= segment.first;
  if (segment.span) return segment.span->board(setting, index);
  if (segment.by_lit) return Digits((*segment.by_lit)[index].begin(), (*segment.by_lit)[index].end());
  const Frame& frame = setting.frame();
  const int shifts = frame.rules().goal_shifts();
  Digits cells = setting.solved_cells(static_cast<int>(index % shifts));
  index /= shifts;
  auto length = static_cast<int>(pars_.low);
  const auto count = [&] { return static_cast<uint64_t>(segment.scrambles->count(length)); };
  for (; index >= count(); ++length) index -= count();
  for (const Cell cell : segment.scrambles->at(length, index))
    frame.press(cell, frame.rules().states - 1, cells);
  if (!make_symmetric(*segment.scheme, setting, cells)) return std::nullopt;
  return cells;
}

}  // namespace levelmill::lights
