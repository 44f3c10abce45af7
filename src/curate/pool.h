// The levels that a campaign may draw on. Packs are streamed, and only a sample of each difficulty is held.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/id_set.h"
#include "curate/allotment.h"
#include "curate/filter.h"
#include "levels/models.h"
#include "library/stored_set.h"

namespace levelmill {

struct Candidate {
  Digest rank;  // a hash of the seed and the id, so a sample does not depend on the order of the packs
  uint32_t set = 0;
  uint64_t row = 0;
  size_t loaded_row = 0;
};

// By difficulty, each by rising rank.
using Candidates = std::array<std::deque<Candidate>, kTopDifficulty + 1>;

struct Sample {
  Candidates candidates;
  Supply supply{};  // all that passed, sampled or not; with a filter on techniques, those sampled
  uint64_t looked_at = 0;
  uint64_t excluded = 0;
  uint64_t filtered = 0;
};

class Pool {
 public:
  // `sets` are names, or none for all: see check_set(). With `models`, levels are rated anew from their
  // stored features.
  Pool(std::span<const std::string> paths, std::span<const std::string> sets, std::optional<Models> models);

  uint64_t size() const;
  // Whether the difficulties of one game come from more than one model.
  bool mixes_models() const;
  // Throws InputError, listing the names there are, where no set has the filter's.
  void check(const Filter& filter) const;

  // Throws InputError, listing the names there are, where the packs have no such set.
  void check_set(const std::string& name) const;

  // Up to `most` distinct levels of each difficulty, from these sets or from all. Where there are no more
  // than that, the counts of those that fail are exact.
  Sample sample(uint64_t most, std::span<const std::string> sets, std::span<const Filter> filters,
                const IdSet& excluded, std::string_view seed) const;

  // Reads these candidates' rows, in place of any read before, so that record() can give them.
  void load(Candidates& candidates);
  // Its model lives as long as the pool.
  Record record(const Candidate& candidate) const;

 private:
  struct Set {
    std::string path;
    size_t index;
    std::unique_ptr<StoredSet> stored;
    const Model* new_model;  // null where its own stands
    Rows loaded;
  };
  class Reservoir;
  class Sieve;
  class Sampler;

  std::optional<Models> models_;
  std::vector<Set> sets_;
  std::vector<std::string> set_names_;  // of all the packs' sets
};

}  // namespace levelmill
