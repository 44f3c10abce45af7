// Rank correlations between difficulty and the failures of simulated players, as JSON lines.
#include "bench/lights/players.h"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <map>
#include <numeric>
#include <set>

#include "bench/lights/sets.h"
#include "rating/rank_correlation.h"

namespace levelmill::lights {
namespace {

constexpr int kPlays = 48;
constexpr size_t kPlayerCount = std::size(kPlayers);

struct Kind {
  const char* keys;
  Range pars;
  size_t levels;
};

constexpr Kind kKinds[] = {{"size = [5, 5]", {2, 12}, 880},
                           {"size = [7, 7]", {3, 14}, 960},
                           {"size = [6, 6]\nsymmetry = 'any'", {2, 12}, 660},
                           {"grid = 'hex'\nradius = 3", {2, 9}, 480},
                           {"grid = 'hex'\nradius = 4\ngoal = 'trap'\nmonsters = 3", {2, 8}, 420}};

struct Trial {
  size_t kind;
  Table table;
  double difficulty;
  std::array<double, kPlayerCount> failures{};  // as shares of the plays
};

std::vector<Trial> make_trials() {
  std::vector<Trial> trials;
  for (size_t kind = 0; kind < std::size(kKinds); ++kind) {
    const BenchSet set(kKinds[kind].keys, kKinds[kind].pars);
    std::set<Digest> seen;
    for (uint64_t number = 0; seen.size() < kKinds[kind].levels; ++number) {
      const Block block = set.sample(number);
      for (size_t row = 0; row < block.rows.size() && seen.size() < kKinds[kind].levels; ++row) {
        const StoredLevel stored = set.load(block, row);
        if (!seen.insert(stored.id).second) continue;
        trials.push_back({kind, Table(*puzzle_of(*stored.level), static_cast<int>(*stored.answer.score)),
                          double(stored.difficulty)});
      }
    }
  }
  tbb::parallel_for(size_t{0}, trials.size(), [&](size_t i) {
    Random random(i);
    for (size_t player = 0; player < kPlayerCount; ++player) {
      for (int play = 0; play < kPlays; ++play)
        trials[i].failures[player] += kPlayers[player].solves(trials[i].table, random) ? 0 : 1.0 / kPlays;
    }
  });
  return trials;
}

struct Sample {
  std::vector<double> difficulties;
  std::vector<double> failures;

  void add(double difficulty, double failure) {
    difficulties.push_back(difficulty);
    failures.push_back(failure);
  }
  double correlation() const { return rank_correlation(difficulties, failures); }
  double mean_failure() const {
    return std::accumulate(failures.begin(), failures.end(), 0.0) / static_cast<double>(failures.size());
  }
};

void print(const std::string& measure, double value, std::optional<double> target) {
  Value line = Value::Table{{"measure", measure}, {"value", std::round(value * 1000) / 1000}};
  if (target) line.set("target", *target);
  fmt::print("{}\n", to_json(line));
}

// `players` are pooled. Among levels of one kind and par it gives the mean over all such groups, by their
// sizes, and again over those that the players neither always solve nor always fail.
void report(const std::vector<Trial>& trials, std::string_view name, size_t first, size_t players) {
  Sample mixed;
  std::map<std::pair<size_t, int>, Sample> groups;
  for (const Trial& trial : trials) {
    const double failure = std::accumulate(&trial.failures[first], &trial.failures[first] + players, 0.0) /
                           static_cast<double>(players);
    mixed.add(trial.difficulty, failure);
    groups[{trial.kind, trial.table.par}].add(trial.difficulty, failure);
  }
  const auto mean_within = [&](double margin) {
    double sum = 0;
    double levels = 0;
    for (const auto& [key, group] : groups) {
      if (group.mean_failure() < margin || group.mean_failure() > 1 - margin) continue;
      sum += group.correlation() * static_cast<double>(group.failures.size());
      levels += static_cast<double>(group.failures.size());
    }
    return sum / levels;
  };
  const auto target = [&](double value) { return players > 1 ? std::optional(value) : std::nullopt; };
  print(fmt::format("lights, {}: mixed set", name), mixed.correlation(), target(0.7));
  print(fmt::format("lights, {}: equal par", name), mean_within(0), target(0.5));
  print(fmt::format("lights, {}: equal par, where 5% to 95% of plays fail", name), mean_within(0.05),
        std::nullopt);
}

}  // namespace
}  // namespace levelmill::lights

int main() {
  using namespace levelmill::lights;
  const std::vector<Trial> trials = make_trials();
  report(trials, "all simulated players", 0, kPlayerCount);
  for (size_t player = 0; player < kPlayerCount; ++player)
    report(trials, fmt::format("{} player", kPlayers[player].name), player, 1);
}
