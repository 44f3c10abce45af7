#include "games/lights/solver/trellis.h"

#include <algorithm>
#include <cassert>
#include <memory>
#include <ranges>

#include "kernels/lights/residues.h"

namespace levelmill::lights {
namespace {

using Step = kernels::TrellisStep;

constexpr size_t kMostStates = size_t{1} << 26;
constexpr size_t kMostCosts = size_t{1} << 32;
constexpr uint64_t kWorkPerSweep = uint64_t{1} << 19;

uint64_t work_of(const Step& step) { return 15 + step.states / 8; }

// Calls visit(input state) for each cheapest way in which a closing step reaches `state`.
template <class Visit>
void for_cheapest_inputs(const Step& step, std::span<const uint16_t> costs, size_t state, Visit visit) {
  // In 32 bits, which hold any state, division is far quicker.
  const size_t low = static_cast<uint32_t>(state) % static_cast<uint32_t>(step.stride);
  size_t input = (state - low) * step.radix + low;
  uint16_t cheapest = UINT16_MAX;
  for (size_t value = 0; value < step.radix; ++value)
    cheapest = std::min(cheapest, costs[step.at + input + value * step.stride]);
  for (size_t value = 0; value < step.radix; ++value, input += step.stride) {
    if (costs[step.at + input] == cheapest) visit(input);
  }
}

// What each combination of the patterns presses at `position`, the first pattern's factor changing fastest.
// symbols[0] is 0 already.
void write_symbols(std::span<const QuietPattern* const> patterns, size_t position, int modulus,
                   uint8_t* symbols) {
  size_t place = 1;
  for (const QuietPattern* pattern : patterns) {
    const int presses = pattern->presses[position];
    const size_t end = place * pattern->radix;
    for (size_t i = place; i < end; ++i) {
      const int sum = symbols[i - place] + presses;
      symbols[i] = static_cast<uint8_t>(sum < modulus ? sum : sum - modulus);
    }
    place = end;
  }
}

// A word's weight at the positions that some pattern presses.
int charged_weight(std::span<const Step> steps, const Digits& word) {
  int weight = 0;
  for (const Step& step : steps) weight += step.kind == Step::Kind::charge ? word[step.position] : 0;
  return weight;
}

// Room for a sweep's costs. Fresh pages take longer to get than to sweep, so where proofs come in long runs,
// each thread keeps its room for the next.
class CostRoom {
 public:
  std::span<uint16_t> take(size_t size) {
    if (size > size_) {
      *this = {};
      costs_ = std::make_unique_for_overwrite<uint16_t[]>(size);
      size_ = size;
    }
    return {costs_.get(), size};
  }

 private:
  std::unique_ptr<uint16_t[]> costs_;
  size_t size_ = 0;
};

bool add_to(uint64_t& sum, uint64_t more) { return !__builtin_add_overflow(sum, more, &sum); }
bool add_to(Count& sum, const Count& more) {
  sum += more;
  return true;
}

}  // namespace

Trellis::Trellis(const QuietBasis& basis) : basis_(basis) {
  std::vector<const QuietPattern*> open;  // the state's digits, the lowest first
  size_t at = 0;
  size_t states = 1;
  auto next = basis.patterns.begin();
  for (size_t position = 0; position < basis.length; ++position) {
    if (next != basis.patterns.end() && next->first == position) {
      steps_.push_back(
          {.kind = Step::Kind::open, .radix = static_cast<uint8_t>(next->radix), .at = at, .states = states});
      states *= next->radix;
      open.push_back(&*next++);
    }
    if (states > kMostStates || at > kMostCosts) {
      work_ = kOutOfReach;
      return;
    }
    if (std::ranges::none_of(open,
                             [&](const QuietPattern* pattern) { return pattern->presses[position] != 0; }))
      continue;
    add_charge(open, position, at, states);
    size_t stride = 1;
    for (auto digit = open.begin(); digit != open.end();) {
      const auto radix = static_cast<uint8_t>((*digit)->radix);
      if ((*digit)->last != position) {
        stride *= radix;
        ++digit;
        continue;
      }
      steps_.push_back(
          {.kind = Step::Kind::close, .radix = radix, .stride = stride, .at = at, .states = states});
      at += states;
      states /= radix;
      digit = open.erase(digit);
    }
  }
  assert(open.empty() && states == 1);
  costs_size_ = at + 1 + kernels::kTrellisSlack;
  symbols_size_ += kernels::kTrellisSlack;
  for (const Step& step : steps_) work_ += work_of(step);
}

void Trellis::add_charge(Patterns open, size_t position, size_t at, size_t states) {
  constexpr size_t kFewestLows = 256;
  size_t low_digits = 0;
  size_t lows = 1;
  while (low_digits < open.size() && (lows < kFewestLows || lows * lows < states))
    lows *= open[low_digits++]->radix;
  steps_.push_back({.kind = Step::Kind::charge,
                    .position = static_cast<uint16_t>(position),
                    .first_symbol = static_cast<uint32_t>(symbols_size_),
                    .stride = lows,
                    .at = at,
                    .states = states});
  symbols_size_ += lows + states / lows;
}

Trellis::Symbols::Symbols(const Trellis& trellis) : bytes(trellis.symbols_size_) {
  const int modulus = trellis.basis_.modulus;
  std::vector<const QuietPattern*> open;
  auto next = trellis.basis_.patterns.begin();
  for (const Step& step : trellis.steps_) {
    if (step.kind == Step::Kind::open) open.push_back(&*next++);
    if (step.kind != Step::Kind::charge) continue;
    std::erase_if(open, [&](const QuietPattern* pattern) { return pattern->last < step.position; });
    size_t low_digits = 0;
    for (size_t lows = 1; lows < step.stride;) lows *= open[low_digits++]->radix;
    uint8_t* lows = &bytes[step.first_symbol];
    write_symbols(Patterns(open).first(low_digits), step.position, modulus, lows);
    write_symbols(Patterns(open).subspan(low_digits), step.position, modulus, lows + step.stride);
  }
}

std::vector<int> Trellis::trace(std::span<const uint16_t> costs) const {
  std::vector<int> factors(basis_.patterns.size());
  auto factor = factors.rbegin();
  size_t state = 0;
  for (const Step& step : std::views::reverse(steps_)) {
    if (step.kind == Step::Kind::close) {
      for_cheapest_inputs(step, costs, state, [&](size_t input) { state = input; });
    } else if (step.kind == Step::Kind::open) {
      *factor = static_cast<int>(static_cast<uint32_t>(state) / static_cast<uint32_t>(step.states));
      state -= *factor++ * step.states;
    }
  }
  return factors;
}

template <class Number>
bool Trellis::count_paths(std::span<const uint16_t> costs, Budget& budget, uint64_t spare_bytes,
                          Count& count) const {
  constexpr size_t kManyStates = 256;
  using Ways = std::pair<size_t, Number>;  // a state on a lightest word, and the ways on from it
  // Two lists, each with room to double. A large Count keeps its words apart.
  constexpr size_t kBytesPerState = 4 * sizeof(Ways) + (std::is_same_v<Number, Count> ? 128 : 0);
  constexpr size_t kUsualStates = 32;
  std::vector<Ways> ways;
  std::vector<Ways> earlier;
  ways.reserve(kUsualStates);
  earlier.reserve(kUsualStates);
  ways.emplace_back(0, Number{1});
  for (const Step& step : std::views::reverse(steps_)) {
    if (step.kind == Step::Kind::charge) continue;
    if (ways.size() > kManyStates && budget.ended()) return false;
    earlier.clear();
    if (step.kind == Step::Kind::close) {
      for (const Ways& way : ways) {
        for_cheapest_inputs(step, costs, way.first,
                            [&](size_t input) { earlier.emplace_back(input, way.second); });
        if (earlier.size() > kManyStates && earlier.size() * kBytesPerState > spare_bytes) return false;
      }
    } else {
      for (Ways& way : ways)
        way.first = static_cast<uint32_t>(way.first) % static_cast<uint32_t>(step.states);
      std::ranges::sort(ways, {}, &Ways::first);
      for (Ways& way : ways) {
        if (earlier.empty() || earlier.back().first != way.first) {
          earlier.push_back(std::move(way));
        } else if (!add_to(earlier.back().second, way.second)) {
          return false;
        }
      }
    }
    ways.swap(earlier);
  }
  count = ways.front().second;
  return true;
}

void Trellis::search(Lightest& found, Budget& budget, uint64_t spare_bytes) const {
  assert(work_ < kOutOfReach);
  const std::span<const uint8_t> symbols = symbols_.get(*this).bytes;
  thread_local CostRoom kept;
  CostRoom own;
  // Only the proofs of a generator or a rating have a limit of work.
  const bool in_long_run = budget.limits().work != UINT64_MAX;
  if (!in_long_run) kept = {};
  const std::span costs = (in_long_run ? kept : own).take(costs_size_);
  costs[0] = 0;
  for (std::span rest(steps_); !rest.empty();) {
    const bool at_once = work_ <= kWorkPerSweep;
    size_t count = at_once ? rest.size() : 0;
    uint64_t work = at_once ? work_ : 0;
    while (count < rest.size() && work < kWorkPerSweep) work += work_of(rest[count++]);
    if (!budget.spend(work) && !at_once) return;
    kernels::sweep_trellis({rest.first(count), symbols, basis_.modulus}, found.word, costs);
    rest = rest.subspan(count);
  }
  if (!found.wants_word && !found.wants_count) {
    found.weight = found.bound = weight_of(found.word) - charged_weight(steps_, found.word) +
                                 costs[costs_size_ - kernels::kTrellisSlack - 1];
    return;
  }
  const std::vector<int> factors = trace(costs);
  for (size_t i = 0; i < factors.size(); ++i) {
    kernels::add_multiple(found.word, basis_.patterns[i].presses, factors[i], basis_.modulus);
  }
  found.weight = found.bound = weight_of(found.word);
  assert(charged_weight(steps_, found.word) == costs[costs_size_ - kernels::kTrellisSlack - 1]);
  found.count = 1;
  if (!found.wants_count) return;
  found.counted = count_paths<uint64_t>(costs, budget, spare_bytes, found.count) ||
                  count_paths<Count>(costs, budget, spare_bytes, found.count);
}

}  // namespace levelmill::lights
