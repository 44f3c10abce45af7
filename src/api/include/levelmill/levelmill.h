// levelmill's C++ interface: read a level, solve it, run a job, read a pack. It needs C++17.
// Programs written against this header keep compiling and working in every later release.
// Any number of threads may call it at once.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace levelmill {

// What every function here throws. Its message names the file, the line and the key.
class Error : public std::runtime_error {
 public:
  enum class Kind : std::uint8_t { bad_input, system };
  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

// A level with its results. Those of a level that was read are its claims; those that solve() gives are
// proven, and absent where a limit ended the proof. Immutable, and cheap to copy.
class Puzzle {
 public:
  struct Data;
  explicit Puzzle(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
  const Data& data() const { return *data_; }

  std::string game() const;
  std::string id() const;
  std::optional<bool> solvable() const;
  std::optional<std::int64_t> score() const;     // par, or the perfect score
  std::optional<std::string> solutions() const;  // in decimal
  std::optional<int> difficulty() const;         // a model's estimate, from 0 to 100
  // Everything, the solution included, as one line of `levelmill solve --json`.
  std::string json() const;
  // As the terminal shows it, without colour.
  std::string picture() const;

 private:
  std::shared_ptr<const Data> data_;
};

// One level, as the text of a TOML file or as a JSON object.
Puzzle parse_level(std::string_view text);
// The levels of a level file, a pack or a folder of them.
std::vector<Puzzle> read_levels(const std::string& path);

struct SolveLimits {
  std::optional<double> seconds;              // by default, the game's own
  std::optional<std::uint64_t> memory_bytes;  // by default, half of the machine's
};
Puzzle solve(const Puzzle& puzzle, const SolveLimits& limits = {});

struct SetInfo {
  std::string name;
  std::string game;
  std::uint64_t count = 0;
  std::optional<std::uint64_t> requested;  // none for "all"
  bool exhausted = false;                  // it is proven that no further level exists
  std::string shortfall;                   // why there are fewer than requested; else empty
};

// As the flags of `levelmill generate`.
struct JobOptions {
  std::optional<std::string> seed;
  std::vector<std::string> exclude;
  std::string model;
  bool resume = false;
  bool force = false;
  bool compress = false;
};
// Runs on the threads of the calling oneTBB arena: by default, all the cores that the process may use.
std::vector<SetInfo> generate(const std::string& job_path, const std::string& pack_path,
                              const JobOptions& options = {});

std::vector<SetInfo> pack_sets(const std::string& pack_path);
// Streams a pack, or one of its sets, in bounded memory.
void read_pack(const std::string& pack_path, const std::function<void(const Puzzle&)>& visit,
               const std::string& set = "");

std::string version();

}  // namespace levelmill
#pragma GCC visibility pop
