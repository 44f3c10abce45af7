#include "pack/format.h"

#include <algorithm>

namespace levelmill {

std::string set_name_fault(std::string_view name) {
  constexpr size_t kMaxBytes = 200;
  if (name.empty() || name == ".") return "a set needs a name";
  if (name.size() > kMaxBytes) return "a set's name is at most 200 bytes long";
  if (std::ranges::any_of(name, [](unsigned char c) { return c == '/' || c < ' '; })) {
    return "a set's name cannot hold '/' or a control character";
  }
  return "";
}

}  // namespace levelmill
