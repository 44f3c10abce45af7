#include "games/cards/solver/sorted_step.h"

#include <bit>

namespace levelmill::cards {

SortedStep::SortedStep(const Bound& bound, size_t index)
    : bound_(bound),
      step_(bound.route().steps[index]),
      by_repeat_(step_.repeat),
      by_symbols_(bound.terms().symbol_count()) {
  for (int s = 0; s < bound.terms().symbol_count(); ++s) alone_[s] = bound.alone(index, s);
  for (size_t link = 0; link < step_.near_count; ++link) {
    uint32_t weight = 1;
    for (size_t older = index - step_.digits; older < step_.earlier[link]; ++older)
      weight *= bound.terms().symbol_count();
    by_digit_[link] = Divisor(weight);
  }
}

void SortedStep::expand(Bucket bucket, SymbolSet symbols, std::span<const Cutoff> cutoffs,
                        std::span<Sink> sinks) const {
  const Terms& terms = bound_.terms();
  const Scale scale = bound_.scale();
  const uint32_t base = terms.symbol_count();
  std::array<uint32_t, kMaxSymbols> last_kept;
  std::fill_n(last_kept.begin(), base, UINT32_MAX);
  for (const Piece& piece : bucket) {
    for (uint32_t i = 0; i < piece.count; ++i) {
      const auto head = std::bit_cast<Head>(piece.words[2 * i]);
      const uint64_t ways = piece.words[2 * i + 1];
      const uint32_t kept = by_repeat_.divide(head.window);
      std::array<const int32_t*, kMaxNeighbours> rows;
      for (size_t link = 0; link < step_.near_count; ++link) {
        const uint32_t above = by_digit_[link].divide(head.window);
        rows[link] = terms.pair[above - by_symbols_.divide(above) * base].data();
      }
      for (SymbolSet rest = symbols; rest != 0; rest &= rest - 1) {
        const int s = std::countr_zero(rest);
        int32_t score = head.score + alone_[s];
        for (size_t link = 0; link < step_.near_count; ++link) score += rows[link][s];
        if (!cutoffs[s].admits(kept, score, scale)) continue;
        Sink& sink = sinks[s];
        if (std::exchange(last_kept[s], kept) != kept) {
          ++sink.count;
        } else if (const int32_t held = std::bit_cast<Head>(sink.words[2 * sink.count - 2]).score;
                   score <= held) {
          if (score == held)
            sink.words[2 * sink.count - 1] = saturating_sum(sink.words[2 * sink.count - 1], ways);
          continue;
        }
        sink.words[2 * sink.count - 2] = std::bit_cast<uint64_t>(Head{kept + s * step_.stride, score});
        sink.words[2 * sink.count - 1] = ways;
        sink.parents[sink.count - 1] = piece.first + i;
      }
    }
  }
}

}  // namespace levelmill::cards
