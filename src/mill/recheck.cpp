#include "mill/recheck.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/serial_time.h"
#include "base/text.h"
#include "games/storage.h"

namespace levelmill {
namespace {

// In a Budget's work, of which a core does about 2^28 a second.
constexpr uint64_t kWorkForAnySet = 1 << 23;
constexpr uint64_t kWorkForAnyJob = 1 << 27;    // so that a thousand small sets do not each get the above
constexpr uint64_t kWorkPerPatience = 1 << 21;  // 2% of that half second
constexpr uint64_t kMostWorkPerLevel = 1 << 28;
constexpr uint64_t kMemoryPerLevel = 64 << 20;
constexpr uint64_t kProbeShare = 8;  // a probe may take this part of the set's own work
constexpr uint64_t kLargestWave = 256;

uint64_t sample_size(uint64_t levels) {
  return std::clamp(levels / RecheckSample::kOneIn, RecheckSample::kSmallest, RecheckSample::kLargest);
}

// What the referee has against a row, as a clause, or nothing.
std::string referee_objection(const Game& game, const StoredLevel& row) {
  if (row.level->id() != row.id) return "its row holds another id";
  const Replay replay = row.level->replay(*row.answer.solution);
  if (!replay.fault.empty()) return "the referee rejects its solution: " + replay.fault;
  if (!row.answer.score || replay.score == *row.answer.score) return {};
  return fmt::format("its {} is {}, but the referee scores its solution {}", game.score_key,
                     *row.answer.score, replay.score);
}

// Where `plain` contradicts a row's claims, as a clause, or nothing. Both may hold bounds.
std::string plain_objection(const Game& game, const Answer& claims, const Answer& plain) {
  if (plain.solvable == false) return "the plain solver finds no solution";
  if (plain.score && plain.score != claims.score) {
    return fmt::format("its {} is {}, but the plain solver proves {}", game.score_key,
                       claims.score.value_or(0), *plain.score);
  }
  if (!plain.solutions) return {};
  if (claims.solutions ? claims.solutions == plain.solutions : claims.solutions_at_least <= plain.solutions)
    return {};
  return fmt::format(
      "its count of solutions is {}{}, but the plain solver counts {}", claims.solutions ? "" : "at least ",
      digits(claims.solutions ? *claims.solutions : *claims.solutions_at_least), digits(*plain.solutions));
}

Rows one_row_of(const Rows& rows, size_t row) {
  Rows one(rows.schema());
  one.append(rows, row, 1);
  return one;
}

}  // namespace

RecheckSample::RecheckSample(const Job& job, const JobSet& set)
    : set_(set),
      own_work_(std::min(kWorkForAnySet, kWorkForAnyJob / job.sets.size())),
      capacity_(sample_size(set.request.count.value_or(set.plan().enumeration_size))) {}

RecheckSample::~RecheckSample() { probing_.wait(); }

void RecheckSample::add(const Rows& rows) {
  const ColumnSpan<const uint8_t> ids = rows.column(column::kId);
  const size_t size = rows.size();
  offered_ += size;
  uint64_t highest = highest_wanted_;
  for (size_t row = 0; row < size; ++row) {
    const uint64_t key = id_at(ids, row).high;
    if (key > highest) continue;
    Rows one = one_row_of(rows, row);
    const std::lock_guard lock(mutex_);
    rows_.try_emplace(key, std::move(one));
    if (rows_.size() > capacity_) rows_.erase(std::prev(rows_.end()));
    if (rows_.size() == capacity_) highest = highest_wanted_ = rows_.rbegin()->first;
  }
}

void RecheckSample::probe(const Rows& rows) {
  for (size_t row = 0; row < rows.size() && probed_keys_.size() < kProbes; ++row) {
    if (!frame_) {
      const Value keys = set_.plan().frame->frame();
      frame_ = set_.game->read(Field(keys, "frame"));
    }
    probing_.run([this, index = probed_keys_.size(), one = one_row_of(rows, row)] {
      const TimedAs timed(Sharing::parallel);
      try {
        probes_[index] = second_opinion(one, own_work_ / kProbeShare, nullptr);
      } catch (...) {
        probes_[index].failure = std::current_exception();
      }
    });
    probed_keys_.push_back(id_at(rows.column(column::kId), row).high);
  }
}

// In waves. Each level of a wave gets at least four times the work that those confirmed so far took on
// average. Where none is confirmed, it gets at least four times the last try in vain, if the budget allows
// that. What the budget does not reach goes to the referee alone.
Recheck RecheckSample::recheck(uint64_t weight, const std::atomic<bool>& stop) {
  constexpr uint64_t kMargin = 4;
  {
    const TimedAs timed(Sharing::parallel);
    probing_.wait();
  }
  const uint64_t work = own_work_ + kWorkPerPatience / set_.plan().patience * weight;
  Recheck done;
  uint64_t left = work;
  uint64_t confirming_work = 0;
  uint64_t last_try = own_work_ / kProbeShare;
  const auto take = [&](const Opinion& opinion) {
    heed(opinion);
    ++done.sampled;
    done.confirmed += opinion.confirmed ? 1 : 0;
    confirming_work += opinion.confirmed ? opinion.work : 0;
    left -= std::min(left, opinion.work);
  };
  std::ranges::for_each(std::span(probes_).first(probed_keys_.size()), take);

  std::vector<const Rows*> sample;
  for (const auto& [key, row] : rows_) {
    if (std::ranges::count(probed_keys_, key) == 0 && done.sampled + sample.size() < sample_size(offered_))
      sample.push_back(&row);
  }
  const auto is_cheap = [&] { return done.confirmed == done.sampled && left > work / 2; };
  for (std::span<const Rows*> rest = sample;
       !rest.empty() && (done.sampled < kSmallest || is_cheap()) && !stop;) {
    size_t size = done.sampled < kSmallest ? kSmallest - done.sampled : std::min(done.sampled, kLargestWave);
    uint64_t each = 0;
    if (done.confirmed > 0) {
      const uint64_t usual = confirming_work / done.confirmed + 1;
      if (left >= kProbes * usual) {
        // At most about twice what is left is spent, and only if every try is in vain.
        size = std::min(size, std::max(left / usual / 2, kProbes));
        each = std::max(kMargin * usual, left / size);
      }
    } else if (last_try < kMostWorkPerLevel && left >= 2 * kProbes * kMargin * last_try) {
      size = kProbes;
      each = last_try = left / 2 / kProbes;
    }
    std::vector<Opinion> wave(std::min(size, rest.size()));
    share_among_cores(wave.size(), [&](size_t i) { wave[i] = second_opinion(*rest[i], each, &stop); });
    std::ranges::for_each(wave, take);
    rest = rest.subspan(wave.size());
  }
  return done;
}

RecheckSample::Opinion RecheckSample::second_opinion(const Rows& one_row, uint64_t work,
                                                     const std::atomic<bool>* stop) const {
  const Game& game = *set_.game;
  StoredLevel row;
  try {
    row = load_level({one_row, 0}, game, *frame_);
  } catch (const InputError& error) {
    return {fmt::format("a row is no level: {}", error.what())};
  }
  Opinion opinion{referee_objection(game, row)};
  if (opinion.objection.empty() && work > 0) {
    Budget budget({.work = std::min(work, kMostWorkPerLevel), .memory_bytes = kMemoryPerLevel}, stop);
    const Answer plain = row.level->solve_plainly(budget);
    opinion = {plain_objection(game, row.answer, plain),
               plain.solutions && plain.score.has_value() == row.answer.score.has_value(),
               std::min(budget.spent(), budget.limits().work)};
  }
  if (!opinion.objection.empty())
    opinion.objection += ". The level is " + to_json(row.level->keys().set("game", game.name));
  return opinion;
}

void RecheckSample::heed(const Opinion& opinion) const {
  if (opinion.failure) std::rethrow_exception(opinion.failure);
  if (opinion.objection.empty()) return;
  throw InternalError(fmt::format("set {} holds a wrong level, so nothing is published: {}",
                                  printable(set_.name), opinion.objection));
}

}  // namespace levelmill
