#pragma once

#include <string>
#include <vector>

#include "base/digest.h"
#include "base/field.h"
#include "base/rows.h"

namespace levelmill {

// A set's `split`: a label for each level, from its id alone. Fixed for good, so that no level changes sides.
class Split {
 public:
  // An absent field gives no labels.
  explicit Split(const Field& field);

  const std::string& label(Digest id) const;

  void add_column(Schema& schema) const;
  void fill_column(Rows& rows) const;

 private:
  // By name, so that the order in which a job writes them does not matter. Each takes its share of 0 to 1, up
  // to the end given here.
  std::vector<std::pair<std::string, double>> shares_;
};

}  // namespace levelmill
