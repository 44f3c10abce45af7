#pragma once

#include <string_view>

namespace levelmill {

// Such as "1.0.0".
std::string_view program_version();

}  // namespace levelmill
