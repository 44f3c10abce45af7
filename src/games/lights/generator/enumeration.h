// Every candidate of a set, numbered, so that a small space can be proven exhausted.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "games/lights/generator/board_list.h"
#include "games/lights/generator/set_spec.h"
#include "games/lights/generator/span.h"

namespace levelmill::lights {

class Enumeration {
 public:
  // The candidates of one scheme and one setting: every board of a span or, where they are fewer, every
  // scramble as long as a par that the set asks for, or every board with a number of lit cells that it asks
  // for.
  struct Segment {
    const Scheme* scheme = nullptr;
    std::shared_ptr<const Setting> setting;
    std::shared_ptr<const Span> span;
    std::shared_ptr<const Subsets> scrambles;
    std::shared_ptr<const BoardList> by_lit;
    uint64_t first = 0;  // the index of its first candidate
  };

  // None where there are more than `most` candidates. A board of a span counts as 1 / `span_discount` of one.
  static std::optional<Enumeration> make(const SetSpec& spec, Range pars, uint64_t most,
                                         uint64_t span_discount);

  uint64_t size() const { return size_; }
  const std::vector<Segment>& segments() const { return segments_; }
  size_t segment_of(uint64_t index) const {
    return std::ranges::upper_bound(segments_, index, {}, &Segment::first) - segments_.begin() - 1;
  }
  // The candidate's cells; none for a scramble that lacks the symmetry.
  std::optional<Digits> board(const Segment& segment, uint64_t index) const;

 private:
  Range pars_;
  std::vector<Segment> segments_;
  uint64_t size_ = 0;
};

}  // namespace levelmill::lights
