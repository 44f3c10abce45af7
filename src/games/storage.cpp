#include "games/storage.h"

#include <bit>

namespace levelmill {
namespace {

Schema make_schema(const Game& game, const Level& frame, int64_t top_score, size_t solutions_bits,
                   bool unproven, const Model& model, bool explained) {
  Schema schema{Column::bytes_of(std::string(column::kId), sizeof(Digest))};
  widen(schema, frame.columns());
  const std::string score(game.score_key);
  if (game.objective == Objective::lowest) {
    schema.push_back(Column::unsigned_of(score, std::bit_width(static_cast<uint32_t>(top_score))));
  } else if (game.objective == Objective::highest) {
    schema.push_back({score, ColumnType::i32});
  }
  schema.push_back(Column::unsigned_of(std::string(column::kSolutions), solutions_bits));
  if (unproven) schema.push_back({std::string(column::kUnproven)});
  schema.push_back({std::string(column::kDifficulty)});
  schema.push_back(Column::bytes_of(std::string(column::kFeatures), model.features().size()));
  if (game.has_medals) schema.push_back({std::string(column::kMedals), ColumnType::i32, 3});
  if (explained && !game.techniques.empty())
    schema.push_back(Column::unsigned_of(std::string(column::kTechniques), game.techniques.size()));
  return schema;
}

Count known_solutions(const Answer& answer) {
  return answer.solutions ? *answer.solutions : answer.solutions_at_least.value_or(1);
}

}  // namespace

Schema level_schema(const Game& game, const Plan& plan, const Request& request) {
  Schema schema = make_schema(game, *plan.frame, plan.scores.high, plan.solutions_bits, plan.may_be_unproven,
                              request.model, request.depth == RatingDepth::reasoned);
  if (plan.nearest_first) {
    schema.push_back({std::string(column::kNearDistance), ColumnType::u16});
    schema.push_back({std::string(column::kNearClosest)});
  }
  return schema;
}

Schema level_schema(const Game& game, const Level& level, const Answer& answer, const Model& model,
                    TechniqueSet techniques) {
  return make_schema(game, level, answer.score.value_or(0), known_solutions(answer).bits(), !answer.solutions,
                     model, !techniques.empty());
}

void store_level(RowWriter row, const Game& game, const Level& level, const Answer& answer,
                 const Rating& rating, uint8_t difficulty, std::optional<Digest> known_id) {
  const Digest id = known_id ? *known_id : level.id();
  std::memcpy(row[column::kId].data(), &id, sizeof id);
  level.store(*answer.solution, row);
  if (answer.score)
    row.rows.column(game.score_key).set_number(row.index, static_cast<uint64_t>(*answer.score));
  known_solutions(answer).to_bytes(row[column::kSolutions]);
  if (!answer.solutions) row[column::kUnproven][0] = 1;
  row[column::kDifficulty][0] = difficulty;
  const std::span<uint8_t> features = row[column::kFeatures];
  std::copy_n(rating.features.begin(), features.size(), features.begin());
  if (!rating.techniques.empty())
    row.rows.column(column::kTechniques).set_number(row.index, rating.techniques.bits());
  if (rating.medals) std::memcpy(row[column::kMedals].data(), &*rating.medals, sizeof(Medals));
}

StoredLevel load_level(RowReader row, const Game& game, const Level& frame) {
  StoredLevel stored;
  Answer& answer = stored.answer;
  stored.level = frame.load(row, answer.solution.emplace());
  stored.id = id_at(row.rows.column(column::kId), row.index);
  answer.solvable = true;
  if (game.objective != Objective::none) answer.score = score_at(row.rows.column(game.score_key), row.index);
  const bool unproven = row.rows.column(column::kUnproven).number(row.index) != 0;
  (unproven ? answer.solutions_at_least : answer.solutions) = Count::from_bytes(row[column::kSolutions]);
  stored.difficulty = row[column::kDifficulty][0];
  const std::span<const uint8_t> features = row[column::kFeatures];
  std::copy_n(features.begin(), std::min(features.size(), kMaxFeatures), stored.rating.features.begin());
  stored.rating.techniques =
      TechniqueSet(static_cast<uint16_t>(row.rows.column(column::kTechniques).number(row.index)));
  if (game.has_medals)
    std::memcpy(&stored.rating.medals.emplace(), row[column::kMedals].data(), sizeof(Medals));
  return stored;
}

IdsByShard ids_by_shard(const Rows& rows) {
  const ColumnSpan<const uint8_t> ids = rows.column(column::kId);
  IdsByShard by_shard;
  for (std::vector<Digest>& shard : by_shard) shard.reserve(rows.size() / by_shard.size() / 8 * 9);
  for (size_t row = 0; row < rows.size(); ++row) {
    const Digest id = id_at(ids, row);
    by_shard[ShardedIds::shard_of(id)].push_back(id);
  }
  return by_shard;
}

std::string frame_text(const Game& game, const Level& level) {
  Value keys = level.frame();
  return to_json(keys.set("game", game.name));
}

std::string id_text(const Game& game, Digest id) { return game.id_letter + id.hex(); }

}  // namespace levelmill
