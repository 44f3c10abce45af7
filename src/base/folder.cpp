#include "base/folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <set>

#include "base/error.h"

namespace levelmill {

std::vector<std::string> files_under(const std::string& folder) {
  namespace fs = std::filesystem;
  std::vector<std::string> files;
  std::set<fs::path> entered;
  try {
    for (std::deque<fs::path> waiting{folder}; !waiting.empty(); waiting.pop_front()) {
      if (!entered.insert(fs::canonical(waiting.front())).second) continue;
      // Sorted, so that a folder with two names always goes by the same one.
      const std::set<fs::path> paths(fs::directory_iterator(waiting.front()), fs::directory_iterator{});
      for (const fs::path& path : paths) {
        if (path.filename().string().starts_with('.')) continue;
        std::error_code error;
        const fs::file_status status = fs::status(path, error);
        if (error == std::errc::too_many_symbolic_link_levels) continue;  // a cycle of links holds nothing
        if (error && !path.has_extension() && fs::is_symlink(path)) {
          throw InputError(fmt::format("{}: cannot follow the link to {}: {}", path.string(),
                                       fs::read_symlink(path).string(), error.message()));
        }
        if (fs::is_directory(status)) {
          waiting.push_back(path);
        } else {
          files.push_back(path);
        }
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw SystemError(
        fmt::format("{}: cannot read the folder: {}", error.path1().string(), error.code().message()));
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace levelmill
