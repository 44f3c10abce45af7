// Streaming the selected levels of a pack.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "levels/source.h"
#include "pack/reader.h"

namespace levelmill {

struct Selection {
  std::vector<std::string> sets;   // none for all
  std::optional<uint64_t> limit;   // the first so many of each set
  std::optional<uint64_t> sample;  // or a fixed random choice of so many, in their order

  // How many it takes of a set of `count` levels.
  uint64_t count_of(uint64_t count) const;
  // Which ones, in rising order. Empty where it takes the first.
  std::vector<uint64_t> sample_of(uint64_t count, std::string_view seed, std::string_view set) const;
};

// The indexes of the selected sets. An unknown name is an InputError that lists the pack's.
std::vector<size_t> selected_sets(const PackReader& pack, const Selection& selection);
std::vector<size_t> selected_sets(std::span<const std::string_view> names, std::string_view place,
                                  const Selection& selection);

// Set after set; but where the levels have a playing order, in that order.
Source open_pack(const std::shared_ptr<const PackReader>& pack, const Selection& selection = {});

}  // namespace levelmill
