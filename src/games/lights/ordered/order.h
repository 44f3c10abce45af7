// The rules that make the order of presses matter.
#pragma once

#include "games/lights/rules.h"

namespace levelmill::lights::ordered {

struct Order {
  bool lit_only = false;
  bool monsters_move = false;

  bool matters() const { return lit_only || monsters_move; }
};

}  // namespace levelmill::lights::ordered
