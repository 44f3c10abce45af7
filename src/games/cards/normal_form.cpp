#include "games/cards/normal_form.h"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>

namespace levelmill::cards {
namespace {

class Normaliser {
 public:
  Normaliser(const Puzzle& puzzle, const Renumbering& number) : puzzle_(puzzle), number_(number) {
    for (size_t id = 0; id < puzzle.rules->areas.size(); ++id) ids_[id] = add_area(puzzle.rules->areas[id]);
  }

  Scoring scoring(Kind kind) {
    const Scoring& written = puzzle_.rules->cards[kind].scoring;
    Scoring normal;
    normal.base = written.base;
    normal.connected = written.connected;
    normal.from_edge = written.from_edge;
    normal.cost = written.cost;
    sum_likes(written, normal);
    normal.whens = whens(written.whens);
    if (std::optional<std::vector<Condition>> needs = conditions(written.needs)) {
      normal.needs = std::move(*needs);
    } else {
      const AreaId sides = add_area({});
      normal.needs = {{{kind_set(number_[kind]), sides}, places(sides) + 1}};
    }
    return normal;
  }

  // Keeps the areas that `scorings` read, in their order, so that sorted rules stay sorted.
  std::vector<Area> keep_used_areas(std::vector<Scoring>& scorings) {
    const auto each_area = [&](auto visit) {
      for (Scoring& scoring : scorings) {
        if (has_likes(scoring)) visit(scoring.neighbours);
        for (Each& each : scoring.each) visit(each.count.area);
        for (Condition& need : scoring.needs) visit(need.count.area);
        for (When& when : scoring.whens) {
          for (Condition& condition : when.all) visit(condition.count.area);
        }
      }
    };
    std::array<bool, kMaxAreas + 1> used{};
    each_area([&](AreaId id) { used[static_cast<size_t>(id)] = true; });
    if (std::ranges::count(used, true) == 0) {
      const bool king = puzzle_.rules->areas[0] == king_area();
      used[static_cast<size_t>(king ? ids_[0] : add_area({}))] = true;
    }
    std::vector<Area> kept;
    std::array<AreaId, kMaxAreas + 1> new_ids{};
    for (size_t id = 0; id < areas_.size(); ++id) {
      new_ids[id] = static_cast<AreaId>(kept.size());
      if (used[id]) kept.push_back(std::move(areas_[id]));
    }
    each_area([&](AreaId& id) { id = new_ids[static_cast<size_t>(id)]; });
    return kept;
  }

 private:
  using Likes = std::array<int32_t, kSubjects>;

  static bool has_likes(const Scoring& scoring) {
    return scoring.likes_unhappy != 0 || scoring.likes != Likes{};
  }
  int places(AreaId id) const { return places_[static_cast<size_t>(id)]; }

  AreaId add_area(const Area& written) {
    const Board& board = puzzle_.board;
    Area area = normal_area(written, board.grid(), period_of(board));
    const size_t id = std::ranges::find(areas_, area) - areas_.begin();
    if (id == areas_.size()) {
      places_[id] = most_places(area, board);
      areas_.push_back(std::move(area));
    }
    return static_cast<AreaId>(id);
  }

  // The subject's new number, where the area can hold it.
  Kind subject_in(AreaId area, int subject) const {
    const bool never = places(area) == 0 || (subject == kEdge && is_line(areas_[static_cast<size_t>(area)]));
    return never ? kNotInPlay : number_[subject];
  }

  Query query(const Query& written) const {
    Query normal{0, ids_[static_cast<size_t>(written.area)], written.distinct};
    for (KindSet rest = written.subjects; rest != 0; rest &= rest - 1) {
      const Kind subject = subject_in(normal.area, std::countr_zero(rest));
      if (subject != kNotInPlay) normal.subjects |= kind_set(subject);
    }
    return normal;
  }

  int most(const Query& count) const {
    if (count.subjects == 0) return 0;
    return count.distinct ? std::min(places(count.area), std::popcount(count.subjects)) : places(count.area);
  }

  void sum_likes(const Scoring& written, Scoring& normal) const {
    const AreaId own = ids_[static_cast<size_t>(written.neighbours)];
    for (int subject = 0; subject < kSubjects; ++subject) {
      if (written.likes[subject] != 0 && subject_in(own, subject) != kNotInPlay)
        normal.likes[number_[subject]] = written.likes[subject];
    }
    if (places(own) > 0) normal.likes_unhappy = written.likes_unhappy;
    if (!written.each.empty()) {
      sum_each(written.each, own, normal);
    } else if (has_likes(normal)) {
      normal.neighbours = own;
    }
  }

  // `normal` holds its likes over `own`. A card that has none takes the area of its first plain `each`.
  void sum_each(const std::vector<Each>& written, AreaId own, Scoring& normal) const {
    std::map<Query, int32_t> sums;
    for (const Each& each : written) sums[query(each.count)] += each.points;
    std::erase_if(sums, [](const auto& sum) { return sum.first.subjects == 0 || sum.second == 0; });
    const auto plain = std::ranges::find_if(sums, [](const auto& sum) { return !sum.first.distinct; });
    if (!has_likes(normal) && plain != sums.end()) own = plain->first.area;
    for (const auto& [count, points] : sums) {
      if (count.distinct || count.area != own) {
        normal.each.push_back({count, points});
        continue;
      }
      for (int subject = 0; subject < kSubjects; ++subject)
        normal.likes[subject] += contains(count.subjects, subject) ? points : 0;
    }
    if (has_likes(normal)) normal.neighbours = own;
  }

  // Nothing where they cannot all hold.
  std::optional<std::vector<Condition>> conditions(const std::vector<Condition>& written) const {
    std::vector<Condition> all;
    for (const Condition& condition : written) {
      Condition normal{query(condition.count), condition.at_least, condition.at_most};
      const int highest = most(normal.count);
      if (normal.at_least > highest) return std::nullopt;
      if (normal.at_most >= highest) normal.at_most = Condition::kNoLimit;
      if (normal.at_least == 0 && normal.at_most == Condition::kNoLimit) continue;
      // "None" and "some" mean the same whether names or places are counted.
      if (normal.at_most == 0 || (normal.at_least == 1 && normal.at_most == Condition::kNoLimit))
        normal.count.distinct = false;
      const auto same = std::ranges::find(all, normal.count, &Condition::count);
      if (same == all.end()) {
        all.push_back(normal);
        continue;
      }
      same->at_least = std::max(same->at_least, normal.at_least);
      same->at_most = std::min(same->at_most, normal.at_most);
      if (same->at_least > same->at_most) return std::nullopt;
    }
    std::ranges::sort(all);
    return all;
  }

  std::vector<When> whens(const std::vector<When>& written) const {
    std::vector<When> normal;
    std::vector<When> additions;
    for (const When& when : written) {
      std::optional<std::vector<Condition>> all = conditions(when.all);
      if (!all || (when.effect == Effect::add && when.points == 0)) continue;
      (when.effect == Effect::add ? additions : normal)
          .push_back({std::move(*all), when.effect, when.points});
    }
    std::ranges::sort(additions, {}, [](const When& when) { return std::tie(when.all, when.points); });
    std::ranges::move(additions, std::back_inserter(normal));
    return normal;
  }

  const Puzzle& puzzle_;
  const Renumbering& number_;
  std::vector<Area> areas_;                // normal, and none twice: the rules' own, and perhaps "sides"
  std::array<int, kMaxAreas + 1> places_;  // by place in areas_
  std::array<AreaId, kMaxAreas> ids_;      // by area of the rules: its place in areas_
};

}  // namespace

void normalise_rules(const Puzzle& puzzle, const Renumbering& number, Problem& problem) {
  Normaliser normaliser(puzzle, number);
  problem.scorings.reserve(problem.original.size());
  for (const Kind kind : problem.original)
    problem.scorings.push_back(kind == kEmpty ? Scoring{} : normaliser.scoring(kind));
  problem.shapes = normaliser.keep_used_areas(problem.scorings);
}

}  // namespace levelmill::cards
