// Each kernel against plain code. The trellis and the tiles are held against the other solvers and against
// Level.
#include <bit>
#include <set>

#include "games/lights/bit_digits.h"
#include "games/lights/generator/scramble.h"
#include "games/lights/solver/word_solver.h"
#include "kernels/lights/draws.h"
#include "kernels/lights/greedy_word.h"
#include "kernels/lights/lighten.h"
#include "kernels/lights/residues.h"
#include "kernels/lights/walsh.h"
#include "tests/games/lights/support.h"

namespace levelmill::lights {
namespace {

Digits random_digits(Random& random, size_t count, int modulus) {
  Digits digits(count);
  for (uint8_t& digit : digits) digit = random.below(modulus);
  return digits;
}

TEST(LightsKernels, DrawsTheSetsThatTheSamplerDoes) {
  test::on_every_target([] {
    const std::vector<int> lengths{1, 2, 8, 9, 17, 49, 64, 70};
    for (const Cell cells : {1, 9, 49, 64}) {
      CellLists moves;
      for (Cell cell = 0; cell < cells; ++cell) moves.add({&cell, 1});
      std::vector<uint64_t> seeds(lengths.size() * kernels::kDrawsPerLength);
      std::vector<uint64_t> words(seeds.size());
      Random(cells).fill(seeds);
      kernels::draw_sets(cells, lengths, seeds, words);
      Random random(cells);
      for (size_t i = 0; i < lengths.size(); ++i) {
        const MoveSampler::Words plain = MoveSampler(moves, 1).draw_words(lengths[i], random);
        for (size_t j = 0; j < plain.size(); ++j) ASSERT_EQ(words[i + j * lengths.size()], plain[j]);
      }
    }
  });
}

TEST(LightsKernels, PacksDigitsAsOneByOne) {
  Random random(3);
  for (size_t cells = 1; cells < 70; ++cells) {
    for (const int width : {1, 2}) {
      const Digits digits = random_digits(random, cells, 1 << width);
      std::vector<uint8_t> bytes(packed_bytes(cells, width));
      pack_digits(digits, width, bytes);
      for (size_t cell = 0; cell < cells; ++cell) ASSERT_EQ(get_packed(bytes, cell, width), digits[cell]);
      Digits again(cells);
      unpack_digits(bytes, width, again);
      ASSERT_EQ(again, digits);
    }
  }
}

TEST(LightsKernels, PlaysGreedilyOnAWord) {
  test::on_every_target([] {
    Random random(4);
    for (size_t cells = 1; cells <= 64; ++cells) {
      const auto any_word = [&] { return pack_word(random_digits(random, cells, 2)); };
      std::vector<uint64_t> footprints(cells);
      for (uint64_t& footprint : footprints) {
        footprint = any_word();
        footprint &= any_word();
      }
      const uint64_t start = any_word();
      const auto gain = [&](size_t press, uint64_t wrong) {
        return std::popcount(wrong) - std::popcount(wrong ^ footprints[press]);
      };
      int gaining = 0;
      for (size_t press = 0; press < cells; ++press) gaining += gain(press, start) >= 2 ? 1 : 0;
      EXPECT_EQ(kernels::count_gaining(footprints, start, 2), gaining);
      const int gains[] = {3, 1};
      for (const bool backwards : {false, true}) {
        kernels::GreedyRun plain{start};
        for (size_t step = 0; step < 2 * cells; ++step) {
          const size_t press = backwards ? cells - 1 - step % cells : step % cells;
          if (gain(press, plain.wrong) >= gains[step / cells])
            plain = {plain.wrong ^ footprints[press], plain.pressed ^ uint64_t{1} << press};
        }
        const kernels::GreedyRun run = kernels::run_greedily(footprints, start, gains, backwards);
        EXPECT_EQ(run.wrong, plain.wrong);
        EXPECT_EQ(run.pressed, plain.pressed);
      }
    }
  });
}

TEST(LightsKernels, AddsAndWeighsResidues) {
  test::on_every_target([] {
    Random random(5);
    for (int modulus = 2; modulus <= kMaxStates; ++modulus) {
      for (int factor = 0; factor < modulus; ++factor) {
        const Digits row = random_digits(random, 96, modulus);
        const Digits other = random_digits(random, 96, modulus);
        Digits sum = row;
        kernels::add_multiple(sum, other, factor, modulus);
        int expected_weight = 0;
        for (size_t i = 0; i < row.size(); ++i) {
          ASSERT_EQ(sum[i], (row[i] + factor * other[i]) % modulus);
          expected_weight += (row[i] + other[i]) % modulus;
        }
        uint16_t weight = 0;
        kernels::weigh_sums(row, other, modulus, {&weight, 1});
        EXPECT_EQ(weight, expected_weight);
      }
    }
  });
}

TEST(LightsKernels, FindsTheWalshPeak) {
  Random random(6);
  for (const int bits : kernels::kWalshBlockBits) {
    for (const size_t count : {3, 60}) {
      std::vector<kernels::WalshTerm> terms(count);
      for (auto& term : terms) term = {random.next(), static_cast<int16_t>(random.between(-3, 3))};
      kernels::WalshPeak expected;
      for (uint64_t u = uint64_t{5} << bits; u < uint64_t{8} << bits; ++u) {
        int height = 0;
        for (const auto& term : terms)
          height += __builtin_parityll(u & term.signature) != 0 ? -term.amount : term.amount;
        if (height > expected.height) expected = {height, 0, u};
        expected.count += height == expected.height;
      }
      test::on_every_target([&] {
        const kernels::WalshPeak peak = kernels::walsh_peak(terms, bits, 5, 3);
        EXPECT_EQ(std::tie(peak.height, peak.count, peak.first),
                  std::tie(expected.height, expected.count, expected.first));
      });
    }
  }
}

TEST(LightsKernels, LightensAsAFullSearchDoes) {
  Random random(7);
  for (const size_t width : {1, 2, 3}) {
    const auto weigh = [](const std::vector<uint64_t>& word) {
      int weight = 0;
      for (const uint64_t part : word) weight += std::popcount(part);
      return weight;
    };
    const auto sparse_word = [&] {
      std::vector<uint64_t> word(width);
      for (int bits = random.between(1, 6); bits > 0; --bits)
        word[random.below(width)] |= uint64_t{1} << 7 * random.below(10);
      return word;
    };
    const auto sum = [](std::vector<uint64_t> a, const std::vector<uint64_t>& b) {
      std::ranges::transform(a, b, a.begin(), std::bit_xor{});
      return a;
    };
    std::set<std::vector<uint64_t>> span{std::vector<uint64_t>(width)};
    for (int i = 0; i < 5; ++i) {
      const std::vector<uint64_t> pattern = sparse_word();
      for (const auto& word : std::set(span)) span.insert(sum(word, pattern));
    }
    std::vector<std::vector<uint64_t>> code(++span.begin(), span.end());
    std::ranges::sort(code, {}, weigh);
    std::vector<uint64_t> words;
    std::vector<uint16_t> weights;
    for (const auto& word : code) {
      words.insert(words.end(), word.begin(), word.end());
      weights.push_back(weigh(word));
    }
    test::on_every_target([&] {
      for (int trial = 0; trial < 100; ++trial) {
        const std::vector<uint64_t> start = sparse_word();
        std::map<int, uint32_t> by_weight;
        for (const auto& word : span) ++by_weight[weigh(sum(word, start))];
        std::vector<uint64_t> word = start;
        uint16_t weight = 0;
        uint32_t count = 0;
        kernels::lighten({width, words, weights}, word, {&weight, 1}, {&count, 1});
        ASSERT_EQ(weight, by_weight.begin()->first);
        ASSERT_EQ(count, by_weight.begin()->second);
        ASSERT_EQ(weigh(word), weight);
        ASSERT_TRUE(span.contains(sum(word, start)));
      }
    });
  }
}

TEST(LightsKernels, SolvesWordsAsTheSolverDoes) {
  constexpr size_t kBoards = 75;  // whole vectors, and a tail
  Random random(8);
  std::vector<Rules> boards = {
      {Board::rectangle(5, 5)}, {Board::rectangle(8, 8)}, {Board::rectangle(5, 5, Grid::square, Wrap::both)}};
  while (boards.size() < 40)
    boards.push_back(random_rules(random, random.between(2, 8), random.between(3, 8), 2));
  int tried = 0;
  for (Rules& rules : boards) {
    rules.goal = Goal::off;
    const Frame frame(rules);
    const auto tables = word_tables(*frame.setting({}));
    if (!tables) continue;
    ++tried;
    std::vector<std::unique_ptr<Level>> levels;
    std::vector<uint64_t> words;
    std::vector<Answer> expected;
    while (words.size() < kBoards) {
      levels.push_back(random_level(random, rules));
      words.push_back(word_of(puzzle_of(*levels.back())->cells));
      expected.push_back(solved(*levels.back()));
    }
    test::on_every_target([&] {
      std::vector<uint64_t> solutions(kBoards);
      Digits pars(kBoards);
      Digits ties(kBoards);
      kernels::solve_words(*tables, words, {solutions, pars, ties});
      for (size_t i = 0; i < kBoards; ++i) {
        ASSERT_EQ(pars[i], expected[i].score.value_or(kernels::kUnsolvable)) << to_json(levels[i]->keys());
        if (!expected[i].score) continue;
        ASSERT_EQ(ties[i] + 1, expected[i].solutions->saturated());
        Solution presses;
        for (uint64_t rest = solutions[i]; rest != 0; rest &= rest - 1)
          presses.push_back(std::countr_zero(rest));
        ASSERT_EQ(presses.size(), pars[i]);
        ASSERT_EQ(levels[i]->replay(presses).fault, "");
      }
    });
  }
  EXPECT_GT(tried, 25);
}

}  // namespace
}  // namespace levelmill::lights
