#include "games/plan_stop.h"

#include <utility>

namespace levelmill {
namespace {

thread_local const std::atomic<bool>* watched = nullptr;

}  // namespace

PlanStop::PlanStop(const std::atomic<bool>& stop) : outer_(std::exchange(watched, &stop)) {}

PlanStop::~PlanStop() { watched = outer_; }

const std::atomic<bool>* PlanStop::flag() { return watched; }

void PlanStop::throw_if_set() {
  if (watched != nullptr && *watched) throw PlanStopped();
}

}  // namespace levelmill
