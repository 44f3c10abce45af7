#include "export/sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "export/markup.h"

namespace levelmill {
namespace embedded {
extern const std::string_view art_svg;
}  // namespace embedded
namespace {

// In pixels.
constexpr int kPanelsInRow = 6;
constexpr int kPanel = 220;
constexpr int kGap = 12;
constexpr int kPad = 12;
constexpr int kPicture = kPanel - 2 * kPad;
constexpr int kLine = 14;
constexpr int kHeading = 40;
constexpr double kLargestRadius = 24;
constexpr size_t kCharactersInLine = 32;
constexpr size_t kCaptionLines = 40;

constexpr std::string_view kStyle = R"(<style>
svg{font-family:system-ui,"DejaVu Sans",sans-serif;font-size:10px}
.heading{font-size:18px;font-weight:700;fill:#12151f} .panel{fill:#fff}
.title{font-size:12px;font-weight:700;fill:#12151f} .small{fill:#4a536b}
.cells use{stroke-width:5.6;stroke-linejoin:round} .cells .figure{stroke-width:0}
.cells text{font-size:17px;font-weight:700;text-anchor:middle;fill:#12151f;stroke:none}
.unlit{fill:#2b3349;stroke:#2b3349} .cells .pale{fill:#8590ad} .cells .pair{font-size:15px}
.cells .pale.pair{fill:#fff} .cells .on-figure{font-size:11px}
.ground circle{stroke:#12151f;stroke-width:1.2} .cells .ground text{font-size:10px}
.note rect{fill:#fff;stroke:#12151f;stroke-width:1.2} .cells .note text{font-size:13px}
</style>
<defs>
<path id="square" d="M-15.6-15.6H15.6V15.6H-15.6Z"/>
<path id="hex" d="M0-18 15.6-9V9L0 18-15.6 9V-9Z"/>
<path id="up" d="M0-31.2 27 15.6H-27Z"/>
<path id="down" d="M0 31.2 27-15.6H-27Z"/>
</defs>
)";

// Cells are drawn in units where the largest circle inside one has this radius.
constexpr double kRadius = 20;

struct Outline {
  std::string_view name;
  double x, y;            // its centre
  double side, up, down;  // how far it reaches
};

Outline outline_of(const Board& board, int cell) {
  constexpr double kRoot3 = std::numbers::sqrt3 * kRadius;
  const auto [y, x] = board.point(cell);
  if (board.grid() == Grid::square)
    return {"square", 2 * kRadius * x, 2 * kRadius * y, kRadius, kRadius, kRadius};
  if (board.grid() == Grid::hex)
    return {"hex", kRadius * x, kRoot3 * y / 3, kRadius, kRoot3 * 2 / 3, kRoot3 * 2 / 3};
  if (y % 3 == 2) return {"up", kRoot3 * x, kRadius * y, kRoot3, 2 * kRadius, kRadius};
  return {"down", kRoot3 * x, kRadius * y, kRoot3, kRadius, 2 * kRadius};
}

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

// Lines of at most `width` characters, broken at spaces where there are any. What does not fit is cut.
std::vector<std::string> wrap(std::string_view text, size_t width, size_t most_lines) {
  std::vector<std::string> lines;
  while (!text.empty() && lines.size() < most_lines) {
    size_t end = 0;
    for (size_t characters = 0; end < text.size(); ++end) {
      if (starts_character(text[end]) && ++characters > width) break;
    }
    const size_t space = text.rfind(' ', end);
    const bool at_space = end < text.size() && space != std::string_view::npos && space > 0;
    lines.emplace_back(text.substr(0, at_space ? space : end));
    text.remove_prefix(at_space ? space + 1 : end);
  }
  if (!text.empty()) lines.back() += "…";
  return lines;
}

std::string draw_tile(const Tile& tile, const Outline& outline) {
  const std::string tint = tile.tint ? fmt::format("tint-{}", *tile.tint % 16) : "unlit";
  const bool filled = tile.tint && !tile.figure;
  std::string svg = fmt::format(R"svg(<g transform="translate({:.1f} {:.1f})">)svg", outline.x, outline.y);
  // Terrain is a rim round the cell, and a letter in its corner.
  const bool has_ground = !tile.ground.empty();
  if (has_ground)
    svg += fmt::format(R"(<use href="#{}" class="tint-{}"/>)", outline.name, tile.ground_tint % 16);
  if (has_ground)
    svg += fmt::format(R"svg(<use href="#{}" class="unlit" transform="scale(.86)"/>)svg", outline.name);
  svg += fmt::format(R"(<use href="#{}" class="{}"{}/>)", outline.name, filled ? tint : "unlit",
                     has_ground ? R"svg( transform="scale(.78)")svg" : "");
  // A note has the lower part of its cell.
  if (!tile.note.empty()) svg += R"svg(<g transform="translate(-3 -5) scale(.75)">)svg";
  std::string text = escape_markup(tile.text);
  if (tile.figure) {
    svg += fmt::format(R"svg(<use href="#figure-{}" class="figure {}" transform="scale(15)"/>)svg",
                       *tile.figure, tint);
    // The figure shows the shape, so only the tint needs a letter, as on the player page.
    svg += fmt::format(R"(<text class="on-figure" y="4">{}</text>)",
                       static_cast<char>('A' + tile.tint.value_or(0)));
  } else if (!text.empty()) {
    svg += fmt::format(R"(<text y="6" class="{} {}">{}</text>)", filled ? "dark" : "pale",
                       tile.text.size() > 1 ? "pair" : "one", text);
  }
  if (!tile.note.empty()) {
    const auto width = 8 + 9 * std::ranges::count_if(tile.note, starts_character);
    svg += fmt::format(
        R"svg(</g><g class="note" transform="translate({} 10)"><rect x="{}" y="-8" width="{}" height="16" rx="8"/><text y="4.7">{}</text></g>)svg",
        std::max<int>(18 - width / 2, 0), -width / 2, width, escape_markup(tile.note));
  }
  if (has_ground) {
    svg += fmt::format(
        R"svg(<g class="ground" transform="translate(12 -12)"><circle r="7" class="tint-{}"/><text y="3.6">{}</text></g>)svg",
        tile.ground_tint % 16, escape_markup(tile.ground));
  }
  return svg + "</g>";
}

// In each wired cell, a small map of the board that marks the cells which it changes.
std::string draw_wiring_maps(const Scene& scene) {
  const Board& board = scene.board;
  double left = HUGE_VAL, right = -HUGE_VAL, top = HUGE_VAL, bottom = -HUGE_VAL;
  for (int cell = 0; cell < board.size(); ++cell) {
    const Outline outline = outline_of(board, cell);
    left = std::min(left, outline.x), right = std::max(right, outline.x);
    top = std::min(top, outline.y), bottom = std::max(bottom, outline.y);
  }
  const double scale = 1.6 * kRadius / (std::max(right - left, bottom - top) + 2 * kRadius);
  std::string changed, unchanged;
  for (int cell = 0; cell < board.size(); ++cell) {
    const Outline home = outline_of(board, cell);
    const std::optional<std::vector<Cell>>& changes = scene.tiles[cell].wired_to;
    for (int other = 0; changes && other < board.size(); ++other) {
      const Outline outline = outline_of(board, other);
      (std::ranges::count(*changes, other) > 0 ? changed : unchanged) +=
          fmt::format("M{:.1f} {:.1f}h.01", home.x + scale * (outline.x - (left + right) / 2),
                      home.y + scale * (outline.y - (top + bottom) / 2));
    }
  }
  return fmt::format(
      R"(<g stroke-linecap="round" stroke-width="{:.1f}"><path stroke="#4a536b" d="{}"/><path stroke="#fff" d="{}"/></g>)",
      1.7 * kRadius * scale, unchanged, changed);
}

// From each wired cell, a line toward each cell that it changes: a stub for a neighbour, a dot for itself.
std::string draw_wiring_lines(const Scene& scene) {
  std::string lines, dots;
  for (int cell = 0; cell < scene.board.size(); ++cell) {
    if (!scene.tiles[cell].wired_to) continue;
    const Outline from = outline_of(scene.board, cell);
    for (const Cell other : *scene.tiles[cell].wired_to) {
      const Outline to = outline_of(scene.board, other);
      const double length = std::hypot(to.x - from.x, to.y - from.y);
      const bool is_near = length < 3 * kRadius;
      const double share = other == cell ? 0 : is_near ? 0.8 * kRadius / length : 1 - 0.5 * kRadius / length;
      const std::string end =
          fmt::format("{:.0f} {:.0f}", std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share));
      lines += fmt::format("M{:.0f} {:.0f}L{}", from.x, from.y, end);
      if (other == cell || !is_near) dots += "M" + end + "h.01";
    }
  }
  return fmt::format(
      R"(<g stroke="#f2b84b" stroke-linecap="round" fill="none"><path stroke-width="2.5" d="{}"/><path stroke-width="10" d="{}"/></g>)",
      lines, dots);
}

// Adds lines of text and boards to a panel, from the top down.
class Panel {
 public:
  void write(std::string_view text, std::string_view style, size_t width, size_t most_lines) {
    for (const std::string& line : wrap(text, width, most_lines)) {
      height_ += kLine;
      svg_ += fmt::format(R"(<text class="{}" x="{}" y="{}">{}</text>)", style, kPad, height_ - 3,
                          escape_markup(line));
    }
  }

  // A second picture of the board, where any cell is wired.
  void draw_wiring(const Scene& scene) {
    constexpr int kWidestMap = 6;
    if (std::ranges::none_of(scene.tiles, [](const Tile& tile) { return tile.wired_to.has_value(); })) return;
    const bool maps = std::max(scene.board.rows(), scene.board.columns()) <= kWidestMap;
    write("What each wired cell changes:", "small", kCharactersInLine, 1);
    draw({scene.board, std::vector<Tile>(scene.tiles.size())},
         maps ? draw_wiring_maps(scene) : draw_wiring_lines(scene));
  }

  void draw(const Scene& scene, std::string_view overlay = {}) {
    double left = HUGE_VAL, right = -HUGE_VAL, top = HUGE_VAL, bottom = -HUGE_VAL;
    std::string tiles;
    for (int cell = 0; cell < scene.board.size(); ++cell) {
      const Outline outline = outline_of(scene.board, cell);
      left = std::min(left, outline.x - outline.side);
      right = std::max(right, outline.x + outline.side);
      top = std::min(top, outline.y - outline.up);
      bottom = std::max(bottom, outline.y + outline.down);
      tiles += draw_tile(scene.tiles[cell], outline);
    }
    tiles += overlay;
    const double scale = std::min(kPicture / std::max(right - left, bottom - top), kLargestRadius / kRadius);
    svg_ +=
        fmt::format(R"svg(<g class="cells" transform="translate({:.1f} {:.1f}) scale({:.4f})">{}</g>)svg",
                    (kPanel - (left + right) * scale) / 2, height_ + kPad / 2.0 - top * scale, scale, tiles);
    height_ += kPad + static_cast<int>((bottom - top) * scale);
  }

  int height() const { return height_ + kPad; }
  const std::string& svg() const { return svg_; }

 private:
  std::string svg_;
  int height_ = kPad;
};

}  // namespace

void ContactSheet::end_row() {
  if (used_ > 0) top_ += tallest_ + kGap;
  used_ = tallest_ = 0;
}

void ContactSheet::add_heading(std::string_view text) {
  end_row();
  top_ += kHeading;
  body_ += fmt::format("<text class=\"heading\" x=\"{}\" y=\"{}\">{}</text>\n", kGap, top_ - kGap,
                       escape_markup(text));
}

void ContactSheet::add_level(std::string_view title, std::string_view facts, std::string_view id,
                             const Scene& level, const Scene* solution) {
  if (used_ == kPanelsInRow) end_row();
  const auto panel_of = [&](const Scene& scene, std::string_view heading, std::string_view line) {
    Panel panel;
    panel.write(heading, "title", kCharactersInLine * 3 / 4, 1);
    panel.write(line, "small", kCharactersInLine, 1);
    panel.draw(scene);
    if (&scene == &level || scene.caption != level.caption) {
      panel.write(scene.caption, "small", kCharactersInLine, kCaptionLines);
    }
    if (&scene == &level) panel.draw_wiring(scene);
    return panel;
  };
  const Panel first = panel_of(level, title, facts);
  const Panel second = solution == nullptr ? Panel() : panel_of(*solution, "Solution", solution->notes_title);
  const int height = std::max(first.height(), second.height());
  body_ += fmt::format(
      R"svg(<g class="level" transform="translate({} {})"><title>{} {}</title><rect class="panel" width="{}" height="{}" rx="10"/>{})svg",
      kGap + used_ * (kPanel + kGap), top_, escape_markup(title), escape_markup(id),
      panels_ * (kPanel + kGap) - kGap, height, first.svg());
  if (solution != nullptr)
    body_ += fmt::format(R"svg(<g transform="translate({})">{}</g>)svg", kPanel + kGap, second.svg());
  body_ += "</g>\n";
  used_ += panels_;
  tallest_ = std::max(tallest_, height);
}

std::string ContactSheet::finish(std::string_view title) {
  end_row();
  // The art's own <svg> element is left out, so that its styles and figures are plainly the sheet's.
  const std::string_view art = embedded::art_svg;
  const size_t first = art.find("<style>");
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">
<title>{2}</title>
{3}{4}<rect width="100%" height="100%" fill="#e9ecf3"/>
{5}</svg>
)",
                     kGap + kPanelsInRow * (kPanel + kGap), top_, escape_markup(title),
                     art.substr(first, art.rfind("</svg>") - first), kStyle, body_);
}

}  // namespace levelmill
