// What every game must do. A game brings tests/cases/GAME.jsonl and tests/conformance/GAME.toml.
#include "games/storage.h"
#include "levels/record_json.h"
#include "levels/verdict.h"
#include "mill/blocks.h"
#include "tests/support/helpers.h"

namespace levelmill {
namespace {

Answer solved(const Level& level, bool histogram = false, const Limits& limits = {}) {
  Budget budget(limits);
  return level.solve({.histogram = histogram}, budget);
}

Record record_from(const Value& keys) { return read_record(Field(keys, "level")); }

Block block_of(const JobSet& set, Stage stage, uint64_t number) {
  static const std::atomic<bool> never = false;
  Block block{number, &never};
  make_block(set, {stage, 0, 0, {{set.request.score, set.request.difficulty, 100}}}, block);
  return block;
}

class Conformance : public testing::TestWithParam<const Game*> {
 protected:
  static std::vector<Record> cases() {
    std::vector<Record> records;
    for (const Value& keys : test::cases(std::string(GetParam()->name))) records.push_back(record_from(keys));
    return records;
  }
  static Job job() {
    return read_job(test::source_path("tests/conformance/" + std::string(GetParam()->name) + ".toml"), {},
                    {});
  }
  const Game& game_ = *GetParam();
};

TEST_P(Conformance, SolvesItsCasesAndTheRefereeAgrees) {
  for (const Record& record : cases()) {
    SCOPED_TRACE(record.title());
    const Answer answer = solved(*record.level, record.answer.histogram.has_value());
    EXPECT_TRUE(answer.proven());
    EXPECT_EQ(judge(record, answer, Wording::failures).verdict, Verdict::confirmed);
    ASSERT_EQ(answer.solution.has_value(), answer.solvable);
    if (!answer.solution) continue;
    const Replay replay = record.level->replay(*answer.solution);
    EXPECT_EQ(replay.fault, "");
    EXPECT_EQ(replay.score, answer.score.value_or(replay.score));
  }
}

TEST_P(Conformance, ASpentBudgetGivesOnlyTrueBounds) {
  for (const Record& truth : cases()) {
    SCOPED_TRACE(truth.title());
    Record bounded = truth;
    bounded.answer = solved(*truth.level, false, {.work = 0});
    if (!bounded.answer.solvable) bounded.answer.solvable = truth.answer.solvable;
    EXPECT_NE(judge(bounded, truth.answer, Wording::failures).verdict, Verdict::refuted);
  }
}

TEST_P(Conformance, ThePlainSolverAgreesOrSaysNothing) {
  int proven = 0;
  for (const Record& record : cases()) {
    SCOPED_TRACE(record.title());
    Budget none({.work = 0});
    Budget some({.work = 1 << 22, .memory_bytes = 64 << 20});
    for (Budget* budget : {&none, &some}) {
      const Answer plain = record.level->solve_plainly(*budget);
      const auto agree = [](const auto& ours, const auto& truth) { return !ours || !truth || ours == truth; };
      EXPECT_TRUE(agree(plain.solvable, record.answer.solvable));
      EXPECT_TRUE(agree(plain.score, record.answer.score));
      EXPECT_TRUE(agree(plain.solutions, record.answer.solutions));
      if ((plain.score && record.answer.score) || (plain.solutions && record.answer.solutions)) ++proven;
      if (!plain.solution) continue;
      const Replay replay = record.level->replay(*plain.solution);
      EXPECT_EQ(replay.fault, "");
      EXPECT_EQ(replay.score, plain.score.value_or(replay.score));
    }
  }
  EXPECT_GT(proven, 0);
}

TEST_P(Conformance, PrintsAndStoresWhatItReads) {
  for (Record record : cases()) {
    SCOPED_TRACE(record.title());
    replace_claims(record, solved(*record.level, false, {.work = 1'000'000}), game_.model);
    const Record again = record_from(parse_json(to_json(print_record(record)), "level"));
    JsonWriter written;
    written.begin_table();
    write_record(record, Answers::included, written);
    written.end_table();
    EXPECT_EQ(written.written(), to_json(print_record(record)));
    EXPECT_TRUE(!again.level->shares_frame(*record.level) || again.level->frame() == record.level->frame());
    EXPECT_EQ(again.id(), record.id());
    EXPECT_EQ(again.level->keys(), record.level->keys());
    const Scene scene = record.level->draw(record.answer.solution ? &*record.answer.solution : nullptr);
    EXPECT_EQ(scene.tiles.size(), scene.board.size());
    if (!record.estimate) continue;
    EXPECT_EQ(record.level->print_solution(*again.answer.solution),
              record.level->print_solution(*record.answer.solution));

    // Into wider columns than it needs, as in a merged pack.
    Schema schema = level_schema(game_, *record.level, record.answer, game_.model, {});
    for (const Column& column : record.level->columns())
      widen(schema, {Column::bytes_of(column.name, column.width + 3)});
    Rows rows(schema);
    store_level({rows, rows.add_row()}, game_, *record.level, record.answer, {}, 0);
    const auto frame = test::level_from(parse_json(frame_text(game_, *record.level), "frame"));
    const StoredLevel stored = load_level({rows, 0}, game_, *frame);
    EXPECT_EQ(stored.level->id(), record.id());
    EXPECT_EQ(stored.level->keys(), record.level->keys());
    EXPECT_EQ(stored.level->print_solution(*stored.answer.solution),
              record.level->print_solution(*record.answer.solution));
  }
}

TEST_P(Conformance, GeneratedRowsAreWhatTheLevelGives) {
  for (const Job samples = job(); const auto& set : samples.sets) {
    SCOPED_TRACE(set->name);
    const Block block = block_of(*set, Stage::unstratified, 0);
    uint64_t accounted = block.rows.size();
    for (const TallyStage& stage : kTallyStages) accounted += block.tally.*stage.count;
    EXPECT_EQ(accounted, block.tally.proposed);
    ASSERT_FALSE(block.rows.empty());
    const auto frame = test::level_from(parse_json(frame_text(game_, *set->plan().frame), "frame"));
    for (size_t row = 0; row < block.rows.size(); row += block.rows.size() / 20 + 1) {
      const StoredLevel stored = load_level({block.rows, row}, game_, *frame);
      Value keys = stored.level->keys();
      const auto level = test::level_from(keys.set("game", game_.name));
      const Answer answer = solved(*level);
      EXPECT_EQ(level->id(), stored.id);
      EXPECT_EQ(answer.score, stored.answer.score);
      EXPECT_EQ(answer.solutions, stored.answer.solutions);
      EXPECT_EQ(level->replay(*stored.answer.solution).fault, "");
      EXPECT_EQ(level->rate(answer, depth_of(game_, game_.model)).features, stored.rating.features);
      EXPECT_EQ(level->rate(answer, depth_of(game_, game_.model)).medals, stored.rating.medals);
      EXPECT_EQ(game_.model.difficulty(stored.rating.features), stored.difficulty);
      EXPECT_TRUE(set->request.score.contains(answer.score.value_or(0)));
      EXPECT_TRUE(set->plan().scores.contains(answer.score.value_or(0)));
      EXPECT_TRUE(set->request.solutions.contains(answer.solutions->saturated()));
      EXPECT_TRUE(set->request.difficulty.contains(stored.difficulty));
    }
  }
}

TEST_P(Conformance, ABlockIsTheSameOnEveryVectorTarget) {
  for (const Job samples = job(); const auto& set : samples.sets) {
    SCOPED_TRACE(set->name);
    const Block first = block_of(*set, Stage::unstratified, 3);
    test::on_every_target([&] {
      const Block again = block_of(*set, Stage::unstratified, 3);
      for (size_t c = 0; c < set->schema.size(); ++c) {
        EXPECT_TRUE(std::ranges::equal(again.rows.bytes(c), first.rows.bytes(c))) << set->schema[c].name;
      }
    });
  }
}

TEST_P(Conformance, AnEnumerationHoldsEverySample) {
  int enumerations = 0;
  for (const Job samples = job(); const auto& set : samples.sets) {
    if (set->request.count) continue;
    SCOPED_TRACE(set->name);
    ++enumerations;
    IdSet all;
    for (uint64_t number = 0; number < *set->plan().enumeration_blocks; ++number) {
      for_each_id(block_of(*set, Stage::enumeration, number).rows, all,
                  [&](size_t, Digest id) { all.insert(id); });
    }
    EXPECT_LE(all.size(), set->plan().enumeration_size);
    for_each_id(block_of(*set, Stage::unstratified, 0).rows, all,
                [&](size_t, Digest id) { ASSERT_TRUE(all.contains(id)); });
  }
  EXPECT_GT(enumerations, 0) << "give the job a set with count = \"all\"";
}

INSTANTIATE_TEST_SUITE_P(Games, Conformance, testing::ValuesIn(all_games().begin(), all_games().end()),
                         [](const auto& each) { return std::string(each.param->name); });

}  // namespace
}  // namespace levelmill
