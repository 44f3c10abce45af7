#include "games/cards/solver/hashed_step.h"

#include <algorithm>
#include <bit>

namespace levelmill::cards {
namespace {

constexpr size_t kMostKeyWords = kMaxBoardCells * sizeof(Watchers::State) / sizeof(uint64_t);

void add_count(uint64_t* sum, size_t sum_limbs, const uint64_t* more, size_t more_limbs) {
  if (sum_limbs == 1) {
    *sum = saturating_sum(*sum, *more);
    return;
  }
  __uint128_t carry = 0;
  for (size_t limb = 0; limb < sum_limbs; ++limb, carry >>= 64) {
    carry += __uint128_t{sum[limb]} + (limb < more_limbs ? more[limb] : 0);
    sum[limb] = static_cast<uint64_t>(carry);
  }
}

// The children of one bucket with one symbol, by key.
class Children {
 public:
  Children(const HashedSteps::Job& job, Sink& sink, std::vector<uint32_t>& table, size_t most)
      : job_(job), words_(job.to.words()), sink_(sink), table_(table) {
    const size_t size = std::bit_ceil(most + most / 2 + 1);
    table.assign(size, 0);
    shift_ = 64 - std::countr_zero(size);
  }

  // Keeps the best score for each key, and the ways to it.
  void offer(Head head, const uint64_t* key, const uint64_t* ways, uint32_t parent) {
    const auto [index, is_new] = find(head, key);
    uint64_t* const state = sink_.words + index * words_;
    uint64_t* const count = state + 1 + job_.to.key_words;
    const int32_t held = std::bit_cast<Head>(*state).score;
    if (head.score < held) return;
    if (is_new || head.score > held) {
      *state = std::bit_cast<uint64_t>(head);
      sink_.parents[index] = parent;
      std::fill_n(count, job_.to.limbs, 0);
    }
    add_count(count, job_.to.limbs, ways, job_.from.limbs);
  }

  // Adds a span of counts, which starts at the head's score, to the aligned spans that it overlaps.
  void pour(Head head, const uint64_t* key, const uint64_t* counts) {
    const auto span = static_cast<int32_t>(job_.to.span);
    const int32_t skipped = head.score & (span - 1);
    const auto pour_part = [&](int32_t start, int32_t from, int32_t to, int32_t length) {
      const uint64_t* const source = counts + from * job_.from.limbs;
      if (std::all_of(source, source + length * job_.from.limbs, [](uint64_t word) { return word == 0; }))
        return;
      const size_t index = find({head.window, start}, key).first;
      uint64_t* const target = sink_.words + index * words_ + 1 + job_.to.key_words + to * job_.to.limbs;
      if (job_.to.limbs == 1) {
        for (int32_t i = 0; i < length; ++i) target[i] += source[i];
        return;
      }
      for (int32_t i = 0; i < length; ++i) {
        add_count(target + i * job_.to.limbs, job_.to.limbs, source + i * job_.from.limbs, job_.from.limbs);
      }
    };
    pour_part(head.score - skipped, 0, skipped, span - skipped);
    pour_part(head.score - skipped + span, span - skipped, 0, skipped);
  }

 private:
  // The child's index, and whether it is new, with this head and no ways.
  std::pair<size_t, bool> find(Head head, const uint64_t* key) {
    constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
    const size_t key_words = job_.to.key_words;
    uint64_t hash = job_.histogram ? head.score * kOdd : 0;
    for (size_t w = 0; w < key_words; ++w) hash = (std::rotl(hash, 29) ^ key[w]) * kOdd;
    size_t slot = (hash ^ hash >> 32) * kOdd >> shift_;
    for (; table_[slot] != 0; slot = (slot + 1) & (table_.size() - 1)) {
      const uint64_t* const state = sink_.words + (table_[slot] - 1) * words_;
      uint64_t differs = job_.histogram ? std::bit_cast<Head>(*state).score ^ head.score : 0;
      for (size_t w = 0; w < key_words; ++w) differs |= state[1 + w] ^ key[w];
      if (differs == 0) return {table_[slot] - 1, false};
    }
    uint64_t* const state = sink_.words + sink_.count * words_;
    *state = std::bit_cast<uint64_t>(head);
    for (size_t w = 1; w < words_; ++w) state[w] = w <= key_words ? key[w - 1] : 0;
    table_[slot] = ++sink_.count;
    return {sink_.count - 1, true};
  }

  const HashedSteps::Job& job_;
  size_t words_;
  Sink& sink_;
  std::vector<uint32_t>& table_;
  int shift_;
};

}  // namespace

HashedSteps::HashedSteps(const Bound& bound) : bound_(bound), watchers_(*bound.terms().watchers) {
  const Terms& terms = bound.terms();
  const std::vector<Step>& steps = bound.route().steps;
  size_t most_states = 2;
  for (int unseen = 1; unseen <= kMaxNeighbours; ++unseen)
    most_states = std::max(most_states, watchers_.states(unseen));
  const size_t bits = std::bit_width(most_states - 1);
  slot_mask_ = (uint64_t{1} << bits) - 1;

  std::vector<uint8_t> unseen(terms.seats.size());
  for (const Step& step : steps) {
    for (const uint8_t other : terms.problem.seats[step.seat].neighbours()) ++unseen[other];
  }
  const std::vector<uint8_t> unseen_at_start = unseen;
  std::vector<std::optional<Slot>> slots(terms.seats.size());
  std::vector<Slot> spare;
  size_t made = 0;
  const auto take_slot = [&] {
    if (spare.empty()) {
      spare.push_back(
          {static_cast<uint16_t>(made / (64 / bits)), static_cast<uint16_t>(made % (64 / bits) * bits)});
      key_words_ = made++ / (64 / bits) + 1;
    }
    const Slot slot = spare.back();
    spare.pop_back();
    return slot;
  };
  for (const Step& step : steps) {
    Plan& plan = plans_.emplace_back();
    for (const uint8_t other : terms.problem.seats[step.seat].neighbours()) {
      const bool open = terms.seats[other].open;
      const uint8_t before = unseen[other]--;
      if (open ? !slots[other] : !terms.shares.watched(terms.problem.seats[other].fixed)) continue;
      const bool starts = !slots[other];
      if (starts) slots[other] = take_slot();
      const bool cut =
          std::ranges::any_of(step.cut(), [&](uint8_t earlier) { return steps[earlier].seat == other; });
      plan.witnesses.push_back({other, before, open, cut, starts, *slots[other]});
      if (before == 1) spare.push_back(*slots[other]);
    }
    plan.unseen = unseen_at_start[step.seat];
    plan.stays = unseen[step.seat] > 0;
    if (plan.stays) slots[step.seat] = plan.slot = take_slot();
  }
}

std::optional<int32_t> HashedSteps::advance(size_t step, int symbol, uint64_t* key) const {
  const Terms& terms = bound_.terms();
  const Plan& plan = plans_[step];
  int64_t gain = bound_.alone(step, symbol);
  int unseen = plan.unseen;
  uint64_t own = terms.seats[bound_.route().steps[step].seat].start[symbol];
  for (const Witness& witness : plan.witnesses) {
    uint64_t& word = key[witness.slot.word];
    const uint64_t held = word >> witness.slot.shift & slot_mask_;
    const size_t state = witness.starts ? terms.seats[witness.seat].start[0] : held;
    const Watchers::Move theirs = watchers_.moves(witness.unseen, state)[symbol];
    if (theirs.regret == Watchers::kForbidden) return std::nullopt;
    gain -= theirs.regret;
    word ^= (held ^ theirs.next) << witness.slot.shift;
    if (!witness.open) continue;
    const uint8_t other = watchers_.owner(witness.unseen, state);
    const Watchers::Move ours = watchers_.moves(unseen--, own)[other];
    if (ours.regret == Watchers::kForbidden) return std::nullopt;
    own = ours.next;
    gain += (witness.cut ? bound_.cut_pair(other, symbol) : terms.pair[other][symbol]) - ours.regret;
  }
  if (plan.stays) key[plan.slot.word] |= own << plan.slot.shift;
  return static_cast<int32_t>(gain);
}

bool HashedSteps::expand(const Job& job, Bucket bucket, const Cutoff& cutoff, Sink& sink,
                         std::vector<uint32_t>& table, Budget& budget) const {
  constexpr uint32_t kCheckEvery = 1 << 14;
  const Step& step = bound_.route().steps[job.step];
  const Divisor by_repeat(step.repeat);
  const Scale scale = bound_.scale();
  const size_t words = job.from.words();
  Children children(job, sink, table, states_in(bucket) * (job.to.span > 1 ? 2 : 1));
  std::array<uint64_t, kMostKeyWords> key;
  for (const Piece& piece : bucket) {
    for (uint32_t i = 0; i < piece.count; ++i) {
      if (i % kCheckEvery == kCheckEvery - 1 && budget.ended()) return false;
      const uint64_t* const state = piece.words + i * words;
      key[0] = state[1];
      for (size_t w = 1; w < key_words_; ++w) key[w] = state[1 + w];
      const std::optional<int32_t> gain = advance(job.step, job.symbol, key.data());
      if (!gain) continue;
      const auto parent = std::bit_cast<Head>(*state);
      const uint32_t kept = by_repeat.divide(parent.window);
      const Head head{kept + job.symbol * step.stride, parent.score + *gain};
      if (job.histogram) {
        children.pour(head, key.data(), state + 1 + key_words_);
      } else if (cutoff.admits(kept, head.score, scale)) {
        children.offer(head, key.data(), state + 1 + key_words_, piece.first + i);
      }
    }
  }
  return true;
}

}  // namespace levelmill::cards
