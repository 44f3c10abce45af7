// A chain set's generator, driven without the mill.
#pragma once

#include <string>
#include <vector>

#include "games/chain/chain.h"
#include "games/storage.h"

namespace levelmill::chain {

class BenchSet {
 public:
  BenchSet(const std::string& toml, Range solutions, Range difficulty = {}, const Model& model = game().model)
      : request_{.solutions = solutions,
                 .difficulty = difficulty,
                 .model = model,
                 .key = digest_of(toml),
                 .depth = depth_of(game(), model)},
        aim_{.difficulty = difficulty, .need = 1} {
    const Value keys = parse_toml(toml, "set");
    generator_ = game().generator(Field(keys, "set"), request_);
  }

  Block next_block() {
    Block block{.number = blocks_++, .rows = Rows(level_schema(game(), generator_->plan(), request_))};
    generator_->sample(block, {&aim_, 1});
    return block;
  }

  std::vector<StoredLevel> levels(size_t count) {
    std::vector<StoredLevel> levels;
    while (levels.size() < count) {
      const Block block = next_block();
      for (size_t row = 0; row < block.rows.size() && levels.size() < count; ++row) {
        levels.push_back(load_level({block.rows, row}, game(), *generator_->plan().frame));
      }
    }
    return levels;
  }

 private:
  Request request_;
  Aim aim_;
  std::unique_ptr<Generator> generator_;
  uint64_t blocks_ = 0;
};

}  // namespace levelmill::chain
