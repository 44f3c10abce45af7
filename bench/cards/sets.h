// Card levels from a generator, without the mill.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/cards/cards.h"
#include "games/storage.h"

namespace levelmill::cards {

// The set of bench/jobs/cards.toml, whose `solutions` are kClassroomSolutions.
inline constexpr std::string_view kClassroom = R"(
rules = "girls-like-robots"
size = [4, 4]
hand = { girl = [3, 6], robot = [3, 6], nerd = [2, 5] }
fixed = [2, 6]
holes = [0, 2]
symmetry = ["left-right", "rotate-2"])";
inline constexpr Range kClassroomSolutions{1, 4};

// Without a seed, the text is the seed. So give one where the text names a path.
inline std::vector<StoredLevel> sample_levels(std::string_view toml, Range solutions, size_t count,
                                              std::optional<std::string_view> seed = {}) {
  const Value keys = parse_toml(toml, "set");
  Request request{.solutions = solutions, .model = game().model, .key = digest_of(seed.value_or(toml))};
  request.depth = depth_of(game(), request.model);
  const auto generator = game().generator(Field(keys, "set"), request);
  const Aim any{.need = count};
  std::vector<StoredLevel> levels;
  for (uint64_t number = 0; levels.size() < count; ++number) {
    Block block{number, nullptr, Rows(level_schema(game(), generator->plan(), request))};
    generator->sample(block, {&any, 1});
    for (size_t row = 0; row < block.rows.size(); ++row)
      levels.push_back(load_level({block.rows, row}, game(), *generator->plan().frame));
  }
  levels.resize(count);
  return levels;
}

}  // namespace levelmill::cards
