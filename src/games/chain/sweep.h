// Runs a counting sweep on all cores, a stage at a time, so that several can take turns.
#pragma once

#include <memory>
#include <optional>

#include "base/budget.h"
#include "base/count.h"
#include "kernels/chain/stages.h"

namespace levelmill::chain {

class Sweep {
 public:
  explicit Sweep(std::unique_ptr<kernels::chain::Stages> stages);
  Sweep(Sweep&& other) noexcept;
  ~Sweep();

  // Whether it has neither its result nor failed. It fails where the budget ends, and where it outgrows
  // `memory_bytes` or is forecast to.
  bool running() const { return layer_ != nullptr; }
  void advance(Budget& budget, uint64_t memory_bytes);

  const std::optional<Count>& orders() const { return orders_; }
  // Those made so far, the ones that the next stage will expand included.
  uint64_t states() const { return states_; }

  class Layer;

 private:
  std::unique_ptr<kernels::chain::Stages> stages_;
  std::unique_ptr<Layer> layer_;
  int stage_ = 0;
  uint64_t states_ = 1;
  std::optional<Count> orders_;
};

}  // namespace levelmill::chain
