#include "games/cards/solver/hands.h"

#include <algorithm>
#include <bit>

namespace levelmill::cards {
namespace {

constexpr uint64_t kPastAll = UINT64_MAX;

int field_bits(const Terms& terms, size_t kind) {
  return terms.scarce[kind] ? static_cast<int>(std::bit_width<unsigned>(terms.stock[kind])) : 0;
}

}  // namespace

bool Hands::fit(const Terms& terms) {
  int bits = 0;
  for (size_t kind = 0; kind < terms.stock.size(); ++kind) bits += field_bits(terms, kind);
  return bits < 64;
}

Hands::Hands(const Terms& terms, const Fan* fan) : terms_(terms), fan_(fan), hands_(1), used_{1} {
  int shift = 0;
  for (size_t kind = 0; kind < terms.stock.size(); shift += field_bits(terms, kind++)) {
    if (!terms.scarce[kind]) continue;
    one_[kind] = uint64_t{1} << shift;
    field_[kind] = (one_[kind] << field_bits(terms, kind)) - one_[kind];
    hands_[0].code += terms.stock[kind] * one_[kind];
  }
}

void Hands::price_hands() {
  if (prices_.empty()) return prices_.push_back(fan_->price_of_stock());
  older_prices_.swap(prices_);
  if (prices_.size() < hands_.size()) prices_.resize(hands_.size());
  for (size_t hand = 0; hand < hands_.size(); ++hand) {
    if (used_[hand] == 0) continue;
    kernels::Lanes lanes = older_prices_[hands_[hand].from];
    const kernels::Lanes& price = fan_->price(hands_[hand].kind);
    for (size_t lane = 0; lane < kernels::kLanes; ++lane) lanes.at[lane] -= price.at[lane];
    prices_[hand] = lanes;
  }
}

void Hands::advance() {
  if (fan_ != nullptr) price_hands();
  const size_t symbols = terms_.symbols.size();
  before_count_ = hands_.size();
  after_.assign(symbols * before_count_, kNone);

  // Taking one card keeps the codes in order, so each symbol gives a sorted run, and the runs are merged.
  if (moves_.size() < symbols * (before_count_ + 1)) moves_.resize(symbols * (before_count_ + 1));
  std::array<const Hand*, kMaxSymbols> runs;
  Hand* move = moves_.data();
  uint64_t least = kPastAll;
  for (size_t symbol = 0; symbol < symbols; ++symbol) {
    const Kind kind = terms_.symbols[symbol].kind;
    runs[symbol] = move;
    for (uint32_t hand = 0; hand < before_count_; ++hand) {
      *move = {hands_[hand].code - one_[kind], hand, kind};
      const bool has_card = (hands_[hand].code & field_[kind]) >= one_[kind];
      move += has_card ? used_[hand] : 0;
    }
    *move++ = {kPastAll};
    least = std::min(least, runs[symbol]->code);
  }
  hands_.clear();
  while (least != kPastAll) {
    const uint64_t code = std::exchange(least, kPastAll);
    const Hand* taken = nullptr;
    uint32_t unwanted = 0;
    for (size_t symbol = 0; symbol < symbols; ++symbol) {
      const bool leads_here = runs[symbol]->code == code;
      *(leads_here ? &after_[symbol * before_count_ + runs[symbol]->from] : &unwanted) = hands_.size();
      taken = leads_here ? runs[symbol] : taken;
      runs[symbol] += leads_here ? 1 : 0;
      least = std::min(least, runs[symbol]->code);
    }
    hands_.push_back(*taken);
  }
  used_.assign(hands_.size(), 0);
}

}  // namespace levelmill::cards
