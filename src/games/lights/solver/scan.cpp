#include "games/lights/solver/scan.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <functional>
#include <mutex>

#include "kernels/lights/residues.h"
#include "kernels/lights/walsh.h"

namespace levelmill::lights {
namespace {

static_assert(kMaxCells <= INT16_MAX, "a Walsh-Hadamard height is a sum of one sign for each press");

constexpr size_t kTableRows = 256;
constexpr uint64_t kWorkPerSlice = uint64_t{1} << 19;

// The lightest words among some, by their index in the basis.
struct Best {
  int weight = INT_MAX;
  uint64_t count = 0;
  uint64_t first = 0;

  void merge(const Best& other) {
    if (other.weight < weight) {
      *this = other;
    } else if (other.weight == weight) {
      count += other.count;
      first = std::min(first, other.first);
    }
  }
};

using ScanBlocks = std::function<Best(uint64_t first, uint64_t count)>;

void scan(const QuietBasis& basis, uint64_t blocks, uint64_t work, const ScanBlocks& scan_blocks,
          Lightest& found, Budget& budget) {
  Best best;
  bool complete = true;
  if (work <= kWorkPerSlice) {
    best = scan_blocks(0, blocks);
    budget.spend(work);
  } else {
    std::mutex mutex;
    const auto scan_slice = [&](uint64_t first, uint64_t count) {
      const Best part = scan_blocks(first, count);
      const std::scoped_lock lock(mutex);
      best.merge(part);
    };
    const std::function<bool()> enough = [&] { return best.weight < found.floor; };
    complete = scan_in_slices(blocks, work, budget, scan_slice, found.floor > 0 ? enough : nullptr);
  }
  assert(!complete || best.weight <= found.weight);
  if (best.weight > found.weight) return;
  basis.add_combination(best.first, 0, found.word);
  found.weight = best.weight;
  found.count = best.count;
  found.counted = complete;
}

int walsh_block_bits(size_t nullity) {
  int bits = kernels::kWalshBlockBits[0];
  for (const int larger : kernels::kWalshBlockBits) {
    if (static_cast<size_t>(larger) <= nullity) bits = larger;
  }
  return bits;
}

}  // namespace

bool scan_in_slices(uint64_t blocks, uint64_t work, Budget& budget,
                    const std::function<void(uint64_t first, uint64_t count)>& scan_slice,
                    const std::function<bool()>& enough) {
  constexpr uint64_t kSlicesPerRound = 128;
  const uint64_t work_per_block = work / blocks;
  const uint64_t slice = std::max<uint64_t>(kWorkPerSlice / work_per_block, 1);
  const uint64_t round = enough ? kSlicesPerRound * slice : blocks;
  std::atomic<bool> complete = true;
  for (uint64_t start = 0; start < blocks && complete; start += round) {
    if (start > 0 && enough()) return false;
    const uint64_t end = std::min(start + round, blocks);
    std::atomic<uint64_t> next = start;
    const auto take_slices = [&](int /*worker*/) {
      for (uint64_t first = 0; complete && (first = next.fetch_add(slice)) < end;) {
        const uint64_t count = std::min(slice, end - first);
        if (budget.spend(count * work_per_block)) {
          scan_slice(first, count);
        } else {
          complete = false;
        }
      }
    };
    // Isolated, so that a thread that waits here takes on no other level while this one's clock runs.
    tbb::this_task_arena::isolate(
        [&] { tbb::parallel_for(0, tbb::this_task_arena::max_concurrency(), take_slices); });
  }
  return complete;
}

CosetEnumeration::CosetEnumeration(const QuietBasis& basis) : basis_(basis) {
  const size_t width = kernels::padded_width(basis.length);
  table_.resize(width);
  for (; tabled_ < basis.patterns.size() && rows_ * basis.patterns[tabled_].radix <= kTableRows; ++tabled_) {
    const QuietPattern& pattern = basis.patterns[tabled_];
    table_.resize(rows_ * pattern.radix * width);
    for (size_t row = rows_; row < rows_ * pattern.radix; ++row) {
      std::copy_n(&table_[(row - rows_) * width], width, &table_[row * width]);
      kernels::add_multiple(std::span(table_).subspan(row * width, width), pattern.presses, 1, basis.modulus);
    }
    rows_ *= pattern.radix;
  }
}

uint64_t CosetEnumeration::work(const QuietBasis& basis) {
  return capped_product(basis.size(), 2 + basis.length / (2 * kernels::kResidueBlock));
}

void CosetEnumeration::search(Lightest& found, Budget& budget) const {
  const auto scan_blocks = [&](uint64_t first, uint64_t count) {
    Best best;
    std::array<uint16_t, kTableRows> weights;
    Digits base;
    for (uint64_t block = first; block < first + count; ++block) {
      base = found.word;
      basis_.add_combination(block, tabled_, base);
      kernels::weigh_sums(base, table_, basis_.modulus, std::span(weights).first(rows_));
      for (size_t row = 0; row < rows_; ++row) best.merge({weights[row], 1, block * rows_ + row});
    }
    return best;
  };
  scan(basis_, basis_.size() / rows_, work(basis_), std::ref(scan_blocks), found, budget);
}

WalshTransform::WalshTransform(const QuietBasis& basis) : basis_(basis) {
  std::vector<uint64_t> by_position(basis.length);
  for (size_t i = 0; i < basis.patterns.size(); ++i) {
    for (size_t at = 0; at < basis.length; ++at)
      by_position[at] |= uint64_t{basis.patterns[i].presses[at]} << i;
  }
  signatures_ = by_position;
  std::ranges::sort(signatures_);
  signatures_.erase(std::unique(signatures_.begin(), signatures_.end()), signatures_.end());
  for (const uint64_t signature : by_position) {
    term_of_.push_back(
        static_cast<uint16_t>(std::ranges::lower_bound(signatures_, signature) - signatures_.begin()));
  }
}

uint64_t WalshTransform::work(const QuietBasis& basis) {
  const size_t nullity = basis.patterns.size();
  if (basis.modulus != 2 || nullity >= 63) return kOutOfReach;
  const int bits = walsh_block_bits(nullity);
  return capped_product(std::max<uint64_t>(uint64_t{1} << nullity >> bits, 1),
                        (uint64_t{1} << bits) / 5 + basis.length);
}

void WalshTransform::search(Lightest& found, Budget& budget) const {
  std::vector<kernels::WalshTerm> terms(signatures_.size());
  for (size_t i = 0; i < terms.size(); ++i) terms[i].signature = signatures_[i];
  for (size_t at = 0; at < basis_.length; ++at) terms[term_of_[at]].amount += 1 - 2 * found.word[at];
  std::erase_if(terms, [](const kernels::WalshTerm& term) { return term.amount == 0; });

  const auto nullity = static_cast<int>(basis_.patterns.size());
  const int bits = walsh_block_bits(nullity);
  const auto scan_blocks = [&](uint64_t first, uint64_t count) {
    const kernels::WalshPeak peak = kernels::walsh_peak(terms, bits, first, count);
    // A block larger than the coset holds it several times over.
    return Best{(static_cast<int>(basis_.length) - peak.height) / 2,
                peak.count >> std::max(bits - nullity, 0), peak.first};
  };
  scan(basis_, uint64_t{1} << std::max(nullity - bits, 0), work(basis_), std::ref(scan_blocks), found,
       budget);
}

}  // namespace levelmill::lights
