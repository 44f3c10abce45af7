#include "curate/likeness.h"

#include <algorithm>
#include <climits>

#include "board/motion.h"

namespace levelmill {
namespace {

std::vector<Pattern::Symbol> tile_symbols(const Scene& scene) {
  std::vector<Pattern::Symbol> symbols;
  symbols.reserve(scene.tiles.size());
  for (const Tile& tile : scene.tiles) {
    const Digest digest = Hasher().add(tile.text).add(tile.tint.value_or(-1)).digest();
    symbols.push_back({static_cast<uint32_t>(digest.low), !tile.tint});
  }
  return symbols;
}

// A solution either changes the tiles, as a layout does, or is written in their notes.
std::vector<Pattern::Symbol> solution_symbols(const Scene& start, const Scene& solved) {
  if (!std::ranges::equal(start.tiles, solved.tiles, {}, &Tile::text, &Tile::text))
    return tile_symbols(solved);
  std::vector<Pattern::Symbol> symbols;
  symbols.reserve(solved.tiles.size());
  for (const Tile& tile : solved.tiles) {
    symbols.push_back({static_cast<uint32_t>(digest_of(tile.note).low), tile.note.empty()});
  }
  return symbols;
}

}  // namespace

Pattern::Pattern(const Board& board, const std::vector<Symbol>& symbols) : grid_(board.grid()) {
  for (const Motion motion : motions(grid_)) {
    std::vector<Mark>& marks = poses_.emplace_back();
    marks.reserve(symbols.size());
    Point corner{INT_MAX, INT_MAX};
    for (int cell = 0; cell < board.size(); ++cell) {
      const Point point = motion.apply(grid_, board.point(cell));
      corner = {std::min(corner.y, point.y), std::min(corner.x, point.x)};
      marks.push_back({point, symbols[cell]});
    }
    for (Mark& mark : marks) mark.point = mark.point - corner;
    std::ranges::sort(marks, {}, &Mark::point);
  }
}

bool Pattern::is_near(const Pattern& other) const {
  if (grid_ != other.grid_) return false;
  const std::vector<Mark>& theirs = other.poses_.front();
  const size_t most = std::max<size_t>(theirs.size() / 6, 1);
  return std::ranges::any_of(poses_, [&](const std::vector<Mark>& ours) {
    size_t differing = 0;
    size_t shared = 0;  // alike, and not blank
    auto a = ours.begin();
    auto b = theirs.begin();
    for (; a != ours.end() && b != theirs.end() && differing <= most;) {
      if (a->point != b->point) {
        ++differing;
        ++(a->point < b->point ? a : b);
        continue;
      }
      differing += a->symbol.code != b->symbol.code ? 1 : 0;
      shared += a->symbol.code == b->symbol.code && !a->symbol.blank ? 1 : 0;
      ++a;
      ++b;
    }
    differing += (ours.end() - a) + (theirs.end() - b);
    return shared > 0 && differing <= std::min(most, (differing + shared + 2) / 4);
  });
}

Digest Pattern::digest() const {
  Digest least{UINT64_MAX, UINT64_MAX};
  for (const std::vector<Mark>& marks : poses_) {
    Hasher hasher;
    hasher.add(static_cast<int64_t>(grid_));
    for (const Mark& mark : marks) hasher.add(mark.point.y).add(mark.point.x).add(mark.symbol.code);
    least = std::min(least, hasher.digest());
  }
  return least;
}

Likeness::Likeness(const Scene& start, const Scene& solved)
    : board(start.board, tile_symbols(start)), solution(solved.board, solution_symbols(start, solved)) {}

}  // namespace levelmill
