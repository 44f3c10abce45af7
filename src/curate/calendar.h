// Days, as YYYY-MM-DD.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace levelmill {

using Day = std::chrono::sys_days;

std::optional<Day> parse_day(std::string_view text);
// Throws InputError past the year 9999.
std::string day_text(Day day);

}  // namespace levelmill
