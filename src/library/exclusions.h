#pragma once

#include <span>
#include <string>

#include "base/sharded_ids.h"

namespace levelmill {

// Adds to `ids` every level of these packs, folders and level files, but not those of the file `output`.
// Gives a digest, as hex, of the distinct ids added, whatever their order. Any bad input throws.
std::string load_exclusions(std::span<const std::string> paths, const std::string& output, IdSet& ids);
// The same, filling the shards on all cores.
std::string load_exclusions(std::span<const std::string> paths, const std::string& output, ShardedIds& ids);

}  // namespace levelmill
