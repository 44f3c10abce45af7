// Levels on a contact sheet, as a picture or for printing.
#include "export/format.h"
#include "export/sheet.h"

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

// A level from a file has been solved, but may have no solution, or only bounds.
std::string proof_in_words(const Record& record) {
  std::string facts = level_facts(record);
  if (record.estimate || record.answer.proven()) return facts;
  return facts + (facts.empty() ? "" : "; ") + "a limit ended its proof";
}

ContactSheet contact_sheet(const ExportRequest& request, std::string_view format) {
  check_level_count(request, format, kMostSheetLevels);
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
    sheet.add_level(level_title(record, ++number),
                    request.answers == Answers::included ? proof_in_words(record) : "", record);
  });
  return sheet;
}

}  // namespace

void export_svg(const ExportRequest& request, const Write& write) {
  write(contact_sheet(request, "svg").finish(title_of(request)));
}

void export_print(const ExportRequest& request, const Write& write) {
  write(contact_sheet(request, "print").finish_for_print(title_of(request)));
}

}  // namespace levelmill
