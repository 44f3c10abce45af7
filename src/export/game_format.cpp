// The formats that a game brings of its own.
#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "export/format.h"

namespace levelmill {
namespace {

// Throws InputError where the record's game has no such format, or the format cannot hold it.
const GameFormat& format_for(const Record& record, const GameFormat& wanted) {
  const auto own = std::ranges::find(record.game->formats, wanted.name, &GameFormat::name);
  const std::string why = own == record.game->formats.end()
                              ? fmt::format("it is a {} level", record.game->name)
                              : std::string(own->obstacle(*record.level));
  if (why.empty()) return *own;
  throw InputError(
      fmt::format("{}: the {} format cannot hold this level: {}. It holds {}; pick such a set with --set, or "
                  "use another --format",
                  record.where, wanted.name, why, wanted.holds));
}

}  // namespace

void export_game_format(const GameFormat& format, const ExportRequest& request, const Write& write) {
  // A refusal comes before any output, so that a script never gets part of a pack.
  for_each_record(open_levels(request), [&](const Record& record) { format_for(record, format); });
  stream_levels(
      request, [&](const Record& record) { return format_for(record, format).write(*record.level); }, write);
}

}  // namespace levelmill
