// Streaming the levels of TOML, JSON and JSON Lines files, and of the formats that games bring.
#pragma once

#include <functional>
#include <string>

#include "levels/source.h"

namespace levelmill {

enum class InputKind : uint8_t { toml, json_lines, json, game_format, pack };

struct Input {
  std::string path;  // "-" for standard input
  InputKind kind;
  bool found_in_folder = false;
  bool is_stream = false;  // standard input or a pipe, whose writer may wait for each answer
};

// The format that reads a file with this name, if a game has one.
const GameFormat* game_format_of(const std::string& path);

// How the levels of a level file are read. An empty one stands for read_record().
using RecordReader = std::function<Record(const Field&)>;

// One level's keys after those that its document shares and it does not give itself.
Value with_shared_keys(const Value& document, const Value& level);

// `input` is not a pack. A job, rule set or model that lies in a folder gives no levels.
Source open_level_file(const Input& input, const RecordReader& read = {});

}  // namespace levelmill
