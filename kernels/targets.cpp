#include "kernels/targets.h"

#include <hwy/targets.h>

#include <algorithm>
#include <cctype>

namespace levelmill::kernels {
namespace {

// Every kernel is compiled with the same flags as this file.
static_assert(
    (HWY_TARGETS & ~(HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_SCALAR)) == 0,
    "Highway would compile the kernels for a vector target that is not on the list in settings.cmake");

// Read once: forcing a target hides the others from Highway.
const std::vector<int64_t>& supported() {
  static const std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

std::string name_of(int64_t target) {
  std::string name = hwy::TargetName(target);
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  return name;
}

}  // namespace

std::vector<std::string> vector_targets() {
  std::vector<std::string> names;
  for (const int64_t target : supported()) names.push_back(name_of(target));
  return names;
}

void use_vector_target(std::string_view name) {
  for (const int64_t target : supported()) {
    if (name_of(target) == name) hwy::SetSupportedTargetsForTest(target);
  }
}

}  // namespace levelmill::kernels
