// `when` and `unhappy`, one neighbour at a time.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/budget.h"
#include "games/cards/problem.h"

namespace levelmill::cards {

// A kind that may lose its `unhappy` term has two symbols, which guess whether it does. A wrong guess is
// forbidden, so each layout still has one spelling, and no seat's share depends on more than its neighbours.
enum class Guess : uint8_t { none, kept, replaced };

struct Symbol {
  Kind kind = 0;
  Guess guess = Guess::none;
};

// What a card has learnt from some of its neighbours.
struct Seen {
  int32_t liked = 0;
  int32_t pity = 0;  // what they earn if it is unhappy
  Around around{};
  bool operator==(const Seen&) const = default;
};

// A seat's share of the score: its card's mood and, where that is negative, its neighbours' `unhappy` terms.
class ShareRules {
 public:
  explicit ShareRules(const Problem& problem);

  // Whether the kind's share is anything but a sum over its neighbours.
  bool watched(Kind kind) const { return (watched_ >> kind & 1) != 0; }
  bool any_watched() const { return watched_ != 0; }

  // What the edges and the neighbours that are not open show.
  Seen seen_at_start(Kind kind, const Seat& seat) const;
  void see(Seen& seen, Kind kind, Symbol neighbour) const;
  // Once all are seen. Nothing where the symbol guessed wrong.
  std::optional<int32_t> share(Symbol symbol, const Seen& seen) const;

  // The neighbour's term in a sum that is never below the share.
  int32_t linear(Kind kind, Symbol neighbour) const;
  // No less than the share minus the linear terms of the `unseen` neighbours, and equal to it if not watched.
  int32_t rough_ceiling(Kind kind, const Seen& seen, int unseen) const;

 private:
  int32_t pity(Kind kind, Symbol neighbour) const;

  const Problem& problem_;
  uint32_t watched_ = 0;
  uint32_t pitied_ = 0;                     // the kinds that can be unhappy, where anyone cares
  std::array<Around, kSubjects> enough_{};  // by kind: the counts past which its `whens` see no difference
};

// The least automaton that reads a card's open neighbours and charges its regret as early as it is certain.
// States are numbered apart for each number of unseen neighbours.
class Watchers {
 public:
  using State = uint16_t;
  static constexpr int32_t kForbidden = INT32_MAX;

  struct Move {
    State next = 0;
    int32_t regret = 0;  // or kForbidden
    auto operator<=>(const Move&) const = default;
  };
  struct Start {
    State state = 0;
    std::optional<int32_t> ceiling;  // nothing where the guess cannot be right
  };
  class Builder;

  size_t states(int unseen) const { return owners_[unseen].size(); }
  // By the symbol that it sees next.
  const Move* moves(int unseen, size_t state) const { return &moves_[unseen][state * symbols_]; }
  // The symbol on the card's own seat, where that is open.
  uint8_t owner(int unseen, size_t state) const { return owners_[unseen][state]; }

 private:
  size_t symbols_ = 0;
  std::array<std::vector<Move>, kMaxNeighbours + 1> moves_;
  std::array<std::vector<uint8_t>, kMaxNeighbours + 1> owners_;
};

class Watchers::Builder {
 public:
  Builder(const ShareRules& rules, std::span<const Symbol> symbols, Budget& budget);

  // `owner` is the index of `symbol`, or 0 for a seat that is not open.
  Start add(Symbol symbol, uint8_t owner, const Seen& seen, int unseen);
  // Nothing where the automaton outgrew its limits or the budget ended; then no Start holds either.
  std::optional<Watchers> finish() &&;

 private:
  struct Key {
    Seen seen;
    uint32_t tag;  // the symbol, the owner and `unseen`
    bool operator==(const Key&) const = default;
  };
  struct KeyHash {
    size_t operator()(const Key& key) const;
  };

  const ShareRules& rules_;
  std::span<const Symbol> symbols_;
  Budget& budget_;
  size_t room_;
  bool failed_ = false;
  Watchers built_;
  std::unordered_map<Key, Start, KeyHash> known_;
  std::array<std::map<std::pair<uint8_t, std::vector<Move>>, State>, kMaxNeighbours + 1> numbers_;
};

}  // namespace levelmill::cards
