#include "mill/admission.h"

#include <set>

#include "games/storage.h"
#include "tests/mill/support.h"
#include "tests/support/helpers.h"

namespace levelmill {
namespace {

Digest numbered_id(uint64_t number) { return Hasher().add(static_cast<int64_t>(number)).digest(); }

// The rule, row by row.
std::vector<Digest> admit_plainly(Block& block, std::span<Stratum> strata, uint64_t room, bool counts_supply,
                                  std::set<Digest>& taken) {
  std::vector<Digest> kept;
  for (size_t row = 0; row < block.rows.size(); ++row) {
    const Digest id = id_at(std::as_const(block.rows).column(column::kId), row);
    Stratum& stratum = strata[block.rows.column("par")[row][0] - 1];
    const bool wanted = stratum.needy() && kept.size() < room;
    if (taken.contains(id) && (wanted || counts_supply)) {
      ++block.tally.repeated;
    } else if (wanted) {
      taken.insert(id);
      kept.push_back(id);
      ++stratum.have;
    } else {
      ++stratum.refused;
      ++block.tally.surplus;
    }
  }
  return kept;
}

TEST(Admission, AgreesWithTheRuleRowByRow) {
  const Job job = test::job_from("[[set]]\ngame = 'lights'\ncount = 9\nsize = [5, 5]\npar = [1, 4]");
  const JobSet& set = *job.sets[0];
  const Spread spread(set);
  Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    ShardedIds excluded;
    std::set<Digest> plainly_taken;
    for (uint64_t number = 0; number < 50 && trial % 4 < 2; ++number) {
      excluded.insert(numbered_id(number));
      plainly_taken.insert(numbered_id(number));
    }
    TakenIds taken(job, excluded);
    std::vector<Stratum> strata(spread.size());
    for (Stratum& stratum : strata)
      stratum.quota = random.below(5) == 0 ? Stratum::kUnlimited : random.below(500);
    std::vector<Stratum> plain_strata = strata;
    const bool counts_supply = trial % 2 == 0;
    Admission admission;
    for (uint64_t room = 200 + random.below(1500), blocks = 0; room > 0 && blocks < 12; ++blocks) {
      Block block{.rows = Rows(set.schema)};
      block.rows.resize(random.below(600));
      for (size_t row = 0; row < block.rows.size(); ++row) {
        const uint64_t number = random.below(3000);
        const Digest id = numbered_id(number);
        std::memcpy(block.rows.column(column::kId)[row].data(), &id, sizeof id);
        block.rows.column("par").set_number(row, 1 + number % 4);
      }
      Block plain = block;
      const std::vector<Digest> kept = admit_plainly(plain, plain_strata, room, counts_supply, plainly_taken);
      admission.prepare(block.rows, *set.game, spread);
      ASSERT_EQ(admission.decide(block, strata, room, counts_supply, taken), kept.size());
      admission.apply(block.rows);
      ASSERT_EQ(block.rows.size(), kept.size());
      for (size_t row = 0; row < kept.size(); ++row)
        ASSERT_EQ(id_at(std::as_const(block.rows).column(column::kId), row), kept[row]);
      ASSERT_EQ(block.tally.repeated, plain.tally.repeated);
      ASSERT_EQ(block.tally.surplus, plain.tally.surplus);
      for (size_t i = 0; i < strata.size(); ++i) {
        ASSERT_EQ(strata[i].have, plain_strata[i].have);
        ASSERT_EQ(strata[i].refused, plain_strata[i].refused);
      }
      room -= kept.size();
    }
  }
}

// An id with the same bucket, shard and fingerprint.
Digest look_alike(Digest id) { return {id.low ^ uint64_t{1} << 60, id.high}; }

TEST(FingerprintSet, NeverCallsAnOldIdNewHoweverFullItIs) {
  for (const uint64_t room : {10, 5000}) {
    FingerprintSet set(room);
    for (uint64_t number = 0; number < 5000; ++number) ASSERT_TRUE(set.insert(numbered_id(number)));
    for (uint64_t number = 0; number < 5000; ++number) {
      ASSERT_FALSE(set.insert(numbered_id(number)));
      ASSERT_TRUE(set.contains(look_alike(numbered_id(number))));  // whether or not it overflowed
      ASSERT_FALSE(set.contains(numbered_id(number + 5000)));
    }
  }
}

TEST(TakenIds, AreExactInAJobThatCouldEnumerate) {
  const std::string bulk = "[[set]]\ngame = 'lights'\ncount = 1_100_000\nsize = [7, 7]\npar = [8, 14]\n";
  const std::string small = "[[set]]\nname = 'small'\ngame = 'lights'\ncount = 5\nsize = [3, 3]\n";
  for (const bool enumerates : {false, true}) {
    const ShardedIds none;
    TakenIds taken(test::job_from(enumerates ? bulk + small : bulk), none);
    for (uint64_t number = 0; number < 30'000; ++number) ASSERT_TRUE(taken.insert(numbered_id(number)));
    for (uint64_t number = 0; number < 30'000; ++number) {
      ASSERT_FALSE(taken.insert(numbered_id(number)));
      ASSERT_EQ(taken.contains(look_alike(numbered_id(number))), !enumerates);
    }
  }
}

}  // namespace
}  // namespace levelmill
