#include "levels/record.h"

#include <fmt/format.h>

#include <map>

#include "base/key_list.h"
#include "base/text.h"
#include "games/registry.h"
#include "games/storage.h"

namespace levelmill {
namespace {

// Results of every game, and what commands print beside them.
constexpr std::string_view kSharedKeys[] = {
    "solvable",       "solutions", "solution",       "solutions_at_least",
    "proven",         "id",        "difficulty",     "features",
    "model",          "verdict",   "findings",       "layouts",
    "solution_valid", "stats",     "solution_score", "before",
    "best_found",     "listed",    "techniques",     "steps"};
// Those of them that read_claims() reads.
constexpr std::string_view kSharedClaims[] = {"solvable", "solutions", "solution", "solutions_at_least",
                                              "best_found"};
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
  const Field name = field["game"];
  if (!name) {
    std::vector<std::string_view> keys;
    for (const Game* game : all_games()) {
      for (const std::string_view key : keys_of(*game)) {
        if (std::ranges::find(keys, key) == keys.end()) keys.push_back(key);
      }
    }
    field.allow_keys(keys);
  }
  return read_game(name);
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

// What is known of a level from its game and its keys alone, so that it is not looked for in each of many
// lines.
struct KeyFacts {
  KeyFacts() = default;
  // Refuses unknown keys.
  KeyFacts(const Field& level, const Game& its_game)
      : game(&its_game), keys(*level.value().as<Value::Table>()) {
    level.allow_keys(keys_of(its_game));
    std::ranges::copy_if(kLabels, std::back_inserter(labels), [&](auto key) { return keys.has(key); });
    has_results =
        keys.has("solvable") || keys.has(game->score_key) || keys.has("solutions") || keys.has("solution");
    has_bounds = keys.has(game->bound_key) || keys.has("best_found") || keys.has("solutions_at_least");
    has_histogram = keys.has("histogram");
    has_medals = keys.has("medals");
  }

  const Game* game = nullptr;
  KeyList keys;
  std::vector<std::string_view> labels;
  bool has_results = false;
  bool has_bounds = false;
  bool has_histogram = false;
  bool has_medals = false;
};

void read_claims(const Field& field, const KeyFacts& facts, const Level& level, Answer& claims) {
  if (!facts.has_results && !facts.has_bounds && !facts.has_histogram) return;
  const Game& game = *facts.game;
  const bool scored = game.objective != Objective::none;
  if (const Field claim = field["solvable"]) claims.solvable = claim.boolean();
  if (scored) {
    if (const Field claim = field[game.score_key]) claims.score = claim.integer(kScores);
  }
  if (scored && facts.has_bounds) {
    if (const Field claim = field[game.bound_key]) claims.score_bound = claim.integer(kScores);
    if (const Field claim = field["best_found"]) claims.best_found = claim.integer(kScores);
  }
  if (const Field claim = field["solutions"]) claims.solutions = claim.count();
  if (facts.has_bounds) {
    if (const Field claim = field["solutions_at_least"]) claims.solutions_at_least = claim.count();
  }
  if (const Field claim = field["solution"]) claims.solution = level.read_solution(claim);
  if (facts.has_histogram) {
    if (const Field claim = field["histogram"]) claims.histogram = read_histogram(claim);
  }
}

MedalScores read_medals(const Field& field) {
  MedalScores medals;
  if (!field) return medals;
  field.allow_keys({"pass", "good", "perfect"});
  for (const auto& [name, score] : kMedals) {
    if (field[name]) medals.*score = field[name].integer(kScores);
  }
  return medals;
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

std::string numbered_place(std::string_view whole, std::string_view joint, uint64_t number) {
  const fmt::format_int digits(number);
  std::string place(whole.size() + joint.size() + digits.size(), ' ');
  whole.copy(place.data(), whole.size());
  joint.copy(&place[whole.size()], joint.size());
  std::copy_n(digits.data(), digits.size(), &place[whole.size() + joint.size()]);
  return place;
}

bool is_label(std::string_view key) { return std::ranges::count(kLabels, key) > 0; }

bool is_passed_over(std::string_view key) {
  return std::ranges::count(kSharedKeys, key) > 0 && std::ranges::count(kSharedClaims, key) == 0;
}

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
  thread_local KeyFacts facts;
  if (facts.game != &game || !facts.keys.matches(*field.value().as<Value::Table>()))
    facts = KeyFacts(field, game);
  record.game = &game;
  record.where =
      field.line() == 0 ? std::string(field.file()) : numbered_place(field.file(), ":", field.line());
  record.line = field.line();
  record.level = game.read(field);
  read_claims(field, facts, *record.level, record.answer);
  if (facts.has_medals) record.medals = read_medals(field["medals"]);
  for (const std::string_view key : facts.labels) {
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

}  // namespace levelmill
