#pragma once

#include "mill/job.h"

namespace levelmill::test {

inline Job job_from(const std::string& toml) { return parse_job(toml, "job.toml", {}, {}); }

using Tamper = std::function<void(RowWriter)>;

// A real generator whose every row is then tampered with, as a miscompiled kernel might.
class WrongGenerator final : public Generator {
 public:
  WrongGenerator(std::unique_ptr<Generator> right, Tamper tamper)
      : right_(std::move(right)), tamper_(std::move(tamper)) {}

  const Plan& plan() const override { return right_->plan(); }
  void sample(Block& block, std::span<const Aim> aims) const override {
    right_->sample(block, aims);
    for (size_t row = 0; row < block.rows.size(); ++row) tamper_({block.rows, row});
  }

 private:
  std::unique_ptr<Generator> right_;
  Tamper tamper_;
};

inline void make_wrong(JobSet& set, const Tamper& tamper) {
  set.generator = std::make_unique<WrongGenerator>(std::move(set.generator), tamper);
}

}  // namespace levelmill::test
