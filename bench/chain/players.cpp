// Simulated fallible players, which share no code with the rating or the solver. Prints, as JSON lines, the
// rank correlation of their failures with difficulty.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bench/chain/sets.h"
#include "rating/rank_correlation.h"

namespace levelmill::chain {
namespace {

constexpr int kSessions = 100;
constexpr double kTarget = 0.7;

// The board as a player sees it, read from the level's keys.
class Table {
 public:
  explicit Table(const Value& keys) {
    const Field level(keys, "level");
    int row = 0;
    for (const Field& line : level["board"].items()) {
      const std::string text = line.text();
      for (size_t at = 0; at < text.size(); at += 3) {
        if (text[at] != '.') tokens_.push_back({row, static_cast<int>(at / 3), text[at], text[at + 1]});
      }
      ++row;
    }
    const std::vector<Field> start = level["start"].items();
    for (int i = 0; i < size(); ++i) {
      Token& token = tokens_[i];
      if (token.row == start[0].integer({}) && token.column == start[1].integer({})) start_ = i;
      for (int k = 0; k < size(); ++k) {
        const Token& other = tokens_[k];
        const bool in_line = token.row == other.row || token.column == other.column;
        if (k != i && in_line && (token.shape == other.shape || token.colour == other.colour))
          token.matches.push_back(k);
      }
    }
  }

  int size() const { return static_cast<int>(tokens_.size()); }
  int start() const { return start_; }
  const std::vector<int>& matches(int token) const { return tokens_[token].matches; }
  bool gone(int token) const { return tokens_[token].gone; }
  void set_gone(int token, bool gone) { tokens_[token].gone = gone; }
  int exits(int token) const {
    return static_cast<int>(
        std::ranges::count_if(matches(token), [this](int other) { return !gone(other); }));
  }

 private:
  struct Token {
    int row;
    int column;
    char shape;
    char colour;
    bool gone = false;
    std::vector<int> matches;
  };
  std::vector<Token> tokens_;
  int start_ = 0;
};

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
  print("all players", all_failures);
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
}

}  // namespace
}  // namespace levelmill::chain

int main() { levelmill::chain::report_all(); }
