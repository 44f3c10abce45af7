// Integer programs in CPLEX LP format. Each game writes its own.
#include <fcntl.h>
#include <fmt/format.h>

#include <filesystem>
#include <sstream>

#include "base/error.h"
#include "base/output_file.h"
#include "base/text.h"
#include "export/format.h"
#include "games/storage.h"

namespace levelmill {
namespace {

constexpr uint64_t kMostLpFiles = 100'000;

std::string lp_text(const Record& record) {
  std::ostringstream text;
  std::string why = fmt::format("it is a {} level", record.game->name);
  try {
    if (record.level->write_lp(text)) return std::move(text).str();
  } catch (const InputError& error) {
    why = error.what();
  }
  throw InputError(fmt::format("{}: the lp format cannot hold this level: {}", record.where, why));
}

}  // namespace

void export_lp(const ExportRequest& request, const Write& write) {
  check_level_count(request, "lp", kMostLpFiles);
  if (const uint64_t count = count_levels(request); count > 1) {
    throw InputError(fmt::format("{}: an lp file holds one level; to write these {}, name a folder with -o",
                                 request.path, with_commas(count)));
  }
  stream_levels(request, lp_text, write);
}

void export_lp_folder(const ExportRequest& request, const std::string& folder) {
  check_level_count(request, "lp", kMostLpFiles);
  if (std::error_code error;
      std::filesystem::exists(folder, error) && !std::filesystem::is_directory(folder, error))
    throw InputError(folder + ": it is not a folder; an lp file holds one level, so several need a folder");
  // A refusal comes before any output.
  for_each_record(open_levels(request), lp_text);
  const size_t width = std::to_string(count_levels(request)).size();
  uint64_t number = 0;
  for_each_record(open_levels(request), [&](const Record& record) {
    const OutputFile output(std::filesystem::path(folder) /
                            fmt::format("{:0{}}-{}.lp", ++number, width, id_text(*record.game, record.id())));
    File(output.new_part_path(), O_WRONLY | O_CREAT | O_TRUNC).write(lp_text(record));
    output.publish();
  });
}

}  // namespace levelmill
