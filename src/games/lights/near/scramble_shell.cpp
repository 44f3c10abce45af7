#include "games/lights/near/scramble_shell.h"

namespace levelmill::lights {
namespace {

// It decides the presses in reading order. A cell is closed once the last press that changes it is decided.
class ScrambleShell {
 public:
  ScrambleShell(const Family& family, std::span<const uint8_t> picture, int distance, Range presses,
                BoardList& out)
      : family_(family),
        picture_(picture),
        distance_(distance),
        presses_(presses),
        out_(out),
        states_(family.frame->rules().states),
        twins_(picture.size()) {
    const Digits& target = family.setting->target();
    std::vector<size_t> closes_after(picture.size());  // so many presses
    for (size_t press = 0; press < picture.size(); ++press) {
      for (const Cell cell : family.frame->footprints()[press]) {
        if (target[cell] == kAnyState) continue;
        footprints_.cells.push_back(cell);
        closes_after[cell] = footprints_.size() + 1;
      }
      const auto changed = static_cast<int>(footprints_.cells.size() - footprints_.starts.back());
      widest_ = std::max(widest_, changed);
      if (changed > 0) footprints_.end_list();
    }
    closing_.resize(footprints_.size() + 1);
    const CellLists& orbits = family.scheme->orbits;
    for (size_t orbit = 0; orbit < orbits.size(); ++orbit) {
      if (target[orbits[orbit].front()] == kAnyState) continue;
      const Cell first = std::ranges::min(orbits[orbit], {}, [&](Cell cell) { return closes_after[cell]; });
      for (const Cell cell : orbits[orbit]) {
        twins_[cell] = first;
        closing_[closes_after[cell]].push_back(cell);
        bound_.push_back(cell);
      }
    }
  }

  bool list_from(Digits solved) {
    cells_ = std::move(solved);
    unlike_ = lit_ = 0;
    for (const Cell cell : bound_) {
      unlike_ += cells_[cell] != picture_[cell];
      lit_ += cells_[cell] != 0;
    }
    return out_.spend(100 * cells_.size()) && visit(0, 0, close(0));
  }

 private:
  static constexpr int kAsymmetric = 2 * kMaxCells;  // farther than any distance

  // How many of the cells that close after so many presses differ from the picture.
  int close(size_t presses) const {
    int unlike = 0;
    for (const Cell cell : closing_[presses]) {
      if (cells_[cell] != cells_[twins_[cell]]) return kAsymmetric;
      unlike += cells_[cell] != picture_[cell];
    }
    return unlike;
  }

  void add(size_t press, int amount) {
    const std::span<uint8_t> cells = cells_;
    int unlike = 0;
    int lit = 0;
    for (const Cell cell : footprints_[press]) {
      const int before = cells[cell];
      const int after = before + amount < states_ ? before + amount : before + amount - states_;
      cells[cell] = static_cast<uint8_t>(after);
      unlike += int{after != picture_[cell]} - int{before != picture_[cell]};
      lit += int{after != 0} - int{before != 0};
    }
    unlike_ += unlike;
    lit_ += lit;
  }

  bool is_wanted(int length) const {
    return unlike_ == distance_ && length >= presses_.low && family_.lit.contains(lit_) &&
           std::ranges::all_of(bound_, [&](Cell cell) { return cells_[cell] == cells_[twins_[cell]]; });
  }

  // Lists this scramble, and those that add presses from `press` on. `closed` closed cells differ.
  bool visit(size_t press, int length, int closed) {
    if (is_wanted(length) && !out_.add(cells_)) return false;
    const auto left = static_cast<int>(presses_.high - length);
    const int reach = widest_ * left;
    if (left == 0 || std::abs(unlike_ - distance_) > reach || gap_to(family_.lit, lit_) > reach) return true;
    for (; press < footprints_.size() && closed <= distance_; closed += close(++press)) {
      if (length + static_cast<int64_t>(footprints_.size() - press) * (states_ - 1) < presses_.low) break;
      const int most = std::min(states_ - 1, left);
      if (!out_.spend((most + 1) * (8 + 2 * footprints_[press].size()))) return false;
      for (int times = 1; times <= most; ++times) {
        add(press, states_ - 1);
        const int now_closed = closed + close(press + 1);
        if (now_closed <= distance_ && !visit(press + 1, length + times, now_closed)) return false;
      }
      add(press, most);
    }
    return true;
  }

  const Family& family_;
  std::span<const uint8_t> picture_;
  int distance_;
  Range presses_;
  BoardList& out_;
  int states_;
  CellLists footprints_;  // the bound cells of each press that has any
  int widest_ = 0;
  std::vector<std::vector<Cell>> closing_;
  std::vector<Cell> twins_;  // by cell: the first of its orbit to close
  std::vector<Cell> bound_;

  Digits cells_;
  int unlike_ = 0;  // these two count bound cells
  int lit_ = 0;
};

}  // namespace

bool list_scrambles(const Family& family, std::span<const uint8_t> picture, int distance, Range presses,
                    BoardList& out) {
  ScrambleShell shell(family, picture, distance, presses, out);
  for (int shift = 0; shift < family.frame->rules().goal_shifts(); ++shift) {
    if (!shell.list_from(family.setting->solved_cells(shift))) return false;
  }
  return true;
}

}  // namespace levelmill::lights
