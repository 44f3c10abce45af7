// What a pack holds besides its rows. docs/packs.md gives the layout, which every later release must read.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/rows.h"

namespace levelmill {

// The newest that can be read. A pack is written in the oldest that holds its levels.
inline constexpr int64_t kFormatVersion = 2;

// The root's attributes. Digests are hex, and empty where the command has no such input.
struct PackHeader {
  std::string command;  // that made it: generate, import, merge or curate
  std::string program_version;
  std::string job;
  std::string seed;
  std::string rules_digest;
  std::string model_digest;
  std::string exclusions_digest;
  bool compressed = false;

  bool operator==(const PackHeader&) const = default;
};

struct SetHeader {
  std::string name;
  std::string game;
  std::string model;  // JSON
  Schema schema;
  uint64_t count = 0;
  std::optional<uint64_t> requested;  // none for "all"
  bool exhausted = false;
  std::string shortfall;   // why `count` is under `requested`
  int format_version = 1;  // for writing: the highest Level::pack_format() of its frames
};

// Texts that a set's rows point into by index.
struct SetTables {
  std::vector<std::string> frames;
  std::vector<std::string> labels;
};

}  // namespace levelmill
