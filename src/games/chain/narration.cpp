#include "games/chain/narration.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "games/chain/reasoning.h"

namespace levelmill::chain {
namespace {

constexpr size_t kMostClauses = 12;  // of a "what if" that are spelt out

// "a, b and c".
std::string listed(const std::vector<std::string>& items, std::string_view last_joint) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 < items.size() ? ", " : last_joint;
    text += items[i];
  }
  return text;
}

bool makes_end(Reason reason) {
  return reason == Reason::one_link || reason == Reason::one_side || reason == Reason::no_other_end;
}

class Narrator final : public Listener {
 public:
  Narrator(const Layout& original, const Canonical& level, const Graph& graph, bool unsolvable)
      : original_(original), graph_(graph), unsolvable_(unsolvable) {
    Order pieces{};
    std::iota(pieces.begin(), pieces.end(), 0);
    source_ = level.to_original(pieces);
  }

  Explanation finish() {
    end_step();
    return std::move(explanation_);
  }

  // Forced moves in a row make one step.
  void deduced(const Deducer& before, const Deduction& deduction) override {
    const bool is_move = deduction.reason == Reason::only_move;
    if (!is_move || run_.empty() || run_.back() != deduction.piece) end_step();
    if (is_move) {
      if (run_.empty()) run_.push_back(deduction.piece);
      run_.push_back(first_of(deduction.joins));
    }
    step_ = {
        technique_of(deduction.reason), is_move ? run_sentence(before) : sentence(before, deduction), {}};
    if (is_contradiction(deduction.reason)) return;
    for (const int other : in_reading_order(deduction.joins)) links_.push_back(pair(deduction.piece, other));
    for (const int other : in_reading_order(deduction.drops)) drops_.push_back(pair(deduction.piece, other));
  }

  void stuck() override {
    end_step();
    step_ = {kGuess,
             unsolvable_
                 ? "No technique finds a contradiction from here. Only trying all that is left shows that "
                   "no order clears the board, as the solver did."
                 : "No technique gets further from here, and the solver found no order to guess from.",
             {}};
  }

 private:
  void end_step() {
    if (step_) {
      step_->marks.set("links", std::exchange(links_, {}));
      step_->marks.set("drops", std::exchange(drops_, {}));
      explanation_.steps.push_back(std::move(*step_));
    }
    step_.reset();
    run_.clear();
  }

  std::vector<int> in_reading_order(Pieces pieces) const {
    std::vector<int> sorted;
    for (const int piece : Each{pieces}) sorted.push_back(piece);
    std::ranges::sort(sorted, {}, [this](int piece) { return source_[piece]; });
    return sorted;
  }

  Value pair(int a, int b) const {
    Value::List cells;
    for (const int piece : {a, b}) {
      const Piece& place = original_.piece[source_[piece]];
      cells.emplace_back(Value::List{place.row, place.column});
    }
    return cells;
  }

  std::string name(int piece) const {
    const Piece& place = original_.piece[source_[piece]];
    return fmt::format("[{}, {}]", place.row, place.column);
  }

  std::string names(Pieces pieces, std::string_view last_joint = " and ") const {
    std::vector<std::string> items;
    for (const int piece : in_reading_order(pieces)) items.push_back(name(piece));
    return listed(items, last_joint);
  }

  static std::string_view an_end(const Deducer& state) {
    return state.first() == kNoPiece ? "an end of the chain" : "the last piece";
  }

  std::string from_head(const Deducer& state, int head) const {
    if (head == state.first()) return fmt::format("From the start, {},", name(head));
    return fmt::format("The chain has come as far as {}. From there", name(head));
  }

  std::string run_sentence(const Deducer& state) const {
    std::string text = fmt::format("{} the only move is to {}", from_head(state, run_[0]), name(run_[1]));
    for (size_t i = 2; i < run_.size(); ++i) text += (i == 2 ? ", then only to " : ", then ") + name(run_[i]);
    return text + ".";
  }

  std::string sentence(const Deducer& state, const Deduction& deduction) const {
    if (is_contradiction(deduction.reason)) {
      std::string text = clause(state, deduction);
      if (text[0] >= 'a') text[0] = static_cast<char>(text[0] - 'a' + 'A');
      return text + ". So no order clears the board.";
    }
    const int piece = deduction.piece;
    const std::string it = name(piece);
    const std::string joins = names(deduction.joins);
    const std::string drops = names(deduction.drops, " or ");
    const bool is_end = has(state.ends(), piece);
    const std::string_view role = piece == state.first() ? "the start" : an_end(state);
    const bool whole = (state.open(piece) | state.chosen(piece)) == graph_.links[piece];
    const std::string_view left = whole ? "" : " left";
    const std::string_view and_so =
        state.ends() != 0 && !state.finished() ? " Every piece between the ends needs two links." : "";
    switch (deduction.reason) {
      case Reason::one_link:
        return fmt::format("{} has only one link{}, to {}, so it is {}.{}", it, left,
                           names(deduction.joins | state.chosen(piece)), an_end(state), and_so);
      case Reason::one_side:
        return fmt::format("The links{} of {} all go one way. The chain cannot turn back there, so it is {}.",
                           whole ? "" : " that remain", it, an_end(state));
      case Reason::no_other_end:
        return fmt::format("The other pieces are ruled out, so {} is {}.", it, an_end(state));
      case Reason::two_links:
        if (is_end)
          return fmt::format("{} is {} and has only one link{}, so it joins {}.", it, role, left, joins);
        if (state.chosen(piece) != 0) {
          return fmt::format("{} needs a second link, and only {} is left to join.", it, joins);
        }
        return fmt::format("{} has only two links{}, so it uses both: to {}.", it, left, joins);
      case Reason::used_up:
        return fmt::format("{} {}already joins {}, so it cannot join {}.", it,
                           is_end ? fmt::format("is {} and ", role) : "", names(state.chosen(piece)), drops);
      case Reason::same_side:
        return fmt::format("{} already joins {}, so joining {} would turn the chain back.", it,
                           names(state.chosen(piece)), drops);
      case Reason::two_sides:
        return fmt::format(
            "{} has links{} in only two directions, and the chain cannot turn back, so it uses both. "
            "That joins it to {}.",
            it, left, joins);
      case Reason::out_of_reach:
        return fmt::format("{} {} cannot be reached, because a piece is still in the way.",
                           from_head(state, piece), names(deduction.drops));
      case Reason::jumps_over:
        return fmt::format(
            "{} cannot join {}: whichever way the chain ran, a move would pass over a piece that "
            "is not yet taken.",
            it, drops);
      case Reason::closes_loop:
        return fmt::format("{} and {} are the two ends of one stretch, so joining them would close a loop.",
                           it, drops);
      case Reason::finishes_early:
        return fmt::format("Joining {} and {} would finish the chain with {} left out.", it, drops,
                           left_out(state, piece, deduction.drops));
      case Reason::refuted_link:
        return fmt::format("What if {} joined {}? Then {}. So they are not joined.", it, drops,
                           what_follows(state, deduction));
      case Reason::refuted_end:
        return fmt::format("What if {} were {}? Then {}. So it is not.", it, an_end(state),
                           what_follows(state, deduction));
      case Reason::guessed_start:
        return fmt::format("Nothing more is forced, so guess that the chain starts at {}.", it);
      case Reason::guessed_link:
        return fmt::format(
            "Nothing more is forced. The chain has come as far as {}: guess that it goes on to {}.", it,
            joins);
      default:
        return clause(state, deduction) + ".";
    }
  }

  std::string left_out(const Deducer& state, int piece, Pieces other) const {
    return counted(graph_.size - std::popcount(state.stretch(piece) | state.stretch(first_of(other))),
                   "piece");
  }

  // A deduction in a few words.
  std::string clause(const Deducer& state, const Deduction& deduction) const {
    const int piece = deduction.piece;
    const std::string it = name(piece);
    const std::string joins = names(deduction.joins);
    const std::string drops = names(deduction.drops, " or ");
    const Pieces links = state.open(piece) | state.chosen(piece);
    switch (deduction.reason) {
      case Reason::only_move:
        return fmt::format("{} must go on to {}", it, joins);
      case Reason::one_link:
        if (deduction.joins != 0) return fmt::format("{} is {} and joins {}", it, an_end(state), joins);
        [[fallthrough]];
      case Reason::one_side:
      case Reason::no_other_end:
        return fmt::format("{} is {}", it, an_end(state));
      case Reason::two_links:
      case Reason::two_sides:
        return fmt::format("{} must join {}", it, joins);
      case Reason::used_up:
        return fmt::format("{} is used up", it);
      case Reason::same_side:
        return fmt::format("{} cannot turn back to {}", it, drops);
      case Reason::out_of_reach:
      case Reason::jumps_over:
        return fmt::format("{} cannot join {} without a jump", it, drops);
      case Reason::closes_loop:
        return fmt::format("{} cannot close a loop with {}", it, drops);
      case Reason::finishes_early:
        return fmt::format("{} cannot finish early by {}", it, drops);
      case Reason::no_move:
        return fmt::format("the chain is stuck at {} with {} left", it,
                           counted(graph_.size - std::popcount(deduction.rests_on), "piece"));
      case Reason::too_few_links:
        if (links == 0) return fmt::format("{} has no link{}", it, graph_.links[piece] == 0 ? "" : " left");
        return fmt::format("{} has only one link{} and cannot be {}", it,
                           links == graph_.links[piece] ? "" : " left", an_end(state));
      case Reason::no_end:
        return fmt::format("no piece is left to be {}", an_end(state));
      case Reason::too_many_links:
        return fmt::format("{} has one link too many", it);
      case Reason::too_few_sides:
      case Reason::turns_back:
        return fmt::format("the chain has to turn back at {}", it);
      case Reason::must_jump:
        return fmt::format("the stretch that ends at {} has to pass over a piece that is not yet taken", it);
      case Reason::loop:
        return fmt::format("the link from {} to {} closes a loop", it, joins);
      case Reason::early_finish:
        return fmt::format("the link from {} to {} finishes the chain with pieces left out", it, joins);
      case Reason::cut_off:
        if (std::popcount(deduction.rests_on) > 4) {
          return fmt::format("{} and {} are cut off from the rest", it,
                             counted(std::popcount(deduction.rests_on) - 1, "other piece"));
        }
        return fmt::format("{} {} cut off from the rest", names(deduction.rests_on),
                           several(deduction.rests_on) ? "are" : "is");
      default:
        return {};
    }
  }

  // Plays a "what if" out again, and keeps the deductions on which its contradiction may rest.
  std::string what_follows(Deducer trial, const Deduction& refuted) const {
    struct Said {
      std::string clause;
      Pieces changes;
      Pieces reads;
    };
    std::vector<Said> trail;
    for (Deduction deduction = supposition(refuted); !is_contradiction(deduction.reason);) {
      deduction = trial.apply(deduction);
      if (deduction.reason == Reason::none) deduction = trial.next();
      const Pieces own = only(deduction.piece);
      const Pieces others = deduction.joins | deduction.drops;
      Pieces reads = own | deduction.rests_on;
      if (technique_of(deduction.reason) == kNoLoop) {
        for (const int piece : Each{own | others}) reads |= trial.stretch(piece);
      }
      trail.push_back(
          {clause(trial, deduction), makes_end(deduction.reason) ? graph_.all() : own | others, reads});
    }
    std::vector<std::string> clauses;
    Pieces needed = trail.back().reads;
    for (size_t i = trail.size() - 1; i-- > 0;) {
      if ((trail[i].changes & needed) == 0) continue;
      needed |= trail[i].reads;
      clauses.insert(clauses.begin(), trail[i].clause);
    }
    std::string last = trail.back().clause;
    if (clauses.size() > kMostClauses + 1) {
      last = fmt::format("after {} more forced steps {}", clauses.size() - kMostClauses, last);
      clauses.resize(kMostClauses);
    }
    std::string text;
    for (const std::string& each : clauses) text += each + "; ";
    return text + (clauses.empty() ? "" : "and ") + last;
  }

  const Layout& original_;
  const Graph& graph_;
  bool unsolvable_;
  Order source_{};  // each piece's number in the original
  Explanation explanation_;
  std::optional<ExplanationStep> step_;  // the latest, with its marks and any run of forced moves
  Value::List links_;
  Value::List drops_;
  std::vector<int> run_;
};

}  // namespace

Explanation narrate(const Layout& original, const Canonical& level, const Order* order, bool unsolvable,
                    TechniqueSet allowed) {
  const Graph graph = graph_of(level.layout());
  Narrator narrator(original, level, graph, unsolvable);
  reason(graph, order, allowed, &narrator);
  return narrator.finish();
}

}  // namespace levelmill::chain
