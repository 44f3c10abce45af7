#pragma once

#include "games/bulk.h"

namespace levelmill::cards {

const BulkHooks& bulk_hooks();

}  // namespace levelmill::cards
