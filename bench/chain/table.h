// A chain board for the simulated players: jumps and reversing, and a start.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/field.h"

namespace levelmill::chain {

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

}  // namespace levelmill::chain
