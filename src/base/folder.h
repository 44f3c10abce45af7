#pragma once

#include <string>
#include <vector>

namespace levelmill {

// The files anywhere under a folder, in order of path. Hidden names are passed over. Links are followed, and
// each folder is entered once. A broken link that may have led to a folder is an InputError.
std::vector<std::string> files_under(const std::string& folder);

}  // namespace levelmill
