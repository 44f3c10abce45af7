#include "games/cards/solver/search.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>

namespace levelmill::cards {
namespace {

// The symbols of the first steps.
using Prefix = std::vector<uint8_t>;

// By step: the seats with regrets whose last neighbour it fills.
using Closings = std::vector<std::vector<uint8_t>>;

Closings find_closings(const Bound& bound) {
  const Terms& terms = bound.terms();
  if (!terms.has_regrets()) return {};
  const std::vector<Step>& steps = bound.route().steps;
  std::vector<int> last(terms.seats.size(), -1);
  for (size_t i = 0; i < steps.size(); ++i) {
    last[steps[i].seat] = static_cast<int>(i);
    for (const uint8_t other : terms.problem.seats[steps[i].seat].neighbours())
      last[other] = static_cast<int>(i);
  }
  Closings closings(steps.size());
  for (size_t seat = 0; seat < last.size(); ++seat) closings[std::max(last[seat], 0)].push_back(seat);
  return closings;
}

struct Shared {
  const Pass& pass;
  Closings closings;
  Budget& budget;
  uint64_t stop_at;  // of the budget's work
};

class Walker {
 public:
  // Follows `prefix`, then tries everything. Where `split` is a step, it lists the prefixes up to there
  // instead.
  Walker(const Shared& shared, const Prefix& prefix, size_t split)
      : shared_(shared),
        bound_(shared.pass.bound),
        terms_(bound_.terms()),
        steps_(bound_.route().steps),
        outlook_(shared.pass.outlook),
        prefix_(prefix),
        split_(split),
        threshold_(shared.pass.threshold) {
    std::ranges::copy(terms_.stock, left_.begin());
    if (pay()) descend(0, 0, terms_.constant);
    pay();
  }

  Outcome outcome;
  uint64_t ways = 0;
  std::map<int64_t, uint64_t> histogram;
  std::vector<Prefix> prefixes;

 private:
  static constexpr uint64_t kCheckEvery = 1 << 12;
  static constexpr uint64_t kWorkAState = 8;

  bool pay() {
    const uint64_t work = (outcome.states - std::exchange(paid_, outcome.states)) * kWorkAState;
    if (!shared_.budget.spend(work) || shared_.budget.spent() > shared_.stop_at)
      outcome.end = Outcome::End::budget;
    return outcome.end == Outcome::End::done;
  }

  // Nothing where its symbol guessed wrong.
  std::optional<int32_t> regret_at(uint8_t seat) const {
    const bool open = terms_.seats[seat].open;
    const Seat& at = terms_.problem.seats[seat];
    const Symbol symbol = open ? terms_.symbols[on_seat_[seat]] : Symbol{at.fixed};
    if (!terms_.shares.watched(symbol.kind)) return 0;
    int32_t promised = terms_.seats[seat].ceiling[open ? on_seat_[seat] : 0];
    Seen seen = terms_.shares.seen_at_start(symbol.kind, at);
    for (const uint8_t other : at.neighbours()) {
      if (!terms_.seats[other].open) continue;
      terms_.shares.see(seen, symbol.kind, terms_.symbols[on_seat_[other]]);
      promised += terms_.shares.linear(symbol.kind, terms_.symbols[on_seat_[other]]);
    }
    const std::optional<int32_t> share = terms_.shares.share(symbol, seen);
    return share ? std::optional(promised - *share) : std::nullopt;
  }

  bool pay_regrets(size_t step, int64_t& score) const {
    for (const uint8_t seat : shared_.closings[step]) {
      const std::optional<int32_t> regret = regret_at(seat);
      if (!regret) return false;
      score -= *regret;
    }
    return true;
  }

  void arrive(int64_t score) {
    if (shared_.pass.histogram) {
      ++histogram[score];
    } else if (outcome.best && score == outcome.best->score) {
      ++ways;
    } else if (score >= threshold_) {
      outcome.best = found_along(bound_, static_cast<int32_t>(score), on_step_);
      threshold_ = score;
      ways = 1;
    }
  }

  void descend(size_t index, uint32_t window, int64_t score) {
    if (index == steps_.size()) return arrive(score);
    if (index == split_) {
      prefixes.emplace_back(on_step_.begin(), on_step_.begin() + index);
      return;
    }
    if (++outcome.states % kCheckEvery == 0) pay();
    const Step& step = steps_[index];
    const Scale scale = bound_.scale();
    const int64_t offset = outlook_ != nullptr ? outlook_->offsets[index + 1] + priced_left(index) : 0;
    window /= step.repeat;
    SymbolSet choices =
        index < prefix_.size() ? SymbolSet{1} << prefix_[index] : terms_.seats[step.seat].allowed;
    for (; choices != 0 && outcome.end == Outcome::End::done; choices &= choices - 1) {
      const int symbol = std::countr_zero(choices);
      const Kind kind = terms_.symbols[symbol].kind;
      if (left_[kind] == 0) continue;
      int64_t next_score = score + bound_.alone(index, symbol);
      for (const uint8_t earlier : step.near()) next_score += terms_.pair[on_step_[earlier]][symbol];
      for (const uint8_t earlier : step.cut()) next_score += bound_.cut_pair(on_step_[earlier], symbol);
      const uint32_t next_window = window + symbol * step.stride;
      const auto hopeless = [&] {
        if (outlook_ == nullptr) return false;
        const int64_t units =
            bound_.layer(*outlook_, index + 1)[next_window] + offset - outlook_->prices[kind];
        return (next_score - threshold_) * scale.up + units * scale.down < 0;
      };
      if (hopeless()) continue;
      on_step_[index] = on_seat_[step.seat] = symbol;
      if (!shared_.closings.empty() && (!pay_regrets(index, next_score) || hopeless())) continue;
      --left_[kind];
      descend(index + 1, next_window, next_score);
      ++left_[kind];
    }
  }

  int64_t priced_left(size_t index) const {
    return bound_.offset(*outlook_, index, left_) - outlook_->offsets[index];
  }

  const Shared& shared_;
  const Bound& bound_;
  const Terms& terms_;
  const std::vector<Step>& steps_;
  const Outlook* outlook_;
  const Prefix& prefix_;
  size_t split_;
  int64_t threshold_;
  uint64_t paid_ = 0;
  Stock left_{};
  std::array<uint8_t, kMaxBoardCells> on_step_{};
  std::array<uint8_t, kMaxBoardCells> on_seat_{};
};

// Enough prefixes to keep all cores busy; one where the level is small. No task hears of another's finds, so
// the work does not depend on timing.
std::vector<Prefix> split_work(const Shared& shared, Outcome& outcome) {
  constexpr size_t kEnough = 256;
  constexpr size_t kLeastSteps = 10;  // for each task
  constexpr double kSmall = 5e7;
  const Bound& bound = shared.pass.bound;
  const size_t steps = bound.route().steps.size();
  double spellings = 1;
  for (size_t i = 0; i < steps && spellings <= kSmall; ++i) spellings *= bound.terms().symbol_count();
  std::vector<Prefix> prefixes(1);
  for (size_t split = 1; spellings > kSmall && split + std::min(kLeastSteps, steps / 2) < steps; ++split) {
    std::vector<Prefix> longer;
    for (const Prefix& prefix : prefixes) {
      const Walker walker(shared, prefix, split);
      if (walker.outcome.end != Outcome::End::done) outcome.end = walker.outcome.end;
      longer.insert(longer.end(), walker.prefixes.begin(), walker.prefixes.end());
    }
    prefixes = std::move(longer);
    if (prefixes.size() >= kEnough) break;
  }
  return prefixes;
}

}  // namespace

Outcome search(const Pass& pass, uint64_t max_work, Budget& budget) {
  const uint64_t stop_at = budget.spent() + std::min(max_work, UINT64_MAX - budget.spent());
  const Shared shared{pass, find_closings(pass.bound), budget, stop_at};
  Outcome outcome;
  const std::vector<Prefix> prefixes = split_work(shared, outcome);
  std::vector<std::optional<Walker>> walkers(prefixes.size());
  const auto walk = [&](size_t i) { walkers[i].emplace(shared, prefixes[i], SIZE_MAX); };
  if (prefixes.size() == 1) {
    walk(0);
  } else {
    tbb::parallel_for(size_t{0}, prefixes.size(), walk);
  }

  std::map<int64_t, Count> histogram;
  for (std::optional<Walker>& walker : walkers) {
    Outcome& part = walker->outcome;
    outcome.states += part.states;
    if (part.end != Outcome::End::done) outcome.end = part.end;
    for (const auto& [score, ways] : walker->histogram) histogram[score] += ways;
    if (!part.best || (outcome.best && part.best->score < outcome.best->score)) continue;
    if (outcome.best && part.best->score == outcome.best->score) {
      outcome.ways += walker->ways;
    } else {
      outcome.best = std::move(part.best);
      outcome.ways = walker->ways;
    }
  }
  outcome.histogram.assign(histogram.begin(), histogram.end());
  return outcome;
}

}  // namespace levelmill::cards
