// Simulated fallible players, which share no code with the rating or the solver. Prints, as JSON lines, the
// rank correlation of their failures with difficulty, and how many hard levels resist forced links.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/chain/pencil.h"
#include "bench/chain/sets.h"
#include "rating/rank_correlation.h"

namespace levelmill::chain {
namespace {

constexpr int kSessions = 100;
constexpr int kPencilSessions = 20;
constexpr double kTarget = 0.7;
constexpr double kResistingTarget = 0.98;

struct Habits {
  std::string_view name;
  int foresight = 0;     // moves that it plays out in its head, to see whether it gets stuck
  double tidiness = 0;   // how much it prefers a piece with few exits
  double wariness = 0;   // its chance of noticing that a move abandons a neighbour
  int longest_undo = 0;  // stuck, it takes back up to so many moves
  int patience = 0;      // moves for each piece, before it gives up
};

constexpr Habits kPlayers[] = {
    {"undoes at random", 0, 0, 0, 25, 40},
    {"looks ahead", 4, 0, 0, 25, 16},
    {"takes tight pieces first", 1, 0.7, 0, 25, 6},
    {"watches for stranded pieces", 2, 0.2, 0.6, 25, 4},
};

class Player {
 public:
  Player(const Habits& habits, Table& table, Random& random)
      : habits_(habits), table_(table), random_(random) {}

  bool clears() {
    for (int token = 0; token < table_.size(); ++token) table_.set_gone(token, token == table_.start());
    std::vector<int> taken{table_.start()};
    for (int move = 0; move < habits_.patience * table_.size() && std::ssize(taken) < table_.size(); ++move) {
      const int next = choose(taken.back(), table_.size() - static_cast<int>(taken.size()));
      if (next >= 0) {
        table_.set_gone(next, true);
        taken.push_back(next);
        continue;
      }
      for (int undo = random_.between(1, habits_.longest_undo); undo > 0 && taken.size() > 1; --undo) {
        table_.set_gone(taken.back(), false);
        taken.pop_back();
      }
    }
    return std::ssize(taken) == table_.size();
  }

 private:
  double chance() { return static_cast<double>(random_.below(1 << 20)) / (1 << 20); }

  bool can_go_on(int from, int moves) {
    if (moves == 0) return true;
    table_.set_gone(from, true);
    const bool can = std::ranges::any_of(
        table_.matches(from), [&](int to) { return !table_.gone(to) && can_go_on(to, moves - 1); });
    table_.set_gone(from, false);
    return can;
  }

  int choose(int at, int remaining) {
    int chosen = -1;
    double total = 0;
    for (const int to : table_.matches(at)) {
      if (table_.gone(to)) continue;
      double appeal = std::exp(-habits_.tidiness * table_.exits(to));
      if (!can_go_on(to, std::min(habits_.foresight, remaining - 1))) appeal *= 0.001;
      const bool abandons = std::ranges::any_of(table_.matches(at), [&](int other) {
        return other != to && !table_.gone(other) && table_.exits(other) <= 1;
      });
      if (abandons && chance() < habits_.wariness) appeal *= 0.05;
      total += appeal;
      if (chance() * total <= appeal) chosen = to;
    }
    return chosen;
  }

  const Habits& habits_;
  Table& table_;
  Random& random_;
};

// Marks the forced links, and guesses the next move where there is none. A contradiction ends the session.
bool clears_with_pencil(Pencil pencil, Random& random) {
  while (pencil.deduce() && !pencil.solved()) {
    const std::vector<int> moves = pencil.undecided(pencil.head());
    if (moves.empty()) break;
    pencil.join(pencil.head(), random.pick(moves));
  }
  return pencil.solved();
}

void report(std::string_view levels_name, const std::vector<StoredLevel>& levels) {
  std::vector<double> difficulties;
  difficulties.reserve(levels.size());
  for (const StoredLevel& stored : levels) difficulties.push_back(stored.difficulty);
  std::vector<double> all_failures(levels.size());
  const auto print = [&](std::string_view who, const std::vector<double>& failures) {
    fmt::print(R"({{"measure": "{}, {}", "value": {:.3f}, "target": {}}})"
               "\n",
               levels_name, who, rank_correlation(difficulties, failures), kTarget);
  };
  Random random(1);
  for (const Habits& habits : kPlayers) {
    std::vector<double> failures(levels.size());
    for (size_t i = 0; i < levels.size(); ++i) {
      Table table(levels[i].level->keys());
      for (int session = 0; session < kSessions; ++session)
        failures[i] += Player(habits, table, random).clears() ? 0 : 1;
      all_failures[i] += failures[i];
    }
    print(habits.name, failures);
  }
  std::vector<double> pencil_failures(levels.size());
  for (size_t i = 0; i < levels.size(); ++i) {
    Pencil pencil(Table(levels[i].level->keys()), levels[i].answer.solutions == Count(1));
    pencil.deduce();
    for (int session = 0; session < kPencilSessions; ++session)
      pencil_failures[i] += clears_with_pencil(pencil, random) ? 0 : 1.0 * kSessions / kPencilSessions;
    all_failures[i] += pencil_failures[i];
  }
  print("marks forced links", pencil_failures);
  print("all players", all_failures);
}

// The first model is a control: forced links do solve many of its hard levels.
void report_forced_links(std::string_view name, const std::string& keys, size_t count) {
  for (const Model& model : game().models) {
    const std::vector<StoredLevel> levels = BenchSet(keys, {1, 1}, {80, 100}, model).levels(count);
    const auto resisting = std::ranges::count_if(levels, [](const StoredLevel& stored) {
      Pencil pencil(Table(stored.level->keys()), true);
      return !(pencil.deduce() && pencil.solved());
    });
    fmt::print(
        R"({{"measure": "share of unique {} levels rated 80 or more by {} that forced links do not solve", )"
        R"("value": {:.3f}{}}})"
        "\n",
        name, model.name(), static_cast<double>(resisting) / static_cast<double>(count),
        model.name() == game().model.name() ? fmt::format(R"(, "target": {})", kResistingTarget) : "");
  }
}

void add(std::vector<StoredLevel>& levels, BenchSet set, size_t count) {
  for (StoredLevel& stored : set.levels(count)) levels.push_back(std::move(stored));
}

void report_all() {
  std::vector<StoredLevel> banded;
  for (const Range band : {Range{10, 30}, Range{40, 60}, Range{70, 90}}) {
    add(banded, BenchSet("size = [5, 5]", {1, 1}, band), 100);
  }
  report("unique 5x5 in three bands", banded);
  report("unique 5x5 as they come", BenchSet("size = [5, 5]", {1, 1}).levels(300));

  std::vector<StoredLevel> mixed;
  for (const char* keys : {"size = [4, 4]", "size = [5, 7]\npieces = 20", "size = [5, 5]",
                           "size = [6, 6]\nshapes = 5\ncolours = 5"}) {
    for (const Range solutions : {Range{1, 1}, Range{2, 9}, Range{10, 1000}})
      add(mixed, BenchSet(keys, solutions), 25);
  }
  report("mixed sizes and solutions", mixed);

  report_forced_links("5x5", "size = [5, 5]", 500);
  report_forced_links("6x6", "size = [6, 6]\nshapes = 5\ncolours = 5", 500);
  report_forced_links("8x8", "size = [8, 8]\nshapes = 7\ncolours = 7", 100);
}

}  // namespace
}  // namespace levelmill::chain

int main() { levelmill::chain::report_all(); }
