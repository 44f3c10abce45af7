#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/digest.h"
#include "base/field.h"
#include "base/rows.h"
#include "games/game.h"
#include "mill/solution_key.h"

namespace levelmill {

// A set's `split`: a label for each level, from its id alone, or from its stored solution alone. Fixed for
// good, so that no level changes sides.
class Split {
 public:
  // An absent field gives no labels.
  explicit Split(const Field& field);

  // Labels go by SolutionKeys from now on. `frame` is any level with the rows' frame.
  void go_by_solution(const Game& game, const Level& frame);

  bool empty() const { return shares_.empty(); }
  const std::string& label(Digest key) const;

  void add_column(Schema& schema) const;
  void fill_column(Rows& rows) const;

 private:
  // By name, so that the order in which a job writes them does not matter. Each takes its share of 0 to 1, up
  // to the end given here.
  std::vector<std::pair<std::string, double>> shares_;
  // Only for a split by solution.
  std::optional<SolutionKeys> keys_;
  std::shared_ptr<const Level> frame_;
};

}  // namespace levelmill
