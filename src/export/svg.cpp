// A pack's levels on a contact sheet.
#include <fmt/format.h>

#include "export/format.h"
#include "export/sheet.h"
#include "games/storage.h"

namespace levelmill {
namespace {

constexpr uint64_t kMostSheetLevels = 20'000;

// "12. 2027-01-12", or "3. Its name".
std::string level_title(const Record& record, uint64_t number) {
  const std::string order = label_text(record, "order");
  std::string title = (order.empty() ? std::to_string(number) : order) + '.';
  for (const std::string_view key : {"date", "name"}) {
    if (const std::string label = label_text(record, key); !label.empty()) title += ' ' + label;
  }
  return title;
}

std::string level_facts(const Record& record) {
  std::string difficulty = fmt::format("difficulty {}", record.estimate->difficulty);
  if (!record.answer.score) return difficulty;
  return fmt::format("{} {}, {}", record.game->score_key, *record.answer.score, difficulty);
}

}  // namespace

void export_svg(const ExportRequest& request, const Write& write) {
  check_level_count(request, "svg", kMostSheetLevels);
  // A campaign's sets are mixed, so it has a heading for each chapter, or else just one.
  const bool is_campaign = request.pack && request.pack->header().command == "curate";
  ContactSheet sheet(request.solutions);
  std::string heading;
  uint64_t number = 0;
  for_each_record(open_levels(request), [&](const Record& record) {
    std::string next = label_text(record, "chapter");
    if (next.empty()) next = is_campaign ? title_of(request) : label_text(record, "set");
    if (next != heading) {
      sheet.add_heading(heading = std::move(next));
      number = 0;
    }
    const std::optional<Scene> solution =
        request.solutions ? std::optional(record.level->draw(&*record.answer.solution)) : std::nullopt;
    sheet.add_level(
        level_title(record, ++number), request.answers == Answers::included ? level_facts(record) : "",
        id_text(*record.game, record.id()), record.level->draw(nullptr), solution ? &*solution : nullptr);
  });
  write(sheet.finish(title_of(request)));
}

}  // namespace levelmill
