#pragma once

#include "levels/source.h"
#include "pack/reader.h"

namespace levelmill {

// What open_pack() gives, less the rows that a SetAudit confirms. It tells `confirmed` how many it passes
// over.
Source open_unconfirmed(const std::shared_ptr<const PackReader>& pack,
                        std::function<void(uint64_t)> confirmed);

}  // namespace levelmill
