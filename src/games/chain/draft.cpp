#include "games/chain/draft.h"

#include <algorithm>
#include <climits>

namespace levelmill::chain {
namespace {

constexpr int kDecoyCost = 2;  // before any blame
constexpr int kBlame = 1;

}  // namespace

Draft::Draft(const Layout& layout, const Order& path, const PiecesByPiece& twins, std::array<int, 2> values)
    : layout_(layout), graph_(graph_of(layout)), twins_(twins), values_(values) {
  for (int piece = 0; piece < layout.size; ++piece) {
    for (const Trait trait : kTraits) with_value_[trait][layout.piece[piece].value[trait]] |= only(piece);
  }
  replant(path);
}

void Draft::replant(const Order& path) {
  path_ = path;
  beside_[path[0]] = 0;
  for (int step = 1; step < layout_.size; ++step) {
    beside_[path[step - 1]] |= only(path[step]);
    beside_[path[step]] = only(path[step - 1]);
  }
}

void Draft::apply(const Repaint& repaint) {
  with_value_[repaint.trait][repaint.from] ^= repaint.group;
  with_value_[repaint.trait][repaint.to] ^= repaint.group;
  for (const int piece : Each{repaint.group}) layout_.piece[piece].value[repaint.trait] = repaint.to;
  for (int piece = 0; piece < layout_.size; ++piece) {
    graph_.links[piece] = in_line(piece) & (sharing(kShape, piece) | sharing(kColour, piece));
  }
}

Pieces Draft::group_of(int piece, Trait trait) const {
  Pieces group = only(piece);
  for (Pieces open = group; open != 0;) {
    const int member = first_of(open);
    const Pieces bound =
        (beside_[member] & ~sharing(other_trait(trait), member)) | (trait == kColour ? twins_[member] : 0);
    open = without_first(open) | (bound & ~group);
    group |= bound;
  }
  return group;
}

std::optional<Repaint> Draft::propose(Decoys wanted, Random& random) const {
  const uint64_t drawn = random.below(2 * layout_.size);
  const int piece = static_cast<int>(drawn / 2);
  const Trait trait = kTraits[drawn % 2];
  const Pieces group = group_of(piece, trait);
  Costs decoys{};
  for (const int member : Each{group}) {
    for (const int other : Each{in_line(member) & ~group & ~sharing(other_trait(trait), member)}) {
      ++decoys[layout_.piece[other].value[trait]];
    }
  }
  const uint8_t from = layout_.piece[piece].value[trait];
  std::array<uint8_t, kMaxValues> fitting{};
  size_t count = 0;
  for (int to = 0; to < values_[trait]; ++to) {
    const int added = decoys[to] - decoys[from];
    if (to != from && (wanted == Decoys::more ? added >= 0 : added <= 0))
      fitting[count++] = static_cast<uint8_t>(to);
  }
  if (count == 0) return std::nullopt;
  return Repaint{group, trait, from, fitting[random.below(count)]};
}

bool Draft::break_rival(const Order& rival, Random& random) {
  PiecesByPiece used{};  // the rival's decoys
  Pieces ends = 0;
  for (int step = 1; step < layout_.size; ++step) {
    const int a = rival[step - 1];
    const int b = rival[step];
    if (has(beside_[a], b)) continue;
    blame_[a][b] = blame_[b][a] = static_cast<uint8_t>(std::min(blame_[a][b] + kBlame, UINT8_MAX));
    used[a] |= only(b);
    used[b] |= only(a);
    ends |= only(a) | only(b);
  }

  Repaint best;
  int64_t least = INT64_MAX;
  uint64_t dice = random.next();
  for (const Trait trait : kTraits) {
    for (const int piece : Each{ends}) {
      if ((used[piece] & sharing(trait, piece)) == 0) continue;
      const Pieces group = group_of(piece, trait);
      if ((used[piece] & sharing(trait, piece) & ~group) == 0) continue;
      Costs costs{};
      for (const int member : Each{group}) {
        const Pieces linked_anyway = sharing(other_trait(trait), member);
        for (const int other : Each{in_line(member) & ~group & ~beside_[member]}) {
          const int blame = blame_[member][other];
          costs[layout_.piece[other].value[trait]] +=
              has(linked_anyway, other) ? blame : 2 * (kDecoyCost + blame);
        }
      }
      const uint8_t from = layout_.piece[piece].value[trait];
      for (int to = 0; to < values_[trait]; ++to) {
        dice = dice * 0x9E3779B97F4A7C15 + 1;
        const int64_t cost = int64_t{costs[to] - costs[from]} * 256 + static_cast<int64_t>(dice >> 56);
        if (to == from || cost >= least) continue;
        least = cost;
        best = {group, trait, from, static_cast<uint8_t>(to)};
      }
    }
  }
  if (best.group != 0) apply(best);
  return best.group != 0;
}

}  // namespace levelmill::chain
