// Reading whole text files.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace levelmill {

inline constexpr uint64_t kMaxTextFileBytes = uint64_t{16} << 20;

// The file's UTF-8 text, without a byte order mark. Throws InputError where it is missing, larger than
// `max_bytes` or UTF-16, and SystemError where it cannot be read.
std::string read_text_file(const std::string& path, uint64_t max_bytes = kMaxTextFileBytes);

// The start of a file without its UTF-8 byte order mark. Throws InputError for UTF-16.
std::string_view without_byte_order_mark(std::string_view text, const std::string& path);

// Throws for a file that would not open, by errno: InputError where it is missing, else SystemError.
[[noreturn]] void fail_to_read(const std::string& path);

// `path` as named inside `file`: relative to that file's folder.
std::string path_beside(std::string_view file, const std::string& path);

}  // namespace levelmill
