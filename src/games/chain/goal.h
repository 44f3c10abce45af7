// How far a level in the making is from the difficulty and the lesson that a set asks for.
#pragma once

#include <string>

#include "games/chain/recipe.h"
#include "kernels/chain/search.h"

namespace levelmill::chain {

struct Distance {
  int cost = 0;  // 0 where the goal is met
  bool too_easy = false;
};

class Goal {
 public:
  static bool is_asked(const Request& request) {
    return !request.difficulty.unbounded() || request.lesson.asks();
  }

  // Draws a difficulty from `aim`, where the request has a range.
  Goal(const Request& request, Range aim, Random& random);

  // `order` clears `layout`, and `found` is its count. Adds its work to `steps`.
  Distance distance(const Layout& layout, const Order& order, const Found& found, uint64_t& steps) const;

 private:
  const Request& request_;
  int64_t target_ = 0;
  Range near_;
};

// The request, less the numbers of solutions that its lesson rules out.
Request narrowed_by_lesson(Request request, const Recipe& recipe);
// Why no level of the recipe meets the lesson of a request that was not narrowed, as a clause. Empty without
// a proof.
std::string why_unteachable(const Request& request, const Recipe& recipe);

}  // namespace levelmill::chain
