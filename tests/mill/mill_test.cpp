#include "mill/mill.h"

#include <dlfcn.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "games/cards/generator.h"
#include "games/storage.h"
#include "levels/solving.h"
#include "tests/mill/support.h"
#include "tests/support/helpers.h"

namespace levelmill {
namespace {

const std::string kChainSet = "[[set]]\ngame = 'chain'\ncount = 300\nsize = [4, 4]\nsolutions = [1, 5]\n";
const std::string kLightsSet = "[[set]]\ngame = 'lights'\ncount = 300\nsize = [5, 5]\npar = [6, 9]\n";

class MemorySink : public Sink {
 public:
  void begin_set(const JobSet& set) override { sets.emplace_back(set.schema); }
  void write(const Rows& rows) override {
    sets.back().append(rows, 0, rows.size());
    if (stops != nullptr) stops->request();
  }
  void end_set(const JobSet& /*set*/, const Outcome& /*outcome*/) override { ++ended; }

  std::string bytes() const {
    std::string all;
    for (const Rows& rows : sets) {
      for (size_t c = 0; c < rows.schema().size(); ++c)
        all.append(rows.bytes(c).begin(), rows.bytes(c).end());
    }
    return all;
  }

  std::vector<Rows> sets;
  int ended = 0;
  Interrupt* stops = nullptr;  // at every write
};

std::vector<SetReport> fill(MemorySink& sink, const Job& job) {
  ShardedIds seen;
  Interrupt never;
  Mill mill(job, seen, sink);
  EXPECT_TRUE(mill.run(never));
  return mill.reports();
}

// The message with which the mill refuses a set whose rows are tampered with.
std::string refusal(const std::string& toml, const test::Tamper& tamper) {
  const Job job = test::job_from(toml);
  test::make_wrong(*job.sets[0], tamper);
  MemorySink sink;
  try {
    fill(sink, job);
  } catch (const InternalError& error) {
    EXPECT_EQ(sink.ended, 0);
    return error.what();
  }
  return "no error";
}

TEST(Mill, ReadsSolvesAndGeneratesWithoutHdf5) {
  const Value keys = parse_toml("game = 'lights'\nboard = ['010', '111', '010']", "level");
  EXPECT_EQ(solve_record(read_record(Field(keys, "level")), {}).score, 1);

  const Job job = test::job_from(kChainSet + kLightsSet);
  MemorySink sink;
  fill(sink, job);
  ASSERT_EQ(sink.ended, 2);
  EXPECT_EQ(sink.sets[0].size(), 300U);
  EXPECT_EQ(sink.sets[1].size(), 300U);
  EXPECT_EQ(dlsym(RTLD_DEFAULT, "H5open"), nullptr);
}

TEST(Mill, CarriesOnToTheSameBytesAfterEveryCancellation) {
  const Job job = test::job_from(kChainSet + kLightsSet);
  MemorySink whole;
  const std::vector<SetReport> reports = fill(whole, job);

  MemorySink pieces;
  ShardedIds seen;
  Mill mill(job, seen, pieces);
  int runs = 0;
  for (bool done = false; !done; ++runs) {
    Interrupt interrupt;
    pieces.stops = &interrupt;
    done = mill.run(interrupt);
  }
  EXPECT_GT(runs, 2);
  EXPECT_TRUE(pieces.bytes() == whole.bytes());
  EXPECT_EQ(mill.reports()[0].outcome.recheck.confirmed, reports[0].outcome.recheck.confirmed);
}

// Two levels a block, which depend on its aims.
class SlowSupply final : public Generator {
 public:
  explicit SlowSupply(std::unique_ptr<Generator> real) : real_(std::move(real)) {}

  const Plan& plan() const override { return real_->plan(); }
  void sample(Block& block, std::span<const Aim> aims) const override {
    real_->sample(block, aims);
    block.rows.resize(2);
  }

 private:
  std::unique_ptr<Generator> real_;
};

TEST(Mill, AimsThatChangeAtALagGiveTheSameBytesOnAnyThreads) {
  const Job job = test::job_from("[[set]]\ngame = 'lights'\ncount = 400\nsize = [7, 7]\npar = [8, 20]");
  job.sets[0]->generator = std::make_unique<SlowSupply>(std::move(job.sets[0]->generator));
  struct LagSink : MemorySink {
    std::function<void()> committed(const JobSet& /*set*/, const SchedulerState& state) override {
      lagged = lagged || state.round.next_aims_from != Round::kNever;
      return {};
    }
    bool lagged = false;
  };
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 8);
  LagSink one;
  LagSink many;
  tbb::task_arena(1).execute([&] { fill(one, job); });
  tbb::task_arena(8).execute([&] { fill(many, job); });
  EXPECT_TRUE(one.lagged);
  EXPECT_TRUE(one.bytes() == many.bytes());
}

TEST(Recheck, ConfirmsASampleOrAllOfASmallSet) {
  MemorySink sink;
  const auto reports = fill(
      sink, test::job_from(kChainSet + "[[set]]\nname = 'few'\ngame = 'chain'\ncount = 5\nsize = [3, 3]"));
  EXPECT_EQ(reports[0].outcome.recheck.sampled, RecheckSample::kSmallest);
  EXPECT_EQ(reports[0].outcome.recheck.confirmed, RecheckSample::kSmallest);
  EXPECT_EQ(reports[1].outcome.recheck.confirmed, 5U);
}

TEST(Recheck, DoesNotCountWhatIsBeyondThePlainSolver) {
  MemorySink sink;
  const auto reports =
      fill(sink, test::job_from("[[set]]\ngame = 'chain'\ncount = 2\nsize = [8, 8]\ncolours = 1"));
  EXPECT_EQ(reports[0].outcome.recheck.sampled, 2U);
  EXPECT_EQ(reports[0].outcome.recheck.confirmed, 0U);
}

TEST(Recheck, RefusesEveryKindOfWrongRow) {
  const std::tuple<std::string, test::Tamper, std::string> cases[] = {
      {kChainSet, [](RowWriter row) { ++row["solutions"][0]; }, "but the plain solver counts"},
      {kChainSet, [](RowWriter row) { row["solution"][1] = row["solution"][0]; }, "the referee rejects"},
      {kChainSet, [](RowWriter row) { row["id"][0] ^= 1; }, "another id"},
      {kChainSet, [](RowWriter row) { row["board"][0] = 200; }, "a row is no level"},
      {kLightsSet, [](RowWriter row) { row["par"][0] ^= 1; }, "the referee scores"},
      // One row in four.
      {kChainSet, [](RowWriter row) { row["solutions"][0] += row["id"][0] < 64 ? 1 : 0; }, "plain solver"},
  };
  for (const auto& [toml, tamper, words] : cases) {
    const std::string message = refusal(toml, tamper);
    EXPECT_NE(message.find(words), std::string::npos) << message;
  }
}

// The fault that only a second solver can see: a solution that is valid, but not the shortest.
TEST(Recheck, RefusesAFalseParThatComesWithAValidSolution) {
  const Job job = test::job_from(kLightsSet);
  const JobSet& set = *job.sets[0];
  const auto frame = test::level_from(parse_json(frame_text(*set.game, *set.plan().frame), "frame"));
  const auto lengthen = [&](RowWriter row) {
    // Pressing these cells of a 5x5 board changes nothing.
    const Solution quiet{0, 2, 4, 5, 7, 9, 15, 17, 19, 20, 22, 24};
    StoredLevel stored = load_level({row.rows, row.index}, *set.game, *frame);
    std::ranges::sort(*stored.answer.solution);
    Solution longer;
    std::ranges::set_symmetric_difference(*stored.answer.solution, quiet, std::back_inserter(longer));
    std::ranges::fill(row["solution"], 0);
    stored.level->store(longer, row);
    row["par"][0] = static_cast<uint8_t>(longer.size());
  };
  const std::string message = refusal(kLightsSet + "spread = 'natural'", lengthen);
  EXPECT_NE(message.find("but the plain solver proves"), std::string::npos) << message;
}

TEST(Mill, AnUnprovenCandidateKeepsASetFromBeingExhausted) {
  const std::string keys =
      "game = 'cards'\ncount = 'all'\nrules = 'girls-like-robots'\nsize = [4, 4]\nfixed = 1\n"
      "hand = { girl = 5, robot = 5, nerd = 5 }\n";
  const auto outcome_within = [&](const Limits& limits) {
    const Job job = test::job_from("[[set]]\n" + keys);
    JobSet& set = *job.sets[0];
    set.generator = cards::make_generator_within(Field(parse_toml(keys, "set"), "set"), set.request, limits);
    MemorySink sink;
    return fill(sink, job)[0].outcome;
  };
  const Outcome proven = outcome_within({});
  EXPECT_TRUE(proven.exhausted);
  EXPECT_EQ(proven.count, 9);  // three kinds, on a corner, a side or the middle
  const Outcome cut_short = outcome_within({.work = 1});
  EXPECT_GT(cut_short.tally.unproven, 0);
  EXPECT_FALSE(cut_short.exhausted);
  EXPECT_NE(cut_short.shortfall.find("beyond the solver's budget"), std::string::npos);
}

}  // namespace
}  // namespace levelmill
