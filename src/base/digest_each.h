#pragma once

#include <span>

#include "base/digest.h"

namespace levelmill {

// Writes to `digests`, 16 bytes each, the digest_of() `prefix` followed by each run of `width` words in turn.
// Where the runs are short, it is twice as quick as a call for each.
void digest_each(Digest prefix, std::span<const uint64_t> words, size_t width, uint8_t* digests);

}  // namespace levelmill
