// The columns that every game's levels have. docs/packs.md describes them, and they are fixed for good.
#pragma once

#include "base/rows.h"
#include "base/sharded_ids.h"
#include "games/game.h"
#include "games/generator.h"

namespace levelmill {

// Besides these there is the score, named by Game::score_key: unsigned where lowest is best, else 32 bits
// signed.
namespace column {
inline constexpr std::string_view kId = "id";  // a Digest
inline constexpr std::string_view kSolutions = "solutions";
inline constexpr std::string_view kUnproven = "unproven";  // optional; 1 where `solutions` is a lower bound
inline constexpr std::string_view kDifficulty = "difficulty";
inline constexpr std::string_view kFeatures = "features";  // one byte each
inline constexpr std::string_view kMedals = "medals";      // where the game has them: a Medals

// Optional too. Zero bytes mean the first frame, or no such label.
inline constexpr std::string_view kTechniques = "technique_bits";  // a TechniqueSet; 0 where it is not known
inline constexpr std::string_view kFrame = "frame";                // an index into the set's frames
inline constexpr std::string_view kLabels = "labels";  // 1 + an index into its table of `name` and `meta`
inline constexpr std::string_view kSplit = "split";    // text
inline constexpr std::string_view kDate = "date";      // text
inline constexpr std::string_view kOrder = "order";    // playing order, from 1

// Where a set has `near`: how many cells differ from its picture, in 16 bits; and a Closest.
inline constexpr std::string_view kNearDistance = "near_distance";
inline constexpr std::string_view kNearClosest = "near_closest";
}  // namespace column

// Whether no nearer level was passed over.
enum class Closest : uint8_t { no_picture, not_proven, proven };

// The columns for a generator's levels, and for one solved level.
Schema level_schema(const Game& game, const Plan& plan, const Request& request);
Schema level_schema(const Game& game, const Level& level, const Answer& answer, const Model& model,
                    TechniqueSet techniques);

// `answer` has a solution and, where the game has scores, a proven score. `known_id` is the level's.
void store_level(RowWriter row, const Game& game, const Level& level, const Answer& answer,
                 const Rating& rating, uint8_t difficulty, std::optional<Digest> known_id = std::nullopt);

// A row read back: its level, and its results as claims.
struct StoredLevel {
  std::unique_ptr<Level> level;
  Digest id;
  Answer answer;
  Rating rating;
  uint8_t difficulty = 0;
};
StoredLevel load_level(RowReader row, const Game& game, const Level& frame);

inline Digest id_at(ColumnSpan<const uint8_t> ids, size_t row) {
  Digest id;
  std::memcpy(&id, ids.data + row * sizeof id, sizeof id);
  return id;
}

IdsByShard ids_by_shard(const Rows& rows);

// Calls visit(row, id) for each row, having prefetched the id's place in `seen`.
template <class Visit>
void for_each_id(const Rows& rows, const IdSet& seen, Visit visit) {
  const ColumnSpan<const uint8_t> ids = rows.column(column::kId);
  const size_t size = rows.size();
  for (size_t row = 0; row < size; ++row) {
    if (row + IdSet::kLookAhead < size) seen.prefetch(id_at(ids, row + IdSet::kLookAhead));
    visit(row, id_at(ids, row));
  }
}

// 0 where the game has no score.
inline int64_t score_at(ColumnSpan<const uint8_t> scores, size_t row) {
  return static_cast<int32_t>(scores.number(row));
}

// A frame as a pack stores it: the keys of a blank level, as JSON.
std::string frame_text(const Game& game, const Level& level);

// The id as users see it.
std::string id_text(const Game& game, Digest id);

}  // namespace levelmill
