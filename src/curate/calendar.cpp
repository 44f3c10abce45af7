#include "curate/calendar.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"

namespace levelmill {

std::optional<Day> parse_day(std::string_view text) {
  const auto fits = [](char c, char form) { return form == '-' ? c == '-' : c >= '0' && c <= '9'; };
  if (!std::ranges::equal(text, std::string_view("YYYY-MM-DD"), fits)) return std::nullopt;
  const auto number = [&](size_t first, size_t digits) {
    return std::stoi(std::string(text.substr(first, digits)));
  };
  const auto date = std::chrono::year(number(0, 4)) / number(5, 2) / number(8, 2);
  return date.ok() ? std::optional<Day>(date) : std::nullopt;
}

std::string day_text(Day day) {
  if (day > Day(std::chrono::year(9999) / 12 / 31)) {
    throw InputError(
        "the calendar would run past 9999-12-31; give an earlier --start-date or a lower --count");
  }
  const std::chrono::year_month_day date(day);
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

}  // namespace levelmill
