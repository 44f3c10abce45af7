// Generators and their blocks, from a set's keys, for the benchmarks.
#pragma once

#include <string>

#include "games/lights/lights.h"
#include "games/storage.h"

namespace levelmill::lights {

class BenchSet {
 public:
  BenchSet(const std::string& keys, Range pars)
      : request_{std::nullopt, pars, {}, {}, game().model, digest_of(keys)},
        generator_(game().generator(Field(parse_toml(keys, "set"), "set"), request_)) {
    for (int64_t par = pars.low; par <= pars.high; ++par) aims_.push_back({{par, par}, {}, 1000});
  }

  const Plan& plan() const { return generator_->plan(); }

  Block sample(uint64_t number) const {
    Block block = blank(number);
    generator_->sample(block, aims_);
    return block;
  }

  Block enumerate(uint64_t number) const {
    Block block = blank(number);
    generator_->enumerate(block);
    return block;
  }

  StoredLevel load(const Block& block, size_t row) const {
    return load_level({block.rows, row}, game(), *plan().frame);
  }

 private:
  Block blank(uint64_t number) const {
    return {number, nullptr, Rows(level_schema(game(), plan(), request_)), {}};
  }

  Request request_;
  std::unique_ptr<Generator> generator_;
  std::vector<Aim> aims_;
};

}  // namespace levelmill::lights
