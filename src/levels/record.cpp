#include "levels/record.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "base/text.h"
#include "games/registry.h"
#include "games/storage.h"

namespace levelmill {
namespace {

constexpr std::string_view kLabels[] = {"name", "set",     "split",    "order",         "date",
                                        "meta", "chapter", "distance", "closest_proven"};
// Results of every game, and what commands print beside them.
constexpr std::string_view kSharedKeys[] = {
    "solvable",       "solutions", "solution",       "solutions_at_least",
    "proven",         "id",        "difficulty",     "features",
    "model",          "verdict",   "findings",       "layouts",
    "solution_valid", "stats",     "solution_score", "before",
    "best_found",     "listed",    "techniques",     "steps"};
constexpr Range kScores{INT32_MIN, INT32_MAX};
constexpr std::pair<std::string_view, std::optional<int64_t> MedalScores::*> kMedals[] = {
    {"pass", &MedalScores::pass}, {"good", &MedalScores::good}, {"perfect", &MedalScores::perfect}};

std::vector<std::string_view> keys_of(const Game& game) {
  std::vector<std::string_view> keys{"game"};
  keys.insert(keys.end(), game.level_keys.begin(), game.level_keys.end());
  if (game.objective != Objective::none) keys.insert(keys.end(), {game.score_key, game.bound_key});
  if (game.has_histogram) keys.emplace_back("histogram");
  if (game.has_medals) keys.emplace_back("medals");
  keys.insert(keys.end(), std::begin(kLabels), std::end(kLabels));
  keys.insert(keys.end(), std::begin(kSharedKeys), std::end(kSharedKeys));
  return keys;
}

// With no `game` to go by, a key that no game knows is the likelier fault: it may be `game` misspelt.
const Game& read_level_game(const Field& field) {
  if (!field["game"]) {
    std::vector<std::string_view> keys;
    for (const Game* game : all_games()) {
      for (const std::string_view key : keys_of(*game)) {
        if (std::ranges::find(keys, key) == keys.end()) keys.push_back(key);
      }
    }
    field.allow_keys(keys);
  }
  return read_game(field["game"]);
}

Histogram read_histogram(const Field& field) {
  std::map<int64_t, Count> by_score;
  for (const auto& [key, item] : field.entries()) {
    const Value score(key);
    const int64_t number = item.with_value(score).integer(kScores);
    if (!by_score.emplace(number, item.count()).second) item.fail("this score is given twice; keep one");
  }
  std::erase_if(by_score, [](const auto& entry) { return entry.second == 0; });
  return {by_score.begin(), by_score.end()};
}

Answer read_claims(const Field& field, const Game& game, const Level& level) {
  Answer claims;
  if (const Field claim = field["solvable"]) claims.solvable = claim.boolean();
  if (game.objective != Objective::none) {
    if (const Field claim = field[game.score_key]) claims.score = claim.integer(kScores);
    if (const Field claim = field[game.bound_key]) claims.score_bound = claim.integer(kScores);
    if (const Field claim = field["best_found"]) claims.best_found = claim.integer(kScores);
  }
  if (const Field claim = field["solutions"]) claims.solutions = claim.count();
  if (const Field claim = field["solutions_at_least"]) claims.solutions_at_least = claim.count();
  if (const Field claim = field["solution"]) claims.solution = level.read_solution(claim);
  if (const Field claim = field["histogram"]) claims.histogram = read_histogram(claim);
  return claims;
}

void print_answer(const Record& record, Value& keys) {
  const Answer& answer = record.answer;
  if (answer.solvable) keys.set("solvable", *answer.solvable);
  if (answer.score) {
    keys.set(record.game->score_key, *answer.score);
  } else if (answer.score_bound) {
    keys.set(record.game->bound_key, *answer.score_bound);
  }
  if (answer.best_found) keys.set("best_found", *answer.best_found);
  if (answer.solutions) {
    keys.set("solutions", answer.solutions->to_string());
  } else if (answer.solutions_at_least) {
    keys.set("solutions_at_least", answer.solutions_at_least->to_string());
  }
  if (answer.solution) keys.set("solution", record.level->print_solution(*answer.solution));
  keys.set("proven", answer.proven());
  if (answer.layouts) keys.set("layouts", answer.layouts->to_string());
  if (answer.histogram) {
    Value::Table histogram;
    for (const auto& [score, count] : *answer.histogram)
      histogram.emplace_back(std::to_string(score), count.to_string());
    keys.set("histogram", std::move(histogram));
  }
  Value medals;
  for (const auto& [name, score] : kMedals) {
    if (record.medals.*score) medals.set(name, *(record.medals.*score));
  }
  if (!medals.is_null()) keys.set("medals", std::move(medals));
}

Value print_features(const Estimate& estimate) {
  Value::Table features;
  for (const Feature& feature : estimate.model->features()) {
    // Rounded, so that 3 steps of 0.1 print as 0.3.
    const double value = std::round(estimate.features[features.size()] * feature.step * 1e6) / 1e6;
    features.emplace_back(feature.name,
                          value == std::floor(value) ? Value(static_cast<int64_t>(value)) : Value(value));
  }
  return features;
}

}  // namespace

std::string Record::title() const {
  const Value* name = labels.find("name");
  if (name == nullptr || *name == Value("")) return printable(where, 200);
  return printable(name->as<std::string>() != nullptr ? *name->as<std::string>() : to_json(*name));
}

std::string Record::set_name() const {
  const Field label = Field(labels, where)["set"].at_line(0);
  std::string name = label ? label.text() : std::string(game->name);
  if (const std::string fault = set_name_fault(name); !fault.empty()) label.fail(fault);
  return name;
}

bool is_label(std::string_view key) { return std::ranges::count(kLabels, key) > 0; }

std::string set_name_fault(std::string_view name) {
  constexpr size_t kMaxBytes = 200;
  if (name.empty() || name == ".") return "a set needs a name";
  if (name.size() > kMaxBytes) return "a set's name is at most 200 bytes long";
  if (std::ranges::any_of(name, [](unsigned char c) { return c == '/' || c < ' '; })) {
    return "a set's name cannot hold '/' or a control character";
  }
  return "";
}

Record read_record(const Field& field) {
  Record record;
  const Game& game = read_level_game(field);
  field.allow_keys(keys_of(game));
  record.game = &game;
  record.where =
      field.line() == 0 ? std::string(field.file()) : fmt::format("{}:{}", field.file(), field.line());
  record.line = field.line();
  record.level = game.read(field);
  record.answer = read_claims(field, game, *record.level);
  if (const Field medals = field["medals"]) {
    medals.allow_keys({"pass", "good", "perfect"});
    for (const auto& [name, score] : kMedals) {
      if (medals[name]) record.medals.*score = medals[name].integer(kScores);
    }
  }
  for (const std::string_view key : kLabels) {
    if (const Field label = field[key]) record.labels.set(key, label.value());
  }
  return record;
}

void drop_false_medals(MedalScores& medals, std::optional<int64_t> best) {
  medals.perfect.reset();
  if (medals.good && medals.good > best) medals.good.reset();
  if (medals.pass && medals.pass > (medals.good ? medals.good : best)) medals.pass.reset();
}

void replace_claims(Record& record, Answer truth, const Model& model) {
  const Answer& answer = record.answer = std::move(truth);
  record.estimate.reset();
  record.techniques = {};
  record.stored_id.reset();
  if (!answer.solution || (record.game->objective != Objective::none && !answer.score)) return;
  if (answer.uncounted) return;  // a rating may depend on the count
  const Rating rating = record.level->rate(answer, depth_of(*record.game, model));
  record.techniques = rating.techniques;
  record.estimate = {&model, rating.features, model.difficulty(rating.features)};
  if (!rating.medals) return;
  MedalScores& medals = record.medals;
  if (!medals.perfect) medals.perfect = rating.medals->perfect;
  if (!medals.good)
    medals.good =
        std::min(*medals.perfect, std::max<int64_t>(rating.medals->good, medals.pass.value_or(INT32_MIN)));
  if (!medals.pass) medals.pass = std::min<int64_t>(*medals.good, rating.medals->pass);
}

Value print_record(const Record& record, Answers answers) {
  Value keys;
  keys.set("id", id_text(*record.game, record.id()));
  for (const std::string_view key : kLabels) {
    if (const Value* label = record.labels.find(key)) keys.set(key, *label);
  }
  keys.set("game", record.game->name);
  const Value own = record.level->keys();
  for (const auto& [key, value] : *own.as<Value::Table>()) keys.set(key, value);
  if (answers == Answers::left_out) return keys;
  print_answer(record, keys);
  if (record.estimate) {
    keys.set("difficulty", record.estimate->difficulty);
    keys.set("features", print_features(*record.estimate));
    keys.set("model", record.estimate->model->name());
  }
  if (!record.techniques.empty()) keys.set("techniques", print_techniques(*record.game, record.techniques));
  return keys;
}

}  // namespace levelmill
