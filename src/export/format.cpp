#include "export/format.h"

namespace levelmill {

void stream_levels(const ExportRequest& request, const std::function<std::string(const Record&)>& text_of,
                   const Write& write) {
  for_each_batch(open_pack(request.pack, request.selection), [&](const Batch& batch) {
    std::string text;
    for (size_t i = 0; i < batch.size; ++i) text += text_of(batch.record(i));
    return [&write, text = std::move(text)] { write(text); };
  });
}

}  // namespace levelmill
