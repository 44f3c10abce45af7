// Which model rates each game, and models as files and as they stand in packs.
#pragma once

#include <map>
#include <string>

#include "games/game.h"

namespace levelmill {

class Models {
 public:
  // The built-in ones.
  Models() = default;
  // A model file: a `name`, and for some games a table of `bias` and `weights`. Other games keep theirs.
  // An empty path gives the built-in ones.
  explicit Models(const std::string& path);

  const Model& of(const Game& game) const;
  void set(const Game& game, Model model);
  // The model file for the games that have been set, which are rated under `name`.
  std::string to_toml(std::string_view name) const;

 private:
  std::map<std::string_view, Model> by_game_;
};

// As a pack's set records it: {name, bias, features: [{name, step, weight}]}.
Value print_model(const Model& model);
// The features' names point into the field's value.
Model read_model(const Field& field);

}  // namespace levelmill
