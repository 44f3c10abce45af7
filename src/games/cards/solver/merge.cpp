#include "games/cards/solver/merge.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "base/key_hash.h"
#include "base/multiword.h"

namespace levelmill::cards {
namespace {

using kernels::Edge;
using kernels::Lanes;
using kernels::StateHead;
using kernels::StateList;

constexpr Lanes kNoPrices{};

StateHead head_of(const uint64_t* state) { return std::bit_cast<StateHead>(*state); }

class Merger {
 public:
  Merger(const MergeStep& step, size_t inputs, Scratch& scratch)
      : step_(step),
        admit_(kernels::admit_states()),
        scale_(step.sets != nullptr ? step.sets->scale() : kernels::LaneScale{0}),
        prices_(step.sets != nullptr ? step.hands.prices() : &kNoPrices),
        priced_(step.sets != nullptr ? UINT32_MAX : 0),
        words_(scratch.words.room_for((inputs * step.children_each() + 1) * step.to.words())),
        parents_(scratch.numbers.room_for(2 * inputs + 1)),
        places_(parents_ + inputs + 1),
        slots_(scratch.slots),
        spans_(scratch.spans) {
    std::fill_n(words_, step.to.words(), 0);
    if (!step.histogram) slots_.assign(step.hands.count(), 0);
  }

  Merged run(uint32_t first, uint32_t last) {
    Kind kind = 0;
    for (uint32_t node = first; node < last; ++node) {
      while (node >= step_.layer.by_kind[kind + 1]) ++kind;
      node_start_ = end_;
      top_ = kernels::kDeadLane;
      step_.histogram ? pour_node(node, kind) : merge_node(node, kind);
      step_.after[node] = {nullptr, end_ - node_start_, top_};
    }
    // Into memory of the exact size.
    const size_t words = step_.to.words();
    Merged merged{end_ - 1, 0, std::make_unique_for_overwrite<uint64_t[]>((end_ - 1) * words)};
    std::copy_n(words_ + words, merged.count * words, merged.words.get());
    uint64_t top_limbs = 0;
    for (const uint64_t* state = words_ + words; state != words_ + end_ * words; state += words) {
      step_.hands.use(head_of(state).hand);
      for (size_t top = step_.to.limbs; top < words; top += step_.to.limbs) top_limbs |= state[top];
    }
    merged.top_limbs = top_limbs;
    if (!step_.histogram) {
      merged.parents = std::make_unique_for_overwrite<uint32_t[]>(merged.count);
      std::copy_n(parents_ + 1, merged.count, merged.parents.get());
    }
    const uint64_t* next = merged.words.get();
    for (StateList& list : step_.after.subspan(first, last - first))
      list.words = std::exchange(next, next + list.size * words);
    return merged;
  }

 private:
  // Keeps the best score for each hand, and the ways to it.
  void merge_node(uint32_t node, Kind kind) {
    const MultiplierSets* const sets = step_.sets;
    Lanes rest;
    if (sets != nullptr) {
      rest = sets->values(step_.index + 1)[node];
      if (rest.at[0] == kernels::kDeadLane) return;
      const Lanes& price = sets->price(kind);
      for (size_t lane = 0; lane < kernels::kLanes; ++lane) rest.at[lane] -= price.at[lane];
    }
    uint32_t first_parent = 0;
    for (const Edge edge : step_.layer.edges_into(node)) {
      const StateList states = step_.before[edge.from];
      if (states.size == 0) continue;
      size_t count = states.size;
      if (sets == nullptr) {
        std::iota(places_, places_ + count, 0);
      } else if (states.top + scale_(edge.gain) + rest.at[0] < 0) {
        count = 0;
      } else {
        count = admit_(states, step_.from.words(), edge.gain, scale_, prices_, rest, places_);
      }
      const Offer offer{
          states.words, {places_, count}, step_.hands.after(kind).data(), edge.gain, first_parent};
      if (count > 0) step_.to.limbs == 1 ? take_narrow(offer) : take_wide(offer);
      first_parent += states.size;
    }
    if (sets != nullptr) top_ -= sets->price(kind).at[0];
  }

  // The admitted states of one edge.
  struct Offer {
    const uint64_t* words;
    std::span<const uint32_t> places;
    const uint32_t* hand_after;
    int32_t gain;
    uint32_t first_parent;
  };

  // What lane 0 gives a state and its hand, but for the price of the step's card.
  int32_t worth(int32_t score, uint32_t hand_before) const {
    return scale_(score) + prices_[hand_before & priced_].at[0];
  }

  // take_wide() for counts of one word, with no branch on the data, which would be a toss-up. Masks of all
  // ones or all zeros stand for its conditions, and state 0, which has no ways, takes the stores that it
  // skips:
  //
  //   the hand at this node   rival      slot      ways                parent
  //   new                     state 0    the end   the offer's         the offer's
  //   held with less          its state  the same  the offer's         the offer's
  //   held with the same      its state  the same  the sum of the two  stored in state 0
  //   held with more          its state  the same  the rival's         stored in state 0
  void take_narrow(const Offer& offer) {
    uint64_t* const words = words_;
    uint32_t* const slots = slots_.data();
    uint32_t* const parents = parents_;
    const uint32_t node_start = node_start_;
    uint32_t end = end_;
    int32_t top = top_;
    for (const uint32_t place : offer.places) {
      const StateHead parent = head_of(offer.words + 2 * place);
      const uint32_t hand = offer.hand_after[parent.hand];
      if (hand == Hands::kNone) continue;
      const int32_t score = parent.score + offer.gain;
      top = std::max(top, worth(score, parent.hand));
      const uint32_t known = -static_cast<uint32_t>(slots[hand] >= node_start);  // a mask
      const uint32_t rival = slots[hand] & known;
      const int32_t rival_score =
          static_cast<int32_t>((head_of(words + 2 * rival).score & known) | (INT32_MIN & ~known));
      const uint64_t ways = (offer.words[2 * place + 1] & -static_cast<uint64_t>(score >= rival_score)) +
                            (words[2 * rival + 1] & -static_cast<uint64_t>(score <= rival_score));
      const uint32_t slot = rival | (end & ~known);
      end += known + 1;
      slots[hand] = slot;
      words[2 * slot] = std::bit_cast<uint64_t>(StateHead{hand, std::max(score, rival_score)});
      words[2 * slot + 1] = ways;
      parents[slot & -static_cast<uint32_t>(score > rival_score)] = offer.first_parent + place;
    }
    end_ = end;
    top_ = top;
  }

  // Each offered state starts, replaces or adds to the node's state with the same hand.
  void take_wide(const Offer& offer) {
    for (const uint32_t place : offer.places) {
      const uint64_t* const parent = offer.words + place * step_.from.words();
      const StateHead head{offer.hand_after[head_of(parent).hand], head_of(parent).score + offer.gain};
      if (head.hand == Hands::kNone) continue;
      top_ = std::max(top_, worth(head.score, head_of(parent).hand));
      const bool is_new = slots_[head.hand] < node_start_;
      if (is_new) slots_[head.hand] = end_++;
      uint64_t* const state = &words_[slots_[head.hand] * step_.to.words()];
      if (is_new || head.score > head_of(state).score) {
        start_state(state, head);
        parents_[slots_[head.hand]] = offer.first_parent + place;
      }
      if (head.score == head_of(state).score)
        add_words({state + 1, step_.to.limbs}, {parent + 1, step_.from.limbs});
    }
  }

  void start_state(uint64_t* state, StateHead head) const {
    *state = std::bit_cast<uint64_t>(head);
    std::fill(state + 1, state + step_.to.words(), 0);
  }

  // For a histogram: adds each span of counts to the two aligned spans that it overlaps.
  void pour_node(uint32_t node, Kind kind) {
    size_t inputs = 0;
    for (const Edge edge : step_.layer.edges_into(node)) inputs += step_.before[edge.from].size;
    spans_.reset(inputs * step_.children_each());
    const auto span = static_cast<int32_t>(step_.to.span);
    for (const Edge edge : step_.layer.edges_into(node)) {
      const StateList states = step_.before[edge.from];
      for (size_t place = 0; place < states.size; ++place) {
        const uint64_t* const parent = states.words + place * step_.from.words();
        const uint32_t hand = step_.hands.after(kind)[head_of(parent).hand];
        if (hand == Hands::kNone) continue;
        const int32_t score = head_of(parent).score + edge.gain;
        const int32_t skipped = score & (span - 1);
        pour({hand, score - skipped}, skipped, parent + 1, span - skipped);
        pour({hand, score - skipped + span}, 0, parent + 1 + (span - skipped) * step_.from.limbs, skipped);
      }
    }
  }

  void pour(StateHead head, size_t offset, const uint64_t* counts, size_t length) {
    const size_t limbs = step_.to.limbs;
    if (std::all_of(counts, counts + length * step_.from.limbs, [](uint64_t word) { return word == 0; }))
      return;
    const auto key = std::bit_cast<uint64_t>(head);
    const uint32_t state = spans_.find_or_add(
        hash_words(&key, 1), end_, [&](uint32_t known) { return words_[known * step_.to.words()] == key; });
    if (state == end_) start_state(&words_[end_++ * step_.to.words()], head);
    uint64_t* const sums = &words_[state * step_.to.words() + 1 + offset * limbs];
    if (limbs == 1) {
      for (size_t i = 0; i < length; ++i) sums[i] += counts[i];
    } else {
      for (size_t i = 0; i < length; ++i)
        add_words({sums + i * limbs, limbs}, {counts + i * step_.from.limbs, step_.from.limbs});
    }
  }

  const MergeStep& step_;
  kernels::AdmitStates admit_;
  const kernels::LaneScale scale_;
  const Lanes* const prices_;
  const uint32_t priced_;  // a mask on hands, so that without multiplier sets all have kNoPrices
  uint64_t* words_;        // states count from 1
  uint32_t* parents_;
  uint32_t* places_;
  std::vector<uint32_t>& slots_;  // the latest state with each hand
  IndexTable& spans_;             // in a histogram: the node's states, by hand and score
  uint32_t node_start_ = 1;
  uint32_t end_ = 1;
  int32_t top_ = 0;
};

}  // namespace

Merged merge_nodes(const MergeStep& step, uint32_t first, uint32_t last, size_t inputs, Scratch& scratch) {
  return Merger(step, inputs, scratch).run(first, last);
}

}  // namespace levelmill::cards
