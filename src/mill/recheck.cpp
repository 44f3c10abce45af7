#include "mill/recheck.h"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "games/storage.h"

namespace levelmill {
namespace {

// In a Budget's work, of which a core does about 2^28 a second.
constexpr uint64_t kWorkForAnySet = 1 << 24;
constexpr uint64_t kWorkForAnyJob = 1 << 28;    // so that a thousand small sets do not each get the above
constexpr uint64_t kWorkPerPatience = 1 << 22;  // 3% of that half second
constexpr uint64_t kMostWorkPerLevel = 1 << 28;
constexpr uint64_t kMemoryPerLevel = 64 << 20;
constexpr uint64_t kLargestWave = 16;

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

struct Opinion {
  std::string objection;
  bool confirmed = false;
  uint64_t work = 0;
};

Opinion second_opinion(const Game& game, const Level& frame, const Rows& one_row, Budget& budget) {
  StoredLevel row;
  try {
    row = load_level({one_row, 0}, game, frame);
  } catch (const InputError& error) {
    return {fmt::format("a row is no level: {}", error.what())};
  }
  Opinion opinion{referee_objection(game, row)};
  if (opinion.objection.empty()) {
    const Answer plain = row.level->solve_plainly(budget);
    opinion = {plain_objection(game, row.answer, plain),
               plain.solutions && plain.score.has_value() == row.answer.score.has_value(),
               std::min(budget.spent(), budget.limits().work)};
  }
  if (!opinion.objection.empty())
    opinion.objection += ". The level is " + to_json(row.level->keys().set("game", game.name));
  return opinion;
}

}  // namespace

RecheckSample::RecheckSample(const JobSet& set)
    : set_(set), capacity_(sample_size(set.request.count.value_or(set.plan().enumeration_size))) {}

void RecheckSample::add(const Rows& rows) {
  const ColumnSpan<const uint8_t> ids = rows.column(column::kId);
  offered_ += rows.size();
  for (size_t row = 0; row < rows.size(); ++row) {
    const uint64_t key = id_at(ids, row).high;
    if (key > highest_wanted_) continue;
    if (const auto [entry, is_new] = rows_.try_emplace(key, set_.schema); is_new)
      entry->second.append(rows, row, 1);
    if (rows_.size() > capacity_) rows_.erase(std::prev(rows_.end()));
    if (rows_.size() == capacity_) highest_wanted_ = rows_.rbegin()->first;
  }
}

// In waves of 1, 1, 2, 4... levels, each of which shares half of the work that is left. So a set of hard
// levels gets one or two long tries, and a set of easy ones gets them all.
Recheck RecheckSample::recheck(uint64_t work, const std::atomic<bool>& stop) const {
  if (rows_.empty()) return {};
  std::vector<const Rows*> rows;
  rows.reserve(rows_.size());
  for (const auto& [key, row] : rows_) rows.push_back(&row);
  rows.resize(std::min<size_t>(rows.size(), sample_size(offered_)));
  const Value frame_keys = set_.plan().frame->frame();
  const std::unique_ptr<Level> frame = set_.game->read(Field(frame_keys, "frame"));

  Recheck done;
  uint64_t left = work;
  const auto is_cheap = [&] { return done.confirmed == done.sampled && left > work / 2; };
  while (done.sampled < rows.size() && (done.sampled < kSmallest || is_cheap()) && !stop) {
    std::vector<Opinion> wave(
        std::min(std::clamp<uint64_t>(done.sampled, 1, kLargestWave), rows.size() - done.sampled));
    const Limits each{.work = std::min(left / 2 / wave.size(), kMostWorkPerLevel),
                      .memory_bytes = kMemoryPerLevel};
    tbb::parallel_for(size_t{0}, wave.size(), [&](size_t i) {
      Budget budget(each, &stop);
      wave[i] = second_opinion(*set_.game, *frame, *rows[done.sampled + i], budget);
    });
    for (const Opinion& opinion : wave) {
      if (!opinion.objection.empty()) {
        throw InternalError(fmt::format("set {} holds a wrong level, so nothing is published: {}",
                                        printable(set_.name), opinion.objection));
      }
      ++done.sampled;
      done.confirmed += opinion.confirmed ? 1 : 0;
      left -= opinion.work;
    }
  }
  return done;
}

uint64_t recheck_work(const Job& job, const JobSet& set, uint64_t weight) {
  return std::min(kWorkForAnySet, kWorkForAnyJob / job.sets.size()) +
         kWorkPerPatience / set.plan().patience * weight;
}

}  // namespace levelmill
