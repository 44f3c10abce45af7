// What each technique proposes, from the board and the presses left alone.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

#include "games/lights/explain/boards.h"
#include "games/lights/explain/geometry.h"
#include "games/lights/explain/techniques.h"

namespace levelmill::lights::explainer {

struct Proposal {
  std::vector<Move> moves;
  int appeal = 0;    // rises with the cells put right for each move
  uint64_t key = 0;  // a hash of the moves, in any order
  std::optional<size_t> order;
};

// `Surface` is one of the boards of boards.h.
template <class Surface>
class Finder {
 public:
  static constexpr size_t kTries = 2;  // for each technique, in one step

  // With `lit_only`, `lit` holds the cells' states; otherwise it is empty.
  Finder(const PosedLevel& level, std::span<const uint8_t> lit, int presses, TechniqueSet allowed)
      : level_(level),
        board_(level),
        lit_(lit.begin(), lit.end()),
        left_(presses),
        allowed_(allowed),
        matches_(level.size()),
        refuted_times_(level.size(), kMaxStates) {
    run_.reserve(16);
    survey();
  }

  int presses_left() const { return left_; }
  bool is_solved() const { return wrong_ == 0; }
  bool is_tired() const { return board_.work() + work_ > kMostWork; }

  // Best first. Valid until the next call.
  std::span<const Proposal> propose(Technique technique) {
    listed_ = 0;
    if (technique == kShape) find_fits(Cut::none);
    if (technique == kSpill) find_fits(Cut::free_cells);
    if (technique == kWall) find_fits(Cut::wall);
    if (technique == kOverlap) find_overlaps();
    if (technique == kPair) find_clean_runs(2);
    if (technique == kGlider) find_gliders([this] { offer(false); });
    if (technique == kCluster) find_clusters();
    if (technique == kChase) find_chases();
    return std::span(shortlist_).first(listed_);
  }

  // Every single press that may be made, those that gain most first. A repeated one comes before the same
  // press made once.
  std::vector<Move> guesses() {
    std::vector<Move> moves;
    moves.reserve(level_.size());
    const CellLists& footprints = level_.setting.frame().footprints();
    for (size_t at = 0; at < level_.size(); ++at) {
      const Move move{static_cast<Cell>(at), matches_[at].times};
      if (lit_.empty() ? level_.footprints[at].empty() : footprints[level_.cell_at[at]].empty()) continue;
      if (move.times > 1 && move.times <= left_ && is_legal({&move, 1})) moves.push_back(move);
      if (const Move once{move.at}; is_legal({&once, 1})) moves.push_back(once);
    }
    std::erase_if(moves, [&](Move move) { return is_refuted(move); });
    std::ranges::sort(moves, {}, [&](Move move) {
      return std::tuple(matches_[move.at].spoiled - matches_[move.at].mended, move.at, -move.times);
    });
    work_ += 32 * level_.size();
    return moves;
  }

  // The moves would pass par. Where order does not matter they always will, so they are not proposed again.
  void refute(const Proposal& proposal) {
    if (proposal.moves.size() == 1) return refute(proposal.moves.front());
    refuted_keys_.push_back(proposal.key);
  }
  void refute(Move move) { refuted_times_[move.at] = std::min(refuted_times_[move.at], move.times); }

  void make(std::span<const Move> moves) {
    for (const Move move : moves) {
      board_.press(move);
      left_ -= move.times;
      if (!lit_.empty()) level_.setting.frame().press(level_.cell_at[move.at], move.times, lit_);
    }
    if (!lit_.empty()) {
      refuted_keys_.clear();
      std::ranges::fill(refuted_times_, kMaxStates);
    }
    survey();
  }

 private:
  static constexpr uint64_t kMostWork = uint64_t{1} << 27;
  static constexpr int kLeastOverlapCells = 4;
  static constexpr size_t kLeastGliderMoves = 3;
  static constexpr int kMostGliderCells = 9;
  static constexpr int kMostGliderSlides = 32;  // tried from one first press
  static constexpr size_t kLeastChaseMoves = 4;

  int size_of(Cell at) const { return static_cast<int>(level_.footprints[at].size()); }
  bool fits(Cell at) const { return matches_[at].mended == size_of(at); }
  bool overlaps(Cell at) const {
    return size_of(at) >= kLeastOverlapCells && matches_[at].mended == size_of(at) - 1;
  }
  bool is_refuted(Move move) const { return move.times >= refuted_times_[move.at]; }
  bool is_in_run(Cell at) const { return std::ranges::find(run_, at, &Move::at) != run_.end(); }
  bool may_add(Move move) const { return !is_refuted(move) && run_presses_ + move.times <= left_; }

  void survey() {
    wrong_ = board_.wrong_cells();
    widest_fit_ = 0;
    for (const Cell at : level_.buttons) {
      matches_[at] = board_.match(at);
      if (fits(at) && !is_refuted({at, matches_[at].times}) && allowed_.has(technique_for(level_.cuts[at])))
        widest_fit_ = std::max(widest_fit_, size_of(at));
    }
  }

  static Technique technique_for(Cut cut) {
    return cut == Cut::none ? kShape : (cut == Cut::wall ? kWall : kSpill);
  }

  // Calls visit() with the move added to the run, if it may be.
  template <class Visit>
  void with(Move move, Visit visit) {
    if (!may_add(move)) return;
    push(move);
    visit();
    pop();
  }
  void push(Move move) {
    run_.push_back(move);
    run_presses_ += move.times;
    board_.push(move);
  }
  void pop() {
    board_.pop(run_.back());
    run_presses_ -= run_.back().times;
    run_.pop_back();
  }

  uint64_t key_of_run() const {
    uint64_t key = 0;
    for (const Move move : run_) {
      const uint64_t word = (uint64_t{move.at} << 4 | move.times) * 0x9E3779B97F4A7C15;
      key += (word ^ word >> 29) * 0xBF58476D1CE4E5B9;
    }
    return key;
  }

  bool is_legal(std::span<const Move> moves) {
    if (lit_.empty()) return true;
    if (moves.size() == 1 && moves.front().times == 1) return lit_[level_.cell_at[moves.front().at]] != 0;
    Digits cells = lit_;
    work_ += cells.size();
    for (const Move move : moves) {
      for (int press = 0; press < move.times; ++press) {
        if (cells[level_.cell_at[move.at]] == 0) return false;
        level_.setting.frame().press(level_.cell_at[move.at], 1, cells);
      }
    }
    return true;
  }

  // Lists the run if it is among the best so far. A player who counts can see that some runs leave more wrong
  // cells than the other presses could reach, so those are no proposals.
  void offer(bool in_any_order, std::optional<size_t> order = {}) {
    const int wrong = board_.wrong_cells();
    if (wrong >= wrong_ || wrong > (left_ - run_presses_) * level_.widest) return;
    const int appeal = 60 * (wrong_ - wrong) / static_cast<int>(run_.size());
    const uint64_t key = key_of_run();
    size_t place = 0;
    for (; place < listed_ &&
           std::pair(shortlist_[place].appeal, shortlist_[place].key) >= std::pair(appeal, key);
         ++place) {
      if (shortlist_[place].key == key) return;
    }
    if (place == kTries) return;
    work_ += refuted_keys_.size();
    if (std::ranges::count(refuted_keys_, key) > 0 || std::ranges::count(glider_keys_, key) > 0) return;
    spare_.moves = run_;
    if (!is_legal(spare_.moves)) {
      if (!in_any_order) return;
      std::ranges::sort(spare_.moves);
      while (!is_legal(spare_.moves)) {
        if (!std::ranges::next_permutation(spare_.moves).found) return;
      }
    }
    spare_.appeal = appeal;
    spare_.key = key;
    spare_.order = order;
    listed_ = std::min(listed_ + 1, kTries);
    for (; place < listed_; ++place) std::swap(shortlist_[place], spare_);
  }

  // Beside free cells, some press fits almost anywhere. So one that spills must be as wide as any fit.
  void find_fits(Cut cut) {
    const bool may_spill = cut != Cut::none && has_free_cells_;
    for (const Cell at : level_.buttons) {
      if (fits(at) && level_.cuts[at] == cut && !(may_spill && size_of(at) < widest_fit_))
        with({at, matches_[at].times}, [&] { offer(false); });
    }
  }

  void find_overlaps() {
    for (const Cell at : level_.buttons) {
      if (overlaps(at)) with({at, matches_[at].times}, [&] { offer(false); });
    }
  }

  // Runs of so many moves that are clean only once complete. At least a third of the first one's shape shows.
  void find_clean_runs(size_t moves) {
    for (const Cell at : level_.buttons) {
      if (!fits(at) && 3 * matches_[at].mended >= size_of(at))
        with({at, matches_[at].times}, [&] { complete_run(moves); });
    }
  }

  // Some move must change the first open cell, and the last one must put it right. Two shapes are a pair only
  // where neither shows as an overlap.
  void complete_run(size_t moves) {
    if (is_tired()) return;
    const Cell open = board_.first_open();
    const auto need = static_cast<uint8_t>(board_.need(open));
    const bool is_last = run_.size() + 1 == moves;
    for (const Cell at : level_.pressers[open]) {
      if ((is_last && !board_.may_mend_open(at)) || is_in_run(at)) continue;
      if (is_last) {
        with({at, need}, [&] {
          if (board_.is_clean() && (moves > 2 || !(overlaps(run_.front().at) || overlaps(at)))) offer(true);
        });
        continue;
      }
      for (int times = 1; times < level_.states; ++times) {
        with({at, static_cast<uint8_t>(times)}, [&] {
          if (!board_.is_clean()) complete_run(moves);
        });
      }
    }
  }

  // A run that slides a glider is no cluster, even where gliders are not allowed.
  void find_clusters() {
    find_gliders([this] {
      if (run_.size() == 3) glider_keys_.push_back(key_of_run());
    });
    find_clean_runs(3);
    glider_keys_.clear();
  }

  // A glider is the open cells of a first press that puts at least half of its cells right.
  template <class Found>
  void find_gliders(Found found) {
    for (const Cell at : level_.buttons) {
      const int strays = size_of(at) - matches_[at].mended;
      if (strays == 0 || strays > matches_[at].mended || strays > kMostGliderCells || is_tired()) continue;
      slides_ = 0;
      with({at, matches_[at].times}, [&] {
        board_.list_open(gliders_[0]);
        slide(found);
      });
    }
  }

  // Each further press puts the whole glider right, and leaves the same shape elsewhere or nothing at all.
  template <class Found>
  void slide(Found found) {
    if (++slides_ > kMostGliderSlides) return;
    const std::vector<Cell>& glider = gliders_[run_.size() - 1];
    std::vector<Cell>& next = gliders_[run_.size()];
    const auto need = static_cast<uint8_t>(board_.need(glider.front()));
    for (const Cell at : level_.pressers[glider.front()]) {
      if (!board_.may_mend_open(at) || is_in_run(at)) continue;
      with({at, need}, [&] {
        if (std::ranges::any_of(glider, [&](Cell cell) { return board_.need(cell) != 0; })) return;
        board_.list_open(next);
        if (next.empty() && run_.size() >= kLeastGliderMoves) found();
        if (next.size() == glider.size() && (next.size() == 1 || outline(next) == outline(glider)))
          slide(found);
      });
    }
  }

  std::vector<int> outline(std::vector<Cell> positions) const {
    for (Cell& at : positions) at = level_.cell_at[at];
    return distances_within(level_.setting.frame().board(), positions);
  }

  // A wrapped board has no first line, so it is chased both ways through its canonical pose.
  void prepare_orders() {
    const Frame& frame = level_.setting.frame();
    if (frame.board().wrap() == Wrap::none) {
      orders_ = frame.reading_orders();
      for (Cell& cell : orders_.cells) cell = level_.position_of[cell];
      return;
    }
    std::vector<Cell> order(level_.size());
    std::iota(order.begin(), order.end(), 0);
    orders_.add(order);
    std::ranges::reverse(order);
    orders_.add(order);
  }

  void find_chases() {
    if (std::cmp_less(left_, kLeastChaseMoves) || is_tired()) return;
    if (orders_.size() == 0) prepare_orders();
    ranks_.resize(level_.size());
    const bool wraps = level_.setting.frame().board().wrap() != Wrap::none;
    for (size_t order = 0; order < orders_.size(); ++order) {
      if (chase(orders_[order]) && run_.size() >= kLeastChaseMoves)
        offer(false, wraps ? std::nullopt : std::optional(order));
      while (!run_.empty()) pop();
    }
  }

  // Puts each wrong cell right in turn, by the last press that changes no earlier cell, until the run is
  // clean.
  bool chase(std::span<const Cell> order) {
    work_ += 2 * order.size();
    for (size_t rank = 0; rank < order.size(); ++rank) ranks_[order[rank]] = static_cast<Cell>(rank);
    for (const Cell cell : order) {
      if (board_.need(cell) == 0) continue;
      Move move{kNoCell, static_cast<uint8_t>(board_.need(cell))};
      const auto is_earlier = [&](Cell other) { return ranks_[other] < ranks_[cell]; };
      for (const Cell at : level_.pressers[cell]) {
        work_ += size_of(at);
        if ((move.at == kNoCell || ranks_[at] > ranks_[move.at]) &&
            std::ranges::none_of(level_.footprints[at], is_earlier))
          move.at = at;
      }
      if (move.at == kNoCell || !may_add(move)) return false;
      push(move);
      if (board_.is_clean()) return true;
    }
    return false;
  }

  const PosedLevel& level_;
  const bool has_free_cells_ = level_.setting.has_free_cells();
  Surface board_;
  Digits lit_;  // by cell
  int left_;
  TechniqueSet allowed_;
  uint64_t work_ = 0;

  // Of the board with no run.
  int wrong_ = 0;
  int widest_fit_ = 0;
  std::vector<Match> matches_;

  Digits refuted_times_;  // so many presses of a position, or more, pass par
  std::vector<uint64_t> refuted_keys_;

  std::vector<Move> run_;
  int run_presses_ = 0;
  std::array<Proposal, kTries> shortlist_;
  size_t listed_ = 0;
  Proposal spare_;

  std::array<std::vector<Cell>, kMostGliderSlides + 1> gliders_;  // after each move of the run
  int slides_ = 0;
  std::vector<uint64_t> glider_keys_;
  CellLists orders_;
  std::vector<Cell> ranks_;
};

}  // namespace levelmill::lights::explainer
