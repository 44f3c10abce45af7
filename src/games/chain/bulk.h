#pragma once

#include "games/bulk.h"

namespace levelmill::chain {

const BulkHooks& bulk_hooks();

}  // namespace levelmill::chain
