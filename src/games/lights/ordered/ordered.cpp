#include "games/lights/ordered/ordered.h"

#include "base/error.h"
#include "games/lights/flip.h"
#include "games/lights/lights.h"
#include "games/lights/ordered/generator.h"
#include "games/lights/ordered/level.h"

namespace levelmill::lights::ordered {
namespace {

constexpr std::string_view kOrderKeys[] = {"lit_only", "monsters_move"};

std::vector<std::string_view> with_order_keys(std::span<const std::string_view> keys) {
  std::vector<std::string_view> all(keys.begin(), keys.end());
  all.insert(all.end(), std::begin(kOrderKeys), std::end(kOrderKeys));
  return all;
}

std::unique_ptr<Generator> any_generator(const Field& set, const Request& request) {
  return read_order(set).matters() ? make_ordered_generator(set, request)
                                   : lights::game().generator(set, request);
}

Value subject_of_analysis(const Level& level) {
  if (!puzzle_of(level)) {
    throw InputError(
        "`analyse` covers levels whose presses may come in any order; leave out lit_only and monsters_move "
        "to "
        "analyse the board without them");
  }
  return lights::game().analysis->subject(level);
}

std::string_view obstacle_to_flip(const Level& level) {
  return puzzle_of(level) ? flip_obstacle(level) : "the order of its presses matters";
}

Game extended(Game game) {
  static const std::vector<std::string_view> level_keys = with_order_keys(game.level_keys);
  static const std::vector<std::string_view> newer_level_keys = with_order_keys(game.newer_level_keys);
  static AnalysisHooks analysis = *game.analysis;
  static std::vector<GameFormat> formats(game.formats.begin(), game.formats.end());
  analysis.subject = subject_of_analysis;
  std::ranges::find(formats, "flip", &GameFormat::name)->obstacle = obstacle_to_flip;
  game.level_keys = level_keys;
  game.newer_level_keys = newer_level_keys;
  game.analysis = &analysis;
  game.formats = formats;
  game.read = OrderedLevel::read;
  game.generator = any_generator;
  return game;
}

}  // namespace

const Game& game() {
  static const Game both = extended(lights::game());
  return both;
}

}  // namespace levelmill::lights::ordered
