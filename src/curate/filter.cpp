#include "curate/filter.h"

#include <fmt/format.h>

#include <charconv>
#include <tuple>

#include "base/error.h"
#include "base/text.h"
#include "curate/curve.h"

namespace levelmill {
namespace {

// Features print rounded to six places, and a filter goes by what is printed.
constexpr double kRounding = 5e-7;

[[noreturn]] void fail_filter(std::string_view text) {
  throw InputError(fmt::format(
      "--feature {}: write NAME=VALUE, NAME=LOW..HIGH with LOW at most HIGH, NAME>=LOW or NAME<=HIGH, "
      "then @FIRST..LAST if it is only for those levels of the campaign",
      printable(text)));
}

double read_number(std::string_view digits, std::string_view text) {
  digits = trimmed(digits);
  double value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
  if (error != std::errc() || end != digits.end() || !std::isfinite(value)) fail_filter(text);
  return value;
}

// VALUE or LOW..HIGH, where either end may be left open.
std::pair<double, double> read_span(std::string_view span, std::string_view text) {
  const size_t dots = span.find("..");
  if (dots == std::string_view::npos) return {read_number(span, text), read_number(span, text)};
  const double low = dots == 0 ? -HUGE_VAL : read_number(span.substr(0, dots), text);
  const double high = dots + 2 == span.size() ? HUGE_VAL : read_number(span.substr(dots + 2), text);
  if (low > high) fail_filter(text);
  return {low, high};
}

std::vector<std::string> read_techniques(std::string_view filter_name, std::string_view list) {
  std::vector<std::string> names;
  for (size_t start = 0; start <= list.size();) {
    const size_t end = std::min(list.find(',', start), list.size());
    if (const std::string_view name = trimmed(list.substr(start, end - start)); !name.empty())
      names.emplace_back(name);
    start = end + 1;
  }
  if (same_name(filter_name, "teaches") && names.size() != 1)
    throw InputError("`teaches` takes one technique");
  if (names.empty()) throw InputError("`allows` takes one technique or more, with commas between them");
  return names;
}

}  // namespace

bool names_techniques(std::string_view filter_name) {
  return same_name(filter_name, "teaches") || same_name(filter_name, "allows");
}

bool Filter::admits(double value) const { return low - kRounding <= value && value <= high + kRounding; }

Filter parse_filter(std::string_view text) {
  Filter filter;
  const std::string_view test = text.substr(0, text.find('@'));
  if (test.size() < text.size()) {
    const auto [first, last] = read_span(text.substr(test.size() + 1), text);
    if (last < 1 || first != std::floor(first) || last != std::floor(last)) fail_filter(text);
    const auto level = [](double number) {
      return static_cast<int64_t>(std::clamp<double>(number, 1, kMaxCampaign));
    };
    filter.levels = {level(first), level(last)};
  }
  const size_t sign = test.find_first_of("<=>");
  if (sign == 0 || sign == std::string_view::npos) fail_filter(text);
  filter.name = trimmed(test.substr(0, sign));
  const std::string_view rest = test.substr(sign + 1);
  if (names_techniques(filter.name)) {
    filter.techniques = read_techniques(filter.name, test[sign] == '=' ? rest : "");
    return filter;
  }
  if (test[sign] == '=') {
    std::tie(filter.low, filter.high) = read_span(rest, text);
    return filter;
  }
  const bool strict = !rest.starts_with('=');
  const double bound = read_number(rest.substr(strict ? 0 : 1), text);
  const double margin = strict ? 2 * kRounding : 0;
  if (test[sign] == '<') {
    filter.high = bound - margin;
  } else {
    filter.low = bound + margin;
  }
  return filter;
}

}  // namespace levelmill
