#include "library/new_sets.h"

#include <fmt/format.h>

namespace levelmill {

size_t NewSet::frame_index(const std::string& frame) {
  const auto [entry, is_new] = frame_indexes.try_emplace(frame, tables.frames.size());
  if (is_new) tables.frames.push_back(frame);
  return entry->second;
}

size_t NewSets::index_for(const std::string& name, const std::string& game, const std::string& model) {
  const auto [entry, is_new] = indexes_.try_emplace({name, game, model}, sets_.size());
  if (!is_new) return entry->second;
  std::string free = name;
  for (int attempt = 1; !names_.insert(free).second; ++attempt)
    free = attempt == 1 ? fmt::format("{}-{}", name, game) : fmt::format("{}-{}-{}", name, game, attempt);
  sets_.push_back({.header = {free, game, model}});
  return entry->second;
}

}  // namespace levelmill
