#include "mill/admission.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/serial_time.h"
#include "games/storage.h"

namespace levelmill {
namespace {

constexpr size_t kFewestShardedRows = 128;
constexpr size_t kShards = TakenIds::kShards;

}  // namespace

void Admission::prepare(const Rows& rows, const Game& game, const Spread& spread) {
  const size_t size = rows.size();
  stratum_of_.resize(size);
  spread.find_strata(rows.column(game.score_key), rows.column(column::kDifficulty), stratum_of_);
  dropped_.assign(size, 0);
  by_shard_.resize(size < kFewestShardedRows ? 0 : size);
  if (!is_sharded()) return;

  const auto ids = rows.column(column::kId);
  rows_in_.assign(spread.size(), 0);
  repeats_.assign(kShards * spread.size(), 0);
  std::array<uint32_t, kShards + 1> next{};
  for (size_t row = 0; row < size; ++row) ++next[TakenIds::shard_of(id_at(ids, row)) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  shard_starts_ = next;
  Entry* entries = by_shard_.data();
  const uint32_t* stratum_of = stratum_of_.data();
  uint32_t* rows_in = rows_in_.data();
  for (uint32_t row = 0; row < size; ++row) {
    const Entry entry{id_at(ids, row), row, stratum_of[row]};
    entries[next[TakenIds::shard_of(entry.id)]++] = entry;
    ++rows_in[entry.stratum];
  }
}

// Takes the new ids of open strata. Of the other rows, it only marks those whose ids were taken already.
template <class Ids>
[[gnu::flatten]] void Admission::search_shard(size_t index, bool counts_supply, Ids& ids) {
  constexpr size_t kLookAhead = 48;
  const Intake* intakes = intakes_.data();
  Entry* entries = by_shard_.data() + shard_starts_[index];
  size_t size = shard_starts_[index + 1] - shard_starts_[index];
  if (!counts_supply && std::ranges::count(intakes_, Intake::full) > 0) {
    size_t wanted = 0;
    for (size_t i = 0; i < size; ++i) {
      entries[wanted] = entries[i];
      wanted += intakes[entries[i].stratum] != Intake::full ? 1 : 0;
    }
    size = wanted;
  }
  for (size_t i = 0; i < std::min(kLookAhead, size); ++i) ids.prefetch(entries[i].id);
  for (size_t i = 0; i < size; ++i) {
    if (i + kLookAhead < size) ids.prefetch(entries[i + kLookAhead].id);
    const auto& [id, row, stratum] = entries[i];
    if (intakes[stratum] == Intake::open ? ids.insert(id) : !ids.contains(id)) continue;
    dropped_[row] = 1;
    ++repeats_[index * intakes_.size() + stratum];
  }
}

uint64_t Admission::decide(Block& block, std::span<Stratum> strata, uint64_t room, bool counts_supply,
                           TakenIds& taken) {
  if (!is_sharded()) return take_one_by_one(block, strata, room, counts_supply, taken);
  choose_intakes(strata, room);
  share_among_cores(kShards, [&](size_t index) {
    TakenIds::Shard& shard = taken.shard(index);
    FingerprintSet* fingerprints = shard.bare_fingerprints();
    fingerprints != nullptr ? search_shard(index, counts_supply, *fingerprints)
                            : search_shard(index, counts_supply, shard);
  });
  const uint64_t kept = take_in_bulk(strata, block.tally);
  if (std::ranges::count(intakes_, Intake::filling) == 0) return kept;
  return kept + take_one_by_one(block, strata, room - kept, counts_supply, taken);
}

void Admission::choose_intakes(std::span<const Stratum> strata, uint64_t room) {
  intakes_.resize(strata.size());
  uint64_t most_kept = 0;
  for (size_t i = 0; i < strata.size(); ++i) {
    const uint64_t need = strata[i].needy() ? strata[i].quota - strata[i].have : 0;
    most_kept += std::min<uint64_t>(need, rows_in_[i]);
    intakes_[i] = rows_in_[i] <= need ? Intake::open : (need == 0 ? Intake::full : Intake::filling);
  }
  if (most_kept > room) std::ranges::replace(intakes_, Intake::open, Intake::filling);
}

uint64_t Admission::take_in_bulk(std::span<Stratum> strata, Tally& tally) const {
  uint64_t kept = 0;
  for (size_t i = 0; i < strata.size(); ++i) {
    if (intakes_[i] == Intake::filling || rows_in_[i] == 0) continue;
    uint64_t others = rows_in_[i];
    for (size_t shard = 0; shard < kShards; ++shard) others -= repeats_[shard * strata.size() + i];
    tally.repeated += rows_in_[i] - others;
    if (intakes_[i] == Intake::open) {
      strata[i].have += others;
      kept += others;
    } else {
      strata[i].refused += others;
      tally.surplus += others;
    }
  }
  return kept;
}

uint64_t Admission::take_one_by_one(Block& block, std::span<Stratum> strata, uint64_t room,
                                    bool counts_supply, TakenIds& taken) {
  const auto ids = std::as_const(block.rows).column(column::kId);
  uint64_t kept = 0;
  for (size_t row = 0; row < stratum_of_.size(); ++row) {
    if (is_sharded() && intakes_[stratum_of_[row]] != Intake::filling) continue;
    Stratum& stratum = strata[stratum_of_[row]];
    const bool known = std::exchange(dropped_[row], 1) != 0;
    if (stratum.needy() && kept < room) {
      if (!known && taken.insert(id_at(ids, row))) {
        dropped_[row] = 0;
        ++stratum.have;
        ++kept;
        continue;
      }
    } else if (!counts_supply || (!known && !taken.contains(id_at(ids, row)))) {
      ++stratum.refused;
      ++block.tally.surplus;
      continue;
    }
    ++block.tally.repeated;
  }
  return kept;
}

void Admission::apply(Rows& rows) {
  const size_t size = dropped_.size();
  uint8_t* dropped = dropped_.data();
  if (is_sharded() && std::ranges::count(intakes_, Intake::full) > 0) {
    for (size_t row = 0; row < size; ++row)
      dropped[row] |= intakes_[stratum_of_[row]] == Intake::full ? 1 : 0;
  }
  kept_.resize(size);
  size_t kept = 0;
  for (size_t row = 0; row < size; ++row) {
    kept_[kept] = static_cast<uint32_t>(row);
    kept += 1 - dropped[row];
  }
  rows.keep(std::span(kept_).first(kept));
}

}  // namespace levelmill
