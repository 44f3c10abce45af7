#include "games/lights/solver/solver.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cassert>

#include "base/error.h"
#include "games/lights/solver/system.h"

namespace levelmill::lights {
namespace {

enum class Method : uint8_t { enumerate, walsh, trellis, information_sets, lines };

// A proof this cheap runs whatever the budget, with no other method tried first.
constexpr uint64_t kCheapWork = 100'000;
// Information sets get this share of a full proof's work to find a shorter one, and never more than the most.
constexpr uint64_t kShortcutShare = 16;
constexpr uint64_t kMostShortcutWork = uint64_t{1} << 30;
// Once they are sure to finish, they may go on for about half a minute.
constexpr uint64_t kMostShortcutReach = uint64_t{1} << 35;

uint64_t work_of(const Part& part, Method method, uint64_t memory_bytes) {
  if (method == Method::enumerate) return part.enumeration_work();
  if (method == Method::walsh) return part.walsh_work();
  if (method == Method::lines) return part.lines().work();
  return part.trellis().memory_bytes() <= memory_bytes ? part.trellis().work() : kOutOfReach;
}

struct Choice {
  Method method = Method::enumerate;
  uint64_t work = kOutOfReach;
};

Choice cheapest_general_proof(const Part& part, uint64_t memory_bytes) {
  constexpr uint64_t kTrivialWork = 200;
  Choice best;
  for (const Method method : {Method::enumerate, Method::walsh, Method::trellis}) {
    if (best.work <= kTrivialWork) break;
    if (const uint64_t work = work_of(part, method, memory_bytes); work < best.work) best = {method, work};
  }
  return best;
}

Choice cheapest_proof(const Part& part, uint64_t memory_bytes) {
  constexpr uint64_t kWorkWorthSeekingLines = uint64_t{1} << 24;
  const Choice general = cheapest_general_proof(part, memory_bytes);
  if (general.work <= kWorkWorthSeekingLines || part.lines().work() >= general.work) return general;
  return {Method::lines, part.lines().work()};
}

uint64_t work_left(const Budget& budget) {
  return budget.limits().work - std::min(budget.limits().work, budget.spent());
}

uint64_t memory_of(const Part& part, const Choice& proof) {
  return proof.method == Method::trellis ? part.trellis().memory_bytes() : 0;
}

// Here and below, `memory_bytes` is what the limit leaves for the searches.
void run(const Part& part, Method method, Lightest& found, Budget& budget, uint64_t memory_bytes) {
  if (method == Method::enumerate) part.enumeration().search(found, budget);
  if (method == Method::walsh) part.walsh().search(found, budget);
  if (method == Method::lines) part.lines().search(found, budget);
  if (method == Method::trellis)
    part.trellis().search(found, budget, memory_bytes - part.trellis().memory_bytes());
}

void run_forced(const Part& part, Method method, Lightest& found, Budget& budget, uint64_t& memory_bytes) {
  const auto refuse = [&](std::string_view reason) {
    throw InputError(
        fmt::format("the method '{}' cannot take this level: {}. Leave the method out, or try another",
                    kMethodNames[static_cast<size_t>(method)], reason));
  };
  const QuietBasis& quiet = part.quiet();
  if (method == Method::walsh && quiet.modulus != 2) refuse("it needs two states");
  if (quiet.patterns.empty()) {
    found.counted = true;
  } else if (method == Method::information_sets) {
    const InformationSets& sets = part.information_sets(budget, memory_bytes);
    if (sets.empty()) refuse("its quiet patterns have no information set");
    memory_bytes -= std::min(memory_bytes, sets.memory_bytes());
    sets.search(found, {}, budget);
  } else if (work_of(part, method, UINT64_MAX) == kOutOfReach) {
    if (method == Method::lines) refuse("too few of its quiet patterns press whole rows or columns");
    refuse(fmt::format("a nullity of {} is beyond its reach here", quiet.patterns.size()));
  } else if (work_of(part, method, memory_bytes) < kOutOfReach) {
    run(part, method, found, budget, memory_bytes);
  }
}

// Tries information sets before a long proof, in the memory that it leaves. They stay with the part.
void try_shortcut(const Part& part, const Choice& proof, Lightest& found, Budget& budget,
                  uint64_t& memory_bytes) {
  descend(part.quiet(), found);
  const uint64_t spare_bytes = memory_bytes - memory_of(part, proof);
  const uint64_t left = work_left(budget);
  try {
    const InformationSets& sets = part.information_sets(budget, spare_bytes);
    memory_bytes -= std::min(spare_bytes, sets.memory_bytes());
    const uint64_t reach = std::min({proof.work / 4, left / 4, kMostShortcutReach});
    sets.search(found, {shortcut_work(proof.work, left), reach}, budget);
  } catch (const OutOfBudget&) {
    if (budget.ended()) throw;  // else only memory was short, and the proof may still run
  }
}

// Gives the method that had the last word; none where the word given is plainly the lightest.
// It calls report() before a long proof.
template <class Report>
std::optional<Method> run_cheapest(const Part& part, Lightest& found, Budget& budget, uint64_t& memory_bytes,
                                   Report report) {
  found.counted = part.quiet().patterns.empty() || found.weight == 0;
  if (found.counted) return std::nullopt;
  const Choice proof = cheapest_proof(part, memory_bytes);
  if (proof.work > kCheapWork) {
    try_shortcut(part, proof, found, budget, memory_bytes);
    // A proof that the work limit would cut short is not begun: where it stopped would depend on the threads.
    if (found.counted || proof.work == kOutOfReach || proof.work > work_left(budget))
      return Method::information_sets;
    report();
  }
  run(part, proof.method, found, budget, memory_bytes);
  return proof.method;
}

std::string method_names(unsigned used) {
  std::string names;
  for (size_t method = 0; method < std::size(kMethodNames); ++method) {
    if ((used >> method & 1) != 0) names.append(names.empty() ? "" : "+").append(kMethodNames[method]);
  }
  return names.empty() ? "elimination" : names;
}

// One solution for each part; none where the level has none.
std::optional<std::vector<Digits>> any_solution(const System& system, const Digits& needs) {
  if (std::ranges::any_of(system.stuck_cells(), [&](Cell cell) { return needs[cell] != 0; }))
    return std::nullopt;
  std::vector<Digits> words;
  words.reserve(system.parts().size());
  for (const Part& part : system.parts()) {
    std::optional<Digits> word = part.any_solution(needs);
    if (!word) return std::nullopt;
    words.push_back(std::move(*word));
  }
  return words;
}

Answer solve_system(const System& system, const Digits& needs, std::optional<Method> forced,
                    const SolveOptions& options, Budget& budget, uint64_t memory_bytes, int least_par = 0) {
  Answer answer;
  std::optional<std::vector<Digits>> words = any_solution(system, needs);
  answer.solvable = words.has_value();
  if (!words) {
    answer.solutions = 0;
    answer.method = method_names(0);
    return answer;
  }
  Digits times(needs.size());
  int weight = 0;
  int bound = 0;
  Count count = 1;
  bool counted = true;
  unsigned used = 0;
  int later = 0;  // the weight of the parts to come, as they stand
  for (const Digits& word : *words) later += weight_of(word);
  auto word = words->begin();
  for (const Part& part : system.parts()) {
    const int start_weight = weight_of(*word);
    later -= start_weight;
    Lightest found{std::move(*word++), start_weight};
    found.wants_count = options.count;
    found.floor = least_par - weight - later;
    const auto report = [&] {
      if (!options.progress) return;
      options.progress(weight + found.weight + later,
                       bound + std::max(found.bound, system.counting_bound(part, needs)));
    };
    try {
      report();
      if (forced) {
        used |= 1U << static_cast<unsigned>(*forced);
        run_forced(part, *forced, found, budget, memory_bytes);
      } else if (const std::optional<Method> method =
                     run_cheapest(part, found, budget, memory_bytes, report)) {
        used |= 1U << static_cast<unsigned>(*method);
      }
    } catch (const OutOfBudget&) {
      found.counted = false;
    }
    assert(found.weight == weight_of(found.word) && found.bound <= found.weight);
    assert(system.counting_bound(part, needs) <= found.weight);
    for (size_t at = 0; at < part.presses().size(); ++at) times[part.presses()[at]] = found.word[at];
    weight += found.weight;
    bound += found.counted ? found.weight : std::max(found.bound, system.counting_bound(part, needs));
    if (found.count.bits() > 1) count = count.bits() > 1 ? count * found.count : std::move(found.count);
    counted = counted && found.counted;
  }
  answer.solution = listed(times);
  answer.method = method_names(used);
  (bound == weight ? answer.score : answer.score_bound) = bound;
  // Words as light as the best found are shortest solutions only where that is par.
  (counted ? answer.solutions : answer.solutions_at_least) = bound == weight ? std::move(count) : 1;
  return answer;
}

// What solve_system() gives for the commonest small level, without leaving a word: one part with no quiet
// pattern, so that its one solution is the shortest. None for any other level, or one with no solution.
std::optional<Solution> only_solution(const System& system, const Digits& needs) {
  if (needs.size() > 64 || system.parts().size() != 1 || !system.stuck_cells().empty()) return std::nullopt;
  const Part& part = system.parts().front();
  if (!part.fits_words() || !part.quiet().patterns.empty()) return std::nullopt;
  const std::optional<uint64_t> word = part.any_solution_in_bits(part.needs_in_bits(needs));
  if (!word) return std::nullopt;
  uint64_t pressed = 0;
  for (uint64_t rest = *word; rest != 0; rest &= rest - 1)
    pressed |= uint64_t{1} << part.presses()[std::countr_zero(rest)];
  Solution solution(std::popcount(pressed));
  for (Cell& cell : solution) {
    cell = static_cast<Cell>(std::countr_zero(pressed));
    pressed &= pressed - 1;
  }
  return solution;
}

bool has_word_trellis(const Part& part) { return part.fits_words() && part.word_trellis().usable(); }

// The cache and the word trellis serve only proofs that no limit could cut short, and charge what the
// cheapest method would have spent. So they change neither an answer nor a budget.
std::optional<int> par_of_part(const Part& part, const Digits& needs, Budget& budget,
                               uint64_t& memory_bytes) {
  const uint64_t work = cheapest_general_proof(part, memory_bytes).work;
  const bool is_cheap =
      !part.quiet().patterns.empty() && work_left(budget) > kCheapWork && work <= kCheapWork;
  const ParCache* cache = is_cheap ? part.par_cache() : nullptr;
  const bool in_words = is_cheap && has_word_trellis(part);
  const uint64_t key = cache != nullptr || in_words ? part.needs_in_bits(needs) : 0;
  if (cache != nullptr) {
    if (const std::optional<ParCache::Entry> entry = cache->find(key)) {
      budget.spend(entry->work);
      return entry->par;
    }
  }
  if (in_words) {
    const std::optional<uint64_t> word = part.any_solution_in_bits(key);
    if (!word) return std::nullopt;
    if (*word == 0) return 0;
    const int par = part.word_trellis().lightest(*word);
    budget.spend(work);
    if (cache != nullptr) cache->add(key, {par, work});
    return par;
  }
  std::optional<Digits> word = part.any_solution(needs);
  if (!word) return std::nullopt;
  const uint64_t spent_before = budget.spent();
  const int start_weight = weight_of(*word);
  Lightest found{.word = std::move(*word), .weight = start_weight, .wants_count = false, .wants_word = false};
  run_cheapest(part, found, budget, memory_bytes, [] {});
  if (!found.counted && found.bound < found.weight) return std::nullopt;
  if (cache != nullptr) cache->add(key, {found.weight, budget.spent() - spent_before});
  return found.weight;
}

}  // namespace

Answer solve(const Setting& setting, std::span<const uint8_t> cells, const SolveOptions& options,
             Budget& budget) {
  const std::string_view method = options.method;
  std::optional<Method> forced;
  if (!method.empty()) {
    const auto* name = std::ranges::find(kMethodNames, method);
    if (name == std::end(kMethodNames)) throw InputError(fmt::format("lights has no method '{}'", method));
    forced = static_cast<Method>(name - kMethodNames);
  }
  const Digits needs = setting.needs(cells);
  const uint64_t spent_before = budget.spent();
  try {
    const System& system = setting.system(budget);
    const uint64_t limit = budget.limits().memory_bytes;
    std::optional<Solution> only = forced || options.progress ? std::nullopt : only_solution(system, needs);
    Answer answer = only ? Answer{.solvable = true,
                                  .score = std::ssize(*only),
                                  .solutions = 1,
                                  .solution = std::move(only),
                                  .method = method_names(0)}
                         : solve_system(system, needs, forced, options, budget,
                                        limit - std::min(limit, system.memory_bytes()));
    answer.counters = {{"parts", system.parts().size()},
                       {"nullity", system.nullity()},
                       {"work", budget.spent() - spent_before}};
    return answer;
  } catch (const OutOfBudget&) {
    const Rules& rules = setting.frame().rules();
    uint8_t bound = kMaxStates;
    for (int shift = 0; shift < rules.goal_shifts(); ++shift)
      bound = std::min(bound, std::ranges::max(shifted(needs, shift, rules.states)));
    return {.score_bound = bound, .method = method_names(0)};
  }
}

Answer solve(const System& system, const Digits& needs, Budget& budget, int least_par) {
  return solve_system(system, needs, std::nullopt, {}, budget, budget.limits().memory_bytes, least_par);
}

std::optional<Solution> find_shortest(const System& system, const Digits& needs, Budget& budget) {
  Answer answer =
      solve_system(system, needs, std::nullopt, {.count = false}, budget, budget.limits().memory_bytes);
  return answer.score ? std::move(answer.solution) : std::nullopt;
}

std::optional<int> find_par(const System& system, const Digits& needs, Budget& budget) {
  if (std::ranges::any_of(system.stuck_cells(), [&](Cell cell) { return needs[cell] != 0; }))
    return std::nullopt;
  int par = 0;
  uint64_t memory_bytes = budget.limits().memory_bytes;
  try {
    for (const Part& part : system.parts()) {
      const std::optional<int> presses = par_of_part(part, needs, budget, memory_bytes);
      if (!presses) return std::nullopt;
      par += *presses;
    }
  } catch (const OutOfBudget&) {
    return std::nullopt;
  }
  return par;
}

bool has_quick_par(const System& system) {
  return std::ranges::all_of(system.parts(), [](const Part& part) {
    return part.quiet().patterns.empty() ||
           (cheapest_general_proof(part, kFixedLimits.memory_bytes).work <= kCheapWork &&
            has_word_trellis(part));
  });
}

uint64_t proof_work(const System& system, uint64_t memory_bytes) {
  uint64_t work = 0;
  for (const Part& part : system.parts()) work += cheapest_proof(part, memory_bytes).work;
  return std::min(work, kOutOfReach);
}

uint64_t general_proof_work(const System& system, uint64_t memory_bytes) {
  uint64_t work = 0;
  for (const Part& part : system.parts()) work += cheapest_general_proof(part, memory_bytes).work;
  return std::min(work, kOutOfReach);
}

uint64_t shortcut_work(uint64_t proof_work, uint64_t work_left) {
  return std::min(std::min(proof_work, work_left / 4) / kShortcutShare, kMostShortcutWork);
}

}  // namespace levelmill::lights
