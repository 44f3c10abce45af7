#pragma once

#include <string>
#include <string_view>

namespace levelmill {

// Any bytes as text of an HTML or XML element or attribute. What XML cannot hold becomes U+FFFD.
std::string escape_markup(std::string_view text);

}  // namespace levelmill
