// A node of a trellis while it is built, and the moves that the bound allows from it.
#pragma once

#include <algorithm>
#include <array>

#include "games/cards/solver/pass.h"

namespace levelmill::cards {

struct Node {
  int64_t slack;  // the best score here, less the prices of its cards; in points times Scale::up
  uint32_t window;
  // No path here has used fewer. It keeps out frontiers that hold more of a kind than there are.
  std::array<uint8_t, kMaxKinds> used;
};

// A node that either path reaches.
inline Node either(Node one, const Node other) {
  one.slack = std::max(one.slack, other.slack);
  for (int kind = 0; kind < kMaxKinds; ++kind) one.used[kind] = std::min(one.used[kind], other.used[kind]);
  return one;
}

// One step with one symbol, as it applies to any node.
class Move {
 public:
  // `stock_price` is that of the whole stock, in table units.
  Move(const Pass& pass, size_t index, int symbol, int64_t stock_price)
      : kind_(pass.bound.terms().symbols[symbol].kind),
        stock_(pass.bound.terms().scarce[kind_] && kind_ < kMaxKinds ? pass.bound.terms().stock[kind_]
                                                                     : INT32_MAX),
        top_digit_(symbol * pass.bound.route().steps[index].stride),
        scale_(pass.bound.scale()) {
    static constexpr int16_t kNoBound = 0;
    if (stock_ != INT32_MAX) one_card_[kind_] = 1;
    if (pass.outlook == nullptr) {
      values_ = &kNoBound;
      return;
    }
    const Outlook& outlook = *pass.outlook;
    const int64_t units = stock_price + outlook.offsets[index + 1];
    values_ = pass.bound.layer(outlook, index + 1) + top_digit_;
    window_mask_ = UINT32_MAX;
    price_ = outlook.prices[kind_] * scale_.down;
    least_ = pass.threshold * scale_.up - units * scale_.down;
  }

  // `kept` is the parent's window less the digits that this step drops.
  bool admits(const Node& parent, uint32_t kept, int32_t gain) const {
    const bool promising = slack_after(parent, gain) + values_[kept & window_mask_] * scale_.down >= least_;
    const bool has_card = parent.used[kind_ % kMaxKinds] < stock_;
    return promising & has_card;
  }

  Node child(const Node& parent, uint32_t kept, int32_t gain) const {
    Node node{slack_after(parent, gain), kept + top_digit_, parent.used};
    for (int kind = 0; kind < kMaxKinds; ++kind) node.used[kind] += one_card_[kind];
    return node;
  }

 private:
  int64_t slack_after(const Node& parent, int32_t gain) const {
    return parent.slack + gain * scale_.up - price_;
  }

  Kind kind_;
  int stock_;
  std::array<uint8_t, kMaxKinds> one_card_{};
  uint32_t top_digit_;
  Scale scale_;
  const int16_t* values_;
  uint32_t window_mask_ = 0;
  int64_t price_ = 0;
  int64_t least_ = INT64_MIN;
};

}  // namespace levelmill::cards
