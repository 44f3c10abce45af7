// Building boards that have a set's number of lit cells, and proving that there are none.
#pragma once

#include "games/lights/generator/board_space.h"
#include "games/lights/generator/set_spec.h"

namespace levelmill::lights {

// Its boards can be solved in a free order, and have a number of bound cells lit that `lit` allows.
// Looks::dress() sees to the free cells. Both functions add what they do to `work`.
class LitSteering {
 public:
  // `spec` outlives it. Without `long_solutions` it makes no board whose par it cannot bound.
  LitSteering(const SetSpec& spec, bool long_solutions);

  // A board of one of the spec's schemes, likely to have a par in `pars`, from a scramble of `length`.
  std::optional<Digits> draw(const Scheme& scheme, const Setting& setting, Range pars, int length,
                             Random& random, uint64_t& work) const;
  // Brings a board back into the range with a few moves, and says whether it could.
  bool repair(const Scheme& scheme, const Setting& setting, Digits& cells, Random& random,
              uint64_t& work) const;

 private:
  const SetSpec& spec_;
  bool by_cells_;
  std::vector<BoardSpace> spaces_;  // by scheme, where the levels share a setting
};

// A proof, as a clause, that no level of a par up to `top_par` meets the set's `lit`; or nothing.
// `monsters_move` frees the goal from the monsters' first places.
std::string why_lit_is_impossible(const SetSpec& spec, int64_t top_par, bool monsters_move = false);

// Every board of a scheme that can meet the set's `lit`, and perhaps others; none where they are many. The
// set's levels share `setting`.
std::optional<BoardList> list_by_lit(const SetSpec& spec, const Scheme& scheme, const Setting& setting);

}  // namespace levelmill::lights
