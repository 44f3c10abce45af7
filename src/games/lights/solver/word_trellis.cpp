#include "games/lights/solver/word_trellis.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

#include "games/lights/words.h"

namespace levelmill::lights {
namespace {

using LaneCharges = std::array<std::array<uint8_t, sizeof(ByteLanes)>, 2>;

// By the lane slots that make a press, and then by whether all else makes it: what each lane pays.
constexpr auto kLaneCharges = [] {
  std::array<LaneCharges, sizeof(ByteLanes)> table{};
  for (size_t slots = 0; slots < table.size(); ++slots) {
    for (size_t lane = 0; lane < sizeof(ByteLanes); ++lane) {
      table[slots][0][lane] = count_ones(slots & lane) % 2;
      table[slots][1][lane] = 1 - table[slots][0][lane];
    }
  }
  return table;
}();

ByteLanes cheaper(ByteLanes a, ByteLanes b) { return a < b ? a : b; }

// Swaps the lanes that differ only in the slot.
template <int Slot>
ByteLanes across(ByteLanes costs) {
  using Pairs = uint16_t __attribute__((vector_size(16)));
  using Fours = uint32_t __attribute__((vector_size(16)));
  const auto pairs = std::bit_cast<Pairs>(costs);
  const auto fours = std::bit_cast<Fours>(costs);
  if (Slot == 0) return std::bit_cast<ByteLanes>(pairs << 8 | pairs >> 8);
  if (Slot == 1) return std::bit_cast<ByteLanes>(fours << 16 | fours >> 16);
  if (Slot == 2) return std::bit_cast<ByteLanes>(__builtin_shufflevector(fours, fours, 1, 0, 3, 2));
  return std::bit_cast<ByteLanes>(__builtin_shufflevector(fours, fours, 2, 3, 0, 1));
}

template <int Slot>
void charge_and_close(std::span<ByteLanes> costs, const LaneCharges& charges, uint64_t odd) {
  for (ByteLanes& cost : costs) {
    const ByteLanes charged = cost + load_bytes(charges[odd & 1].data());
    cost = cheaper(charged, across<Slot>(charged));
    odd >>= 1;
  }
}

// The same for a slot that tells apart vectors that lie `stride` apart.
void charge_and_close(std::span<ByteLanes> costs, const LaneCharges& charges, uint64_t odd, size_t stride) {
  for (size_t low = 0; low < costs.size(); low = ((low | stride) + 1) & ~stride) {
    const size_t high = low | stride;
    costs[low] = costs[high] = cheaper(costs[low] + load_bytes(charges[odd >> low & 1].data()),
                                       costs[high] + load_bytes(charges[odd >> high & 1].data()));
  }
}

void charge_only(std::span<ByteLanes> costs, const LaneCharges& charges, uint64_t odd) {
  for (ByteLanes& cost : costs) {
    cost += load_bytes(charges[odd & 1].data());
    odd >>= 1;
  }
}

}  // namespace

WordTrellis::WordTrellis(const QuietBasis& basis) {
  if (basis.modulus == 2 && basis.length <= 64) steps_ = plan(basis);
}

std::vector<WordTrellis::Step> WordTrellis::plan(const QuietBasis& basis) {
  std::vector<Step> steps(basis.length);
  std::array<const QuietPattern*, kMostSlots> open{};
  auto next = basis.patterns.begin();
  for (size_t position = 0; position < basis.length; ++position) {
    if (next != basis.patterns.end() && next->first == position) {
      const auto slot = static_cast<size_t>(std::ranges::find(open, nullptr) - open.begin());
      if (slot == open.size()) return {};
      open[slot] = &*next++;
    }
    Step& step = steps[position];
    for (int slot = 0; slot < kMostSlots; ++slot) {
      const bool presses = open[slot] != nullptr && open[slot]->presses[position] != 0;
      if (slot < kLaneSlots) {
        step.lane_slots |= (presses ? 1 : 0) << slot;
      } else {
        const int below = 1 << (slot - kLaneSlots);
        step.odd_vectors |= (step.odd_vectors ^ (presses ? (uint64_t{1} << below) - 1 : 0)) << below;
        if (open[slot] != nullptr) step.vectors = static_cast<uint8_t>(2 * below);
      }
      if (open[slot] == nullptr || open[slot]->last != position) continue;
      assert(step.closes == kNoSlot);  // over a field, no two patterns of a shortened basis end together
      step.closes = static_cast<uint8_t>(slot);
      open[slot] = nullptr;
    }
  }
  return steps;
}

// A cost counts presses, so it is at most 64.
int WordTrellis::lightest(uint64_t word) const {
  ByteLanes room[1 << (kMostSlots - kLaneSlots)];
  room[0] = ByteLanes{};
  size_t vectors = 1;
  for (const Step& step : steps_) {
    // A pattern takes the lowest free slot, which may lie just above those in use.
    for (; vectors < step.vectors; vectors *= 2) std::copy_n(room, vectors, room + vectors);
    vectors = step.vectors;
    const std::span<ByteLanes> costs(room, vectors);
    const LaneCharges& charges = kLaneCharges[step.lane_slots];
    const uint64_t odd = step.odd_vectors ^ (0 - (word & 1));
    word >>= 1;
    switch (step.closes) {
      case kNoSlot:
        charge_only(costs, charges, odd);
        break;
      case 0:
        charge_and_close<0>(costs, charges, odd);
        break;
      case 1:
        charge_and_close<1>(costs, charges, odd);
        break;
      case 2:
        charge_and_close<2>(costs, charges, odd);
        break;
      case 3:
        charge_and_close<3>(costs, charges, odd);
        break;
      default:
        charge_and_close(costs, charges, odd, size_t{1} << (step.closes - kLaneSlots));
    }
  }
  return room[0][0];
}

}  // namespace levelmill::lights
