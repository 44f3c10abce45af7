// One card's rules as indicator variables: small for any rules, and tight for conditions of "some" or "none".
#pragma once

#include <map>
#include <vector>

#include "games/cards/lp/model.h"

namespace levelmill::cards::formulation {

class Indicators {
 public:
  Indicators(Model& model, Placement card);

  // Adds the card's score, its own `unhappy` term aside, and its needs.
  void add_rules();
  // After add_rules(): 1 where it is placed and no `when` replaces its score.
  const Sum& unreplaced() const { return unreplaced_; }
  // After add_rules(): adds what others earn if it is unhappy. `unreplaced` has each placement whose
  // `unhappy` term a `when` can take away.
  void add_unhappy_points(const std::map<Placement, Sum>& unreplaced);

 private:
  // A statement about the card's surroundings. Where the card is placed, one of the two is 1 and the other 0.
  // Elsewhere neither is negative, and if both are 0 the literal is called gated.
  struct Literal {
    Sum yes;
    Sum no;
    Literal operator!() const { return {no, yes}; }
  };
  // A count is `certain` plus the number of `literals` that hold.
  struct Counted {
    int64_t certain = 0;
    std::vector<Literal> literals;
  };

  Literal gated(const Sum& yes) const { return {yes, placed_ - yes}; }
  Literal holds(Cell cell, KindSet kinds, bool gate);
  Counted counted(const Query& query, bool gate);
  Literal all(std::vector<Literal> literals);
  Literal any(std::vector<Literal> literals);
  Literal reaches(const Sum& value, Range range, int64_t threshold);
  Literal reaches(const Query& query, int64_t threshold);
  Literal meets(const std::vector<Condition>& conditions);
  void add_need(const Condition& need);

  Model& model_;
  Placement card_;
  Sum placed_;
  Sum unreplaced_;
  Sum score_;  // before its terrain acts
  std::map<std::pair<Query, int64_t>, Literal> thresholds_;
};

}  // namespace levelmill::cards::formulation
