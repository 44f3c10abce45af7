// Feeds a stream's runs of like levels to the solver of board arrays.
#pragma once

#include "games/bulk.h"

namespace levelmill::lights {

std::unique_ptr<RunSolver> make_run_solver();

}  // namespace levelmill::lights
