#include "export/sheet/board_svg.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/text.h"
#include "export/markup.h"

namespace levelmill {
namespace embedded {
extern const std::string_view art_svg;
}  // namespace embedded
namespace {

constexpr double kSeam = 12;    // the room for a wrap's arrows, on each side
constexpr int kWidestMap = 10;  // in cells

constexpr std::string_view kBoardStyle = R"(<style>
.sheet .cells{color:#12151f;stroke-linejoin:round} .sheet .cells .unlit,.sheet .cells .deep{color:#fff}
.sheet .cells text{font-size:22px;font-weight:700;text-anchor:middle;fill:currentColor}
.sheet .cells .base,.sheet .cells .figure,.sheet .ground circle{stroke:#12151f;stroke-width:1}
.sheet .cells .figure{stroke-width:.07} .sheet .cells .blank{fill:none;stroke:#98a0b3}
.sheet .cells .paper{fill:#fff;stroke:#98a0b3} .sheet .unlit .base{fill:#2b3349}
.sheet .ring{fill:none;stroke:#12151f;stroke-width:3.6} .sheet .unlit .ring{stroke:#ffc247}
.sheet .cells .ground text{font-size:11px;fill:#12151f}
.sheet .note rect{fill:#fff;stroke:#12151f;stroke-width:2} .sheet .cells .note text{font-size:15px;fill:#12151f}
.sheet .note path{stroke:#12151f;stroke-width:3;stroke-linecap:round}
.sheet .disc circle{fill:#12151f;stroke:#fff} .sheet .cells .disc text{font-size:15px;fill:#fff}
.sheet .trail{fill:none;stroke:#3b62c4;stroke-width:2} .sheet .seam{stroke:#12151f}
</style>
<defs>
<path id="cell-square" d="M-14-20H14Q20-20 20-14V14Q20 20 14 20H-14Q-20 20-20 14V-14Q-20-20-14-20Z"/>
<path id="cell-hex" d="M0-23.1 20-11.5V11.5L0 23.1-20 11.5V-11.5Z"/>
<path id="cell-up" d="M0-40 34.6 20H-34.6Z"/>
<path id="cell-down" d="M0 40 34.6-20H-34.6Z"/>
</defs>
)";

struct CellOutline {
  std::string_view name;
  double x, y;            // its centre
  double side, up, down;  // how far it reaches
};

CellOutline outline_of(const Board& board, int cell) {
  constexpr double kOne = kCellRadius;
  constexpr double kRoot3 = std::numbers::sqrt3 * kOne;
  const auto [y, x] = board.point(cell);
  if (board.grid() == Grid::square) return {"square", 2 * kOne * x, 2 * kOne * y, kOne, kOne, kOne};
  if (board.grid() == Grid::hex)
    return {"hex", kOne * x, kRoot3 * y / 3, kOne, kRoot3 * 2 / 3, kRoot3 * 2 / 3};
  if (y % 3 == 2) return {"up", kRoot3 * x, kOne * y, kRoot3, 2 * kOne, kOne};
  return {"down", kRoot3 * x, kOne * y, kRoot3, kOne, 2 * kOne};
}

std::string cell_shape(const CellOutline& outline, std::string_view style, double scale) {
  return fmt::format(R"svg(<use href="#cell-{}" class="{}" transform="scale({})"/>)svg", outline.name, style,
                     scale);
}

std::string art_mark(std::string_view name, std::string_view transform = "scale(20)") {
  return fmt::format(R"(<use href="#mark-{}" transform="{}"/>)", name, transform);
}

std::string digit_disc(std::string_view digit, int x) {
  return fmt::format(
      R"svg(<g class="disc" transform="translate({} 9)"><circle r="9"/><text y="5.4">{}</text></g>)svg", x,
      digit);
}

// A white pill with the note, or with a cross for a plain press. It is large where it has the cell to itself.
std::string draw_note(const Face& face, bool shares_cell) {
  const double width = std::max(18.0, 7 + 10.5 * static_cast<double>(columns_of(face.note)));
  const double size = shares_cell ? (face.pressed ? 1 : 0.85) : 1.55;
  const std::string content = face.note.empty()
                                  ? R"(<path d="M-3.6-3.6 3.6 3.6M3.6-3.6-3.6 3.6"/>)"
                                  : fmt::format(R"(<text y="5.4">{}</text>)", escape_markup(face.note));
  return fmt::format(
      R"svg(<g class="note" transform="translate({} {}) scale({:.3g})"><rect x="{}" y="-9" width="{}" height="18" rx="9"/>{}</g>)svg",
      face.monster && !face.text.empty() ? 9 : 0, shares_cell ? 11 : 0, std::min(size, 36 / width),
      -width / 2, width, content);
}

// The figure and the letter or digit, which make room for what shares the cell.
std::string draw_content(const Face& face) {
  std::string svg;
  if (face.figure) {
    svg += fmt::format(R"svg(<use href="#figure-{}" class="figure tint-{}" transform="scale(16)"/>)svg",
                       *face.figure, face.tint.value_or(0));
  }
  if (face.monster) svg += art_mark("monster", "scale(24)");
  if (!face.text.empty() && !face.monster) {
    svg += fmt::format(R"(<text y="8"{}>{}</text>)", face.figure ? R"svg( transform="scale(.62)")svg" : "",
                       escape_markup(face.text));
  }
  if (svg.empty()) return svg;
  if (face.locked && !face.monster) svg = R"svg(<g transform="translate(3 1) scale(.9)">)svg" + svg + "</g>";
  if (!face.note.empty() || face.pressed)
    return R"svg(<g transform="translate(0 -6.5) scale(.8)">)svg" + svg + "</g>";
  if (!face.goal.empty()) return R"svg(<g transform="translate(-4 -4) scale(.8)">)svg" + svg + "</g>";
  return svg;
}

std::string draw_face(const Face& face, const CellOutline& outline) {
  const bool filled = face.tint && !face.figure;
  const bool has_terrain = !face.terrain.empty();
  const std::string_view shade = face.dark                             ? R"( class="unlit")"
                                 : filled && *face.tint >= kLightTints ? R"( class="deep")"
                                                                       : "";
  std::string svg =
      fmt::format(R"svg(<g{} transform="translate({:.1f} {:.1f})">)svg", shade, outline.x, outline.y);
  // Terrain is a rim round the cell, and a letter in its corner.
  if (has_terrain) svg += cell_shape(outline, fmt::format("base tint-{}", face.terrain_tint), 0.95);
  const std::string style = filled        ? fmt::format("base tint-{}", *face.tint)
                            : face.dark   ? "base"
                            : has_terrain ? "paper"
                                          : "blank";
  svg += cell_shape(outline, style, has_terrain ? 0.76 : 0.93);
  if (face.ringed) svg += cell_shape(outline, "ring", face.figure ? 0.95 : 0.74);
  if (face.lamp) svg += art_mark("lamp");
  const std::string content = draw_content(face);
  svg += content;
  if (face.monster && !face.text.empty()) svg += digit_disc(face.text, -9);
  if (!face.goal.empty()) svg += digit_disc(face.goal, 9);
  if (face.pressed || !face.note.empty()) svg += draw_note(face, !content.empty() || face.free || face.wired);
  if (face.locked) svg += art_mark("locked", "scale(24) translate(.18 .13)");
  if (face.wired) svg += art_mark("wired", "scale(26) translate(.2 -.2)");
  if (face.free) svg += R"svg(<text transform="translate(11 -4) scale(.7)">?</text>)svg";
  if (has_terrain) {
    svg += fmt::format(
        R"svg(<g class="ground" transform="translate(12.5 -12.5)"><circle r="7" class="tint-{}"/><text y="4">{}</text></g>)svg",
        face.terrain_tint, escape_markup(face.terrain));
  }
  return svg + "</g>";
}

// An arrow off each end of each row or column that wraps. Only squares do.
std::string draw_seams(const Board& board) {
  constexpr double kOut = kCellRadius + kSeam / 2;
  constexpr double kPitch = 2 * kCellRadius;
  std::string svg;
  const auto arrow = [&](double x, double y, int turn) {
    svg += fmt::format(
        R"svg(<use href="#mark-seam" class="seam" transform="translate({} {}) rotate({}) scale(26)"/>)svg", x,
        y, turn);
  };
  for (int row = 0; board.wraps_x() && row < board.rows(); ++row) {
    arrow(-kOut, kPitch * row, 180);
    arrow(kPitch * (board.columns() - 1) + kOut, kPitch * row, 0);
  }
  for (int column = 0; board.wraps_y() && column < board.columns(); ++column) {
    arrow(kPitch * column, -kOut, 270);
    arrow(kPitch * column, kPitch * (board.rows() - 1) + kOut, 90);
  }
  return svg;
}

// A move that passes over cells bends to its left, so that it shows beside their pieces.
std::string draw_trail(const Board& board, const std::vector<Cell>& trail) {
  if (trail.empty()) return "";
  CellOutline from = outline_of(board, trail.front());
  std::string path = fmt::format("M{} {}", from.x, from.y);
  for (size_t step = 1; step < trail.size(); ++step) {
    const CellOutline to = outline_of(board, trail[step]);
    const double length = std::hypot(to.x - from.x, to.y - from.y);
    const double bend = length < 3 * kCellRadius ? 0 : 1.8 * kCellRadius / length;
    path += fmt::format("Q{:.0f} {:.0f} {} {}", (from.x + to.x) / 2 + bend * (to.y - from.y),
                        (from.y + to.y) / 2 - bend * (to.x - from.x), to.x, to.y);
    from = to;
  }
  return fmt::format(R"(<path class="trail" d="{}"/>)", path);
}

int longer_side(const Board& board) { return std::max(board.rows(), board.columns()); }

// In each wired cell, a small map of the board that marks the cells which it changes.
std::string draw_wiring_maps(const Board& board, const WiringMap& wiring) {
  const Extent extent = extent_of(board);
  const double scale = 1.6 * kCellRadius / std::max(extent.width, extent.height);
  std::string changed, unchanged;
  for (int cell = 0; cell < board.size(); ++cell) {
    const CellOutline home = outline_of(board, cell);
    for (int other = 0; wiring[cell] && other < board.size(); ++other) {
      const CellOutline outline = outline_of(board, other);
      (std::ranges::count(*wiring[cell], other) > 0 ? changed : unchanged) +=
          fmt::format("M{:.1f} {:.1f}h.01", home.x + scale * (outline.x - extent.left - extent.width / 2),
                      home.y + scale * (outline.y - extent.top - extent.height / 2));
    }
  }
  return fmt::format(
      R"(<g stroke-linecap="round" stroke-width="{:.1f}"><path stroke="#d5d9e3" d="{}"/><path stroke="#12151f" d="{}"/></g>)",
      1.7 * kCellRadius * scale, unchanged, changed);
}

// From each wired cell, a line toward each cell that it changes: a stub for a neighbour, a dot for itself.
std::string draw_wiring_lines(const Board& board, const WiringMap& wiring) {
  std::string lines, dots;
  for (int cell = 0; cell < board.size(); ++cell) {
    if (!wiring[cell]) continue;
    const CellOutline from = outline_of(board, cell);
    for (const Cell other : *wiring[cell]) {
      const CellOutline to = outline_of(board, other);
      const double length = std::hypot(to.x - from.x, to.y - from.y);
      const bool is_near = length < 3 * kCellRadius;
      const double share = other == cell ? 0
                           : is_near     ? 0.8 * kCellRadius / length
                                         : 1 - 0.5 * kCellRadius / length;
      const std::string end =
          fmt::format("{:.0f} {:.0f}", std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share));
      lines += fmt::format("M{:.0f} {:.0f}L{}", from.x, from.y, end);
      if (other == cell || !is_near) dots += "M" + end + "h.01";
    }
  }
  return fmt::format(
      R"(<g stroke="#12151f" stroke-linecap="round" fill="none"><path stroke-width="2.5" d="{}"/><path stroke-width="10" d="{}"/></g>)",
      lines, dots);
}

}  // namespace

Extent extent_of(const Board& board) {
  double left = HUGE_VAL, right = -HUGE_VAL, top = HUGE_VAL, bottom = -HUGE_VAL;
  for (int cell = 0; cell < board.size(); ++cell) {
    const CellOutline outline = outline_of(board, cell);
    left = std::min(left, outline.x - outline.side), right = std::max(right, outline.x + outline.side);
    top = std::min(top, outline.y - outline.up), bottom = std::max(bottom, outline.y + outline.down);
  }
  if (board.wrap() != Wrap::none) {
    // Rows and columns of holes count, and have their arrows.
    const double across = board.wraps_x() ? kSeam : 0, down = board.wraps_y() ? kSeam : 0;
    left = -kCellRadius - across, right = (2 * board.columns() - 1) * kCellRadius + across;
    top = -kCellRadius - down, bottom = (2 * board.rows() - 1) * kCellRadius + down;
  }
  return {left, top, right - left, bottom - top};
}

std::string draw_diagram(const Board& board, const Diagram& diagram, std::string_view transform) {
  std::string svg;
  if (const std::string under = draw_seams(board) + draw_trail(board, diagram.trail); !under.empty())
    svg = fmt::format(R"(<g transform="{}">{}</g>)", transform, under);
  svg += fmt::format(R"(<g class="cells" transform="{}">)", transform);
  for (int cell = 0; cell < board.size(); ++cell)
    svg += draw_face(diagram.faces[cell], outline_of(board, cell));
  return svg + "</g>";
}

std::string draw_wiring(const Board& board, const WiringMap& wiring, std::string_view transform) {
  return fmt::format(
      R"({}<g class="wiring" transform="{}">{}</g>)",
      draw_diagram(board, {.faces = std::vector<Face>(wiring.size())}, transform), transform,
      longer_side(board) <= kWidestMap ? draw_wiring_maps(board, wiring) : draw_wiring_lines(board, wiring));
}

double legible_radius(const Illustration& illustration) {
  constexpr double kLeast = 11;
  constexpr double kLeastWithTrail = 17;
  if (illustration.solution && !illustration.solution->trail.empty()) return kLeastWithTrail;
  const int side = longer_side(illustration.board);
  return illustration.wiring.empty() || side > kWidestMap ? kLeast : std::max(kLeast, 3.0 * side);
}

std::string board_definitions() {
  // The art's own <svg> element is left out, so that its styles and figures are plainly the sheet's.
  const std::string_view art = embedded::art_svg;
  const size_t first = art.find("<style>");
  return std::string(art.substr(first, art.rfind("</svg>") - first)).append(kBoardStyle);
}

}  // namespace levelmill
