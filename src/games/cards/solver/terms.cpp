#include "games/cards/solver/terms.h"

#include <algorithm>

namespace levelmill::cards {
namespace {

void choose_symbols(Terms& terms) {
  const Problem& problem = terms.problem;
  for (size_t seat = 0; seat < problem.seats.size(); ++seat) {
    const Kind fixed = problem.seats[seat].fixed;
    terms.seats[seat].open = fixed == kFree || may_lose_unhappy_term(problem.scorings[fixed]);
    if (fixed != kFree && terms.seats[seat].open) ++terms.stock[fixed];
  }
  for (int index = 0; index < problem.kinds(); ++index) {
    const auto kind = static_cast<Kind>(index);
    terms.scarce.push_back(terms.stock[kind] > 0 && problem.stock[kind] < std::ssize(problem.free_seats));
    if (terms.stock[kind] == 0) continue;
    if (may_lose_unhappy_term(problem.scorings[kind])) {
      terms.symbols.insert(terms.symbols.end(), {{kind, Guess::kept}, {kind, Guess::replaced}});
    } else {
      terms.symbols.push_back({kind});
    }
  }
}

// Fills each seat's `allowed`, `ceiling` and `start`, exactly where there is a builder.
void find_ceilings(Terms& terms, Watchers::Builder* builder) {
  const Problem& problem = terms.problem;
  for (size_t index = 0; index < problem.seats.size(); ++index) {
    const Seat& seat = problem.seats[index];
    SeatTerms& own = terms.seats[index];
    const int unseen = static_cast<int>(
        std::ranges::count_if(seat.neighbours(), [&](uint8_t other) { return terms.seats[other].open; }));
    own.allowed = 0;
    for (int owner = 0; owner < (own.open ? terms.symbol_count() : 1); ++owner) {
      const Symbol symbol = own.open ? terms.symbols[owner] : Symbol{seat.fixed};
      if (seat.fixed == kFree ? problem.stock[symbol.kind] == 0 : symbol.kind != seat.fixed) continue;
      const Seen seen = terms.shares.seen_at_start(symbol.kind, seat);
      const Watchers::Start start =
          builder != nullptr ? builder->add(symbol, owner, seen, unseen)
                             : Watchers::Start{0, terms.shares.rough_ceiling(symbol.kind, seen, unseen)};
      if (!start.ceiling) continue;
      own.allowed |= SymbolSet{1} << owner;
      own.ceiling[owner] = *start.ceiling;
      own.start[owner] = start.state;
    }
  }
}

void sum_ceilings(Terms& terms) {
  terms.constant = 0;
  for (size_t index = 0; index < terms.seats.size(); ++index) {
    SeatTerms& own = terms.seats[index];
    if (!own.open) {
      terms.constant += own.ceiling[0];
      continue;
    }
    own.alone = own.ceiling;
    for (const uint8_t other : terms.problem.seats[index].neighbours()) {
      if (terms.seats[other].open) continue;
      for (int s = 0; s < terms.symbol_count(); ++s) {
        own.alone[s] += terms.shares.linear(terms.problem.seats[other].fixed, terms.symbols[s]);
      }
    }
  }
}

}  // namespace

Terms::Terms(const Problem& source)
    : problem(source), shares(source), stock(source.stock), seats(source.seats.size()) {
  choose_symbols(*this);
  pair.resize(symbols.size());
  for (int a = 0; a < symbol_count(); ++a) {
    for (int b = 0; b < symbol_count(); ++b) {
      pair[a][b] = shares.linear(symbols[a].kind, symbols[b]) + shares.linear(symbols[b].kind, symbols[a]);
    }
  }
  find_ceilings(*this, nullptr);
  sum_ceilings(*this);
}

void Terms::watch(Budget& budget) {
  if (watchers) return;
  Watchers::Builder builder(shares, symbols, budget);
  find_ceilings(*this, &builder);
  watchers = std::move(builder).finish();
  if (!watchers) find_ceilings(*this, nullptr);
  sum_ceilings(*this);
}

}  // namespace levelmill::cards
