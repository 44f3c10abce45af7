// What tests of every folder share.
#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <string>
#include <vector>

#include "base/error.h"
#include "games/registry.h"
#include "kernels/targets.h"

namespace levelmill::test {

inline std::string source_path(const std::string& relative) { return LEVELMILL_SOURCE_DIR "/" + relative; }

// Runs `check` once on each vector target that this processor has.
template <class Check>
void on_every_target(Check check) {
  for (const std::string& target : kernels::vector_targets()) {
    SCOPED_TRACE(target);
    kernels::use_vector_target(target);
    check();
  }
  kernels::use_vector_target(kernels::vector_targets().front());
}

// The levels of tests/cases/NAME.jsonl, with their right answers.
inline std::vector<Value> cases(const std::string& name) {
  std::ifstream file(source_path("tests/cases/" + name + ".jsonl"));
  std::vector<Value> levels;
  for (std::string line; std::getline(file, line);)
    levels.push_back(parse_json(line, name, levels.size() + 1));
  EXPECT_FALSE(levels.empty()) << name;
  return levels;
}

inline std::unique_ptr<Level> level_from(const Value& keys) {
  const Field field(keys, "level");
  return read_game(field["game"]).read(field);
}

inline std::unique_ptr<Level> level_from_toml(const std::string& text) {
  return level_from(parse_toml(text, "level"));
}

// The message of the InputError that `action` throws, or "no error".
template <class Action>
std::string input_error(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace levelmill::test
