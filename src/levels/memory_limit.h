#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace levelmill {

// "512M", "4 GB", "1.5GiB", or bytes. Units are powers of 1,024. An InputError names `option`.
uint64_t read_memory_limit(const std::string& text, std::string_view option);

}  // namespace levelmill
