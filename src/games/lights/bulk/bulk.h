#pragma once

#include "games/bulk.h"

namespace levelmill::lights {

// For levels whose order matters too.
const BulkHooks& bulk_hooks();

}  // namespace levelmill::lights
