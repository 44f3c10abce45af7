#include "kernels/chain/symmetries.h"

#include <utility>

namespace levelmill::kernels::chain {

Packed::Packed(const Graph& graph) {
  unsigned used_rows = 0;
  unsigned used_columns = 0;
  for (const int piece : Each{graph.all()}) {
    used_rows |= 1U << graph.place[piece] / kMaxSide;
    used_columns |= 1U << graph.place[piece] % kMaxSide;
  }
  const auto rank = [](unsigned used, int line) {
    return static_cast<uint8_t>(std::popcount(used & ((1U << line) - 1)));
  };
  rows = std::popcount(used_rows);
  columns = std::popcount(used_columns);
  for (const int piece : Each{graph.all()}) {
    row[piece] = rank(used_rows, graph.place[piece] / kMaxSide);
    column[piece] = rank(used_columns, graph.place[piece] % kMaxSide);
  }
}

Symmetries::Symmetries(const Graph& graph) {
  const Packed packed(graph);
  std::array<std::array<Pieces, kMaxSide>, kMaxSide> at{};
  for (const int piece : Each{graph.all()}) at[packed.row[piece]][packed.column[piece]] = only(piece);

  // Bit 0 of a pose swaps rows and columns, bit 1 flips the rows and bit 2 the columns.
  for (int pose = 1; pose < 8; ++pose) {
    Map map((graph.size + 7) / 8);
    for (const int piece : Each{graph.all()}) {
      int row = (pose & 2) != 0 ? packed.rows - 1 - packed.row[piece] : packed.row[piece];
      int column = (pose & 4) != 0 ? packed.columns - 1 - packed.column[piece] : packed.column[piece];
      if ((pose & 1) != 0) std::swap(row, column);
      for (int byte = 0; byte < 256; ++byte)
        map[piece / 8][byte] |= has(byte, piece % 8) ? at[row][column] : 0;
    }
    bool keeps_links = image(map, graph.all()) == graph.all();
    for (const int piece : Each{graph.all()}) {
      keeps_links =
          keeps_links && image(map, graph.links[piece]) == graph.links[first_of(image(map, only(piece)))];
    }
    if (keeps_links) maps_.push_back(std::move(map));
  }
}

}  // namespace levelmill::kernels::chain
