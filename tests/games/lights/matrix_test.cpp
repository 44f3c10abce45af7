// Every method against enumeration, on arbitrary press matrices and for every number of states.
#include <cmath>
#include <set>

#include "games/lights/level.h"
#include "games/lights/plain_solver.h"
#include "games/lights/solver/highest_par.h"
#include "games/lights/solver/solver.h"
#include "games/lights/solver/system.h"
#include "tests/games/lights/support.h"

namespace levelmill::lights {
namespace {

// A press changes a light where its entry is 1.
struct PressMatrix {
  int states = 2;
  std::vector<Digits> by_press;
  Digits lights;
};

// The presses are a row of free cells, and the lights a locked column below its first. So each pair of a
// press and a light has an offset of its own.
std::unique_ptr<Level> level_of(const PressMatrix& matrix) {
  const size_t presses = matrix.by_press.size();
  std::vector<std::string> picture(1 + matrix.lights.size(), '0' + std::string(presses - 1, kHole));
  picture[0].assign(presses, '0');
  Rules rules{.board = Board(Grid::square, Wrap::none, picture),
              .toggle = Toggle::offsets,
              .centre = false,
              .states = matrix.states,
              .goal = Goal::picture,
              .picture = Digits(presses, kAnyState)};
  Digits cells(presses);
  for (size_t light = 0; light < matrix.lights.size(); ++light) {
    rules.locked.push_back(cells.size());
    rules.picture.push_back(0);
    cells.push_back(matrix.lights[light]);
    for (size_t press = 0; press < presses; ++press) {
      if (matrix.by_press[press][light] != 0)
        rules.offsets.push_back({static_cast<int>(light) + 1, -static_cast<int>(press)});
    }
  }
  return read_level(print_level(rules, cells, {}));
}

struct Fewest {
  int64_t par = INT32_MAX;
  uint64_t ways = 0;
};

// For each state of the lights, the fewest presses from `first` to before `end` that reach it from `start`.
void press_all_ways(const PressMatrix& matrix, size_t first, size_t end, Digits start, int64_t presses,
                    std::map<Digits, Fewest>& reached) {
  if (first == end) {
    Fewest& fewest = reached[start];
    if (presses < fewest.par) fewest = {presses, 0};
    fewest.ways += presses == fewest.par;
    return;
  }
  for (int times = 0; times < matrix.states; ++times) {
    press_all_ways(matrix, first + 1, end, start, presses + times, reached);
    for (size_t light = 0; light < start.size(); ++light)
      start[light] = (start[light] + matrix.by_press[first][light]) % matrix.states;
  }
}

// Every way to press, as each half of the presses against the other.
Fewest enumerated(const PressMatrix& matrix) {
  const size_t presses = matrix.by_press.size();
  std::map<Digits, Fewest> left;
  std::map<Digits, Fewest> right;
  press_all_ways(matrix, 0, presses / 2, matrix.lights, 0, left);
  press_all_ways(matrix, presses / 2, presses, Digits(matrix.lights.size()), 0, right);
  Fewest fewest;
  for (const auto& [lights, half] : left) {
    Digits missing = lights;
    for (uint8_t& light : missing) light = (matrix.states - light) % matrix.states;
    const auto other = right.find(missing);
    if (other == right.end()) continue;
    const int64_t par = half.par + other->second.par;
    if (par < fewest.par) fewest = {par, 0};
    if (par == fewest.par) fewest.ways += half.ways * other->second.ways;
  }
  return fewest;
}

// Random entries seldom have a minor that shares a factor with the states. So some presses and lights form a
// block of ones less its diagonal, whose determinant is its size less one.
PressMatrix random_matrix(Random& random, int states, int presses) {
  const int lights = std::max(presses - random.between(-1, 4), 1);
  PressMatrix matrix{states, std::vector(presses, Digits(lights)), Digits(lights)};
  const int density = random.between(2, 6);
  for (Digits& press : matrix.by_press) {
    for (uint8_t& entry : press) entry = random.between(0, 9) < density;
  }
  for (int first = 0, size = 0; first + (size = random.between(3, 5)) <= lights; first += size) {
    if (random.below(4) == 0) continue;
    const int column = random.between(0, presses - 1);
    for (int light = 0; light < size; ++light) {
      const bool alone = random.below(2) == 0;
      for (int press = 0; press < presses; ++press) {
        uint8_t& entry = matrix.by_press[(column + press) % presses][first + light];
        if (press < size || alone) entry = press < size && press != light;
      }
    }
  }
  for (const Digits& press : matrix.by_press) {
    const int times = random.between(0, states - 1);
    for (int light = 0; light < lights; ++light)
      matrix.lights[light] = (matrix.lights[light] + times * press[light]) % states;
  }
  if (random.below(8) == 0) matrix.lights[random.below(lights)] = 0;
  return matrix;
}

void expect_fewest(const Level& level, const Answer& answer, const Fewest& truth) {
  ASSERT_EQ(answer.solvable, truth.ways > 0);
  ASSERT_EQ(answer.solutions, Count(truth.ways));
  if (truth.ways == 0) return;
  ASSERT_EQ(answer.score, truth.par);
  const Replay replay = level.replay(*answer.solution);
  ASSERT_EQ(replay.fault, "");
  ASSERT_EQ(replay.score, truth.par);
}

TEST(LightsMatrices, EveryMethodMatchesEnumeration) {
  constexpr int kMostPresses[] = {16, 12, 10, 8, 8, 7, 7, 6};
  Random random(12);
  std::map<std::string_view, int> taken;
  for (int trial = 0; trial < 1200; ++trial) {
    const int states = 2 + trial % 8;
    const PressMatrix matrix = random_matrix(random, states, kMostPresses[states - 2] - random.between(0, 2));
    const auto level = level_of(matrix);
    SCOPED_TRACE(to_json(level->keys()));
    const Fewest truth = enumerated(matrix);
    expect_fewest(*level, solved(*level), truth);
    for (const std::string_view method : game().methods) {
      SCOPED_TRACE(method);
      test::input_error([&] {
        expect_fewest(*level, solved(*level, method), truth);
        ++taken[method];
      });
    }
    const Puzzle puzzle = dynamic_cast<const LightsLevel&>(*level).puzzle();
    for (const plain::Method method : {plain::Method::sweep, plain::Method::enumerate}) {
      Budget budget;
      const Digits cells(puzzle.cells.begin(), puzzle.cells.end());
      expect_fewest(*level, plain::solve(puzzle.rules, {}, cells, budget, method), truth);
    }
    if (HasFailure()) return;
  }
  EXPECT_EQ(taken["enumerate"], 1200);
  EXPECT_EQ(taken["trellis"], 1200);
  EXPECT_GE(taken["walsh"], 150);
  EXPECT_GT(taken["information-sets"], 1100);
}

// Any submodule, so that quiet patterns of unequal order, and information sets of unequal size, are the rule.
QuietBasis random_basis(Random& random, int states) {
  QuietBasis basis{states, static_cast<size_t>(random.between(4, 14)), {}};
  Echelon echelon(basis.length, states);
  for (int rows = random.between(1, states <= 3 ? 6 : 4); rows > 0; --rows) {
    Digits row = echelon.blank_row();
    const int factor = random.between(1, states - 1);
    for (size_t at = 0; at < basis.length; ++at)
      row[at] = random.below(2) * random.below(states) * factor % states;
    echelon.insert(row);
  }
  for (size_t first = 0; first < basis.length; ++first) {
    const std::span<const uint8_t> row = echelon.row(first);
    if (row.empty()) continue;
    size_t last = basis.length - 1;
    while (row[last] == 0) --last;
    basis.patterns.push_back({Digits(row.begin(), row.end()), echelon.radix(first), first, last});
  }
  return basis;
}

// By closure under addition, which needs no radix.
std::set<Digits> coset_of(const QuietBasis& basis, const Digits& word) {
  std::set<Digits> coset{word};
  for (const QuietPattern& pattern : basis.patterns) {
    for (Digits sum : std::vector(coset.begin(), coset.end())) {
      do {
        for (size_t at = 0; at < basis.length; ++at)
          sum[at] = (sum[at] + pattern.presses[at]) % basis.modulus;
      } while (coset.insert(sum).second);
    }
  }
  return coset;
}

TEST(LightsMatrices, EveryMethodFindsTheLightestWordsOfAnyCoset) {
  Random random(13);
  int searched = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    SCOPED_TRACE(trial);
    const int states = trial % 2 == 0 ? 6 : 2 + trial / 2 % 8;
    const QuietBasis basis = random_basis(random, states);
    Digits word = Echelon(basis.length, states).blank_row();
    for (size_t at = 0; at < basis.length; ++at) word[at] = random.below(states);
    const std::set<Digits> coset = coset_of(basis, word);
    ASSERT_EQ(basis.size(), coset.size());
    std::map<int, uint64_t> by_weight;
    for (const Digits& member : coset) ++by_weight[weight_of(member)];

    const auto expect_lightest = [&](const char* method, auto search) {
      Lightest found{word, weight_of(word)};
      search(found);
      EXPECT_TRUE(found.counted && coset.contains(found.word)) << method;
      EXPECT_EQ(weight_of(found.word), found.weight) << method;
      EXPECT_EQ(found.weight, by_weight.begin()->first) << method;
      EXPECT_EQ(found.count, Count(by_weight.begin()->second)) << method;
    };
    Budget budget;
    expect_lightest("enumerate", [&](Lightest& found) { CosetEnumeration(basis).search(found, budget); });
    expect_lightest("trellis", [&](Lightest& found) { Trellis(basis).search(found, budget); });
    std::vector<Place> places(basis.length);
    for (size_t at = 0; at < basis.length; ++at)
      places[at] = {static_cast<int>(at + trial) % 2, static_cast<int>(at / 5)};
    expect_lightest("lines", [&](Lightest& found) { LineSweep(basis, places).search(found, budget); });
    if (states == 2)
      expect_lightest("walsh", [&](Lightest& found) { WalshTransform(basis).search(found, budget); });
    const InformationSets sets(basis, budget);
    if (sets.empty()) continue;
    ++searched;
    expect_lightest("information-sets", [&](Lightest& found) { sets.search(found, {}, budget); });
    Lightest cut_short{word, weight_of(word)};
    sets.search(cut_short, {.allowance = random.below(2000)}, budget);
    EXPECT_LE(cut_short.bound, by_weight.begin()->first);
    EXPECT_LE(cut_short.count, Count(by_weight[cut_short.weight]));
    for (const Digits& member : coset) {
      size_t differing = 0;
      for (size_t at = 0; at < basis.length; ++at) differing += member[at] != word[at];
      ASSERT_TRUE(differing == 0 || differing >= sets.least_cells());
    }
    if (HasFailure()) return;
  }
  EXPECT_GT(searched, 2000);
}

TEST(LightsMatrices, TheHeaviestLeaderIsThatOfAnyCoset) {
  Random random(14);
  int exact = 0;
  int under_the_mean = 0;
  for (int trial = 0; trial < 900; ++trial) {
    SCOPED_TRACE(trial);
    const int states = trial % 2 == 0 ? 2 + trial / 2 % 2 : 2 + trial / 2 % 8;
    const QuietBasis basis = random_basis(random, states);
    if (std::pow(states, basis.length) > 7000) continue;
    const auto least_weight = [](const std::set<Digits>& coset) {
      return weight_of(std::ranges::min(coset, {}, weight_of));
    };
    std::set<Digits> seen;
    int heaviest = 0;
    Digits word = Echelon(basis.length, states).blank_row();
    do {
      if (seen.contains(word)) continue;
      std::set<Digits> coset = coset_of(basis, word);
      heaviest = std::max(heaviest, least_weight(coset));
      seen.merge(coset);
    } while (count_up(std::span(word).first(basis.length), states));

    const HeaviestLeader leader = heaviest_leader(basis);
    ASSERT_GE(leader.bound, heaviest);
    ASSERT_TRUE(leader.word || states > 3);
    if (!leader.word) continue;
    ASSERT_EQ(leader.bound, heaviest);
    std::ranges::copy(*leader.word, word.begin());
    ASSERT_EQ(weight_of(word), heaviest);
    ASSERT_EQ(least_weight(coset_of(basis, word)), heaviest);
    ++exact;
    under_the_mean += 2 * heaviest + 1 < static_cast<int>(basis.length) * (states - 1);
  }
  EXPECT_GT(exact, 250);
  EXPECT_GT(under_the_mean, 30);
}

}  // namespace
}  // namespace levelmill::lights
