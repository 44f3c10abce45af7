// A card game's rules, as data.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/field.h"

namespace levelmill::cards {

inline constexpr int kMaxKinds = 16;
inline constexpr int kMaxNeighbours = 8;
// These two keep the score of any layout within 32 bits.
inline constexpr int kMaxPoints = 100'000;
inline constexpr int kMaxWhens = 32;

// What a card can be next to: a card, by its place in the rules, or one of the two below.
using Kind = uint8_t;
inline constexpr Kind kEmpty = kMaxKinds;
inline constexpr Kind kEdge = kMaxKinds + 1;
inline constexpr int kSubjects = kMaxKinds + 2;

struct Condition {
  Kind next_to = 0;
  int at_least = 0;
  int at_most = kMaxNeighbours;
  auto operator<=>(const Condition&) const = default;
};

enum class Effect : uint8_t { replace, add };

struct When {
  std::vector<Condition> all;
  Effect effect = Effect::replace;
  int32_t points = 0;
};

struct Scoring {
  int32_t base = 0;
  std::array<int32_t, kSubjects> likes{};
  int32_t likes_unhappy = 0;
  std::vector<When> whens;
};

struct Card {
  std::string name;
  char letter = 0;
  Scoring scoring;
};

enum class Neighbours : uint8_t { sides, king };

struct Rules {
  Neighbours neighbours = Neighbours::sides;
  std::vector<Card> cards;    // as written
  std::vector<Kind> by_name;  // the same cards, sorted by plain_name()

  // Either letter case will do, unless both are cards.
  std::optional<Kind> kind_of(char letter) const;
  // The card that a key of `field` names.
  Kind read_kind(const Field& field, std::string_view name) const;
};

// A name as ids spell it: in lower case, with '_' for '-'.
std::string plain_name(std::string_view name);

// From a built-in name, a path beside the field's file, or a table.
std::shared_ptr<const Rules> read_rules(const Field& field);
// Always a table, with no defaults spelled out.
Value print_rules(const Rules& rules);

}  // namespace levelmill::cards
