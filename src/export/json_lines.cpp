#include "export/format.h"

namespace levelmill {

void export_json_lines(const ExportRequest& request, const Write& write) {
  stream_levels(
      request, [&](const Record& record) { return to_json(print_record(record, request.answers)) + '\n'; },
      write);
}

}  // namespace levelmill
