#include "games/game.h"

#include "base/json_writer.h"

namespace levelmill {

void Level::write_keys(JsonWriter& out) const { out.entries(keys()); }

void Level::write_solution(const Solution& solution, JsonWriter& out) const {
  out.value(print_solution(solution));
}

}  // namespace levelmill
