#include "board/scene.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "base/text.h"

namespace levelmill {
namespace {

// xterm's 256 colours, chosen to read on a dark or a light background.
constexpr int kTints[] = {214, 39, 35, 205, 160, 99, 44, 142, 130, 245, 27, 70, 168, 202, 30, 133};
constexpr size_t kGap = 4;
constexpr size_t kWidestPair = 100;

struct Line {
  std::string text;
  size_t columns = 0;

  void pad_to(size_t column) {
    if (column > columns) text.append(column - columns, ' ');
    columns = std::max(columns, column);
  }
};

// The board with one text a cell, right-aligned in its place.
std::vector<Line> draw_panel(const Scene& scene, std::string Tile::* part, Colour colour) {
  const Board& board = scene.board;
  size_t width = 1;
  for (const Tile& tile : scene.tiles) width = std::max(width, columns_of(tile.*part));
  // Hex rows shift by half a cell, so their pitch is even.
  const size_t pitch = board.grid() == Grid::hex ? (width + 2) / 2 * 2 : width + 1;
  std::vector<Line> lines(board.rows());
  for (int cell = 0; cell < board.size(); ++cell) {
    const Place place = board.place(cell);
    const Tile& tile = scene.tiles[cell];
    const std::string text = (tile.*part).empty() ? "·" : tile.*part;
    const size_t indent = (board.columns() - board.row_length(place.row)) * pitch / 2;
    Line& line = lines[place.row];
    line.pad_to(2 + indent + place.column * pitch + width - columns_of(text));
    std::optional<int> tint;
    if (colour == Colour::on && part == &Tile::text) tint = tile.tint;
    if (colour == Colour::on && part == &Tile::ground && !tile.ground.empty()) tint = tile.ground_tint;
    line.text +=
        tint ? fmt::format("\x1b[1;38;5;{}m{}\x1b[0m", kTints[*tint % std::size(kTints)], text) : text;
    line.columns += columns_of(text);
  }
  return lines;
}

// Puts a panel and its title beside the others, or below them where that would be too wide.
void add_panel(std::vector<Line>& lines, std::vector<Line> panel, const std::string& title) {
  panel.insert(panel.begin(), Line{"  " + title + ":", columns_of(title) + 3});
  const size_t left = std::ranges::max(lines, {}, &Line::columns).columns + kGap;
  const size_t width = std::ranges::max(panel | std::views::drop(1), {}, &Line::columns).columns;
  if (lines.size() > panel.size() || left + width > kWidestPair) {
    lines.insert(lines.end(), panel.begin(), panel.end());
    return;
  }
  if (lines.size() < panel.size()) lines.insert(lines.begin(), Line{});
  for (size_t row = 0; row < lines.size(); ++row) {
    if (!panel[row].text.empty()) lines[row].pad_to(left);
    lines[row].text += panel[row].text;
    lines[row].columns += panel[row].columns;
  }
}

std::string list_wiring(const Scene& scene) {
  constexpr size_t kMostWires = 64;
  constexpr size_t kMostCells = 16;  // of one wire
  const auto name = [&](size_t cell) {
    const Place place = scene.board.place(static_cast<int>(cell));
    return fmt::format("[{}, {}]", place.row, place.column);
  };
  std::string text;
  size_t wires = 0;
  for (size_t cell = 0; cell < scene.tiles.size(); ++cell) {
    const std::optional<std::vector<Cell>>& changes = scene.tiles[cell].wired_to;
    if (!changes || ++wires > kMostWires) continue;
    text += fmt::format("  {} changes{}", name(cell), changes->empty() ? " nothing" : "");
    for (const Cell other : *changes | std::views::take(kMostCells)) text += " " + name(other);
    text += changes->size() > kMostCells ? fmt::format(" and {} more\n", changes->size() - kMostCells) : "\n";
  }
  return wires > kMostWires ? text + fmt::format("  and so on for {} more\n", wires - kMostWires) : text;
}

}  // namespace

std::string draw_text(const Scene& scene, Colour colour) {
  std::vector<Line> lines = draw_panel(scene, &Tile::text, colour);
  if (std::ranges::any_of(scene.tiles, [](const Tile& tile) { return !tile.ground.empty(); }))
    add_panel(lines, draw_panel(scene, &Tile::ground, colour), "terrain");
  if (!scene.notes_title.empty()) add_panel(lines, draw_panel(scene, &Tile::note, colour), scene.notes_title);
  std::string text = scene.caption.empty() ? "" : "  " + scene.caption + "\n";
  for (const Line& line : lines) text += line.text + "\n";
  return text + list_wiring(scene);
}

}  // namespace levelmill
