#include "games/lights/generator/generator.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "games/lights/generator/batch_generator.h"
#include "games/lights/generator/enumeration.h"
#include "games/lights/generator/growth.h"
#include "games/lights/generator/lessons.h"
#include "games/lights/generator/scalar_generator.h"
#include "games/lights/level.h"
#include "games/lights/near/near.h"
#include "games/lights/solver/highest_par.h"
#include "games/lights/solver/system.h"

namespace levelmill::lights {
namespace {

constexpr uint64_t kMostEnumerationWork = 600'000'000'000;
constexpr uint64_t kWordWork = 60;  // for a candidate of an enumeration that fits in a word
constexpr uint64_t kPatientWork = 500'000'000;
// A block of this much work uses up a whole `patience`. It allows more than kPatientWork, since one such
// block holds few candidates, and so says little of the supply.
constexpr uint64_t kHeaviestBlockWork = 2 * kPatientWork;

// What holds for every level of a set.
struct Extremes {
  int64_t par = 0;
  size_t quiet_bits = 0;  // there are at most 2^quiet_bits quiet patterns
};

Extremes extremes_of(const SetSpec& spec) {
  const Rules& rules = spec.frame->rules();
  const std::shared_ptr<const Setting> setting = spec.first_setting();
  const size_t presses = rules.board.size() - rules.locked.size();
  if (spec.random_wiring)
    return {static_cast<int64_t>(presses) * (rules.states - 1), presses * rules.bits_per_cell()};
  if (rules.goal == Goal::trap && !spec.one_setting()) {
    // Take the presses in any order. Each is needed fewer times than the factor by which it enlarges the span
    // of those before. The factors are at most `states` each, and multiply to at most states^walls.
    const size_t walls = setting->monsters().size() * rules.board.side_steps(0).size();
    return {static_cast<int64_t>(std::min(presses, walls)) * (rules.states - 1),
            presses * rules.bits_per_cell()};
  }
  const System& system = setting->system();
  Extremes extremes{0, system.nullity() * rules.bits_per_cell()};
  // A solution's digit where a quiet pattern starts can be brought under states / radix.
  for (const Part& part : system.parts()) {
    extremes.par += static_cast<int64_t>(part.presses().size()) * (rules.states - 1);
    for (const QuietPattern& pattern : part.quiet().patterns)
      extremes.par -= rules.states - rules.states / pattern.radix;
  }
  return extremes;
}

class LightsGenerator final : public BoardGenerator {
 public:
  LightsGenerator(SetSpec spec, Request request)
      : spec_(std::move(spec)),
        request_(std::move(request)),
        extremes_(extremes_of(spec_)),
        pars_(request_.score.within({least_par_for(request_.lesson), extremes_.par})),
        scalar_(spec_, request_, pars_),
        batch_(BatchGenerator::make(spec_, request_, pars_)) {
    const std::shared_ptr<const Setting> setting = spec_.first_setting();
    plan_.frame = std::make_shared<const LightsLevel>(spec_.frame, setting, setting->solved_cells());
    plan_.scores = pars_.empty() ? Range{0, 0} : pars_;
    plan_.solutions_bits = solutions_bits();
    plan_.patience = patience();
    plan_.impossible = why_impossible();
    plan_.advice = advice();
    plan_.warnings = spec_.warnings;
    if (plan_.impossible.empty() && !spec_.random_wiring) plan_enumeration();
  }

  const Plan& plan() const override { return plan_; }
  const SetSpec& spec() const override { return spec_; }
  const Request& request() const override { return request_; }
  Ordering ordering() const override { return Ordering::free; }

  uint64_t offer_board(Block& block, const std::shared_ptr<const Frame>& frame,
                       const std::shared_ptr<const Setting>& setting, Digits cells) const override {
    ++block.tally.proposed;
    return scalar_.finish(block, frame, setting, std::move(cells));
  }

  void sample(Block& block, std::span<const Aim> aims) const override {
    const auto grows = [&](const Aim& aim) { return scalar_.grows(aim); };
    if (!batch_) return sample_singly(block, aims);
    if (std::ranges::none_of(aims, grows)) return sample_in_batches(block, aims);
    // A block serves the aims of one kind.
    Random random(request_.key, ~block.number);
    const bool grown = grows(pick_aim(aims, random));
    std::vector<Aim> chosen(aims.begin(), aims.end());
    std::erase_if(chosen, [&](const Aim& aim) { return grows(aim) != grown; });
    return grown ? sample_singly(block, chosen) : sample_in_batches(block, chosen);
  }

  void enumerate(Block& block) const override {
    const Permutation order(enumeration_->size(), request_.key);
    const uint64_t first = block.number * enumeration_block_;
    const uint64_t end = std::min(first + enumeration_block_, enumeration_->size());
    block.tally.proposed += end - first;
    std::vector<uint64_t> words;
    words.reserve(word_spans_.empty() ? 0 : end - first);
    for (uint64_t place = first; place < end; ++place) {
      const uint64_t index = order(place);
      const size_t number = enumeration_->segment_of(index);
      const Enumeration::Segment& segment = enumeration_->segments()[number];
      if (segment.span && !word_spans_.empty()) {
        words.push_back(word_spans_[number](index - segment.first));
      } else if (std::optional<Digits> cells = enumeration_->board(segment, index)) {
        if (scalar_.dress(block, *segment.scheme, *segment.setting, *cells))
          scalar_.finish(block, spec_.frame, segment.setting, std::move(*cells));
      } else {
        ++block.tally.unfit;
      }
    }
    if (spec_.looks.limits_lit() && !words.empty()) {
      const uint64_t solved = word_of(spec_.first_setting()->target());
      block.tally.lit += std::erase_if(
          words, [&](uint64_t wrong) { return !spec_.looks.lit.contains(std::popcount(wrong ^ solved)); });
    }
    if (!words.empty()) batch_->finish(block, words);
  }

 private:
  // A batch has no free cell, and cannot steer toward `lit`. Where few of its levels meet that, the scalar
  // generator builds more.
  void sample_in_batches(Block& block, std::span<const Aim> aims) const {
    constexpr size_t kPoorYield = 16;
    batch_->sample(block, aims);
    if (!spec_.looks.limits_lit()) return;
    const ColumnSpan<uint8_t> boards = block.rows.column(column::kBoard);
    std::vector<uint32_t> kept;
    for (size_t row = 0; row < block.rows.size(); ++row) {
      int lit = 0;
      for (const uint8_t byte : boards[row]) lit += std::popcount(byte);
      if (spec_.looks.lit.contains(lit)) kept.push_back(static_cast<uint32_t>(row));
    }
    block.tally.lit += block.rows.size() - kept.size();
    block.rows.keep(kept);
    if (kept.size() * kPoorYield < block.tally.proposed) sample_singly(block, aims);
  }

  void sample_singly(Block& block, std::span<const Aim> aims) const {
    if (pars_.empty()) return;
    const uint64_t work = scalar_.sample(block, aims);
    block.weight = std::clamp<uint64_t>(work * plan_.patience / kHeaviestBlockWork, 1, plan_.patience);
  }

  // The scalar generator climbs toward its aims, so it needs fewer fruitless blocks to show a dry supply.
  uint64_t patience() const {
    constexpr uint64_t kBatchBlocks = 256;
    constexpr uint64_t kScalarBlocks = 64;
    return batch_ ? kBatchBlocks
                  : std::clamp<uint64_t>(kPatientWork / scalar_.candidate_work(), 4, kScalarBlocks);
  }

  // A count is no more than the quiet patterns, the lists of par presses, or what the set allows.
  size_t solutions_bits() const {
    const size_t lists =
        plan_.scores.high * std::bit_width(static_cast<unsigned>(spec_.frame->board().size()));
    const size_t bits = std::min(extremes_.quiet_bits, lists) + 1;
    if (request_.solutions.high == Range{}.high) return bits;
    return std::min<size_t>(bits, std::bit_width(static_cast<uint64_t>(request_.solutions.high)));
  }

  std::string advice() const {
    if (scalar_.is_beyond_reach()) {
      return "this board has too many quiet patterns to prove every par, so try a smaller board or another "
             "number of states, or else wider ranges";
    }
    if (request_.lesson.asks()) return std::string(kLessonAdvice);
    if (spec_.looks.limits_lit()) return "try a wider range of lit, par or difficulty, or less symmetry";
    return "try a larger board, a wider range of par or difficulty, or less symmetry";
  }

  std::string why_impossible() const {
    if (extremes_.par == 0) return "no press changes a cell that the goal binds";
    if (request_.score.high < 1) return "a level of par 0 is already solved";
    const Frame* frame = spec_.random_wiring ? nullptr : spec_.frame.get();
    if (std::string why = why_unteachable(spec_.frame->rules(), frame, false, request_.lesson, pars_.high);
        !why.empty())
      return why;
    int64_t highest = extremes_.par;
    if (asks_for_high_pars(spec_, request_) &&
        (scalar_.grows({request_.score}) || !can_grow(*spec_.first_setting())))
      highest = std::min<int64_t>(
          highest, heaviest_leader(spec_.first_setting()->system(), spec_.frame->board().size()).bound);
    if (request_.score.low > highest)
      return fmt::format("no level of this board has a par above {}", highest);
    if (request_.solutions.high < 1) return "every level has a solution";
    if (extremes_.quiet_bits < 62 && request_.solutions.low > int64_t{1} << extremes_.quiet_bits) {
      if (extremes_.quiet_bits == 0)
        return "this board has no quiet pattern, so every level has exactly one solution";
      return fmt::format("no level of this board has more than {} solutions",
                         int64_t{1} << extremes_.quiet_bits);
    }
    return why_lit_is_impossible(spec_, pars_.high);
  }

  void plan_enumeration() {
    const uint64_t work = scalar_.candidate_work();
    const bool in_words = batch_ && batch_->solves_words();
    const uint64_t discount = in_words ? work / kWordWork : 1;
    // Few boards meet a lesson, so minutes of enumerating would seldom make up a shortfall.
    const uint64_t most_work = kMostEnumerationWork / (request_.lesson.asks() && request_.count ? 60 : 1);
    enumeration_ = Enumeration::make(spec_, pars_, most_work / work, discount);
    if (!enumeration_) return;
    bool all_in_words = in_words;
    for (const Enumeration::Segment& segment : enumeration_->segments()) {
      if (in_words)
        word_spans_.emplace_back(segment.span ? std::span(segment.span->basis()) : std::span<const Digits>());
      all_in_words = all_in_words && segment.span;
    }
    enumeration_block_ = std::max<uint64_t>(kWorkPerBlock / (all_in_words ? kWordWork : work), 1);
    plan_.enumeration_size = enumeration_->size();
    plan_.enumeration_blocks =
        std::max<uint64_t>((enumeration_->size() + enumeration_block_ - 1) / enumeration_block_, 1);
  }

  SetSpec spec_;
  Request request_;
  Extremes extremes_;
  Range pars_;
  ScalarGenerator scalar_;
  std::unique_ptr<BatchGenerator> batch_;  // where the set suits it
  std::optional<Enumeration> enumeration_;
  std::vector<WordSpan> word_spans_;  // by segment, where the batch generator solves words
  uint64_t enumeration_block_ = 1;
  Plan plan_;
};

}  // namespace

std::unique_ptr<Generator> make_generator(const Field& set, const Request& request) {
  return with_near(set, std::make_unique<LightsGenerator>(SetSpec::read(set), request));
}

}  // namespace levelmill::lights
