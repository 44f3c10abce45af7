#pragma once

#include "games/bulk.h"

namespace levelmill::lights {

// Null unless presses go in any order, and the board is small enough. `rows` outlive the result.
std::unique_ptr<RowPrinter> make_row_printer(const std::shared_ptr<const Level>& like, const Rows& rows);

}  // namespace levelmill::lights
