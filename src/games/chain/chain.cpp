#include "games/chain/chain.h"

#include "games/chain/features.h"
#include "games/chain/generator.h"
#include "games/chain/level.h"
#include "games/chain/notation.h"
#include "games/chain/solver.h"

namespace levelmill::chain {
namespace {

constexpr std::string_view kLevelKeys[] = {"board", "start", "jump", "reverse"};
constexpr std::string_view kNewerLevelKeys[] = {"reverse"};
constexpr std::string_view kSetKeys[] = {"shapes", "colours", "pieces", "free_start", "symmetric_colours"};

std::unique_ptr<Level> read_level(const Field& level) {
  return std::make_unique<ChainLevel>(read_layout(level));
}

}  // namespace

const Game& game() {
  static const Model kModels[] = {luck_model(), reasoning_model()};
  static const Game chain{
      .name = "chain",
      .id_letter = 'R',
      .objective = Objective::none,
      .solution_noun = "clearing order",
      .has_medals = false,
      .has_histogram = false,
      .default_seconds = 4,
      .level_keys = kLevelKeys,
      .set_keys = kSetKeys,
      .methods = kMethods,
      .models = kModels,
      .model = kModels[1],
      .read = read_level,
      .generator = make_generator,
      .solves_by_path = true,
      .newer_level_keys = kNewerLevelKeys,
      .techniques = kTechniques,
  };
  return chain;
}

}  // namespace levelmill::chain
