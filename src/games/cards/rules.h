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
#include "games/cards/area.h"

namespace levelmill::cards {

inline constexpr int kMaxKinds = 32;
inline constexpr int kMaxPoints = 100'000;
inline constexpr int kMaxCost = 1'000'000;
inline constexpr int kMaxWhens = 32;  // and as many `each`, `needs`, and conditions in one `when`
inline constexpr int kMaxTerrains = 32;

// What a card can be next to: a card, by its place in the rules, or one of the two below.
using Kind = uint8_t;
inline constexpr Kind kEmpty = kMaxKinds;
inline constexpr Kind kEdge = kMaxKinds + 1;
inline constexpr int kSubjects = kMaxKinds + 2;

// Bit k stands for kind k, kEmpty and kEdge included.
using KindSet = uint64_t;
constexpr KindSet kind_set(int kind) { return KindSet{1} << kind; }
constexpr bool contains(KindSet set, int kind) { return (set >> kind & 1) != 0; }

// What the manual calls a count: how many places of an area hold one of `subjects`.
struct Query {
  KindSet subjects = 0;
  AreaId area{};          // the card's `neighbours`, where the rules name no other
  bool distinct = false;  // count the subjects that occur, not the places
  auto operator<=>(const Query&) const = default;
};

struct Condition {
  static constexpr int kNoLimit = INT32_MAX;

  Query count;
  int at_least = 0;
  int at_most = kNoLimit;
  auto operator<=>(const Condition&) const = default;

  bool holds(int64_t counted) const { return at_least <= counted && counted <= at_most; }
};

struct Each {
  Query count;
  int32_t points = 0;
  auto operator<=>(const Each&) const = default;
};

enum class Effect : uint8_t { replace, add };

struct When {
  std::vector<Condition> all;
  Effect effect = Effect::replace;
  int32_t points = 0;
};

enum class Connected : uint8_t { no, group, path };

// All the rules of one kind of card.
struct Scoring {
  int32_t base = 0;
  AreaId neighbours{};  // what `likes` and `likes_unhappy` look at
  std::array<int32_t, kSubjects> likes{};
  int32_t likes_unhappy = 0;
  std::vector<Each> each;
  std::vector<When> whens;

  std::vector<Condition> needs;
  Connected connected = Connected::no;
  bool from_edge = false;
  int32_t cost = 0;
};

struct Card {
  std::string name;
  char letter = 0;
  Scoring scoring;
};

// What a terrain does to the card on it: the score becomes (score + add[kind]) * times.
struct Ground {
  std::array<int32_t, kSubjects> add{};
  int32_t times = 1;
  KindSet allowed = ~KindSet{0};  // a cell may always stay empty, where the hand lets it
  auto operator<=>(const Ground&) const = default;
};

struct Terrain {
  std::string name;
  char letter = 0;
  Ground ground;
};

struct Rules {
  std::vector<Area> areas{Area{}};  // the first is the rule set's `neighbours`; no two are equal
  std::vector<Card> cards;          // as written
  std::vector<Kind> by_name;        // the same cards, sorted by plain_name()
  std::vector<Terrain> terrains;    // as written

  const Area& area(AreaId id) const { return areas[static_cast<size_t>(id)]; }
  // Either letter case will do, unless both are cards.
  std::optional<Kind> kind_of(char letter) const;
  // 1 + a place in `terrains`, or 0 for none. Either letter case will do here too.
  uint8_t terrain_of(char letter) const;
  // The card that a key of `field` names.
  Kind read_kind(const Field& field, std::string_view name) const;
  // The same for a terrain, numbered as terrain_of() does.
  uint8_t read_terrain_name(const Field& field, std::string_view name) const;
};

// A card's name, "empty" or "edge".
std::string_view subject_name(const Rules& rules, Kind subject);

// A name as ids spell it: in lower case, with '_' for '-'.
std::string plain_name(std::string_view name);

// From a built-in name, a path beside the field's file, or a table.
std::shared_ptr<const Rules> read_rules(const Field& field);
// Always a table, with no defaults spelled out.
Value print_rules(const Rules& rules);

}  // namespace levelmill::cards
