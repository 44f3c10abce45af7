#include "base/version.h"

namespace levelmill {

std::string_view program_version() { return LEVELMILL_VERSION; }

}  // namespace levelmill
