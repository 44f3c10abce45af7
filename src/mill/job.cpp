#include "mill/job.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/text_file.h"
#include "games/plan_stop.h"
#include "games/registry.h"
#include "games/storage.h"
#include "levels/record.h"

namespace levelmill {
namespace {

constexpr std::string_view kSpreadNames[] = {"even", "natural"};
enum class SplitBy : uint8_t { id, solution };
constexpr std::string_view kSplitByNames[] = {"id", "solution"};
constexpr std::string_view kSetKeys[] = {"name",      "game",       "count",  "size",  "radius",
                                         "board",     "symmetry",   "spread", "split", "split_by",
                                         "solutions", "difficulty", "model"};
constexpr std::string_view kLessonKeys[] = {"teaches", "allows"};

void add_set_keys(const Game& game, std::vector<std::string_view>& keys) {
  const auto add = [&](std::string_view key) {
    if (!key.empty() && std::ranges::find(keys, key) == keys.end()) keys.push_back(key);
  };
  std::ranges::for_each(kSetKeys, add);
  add(game.score_key);
  if (!game.techniques.empty()) std::ranges::for_each(kLessonKeys, add);
  std::ranges::for_each(game.level_keys, add);
  std::ranges::for_each(game.set_keys, add);
}

const Game& read_set_game(const Field& set) {
  std::vector<std::string_view> keys;
  for (const Game* game : all_games()) {
    if (!set["game"] || game == &read_game(set["game"])) add_set_keys(*game, keys);
  }
  set.allow_keys(keys);
  return read_game(set["game"]);
}

std::optional<uint64_t> read_count(const Field& field) {
  if (field.is<std::string>() && same_name(field.text(), "all")) return std::nullopt;
  if (!field || (field.is<std::string>() && !Count::parse(trimmed(field.text())))) {
    field.fail(fmt::format("give a whole number from 1 to {}, or \"all\"", kMaxCount));
  }
  return field.integer({1, kMaxCount});
}

Request read_request(const Field& set, const Game& game, const Model& model, Digest key) {
  Request request{.count = read_count(set["count"]), .model = model, .key = key};
  if (game.objective != Objective::none) {
    request.score =
        set[game.score_key].range_or({}, {game.objective == Objective::lowest ? 0 : INT32_MIN, INT32_MAX});
  }
  request.solutions = set["solutions"].range_or({}, {1, INT64_MAX});
  request.difficulty = set["difficulty"].range_or({}, {0, 100});
  request.lesson = read_lesson(set, game);
  request.depth = request.lesson.asks() ? RatingDepth::reasoned : depth_of(game, model);
  return request;
}

// The command's model comes first, then the set's, then one of the job's, then the game's default.
const Model& read_set_model(const Field& set, const Field& of_job, const Game& game, const Models& models) {
  const Model* named = &game.model;
  for (const Field& name : of_job ? of_job.one_or_many() : std::vector<Field>()) {
    if (const auto [rated, model] = read_built_in_model(name); rated == &game) named = model;
  }
  if (const Field name = set["model"]) {
    const auto [rated, model] = read_built_in_model(name);
    if (rated != &game)
      name.fail(fmt::format("it rates {}, and the set's game is {}", rated->name, game.name));
    named = model;
  }
  return models.rates(game) ? models.of(game) : *named;
}

std::unique_ptr<JobSet> read_set(const Field& field, const Field& job_model, const Job& job,
                                 const Models& models) {
  const Game& game = read_set_game(field);
  const std::string name = field["name"] ? field["name"].text() : std::string(game.name);
  if (const std::string fault = set_name_fault(name); !fault.empty()) field["name"].fail(fault);
  for (const auto& other : job.sets) {
    if (other->name == name)
      field["name"].fail(fmt::format("two sets are named '{}'; give each its own name", printable(name)));
  }
  const Digest key = Hasher().add(job.seed).add(name).digest();
  auto set = std::make_unique<JobSet>(
      JobSet{name, &game, read_request(field, game, read_set_model(field, job_model, game, models), key),
             field["spread"].choice_or(SpreadKind::even, kSpreadNames), Split(field["split"])});
  set->generator = game.generator(field, set->request);
  PlanStop::throw_if_set();
  if (!set->request.count && !set->plan().enumeration_blocks && set->plan().impossible.empty()) {
    field["count"].fail(
        "\"all\" is too many here: the levels cannot be enumerated. Give a number, a smaller board or a "
        "symmetry");
  }
  set->schema = level_schema(game, set->plan(), set->request);
  if (field["split_by"] && set->split.empty())
    field["split_by"].fail("the set has no split; add one, such as split = { train = 98, test = 2 }");
  if (field["split_by"].choice_or(SplitBy::id, kSplitByNames) == SplitBy::solution)
    set->split.go_by_solution(game, *set->plan().frame);
  set->split.add_column(set->schema);
  return set;
}

}  // namespace

Digest Job::rules_digest() const {
  Hasher rules;
  for (const auto& set : sets) rules.add(frame_text(*set->game, *set->plan().frame));
  return rules.digest();
}

Digest Job::model_digest() const {
  Hasher models;
  for (const auto& set : sets) models.add(to_json(print_model(set->request.model)));
  return models.digest();
}

Job parse_job(std::string text, const std::string& path, const std::optional<std::string>& seed,
              const Models& models) {
  // A job saved on Windows is the same job, and makes the same bytes.
  for (size_t at = 0; (at = text.find("\r\n", at)) != std::string::npos;) text.erase(at, 1);
  const Value document = parse_toml(text, path);
  const Field file(document, path);
  file.allow_keys({"seed", "model", "set"});
  const std::string own_seed = file["seed"] ? file["seed"].text() : "0";
  Job job{path, std::move(text), seed.value_or(own_seed)};
  const std::vector<Field> sets = file["set"] ? file["set"].one_or_many() : std::vector<Field>();
  if (sets.empty()) file["set"].fail("the job has no set; add a [[set]] table");
  if (sets.size() > kMaxSets)
    file["set"].fail(fmt::format("the job has {} sets; the limit is {}", sets.size(), kMaxSets));
  for (const Field& set : sets) job.sets.push_back(read_set(set, file["model"], job, models));
  return job;
}

Job read_job(const std::string& path, const std::optional<std::string>& seed, const Models& models) {
  return parse_job(read_text_file(path, kMaxJobBytes), path, seed, models);
}

}  // namespace levelmill
