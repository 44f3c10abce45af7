#include "games/lights/near/nearest_first.h"

#include <cassert>

#include "games/lights/near/scramble_shell.h"
#include "games/storage.h"

namespace levelmill::lights {
namespace {

// Work is in steps of about a nanosecond.
constexpr int64_t kExactCredit = 1'500'000'000;
constexpr int64_t kCreditInAPartShell = 200'000'000;
constexpr int64_t kCreditForALevel = 10'000'000;
constexpr uint64_t kShellListingWork = 300'000'000;
constexpr uint64_t kScrambleListingWork = 2'000'000'000;
constexpr double kMostThoroughWork = 3e10;
constexpr uint64_t kNearBlockWork = 5'000'000;

}  // namespace

NearestFirst::NearestFirst(const BoardGenerator& generator, const Plan& plan)
    : request_(generator.request()),
      judge_(generator, plan),
      local_(judge_, families_),
      credit_(kExactCredit),
      scramble_work_left_(kScrambleListingWork * (request_.count ? 1 : 30)) {
  make_families();
  beyond_cells_.resize(families_.size());
  double boards = 0;
  for (const Family& family : families_) boards += family.space->size();
  const double work = generator.ordering() == Ordering::free ? static_cast<double>(work_for_a_board()) : 1e5;
  thorough_ = !request_.count || (doubt_ > 0 && boards * work <= kMostThoroughWork);
}

// All of them where they are few, and otherwise a sample.
void NearestFirst::make_families() {
  constexpr size_t kFamilyWork = 1 << 24;  // in cells squared
  constexpr size_t kMostFamilies = 4096;
  const SetSpec& spec = judge_.generator().spec();
  const size_t cells = judge_.picture().size();
  const size_t most = std::clamp(kFamilyWork / (cells * cells), spec.schemes.size(), kMostFamilies);
  double count = 0;
  for (const Scheme& scheme : spec.schemes) count += scheme.placings.count();
  if (!spec.random_wiring && count <= static_cast<double>(most)) {
    for (const Scheme& scheme : spec.schemes) {
      for (uint64_t placing = 0; placing < static_cast<uint64_t>(scheme.placings.count()); ++placing)
        families_.push_back(judge_.family(scheme, spec.frame, scheme.placings.at(placing)));
    }
    return;
  }
  doubt_ = 0;
  Random random(request_.key, UINT64_MAX - 1);
  while (families_.size() < most) {
    const Scheme& scheme = random.pick(spec.schemes);
    std::shared_ptr<const Frame> frame =
        spec.random_wiring ? std::make_shared<const Frame>(spec.random_wiring->draw(scheme.group, random))
                           : spec.frame;
    families_.push_back(judge_.family(scheme, std::move(frame), scheme.placings.draw(random)));
  }
}

uint64_t NearestFirst::work_for_a_board() const {
  return judge_.boards() == 0 ? 1000 + 40 * judge_.picture().size() : judge_.work() / judge_.boards();
}

Block NearestFirst::next_block(const std::atomic<bool>* stop) {
  judge_.watch(stop);
  Block block{.number = blocks_++, .rows = Rows(judge_.schema())};
  const uint64_t start = judge_.work();
  // A block ends at the count, so that the search goes on only if the mill has turned some levels away.
  while (phase_ == Phase::exact && judge_.work() - start < kNearBlockWork &&
         (block.rows.empty() || given_ != request_.count)) {
    if (credit_ < 0 && !thorough_) {
      doubt_ = std::min(doubt_, distance_);
      phase_ = Phase::local;
    } else if (judged_ < shell_.families.size()) {
      judge_next(block);
    } else {
      next_shell();
    }
  }
  if (phase_ == Phase::local && block.tally.proposed == 0) search_locally(block);
  block.stop = nullptr;
  return block;
}

void NearestFirst::next_shell() {
  const bool last = distance_ == std::ssize(judge_.picture());
  if (!whole_ || last) {
    phase_ = doubt_ == INT32_MAX ? Phase::ended : Phase::local;
    return;
  }
  ++distance_;
  uint64_t work_left = kShellListingWork * (thorough_ ? 10 : 1);
  size_t bytes_left = BoardList::kMostBytes;
  for (size_t family = 0; family < families_.size(); ++family)
    whole_ = list_family(static_cast<uint32_t>(family), work_left, bytes_left) && whole_;
  if (!whole_) {
    doubt_ = std::min(doubt_, distance_);
    credit_ = kCreditInAPartShell;
    thorough_ = false;
  }
  shell_ = std::move(waiting_[distance_]);
  waiting_.erase(distance_);
  judged_ = 0;
  if (!shell_.families.empty()) order_.emplace(shell_.families.size(), request_.key);
}

// A level is a shortest solution played backwards. With lit_only, presses that cancel make that shorter than
// par. Scrambles are worth listing only where the lengths leave out the commonest.
std::optional<Range> NearestFirst::scramble_lengths(const Family& family) const {
  const Ordering ordering = judge_.generator().ordering();
  if (ordering == Ordering::monsters_move || (judge_.free_cells_vary() && family.setting->has_free_cells()))
    return std::nullopt;
  const Range pars = ordering == Ordering::free
                         ? judge_.generator().plan().scores
                         : Range{0, std::min<int64_t>(request_.score.high, UINT16_MAX)};
  int64_t commonest = 0;
  for (int cell = 0; cell < family.frame->board().size(); ++cell)
    commonest += family.setting->matters(cell) ? family.frame->rules().states - 1 : 0;
  commonest /= 2;
  return pars.low < commonest && commonest < pars.high ? std::nullopt : std::optional(pars);
}

// Lists by cells. Where that fails, or most such boards have been no level, it tries scrambles, for up to
// half the work of judging the first list.
bool NearestFirst::list_family(uint32_t index, uint64_t& work_left, size_t& bytes_left) {
  constexpr uint64_t kPoorYield = 16;
  const Family& family = families_[index];
  const Digits& picture = judge_.picture();
  const int distance = distance_ - family.floor;
  if (distance < 0) return true;

  BoardList by_cells(picture.size(), work_left, bytes_left, judge_.stop());
  bool whole =
      !beyond_cells_[index] && family.space->list(picture, distance, family.lit, family.rest, by_cells);
  beyond_cells_[index] = !whole;
  work_left -= std::min(work_left, by_cells.work());
  credit_ -= static_cast<int64_t>(by_cells.work() / 2);
  const BoardList* chosen = &by_cells;

  const uint64_t judging = whole ? by_cells.size() * work_for_a_board() : UINT64_MAX;
  BoardList by_scrambles(picture.size(), std::min(judging / 2, scramble_work_left_), bytes_left,
                         judge_.stop());
  const bool worth_trying =
      !whole || (judging > 1000 * picture.size() && judge_.levels() * kPoorYield <= judge_.boards());
  if (const std::optional<Range> lengths = worth_trying ? scramble_lengths(family) : std::nullopt) {
    const bool all = list_scrambles(family, picture, distance, *lengths, by_scrambles);
    scramble_work_left_ -= std::min(scramble_work_left_, by_scrambles.work());
    if (all || (!whole && by_scrambles.size() > 0)) chosen = &by_scrambles;
    whole = whole || all;
  }
  judge_.throw_if_stopped();
  bytes_left -= chosen->bytes();
  take(index, *chosen);
  return whole;
}

void NearestFirst::take(uint32_t family, const BoardList& boards) {
  Digits cells;
  for (size_t board = 0; board < boards.size(); ++board) {
    cells.assign(boards[board].begin(), boards[board].end());
    const std::optional<int> distance = judge_.dress(families_[family], cells);
    if (!distance) continue;
    assert(*distance >= distance_);
    Shell& shell = waiting_[*distance];
    shell.families.push_back(family);
    shell.cells.insert(shell.cells.end(), cells.begin(), cells.end());
  }
  credit_ -= static_cast<int64_t>(boards.bytes());
  judge_.throw_if_stopped();
}

void NearestFirst::judge_next(Block& block) {
  const size_t index = (*order_)(judged_++);
  const Family& family = families_[shell_.families[index]];
  const size_t size = judge_.picture().size();
  const Digits cells(&shell_.cells[index * size], &shell_.cells[index * size] + size);
  const uint64_t unproven = block.tally.unproven;
  const uint64_t start = judge_.work();
  const bool admitted = judge_.admit(block, family, cells);
  const auto work = static_cast<int64_t>(judge_.work() - start);
  credit_ = std::min(credit_ + (admitted ? kCreditForALevel + 4 * work : -work), kExactCredit);
  if (block.tally.unproven > unproven) doubt_ = std::min(doubt_, distance_);
  if (!admitted) return;
  give(block, block.rows.size() - 1, distance_);
  local_.start_from(family, cells);
}

// It looks for some more than are missing, in case the mill turns some away.
void NearestFirst::search_locally(Block& block) {
  constexpr uint64_t kSpare = 32;
  shell_ = {};
  waiting_.clear();
  const uint64_t wanted = kSpare + (given_ < request_.count ? *request_.count - given_ : given_);
  const std::vector<int> distances = local_.find(wanted, last_distance_, block);
  for (size_t row = 0; row < distances.size(); ++row) give(block, row, distances[row]);
  if (distances.size() == wanted) return;
  // This one stands for the boards that were never tried.
  ++block.tally.proposed;
  ++block.tally.unproven;
  phase_ = Phase::ended;
}

void NearestFirst::give(Block& block, size_t row, int distance) {
  const Closest closest = distance <= doubt_ ? Closest::proven : Closest::not_proven;
  block.rows.column(levelmill::column::kNearDistance).set_number(row, distance);
  block.rows.column(levelmill::column::kNearClosest).set_number(row, static_cast<uint64_t>(closest));
  last_distance_ = distance;
  ++given_;
}

}  // namespace levelmill::lights
