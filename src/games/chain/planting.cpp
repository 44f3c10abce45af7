#include "games/chain/planting.h"

#include <algorithm>
#include <climits>

#include "games/chain/solver.h"

namespace levelmill::chain {
namespace {

using Orbit = std::vector<uint8_t>;

constexpr uint64_t kStepsPerMove = 256;

// Draws orbits by a rook's walk, so that even a few pieces on a large board are in line with each other.
std::vector<const Orbit*> draw_orbits(const Recipe& recipe, const Form& form, Random& random) {
  std::vector<const Orbit*> unused;
  for (const Orbit& orbit : *form.orbits) unused.push_back(&orbit);
  if (form.pieces == recipe.cells) return unused;

  std::vector<const Orbit*> drawn;
  OrbitStock stock(*form.orbits);
  random.shuffle(unused);
  int at = recipe.start_cell.value_or(unused.front()->front());
  for (int wanted = form.pieces; wanted > 0;) {
    // The nearest: on the walk's cell, else in line with it, else anywhere.
    size_t best = 0;
    int best_cell = 0;
    int best_distance = INT_MAX;
    const size_t first = random.below(unused.size());
    const int good_enough = drawn.empty() ? 0 : 1;
    for (size_t i = 0; i < unused.size() && best_distance > good_enough; ++i) {
      const size_t index = (first + i) % unused.size();
      for (const int cell : *unused[index]) {
        const int distance = static_cast<int>(cell / recipe.columns != at / recipe.columns) +
                             static_cast<int>(cell % recipe.columns != at % recipe.columns);
        if (distance >= best_distance || !stock.can_fill_with(unused[index]->size(), wanted)) continue;
        best = index;
        best_cell = cell;
        best_distance = distance;
      }
    }
    drawn.push_back(unused[best]);
    stock.take(unused[best]->size());
    wanted -= static_cast<int>(unused[best]->size());
    at = best_cell;
    unused[best] = unused.back();
    unused.pop_back();
  }
  return drawn;
}

int pick(Pieces set, Random& random) {
  for (uint64_t skipped = random.below(std::popcount(set)); skipped > 0; --skipped) set = without_first(set);
  return first_of(set);
}

// A random order through pieces that all match. It turns a corner where it can, since three pieces in a row
// of one line are apt to be taken in another order too. A search finishes it where it gets stuck.
std::optional<Order> draw_path(const Graph& graph, Random& random, uint64_t& steps) {
  Order path{};
  const auto before = [&](int index) { return index == 0 ? kNoPiece : path[index - 1]; };
  Pieces left = graph.all();
  Pieces moves = graph.first_moves();
  Degrees degrees(graph, left);
  int depth = 0;
  for (; depth < graph.size; ++depth) {
    moves = heeding_dead_ends(moves, degrees.under_two() & left);
    if (moves == 0) break;
    const Pieces turns = depth < 2 ? 0 : moves & ~graph.links[path[depth - 2]];
    const int piece = pick(turns != 0 && random.below(8) != 0 ? turns : moves, random);
    path[depth] = static_cast<uint8_t>(piece);
    left ^= only(piece);
    degrees.lower(graph.links[piece]);
    moves = graph.moves(before(depth), piece, left);
  }
  steps += 4 * graph.size;
  if (left == 0) return path;

  Search& search = fresh_search(graph, kStepsPerMove * graph.size);
  while (depth > 0) {
    const int piece = path[--depth];
    const Found found =
        search.count_from(before(depth), piece, left, depth, {.orders = 1, .steps = kStepsPerMove});
    steps += found.steps + graph.size / 4;
    if (found.orders != 0) {
      std::copy(found.first.begin() + depth, found.first.end(), path.begin() + depth);
      return path;
    }
    left |= only(piece);
  }
  return std::nullopt;
}

// Gives each piece in turn a trait of the one before, and whichever other trait makes the fewest decoys.
void paint(Layout& layout, const Graph& lines, const Order& path, const PiecesByPiece& twins,
           std::array<int, 2> values, Random& random) {
  Pieces painted = 0;
  Piece before{.value = {static_cast<uint8_t>(random.below(values[kShape])),
                         static_cast<uint8_t>(random.below(values[kColour]))}};
  for (int step = 0; step < layout.size; ++step) {
    const int index = path[step];
    const Pieces painted_twins = twins[index] & painted;
    const Pieces others = lines.links[index] & painted & ~(step > 0 ? only(path[step - 1]) : 0);
    Piece& piece = layout.piece[index];
    uint64_t least = UINT64_MAX;
    uint64_t dice = random.next();
    for (const Trait changed : kTraits) {
      const Trait kept = other_trait(changed);
      std::array<uint64_t, kMaxValues> decoys{};
      uint64_t decoys_anyway = 0;
      for (const int other : Each{others}) {
        const auto& value = layout.piece[other].value;
        ++(value[kept] == before.value[kept] ? decoys_anyway : decoys[value[changed]]);
      }
      for (int to = 0; to < values[changed]; ++to) {
        auto value = before.value;
        value[changed] = static_cast<uint8_t>(to);
        if (painted_twins != 0 && value[kColour] != layout.piece[first_of(painted_twins)].value[kColour])
          continue;
        dice = dice * 0x9E3779B97F4A7C15 + 1;
        const uint64_t cost = (decoys_anyway + decoys[to]) << 32 | dice >> 32;
        if (cost >= least) continue;
        least = cost;
        piece.value = value;
      }
    }
    painted |= only(index);
    before = piece;
  }
}

}  // namespace

std::optional<Draft> plant(const Recipe& recipe, Random& random, uint64_t& steps) {
  PiecesByPiece twins{};
  Layout layout = recipe.lay_out(draw_orbits(recipe, random.pick(recipe.forms), random), twins);
  if (recipe.start_cell) layout.start = layout.piece_at(*recipe.start_cell);
  const Graph lines = graph_of(layout);
  steps += 2 * recipe.cells + 8 * layout.size;
  const std::optional<Order> path = draw_path(lines, random, steps);
  if (!path) return std::nullopt;
  if (!recipe.free_start) layout.start = (*path)[0];
  paint(layout, lines, *path, twins, recipe.values, random);
  return Draft(layout, *path, twins, recipe.values);
}

}  // namespace levelmill::chain
