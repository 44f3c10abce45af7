#include "curate/curve.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/error.h"
#include "base/text.h"

namespace levelmill {
namespace {

constexpr std::string_view kShapeNames[] = {"ramp", "sawtooth", "cycle", "points"};

[[noreturn]] void fail_curve(std::string_view text, std::string_view fault) {
  throw InputError(fmt::format(
      "--curve {}: {}. A curve is ramp, ramp:FROM,TO, sawtooth, sawtooth:FROM,TO[,LENGTH], cycle:A,B,..., "
      "or points such as 10,60,30,90 or 1:10,20:60 (level:difficulty)",
      printable(text), fault));
}

// Removes and gives what stands before the first `separator`.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return trimmed(part);
}

double between(double from, double to, double step, double steps) {
  return steps == 0 ? from : from + (to - from) * step / steps;
}

}  // namespace

Curve::Curve(std::string_view text) {
  const auto number = [&](std::string_view digits, std::string_view what, Range allowed) {
    int64_t value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    if (error != std::errc() || end != digits.end() || !allowed.contains(value)) {
      fail_curve(text, fmt::format("'{}' is not {} from {} to {}", printable(digits), what, allowed.low,
                                   allowed.high));
    }
    return value;
  };
  std::string_view rest = text;
  const std::string_view word = take_until(rest, ':');
  const auto* name =
      std::ranges::find_if(kShapeNames, [&](std::string_view shape) { return same_name(shape, word); });
  if (name != std::end(kShapeNames)) {
    shape_ = static_cast<Shape>(name - kShapeNames);
  } else if (word.find_first_of("0123456789") == std::string_view::npos) {
    fail_curve(text, "there is no such curve");
  } else {
    rest = text;
  }

  while (!rest.empty()) {
    std::string_view item = take_until(rest, ',');
    if (shape_ == Shape::points && item.find(':') != std::string_view::npos) {
      const int64_t least = places_.empty() ? 1 : places_.back() + 2;
      places_.push_back(number(take_until(item, ':'), "a level's number", {least, kMaxCampaign}) - 1);
    }
    if (shape_ == Shape::sawtooth && values_.size() == 2 && tooth_ == 0) {
      tooth_ = number(item, "a tooth's length", {2, kMaxCampaign});
    } else {
      values_.push_back(static_cast<int>(number(trimmed(item), "a difficulty", {0, kTopDifficulty})));
    }
  }
  if (shape_ == Shape::ramp || shape_ == Shape::sawtooth) {
    if (!values_.empty() && values_.size() != 2) fail_curve(text, "give two difficulties, or none");
  } else if (values_.empty()) {
    fail_curve(text, "give at least one difficulty");
  } else if (!places_.empty() && places_.size() != values_.size()) {
    fail_curve(text, "give every point a level's number, or none of them");
  }
}

int Curve::target(uint64_t place, uint64_t count, Range supply) const {
  if (shape_ == Shape::cycle) return values_[place % values_.size()];
  const double from = values_.empty() ? static_cast<double>(supply.low) : values_.front();
  const double to = values_.empty() ? static_cast<double>(supply.high) : values_.back();
  const auto rounded = [](double value) { return static_cast<int>(std::lround(value)); };
  if (shape_ == Shape::ramp) return rounded(between(from, to, place, count - 1));
  if (shape_ == Shape::sawtooth) {
    // Each tooth climbs half of the range, and the teeth's feet climb the other half.
    const uint64_t length = tooth_ != 0 ? tooth_ : std::clamp<uint64_t>(count / 3, 3, 10);
    const uint64_t last_tooth = (count - 1) / length;
    const uint64_t tooth = place / length;
    const double climb = between(from, to, place % length, length - 1);
    return rounded(last_tooth == 0 ? climb : (climb + between(from, to, tooth, last_tooth)) / 2);
  }
  if (places_.empty()) {
    const uint64_t steps = std::max<uint64_t>(count - 1, 1);
    const uint64_t along = place * (values_.size() - 1);
    const size_t point = along / steps;
    return rounded(
        between(values_[point], values_[std::min(point + 1, values_.size() - 1)], along % steps, steps));
  }
  const size_t next = std::ranges::upper_bound(places_, static_cast<int64_t>(place)) - places_.begin();
  if (next == 0 || next == places_.size()) return rounded(next == 0 ? from : to);
  return rounded(between(values_[next - 1], values_[next], place - places_[next - 1],
                         places_[next] - places_[next - 1]));
}

}  // namespace levelmill
