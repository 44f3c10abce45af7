// Simulated fallible players, who share no code with the rating. Prints how well difficulty ranks their
// failures to find a perfect layout; with --table, each level's features and failures instead.
#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include "bench/cards/sets.h"
#include "games/cards/level.h"
#include "rating/rank_correlation.h"

namespace levelmill::cards {
namespace {

// The board with cards on it. The sets below have hands that fill it.
class Table {
 public:
  explicit Table(const Puzzle& puzzle) : rules_(*puzzle.rules), cards_(puzzle.fixed) {
    for (int cell = 0; cell < puzzle.board.size(); ++cell) {
      beside_.push_back(puzzle.board.sides(cell));
      edges_.push_back(static_cast<int>(puzzle.board.side_steps(cell).size() - beside_.back().size()));
      if (cards_[cell] == kEmpty) free_.push_back(cell);
    }
    for (Kind kind = 0; kind < kMaxKinds; ++kind)
      std::fill_n(std::back_inserter(hand_), puzzle.hand[kind], kind);
  }

  size_t free() const { return free_.size(); }
  const std::vector<Kind>& hand() const { return hand_; }
  Kind& operator[](size_t place) { return cards_[free_[place]]; }

  int score() const {
    int total = 0;
    for (size_t cell = 0; cell < cards_.size(); ++cell) {
      total += plain_score(cell);
      const int per_unhappy = cards_[cell] == kEmpty ? 0 : rules_.cards[cards_[cell]].scoring.likes_unhappy;
      if (per_unhappy != 0)
        total += per_unhappy * static_cast<int>(std::ranges::count_if(
                                   beside_[cell], [&](Cell other) { return plain_score(other) < 0; }));
    }
    return total;
  }

 private:
  // It knows the one form of `when` that the built-in rules have.
  int plain_score(size_t cell) const {
    if (cards_[cell] == kEmpty) return 0;
    const Scoring& scoring = rules_.cards[cards_[cell]].scoring;
    for (const When& when : scoring.whens) {
      const auto count = std::ranges::count_if(
          beside_[cell], [&](Cell other) { return contains(when.all[0].count.subjects, cards_[other]); });
      if (count >= when.all[0].at_least) return when.points;
    }
    int points = scoring.base + edges_[cell] * scoring.likes[kEdge];
    for (const Cell other : beside_[cell]) points += scoring.likes[cards_[other]];
    return points;
  }

  const Rules& rules_;
  std::vector<Kind> cards_;
  std::vector<std::vector<Cell>> beside_;
  std::vector<int> edges_;
  std::vector<size_t> free_;
  std::vector<Kind> hand_;
};

struct Habits {
  std::string_view name;
  bool builds;  // lays each card where it looks best, and not at random
  int glances;  // swaps weighed for each move
  int moves;    // in one try
  int tries;
  double slip;   // the chance of making a move that loses points
  bool wanders;  // makes moves that change nothing
};
constexpr Habits kPlayers[] = {{"tinkerer", false, 1, 250, 1, 0.02, true},
                               {"builder", true, 8, 25, 2, 0.05, true},
                               {"restarter", false, 20, 12, 3, 0, false}};

void lay_out(Table& table, const Habits& habits, Random& random) {
  std::vector<Kind> hand = table.hand();
  random.shuffle(hand);
  for (size_t place = 0; place < table.free(); ++place) table[place] = habits.builds ? kEmpty : hand[place];
  if (!habits.builds) return;
  for (const Kind card : hand) {
    std::pair<int, size_t> best{INT32_MIN, 0};
    for (size_t place = 0; place < table.free(); ++place) {
      if (table[place] != kEmpty) continue;
      table[place] = card;
      best = std::max(best, {table.score() * 8 + random.between(0, 11), place});
      table[place] = kEmpty;
    }
    table[best.second] = card;
  }
}

bool reaches(int perfect, Table& table, const Habits& habits, Random& random) {
  for (int attempt = 0; attempt < habits.tries; ++attempt) {
    lay_out(table, habits, random);
    int score = table.score();
    for (int move = 0; move < habits.moves && score < perfect; ++move) {
      std::tuple<int, size_t, size_t> best{INT32_MIN, 0, 0};
      for (int glance = 0; glance < habits.glances; ++glance) {
        const size_t a = random.below(table.free());
        const size_t b = random.below(table.free());
        if (table[a] == table[b]) continue;
        std::swap(table[a], table[b]);
        best = std::max(best, {table.score(), a, b});
        std::swap(table[a], table[b]);
      }
      const auto [after, a, b] = best;
      const bool slips = static_cast<double>(random.below(1000)) < 1000 * habits.slip;
      if (a == b || (after < score + (habits.wanders ? 0 : 1) && !slips)) continue;
      std::swap(table[a], table[b]);
      score = after;
    }
    if (score == perfect) return true;
  }
  return false;
}

// By level: the share of sessions that fail.
std::vector<double> failures(const std::vector<StoredLevel>& levels, const Habits& habits) {
  constexpr int kSessions = 60;
  std::vector<double> shares(levels.size());
  tbb::parallel_for(size_t{0}, levels.size(), [&](size_t i) {
    Table table(dynamic_cast<const CardLevel&>(*levels[i].level).puzzle());
    Random random(digest_of(habits.name), i);
    for (int session = 0; session < kSessions; ++session) {
      shares[i] +=
          reaches(static_cast<int>(*levels[i].answer.score), table, habits, random) ? 0 : 1.0 / kSessions;
    }
  });
  return shares;
}

// For any rules, with the referee alone: from the empty board, so many changes of one to three cells, each
// kept where it is legal and loses nothing, or now and then where it loses. The level must be `optional`.
bool tinkers_to_perfect(const StoredLevel& stored, Random& random) {
  constexpr int kChanges = 4000;
  const Puzzle& puzzle = dynamic_cast<const CardLevel&>(*stored.level).puzzle();
  Solution layout(puzzle.fixed.begin(), puzzle.fixed.end());
  Solution changed;
  int64_t score = stored.level->replay(layout).score;
  for (int change = 0; change < kChanges && score < stored.answer.score; ++change) {
    changed = layout;
    for (int cells = random.between(1, 3); cells > 0; --cells) {
      uint16_t& card = changed[random.below(changed.size())];
      if (random.below(2) == 0) {
        std::swap(card, changed[random.below(changed.size())]);
      } else {
        const size_t kind = random.below(puzzle.rules->cards.size() + 1);
        card = kind < puzzle.rules->cards.size() ? kind : kEmpty;
      }
    }
    const auto is_over = [&](uint16_t kind) {
      return kind != kEmpty && std::ranges::count(changed, kind) > puzzle.hand[kind];
    };
    if (changed == layout || std::ranges::any_of(changed, is_over)) continue;
    const Replay replay = stored.level->replay(changed);
    if (!replay.fault.empty() || (replay.score < score && random.below(50) != 0)) continue;
    layout = changed;
    score = replay.score;
  }
  return score == stored.answer.score;
}

void report_towns() {
  constexpr int kSessions = 60;
  const std::vector<StoredLevel> levels = sample_levels(
      "rules = '" LEVELMILL_SOURCE_DIR
      "/configs/rules/town.toml'\n"
      "size = [3, 4]\nholes = [0, 2]\noptional = true\nbudget = 14\nterrain = { hill = [1, 2], marsh = [0, "
      "2] }\n"
      "hand = { house = [2, 4], park = [1, 2], factory = [0, 1], shop = [0, 1], road = [2, 3] }",
      {}, 400, "towns");
  std::vector<double> difficulties(levels.size());
  std::vector<double> failed(levels.size());
  tbb::parallel_for(size_t{0}, levels.size(), [&](size_t i) {
    Random random(digest_of("town tinkerer"), i);
    difficulties[i] = levels[i].difficulty;
    for (int session = 0; session < kSessions; ++session)
      failed[i] += tinkers_to_perfect(levels[i], random) ? 0 : 1;
  });
  fmt::print(R"({{"measure": "towns: tinkerer", "value": {:.3f}, "target": 0.7}})"
             "\n",
             rank_correlation(difficulties, failed));
}

void report(std::string_view name, const std::vector<StoredLevel>& levels, bool as_table) {
  std::vector<double> difficulties(levels.size());
  std::ranges::transform(levels, difficulties.begin(), &StoredLevel::difficulty);
  for (const Habits& habits : kPlayers) {
    const std::vector<double> failed = failures(levels, habits);
    for (size_t i = 0; i < levels.size() && as_table; ++i) {
      fmt::print("{},{},{:.3f},{},{}\n", name, habits.name, failed[i], levels[i].difficulty,
                 fmt::join(std::span(levels[i].rating.features).first(game().model.features().size()), ","));
    }
    if (as_table) continue;
    fmt::print(R"({{"measure": "{}: {}", "value": {:.3f}, "target": 0.7}})"
               "\n",
               name, habits.name, rank_correlation(difficulties, failed));
  }
}

std::vector<StoredLevel> mixed_levels() {
  constexpr std::string_view kThree =
      "rules = 'girls-like-robots'\nhand = { girl = [1, 9], robot = [1, 9], nerd = [1, 8] }\n";
  constexpr std::string_view kSeven =
      "rules = 'girls-like-robots-full'\n"
      "hand = { girl = [1, 4], robot = [1, 4], nerd = [1, 3], pie = [0, 2], seal = [0, 2], fish = [0, 1], "
      "cow = [0, 1] }\n";
  const std::pair<std::string_view, std::string_view> sets[] = {
      {kThree, "size = [3, 3]\nfixed = [0, 3]"}, {kThree, "size = [4, 5]\nfixed = [1, 6]\nholes = [0, 3]"},
      {kThree, "size = [5, 5]\nfixed = [2, 8]"}, {kThree, "grid = 'hex'\nradius = 2\nfixed = [2, 8]"},
      {kSeven, "size = [3, 4]\nfixed = [1, 5]"}, {kSeven, "size = [4, 4]\nfixed = [2, 6]\nholes = [0, 2]"}};
  std::vector<StoredLevel> levels;
  for (const auto& [cards, board] : sets) {
    std::ranges::move(sample_levels(fmt::format("{}{}", cards, board), {}, 40), std::back_inserter(levels));
  }
  return levels;
}

}  // namespace
}  // namespace levelmill::cards

int main(int argc, char** argv) {
  using namespace levelmill::cards;
  const bool as_table = argc > 1 && std::string_view(argv[1]) == "--table";
  report("the 4x4 job", sample_levels(kClassroom, kClassroomSolutions, 300), as_table);
  report("mixed boards and rules", mixed_levels(), as_table);
  if (!as_table) report_towns();
}
