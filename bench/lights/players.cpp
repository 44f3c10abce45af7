// Rank correlations between difficulty and the failures of simulated players, as JSON lines.
#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <map>
#include <numeric>

#include "bench/lights/samples.h"
#include "rating/rank_correlation.h"

namespace levelmill::lights {
namespace {

constexpr int kPlays = 48;
constexpr size_t kPlayerCount = std::size(kPlayers);
constexpr double kTarget = 0.7;

constexpr Kind kKinds[] = {{"size = [5, 5]", {2, 12}, 880},
                           {"size = [7, 7]", {3, 14}, 960},
                           {"size = [6, 6]\nsymmetry = 'any'", {2, 12}, 660},
                           {"grid = 'hex'\nradius = 3", {2, 9}, 480},
                           {"grid = 'hex'\nradius = 4\ngoal = 'trap'\nmonsters = 3", {2, 8}, 420},
                           {"grid = 'hex'\nradius = 4\ngoal = 'trap'\nmonsters = 5", {4, 10}, 420},
                           {"grid = 'hex'\nradius = 4\ngoal = 'trap-exact'\nmonsters = 4", {3, 10}, 320}};

struct Trial {
  Sampled level;
  std::array<double, kPlayerCount> failures{};  // as shares of the plays
};

std::vector<Trial> make_trials() {
  std::vector<Trial> trials;
  for (Sampled& level : sample_levels(kKinds, 0)) trials.push_back({std::move(level)});
  tbb::parallel_for(size_t{0}, trials.size(), [&](size_t i) {
    Random random(i);
    for (size_t player = 0; player < kPlayerCount; ++player) {
      for (int play = 0; play < kPlays; ++play)
        trials[i].failures[player] +=
            kPlayers[player].solves(trials[i].level.table, random) ? 0 : 1.0 / kPlays;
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
};

struct Correlations {
  double mixed = 0;
  double equal_par = 0;  // the mean over the groups of one kind and par, by their sizes
};

// `players` from `first` on are pooled.
Correlations correlate(std::span<const Trial> trials, const Model& model, size_t first, size_t players,
                       bool monsters_only) {
  Sample mixed;
  std::map<std::pair<size_t, int>, Sample> groups;
  for (const auto& [level, failures] : trials) {
    if (monsters_only && !level.has_monsters) continue;
    const double failure = std::accumulate(&failures[first], &failures[first] + players, 0.0);
    const double difficulty = model.difficulty(level.features);
    mixed.add(difficulty, failure);
    groups[{level.kind, level.table.par}].add(difficulty, failure);
  }
  double sum = 0;
  for (const auto& [key, group] : groups)
    sum += group.correlation() * static_cast<double>(group.failures.size());
  return {mixed.correlation(), sum / static_cast<double>(mixed.failures.size())};
}

void print(const std::string& measure, double value, bool has_target) {
  Value line = Value::Table{{"measure", "lights, " + measure}, {"value", std::round(value * 1000) / 1000}};
  if (has_target) line.set("target", kTarget);
  fmt::print("{}\n", to_json(line));
}

void report(std::span<const Trial> trials, const Model& model, bool is_newest) {
  const Correlations all = correlate(trials, model, 0, kPlayerCount, false);
  print(model.name() + ", all players: mixed set", all.mixed, true);
  print(model.name() + ", all players: equal par", all.equal_par, is_newest);
  print(model.name() + ", all players: monsters at equal par",
        correlate(trials, model, 0, kPlayerCount, true).equal_par, is_newest);
  for (size_t player = 0; player < kPlayerCount; ++player) {
    const Correlations one = correlate(trials, model, player, 1, false);
    const std::string name = fmt::format("{}, {} player", model.name(), kPlayers[player].name);
    print(name + ": mixed set", one.mixed, false);
    print(name + ": equal par", one.equal_par, false);
  }
}

}  // namespace
}  // namespace levelmill::lights

int main() {
  using namespace levelmill::lights;
  const std::vector<Trial> trials = make_trials();
  for (const levelmill::Model& model : game().models) report(trials, model, &model == &game().models.back());
}
