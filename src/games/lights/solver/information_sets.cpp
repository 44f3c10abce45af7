#include "games/lights/solver/information_sets.h"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "games/lights/solver/echelon.h"
#include "kernels/lights/residues.h"

namespace levelmill::lights {
namespace {

constexpr uint64_t kWorkPerReport = uint64_t{1} << 17;
constexpr int kMostDescents = 8;
// The sets of a basis this small, in positions and in bytes, are found whatever the time limit.
constexpr size_t kPromptLength = 2048;
constexpr size_t kPromptBytes = size_t{1} << 19;
constexpr size_t kVectorOverhead = 40;                // in bytes, with the allocator's
constexpr size_t kMostUnseenBytes = size_t{1} << 24;  // over all the sets

// A stride that visits every position, far from the last: neighbours seldom make an information set.
size_t scattering_stride(size_t length) {
  size_t stride = length * 5 / 13 + 1;
  while (std::gcd(stride, length) != 1) ++stride;
  return stride;
}

// Rows that make all the quiet patterns, whatever is done to them here.
class Generators {
 public:
  explicit Generators(const QuietBasis& basis) : basis_(basis) {
    for (const QuietPattern& pattern : basis.patterns) rows_.push_back(pattern.presses);
  }

  const std::vector<Digits>& rows() const { return rows_; }

  // Makes row `index` 1 at `position` and every other row 0, where the rows from `index` on can make a 1
  // there.
  bool pivot(size_t index, size_t position) {
    const int modulus = basis_.modulus;
    const auto divisor = [&](size_t row) { return std::gcd(rows_[row][position], modulus); };
    for (size_t other = index + 1; other < rows_.size() && divisor(index) != 1; ++other) {
      if (std::gcd(divisor(index), divisor(other)) != 1) {
        if (divisor(other) < divisor(index)) std::swap(rows_[index], rows_[other]);
        continue;
      }
      while (divisor(index) != 1) kernels::add_multiple(rows_[index], rows_[other], 1, modulus);
    }
    if (divisor(index) != 1) return false;
    scale(rows_[index], factor_for(rows_[index][position], 1, modulus), modulus);
    for (size_t other = 0; other < rows_.size(); ++other) {
      const int entry = rows_[other][position];
      if (other != index && entry != 0)
        kernels::add_multiple(rows_[other], rows_[index], modulus - entry, modulus);
    }
    return true;
  }

  // Every sum of the rows from `first` on; none where there are more than `most`.
  std::vector<Digits> sums_from(size_t first, size_t most, MemoryCounter& memory) const {
    Echelon echelon(basis_.length, basis_.modulus);
    for (const Digits& row : std::span(rows_).subspan(first)) echelon.insert(row);
    size_t count = 1;
    for (size_t column = 0; column < basis_.length; ++column) {
      count *= echelon.radix(column);
      if (count > most) return {};
    }
    memory.add(count * (kernels::padded_width(basis_.length) + kVectorOverhead));
    std::vector<Digits> sums{echelon.blank_row()};
    sums.reserve(count);
    for (size_t column = 0; column < basis_.length; ++column) {
      const size_t before = sums.size();

      while (sums.size() < before * echelon.radix(column)) {
        Digits sum = sums[sums.size() - before];
        kernels::add_multiple(sum, echelon.row(column), 1, basis_.modulus);
        sums.push_back(std::move(sum));
      }
    }
    return sums;
  }

 private:
  const QuietBasis& basis_;
  std::vector<Digits> rows_;
};

}  // namespace

InformationSets::InformationSets(const QuietBasis& basis, Budget& budget, uint64_t memory_bytes)
    : basis_(basis), memory_(memory_bytes) {
  const size_t rows = basis.patterns.size();
  const size_t width = kernels::padded_width(basis.length);
  const bool slow = basis.length > kPromptLength || rows * basis.length > kPromptBytes;
  memory_.add(rows * width);
  Generators generators(basis);
  std::vector<bool> taken(basis.length);
  const size_t stride = scattering_stride(basis.length);
  while (true) {
    Set set;
    for (size_t i = 0; i < basis.length && set.positions.size() < rows; ++i) {
      const size_t position = i * stride % basis.length;
      if (taken[position]) continue;
      if (slow && budget.ended()) throw OutOfBudget{};
      if (!generators.pivot(set.positions.size(), position)) continue;
      set.positions.push_back(position);
      taken[position] = true;
    }
    if (set.positions.size() < (empty() ? 1 : sets_.front().positions.size())) return;
    set.unseen = generators.sums_from(set.positions.size(),
                                      kMostUnseenBytes / basis.length / (basis.length / set.positions.size()),
                                      memory_);
    if (set.unseen.empty()) return;
    memory_.add((set.positions.size() + 1) * width);  // its rows, and a search's word that is 0 on it
    set.rows.reserve(set.positions.size() * width);
    for (const Digits& row : std::span(generators.rows()).first(set.positions.size()))
      set.rows.insert(set.rows.end(), row.begin(), row.end());
    sets_.push_back(std::move(set));
  }
}

class InformationSets::Search {
 public:
  Search(const InformationSets& owner, Lightest& found, Effort effort, Budget& budget)
      : sets_(owner.sets_),
        modulus_(owner.basis_.modulus),
        width_(found.word.size()),
        found_(found),
        effort_(effort),
        budget_(budget),
        weights_(owner.basis_.patterns.size()) {}

  void run() {
    int untried = 0;  // what any word weighs that has not been tried
    std::vector<Digits> bases;
    for (size_t tries = 0; !found_.counted; ++tries) {
      round_ = static_cast<int>(tries / sets_.size());
      set_ = tries % sets_.size();
      if (round_ == 0) bases.push_back(zero_on_set());
      if (!try_set(bases[set_])) break;
      const bool set_is_spent = round_ == static_cast<int>(set_size()) * (modulus_ - 1);
      found_.counted = ++untried > found_.weight || set_is_spent;
    }
    budget_.spend(unreported_);
    found_.bound = std::max(found_.bound, std::min(untried, found_.weight));
    found_.count = std::max<uint64_t>(count_, 1);
  }

 private:
  static int weight_on(const Set& set, const Digits& word) {
    int weight = 0;
    for (const size_t position : set.positions) weight += word[position];
    return weight;
  }

  size_t set_size() const { return sets_[set_].positions.size(); }

  std::span<const uint8_t> row(size_t index) const {
    return std::span(sets_[set_].rows).subspan(index * width_, width_);
  }

  uint64_t row_work() const { return 2 + width_ / (2 * kernels::kResidueBlock); }

  // Each try of a set raises the bound by one, and the search ends when that passes the lightest weight.
  uint64_t work_to_finish() const {
    uint64_t work = 0;
    // An estimate, which takes every set for the first. No proof rests on it.
    const size_t size = sets_.front().positions.size();
    // In one try: the ways to choose `round` rows, with repeats where there are over two states.
    uint64_t words = 1;
    for (size_t round = 0, tries = found_.weight + 1; tries > 0 && work < kOutOfReach; ++round) {
      const size_t sets = std::min(tries, sets_.size());
      work += capped_product(words, sets * sets_.front().unseen.size() * row_work());
      tries -= sets;
      words = words * (modulus_ == 2 ? size - std::min(round, size) : size + round) / (round + 1);
    }
    return work;
  }

  bool spend(size_t rows) {
    const uint64_t work = 20 + rows * row_work();
    spent_ += work;
    unreported_ += work;
    if (spent_ > effort_.allowance && work_to_finish() <= effort_.reach) effort_.allowance = UINT64_MAX;
    return spent_ <= effort_.allowance &&
           (unreported_ < kWorkPerReport || budget_.spend(std::exchange(unreported_, 0)));
  }

  Digits zero_on_set() {
    Digits word = found_.word;
    for (size_t i = 0; i < set_size(); ++i) {
      const int entry = word[sets_[set_].positions[i]];
      if (entry != 0) kernels::add_multiple(word, row(i), modulus_ - entry, modulus_);
    }
    spend(set_size());
    return word;
  }

  // Tries every word that weighs round_ on the set. False where the effort or the budget ends first.
  bool try_set(const Digits& base) {
    words_.resize(round_ + 1);
    for (const Digits& pattern : sets_[set_].unseen) {
      words_[0] = base;
      kernels::add_multiple(words_[0], pattern, 1, modulus_);
      if (round_ == 0) consider(words_[0], weight_of(words_[0]));
      if (!(round_ == 0 ? spend(8) : extend(0, 0, 0))) return false;
    }
    return true;
  }

  // A word comes up once for each set. It counts on the first set where it is lightest, which is tried first.
  void consider(const Digits& word, int weight) {
    assert(weight == weight_of(word) && weight_on(sets_[set_], word) == round_);
    if (weight > found_.weight) return;
    if (weight < found_.weight) {
      found_.word = word;
      found_.weight = weight;
      count_ = 0;
    }
    for (size_t other = 0; other < sets_.size(); ++other) {
      const int on_other = weight_on(sets_[other], word);
      if (on_other < round_ || (on_other == round_ && other < set_)) return;
    }
    ++count_;
  }

  // words_[depth] holds `depth` rows, the last `repeats` of them row `last`. Adds rows from there on.
  bool extend(int depth, size_t last, int repeats) {
    const size_t from = last + (repeats == modulus_ - 1 ? 1 : 0);
    const bool final_row = depth + 1 == round_;
    const size_t size = set_size();
    if (!spend(size - from)) return false;
    if (final_row) {
      kernels::weigh_sums(words_[depth], std::span(sets_[set_].rows).subspan(from * width_), modulus_,
                          std::span(weights_).subspan(from, size - from));
    }
    for (size_t index = from; index < size; ++index) {
      if (final_row && weights_[index] > found_.weight) continue;
      words_[depth + 1] = words_[depth];
      kernels::add_multiple(words_[depth + 1], row(index), 1, modulus_);
      if (final_row) {
        consider(words_[depth + 1], weights_[index]);
      } else if (!extend(depth + 1, index, index == last ? repeats + 1 : 1)) {
        return false;
      }
    }
    return true;
  }

  const std::vector<Set>& sets_;
  int modulus_;
  size_t width_;
  Lightest& found_;
  Effort effort_;
  Budget& budget_;

  int round_ = 0;  // the weight on the set
  size_t set_ = 0;
  uint64_t count_ = 0;
  uint64_t spent_ = 0;
  uint64_t unreported_ = 0;
  std::vector<Digits> words_;
  std::vector<uint16_t> weights_;
};

size_t InformationSets::least_cells() const {
  const auto sees_all = [](const Set& set) { return set.unseen.size() == 1; };
  return std::max<size_t>(std::ranges::count_if(sets_, sees_all), 1);
}

void InformationSets::search(Lightest& found, Effort effort, Budget& budget) const {
  if (!empty()) Search(*this, found, effort, budget).run();
}

void descend(const QuietBasis& basis, Lightest& found) {
  for (int pass = 0, before = INT32_MAX; pass < kMostDescents && found.weight < before; ++pass) {
    before = found.weight;
    for (const QuietPattern& pattern : basis.patterns) {
      Digits word = found.word;
      for (int factor = 1; factor < basis.modulus; ++factor) {
        uint16_t weight = 0;
        kernels::weigh_sums(word, pattern.presses, basis.modulus, {&weight, 1});
        kernels::add_multiple(word, pattern.presses, 1, basis.modulus);
        if (weight >= found.weight) continue;
        found.word = word;
        found.weight = weight;
      }
    }
  }
}

}  // namespace levelmill::lights
