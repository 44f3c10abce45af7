// The greedy player on one two-state board of up to 64 cells, one bit a cell.
#pragma once

#include <cstdint>
#include <span>

namespace levelmill::kernels {

// Press i changes the cells of footprints[i]. Its gain is those of them that are wrong, less the rest.
int count_gaining(std::span<const uint64_t> footprints, uint64_t wrong, int gain);

struct GreedyRun {
  uint64_t wrong = 0;
  uint64_t pressed = 0;  // an odd number of times
};

// One sweep for each of `gains`, pressing whatever gains that much.
GreedyRun run_greedily(std::span<const uint64_t> footprints, uint64_t wrong, std::span<const int> gains,
                       bool backwards);

}  // namespace levelmill::kernels
