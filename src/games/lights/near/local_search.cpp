#include "games/lights/near/local_search.h"

#include "games/lights/generator/press_walk.h"
#include "games/lights/generator/scramble.h"
#include "games/lights/level.h"

namespace levelmill::lights {
namespace {

constexpr uint64_t kLocalSearchWork = 1'500'000'000;
constexpr uint64_t kOrdinaryBlockWork = 3'000'000;
constexpr size_t kMostGivenParents = 256;

}  // namespace

LocalSearch::LocalSearch(NearJudge& judge, std::deque<Family>& families)
    : judge_(judge), families_(families), random_(judge.generator().request().key, UINT64_MAX) {}

void LocalSearch::start_from(const Family& family, Digits cells) {
  if (given_.size() == kMostGivenParents) given_.pop_front();
  given_.push_back({&family, std::move(cells)});
}

// It ends after its work once it has enough, and otherwise after twice as much has brought nothing.
std::vector<int> LocalSearch::find(uint64_t wanted, int least_distance, Block& block) {
  wanted_ = wanted;
  least_distance_ = least_distance;
  found_rows_ = {.rows = Rows(judge_.schema()), .tally = block.tally};
  const uint64_t start = work();
  uint64_t last_gain = start;
  constexpr std::array kSearches{&LocalSearch::anneal, &LocalSearch::mutate, &LocalSearch::sample};
  std::array<uint64_t, kSearches.size()> spent{};
  while (found_count_ == wanted ? work() - start < kLocalSearchWork
                                : work() - last_gain < 2 * kLocalSearchWork) {
    const size_t searches = found_count_ < wanted ? spent.size() : spent.size() - 1;
    const size_t turn = std::min_element(spent.begin(), spent.begin() + searches) - spent.begin();
    const uint64_t before = work();
    const uint64_t had = found_count_;
    (this->*kSearches[turn])();
    own_work_ += 500;
    // A search that has nothing to do yields its turns.
    spent[turn] += work() - before == 500 ? kOrdinaryBlockWork : work() - before;
    if (found_count_ > had) last_gain = work();
    judge_.throw_if_stopped();
  }

  std::vector<int> distances;
  for (auto& [distance, levels] : std::exchange(found_, {})) {
    for (Found& level : levels) {
      block.rows.append(found_rows_.rows, level.row, 1);
      distances.push_back(distance);
      start_from(*level.family, std::move(level.cells));
    }
  }
  block.tally = found_rows_.tally;
  block.tally.surplus += found_rows_.rows.size() - std::exchange(found_count_, 0);
  return distances;
}

void LocalSearch::consider(const Family& family, Digits cells) {
  own_work_ += 100 + 3 * cells.size();
  const std::optional<int> distance = judge_.dress(family, cells);
  if (!distance || *distance < least_distance_) return;
  // Ties with the farthest are taken too, so that the search can cross a plateau.
  if (found_count_ == wanted_ && *distance > found_.rbegin()->first) return;
  if (!tried_.insert(Hasher().add(family.setting->digest()).add(cells).digest())) return;
  if (!judge_.admit(found_rows_, family, cells)) return;
  found_[*distance].push_back({&family, std::move(cells), found_rows_.rows.size() - 1});
  if (found_count_ < wanted_) {
    ++found_count_;
    return;
  }
  std::vector<Found>& farthest = found_.rbegin()->second;
  std::swap(farthest[random_.below(farthest.size())], farthest.back());
  farthest.pop_back();
  if (farthest.empty()) found_.erase(std::prev(found_.end()));
}

// The nearer, the likelier.
const LocalSearch::Found* LocalSearch::pick_parent() {
  if (!given_.empty() && (found_.empty() || random_.below(2) == 0)) return &random_.pick(given_);
  if (found_.empty()) return nullptr;
  uint64_t rank = random_.below(random_.below(found_count_) + 1);
  auto levels = found_.begin();
  while (rank >= levels->second.size()) rank -= levels++->second.size();
  return &levels->second[rank];
}

void LocalSearch::anneal() {
  constexpr uint64_t kMostSteps = 1 << 22;
  const BoardGenerator& generator = judge_.generator();
  if (generator.ordering() == Ordering::monsters_move) return;
  const Found* parent = pick_parent();
  const Family& family =
      parent != nullptr && random_.below(2) == 0 ? *parent->family : random_.pick(families_);
  const Setting& setting = *family.setting;
  const CellLists moves = generator.spec().moves(*family.scheme, setting);
  // The other ranges may be met only at a low par.
  Range pars = generator.plan().scores;
  if (random_.below(2) == 0) pars.high = draw_length({}, pars, true, random_);
  Digits solved = draw_solved_cells(setting, random_);
  for (size_t cell = 0; cell < solved.size(); ++cell) solved[cell] += family.rest[cell];
  PressWalk walk(setting, moves, std::move(solved), generator.spec().looks.lit_bound_cells(setting),
                 judge_.picture());
  walk.lengthen(static_cast<int>(pars.low), random_);
  walk.anneal(pars, std::min(kMostSteps, (64 * moves.size()) << random_.below(6)), PressWalk::Heat::hot,
              random_);
  for (uint64_t misses = 0, tries = 0; misses < 4 && tries <= wanted_; ++tries) {
    const uint64_t levels = judge_.levels();
    consider(family, walk.cells());
    misses = judge_.levels() > levels ? 0 : misses + 1;
    walk.anneal(pars, 16 * moves.size(), PressWalk::Heat::mild, random_);
  }
  own_work_ += walk.work();
}

// Changes a few cells toward the picture, or makes up to three moves, often beside each other.
void LocalSearch::mutate() {
  const Found* parent = pick_parent();
  if (parent == nullptr) return;
  const Family& family = *parent->family;
  Digits cells = parent->cells;
  if (random_.below(2) == 0) {
    if (family.space->nudge(cells, judge_.picture(), random_, own_work_)) consider(family, std::move(cells));
    return;
  }
  const Frame& frame = *family.frame;
  auto cell = static_cast<Cell>(random_.below(cells.size()));
  std::vector<Cell> orbit;
  for (int moves = random_.between(1, 3); moves > 0; --moves) {
    const int times = random_.between(1, frame.rules().states - 1);
    orbit.clear();
    for (const CellMap& map : family.scheme->group) {
      if (std::ranges::count(orbit, map.image[cell]) == 0) orbit.push_back(map.image[cell]);
    }
    for (const Cell member : orbit) frame.press(member, times, cells);
    const std::span<const Cell> beside = frame.footprints()[cell];
    cell = beside.empty() || random_.below(2) == 0 ? static_cast<Cell>(random_.below(cells.size()))
                                                   : random_.pick(beside);
  }
  consider(family, std::move(cells));
}

void LocalSearch::sample() {
  const BoardGenerator& generator = judge_.generator();
  const SetSpec& spec = generator.spec();
  if (spec.random_wiring) return;
  Block block{blocks_sampled_++, judge_.stop(), Rows(judge_.schema())};
  const Aim aim{generator.request().score, generator.request().difficulty, wanted_};
  generator.sample(block, {&aim, 1});
  judge_.throw_if_stopped();
  own_work_ += block.weight * kOrdinaryBlockWork;
  const LightsLevel blank(spec.frame, spec.first_setting(), Digits(judge_.picture().size()));
  for (size_t row = 0; row < block.rows.size() && found_count_ < wanted_; ++row) {
    Solution unused;
    const std::unique_ptr<Level> level = blank.load({block.rows, row}, unused);
    const auto& lights = static_cast<const LightsLevel&>(*level);
    Digits cells(lights.puzzle().cells.begin(), lights.puzzle().cells.end());
    if (const Family* family = family_of(cells, lights.setting().monsters()))
      consider(*family, std::move(cells));
  }
}

// A family that holds the board, made if need be; none once there are too many to keep.
const Family* LocalSearch::family_of(const Digits& cells, const std::vector<Cell>& monsters) {
  constexpr size_t kMostFamilyCells = 1 << 20;
  const SetSpec& spec = judge_.generator().spec();
  const auto scheme = std::ranges::find_if(spec.schemes, [&](const Scheme& candidate) {
    return std::ranges::all_of(candidate.group, [&](const CellMap& map) {
      return std::ranges::all_of(map.image,
                                 [&](Cell cell) { return cells[cell] == cells[map.image[cell]]; }) &&
             std::ranges::all_of(
                 monsters, [&](Cell cell) { return std::ranges::binary_search(monsters, map.image[cell]); });
    });
  });
  if (scheme == spec.schemes.end()) return nullptr;
  own_work_ += 5 * families_.size();
  for (const Family& family : families_) {
    if (family.scheme == &*scheme && family.setting->monsters() == monsters) return &family;
  }
  if (families_.size() * (100 + cells.size()) > kMostFamilyCells) return nullptr;
  own_work_ += 20 * cells.size() * cells.size();
  return &families_.emplace_back(judge_.family(*scheme, spec.frame, monsters));
}

}  // namespace levelmill::lights
