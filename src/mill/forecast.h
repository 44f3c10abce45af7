// A dry run: how many levels each set has left, and how long it would take.
#pragma once

#include <string_view>
#include <vector>

#include "base/sharded_ids.h"
#include "mill/job.h"

namespace levelmill {

enum class Certainty : uint8_t { exact, estimate, at_least };
inline constexpr std::string_view kCertaintyNames[] = {"exact", "estimate", "at-least"};

struct Forecast {
  // Levels that meet the request, less the excluded and those that earlier sets are seen to take.
  double supply = 0;
  Certainty certainty = Certainty::exact;
  bool enough = true;
  double seconds = 0;
};

// One for each set. It takes a few seconds a set at most, and writes nothing.
std::vector<Forecast> forecast_job(const Job& job, const ShardedIds& excluded);

}  // namespace levelmill
