// The automaton of a term that is a function of a few sums over cells. It keeps only the sums so far.
#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <vector>

#include "games/cards/solver/strips/automaton.h"
#include "games/cards/solver/strips/strip_order.h"

namespace levelmill::cards {

// A place among a term's sums.
enum class SumId : uint16_t {};

class Sums {
 public:
  explicit Sums(StateView words) : words_(words) {}
  int64_t operator[](SumId sum) const { return words_[static_cast<size_t>(sum)]; }

 private:
  StateView words_;
};

// The term of one kind on one cell. It is 0 where that cell holds another kind, and otherwise its value less
// its ceiling: a penalty. Whoever makes it gives the ceiling to the card outright. With kNoCell, it always
// counts.
class SumAutomaton final : public Automaton {
 public:
  // Nothing where the sums break a rule.
  using Value = std::function<std::optional<Points>(Sums)>;
  enum class Adding : uint8_t { sum, bitwise_or };

  SumAutomaton(const Problem& problem, const StripOrder& order, Cell cell, Kind kind)
      : problem_(problem), order_(order), cell_(cell), kind_(kind) {}

  SumId add_sum(Adding adding, int64_t start);
  // Adds weight(kind) of the kind on `cell`. With a bitwise or or a cap, weights are not negative.
  template <class Weight>
  void add_cell(SumId sum, Cell cell, Weight weight) {
    Summand summand{order_.step_of[cell], sum};
    const KindSet domain = problem_.domain(cell);
    for (KindSet left = domain; left != 0; left &= left - 1)
      summand.weights[std::countr_zero(left)] = weight(static_cast<Kind>(std::countr_zero(left)));
    add_summand(summand, domain);
  }
  // The value sees no difference between sums of `cap` or more. With several calls, the highest cap holds.
  void count_up_to(SumId sum, int64_t cap);
  // Of a sum with no cap. No layout's lies outside.
  Range range(SumId sum) const { return sums_[static_cast<size_t>(sum)].range; }

  // Ends the set-up. No value is above `ceiling`.
  void finish(Value value, Points ceiling);
  Points ceiling() const { return ceiling_; }

  std::span<const Step> scope() const override { return scope_; }
  StateView start() const override { return start_; }
  void read(size_t layer, StateView state, Kind kind, Successors& next) const override;

 private:
  struct Sum {
    Adding adding;
    Range range;
    std::optional<int64_t> cap;

    int64_t plus(int64_t total, int64_t weight) const {
      return adding == Adding::bitwise_or ? total | weight
                                          : std::min(total + weight, cap.value_or(INT64_MAX));
    }
  };
  struct Summand {
    Step step;
    SumId sum;
    std::array<int64_t, kMaxSymbols> weights{};
  };
  void add_summand(const Summand& summand, KindSet domain);

  const Problem& problem_;
  const StripOrder& order_;
  Cell cell_;
  Kind kind_;
  std::vector<Sum> sums_;
  std::vector<Summand> summands_;     // by rising step, once finished
  std::vector<size_t> layer_starts_;  // in `summands_`
  std::vector<Step> scope_;
  std::vector<int64_t> start_;  // the sums, then a word that is 0 once the cell is seen to hold another kind
  Value value_;
  Points ceiling_;
};

}  // namespace levelmill::cards
