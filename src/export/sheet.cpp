#include "export/sheet.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "export/format.h"
#include "export/markup.h"
#include "games/storage.h"

namespace levelmill {
namespace {

constexpr int kSheetWidth = kPanelGap + 2 * (kWidestPanel + kPanelGap);
constexpr int kHeadingHeight = 40;
constexpr size_t kHeadingBytes = 120;  // about what the sheet is wide

// An inline <svg> is never split, and a page breaks between lines of them. On smaller paper they shrink.
constexpr std::string_view kPrintStyle = R"(@page{margin:12mm}
body{margin:0 auto;max-width:696px;font-family:system-ui,"DejaVu Sans",sans-serif;color:#12151f;background:#fff}
h2{margin:6px;font-size:16px;overflow-wrap:anywhere;break-after:avoid;break-inside:avoid}
.levels{font-size:0;orphans:1;widows:1}
.level{margin:6px;max-width:calc(100% - 12px);height:auto;vertical-align:top;break-inside:avoid}
@media print{.level{max-height:calc(100vh - 60px)}}
)";

}  // namespace

std::string level_name(const Record& record) {
  const std::string name = label_text(record, "name");
  return name.empty() ? std::string(record.game->name) : name;
}

std::string level_facts(const Record& record) {
  const Answer& answer = record.answer;
  if (answer.solvable == false) return "no solution";
  std::vector<std::string> facts;
  if (answer.score) {
    facts.push_back(fmt::format("{} {}", record.game->score_key, *answer.score));
  } else if (answer.score_bound) {
    facts.push_back(fmt::format("{} at {} {}", record.game->score_key,
                                record.game->objective == Objective::lowest ? "least" : "most",
                                *answer.score_bound));
  }
  if (answer.best_found) facts.push_back(fmt::format("best found {}", *answer.best_found));
  if (record.estimate) facts.push_back(fmt::format("difficulty {}", record.estimate->difficulty));
  return joined(facts);
}

void ContactSheet::add_level(std::string_view title, std::string_view facts, const Record& record) {
  const Game& game = *record.game;
  const std::string chapter = label_text(record, "chapter");
  Caption caption{std::string(title),
                  {chapter.empty() ? "" : "Chapter: " + chapter, std::string(facts)},
                  id_text(game, record.id())};
  if (game.objective != Objective::none && !record.answer.score) caption.solution_title = "Best found";
  const Solution* solution = with_solutions_ && record.answer.solution ? &*record.answer.solution : nullptr;
  items_.emplace_back(draw_panel(caption, illustrate(game, *record.level, solution)));
}

std::string ContactSheet::finish(std::string_view title) const {
  std::string body;
  int left = kPanelGap, top = kPanelGap, width = 0, height = kPanelGap;
  for (const auto& item : items_) {
    const Panel* panel = std::get_if<Panel>(&item);
    if (panel == nullptr || left + panel->width > kSheetWidth) left = kPanelGap, top = height;
    if (panel == nullptr) {
      height = top += kHeadingHeight;
      width = kSheetWidth;
      body += fmt::format("<text class=\"heading\" x=\"{}\" y=\"{}\">{}</text>\n", kPanelGap, top - kPanelGap,
                          escape_markup(printable(std::get<std::string>(item), kHeadingBytes)));
      continue;
    }
    body += fmt::format("<g class=\"level\" transform=\"translate({} {})\">{}</g>\n", left, top, panel->svg);
    left += panel->width + kPanelGap;
    width = std::max(width, left);
    height = std::max(height, top + panel->height + kPanelGap);
  }
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" class="sheet" width="{0}" height="{1}" viewBox="0 0 {0} {1}">
<title>{2}</title>
{3}<rect width="100%" height="100%" fill="#e9ecf3"/>
{4}</svg>
)",
                     width, height, escape_markup(title), panel_definitions(), body);
}

std::string ContactSheet::finish_for_print(std::string_view title) const {
  std::string body;
  bool in_levels = false;
  for (const auto& item : items_) {
    const Panel* panel = std::get_if<Panel>(&item);
    if (in_levels != (panel != nullptr)) body += in_levels ? "</div>\n" : "<div class=\"levels\">\n";
    in_levels = panel != nullptr;
    body += panel == nullptr ? fmt::format("<h2>{}</h2>\n", escape_markup(std::get<std::string>(item)))
                             : fmt::format(
                                   "<svg class=\"sheet level\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 "
                                   "{0} {1}\">{2}</svg>\n",
                                   panel->width, panel->height, panel->svg);
  }
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title>
<style>{}</style>
</head>
<body>
<svg width="0" height="0" style="position:absolute" aria-hidden="true">{}</svg>
{}{}</body>
</html>
)",
                     escape_markup(title), kPrintStyle, panel_definitions(), body,
                     in_levels ? "</div>\n" : "");
}

std::string level_svg(const Record& record, bool with_solution) {
  const std::string title = level_name(record);
  ContactSheet sheet(with_solution);
  sheet.add_level(title, level_facts(record), record);
  return sheet.finish(title);
}

}  // namespace levelmill
