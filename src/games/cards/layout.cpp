#include "games/cards/layout.h"

#include <algorithm>
#include <cstring>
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
  swap_terms_.resize(2 * row_ * row_);
  for (int a = 0; a < problem_.kinds(); ++a) {
    for (int b = 0; b < problem_.kinds(); ++b)
      swap_terms_[(row_ + a) * row_ + b] = 2 * pair_[a][b] - pair_[a][a] - pair_[b][b];
    swap_terms_[a * row_ + a] = swap_terms_[(row_ + a) * row_ + a] = INT32_MIN;  // the worths then sum to 0
  }
  most_beside_ = area.most_places();
  alone_.resize((places() + 1) * row_);
  beside_.assign(free.size() * most_beside_, places() * row_);
  touching_.reserve(beside_.size() / 2);
  touches_.resize(free.size() * (free.size() + 1));
  for (size_t place = 0; place < free.size(); ++place) {
    const Cell cell = free[place];
    int32_t* const alone = &alone_[place * row_];
    for (int kind = 0; kind < problem_.kinds(); ++kind)
      alone[kind] = scorings[kind].base + area.edges(cell) * scorings[kind].likes[kEdge];
    size_t slot = place * most_beside_;
    for (const Cell other : area.cells(cell)) {
      if (kinds_[other] != kFree) {
        for (int kind = 0; kind < problem_.kinds(); ++kind) alone[kind] += pair_[kinds_[other]][kind];
        continue;
      }
      const size_t other_place = std::ranges::lower_bound(free, other) - free.begin();
      beside_[slot++] = other_place * row_;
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

int64_t Layout::total_of_pairs(std::span<const Column> columns) const {
  constexpr uint64_t kEachByte = UINT64_MAX / 255;
  using DealSet = std::array<uint64_t, kBatch / 64>;    // a bit for each deal, in an order of their own
  std::vector<DealSet> holding(columns.size() * row_);  // by place and kind
  for (size_t place = 0; place < columns.size(); ++place) {
    std::array<DealSet, 3> planes{};  // by bit of the kind
    for (size_t shift = 0; shift < 8; ++shift) {
      DealSet bytes;
      std::memcpy(bytes.data(), &columns[place][shift * sizeof bytes], sizeof bytes);
      for (size_t bit = 0; bit < planes.size(); ++bit) {
        for (size_t word = 0; word < bytes.size(); ++word)
          planes[bit][word] |= (bytes[word] >> bit & kEachByte) << shift;
      }
    }
    for (int kind = 0; kind < problem_.kinds(); ++kind) {
      const auto where = [&](int bit, size_t word) {
        return planes[bit][word] ^ ((uint64_t{1} & kind >> bit) - 1);
      };
      for (size_t word = 0; word < planes[0].size(); ++word)
        holding[place * row_ + kind][word] = where(0, word) & where(1, word) & where(2, word);
    }
  }

  // Counts bits by bytes, in a loop that the compiler vectorises. No byte passes 8 * 16.
  const auto in_both = [](const DealSet& one, const DealSet& other) {
    constexpr uint64_t kEachPair = UINT64_MAX / 65'535;
    uint64_t bytes = 0;
    for (size_t word = 0; word < one.size(); ++word) {
      uint64_t bits = one[word] & other[word];
      bits -= bits >> 1 & 0x55 * kEachByte;
      bits = (bits & 0x33 * kEachByte) + (bits >> 2 & 0x33 * kEachByte);
      bytes += (bits + (bits >> 4)) & 0x0F * kEachByte;
    }
    return static_cast<int64_t>(((bytes & 255 * kEachPair) + (bytes >> 8 & 255 * kEachPair)) * kEachPair >>
                                48);
  };
  int64_t total = 0;
  for (size_t entry = 0; entry < holding.size(); ++entry) {
    if (alone_[entry] != 0) total += alone_[entry] * in_both(holding[entry], holding[entry]);
  }
  for (const auto& [one, other] : touching_) {
    for (int a = 0; a < problem_.kinds(); ++a) {
      for (int b = 0; b < problem_.kinds(); ++b) {
        if (pair_[a][b] != 0)
          total += pair_[a][b] * in_both(holding[one * row_ + a], holding[other * row_ + b]);
      }
    }
  }
  return total;
}

void Layout::deal(std::span<const Kind> cards) {
  auto bench = std::ranges::copy(cards, held_.begin()).out;
  for (int kind = 0; kind < problem_.kinds() && problem_.long_hand; ++kind) {
    bench = std::fill_n(bench, problem_.stock[kind] - std::ranges::count(cards, kind), kind);
  }
  if (!pairs_only_) {
    score_ = score_of(cards);
    return;
  }
  clear();
  for (int at = 0; at < free_cells(); ++at) {
    kinds_[problem_.free_cells[at]] = cards[at];
    place(at, cards[at]);
  }
}

void Layout::clear() {
  worth_ = alone_;
  score_ = fixed_score_;
}

size_t Layout::make_first(std::span<const Swap> swaps, int32_t least_gain) {
  if (!pairs_only_) {
    return std::ranges::find_if(swaps,
                                [&](Swap swap) { return swap_if(swap.first, swap.second, least_gain); }) -
           swaps.begin();
  }
  const Kind* const held = held_.data();
  const int32_t* const worths = worth_.data();
  const int32_t* const terms = swap_terms_.data();
  const size_t row = row_;
  for (const Swap& swap : swaps) {
    const Kind a = held[swap.first];
    const Kind b = held[swap.second];
    const int32_t* const first = worths + swap.first * row;
    const int32_t* const second = worths + swap.second * row;
    const int32_t gain = first[b] - first[a] + second[a] - second[b] + terms[swap.table + a * row + b];
    if (gain < least_gain) continue;
    replace(swap.first, a, b);
    replace(swap.second, b, a);
    exchange(swap.first, swap.second);
    score_ += gain;
    return &swap - swaps.data();
  }
  return swaps.size();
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
