#include "levels/models.h"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "base/text_file.h"
#include "games/registry.h"

namespace levelmill {
namespace {

double read_weight(const Field& field, double step) {
  const double weight = field.number();
  if (std::abs(weight * step) > Model::kMaxWeight) {
    field.fail(fmt::format("it is too large; the limit is {} either side of 0", Model::kMaxWeight / step));
  }
  return weight;
}

Model read_game_model(const Game& game, const std::string& name, const Field& table) {
  table.allow_keys({"bias", "weights"});
  const Field weights = table["weights"];
  std::vector<std::string_view> names;
  for (const Feature& feature : game.models.back().features()) names.push_back(feature.name);
  weights.allow_keys(names);
  // The oldest model with all that the file names, so that a file rates for good as it did when it was made.
  const auto has_all = [&](const Model& model) {
    return std::ranges::none_of(std::span(names).subspan(model.features().size()),
                                [&](std::string_view newer) { return static_cast<bool>(weights[newer]); });
  };
  std::vector<Feature> features = std::ranges::find_if(game.models, has_all)->features();
  for (Feature& feature : features) {
    feature.weight = weights[feature.name] ? read_weight(weights[feature.name], feature.step) : 0;
  }
  return {name, read_weight(table["bias"], 1), std::move(features)};
}

}  // namespace

std::pair<const Game*, const Model*> read_built_in_model(const Field& name) {
  std::vector<std::pair<const Game*, const Model*>> models;
  std::vector<std::string_view> names;
  for (const Game* game : all_games()) {
    for (const Model& model : game->models) {
      models.emplace_back(game, &model);
      names.emplace_back(model.name());
    }
  }
  return models[name.choice(names)];
}

Models::Models(const std::string& name_or_path) {
  if (name_or_path.empty()) return;
  const std::string& path = name_or_path;
  const auto could_name = [&](const Game* game) { return path.starts_with(std::string(game->name) + '-'); };
  if (path.find_first_of("./") == std::string::npos && std::ranges::any_of(all_games(), could_name) &&
      !std::filesystem::exists(path)) {
    const auto [game, model] = read_built_in_model(Field(Value(path), "--model"));
    set(*game, *model);
    return;
  }
  const Value document = parse_toml(read_text_file(path), path);
  const Field file(document, path);
  std::vector<std::string_view> keys{"name"};
  for (const Game* game : all_games()) keys.push_back(game->name);
  file.allow_keys(keys);
  const std::string name = file["name"].text();
  if (name.empty() || name.size() > 200) file["name"].fail("a model's name is 1 to 200 bytes long");
  for (const Game* game : all_games()) {
    if (file[game->name]) set(*game, read_game_model(*game, name, file[game->name]));
  }
  if (by_game_.empty())
    file.fail("the model rates no game; give it a table such as [lights], with bias and weights");
}

const Model& Models::of(const Game& game) const {
  const auto found = by_game_.find(game.name);
  return found == by_game_.end() ? game.model : found->second;
}

void Models::set(const Game& game, Model model) { by_game_.insert_or_assign(game.name, std::move(model)); }

std::string Models::to_toml(std::string_view name) const {
  // A JSON string or number is a TOML one too.
  std::string text = fmt::format("name = {}\n", to_json(name));
  for (const auto& [game, model] : by_game_) {
    text += fmt::format("\n[{0}]\nbias = {1}\n\n[{0}.weights]\n", game, to_json(model.bias()));
    for (const Feature& feature : model.features())
      text += fmt::format("{} = {}\n", feature.name, to_json(feature.weight));
  }
  return text;
}

Value print_model(const Model& model) {
  Value::List features;
  for (const Feature& feature : model.features()) {
    features.emplace_back(
        Value::Table{{"name", feature.name}, {"step", feature.step}, {"weight", feature.weight}});
  }
  return Value::Table{{"name", model.name()}, {"bias", model.bias()}, {"features", features}};
}

Model read_model(const Field& field) {
  std::vector<Feature> features;
  for (const Field& item : field["features"].items()) {
    const auto* name = item["name"].value().as<std::string>();
    if (name == nullptr || features.size() == kMaxFeatures) item.fail("not a feature");
    const double step = item["step"].number();
    features.push_back({*name, step, read_weight(item["weight"], step)});
  }
  return {field["name"].text(), read_weight(field["bias"], 1), std::move(features)};
}

}  // namespace levelmill
