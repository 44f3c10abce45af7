#include "games/lights/solver/highest_par.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

namespace levelmill::lights {
namespace {

constexpr uint64_t kMostPatternsToSearch = 1024;
constexpr uint64_t kLeaderSearchWork = 150'000'000;
constexpr int kHighestCeiling = 32;

// Twice the most that the words of a coset can weigh on average.
int doubled_mean_bound(const QuietBasis& basis) {
  int doubled = 0;
  for (size_t position = 0; position < basis.length; ++position) {
    int step = basis.modulus;
    for (size_t i = 0; i < basis.patterns.size() && step > 1; ++i)
      step = std::gcd(step, basis.patterns[i].presses[position]);
    doubled += basis.modulus + step - 2;
  }
  return doubled;
}

// For a prime modulus m. Positions form a group where the basis's columns are multiples of one another: quiet
// pattern u adds multiplier * amount[u] at each. A word's *height* is (m - 1) for each position in a group,
// less twice its weight on them. The search seeks a coset in which no word is higher than a ceiling.
class LeaderSearch {
 public:
  // Throws OutOfBudget, here and below.
  LeaderSearch(const QuietBasis& basis, Budget& budget) : basis_(basis), budget_(budget) {
    const int modulus = basis.modulus;
    std::map<Digits, Group> by_column;  // from the last pattern to the first, and scaled to lead with 1
    for (size_t position = 0; position < basis.length; ++position) {
      Digits column;
      for (size_t i = basis.patterns.size(); i-- > 0;) column.push_back(basis.patterns[i].presses[position]);
      const auto lead = std::ranges::find_if(column, [](uint8_t entry) { return entry != 0; });
      if (lead == column.end()) continue;
      const int multiplier = *lead;
      const auto level = column.end() - lead;
      for (uint8_t& entry : column) entry = factor_for(multiplier, entry, modulus);
      by_column[column].members.push_back({position, multiplier});
      by_column[column].level = level;
    }
    for (auto& [column, group] : by_column) {
      group.amounts = {0};
      for (size_t i = column.size(); i-- > 0;) {
        const size_t before = group.amounts.size();
        for (size_t u = before; u < before * modulus; ++u)
          group.amounts.push_back((group.amounts[u - before] + column[i]) % modulus);
      }
      list_profiles(group);
      groups_.push_back(std::move(group));
    }
  }

  // A word that is the lightest of such a coset; none where there is none.
  std::optional<Digits> find(int ceiling) {
    if (ceiling > kHighestCeiling) throw OutOfBudget{};
    ceiling_ = ceiling;
    int fall = 0;
    for (size_t i = groups_.size(); i-- > 0;) {
      Group& group = groups_[i];
      if (i + 1 < groups_.size() && groups_[i + 1].level != group.level) fall = 0;
      group.later_fall = fall;
      // Adding the level's own pattern rotates the profile of its first group, and leaves earlier ones alone.
      const bool opens_level = i == 0 || groups_[i - 1].level != group.level;
      group.allowed.clear();
      int lowest = 0;
      for (const auto& [profile, digit] : group.profiles.back()) {
        const auto [low, high] = std::ranges::minmax(std::span(profile).first(basis_.modulus));
        if (high > ceiling || (opens_level && profile[0] != high)) continue;
        group.allowed.push_back(profile);
        lowest = std::min<int>(lowest, low);
      }
      std::ranges::stable_sort(group.allowed, {},
                               [](const Profile& profile) { return std::ranges::max(profile); });
      charge(1 + 20 * group.profiles.back().size());
      fall -= lowest;
    }
    heights_.assign(groups_.size() + 1, std::vector<int>(basis_.size()));
    if (!choose(0)) return std::nullopt;
    return chosen_word();
  }

 private:
  // A group's part of the height, by amount. The modulus is at most 7.
  using Profile = std::array<int16_t, 7>;
  struct Member {
    size_t position;
    int multiplier;
  };
  struct Group {
    std::vector<Member> members;
    ptrdiff_t level = 0;  // the last pattern that presses it
    Digits amounts;       // by quiet pattern
    // By how many members are set: each profile that they can make, with the last one's digit in some way to.
    std::vector<std::map<Profile, uint8_t>> profiles;
    std::vector<Profile> allowed;
    int later_fall = 0;  // the most that the later groups of its level can take from a height
    Profile chosen{};
  };

  void charge(uint64_t work) {
    if (!budget_.spend(work)) throw OutOfBudget{};
  }

  // With a member's part added (sign 1) or taken away (-1).
  Profile with(Profile profile, const Member& member, int digit, int sign) const {
    const int modulus = basis_.modulus;
    for (int amount = 0; amount < modulus; ++amount)
      profile[amount] += sign * (modulus - 1 - 2 * ((digit + member.multiplier * amount) % modulus));
    return profile;
  }

  void list_profiles(Group& group) {
    group.profiles = {{{Profile{}, 0}}};
    for (const Member& member : group.members) {
      charge(50 * group.profiles.back().size() * basis_.modulus);
      std::map<Profile, uint8_t> next;
      for (const auto& [profile, earlier_digit] : group.profiles.back()) {
        for (int digit = 0; digit < basis_.modulus; ++digit)
          next.try_emplace(with(profile, member, digit, 1), digit);
      }
      // With two states, the members can cancel in pairs first, and then rise straight to any profile in use.
      if (basis_.modulus == 2)
        std::erase_if(next, [](const auto& entry) { return std::abs(entry.first[0]) > kHighestCeiling; });
      group.profiles.push_back(std::move(next));
    }
  }

  bool choose(size_t index) {
    if (index == groups_.size()) return true;
    Group& group = groups_[index];
    const std::vector<int>& before = heights_[index];
    std::vector<int>& after = heights_[index + 1];
    charge(group.allowed.size() * (10 + before.size()));
    for (const Profile& profile : group.allowed) {
      int highest = 0;
      for (size_t u = 0; u < before.size(); ++u) {
        after[u] = before[u] + profile[group.amounts[u]];
        highest = std::max(highest, after[u]);
      }
      group.chosen = profile;
      if (highest - group.later_fall <= ceiling_ && choose(index + 1)) return true;
    }
    return false;
  }

  Digits chosen_word() const {
    Digits word(basis_.patterns.front().presses.size());
    std::fill_n(word.begin(), basis_.length, basis_.modulus - 1);
    for (const Group& group : groups_) {
      Profile profile = group.chosen;
      for (size_t i = group.members.size(); i-- > 0;) {
        const uint8_t digit = word[group.members[i].position] = group.profiles[i + 1].at(profile);
        profile = with(profile, group.members[i], digit, -1);
      }
    }
    basis_.add_combination(std::ranges::max_element(heights_.back()) - heights_.back().begin(), 0, word);
    return word;
  }

  const QuietBasis& basis_;
  Budget& budget_;
  std::vector<Group> groups_;  // by rising level
  int ceiling_ = 0;
  std::vector<std::vector<int>> heights_;  // by how many groups are chosen, then by quiet pattern
};

HeaviestLeader heaviest_within(const QuietBasis& basis, Budget& budget) {
  const int doubled = doubled_mean_bound(basis);
  HeaviestLeader leader{doubled / 2};
  if (basis.patterns.empty()) return {leader.bound, Digits(basis.length, basis.modulus - 1)};
  const bool prime = std::ranges::count(std::array{2, 3, 5, 7}, basis.modulus) > 0;
  if (!prime || basis.size() > kMostPatternsToSearch) return leader;
  try {
    LeaderSearch search(basis, budget);
    while (!(leader.word = search.find(doubled - 2 * leader.bound))) --leader.bound;
  } catch (const OutOfBudget&) {
    return leader;  // every higher weight is ruled out
  }
  return leader;
}

}  // namespace

HeaviestLeader heaviest_leader(const QuietBasis& basis) {
  Budget budget({.work = kLeaderSearchWork});
  return heaviest_within(basis, budget);
}

HeaviestLeader heaviest_leader(const System& system, size_t cells) {
  Budget budget({.work = kLeaderSearchWork});
  HeaviestLeader all{0, Digits(cells)};
  for (const Part& part : system.parts()) {
    const HeaviestLeader leader = heaviest_within(part.quiet(), budget);
    all.bound += leader.bound;
    if (!leader.word) all.word.reset();
    for (size_t at = 0; all.word && at < part.presses().size(); ++at)
      (*all.word)[part.presses()[at]] = (*leader.word)[at];
  }
  return all;
}

}  // namespace levelmill::lights
