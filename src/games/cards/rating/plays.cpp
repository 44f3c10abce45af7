#include "games/cards/rating/plays.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "games/cards/rating/patterns.h"
#include "games/cards/rating/placer.h"

namespace levelmill::cards {
namespace {

using Places = std::vector<uint16_t>;

// Which kinds a recipe lays, in this order. The rest of the hand is then placed greedily.
struct Roles {
  std::optional<Kind> on_edges;
  Kind on_marked = 0;
  std::optional<Kind> on_unmarked;
};

// How a recipe fills the edge.
struct Start {
  std::optional<bool> unmarked_first;  // with none, it ignores the pattern
  bool counted = false;    // in each part of the pattern, it takes only the cells that will be spare
  bool backwards = false;  // it breaks ties the other way
};

template <class Placer>
class Player {
 public:
  Player(const Identity& identity, Placer& placer, int32_t perfect, int64_t most_moves)
      : identity_(identity),
        problem_(identity.problem),
        placer_(placer),
        perfect_(perfect),
        fills_(!problem_.long_hand && problem_.all_legal()),
        moves_left_(most_moves),
        cards_(problem_.free_cells.size()),
        inner_first_(cards_.size()),
        open_(cards_.size()) {
    constexpr int64_t kUsualPlays = 64;
    const int64_t moves_a_pass = std::ssize(cards_) * problem_.kinds() + 1;
    window_ = std::clamp<int64_t>(most_moves / kUsualPlays / moves_a_pass, 1, kWidestWindow);
    kinds_.reserve(problem_.kinds());
    for (int kind = 0; kind < problem_.kinds(); ++kind) {
      if (problem_.stock[kind] > 0) kinds_.push_back(kind);
    }
    std::ranges::sort(kinds_, {}, [&](Kind kind) { return std::pair(-problem_.stock[kind], kind); });
    std::iota(inner_first_.begin(), inner_first_.end(), 0);
    std::ranges::sort(inner_first_, {}, [&](int place) { return site(place).edges << 16 | place; });
    edges_.assign(inner_first_.rbegin(), std::ranges::find(inner_first_.rbegin(), inner_first_.rend(), 0,
                                                           [&](int place) { return site(place).edges; }));
    plays_.scores.reserve(kUsualPlays);
    plays_.cards.reserve(kUsualPlays * cards_.size());
  }

  // Each sensible order of kinds is tried on the first pattern, and the best few on all the others.
  void follow_recipes() {
    const std::span<const Pattern> patterns = patterns_of(problem_.grid);
    std::vector<std::pair<int64_t, Roles>> ranked = sensible_roles();
    mark(patterns[0], inner_first_);
    // Where there is a checkerboard of two kinds, the first two have the kind that suits the edge best.
    std::vector<Roles> obvious;
    for (const auto& [score, roles] : std::span(ranked).first(std::min<size_t>(ranked.size(), 2))) {
      if (roles.on_edges && roles.on_unmarked) obvious.push_back(roles);
    }
    for (auto& [score, roles] : ranked) {
      score = follow(roles, {});
      if (roles.on_edges && roles.on_unmarked) score = std::max(score, follow(roles, {false, true}));
    }
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<int64_t, Roles>::first);
    ranked.resize(std::min<size_t>(ranked.size(), fills_ ? 2 : 8));
    for (const auto& [score, roles] : ranked) {
      if (!roles.on_edges) continue;
      for (const bool unmarked_first : {false, true}) {
        follow(roles, {unmarked_first});
        if (!roles.on_unmarked) continue;
        if (unmarked_first) follow(roles, {unmarked_first, true});
        follow(roles, {unmarked_first, true, true});
      }
    }
    for (const Pattern& pattern : patterns.subspan(1)) {
      if (solved_) break;
      mark(pattern, inner_first_);
      for (const auto& [score, roles] : ranked) follow(roles, {});
    }
    follow_blindly(obvious, patterns[0]);
    plays_.recipes = plays_.scores.size();
  }

  // Each breaks ties in an order of its own. Every other one takes its cards as they come, where all must be
  // placed.
  void place_greedily(Dice& dice, int64_t more_moves) {
    moves_left_ = std::max<int64_t>(moves_left_, 0) + more_moves;
    std::vector<Kind> hand;
    for (const Kind kind : kinds_) hand.insert(hand.end(), fills_ ? problem_.stock[kind] : 0, kind);
    for (int player = 0; player < Plays::kGreedyPlayers && begin(); ++player) {
      dice.shuffle(inner_first_);
      dice.shuffle(kinds_);
      if (fills_ && player % 2 == 1) {
        dice.shuffle(hand);
        std::span<uint16_t> open = open_among(inner_first_);
        for (size_t i = 0; i < hand.size() && moves_left_ > 0; ++i)
          open = place_best({&hand[i], 1}, open, window_, INT64_MIN);
      }
      finish();
    }
  }

  Plays take() && { return std::move(plays_); }

 private:
  static constexpr size_t kWidestWindow = 32;
  static constexpr int64_t kNoScore = INT64_MIN;

  const Site& site(int place) const { return identity_.sites[problem_.free_cells[place]]; }

  // Nothing, and the two kinds that earn most along the edge of the open board.
  std::vector<std::optional<Kind>> edge_kinds() {
    if (edges_.empty() || !begin()) return {std::nullopt};
    const std::span<const uint16_t> first = std::span(edges_).first(std::min(edges_.size(), kWidestWindow));
    std::vector<std::pair<int64_t, Kind>> by_merit;
    by_merit.reserve(kinds_.size());
    for (const Kind kind : kinds_) {
      int64_t merit = 0;
      for (const int place : first) merit += placer_.merit(place, kind);
      by_merit.emplace_back(-merit, kind);
    }
    moves_left_ -= std::ssize(first) * std::ssize(kinds_);
    std::ranges::sort(by_merit);
    if (by_merit.size() < 2) return {std::nullopt};
    return {by_merit[0].second, by_merit[1].second, std::nullopt};
  }

  // The kinds with the most cards make the pattern: two of them where the hand just fills the board, and else
  // one.
  std::vector<std::pair<int64_t, Roles>> sensible_roles() {
    const std::span<const Kind> most =
        std::span(kinds_).first(std::min<size_t>(kinds_.size(), fills_ ? 3 : 6));
    std::vector<std::pair<int64_t, Roles>> all;
    all.reserve(3 * 6);
    for (const std::optional<Kind> on_edges : edge_kinds()) {
      for (const Kind marked : most) {
        if (marked == on_edges) continue;
        const size_t before = all.size();
        for (const Kind unmarked : most) {
          if (fills_ && unmarked != marked && unmarked != on_edges)
            all.push_back({0, {on_edges, marked, unmarked}});
        }
        if (all.size() == before) all.push_back({0, {on_edges, marked}});
      }
    }
    return all;
  }

  void mark(const Pattern& pattern, const Places& order) {
    for (Places& places : by_mark_) {
      places.clear();
      places.reserve(cards_.size());
    }
    for (const uint16_t place : order) by_mark_[pattern.marks(site(place).point) ? 0 : 1].push_back(place);
  }

  // Lays each card on the next cell, with no look at what it gains, in each of the eight orders of reading.
  void follow_blindly(std::span<const Roles> all, const Pattern& pattern) {
    constexpr int kLine = 1 << 14;  // longer than any
    Places order = inner_first_;
    for (int reading = 0; reading < 8 && !solved_ && !all.empty() && moves_left_ > 0; ++reading) {
      const auto position = [&](int place) {
        const Point point = site(place).point;
        const int y = reading % 2 == 0 ? point.y : -point.y;
        const int x = reading / 2 % 2 == 0 ? point.x : -point.x;
        return reading < 4 ? y * kLine + x : x * kLine + y;
      };
      std::ranges::sort(order, {}, position);
      mark(pattern, order);
      for (const std::optional<bool> first :
           {std::optional<bool>(), std::optional(true), std::optional(false)}) {
        std::ranges::sort(edges_, {}, [&](int place) {
          return std::tuple(-site(place).edges, first && pattern.marks(site(place).point) != first,
                            position(place));
        });
        for (const Roles& roles : all) {
          if (solved_ || !begin()) return;
          lay_blindly(*roles.on_edges, edges_);
          lay_blindly(roles.on_marked, by_mark_[0]);
          lay_blindly(*roles.on_unmarked, by_mark_[1]);
          solved_ = finish() >= perfect_;
        }
      }
    }
  }

  void lay_blindly(Kind kind, std::span<const uint16_t> places) {
    const std::span<const uint16_t> open = open_among(places);
    fill(kind, open.first(std::min<size_t>(open.size(), left_[kind])));
  }

  int64_t follow(const Roles& roles, Start start) {
    if (solved_ || !begin()) return kNoScore;
    if (start.unmarked_first) {
      lay_edge_of_part(roles, start, *start.unmarked_first);
      if (start.counted) lay_edge_of_part(roles, start, !*start.unmarked_first);
    }
    if (roles.on_edges) lay(*roles.on_edges, edges_);
    lay(roles.on_marked, by_mark_[0]);
    if (roles.on_unmarked) lay(*roles.on_unmarked, by_mark_[1]);
    const int64_t score = finish();
    solved_ = score >= perfect_;
    return score;
  }

  void lay_edge_of_part(const Roles& roles, Start start, bool unmarked) {
    const Places& part = by_mark_[unmarked ? 1 : 0];
    const auto on_edge = std::ranges::find_if(part, [&](int place) { return site(place).edges > 0; });
    const std::span<uint16_t> open = open_among({on_edge, part.end()});
    if (!start.backwards) std::ranges::reverse(open);
    const int spare = !start.counted ? kMaxBoardCells
                                     : static_cast<int>(part.size()) -
                                           left_[unmarked ? *roles.on_unmarked : roles.on_marked];
    lay_some(*roles.on_edges, open, spare);
  }

  // False where the moves have run out.
  bool begin() {
    moves_left_ -= std::ssize(problem_.cells);
    if (moves_left_ <= 0) return false;
    placer_.clear();
    std::ranges::fill(cards_, kFree);
    std::ranges::copy(problem_.stock, left_.begin());
    return true;
  }

  std::span<uint16_t> open_among(std::span<const uint16_t> places) {
    size_t count = 0;
    for (const uint16_t place : places) {
      open_[count] = place;
      count += cards_[place] == kFree ? 1 : 0;
    }
    return {open_.data(), count};
  }

  // Cards of one kind on these places, the best first. It passes over those where a card would break a rule
  // or, if it need not be placed, lose points.
  void lay(Kind kind, std::span<const uint16_t> places) {
    lay_some(kind, open_among(places), kMaxBoardCells);
  }

  void lay_some(Kind kind, std::span<uint16_t> open, int most) {
    const int kept = std::max(0, left_[kind] - most);
    if (fills_ && left_[kind] - kept >= std::ssize(open)) return fill(kind, open);
    const int64_t least_merit = problem_.long_hand ? 0 : -kMeritOfViolation / 2;
    while (!open.empty() && left_[kind] > kept && moves_left_ > 0)
      open = place_best({&kind, 1}, open, window_, least_merit);
  }

  void fill(Kind kind, std::span<const uint16_t> open) {
    for (const uint16_t place : open) put(place, kind);
  }

  void put(int place, Kind kind) {
    placer_.place(place, kind);
    cards_[place] = kind;
    --left_[kind];
    --moves_left_;
  }

  // Makes the best move with one of `kinds` on one of the first `window` open places, and gives the places
  // that are left. Ties go to the first. Where that move is under `least_merit`, it gives up those places.
  std::span<uint16_t> place_best(std::span<const Kind> kinds, std::span<uint16_t> open, size_t window,
                                 int64_t least_merit) {
    constexpr int kMoveBits = 11;  // for kMaxKinds + 1 kinds on kWidestWindow places
    constexpr int64_t kLastMove = (1 << kMoveBits) - 1;
    window = std::min(window, open.size());
    int64_t best = INT64_MIN;
    for (size_t k = 0; k < kinds.size(); ++k) {
      const int64_t first_move = kLastMove - static_cast<int64_t>(k * kWidestWindow);
      for (size_t i = 0; i < window; ++i)
        best = std::max(
            best, (placer_.merit(open[i], kinds[k]) << kMoveBits) + first_move - static_cast<int64_t>(i));
    }
    moves_left_ -= static_cast<int64_t>(kinds.size() * window);
    if (best >> kMoveBits < least_merit) return open.subspan(window);
    const size_t move = kLastMove - (best & kLastMove);
    std::swap(open[0], open[move % kWidestWindow]);
    put(open[0], kinds[move / kWidestWindow]);
    return open.subspan(1);
  }

  // Places the rest of the hand greedily, and records the layout if it is legal.
  int64_t finish() {
    std::span<uint16_t> open = open_among(inner_first_);
    while (!open.empty()) {
      if (moves_left_ <= 0) return kNoScore;
      std::array<Kind, kSubjects> in_hand;
      size_t count = 0;
      for (const Kind kind : kinds_) {
        in_hand[count] = kind;
        count += left_[kind] > 0 ? 1 : 0;
      }
      if (count == 1) {
        fill(in_hand[0], open);
        break;
      }
      open = place_best({in_hand.data(), count}, open, window_, INT64_MIN);
    }
    const std::optional<int32_t> score = placer_.score();
    if (!score) return kNoScore;
    plays_.scores.push_back(std::min(*score, perfect_));
    plays_.cards.insert(plays_.cards.end(), cards_.begin(), cards_.end());
    return *score;
  }

  const Identity& identity_;
  const Problem& problem_;
  Placer& placer_;
  const int32_t perfect_;
  const bool fills_;  // the hand just fills the board, and any way is legal
  int64_t moves_left_;
  size_t window_ = 1;  // how many places a player looks at for one move
  bool solved_ = false;
  Plays plays_;

  std::vector<Kind> kinds_;            // those with stock, most first
  std::vector<Kind> cards_;            // by place; kFree where it is open
  std::array<int, kSubjects> left_{};  // by kind
  Places inner_first_;                 // all, by how many edges they have
  Places edges_;                       // those that have any, corners first
  std::array<Places, 2> by_mark_;      // those that the pattern marks, and the others
  Places open_;
};

template <class Placer>
Plays play_with(Placer& placer, const Identity& identity, int32_t perfect, int64_t most_moves, Dice* dice) {
  const int64_t for_greedy = most_moves / 4;
  Player player(identity, placer, perfect, most_moves - for_greedy);
  player.follow_recipes();
  if (dice != nullptr) player.place_greedily(*dice, for_greedy);
  return std::move(player).take();
}

}  // namespace

std::vector<size_t> Plays::best_distinct(size_t most) const {
  std::vector<size_t> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t play) { return std::pair(-scores[play], play); });
  size_t kept = 0;
  for (size_t i = 0; i < order.size() && kept < most; ++i) {
    const auto is_same = [&](size_t other) {
      return scores[other] == scores[order[i]] && std::ranges::equal(layout(other), layout(order[i]));
    };
    if (std::ranges::none_of(std::span(order).first(kept), is_same)) order[kept++] = order[i];
  }
  order.resize(kept);
  return order;
}

Plays play_without_search(const Identity& identity, int32_t perfect, int64_t most_moves, Dice* dice,
                          Layout* pairs) {
  if (most_moves < 4 * std::ssize(identity.problem.cells)) return {};  // too few for one play
  if (pairs != nullptr) {
    PairPlacer placer(*pairs);
    return play_with(placer, identity, perfect, most_moves, dice);
  }
  RulePlacer placer(identity.problem);
  return play_with(placer, identity, perfect, most_moves, dice);
}

}  // namespace levelmill::cards
