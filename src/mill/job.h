// A job file, read and made ready to run.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "games/generator.h"
#include "levels/models.h"
#include "mill/split.h"

namespace levelmill {

inline constexpr int64_t kMaxCount = 10'000'000'000;
inline constexpr size_t kMaxSets = 1000;
inline constexpr uint64_t kMaxJobBytes = 1 << 20;

enum class SpreadKind : uint8_t { even, natural };

struct JobSet {
  std::string name;
  const Game* game;
  Request request;
  SpreadKind spread;
  Split split;
  std::unique_ptr<Generator> generator;
  Schema schema;

  const Plan& plan() const { return generator->plan(); }
};

struct Job {
  std::string path;
  std::string text;
  std::string seed;
  // Generators may refer to their requests, so sets never move.
  std::vector<std::unique_ptr<JobSet>> sets;

  // Of what the text may only name: every set's rules, and every set's model.
  Digest rules_digest() const;
  Digest model_digest() const;
};

// `seed` replaces the file's. Throws InputError before any level is made.
Job read_job(const std::string& path, const std::optional<std::string>& seed, const Models& models);
Job parse_job(std::string text, const std::string& path, const std::optional<std::string>& seed,
              const Models& models);

}  // namespace levelmill
