#include "games/lights/solver/lines.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <mutex>

#include "games/lights/solver/scan.h"
#include "kernels/lights/residues.h"

namespace levelmill::lights {
namespace {

constexpr size_t kMostLines = 256;
constexpr size_t kMostSyndromes = 256;
constexpr size_t kMostOuterPatterns = 41;

// Adds `amount` to the first `count` digits.
void add_to_each(uint8_t* digits, size_t count, int amount, int modulus) {
  for (size_t i = 0; i < count; ++i) {
    const int sum = digits[i] + amount;
    digits[i] = static_cast<uint8_t>(sum < modulus ? sum : sum - modulus);
  }
}

// Not inlined, so that the compiler keeps the promise of no overlap, and vectorises it.
template <size_t kCount>
[[gnu::noinline]] void lower_to_sums(uint16_t* __restrict least, const uint16_t* __restrict a,
                                     const uint16_t* __restrict b) {
  for (size_t i = 0; i < kCount; ++i) least[i] = std::min(least[i], static_cast<uint16_t>(a[i] + b[i]));
}

}  // namespace

LineSweep::LineSweep(const QuietBasis& basis, std::span<const Place> places)
    : LineSweep(basis, places, &Place::row) {
  if (LineSweep columns(basis, places, &Place::column); columns.work_ < work_) *this = std::move(columns);
}

LineSweep::LineSweep(const QuietBasis& basis, std::span<const Place> places, int Place::* coordinate)
    : outer_{basis.modulus, 0, {}} {
  std::map<int, std::vector<size_t>> by_line;
  for (size_t position = 0; position < basis.length; ++position)
    by_line[places[position].*coordinate].push_back(position);
  if (by_line.size() > kMostLines || basis.patterns.size() > by_line.size() + kMostOuterPatterns) return;
  for (auto& [line, positions] : by_line) {
    const size_t width = kernels::padded_width(positions.size());
    lines_.push_back({std::move(positions), outer_.length});
    outer_.length += width;
  }
  if (!number_syndromes(split(basis))) return;
  const size_t modulus = basis.modulus;
  const uint64_t weighing = (modulus - 1) * (lines_.size() + outer_.length / kernels::kResidueBlock);
  work_ = capped_product(std::max<uint64_t>(outer_.size(), kLanes),
                         1 + weighing + lines_.size() * syndromes_ * modulus / 4);
}

// The columns are how each position differs from the first of its line, and then those firsts. The rows that
// lead in the second group span the inner patterns.
Echelon LineSweep::split(const QuietBasis& basis) {
  const int modulus = basis.modulus;
  const size_t differences = basis.length - lines_.size();
  Echelon echelon(basis.length, modulus);
  for (const QuietPattern& pattern : basis.patterns) {
    Digits row = echelon.blank_row();
    for (size_t line = 0, column = 0; line < lines_.size(); ++line) {
      const std::span positions(lines_[line].positions);
      const uint8_t first = row[differences + line] = pattern.presses[positions.front()];
      for (const size_t position : positions.subspan(1))
        row[column++] = (pattern.presses[position] + modulus - first) % modulus;
    }
    echelon.insert(std::move(row));
  }

  Echelon inner(lines_.size(), modulus);
  for (size_t lead = 0; lead < basis.length; ++lead) {
    const std::span<const uint8_t> row = echelon.row(lead);
    if (row.empty()) continue;
    if (lead >= differences) {
      Digits amounts = inner.blank_row();
      std::copy_n(&row[differences], lines_.size(), amounts.begin());
      inner.insert(std::move(amounts));
      continue;
    }
    Digits laid(outer_.length);
    for (size_t line = 0, column = 0; line < lines_.size(); ++line) {
      const auto& [positions, start] = lines_[line];
      for (size_t i = 1; i < positions.size(); ++i) laid[start + i] = row[column++];
      add_to_each(&laid[start], positions.size(), row[differences + line], modulus);
    }
    outer_.patterns.push_back({std::move(laid), echelon.radix(lead)});
  }
  return inner;
}

// A list of amounts reduces, by inner patterns, to exactly one whose entries are under each column's divisor.
// Those entries are the digits of its syndrome.
bool LineSweep::number_syndromes(const Echelon& inner) {
  const int modulus = outer_.modulus;
  const auto divisor = [&](size_t line) { return static_cast<size_t>(modulus / inner.radix(line)); };
  for (size_t line = 0; line < lines_.size(); ++line) {
    syndromes_ *= divisor(line);
    if (syndromes_ > kMostSyndromes) return false;
  }
  for (size_t raised = 0; raised < lines_.size(); ++raised) {
    for (size_t syndrome = 0; syndrome < syndromes_; ++syndrome) {
      Digits amounts = inner.blank_row();
      for (size_t line = 0, rest = syndrome; rest != 0; rest /= divisor(line++))
        amounts[line] = rest % divisor(line);
      add_to_each(&amounts[raised], 1, 1, modulus);
      size_t next = 0;
      for (size_t line = 0, place = 1; line < lines_.size(); place *= divisor(line++)) {
        if (const auto excess = static_cast<int>(amounts[line] / divisor(line)); excess != 0)
          kernels::add_multiple(amounts, inner.row(line), modulus - excess, modulus);
        next += amounts[line] * place;
      }
      steps_.push_back(static_cast<uint8_t>(next));
    }
  }
  return true;
}

std::vector<Digits> LineSweep::tabulate(size_t rows) const {
  std::vector<Digits> tables(lines_.size());
  for (size_t row = 0; row < rows; ++row) {
    Digits word(outer_.length);
    outer_.add_combination(row, 0, word);
    for (size_t line = 0; line < lines_.size(); ++line) {
      const uint8_t* first = &word[lines_[line].start];
      tables[line].insert(tables[line].end(), first,
                          first + kernels::padded_width(lines_[line].positions.size()));
    }
  }
  return tables;
}

void LineSweep::weigh_lanes(const Digits& base, std::span<const Digits> tables,
                            std::span<uint16_t> least) const {
  using Lanes = std::array<uint16_t, kLanes>;
  const int modulus = outer_.modulus;
  std::vector<Lanes> costs(syndromes_), next_costs(syndromes_), weights(modulus);
  std::array<bool, kMostSyndromes> reached{true};
  Digits part;
  for (size_t line = 0; line < lines_.size(); ++line) {
    const size_t count = lines_[line].positions.size();
    const uint8_t* first = &base[lines_[line].start];
    part.assign(first, first + kernels::padded_width(count));
    // Over all the amounts, each position takes each value once. That gives the last weight.
    Lanes last;
    last.fill(static_cast<uint16_t>(count * modulus * (modulus - 1) / 2));
    for (int amount = 0; amount + 1 < modulus; ++amount) {
      if (amount > 0) add_to_each(part.data(), count, 1, modulus);
      kernels::weigh_sums(part, tables[line], modulus, std::span(weights[amount]).first(least.size()));
      for (size_t lane = 0; lane < kLanes; ++lane) last[lane] -= weights[amount][lane];
    }
    weights.back() = last;

    std::array<bool, kMostSyndromes> next_reached{};
    for (size_t from = 0; from < syndromes_; ++from) {
      for (size_t amount = 0, to = from; reached[from] && amount < weights.size();
           ++amount, to = step(line, to)) {
        if (!std::exchange(next_reached[to], true)) next_costs[to].fill(UINT16_MAX);
        lower_to_sums<kLanes>(next_costs[to].data(), costs[from].data(), weights[amount].data());
      }
    }
    reached = next_reached;
    costs.swap(next_costs);
  }
  std::copy_n(costs[0].begin(), least.size(), least.begin());
}

LineSweep::Optimum LineSweep::lightest(Digits word) const {
  constexpr int kUnreachable = INT32_MAX / 2;
  const int modulus = outer_.modulus;
  std::vector<std::array<int, kMaxStates>> weights(lines_.size());
  // By line and syndrome: the least weight from there on that ends at syndrome 0.
  std::vector<int> to_go((lines_.size() + 1) * syndromes_, kUnreachable);
  to_go[lines_.size() * syndromes_] = 0;
  // Calls visit(amount, next syndrome, the least weight that way).
  const auto for_each_amount = [&](size_t line, size_t syndrome, auto visit) {
    for (int amount = 0; amount < modulus; ++amount, syndrome = step(line, syndrome))
      visit(amount, syndrome, weights[line][amount] + to_go[(line + 1) * syndromes_ + syndrome]);
  };
  for (size_t line = lines_.size(); line-- > 0;) {
    const std::span digits(&word[lines_[line].start], lines_[line].positions.size());
    for (int amount = 0; amount < modulus; ++amount) {
      weights[line][amount] = weight_of(digits);
      add_to_each(digits.data(), digits.size(), 1, modulus);
    }
    for (size_t from = 0; from < syndromes_; ++from) {
      int& least = to_go[line * syndromes_ + from];
      for_each_amount(line, from, [&](int, size_t, int weight) { least = std::min(least, weight); });
    }
  }

  std::map<size_t, Count> ways{{0, 1}};
  for (size_t line = 0, followed = 0; line < lines_.size(); ++line) {
    std::map<size_t, Count> next_ways;
    std::pair<int, size_t> chosen;
    for (const auto& way : ways) {
      for_each_amount(line, way.first, [&](int amount, size_t to, int weight) {
        if (weight != to_go[line * syndromes_ + way.first]) return;
        next_ways[to] += way.second;
        if (way.first == followed) chosen = {amount, to};
      });
    }
    add_to_each(&word[lines_[line].start], lines_[line].positions.size(), chosen.first, modulus);
    followed = chosen.second;
    ways = std::move(next_ways);
  }
  return {std::move(word), ways[0]};
}

void LineSweep::search(Lightest& found, Budget& budget) const {
  size_t rows = 1;
  for (const QuietPattern& pattern : outer_.patterns) {
    if (rows * pattern.radix > kLanes) break;
    rows *= pattern.radix;
  }
  const std::vector<Digits> tables = tabulate(rows);
  Digits start(outer_.length);
  for (const Line& line : lines_) {
    for (size_t i = 0; i < line.positions.size(); ++i) start[line.start + i] = found.word[line.positions[i]];
  }
  const auto word_at = [&](uint64_t index) {
    Digits word = start;
    outer_.add_combination(index, 0, word);
    return word;
  };

  std::mutex mutex;
  std::atomic<int> best_weight = found.weight;
  uint64_t best_index = UINT64_MAX;
  Count count;
  const auto record = [&](uint64_t index, int weight) {
    const Count ways = lightest(word_at(index)).count;
    const std::scoped_lock lock(mutex);
    if (weight > best_weight) return;
    const bool tied = weight == best_weight.exchange(weight);
    best_index = tied ? std::min(best_index, index) : index;
    count = tied ? count + ways : ways;
  };
  const auto scan_slice = [&](uint64_t first, uint64_t blocks) {
    std::vector<uint16_t> least(rows);
    for (uint64_t block = first; block < first + blocks; ++block) {
      weigh_lanes(word_at(block * rows), tables, least);
      const int weight = std::ranges::min(least);
      for (size_t row = 0; row < rows && weight <= best_weight; ++row) {
        if (least[row] == weight) record(block * rows + row, weight);
      }
    }
  };
  const std::function<bool()> enough = [&] { return best_weight < found.floor; };
  const bool complete =
      scan_in_slices(outer_.size() / rows, work_, budget, scan_slice, found.floor > 0 ? enough : nullptr);
  if (best_index == UINT64_MAX) return;
  const Digits word = lightest(word_at(best_index)).word;
  for (const Line& line : lines_) {
    for (size_t i = 0; i < line.positions.size(); ++i) found.word[line.positions[i]] = word[line.start + i];
  }
  found.weight = best_weight;
  found.count = std::move(count);
  found.counted = complete;
}

}  // namespace levelmill::lights
