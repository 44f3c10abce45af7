// The mill's decisions, on a made-up generator whose supply is known.
#include "mill/scheduler.h"

#include <map>
#include <set>

#include "games/storage.h"
#include "mill/archive.h"
#include "mill/blocks.h"
#include "tests/support/helpers.h"

namespace levelmill {
namespace {

// Level i of par p has difficulty i % 50. Sampling ignores its aims, and never finds par 4.
class ToyGenerator final : public Generator {
 public:
  static constexpr uint64_t kSupply[] = {0, 3, 40, 1000, 1000};

  ToyGenerator(const Request& request, bool has_enumeration) : request_(request) {
    plan_.scores = {1, 4};
    plan_.patience = 50;
    plan_.enumeration_size = 4000;
    if (has_enumeration) plan_.enumeration_blocks = 1000;
  }
  const Plan& plan() const override { return plan_; }

  void sample(Block& block, std::span<const Aim> /*aims*/) const override {
    Random random(request_.key, block.number);
    for (int i = 0; i < 100; ++i) {
      const int par = random.between(1, 3);
      propose(block, par, random.below(kSupply[par]));
    }
  }
  void enumerate(Block& block) const override {
    for (int par = 1; par <= 4; ++par) {
      if (block.number < kSupply[par]) propose(block, par, block.number);
    }
  }

 private:
  void propose(Block& block, int par, uint64_t index) const {
    const auto difficulty = static_cast<int64_t>(index % 50);
    if (!request_.score.contains(par) || !request_.difficulty.contains(difficulty)) return;
    const RowWriter row{block.rows, block.rows.add_row()};
    const Digest id = Hasher().add(par).add(static_cast<int64_t>(index)).digest();
    std::memcpy(row["id"].data(), &id, sizeof id);
    row["par"][0] = static_cast<uint8_t>(par);
    row["difficulty"][0] = static_cast<uint8_t>(difficulty);
  }

  const Request& request_;
  Plan plan_;
};

struct Made {
  Outcome outcome;
  std::map<int, int> by_par;
  std::map<int, int> by_tens;
};

// After every block, the scheduler is packed and carried on by a new one, as a resumed run would.
Made run_toy(std::optional<uint64_t> count, Range par, bool has_enumeration, Range difficulty = {}) {
  const Game& game = read_game(Field(Value("lights"), ""));
  JobSet set{
      "toy", &game, {count, par, {}, difficulty, game.model}, SpreadKind::even, Split(Field(Value(), ""))};
  set.generator = std::make_unique<ToyGenerator>(set.request, has_enumeration);
  set.schema = {Column::bytes_of("id", 16), {"par"}, {"difficulty"}};
  const ShardedIds none;
  TakenIds taken(Job(), none);
  std::set<Digest> seen;
  Made made;
  for (SchedulerState state = Scheduler(set, taken).state(); state.round.stage != Stage::finished;) {
    Scheduler scheduler(set, taken);
    scheduler.restore(state);
    Block block{scheduler.round().next_block};
    make_block(set, scheduler.round(), block);
    Admission admission;
    scheduler.prepare(block, admission);
    scheduler.commit(block, admission);
    admission.apply(block.rows);
    for (size_t row = 0; row < block.rows.size(); ++row) {
      seen.insert(id_at(std::as_const(block.rows).column("id"), row));
      ++made.by_par[block.rows.column("par")[row][0]];
      ++made.by_tens[block.rows.column("difficulty")[row][0] / 10];
    }
    Packer packer;
    packer(scheduler.state());
    const std::string bytes = packer.take();
    Unpacker{bytes}(state);
    made.outcome = state.outcome;
  }
  EXPECT_EQ(made.outcome.count, seen.size());
  return made;
}

using Tallied = std::map<int, int>;

TEST(Scheduler, SpreadsAsEvenlyAsTheSupplyAllows) {
  EXPECT_EQ(run_toy(443, {1, 4}, true).by_par, (Tallied{{1, 3}, {2, 40}, {3, 200}, {4, 200}}));
  EXPECT_EQ(run_toy(443, {1, 9}, false).by_par, (Tallied{{1, 3}, {2, 40}, {3, 400}}));
  EXPECT_EQ(run_toy(2, {2, 3}, false).by_par, (Tallied{{2, 1}, {3, 1}}));
}

TEST(Scheduler, SpreadsOverDifficultyWithinEachPar) {
  const Made made = run_toy(200, {3, 4}, true, {0, 99});
  EXPECT_EQ(made.by_par, (Tallied{{3, 100}, {4, 100}}));
  EXPECT_EQ(made.by_tens, (Tallied{{0, 40}, {1, 40}, {2, 40}, {3, 40}, {4, 40}}));
}

TEST(Scheduler, SaysExhaustedOnlyAfterAnEnumeration) {
  const Outcome proven = run_toy(3000, {1, 4}, true).outcome;
  EXPECT_EQ(proven.count, 2043);
  EXPECT_TRUE(proven.exhausted);
  EXPECT_NE(proven.shortfall, "");
  const Outcome dry = run_toy(3000, {1, 4}, false).outcome;
  EXPECT_EQ(dry.count, 1043);
  EXPECT_FALSE(dry.exhausted);
  EXPECT_NE(dry.shortfall.find("not proven"), std::string::npos);
  EXPECT_FALSE(run_toy(2042, {1, 4}, true).outcome.exhausted);
}

TEST(Scheduler, AllIsNoShortfall) {
  const Outcome outcome = run_toy(std::nullopt, {}, true).outcome;
  EXPECT_EQ(outcome.count, 2043);
  EXPECT_TRUE(outcome.exhausted);
  EXPECT_EQ(outcome.shortfall, "");
}

TEST(Split, DependsOnTheIdAndTheSharesAlone) {
  const Split split(Field(parse_toml("train = 75\ntest = 25", ""), ""));
  const Split reordered(Field(parse_toml("test = 0.25\ntrain = 0.75", ""), ""));
  for (const Split* each : {&split, &reordered}) {
    EXPECT_EQ(each->label({(uint64_t{1} << 62) - 1, 5}), "test");
    EXPECT_EQ(each->label({uint64_t{1} << 62, 5}), "train");
    EXPECT_EQ(each->label({UINT64_MAX, 0}), "train");
  }
}

}  // namespace
}  // namespace levelmill
