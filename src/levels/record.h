// A level with its results and labels: what one line of JSON Lines, or one row of a pack, says.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "games/game.h"

namespace levelmill {

// What a level may claim.
inline constexpr Range kScores{INT32_MIN, INT32_MAX};

// A designer may give only some.
struct MedalScores {
  std::optional<int64_t> pass;
  std::optional<int64_t> good;
  std::optional<int64_t> perfect;
  bool operator==(const MedalScores&) const = default;
};

struct Estimate {
  const Model* model;  // outlives the record
  Features features;
  uint8_t difficulty;
};

struct Record {
  const Game* game = nullptr;
  std::shared_ptr<const Level> level;
  std::string where;  // "levels.toml:12", or "pack.h5: set classic, row 7"
  uint32_t line = 0;  // where it comes from a level file

  Answer answer;  // claims, until a solver replaces them
  MedalScores medals;
  std::optional<Estimate> estimate;
  TechniqueSet techniques;          // empty where it has not been explained
  std::optional<Digest> stored_id;  // where it comes from a pack
  Value labels;                     // a table of any of name, meta, set, split, order and date; or null

  std::shared_ptr<const Level> before;  // under its own rules, where they have been replaced

  Digest id() const { return stored_id ? *stored_id : level->id(); }
  // Its name where it has one, else its place; fit for a terminal.
  std::string title() const;
  // Its `set` label, or else its game's name. Throws InputError for a label that is no set's name.
  std::string set_name() const;
};

// Whether `a` is a better score than `b`.
inline bool is_better(const Game& game, int64_t a, int64_t b) {
  return game.objective == Objective::lowest ? a < b : a > b;
}

// For Record::where: the three, run together.
std::string numbered_place(std::string_view whole, std::string_view joint, uint64_t number);

// In the order in which they are printed.
inline constexpr std::string_view kLabels[] = {"name", "set",     "split",    "order",         "date",
                                               "meta", "chapter", "distance", "closest_proven"};
bool is_label(std::string_view key);

// Whether read_record() allows the key and never looks at its value.
bool is_passed_over(std::string_view key);

// Why `name` cannot name a set, or nothing where it can.
std::string set_name_fault(std::string_view name);

// Refuses unknown keys. Results become claims; id, difficulty and the like are passed over.
Record read_record(const Field& field);

// A designer's medals stay only as far as they can be reached, in order. `best` is the proven score.
void drop_false_medals(MedalScores& medals, std::optional<int64_t> best);

// Puts a solver's answer in place of the claims. Where it has the score and was counted, also sets the
// estimate, and the medals that the designer left open.
void replace_claims(Record& record, Answer truth, const Model& model);

enum class Answers : bool { left_out, included };
Value print_record(const Record& record, Answers answers = Answers::included);

// The value of the key `listed`.
Value print_listed(const Record& record);

}  // namespace levelmill
