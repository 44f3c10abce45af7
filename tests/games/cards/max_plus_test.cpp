#include "kernels/cards/max_plus.h"

#include "tests/games/cards/support.h"

namespace levelmill::kernels {
namespace {

size_t power(size_t base, int exponent) { return exponent == 0 ? 1 : base * power(base, exponent - 1); }

TEST(MaxPlus, EqualsItsDefinitionAndWritesOnlyItsBlocks) {
  constexpr int16_t kUntouched = 12345;
  test::on_every_target([&] {
    Random random(1);
    const auto values = [&](size_t count) {
      std::vector<int16_t> drawn(count);
      for (int16_t& value : drawn) value = static_cast<int16_t>(random.between(-2000, 2000));
      return drawn;
    };
    for (int round = 0; round < 200; ++round) {
      const size_t symbols = random.pick(std::array{2, 3, 4, 5, 7, 17});
      int digits = random.between(0, 12);
      while (power(symbols, digits) > 20'000) --digits;
      const size_t size = power(symbols, digits);
      size_t block = power(symbols, random.between(0, digits));
      while (block < std::min<size_t>(16, size)) block *= symbols;
      const size_t repeat = power(symbols, random.between(0, digits));
      const size_t stride = size / repeat;
      const std::vector<int16_t> inner = values(symbols * block);
      const std::vector<int16_t> bias = values(symbols);
      const std::vector<int16_t> next = values(symbols * stride + kMaxPlusPadding);
      std::vector<int16_t> outer = values(size / block * symbols);
      for (size_t i = symbols; i < outer.size() && round % 2 == 0; ++i) outer[i] = outer[i - symbols];

      const size_t first = random.below(size / block);
      const size_t last = first + 1 + random.below(size / block - first);
      std::vector<int16_t> out(size + kMaxPlusPadding, kUntouched);
      max_plus(plan_max_plus(symbols, block, repeat, stride, inner, outer), bias, next, out, first, last);
      for (size_t j = 0; j < size; ++j) {
        int best = INT32_MIN;
        for (size_t s = 0; s < symbols; ++s) {
          best = std::max(best, next[s * stride + j / repeat] + inner[s * block + j % block] +
                                    outer[j / block * symbols + s] + bias[s]);
        }
        ASSERT_EQ(out[j], j / block >= first && j / block < last ? best : kUntouched)
            << symbols << " " << block << " " << repeat << " " << j;
      }
    }
  });
}

}  // namespace
}  // namespace levelmill::kernels
