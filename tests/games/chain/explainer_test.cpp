#include <map>
#include <ranges>
#include <set>

#include "games/chain/reasoning.h"
#include "games/chain/rivals.h"
#include "games/chain/solver.h"
#include "tests/games/chain/support.h"

namespace levelmill::chain {
namespace {

// Holds each deduction against every order that agrees with the guesses so far.
class Auditor final : public Listener {
 public:
  Auditor(const Layout& layout, std::vector<Order> orders, std::set<Reason>& seen)
      : size_(layout.size), orders_(std::move(orders)), seen_(seen) {}

  void deduced(const Deducer& before, const Deduction& deduction) override {
    seen_.insert(deduction.reason);
    const int piece = deduction.piece;
    const auto agrees = [&](const Order& order) {
      if (deduction.reason == Reason::guessed_start) return order[0] == piece;
      if (deduction.reason == Reason::refuted_end) return !has(ends_of(order), piece);
      const Pieces used = beside(order, piece);
      return !is_contradiction(deduction.reason) && (deduction.joins & ~used) == 0 &&
             (deduction.drops & used) == 0;
    };
    for (const Order& order : orders_) {
      EXPECT_EQ(before.ends() & ~ends_of(order), 0U);
      EXPECT_TRUE(before.finished() || (ends_of(order) & ~before.ends() & ~before.may_end()) == 0);
    }
    if (technique_of(deduction.reason) == kGuess) {
      std::erase_if(orders_, std::not_fn(agrees));
      EXPECT_FALSE(orders_.empty());
    }
    EXPECT_TRUE(std::ranges::all_of(orders_, agrees)) << static_cast<int>(deduction.reason);
  }

  void stuck() override { EXPECT_TRUE(orders_.empty()); }

 private:
  Pieces ends_of(const Order& order) const { return only(order[0]) | only(order[size_ - 1]); }
  Pieces beside(const Order& order, int piece) const {
    const auto step = std::ranges::find(order, piece) - order.begin();
    return (step > 0 ? only(order[step - 1]) : 0) | (step + 1 < size_ ? only(order[step + 1]) : 0);
  }

  int size_;
  std::vector<Order> orders_;
  std::set<Reason>& seen_;
};

Layout any_small_layout(Random& random) {
  Layout layout = random.below(2) == 0 ? small_layout(random, 10) : random_layout(random, 4, 4, 13, 3, 3);
  layout.reverse = random.below(2) == 0;
  return layout;
}

Explanation explained(const Layout& layout) {
  const ChainLevel level(layout);
  return level.explain(solved(level), TechniqueSet::all());
}

std::string text_of(const std::string& toml) {
  std::string text;
  for (const ExplanationStep& step : explained(layout_from(toml)).steps) text += step.text + "\n";
  return text;
}

TEST(ChainExplainer, EveryDeductionHoldsInEveryOrder) {
  Random random(21);
  std::set<Reason> seen;
  for (int trial = 0; trial < 12'000 && !HasFailure(); ++trial) {
    const Layout layout = any_small_layout(random);
    const std::vector<Order> orders = PlainSearch(layout, true).listed;
    const TechniqueSet allowed =
        trial % 4 != 0 ? TechniqueSet::all() : TechniqueSet(static_cast<uint16_t>(random.next() | 1));
    Auditor auditor(layout, orders, seen);
    const Reasoning reasoning =
        reason(graph_of(layout), orders.empty() ? nullptr : &random.pick(orders), allowed, &auditor);
    if (!orders.empty()) {
      EXPECT_TRUE(reasoning.techniques.without(kGuess).within(allowed));
      EXPECT_TRUE(reasoning.guesses != 0 || orders.size() <= (layout.start == kNoPiece ? 2U : 1U));
    }
    if (HasFailure()) ADD_FAILURE() << to_json(print_layout(layout));
  }
  for (int reason = 1; reason <= static_cast<int>(Reason::cut_off); ++reason) {
    // On boards so small, some piece always runs out of links before the last piece runs out of candidates.
    EXPECT_TRUE(seen.contains(static_cast<Reason>(reason)) || reason == static_cast<int>(Reason::no_end))
        << reason;
  }
}

TEST(ChainExplainer, TheLinksOfAllStepsMakeOneOrder) {
  Random random(22);
  int solvable = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    const Layout layout = any_small_layout(random);
    const ChainLevel level(layout);
    const Answer answer = solved(level);
    const Explanation explanation = level.explain(answer, TechniqueSet::all());
    SCOPED_TRACE(to_json(level.keys()));
    if (!answer.solution) {
      ASSERT_FALSE(explanation.steps.empty());
      EXPECT_NE(explanation.steps.back().text.find("no order clears the board"), std::string::npos);
      continue;
    }
    ++solvable;
    EXPECT_EQ(explanation.techniques(), level.rate(answer, RatingDepth::reasoned).techniques);
    std::map<int, std::set<int>> joined;
    std::set<std::pair<int, int>> decided;
    for (const ExplanationStep& step : explanation.steps) {
      for (const std::string_view key : {"links", "drops"}) {
        for (const Field& pair : Field(step.marks, "step")[key].items()) {
          const Solution cells = level.read_solution(pair);
          EXPECT_TRUE(decided.insert(std::minmax(cells[0], cells[1])).second);
          if (key == "drops") continue;
          joined[cells[0]].insert(cells[1]);
          joined[cells[1]].insert(cells[0]);
        }
      }
    }
    const auto clears_from = [&](int piece) {
      std::map<int, std::set<int>> left = joined;
      Solution cells{static_cast<uint16_t>(layout.cell_of(piece))};
      while (left[cells.back()].size() == 1) {
        const int next = *left[cells.back()].begin();
        left[next].erase(cells.back());
        cells.push_back(static_cast<uint16_t>(next));
      }
      return level.replay(cells).fault.empty();
    };
    EXPECT_TRUE(std::ranges::any_of(std::views::iota(0, layout.size), clears_from));
  }
  EXPECT_GT(solvable, 300);
}

TEST(ChainExplainer, DependsOnNeitherThePoseNorTheAnswer) {
  Random random(23);
  const auto techniques_of = [](const Explanation& explanation) {
    std::vector<Technique> techniques;
    techniques.reserve(explanation.steps.size());
    for (const ExplanationStep& step : explanation.steps) techniques.push_back(step.technique);
    return techniques;
  };
  for (int trial = 0; trial < 600; ++trial) {
    const Layout layout = any_small_layout(random);
    const Found found = fresh_search(graph_of(layout), 1000).count({.orders = 20, .seed = random.next()});
    Answer unproven{.solvable = found.orders != 0};
    if (found.orders != 0) unproven.solution = layout.solution_of(found.last);
    const ChainLevel level(layout);
    const ChainLevel twin(disguised(layout, random));
    EXPECT_EQ(techniques_of(level.explain(unproven, TechniqueSet::all())),
              techniques_of(twin.explain(solved(twin), TechniqueSet::all())));
    if (found.orders == 0) continue;
    EXPECT_EQ(level.rate(unproven, RatingDepth::reasoned).features,
              twin.rate(solved(twin), RatingDepth::reasoned).features);
  }
}

TEST(ChainExplainer, SaysEachStepInASentence) {
  EXPECT_EQ(text_of("start = [0, 0]\nboard = '00 01 11'"),
            "From the start, [0, 0], the only move is to [0, 1], then only to [0, 2].\n");
  EXPECT_EQ(text_of("board = '00 00 11'"), "[0, 2] has no link. So no order clears the board.\n");
}

TEST(ChainExplainer, FinishesTheDensestBoards) {
  Random random(24);
  for (const bool jump : {true, false}) {
    Layout layout = random_layout(random, 8, 8, 64, 1, 1);
    layout.jump = jump;
    const ChainLevel level(layout);
    Budget budget;
    size_t links = 0;
    for (const ExplanationStep& step :
         level.explain(level.solve({.count = false}, budget), TechniqueSet::all()).steps)
      links += Field(step.marks, "step")["links"].items().size();
    EXPECT_EQ(links, 63U);
  }
}

TEST(ChainRivals, AreSeenExactlyWhereARepaintMakesOne) {
  Random random(25);
  std::array<int, 2> verdicts{};
  for (int trial = 0; trial < 40'000; ++trial) {
    Layout layout = random_layout(random, 3, 4, 11, 3, 3);
    layout.jump = true;
    layout.start = 0;
    const Graph before = graph_of(layout);
    const Found found = fresh_search(before, 1000).count({.orders = 2});
    for (int piece = 0; piece < layout.size && found.orders == 1; ++piece) {
      Layout changed = layout;
      changed.piece[piece].value[random.below(2)] = static_cast<uint8_t>(random.below(3));
      if (!ChainLevel(changed).replay(layout.solution_of(found.first)).fault.empty()) continue;
      uint64_t steps = 0;
      const bool rival =
          may_have_rival(graph_of(changed), found.first, before.links, only(piece), 1 << 20, steps);
      EXPECT_EQ(rival, PlainSearch(changed).orders > 1);
      ++verdicts[rival ? 1 : 0];
    }
  }
  EXPECT_GT(std::ranges::min(verdicts), 100);
}

}  // namespace
}  // namespace levelmill::chain
