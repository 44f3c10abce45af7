// How a person would solve a level: named techniques, and the steps that use them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/value.h"

namespace levelmill {

// An index into Game::techniques.
enum class Technique : uint8_t {};

// Bit i is technique i. A pack stores these bits, so a game's techniques keep their indices for good.
class TechniqueSet {
 public:
  constexpr TechniqueSet() = default;
  constexpr explicit TechniqueSet(uint16_t bits) : bits_(bits) {}
  static constexpr TechniqueSet all() { return TechniqueSet(UINT16_MAX); }

  constexpr uint16_t bits() const { return bits_; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool has(Technique technique) const { return (bits_ & bit(technique)) != 0; }
  constexpr bool within(TechniqueSet other) const { return (bits_ & ~other.bits_) == 0; }
  constexpr void add(Technique technique) { bits_ |= bit(technique); }
  constexpr TechniqueSet without(Technique technique) const {
    return TechniqueSet(static_cast<uint16_t>(bits_ & ~bit(technique)));
  }
  bool operator==(const TechniqueSet&) const = default;

 private:
  static constexpr uint16_t bit(Technique technique) {
    return static_cast<uint16_t>(1U << static_cast<unsigned>(technique));
  }

  uint16_t bits_ = 0;
};

struct ExplanationStep {
  Technique technique{};
  std::string text;  // whole sentences
  Value marks;       // a table of the game's own keys, such as `presses`; or null
};

struct Explanation {
  using Step = ExplanationStep;
  std::vector<Step> steps;

  TechniqueSet techniques() const {
    TechniqueSet used;
    for (const Step& step : steps) used.add(step.technique);
    return used;
  }
};

}  // namespace levelmill
