// A set with `near`: its levels in order of how few cells differ from a picture.
#pragma once

#include "games/generator.h"
#include "games/lights/generator/set_spec.h"

namespace levelmill::lights {

// How far the order of presses matters.
enum class Ordering : uint8_t { free, lit_only, monsters_move };

// An ordinary generator that can also take a board from elsewhere.
class BoardGenerator : public Generator {
 public:
  virtual const SetSpec& spec() const = 0;
  virtual const Request& request() const = 0;
  virtual Ordering ordering() const = 0;
  // Counts the board as proposed, proves it, and adds its row or tallies the drop. The board has the set's
  // symmetry and looks. Gives the work, in steps of about a nanosecond.
  virtual uint64_t offer_board(Block& block, const std::shared_ptr<const Frame>& frame,
                               const std::shared_ptr<const Setting>& setting, Digits cells) const = 0;
};

// `ordinary` itself, where its set has no `near`.
std::unique_ptr<Generator> with_near(const Field& set, std::unique_ptr<BoardGenerator> ordinary);

}  // namespace levelmill::lights
