// The simulated players to which chain-2 is fitted. They share only the reading of the board with the players
// that judge it, and nothing with the rating.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "base/random.h"
#include "bench/chain/table.h"

namespace levelmill::chain::fitting {

using Tokens = uint64_t;  // a bit for each

inline Tokens bit(int token) { return Tokens{1} << token; }

inline int any_of(Tokens tokens, Random& random) {
  for (uint64_t skip = random.below(std::popcount(tokens)); skip > 0; --skip) tokens &= tokens - 1;
  return std::countr_zero(tokens);
}

struct Puzzle {
  explicit Puzzle(const Table& table) : size(table.size()), start(table.start()) {
    for (int token = 0; token < size; ++token) {
      if (token != start) others |= bit(token);
      for (const int other : table.matches(token)) links[token] |= bit(other);
    }
  }

  // Those of `tokens` that have at most `most` links into `within`.
  Tokens with_few_links(Tokens tokens, Tokens within, int most) const {
    Tokens few = 0;
    for (; tokens != 0; tokens &= tokens - 1) {
      const int token = std::countr_zero(tokens);
      if (std::popcount(links[token] & within) <= most) few |= bit(token);
    }
    return few;
  }

  int size;
  int start;
  Tokens others = 0;  // all but the start
  std::array<Tokens, 64> links{};
};

// Patience varies between sessions: `least` times 1, 2, 4, 8 or 16.
inline int patience(int least, Random& random) { return least << random.between(0, 4); }

// Tries every order in turn, until `moves` run out. `narrow(at, left)` gives the moves that seem worth
// trying.
template <class Narrow>
bool backtrack(int at, Tokens left, int& moves, Random& random, const Narrow& narrow) {
  if (left == 0) return true;
  for (Tokens untried = narrow(at, left); untried != 0 && moves > 0;) {
    const int to = any_of(untried, random);
    untried ^= bit(to);
    --moves;
    if (backtrack(to, left ^ bit(to), moves, random, narrow)) return true;
  }
  return false;
}

// Goes back to the last choice, and never repeats itself.
inline bool is_methodical(const Puzzle& puzzle, Random& random) {
  int moves = patience(32 * puzzle.size, random);
  return backtrack(puzzle.start, puzzle.others, moves, random,
                   [&](int at, Tokens left) { return puzzle.links[at] & left; });
}

// The same, but half of the time it scans the board, and turns back if two tokens could only be last.
inline bool counts_dead_ends(const Puzzle& puzzle, Random& random) {
  int moves = patience(2 * puzzle.size, random);
  return backtrack(puzzle.start, puzzle.others, moves, random, [&](int at, Tokens left) {
    const bool hopeless =
        random.below(2) == 0 && std::popcount(puzzle.with_few_links(left, left | bit(at), 1)) > 1;
    return hopeless ? 0 : puzzle.links[at] & left;
  });
}

// Traces the ending back from a token with one link, as far as it is forced, and saves those tokens for last.
inline bool plans_the_ending(const Puzzle& puzzle, Random& random) {
  Tokens ending = 0;
  Tokens before = puzzle.with_few_links(puzzle.others, ~Tokens{0}, 1);
  while (std::popcount(before) == 1) {
    ending |= before;
    before = puzzle.links[std::countr_zero(before)] & puzzle.others & ~ending;
  }
  int moves = patience(16 * puzzle.size, random);
  return backtrack(puzzle.start, puzzle.others, moves, random, [&](int at, Tokens left) {
    return puzzle.links[at] & ((left & ~ending) != 0 ? left & ~ending : left);
  });
}

// Starts afresh when stuck. It trusts the moves of its longest try so far, and leaves them at a random point.
inline bool improves_on_its_best(const Puzzle& puzzle, Random& random) {
  std::vector<int> best{puzzle.start};
  for (int tries = patience(64, random); tries > 0; --tries) {
    std::vector<int> order(best.begin(), best.begin() + random.between(1, static_cast<int>(best.size())));
    Tokens left = puzzle.others;
    for (const int token : order) left &= ~bit(token);
    while (const Tokens moves = puzzle.links[order.back()] & left) {
      order.push_back(any_of(moves, random));
      left ^= bit(order.back());
    }
    if (left == 0) return true;
    if (order.size() >= best.size()) best = std::move(order);
  }
  return false;
}

// Draws links anywhere on the board, by counting how many each token needs.
class Drawing {
 public:
  Drawing(const Puzzle& puzzle, int last)
      : puzzle_(puzzle), ends_(bit(puzzle.start) | bit(last)), possible_(puzzle.links) {}

  // Where counting stops, it tries a link of a token with fewest, and rubs it out if that fails.
  bool finish(int& mistakes, Random& random) {
    while (settle()) {
      Tokens tightest = 0;
      for (int most = 2; tightest == 0 && most < puzzle_.size; ++most) {
        for (int token = 0; token < puzzle_.size; ++token) {
          if (open(token) != 0 && std::popcount(possible_[token]) <= most) tightest |= bit(token);
        }
      }
      if (tightest == 0) return is_one_chain();
      const int token = any_of(tightest, random);
      const int other = any_of(open(token), random);
      Drawing trial = *this;
      trial.decide(token, other, true);
      if (trial.finish(mistakes, random)) return true;
      if (--mistakes < 0) return false;
      decide(token, other, false);
    }
    return false;
  }

 private:
  Tokens open(int token) const { return possible_[token] ^ drawn_[token]; }

  void decide(int a, int b, bool draw) {
    std::array<Tokens, 64>& marks = draw ? drawn_ : possible_;
    marks[a] ^= bit(b);
    marks[b] ^= bit(a);
  }

  // False where a token has too many links, or too few.
  bool settle() {
    for (bool changed = true; changed;) {
      changed = false;
      for (int token = 0; token < puzzle_.size; ++token) {
        const int needed = (ends_ & bit(token)) != 0 ? 1 : 2;
        const int least = std::popcount(drawn_[token]);
        const int most = std::popcount(possible_[token]);
        if (least > needed || most < needed) return false;
        while (open(token) != 0 && (least == needed || most == needed)) {
          decide(token, std::countr_zero(open(token)), most == needed);
          changed = true;
        }
      }
    }
    return true;
  }

  bool is_one_chain() const {
    Tokens left = puzzle_.others;
    for (Tokens next = drawn_[puzzle_.start]; next != 0; next = drawn_[std::countr_zero(next)] & left)
      left ^= next;
    return left == 0;
  }

  const Puzzle& puzzle_;
  Tokens ends_;
  std::array<Tokens, 64> possible_;
  std::array<Tokens, 64> drawn_{};
};

// Takes a token with fewest links to be the last, and draws the rest. It forgives itself up to two mistakes.
inline bool draws_links(const Puzzle& puzzle, Random& random) {
  Tokens lasts = 0;
  for (int most = 1; lasts == 0; ++most) lasts = puzzle.with_few_links(puzzle.others, ~Tokens{0}, most);
  int mistakes = random.between(0, 2);
  return Drawing(puzzle, any_of(lasts, random)).finish(mistakes, random);
}

// Each plays one session on a level of two tokens or more, and says whether it cleared the board.
inline constexpr std::array kPlayers = {is_methodical, counts_dead_ends, plans_the_ending,
                                        improves_on_its_best, draws_links};

}  // namespace levelmill::chain::fitting
