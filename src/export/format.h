// What every export format provides.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "library/source.h"
#include "pack/reader.h"

namespace levelmill {

struct ExportRequest {
  std::shared_ptr<const PackReader> pack;
  Selection selection;
  Answers answers = Answers::included;
};

using Write = std::function<void(std::string_view)>;

// Writes the text of each selected level in order, making those texts on all cores.
void stream_levels(const ExportRequest& request, const std::function<std::string(const Record&)>& text_of,
                   const Write& write);

void export_json_lines(const ExportRequest& request, const Write& write);
void export_csv(const ExportRequest& request, const Write& write);

}  // namespace levelmill
