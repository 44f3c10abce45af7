// Making levels for a set with `teaches` or `allows`, which random scrambles seldom meet.
#pragma once

#include <string>

#include "games/generator.h"
#include "games/lights/frame.h"

namespace levelmill::lights {

inline constexpr std::string_view kLessonAdvice =
    "try a lower or wider par, a larger board, less symmetry, or more techniques in `allows`";

// No level that meets the lesson has a lower par.
int least_par_for(const Lesson& lesson);

// A proof that no level of these rules, with a par of at most `highest_par`, meets the lesson: as
// Plan::impossible. Empty where there is none. `frame` is null where each level has its own wiring.
std::string why_unteachable(const Rules& rules, const Frame* frame, bool monsters_move, const Lesson& lesson,
                            int64_t highest_par);

struct Taught {
  Digits cells;
  Answer answer;
};

// Seeks a level that meets the lesson, with a par in `pars` and as near to `aim` as it can. It starts from a
// few `moves` that overlap, and adds those others that raise par and keep to the lesson. Where it finds none,
// it gives its last try. Adds what it does to `work`, counting `try_work` and the proof for each try.
Taught teach(const Setting& setting, const CellLists& moves, const Lesson& lesson, Range pars, int aim,
             uint64_t try_work, Random& random, uint64_t& work);

}  // namespace levelmill::lights
