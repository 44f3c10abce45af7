#include "base/text_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "base/error.h"
#include "base/output_file.h"
#include "base/text.h"

namespace levelmill {

void fail_to_read(const std::string& path) {
  const int cause = errno;
  const std::string message =
      fmt::format("{}: cannot read it: {}", path, std::generic_category().message(cause));
  if (cause == EACCES || cause == EIO || cause == EMFILE || cause == ENOMEM) throw SystemError(message);
  throw InputError(message);
}

std::string_view without_byte_order_mark(std::string_view text, const std::string& path) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw InputError(path + ":1: the file is in UTF-16; save it as UTF-8");
  }
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::string read_text_file(const std::string& path, uint64_t max_bytes) {
  std::ifstream file(path, std::ios::binary);
  if (!file) fail_to_read(path);
  protect_input(path);
  std::string text;
  std::string piece(size_t{1} << 16, '\0');
  while (file.read(piece.data(), static_cast<std::streamsize>(piece.size())) || file.gcount() > 0) {
    text.append(piece, 0, file.gcount());
    if (text.size() > max_bytes) {
      throw InputError(
          fmt::format("{}: the file is too large; the limit is {} bytes", path, with_commas(max_bytes)));
    }
  }
  if (file.bad()) fail_to_read(path);
  return std::string(without_byte_order_mark(text, path));
}

std::string path_beside(std::string_view file, const std::string& path) {
  return (std::filesystem::path(file).parent_path() / path).string();
}

}  // namespace levelmill
