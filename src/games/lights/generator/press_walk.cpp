#include "games/lights/generator/press_walk.h"

#include "games/lights/generator/looks.h"

namespace levelmill::lights {

PressWalk::PressWalk(const Setting& setting, const CellLists& moves, Digits cells, Range lit,
                     std::span<const uint8_t> picture)
    : setting_(setting),
      moves_(moves),
      picture_(picture),
      lit_(lit),
      cells_(std::move(cells)),
      pool_(moves.size() * (setting.frame().rules().states - 1)),
      work_(200 + 4 * cells_.size()) {
  for (size_t i = 0; i < pool_.size(); ++i) pool_[i] = static_cast<uint32_t>(i % moves.size());
  for (size_t cell = 0; cell < cells_.size(); ++cell) {
    if (setting.target()[cell] == kAnyState) continue;
    lit_cells_ += cells_[cell] != 0;
    distance_ += !picture.empty() && cells_[cell] != picture[cell];
  }
}

// One cell toward `lit` is worth more than one toward the picture, so the walk ends within `lit`.
int PressWalk::cost() const { return distance_ + (picture_.empty() ? 1 : 2) * gap_to(lit_, lit_cells_); }

// A scramble runs its presses backwards.
void PressWalk::apply(uint32_t move, int sign) {
  const int states = setting_.frame().rules().states;
  const int amount = sign > 0 ? states - 1 : 1;
  const CellLists& footprints = setting_.frame().footprints();
  const std::span<const uint8_t> target = setting_.target();
  const std::span<const uint8_t> picture = picture_;
  const std::span<uint8_t> cells = cells_;
  int lit = 0;
  int distance = 0;
  for (const Cell press : moves_[move]) {
    for (const Cell cell : footprints[press]) {
      const int before = cells[cell];
      const int after = before + amount < states ? before + amount : before + amount - states;
      cells[cell] = static_cast<uint8_t>(after);
      if (target[cell] == kAnyState) continue;
      lit += int{after != 0} - int{before != 0};
      if (!picture.empty()) distance += int{after != picture[cell]} - int{before != picture[cell]};
    }
    work_ += 10 + 3 * footprints[press].size();
  }
  lit_cells_ += lit;
  distance_ += distance;
  length_ += sign * static_cast<int>(moves_[move].size());
}

void PressWalk::lengthen(int length, Random& random) {
  for (size_t tries = 0; tries < pool_.size() && used_ < pool_.size() && length_ < length; ++tries) {
    std::swap(pool_[used_], pool_[used_ + random.below(pool_.size() - used_)]);
    if (used_ == 0 || length_ + std::ssize(moves_[pool_[used_]]) <= length) apply(pool_[used_++], 1);
  }
}

void PressWalk::anneal(Range presses, uint64_t steps, Heat heat, Random& random) {
  if (pool_.empty()) return;
  const auto size_at = [&](size_t at) { return static_cast<int>(moves_[pool_[at]].size()); };
  // A symmetry multiplies every change by about the size of a move.
  const auto unit = static_cast<int>((moves_.cells.size() + moves_.size() / 2) / moves_.size());
  for (uint64_t left = steps; left > 0 && (cost() > 0 || !presses.contains(length_)); --left) {
    work_ += 30;
    // Two bits choose the kind of step, 20 each of its moves, and 22 decide whether to keep it.
    const uint64_t bits = random.next();
    const auto part_of = [&](int shift, size_t bound) { return (bits >> shift & 0xFFFFF) * bound >> 20; };
    const bool adds = used_ < pool_.size() && (bits & 3) != 0;
    const bool takes_back = used_ > 0 && (bits & 3) != 1;
    const size_t added = used_ + part_of(2, pool_.size() - used_);
    const size_t taken = part_of(22, used_);
    const int length = length_ + (adds ? size_at(added) : 0) - (takes_back ? size_at(taken) : 0);
    const int strays = gap_to(presses, length) - gap_to(presses, length_);
    if (strays > 0) continue;

    const int before = cost();
    if (adds) apply(pool_[added], 1);
    if (takes_back) apply(pool_[taken], -1);
    const uint64_t odds = (static_cast<uint64_t>(heat) << 8) * left / steps;  // in 65,536ths
    uint64_t chance = uint64_t{1} << 22;
    for (int worse = cost() - before; worse > 0 && chance > 0; worse -= unit) chance = chance * odds >> 16;
    if (strays == 0 && bits >> 42 >= chance) {
      if (takes_back) apply(pool_[taken], 1);
      if (adds) apply(pool_[added], -1);
    } else if (adds && takes_back) {
      std::swap(pool_[added], pool_[taken]);
    } else if (adds) {
      std::swap(pool_[added], pool_[used_++]);
    } else if (takes_back) {
      std::swap(pool_[taken], pool_[--used_]);
    }
  }
}

}  // namespace levelmill::lights
