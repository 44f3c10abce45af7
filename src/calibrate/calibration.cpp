#include "calibrate/calibration.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "base/error.h"
#include "base/text.h"
#include "base/text_file.h"
#include "calibrate/saves.h"
#include "games/registry.h"
#include "games/storage.h"
#include "library/stored_set.h"

namespace levelmill {
namespace {

constexpr uint64_t kMaxPlaytestBytes = uint64_t{256} << 20;
// Rules of thumb for a logistic regression, for each weight and the bias.
constexpr size_t kOutcomesForEachWeight = 10;
constexpr size_t kLevelsForEachWeight = 3;
constexpr size_t kEnoughPlayers = 3;

std::vector<AttemptState> read_playtests(std::span<const std::string> paths, uint64_t& repeated) {
  std::vector<SavedAttempts> saves;
  for (const std::string& path : paths)
    std::ranges::move(parse_saves(read_text_file(path, kMaxPlaytestBytes), path), std::back_inserter(saves));
  std::vector<AttemptState> attempts = distinct_attempts(saves);
  for (const SavedAttempts& save : saves) repeated += save.size();
  repeated -= attempts.size();
  return attempts;
}

// With the names of the game's own features, which last, for those of a pack's, which do not.
Model lasting_copy(const StoredSet& set) {
  const Game& game = set.game();
  const Model& kin =
      depth_of(game, set.model()) == RatingDepth::basic ? game.models.front() : game.models.back();
  set.require_features_of(kin);
  std::vector<Feature> features = kin.features();
  for (size_t f = 0; f < features.size(); ++f) features[f].weight = set.model().features()[f].weight;
  return {set.model().name(), set.model().bias(), std::move(features)};
}

struct PlayedLevels {
  std::unordered_map<std::string, std::optional<Features>> features;  // by id
  std::map<const Game*, Model> models;  // the old one: as given, or else of the first set with any of them
};

void find_levels(const PackReader& pack, const std::optional<Models>& old, PlayedLevels& played) {
  for (size_t index = 0; index < pack.sets().size(); ++index) {
    const StoredSet set(pack, index);
    const Game& game = set.game();
    std::optional<Model> stored;
    const Schema columns = set.columns({column::kId, column::kFeatures});
    for (size_t chunk = 0; chunk < pack.chunks(index); ++chunk) {
      const Rows rows = set.read_chunk(pack, chunk, columns);
      const ColumnSpan<const uint8_t> ids = rows.column(column::kId);
      std::optional<Rows> whole_rows;
      for (size_t row = 0; row < rows.size(); ++row) {
        const auto found = played.features.find(id_text(set.game(), id_at(ids, row)));
        if (found == played.features.end()) continue;
        if (!stored) stored = lasting_copy(set);
        const Model& model =
            played.models.try_emplace(&game, old && old->rates(game) ? old->of(game) : *stored).first->second;
        if (model.features().size() <= stored->features().size()) {
          std::copy_n(rows.column(column::kFeatures)[row].begin(), model.features().size(),
                      found->second.emplace().begin());
          continue;
        }
        // The set was rated by an older model, and lacks some of the features.
        if (!whole_rows) whole_rows = set.read_chunk(pack, chunk);
        const Record record = set.record({*whole_rows, row}, chunk * pack.chunk_rows(index) + row);
        found->second = record.level->rate(record.answer, depth_of(game, model)).features;
      }
    }
  }
}

std::vector<std::string> warnings_about(const GameCalibration& result) {
  const Playtest& playtest = result.playtest;
  const size_t weights = result.old_model.features().size() + 1;
  const size_t failures = std::ranges::count(playtest.trials, true, &Trial::failed);
  const size_t successes = playtest.trials.size() - failures;
  std::vector<std::string> warnings;
  if (std::min(failures, successes) < kOutcomesForEachWeight * weights) {
    warnings.push_back(
        fmt::format("too few attempts: {} failed and {} succeeded, and the fit wants {} of each", failures,
                    successes, kOutcomesForEachWeight * weights));
  }
  if (playtest.levels.size() < kLevelsForEachWeight * weights) {
    warnings.push_back(fmt::format("too few levels: {}, and the fit wants {}", playtest.levels.size(),
                                   kLevelsForEachWeight * weights));
  }
  if (playtest.players < kEnoughPlayers) {
    warnings.push_back(fmt::format("too few players: {}, and a model for others wants {}", playtest.players,
                                   kEnoughPlayers));
  }
  if (result.validation && result.validation->new_correlation < result.validation->old_correlation) {
    warnings.emplace_back("the new model ranks these levels worse than the old one");
  }
  return warnings;
}

GameCalibration calibrate_game(const Game& game, const Model& old, std::span<const AttemptState> attempts,
                               const PlayedLevels& played) {
  // Levels are numbered by id, which is a hash: that deals them into folds fairly.
  std::map<std::string_view, uint32_t> levels;
  for (const AttemptState& attempt : attempts) {
    if (attempt.level[0] == game.id_letter) levels[attempt.level];
  }
  Playtest playtest;
  for (auto& [id, number] : levels) {
    number = static_cast<uint32_t>(playtest.levels.size());
    playtest.levels.push_back(*played.features.at(std::string(id)));
  }
  std::vector<std::string> players;
  for (const AttemptState& attempt : attempts) {
    if (attempt.level[0] != game.id_letter) continue;
    if (players.empty() || players.back() != attempt.player) players.push_back(attempt.player);
    playtest.trials.push_back(
        {static_cast<uint32_t>(players.size() - 1), levels[attempt.level], attempt.failed()});
  }
  playtest.players = players.size();

  GameCalibration result{&game, old, playtest, std::move(players), fit_model(playtest, old, "calibrated")};
  if (playtest.levels.size() >= kFolds) result.validation = cross_validate(playtest, old);
  result.warnings = warnings_about(result);
  return result;
}

}  // namespace

Calibration calibrate(std::span<const std::string> packs, std::span<const std::string> playtests,
                      const std::optional<Models>& old) {
  Calibration result;
  std::vector<AttemptState> attempts = read_playtests(playtests, result.repeated);
  PlayedLevels played;
  for (const AttemptState& attempt : attempts) played.features[attempt.level];
  for (const std::string& path : packs) find_levels(PackReader(path), old, played);
  result.unmatched =
      std::erase_if(attempts, [&](const AttemptState& attempt) { return !played.features[attempt.level]; });
  if (attempts.empty()) {
    throw InputError(
        result.unmatched == 0
            ? "the playtest files hold no attempts"
            : "no attempt is at a level of these packs; give the packs that the page was made from");
  }

  Hasher hasher;
  for (const AttemptState& attempt : attempts)
    hasher.add(attempt.level).add(attempt.player).add(attempt.failed() ? 1 : 0);
  for (const Game* game : all_games()) {
    if (!played.models.contains(game)) continue;
    const Model& model = played.models.at(game);
    hasher.add(to_json(print_model(model)));
    result.games.push_back(calibrate_game(*game, model, attempts, played));
  }
  result.digest = hasher.digest().hex();
  return result;
}

}  // namespace levelmill
