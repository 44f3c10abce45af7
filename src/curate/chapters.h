// A campaign's chapters, from a TOML file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "curate/curve.h"
#include "curate/filter.h"

namespace levelmill {

struct Chapter {
  std::string name;
  uint64_t count = 0;
  std::vector<std::string> sets;  // none for the campaign's
  std::vector<Filter> filters;    // beside the campaign's. Their levels count from the chapter's first
  std::optional<Curve> curve;
  std::string where;  // "chapters.toml:12"
};

struct Chapters {
  std::string text;  // of the file, with Unix line ends
  std::vector<Chapter> list;
};

// At least one, each with a name of its own. Throws InputError.
Chapters read_chapters(const std::string& path);

}  // namespace levelmill
