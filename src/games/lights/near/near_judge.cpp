#include "games/lights/near/near_judge.h"

#include "games/lights/lights.h"
#include "games/storage.h"

namespace levelmill::lights {

NearJudge::NearJudge(const BoardGenerator& generator, const Plan& plan)
    : generator_(generator), schema_(level_schema(game(), plan, generator.request())) {}

bool NearJudge::free_cells_vary() const {
  return generator_.ordering() != Ordering::free && !generator_.spec().looks.tidy;
}

Family NearJudge::family(const Scheme& scheme, std::shared_ptr<const Frame> frame,
                         std::vector<Cell> monsters) const {
  const Looks& looks = generator_.spec().looks;
  Family family{&scheme, std::move(frame)};
  family.setting = std::make_shared<const Setting>(*family.frame, std::move(monsters));
  const Setting& setting = *family.setting;
  family.rest.resize(picture().size());
  for (size_t orbit = 0; orbit < scheme.orbits.size() && !free_cells_vary(); ++orbit) {
    const std::span<const Cell> cells = scheme.orbits[orbit];
    if (setting.target()[cells.front()] != kAnyState) continue;
    const uint8_t state = looks.tidy ? 0 : commonest_state(cells, picture());
    for (const Cell cell : cells) family.rest[cell] = state;
    family.floor += count_unlike(cells, picture(), state);
  }
  family.lit =
      free_cells_vary() ? looks.lit.within({0, std::ssize(picture())}) : looks.lit_bound_cells(setting);
  family.space = std::make_shared<const BoardSpace>(
      setting, scheme.orbits,
      BoardSpace::Scope{free_cells_vary(), generator_.ordering() != Ordering::monsters_move});
  return family;
}

std::optional<int> NearJudge::dress(const Family& family, Digits& cells) const {
  const Looks& looks = generator_.spec().looks;
  if (free_cells_vary()) {
    if (!looks.admits(*family.setting, cells)) return std::nullopt;
  } else {
    for (size_t cell = 0; cell < cells.size(); ++cell) {
      if (family.setting->target()[cell] == kAnyState) cells[cell] = family.rest[cell];
    }
    if (!looks.dress(*family.setting, family.scheme->orbits, picture(), cells)) return std::nullopt;
  }
  int distance = 0;
  for (size_t cell = 0; cell < cells.size(); ++cell) distance += cells[cell] != picture()[cell];
  return distance;
}

bool NearJudge::admit(Block& block, const Family& family, Digits cells) {
  constexpr uint64_t kExplainingWorkPerCell = 500;
  const size_t row = block.rows.size();
  const auto rated = [&] { return block.rows.size() + block.tally.difficulty + block.tally.technique; };
  const uint64_t rated_before = rated();
  block.stop = stop_;
  work_ += generator_.offer_board(block, family.frame, family.setting, std::move(cells));
  if (generator_.request().depth == RatingDepth::reasoned && rated() > rated_before)
    work_ += kExplainingWorkPerCell * picture().size();
  ++boards_;
  throw_if_stopped();
  if (block.rows.size() == row) return false;
  if (ids_.insert(id_at(std::as_const(block.rows).column(levelmill::column::kId), row))) return true;
  block.rows.resize(row);
  ++block.tally.repeated;
  return false;
}

void NearJudge::throw_if_stopped() const {
  if (stop_ != nullptr && *stop_) throw SearchStopped{};
}

}  // namespace levelmill::lights
