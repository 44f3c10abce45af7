// Which model rates each game, and models as files and as they stand in packs.
#pragma once

#include <map>
#include <string>

#include "games/game.h"

namespace levelmill {

class Models {
 public:
  // The defaults.
  Models() = default;
  // A built-in model's name, or the path of a model file: a `name`, and for some games a table of `bias` and
  // `weights`. Other games keep their defaults, and with empty text all do.
  explicit Models(const std::string& name_or_path);

  const Model& of(const Game& game) const;
  // Whether the game has been given one, and so keeps no default.
  bool rates(const Game& game) const { return by_game_.contains(game.name); }
  void set(const Game& game, Model model);
  // The model file for the games that have been set, which are rated under `name`.
  std::string to_toml(std::string_view name) const;

 private:
  std::map<std::string_view, Model> by_game_;
};

// The built-in model that `name` names, of any game. It fails for any other text.
std::pair<const Game*, const Model*> read_built_in_model(const Field& name);

// As a pack's set records it: {name, bias, features: [{name, step, weight}]}.
Value print_model(const Model& model);
// The features' names point into the field's value.
Model read_model(const Field& field);

}  // namespace levelmill
