// The count is cells! times the coefficient of x^cells in the product, over the kinds, of the sum of x^m / m!
// for m up to the stock. It is worked out modulo several primes, since large numbers would take seconds on a
// large board, and put together by the Chinese remainder theorem.
#include "games/cards/layout_count.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>
#include <vector>

namespace levelmill::cards {
namespace {

// Primes lie between 2^25 and 2^26. So they are above any number of cells, and 4,096 products fit 64 bits.
constexpr int kPrimeBits = 25;

const std::vector<uint32_t>& large_primes() {
  constexpr size_t kPrimes = 256;  // 1,024 cells of 33 kinds need 6 bits each
  static const std::vector<uint32_t> primes = [] {
    std::vector<uint32_t> found;
    for (uint32_t odd = (1 << kPrimeBits) + 1; found.size() < kPrimes; odd += 2) {
      uint32_t divisor = 3;
      while (divisor * divisor <= odd && odd % divisor != 0) divisor += 2;
      if (divisor * divisor > odd) found.push_back(odd);
    }
    return found;
  }();
  return primes;
}

uint64_t inverse_modulo(uint64_t value, uint64_t prime) {
  uint64_t inverse = 1;
  for (uint64_t power = prime - 2; power > 0; power /= 2, value = value * value % prime) {
    if (power % 2 == 1) inverse = inverse * value % prime;
  }
  return inverse;
}

// The sum of a[i] * b[i], in blocks that the compiler vectorises.
uint64_t dot_product(const uint32_t* a, const uint32_t* b, int size) {
  constexpr int kBlock = 8;
  std::array<uint64_t, kBlock> sums{};
  int done = 0;
  for (; done + kBlock <= size; done += kBlock) {
    for (int i = 0; i < kBlock; ++i) sums[i] += uint64_t{a[done + i]} * b[done + i];
  }
  for (; done < size; ++done) sums[0] += uint64_t{a[done]} * b[done];
  return std::accumulate(sums.begin(), sums.end(), uint64_t{0});
}

// The coefficients up to x^cells of Q = P^kinds, where P is the sum for a stock of `cards`. Entry i of
// `inverses` is 1 / (cells - i)!.
std::vector<uint32_t> power_modulo(int cards, uint64_t kinds, const std::vector<uint32_t>& inverses,
                                   uint64_t prime) {
  const int cells = static_cast<int>(inverses.size()) - 1;
  std::vector<uint32_t> power(cells + 1);
  power[0] = 1;
  uint64_t factorial = 1;  // of n - 1
  for (int n = 1; n <= cells; factorial = factorial * n++ % prime) {
    // From P Q' = kinds P' Q, with p_k = 1 / k!:  n q_n = the sum over k >= 1 of ((kinds + 1) k - n) p_k q_(n
    // - k). With no limit on the stock, Q is e^(kinds x).
    uint64_t sum = kinds * power[n - 1];
    if (cards < cells) {
      const int terms = std::min(n, cards);
      const uint64_t with_k = dot_product(&power[n - terms], &inverses[cells - terms + 1], terms) % prime;
      const uint64_t without = dot_product(&power[n - terms], &inverses[cells - terms], terms) % prime;
      sum = (kinds + 1) * with_k + n * (prime - without);
    }
    power[n] = sum % prime * factorial % prime * inverses[cells - n] % prime;
  }
  return power;
}

uint64_t count_modulo(std::span<const int> stock, int cells, uint64_t prime) {
  uint64_t factorial = 1;
  for (int n = 2; n <= cells; ++n) factorial = factorial * n % prime;
  std::vector<uint32_t> inverses(cells + 1);
  inverses[0] = inverse_modulo(factorial, prime);
  for (int i = 1; i <= cells; ++i)
    inverses[i] = inverses[i - 1] * static_cast<uint64_t>(cells - i + 1) % prime;

  // The kinds of one stock are taken at once: those with the most cards together.
  const auto cards_in_group = [&](int cards) {
    return cards * static_cast<int>(std::ranges::count(stock, cards));
  };
  const int grouped = std::ranges::max(stock, {}, cards_in_group);
  std::vector<uint32_t> product = power_modulo(grouped, std::ranges::count(stock, grouped), inverses, prime);
  int to_come = std::accumulate(stock.begin(), stock.end(), 0) - cards_in_group(grouped);
  int highest = std::min(cells, cards_in_group(grouped));
  for (const int cards : stock) {
    if (cards == grouped) continue;
    to_come -= cards;
    const int before = std::exchange(highest, std::min(cells, highest + cards));
    // Lower powers can no longer reach x^cells.
    for (int n = highest; n >= std::max(0, cells - to_come); --n) {
      const int first = std::max(0, n - cards);
      product[n] =
          dot_product(&product[first], &inverses[cells - n + first], std::min(n, before) - first + 1) % prime;
    }
  }
  return product[cells] * factorial % prime;
}

// Most levels are small enough for this. With under 2^56 layouts and 56 cells, no product passes 2^64.
uint64_t count_in_one_word(std::span<const int> stock, int cells) {
  std::vector<uint64_t> ways(cells + 1, 0);  // by how many cells the kinds so far fill
  ways[0] = 1;
  for (const int cards : stock) {
    for (int filled = cells; filled >= 0; --filled) {
      uint64_t choices = ways[filled];
      for (int more = 1; more <= std::min(cards, cells - filled) && choices != 0; ++more) {
        choices = choices * (cells - filled - more + 1) / more;
        ways[filled + more] += choices;
      }
    }
  }
  return ways[cells];
}

}  // namespace

Count count_layouts(std::span<const int> stock, int cells) {
  const size_t bits = cells * std::bit_width(stock.size());  // the count is below 2^bits
  if (bits <= 56) return count_in_one_word(stock, cells);
  // Garner's algorithm: digit i counts the product of the primes before it.
  const std::span<const uint32_t> primes = std::span(large_primes()).first(bits / kPrimeBits + 1);
  std::vector<uint64_t> digits;
  for (const uint64_t prime : primes) {
    uint64_t known = 0;
    uint64_t unit = 1;
    for (size_t i = 0; i < digits.size(); ++i) {
      known = (known + digits[i] * unit) % prime;
      unit = unit * primes[i] % prime;
    }
    digits.push_back((count_modulo(stock, cells, prime) + prime - known) * inverse_modulo(unit, prime) %
                     prime);
  }
  Count count;
  for (size_t i = digits.size(); i-- > 0;) count = count * primes[i] + digits[i];
  return count;
}

}  // namespace levelmill::cards
