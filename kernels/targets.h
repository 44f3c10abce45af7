// The vector targets that kernels dispatch to at run time.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace levelmill::kernels {

// The targets that this processor runs, best first: some of "avx2", "sse4" and "neon", then "scalar".
std::vector<std::string> vector_targets();

// Sends every kernel to one of vector_targets(). Call it while no kernel runs.
void use_vector_target(std::string_view name);

}  // namespace levelmill::kernels
