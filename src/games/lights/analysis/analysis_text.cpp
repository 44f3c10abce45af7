#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "games/lights/analysis/analysis.h"
#include "games/lights/level.h"

namespace levelmill::lights {
namespace {

constexpr size_t kMostQuietShown = 8;
constexpr size_t kMostTricksShown = 4;
constexpr size_t kMostParRows = 50;
constexpr size_t kMostDigitsShown = 30;
constexpr int kLargestUncropped = 100;

std::string count_text(const Count& count) {
  const std::string digits = count.to_string();
  if (digits.size() <= kMostDigitsShown) return with_commas(digits);
  return fmt::format("about {}.{}e{}", digits.front(), digits.substr(1, 2), digits.size() - 1);
}

std::string presses_text(size_t presses) { return counted(presses, "press", "presses"); }

// The part of a scene within a cell of those in `shown`.
Scene cropped(const Scene& scene, const std::vector<Cell>& shown) {
  const Board& board = scene.board;
  const bool hex = board.grid() == Grid::hex;
  const auto row_of = [&](Cell cell) { return board.place(cell).row; };
  const auto x_of = [&](Cell cell) { return board.point(cell).x; };
  const int top = std::max(row_of(std::ranges::min(shown, {}, row_of)) - 1, 0);
  const int bottom = std::min(row_of(std::ranges::max(shown, {}, row_of)) + 1, board.rows() - 1);
  int left = x_of(std::ranges::min(shown, {}, x_of)) - (hex ? 2 : 1);
  int right = x_of(std::ranges::max(shown, {}, x_of)) + (hex ? 2 : 1);
  if (board.grid() == Grid::triangle && (top + left) % 2 != 0) --left;  // keeps which way each cell points
  if (hex && (right - left) % 2 != 0) ++right;                          // keeps the rows centred
  std::vector<std::string> rows;
  std::vector<Tile> tiles;
  for (int row = top; row <= bottom; ++row) {
    rows.emplace_back();
    for (int x = left; x <= right; ++x) {
      if (hex && (x + row) % 2 != 0) continue;
      const Cell cell = hex ? board.at(Point{3 * row, x}) : board.at(Place{row, x});
      rows.back() += cell == kNoCell ? kHole : '.';
      if (cell != kNoCell) tiles.push_back(scene.tiles[cell]);
    }
  }
  return {Board(board.grid(), Wrap::none, rows), std::move(tiles), scene.caption, scene.notes_title};
}

std::string shift_text(Grid grid, Point shift) {
  const int rows = grid == Grid::square ? shift.y : shift.y / 3;
  const double columns = std::abs(shift.x) / (grid == Grid::hex ? 2.0 : 1.0);
  std::string text = rows == 0 ? "" : fmt::format("{} down", rows);
  if (shift.x != 0)
    text +=
        fmt::format("{}{:g} to the {}", rows == 0 ? "" : " and ", columns, shift.x < 0 ? "left" : "right");
  return text;
}

class Writer {
 public:
  Writer(const Setting& setting, Colour colour)
      : setting_(setting), rules_(setting.frame().rules()), colour_(colour) {}

  std::string algebra(const Algebra& facts) const {
    std::string text = fmt::format("{}; {}.\nRank {}, nullity {}. ", counted(rules_.board.size(), "cell"),
                                   describe(rules_), facts.rank, facts.nullity);
    if (facts.bound_cells < rules_.board.size())
      text += fmt::format("The goal binds {}; the rest are left out. ", counted(facts.bound_cells, "cell"));
    text += facts.solvable_one_in == 1 ? "Every board"
                                       : fmt::format("One board in {}", count_text(facts.solvable_one_in));
    text += fmt::format(" can be solved: {} in all.\n", count_text(facts.solvable_boards));
    if (facts.nullity == 0) return text + "\nThere is no quiet pattern, so no board has two solutions.\n";

    const size_t shown = std::min(facts.quiet_patterns.size(), kMostQuietShown);
    text += fmt::format(
        "\nQuiet patterns, which change nothing that counts: {}, the empty one included. {}:\n",
        count_text(facts.quiet_count),
        shown == facts.quiet_patterns.size() ? "All are sums of these"
                                             : fmt::format("Here are {}; --json lists more", shown));
    for (const Digits& pattern : std::span(facts.quiet_patterns).first(shown)) {
      const Solution presses = listed(pattern);
      Scene scene = draw_cells(rules_, pattern, {}, &presses);
      for (Tile& tile : scene.tiles) tile.text = tile.note;
      scene.notes_title.clear();
      text += picture(std::move(scene), presses_text(presses.size()));
    }
    return text;
  }

  std::string highest(const HighestPar& par) const {
    std::string text = "\nThere are too many boards to count them by par.\n";
    if (!par.at_least) return text + fmt::format("None takes more than {}.\n", presses_text(par.at_most));
    text += par.at_least == par.at_most
                ? fmt::format("\nThe hardest take {}, such as:\n", presses_text(par.at_most))
                : fmt::format("None takes more than {}. The hardest found takes {}:\n",
                              presses_text(par.at_most), *par.at_least);
    return text + picture(draw_cells(rules_, par.hardest, setting_.monsters(), nullptr), "");
  }

  std::string distribution(const ParDistribution& distribution) const {
    const size_t pars = distribution.boards.size();
    std::string text = "\nBoards at each par:\n";
    const size_t width = count_text(std::ranges::max(distribution.boards)).size();
    for (size_t par = 0; par < pars; ++par) {
      const bool skipped = pars > kMostParRows && par >= kMostParRows / 2 && par < pars - kMostParRows / 2;
      if (!skipped)
        text += fmt::format("  {:>3}  {:>{}}\n", par, count_text(distribution.boards[par]), width);
      if (skipped && par == kMostParRows / 2) text += "  ...  --json lists them all\n";
    }
    text += fmt::format("\nThe hardest take {}, such as:\n", presses_text(pars - 1));
    for (const Digits& cells : distribution.hardest)
      text += picture(draw_cells(rules_, cells, setting_.monsters(), nullptr), "");
    return text;
  }

  std::string tricks(std::string_view title, std::span<const Trick> tricks) const {
    std::string text = fmt::format("\n{}:{}\n", title, tricks.empty() ? " none found." : "");
    for (const Trick& trick : tricks.first(std::min(tricks.size(), kMostTricksShown))) {
      Scene scene = draw_cells(rules_, trick.before, {}, &trick.presses);
      if (rules_.board.size() > kLargestUncropped) {
        std::vector<Cell> shown = listed(trick.before);
        shown.insert(shown.end(), trick.presses.begin(), trick.presses.end());
        scene = cropped(scene, shown);
      }
      std::string caption = presses_text(trick.presses.size());
      if (trick.shift != Point{})
        caption += fmt::format(": moves {}{}", shift_text(rules_.board.grid(), trick.shift),
                               trick.at_wall ? ", with a wall's help" : "");
      text += picture(std::move(scene), caption);
    }
    return text;
  }

 private:
  std::string picture(Scene scene, std::string caption) const {
    scene.caption = std::move(caption);
    return "\n" + draw_text(scene, colour_);
  }

  const Setting& setting_;
  const Rules& rules_;
  Colour colour_;
};

}  // namespace

std::string analysis_text(const Analysis& analysis, Colour colour) {
  const Writer writer(analysis.setting, colour);
  const Shapes& shapes = analysis.shapes;
  return writer.algebra(analysis.algebra) +
         (analysis.distribution ? writer.distribution(*analysis.distribution)
                                : writer.highest(*analysis.highest)) +
         writer.tricks("Gliders, which a few presses move whole", shapes.gliders) +
         writer.tricks("Shapes that a few presses destroy in the open", shapes.destroyed_alone) +
         writer.tricks("Shapes that a few presses destroy against a wall", shapes.destroyed_at_wall) +
         writer.tricks("Pairs that destroy each other", shapes.pairs);
}

}  // namespace levelmill::lights
