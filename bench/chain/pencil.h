// A player's pencil marks, and the forced links that follow from them. It shares no code with the explainer.
// A dummy token is linked to all others and joined to the start, so that an order is a cycle.
#pragma once

#include "bench/chain/table.h"

namespace levelmill::chain {

class Pencil {
 public:
  // Where the level is known to have one order, only a token with one link can be last.
  Pencil(const Table& table, bool unique)
      : dummy_(table.size()),
        start_(table.start()),
        marks_(dummy_ + 1, std::vector<Mark>(dummy_ + 1, Mark::no)) {
    for (int token = 0; token < dummy_; ++token) {
      for (const int other : table.matches(token)) mark(token, other, Mark::maybe);
      if (!unique || table.matches(token).size() == 1) mark(token, dummy_, Mark::maybe);
    }
    mark(start_, dummy_, Mark::yes);
  }

  void join(int a, int b) { mark(a, b, Mark::yes); }

  // Marks all that is forced. False at a contradiction.
  bool deduce() {
    for (changed_ = true; changed_;) {
      changed_ = false;
      for (int token = 0; token <= dummy_; ++token) {
        const auto yes = std::ranges::count(marks_[token], Mark::yes);
        const auto maybe = std::ranges::count(marks_[token], Mark::maybe);
        if (yes > 2 || yes + maybe < 2) return false;
        if (yes == 2 || yes + maybe == 2) {
          for (const int other : undecided(token)) mark(token, other, yes == 2 ? Mark::no : Mark::yes);
        } else if (yes == 1) {
          const Walk walk = walk_from(token, token);
          if (walk.links < dummy_ && marks_[token][walk.end] == Mark::maybe) mark(token, walk.end, Mark::no);
        }
      }
    }
    return true;
  }

  bool solved() const {
    const Walk walk = walk_from(start_, dummy_);
    return walk.end == start_ && walk.links == dummy_ + 1;
  }

  // How far the marks lead from the start, and the tokens to which they may go on.
  int head() const { return walk_from(start_, dummy_).end; }
  std::vector<int> undecided(int token) const {
    std::vector<int> others;
    for (int other = 0; other <= dummy_; ++other) {
      if (marks_[token][other] == Mark::maybe) others.push_back(other);
    }
    return others;
  }

 private:
  enum class Mark : uint8_t { no, maybe, yes };
  struct Walk {
    int end;
    int links;
  };

  void mark(int a, int b, Mark value) {
    marks_[a][b] = marks_[b][a] = value;
    changed_ = true;
  }

  // Along the links marked yes, away from `behind`, to their end or back to `from`.
  Walk walk_from(int from, int behind) const {
    Walk walk{from, 0};
    do {
      int next = 0;
      while (next <= dummy_ && (next == behind || marks_[walk.end][next] != Mark::yes)) ++next;
      if (next > dummy_) break;
      behind = walk.end;
      walk = {next, walk.links + 1};
    } while (walk.end != from && walk.links <= dummy_);
    return walk;
  }

  int dummy_;
  int start_;
  std::vector<std::vector<Mark>> marks_;
  bool changed_ = false;
};

}  // namespace levelmill::chain
