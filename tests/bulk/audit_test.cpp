// A row audit confirms true rows, and never one that the referee or a solver would refute.
#include "games/bulk.h"
#include "tests/games/lights/support.h"

namespace levelmill::lights {
namespace {

constexpr size_t kCopies = 16;  // a row's own wiring is audited only in a run of so many

// A level as kCopies equal rows, with its frame's audit.
class Audited {
 public:
  Audited(const Level& level, const Answer& answer)
      : rows(level_schema(game(), level, answer, game().model, {})),
        frame(read_level(level.frame())),
        audit_(bulk_hooks(game())->audit(frame)) {
    store(level, answer);
  }

  void store(const Level& level, const Answer& answer) {
    rows.resize(0);
    for (size_t i = 0; i < kCopies; ++i) store_level({rows, rows.add_row()}, game(), level, answer, {}, 0);
  }
  void flip(size_t column, size_t bit) {
    const size_t stride = rows.schema()[column].row_bytes();
    for (size_t row = 0; row < kCopies; ++row) rows.bytes(column)[row * stride + bit / 8] ^= 1 << bit % 8;
  }
  bool confirms() const {
    std::array<uint8_t, kCopies> confirmed{};
    audit_->confirm(rows, 0, confirmed);
    EXPECT_EQ(std::ranges::count(confirmed, confirmed[0]), kCopies);
    return confirmed[0] != 0;
  }
  bool is_true() const {
    try {
      const StoredLevel stored = load_level({rows, 0}, game(), *frame);
      const Answer truth = solved(*stored.level);
      const Replay replay = stored.level->replay(*stored.answer.solution);
      return replay.fault.empty() && replay.score == truth.score && stored.answer.score == truth.score &&
             stored.answer.solutions == truth.solutions && stored.id == stored.level->id();
    } catch (const InputError&) {
      return false;
    }
  }

  Rows rows;
  std::shared_ptr<const Level> frame;

 private:
  std::unique_ptr<RowAudit> audit_;
};

std::unique_ptr<Level> any_two_state_level(Random& random, int side) {
  Rules rules = random_rules(random, random.between(2, side), random.between(2, side), 2);
  if (random.below(3) == 0) rules = with_random_wiring(random, std::move(rules));
  return random_level(random, rules);
}

TEST(Audit, ConfirmsTrueRowsAndNoneWithAFalseBit) {
  Random random(digest_of("bits"), 0);
  int levels = 0;
  int confirmed = 0;
  for (int round = 0; round < 400; ++round) {
    const std::unique_ptr<Level> level = any_two_state_level(random, 5);
    const Answer answer = solved(*level);
    if (!answer.score) continue;
    SCOPED_TRACE(to_json(level->keys()));
    Audited audited(*level, answer);
    ++levels;
    confirmed += audited.confirms();
    for (size_t column = 0; column < audited.rows.schema().size(); ++column) {
      const Column& named = audited.rows.schema()[column];
      if (named.name == "features" || named.name == "difficulty") continue;
      const size_t bits = 8 * named.row_bytes();
      for (size_t bit = random.below(bits / 128 + 1); bit < bits; bit += bits / 128 + 1) {
        audited.flip(column, bit);
        ASSERT_TRUE(!audited.confirms() || audited.is_true()) << named.name << " bit " << bit;
        audited.flip(column, bit);
      }
    }
  }
  EXPECT_GT(levels, 250);
  EXPECT_GT(confirmed, levels * 97 / 100);
}

// Every other check passes here: the solution works, the par is its length, and the id is right.
TEST(Audit, NeverConfirmsALongerSolution) {
  Random random(digest_of("longer"), 0);
  int longer = 0;
  for (int round = 0; round < 300; ++round) {
    const std::unique_ptr<Level> level = any_two_state_level(random, 3);
    const Answer truth = solved(*level);
    if (!truth.score) continue;
    Audited audited(*level, truth);
    Digits times(puzzle_of(*level)->cells.size());
    std::map<int64_t, std::vector<Solution>> by_length;
    do {
      if (level->replay(listed(times)).fault.empty())
        by_length[std::ssize(listed(times))].push_back(listed(times));
    } while (count_up(times, 2));
    for (const auto& [length, solutions] : by_length) {
      longer += length > truth.score;
      for (uint64_t count = 1; count <= std::min<uint64_t>(solutions.size(), 8); ++count) {
        audited.store(*level, {.score = length, .solutions = count, .solution = solutions[count - 1]});
        ASSERT_EQ(audited.confirms(), length == truth.score && count == solutions.size())
            << to_json(level->keys());
      }
    }
  }
  EXPECT_GT(longer, 200);
}

TEST(Audit, ConfirmsWhatGeneratorsMakeAtEveryWidth) {
  for (const char* keys : {"size = [5, 5]", "size = [8, 8]", "size = [9, 9]", "size = [19, 19]",
                           "size = [20, 21]", "size = [6, 6]\nwrap = 'both'", "grid = 'hex'\nradius = 3",
                           "grid = 'hex'\nradius = 3\ngoal = 'trap'\nmonsters = 2",
                           "grid = 'hex'\nradius = 3\ngoal = 'trap-exact'\nmonsters = 3"}) {
    const Set set(keys, {2, 6});
    const Rows rows = set.sample(0).rows;
    std::vector<uint8_t> confirmed(std::min<size_t>(rows.size(), 500));
    bulk_hooks(game())->audit(read_level(set.generator->plan().frame->frame()))->confirm(rows, 0, confirmed);
    EXPECT_FALSE(confirmed.empty()) << keys;
    const bool searches = std::string_view(keys).find("'trap'") != std::string_view::npos;
    EXPECT_LE(std::ranges::count(confirmed, 0), searches ? std::ssize(confirmed) / 10 : 0) << keys;
  }
}

}  // namespace
}  // namespace levelmill::lights
