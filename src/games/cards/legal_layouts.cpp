#include "games/cards/legal_layouts.h"

#include <algorithm>
#include <numeric>

#include "base/fixed_log.h"
#include "games/cards/connection.h"

namespace levelmill::cards {

bool quickly_walked(const Problem& problem, std::span<const Kind> kinds) {
  constexpr uint64_t kEffort = 2'000;
  return paths_have_walks(problem, kinds, kEffort).value_or(false);
}

namespace {

class LegalSampler {
 public:
  LegalSampler(const Problem& problem, int64_t log_layouts, int slowness, Digest key, int haste)
      : problem_(problem),
        log_layouts_(log_layouts),
        slowness_(slowness),
        haste_(haste),
        random_(key, 1),
        dice_(key),
        dealer_(problem),
        layout_(problem, WalkTest::necessary) {}

  LegalSample run() && {
    if (log_layouts_ <= fixed_log2(std::max(1, kMostDeals / slowness_))) {
      enumerate();
    } else if (!sample_by_rejection()) {
      sample_by_tempering();
    }
    random_.shuffle(sample_.layouts);
    return std::move(sample_);
  }

 private:
  static constexpr int kSamples = 1024;
  static constexpr int kMostDeals = 16 * kSamples;
  static constexpr size_t kLayoutsKept = 32;

  bool is_legal() const { return layout_.violation() == 0 && quickly_walked(problem_, layout_.kinds()); }

  // Records the layout if it is legal.
  void look() {
    if (!is_legal()) return;
    sample_.scores.push_back(static_cast<int32_t>(layout_.score()));
    // Reservoir sampling: each has the same chance to be kept.
    const size_t place =
        sample_.layouts.size() < kLayoutsKept ? sample_.layouts.size() : random_.below(sample_.scores.size());
    if (place >= kLayoutsKept) return;
    sample_.layouts.resize(std::max(sample_.layouts.size(), place + 1));
    sample_.layouts[place].clear();
    for (const Cell cell : problem_.free_cells) sample_.layouts[place].push_back(layout_.kinds()[cell]);
  }

  int64_t log_found() const { return fixed_log2(std::max<size_t>(sample_.scores.size(), 1)); }

  void enumerate() {
    std::vector<Kind> cards;
    std::vector<int> stock = problem_.stock;
    const auto fill = [&](const auto& self) -> void {
      if (cards.size() == problem_.free_cells.size()) {
        layout_.deal(cards, random_);
        return look();
      }
      for (int kind = 0; kind < problem_.kinds(); ++kind) {
        if (stock[kind] == 0) continue;
        --stock[kind];
        cards.push_back(kind);
        self(self);
        cards.pop_back();
        ++stock[kind];
      }
    };
    fill(fill);
    sample_.log_count = log_found();
  }

  // Deals at random and keeps what is legal. False, with nothing kept, where that is too rare.
  bool sample_by_rejection() {
    const int trial_deals = std::max(2, 256 / haste_);
    const int most_deals = std::max(trial_deals, kMostDeals / slowness_);
    int deals = 0;
    for (; deals < most_deals && sample_.scores.size() < kSamples; ++deals) {
      if (deals == trial_deals &&
          sample_.scores.size() * kMostDeals < static_cast<size_t>(trial_deals) * kSamples)
        break;
      layout_.deal(dealer_.deal(dice_), random_);
      look();
    }
    sample_.log_count = log_layouts_ + log_found() - fixed_log2(deals);
    if (deals > trial_deals ||
        sample_.scores.size() * kMostDeals >= static_cast<size_t>(trial_deals) * kSamples)
      return true;
    sample_ = {};
    return false;
  }

  // A swap, or a card from the bench. It is as likely as the change that undoes it.
  void change() {
    const Cell cell = random_.pick(problem_.free_cells);
    if (problem_.long_hand && random_.below(2) == 0) {
      layout_.replace(cell, random_.below(problem_.kinds()));
    } else {
      layout_.swap(cell, random_.pick(problem_.free_cells));
    }
  }

  // A Metropolis step that leaves each layout a chance in proportion to 2^-(cold * violation). So all the
  // legal ones have the same.
  void step(double cold) {
    change();
    if (random_.below(4) == 0) change();
    if (!layout_.rescore()) return;
    const double bits = 32 - static_cast<double>(fixed_log2((random_.next() >> 32) + 1)) / kLogOne;
    if (layout_.violates_at_most(layout_.violation() + static_cast<int64_t>(bits / cold), random_)) {
      layout_.keep();
    } else {
      layout_.undo();
    }
  }

  struct Cooled {
    double cold = 0;
    double log_loss = 0;  // log2 of all the layouts over the sum of their weights
  };

  // From a random layout, cools until a good share of the steps break no rule. The loss is the integral of
  // the mean violation over `cold`.
  Cooled cool(int steps_a_stage) {
    constexpr double kRatio = 1.2;
    constexpr double kColdest = 24.0 / kBrokenRule;
    layout_.deal(dealer_.deal(dice_), random_);
    Cooled cooled;
    auto last_mean = static_cast<double>(layout_.violation());
    for (double cold = 0.25 / kBrokenRule;; cold *= kRatio) {
      int64_t violations = 0;
      int unbroken = 0;
      for (int made = 0; made < steps_a_stage; ++made) {
        step(cold);
        violations += layout_.violation();
        unbroken += layout_.violation() == 0 ? 1 : 0;
      }
      const double mean = static_cast<double>(violations) / steps_a_stage;
      cooled = {cold, cooled.log_loss + (cold - cooled.cold) * (mean + last_mean) / 2};
      last_mean = mean;
      if (3 * unbroken >= steps_a_stage || cold >= kColdest) return cooled;
    }
  }

  // Several Markov chains, each cooled and then watched at even intervals.
  void sample_by_tempering() {
    constexpr int kChains = 8;
    const int all_looks = std::max(kChains, 3 * kSamples / haste_);
    constexpr int kMostSteps = 1 << 18;  // about as many for cooling as for watching
    constexpr int kUsualStages = 20;
    const int cells = static_cast<int>(problem_.free_cells.size());
    const int steps_a_stage = 8 * cells + 64;
    const int steps = kMostSteps / slowness_;
    const int chains = std::clamp(steps / (kUsualStages * steps_a_stage), 1, kChains);
    const int interval = std::clamp(steps / all_looks, 1, cells);
    int64_t log_counts = 0;
    int fruitful = 0;
    // A chain that finds nothing may be stuck, so a few more are tried.
    for (int chain = 0; chain < 3 * chains && fruitful < chains; ++chain) {
      const Cooled cooled = cool(std::min(steps_a_stage, steps / 4 + 1));
      const size_t before = sample_.scores.size();
      for (int looks = 0; looks < all_looks / chains; ++looks) {
        for (int made = 0; made < interval; ++made) step(cooled.cold);
        look();
      }
      if (sample_.scores.size() == before) continue;
      ++fruitful;
      log_counts += log_layouts_ - static_cast<int64_t>(cooled.log_loss * kLogOne) +
                    fixed_log2(sample_.scores.size() - before) - fixed_log2(all_looks / chains);
    }
    sample_.log_count = std::max<int64_t>(0, log_counts / std::max(fruitful, 1));
  }

  const Problem& problem_;
  int64_t log_layouts_;
  int slowness_;
  int haste_;
  Random random_;
  Dice dice_;
  Dealer dealer_;
  SoftLayout layout_;
  LegalSample sample_;
};

}  // namespace

LegalLayout::LegalLayout(const Problem& problem)
    : problem_(problem),
      soft_(problem, WalkTest::necessary),
      held_(std::accumulate(problem.stock.begin(), problem.stock.end(), 0)) {}

void LegalLayout::deal(std::span<const Kind> cards) {
  soft_.deal(cards, unused_);
  auto bench = std::ranges::copy(cards, held_.begin()).out;
  for (int kind = 0; kind < problem_.kinds(); ++kind) bench = std::fill_n(bench, soft_.left_over(kind), kind);
}

bool LegalLayout::swap_if(int first, int second, int64_t least_gain) {
  const int64_t before = soft_.score();
  const Cell cell = problem_.free_cells[first];
  if (second < free_cells()) {
    soft_.swap(cell, problem_.free_cells[second]);
  } else {
    soft_.replace(cell, held_[second]);
  }
  if (!soft_.rescore()) return false;
  const auto is_path = [&](Kind kind) { return problem_.scorings[kind].connected == Connected::path; };
  if (soft_.score() - before < least_gain || !soft_.violates_at_most(0, unused_) ||
      ((is_path(held_[first]) || is_path(held_[second])) && !quickly_walked(problem_, soft_.kinds()))) {
    soft_.undo();
    return false;
  }
  soft_.keep();
  std::swap(held_[first], held_[second]);
  return true;
}

size_t LegalLayout::make_first(std::span<const Swap> swaps, int32_t least_gain) {
  return std::ranges::find_if(swaps,
                              [&](Swap swap) { return swap_if(swap.first, swap.second, least_gain); }) -
         swaps.begin();
}

LegalSample sample_legal_layouts(const Problem& problem, int64_t log_layouts, int slowness, Digest key,
                                 int haste) {
  return LegalSampler(problem, log_layouts, slowness, key, haste).run();
}

}  // namespace levelmill::cards
