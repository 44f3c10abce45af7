#include "games/cards/layout.h"

#include <algorithm>
#include <numeric>

namespace levelmill::cards {

Layout::Layout(const Problem& problem)
    : problem_(problem),
      pairs_only_(problem.pairs_only()),
      kinds_(problem.cells.size()),
      held_(std::accumulate(problem.stock.begin(), problem.stock.end(), 0)),
      row_((problem.kinds() + 3) / 4 * 4) {
  std::ranges::transform(problem.cells, kinds_.begin(), &BoardCell::fixed);
  if (pairs_only_) {
    prepare_pairs();
  } else {
    scorer_.emplace(problem);
  }
}

void Layout::prepare_pairs() {
  const std::vector<Scoring>& scorings = problem_.scorings;
  const std::vector<Cell>& free = problem_.free_cells;
  const Neighbourhood& area = problem_.areas[0];
  for (int a = 0; a < problem_.kinds(); ++a) {
    for (int b = 0; b < problem_.kinds(); ++b) pair_[a][b] = scorings[a].likes[b] + scorings[b].likes[a];
  }
  for (int cell = 0; cell < std::ssize(kinds_); ++cell) {
    if (kinds_[cell] == kFree) continue;
    const Scoring& scoring = scorings[kinds_[cell]];
    fixed_score_ += scoring.base + area.edges(cell) * scoring.likes[kEdge];
    for (const Cell other : area.cells(cell))
      fixed_score_ += kinds_[other] == kFree ? 0 : scoring.likes[kinds_[other]];
  }
  alone_.resize(places() * row_);
  beside_.resize(free.size());
  touches_.resize(free.size() * (free.size() + 1));
  for (size_t place = 0; place < free.size(); ++place) {
    const Cell cell = free[place];
    int32_t* const alone = &alone_[place * row_];
    for (int kind = 0; kind < problem_.kinds(); ++kind)
      alone[kind] = scorings[kind].base + area.edges(cell) * scorings[kind].likes[kEdge];
    beside_[place].reserve(area.cells(cell).size());
    for (const Cell other : area.cells(cell)) {
      if (kinds_[other] != kFree) {
        for (int kind = 0; kind < problem_.kinds(); ++kind) alone[kind] += pair_[kinds_[other]][kind];
        continue;
      }
      const size_t other_place = std::ranges::lower_bound(free, other) - free.begin();
      beside_[place].push_back(other_place);
      touches_[place * (free.size() + 1) + other_place] = 1;
      if (other_place < place) touching_.emplace_back(place, other_place);
    }
  }
}

int32_t Layout::score_of(std::span<const Kind> cards) {
  if (!pairs_only_) {
    scorer_->reset(cards);
    return static_cast<int32_t>(scorer_->score());
  }
  int32_t score = fixed_score_;
  for (size_t place = 0; place < cards.size(); ++place) score += alone_[place * row_ + cards[place]];
  for (const auto& [a, b] : touching_) score += pair_[cards[a]][cards[b]];
  return score;
}

void Layout::deal(std::span<const Kind> cards) {
  score_ = score_of(cards);
  auto bench = std::ranges::copy(cards, held_.begin()).out;
  for (int kind = 0; kind < problem_.kinds() && problem_.long_hand; ++kind) {
    bench = std::fill_n(bench, problem_.stock[kind] - std::ranges::count(cards, kind), kind);
  }
  worth_ = alone_;
  for (int place = 0; place < free_cells() && pairs_only_; ++place) {
    kinds_[problem_.free_cells[place]] = cards[place];
    replace(place, kEdge, cards[place]);  // an edge pairs with nothing
  }
}

void Layout::replace(int place, Kind from, Kind to) {
  if (place >= free_cells()) return;
  for (size_t first = 0; first < row_; first += 4) {
    std::array<int32_t, 4> change;
    for (size_t i = 0; i < 4; ++i) change[i] = pair_[to][first + i] - pair_[from][first + i];
    for (const Cell other : beside_[place]) {
      int32_t* const worth = &worth_[other * row_ + first];
      for (size_t i = 0; i < 4; ++i) worth[i] += change[i];
    }
  }
}

bool Layout::swap_by_rescoring(int first, int second, int64_t least_gain) {
  scorer_->put(problem_.free_cells[first], held_[second]);
  if (second < free_cells()) scorer_->put(problem_.free_cells[second], held_[first]);
  scorer_->rescore();
  if (scorer_->score() - score_ < least_gain) {
    scorer_->undo();
    return false;
  }
  scorer_->keep();
  std::swap(held_[first], held_[second]);
  score_ = static_cast<int32_t>(scorer_->score());
  return true;
}

}  // namespace levelmill::cards
