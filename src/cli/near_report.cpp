#include "cli/near_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace levelmill::cli {

std::string near_text(std::string_view set, std::span<const AtDistance> summary) {
  if (summary.empty()) return "";
  std::string text = fmt::format("{}, by cells that differ from the picture:", printable(set));
  uint64_t proven = 0;
  for (const AtDistance& at : summary) {
    text += fmt::format(" {} at distance {}{}", with_commas(at.levels), at.distance,
                        &at == &summary.back() ? ".\n" : ",");
    proven += at.closest_proven ? at.levels : 0;
  }
  if (std::ranges::all_of(summary, &AtDistance::closest_proven))
    return text + "Closest is proven: no nearer level was passed over.\n";
  return text + fmt::format("Closest is not proven{}: nearer levels may exist.\n",
                            proven == 0 ? "" : " beyond the first " + counted(proven, "level"));
}

void print_near(std::span<const AtDistance> summary, Value& set) {
  if (summary.empty()) return;
  Value::List distances;
  for (const AtDistance& at : summary) {
    distances.emplace_back(Value::Table{
        {"distance", at.distance}, {"levels", at.levels}, {"closest_proven", at.closest_proven}});
  }
  set.set("near", Value::Table{{"closest_proven", std::ranges::all_of(summary, &AtDistance::closest_proven)},
                               {"distances", distances}});
}

}  // namespace levelmill::cli
