#include "levels/memory_limit.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "base/error.h"
#include "base/text.h"

namespace levelmill {

uint64_t read_memory_limit(const std::string& text, std::string_view option) {
  constexpr std::string_view kUnits = "kmgt";
  constexpr double kLeast = 1 << 20;
  double number = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  std::string unit = lower_case(trimmed(end));
  if (const size_t power = unit.empty() ? std::string::npos : kUnits.find(unit[0]);
      power != std::string::npos) {
    number = std::ldexp(number, 10 * static_cast<int>(power + 1));
    unit.erase(0, unit.ends_with("ib") ? 2 : 1);
  }
  if ((!unit.empty() && unit != "b") || std::isnan(number) || number < kLeast) {
    throw InputError(fmt::format("{}: expected a size of at least 1M, such as 512M or 4G, not '{}'", option,
                                 printable(text)));
  }
  return static_cast<uint64_t>(std::min(number, 0x1p62));
}

}  // namespace levelmill
