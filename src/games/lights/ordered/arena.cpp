#include "games/lights/ordered/arena.h"

#include "games/lights/ordered/monster_search.h"

namespace levelmill::lights::ordered {

struct Arena::Prepared {
  explicit Prepared(const Arena& arena) : search(MonsterSearch::make(arena)) {}
  std::unique_ptr<const MonsterSearch> search;
};

Arena::Arena(std::shared_ptr<const Frame> frame, Order order) : frame_(std::move(frame)), order_(order) {
  for (int cell = 0; cell < rules().board.size(); ++cell) {
    if (!rules().is_locked(cell)) buttons_.push_back(static_cast<Cell>(cell));
  }
}

Arena::~Arena() = default;

size_t Arena::row_presses() const {
  constexpr size_t kFewest = 32;
  if (order_.monsters_move) return kFewest;
  return std::max(kFewest, size_t{2} * rules().board.size() * (rules().states - 1));
}

const MonsterSearch& Arena::monster_search() const { return *prepared_.get(*this).search; }

std::vector<Digits> Position::goals() const {
  std::vector<Digits> pictures{setting.target()};
  for (int shift = 1; shift < arena.rules().goal_shifts(); ++shift)
    pictures.push_back(setting.solved_cells(shift));
  return pictures;
}

}  // namespace levelmill::lights::ordered
