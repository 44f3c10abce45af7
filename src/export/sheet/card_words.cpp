#include "export/sheet/card_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "export/sheet/illustration.h"

namespace levelmill::cards {
namespace {

using Phrases = std::vector<std::string>;

std::string signed_points(int32_t points) {
  return fmt::format("{}{}", points < 0 ? "−" : "+", std::abs(points));
}

// Each phrase begins with a word of ours or a sign, never with a user's name.
std::string as_sentences(Phrases phrases) {
  std::string text;
  for (std::string& phrase : phrases) {
    phrase[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(phrase[0])));
    text += ' ' + phrase + '.';
  }
  return text;
}

class Wording {
 public:
  explicit Wording(const Puzzle& puzzle) : puzzle_(puzzle), rules_(*puzzle.rules) {
    for (int kind = 0; kind < kMaxKinds; ++kind) {
      if (puzzle.hand[kind] > 0 || std::ranges::count(puzzle.fixed, kind) > 0) present_ |= kind_set(kind);
    }
  }

  Phrases paragraphs() {
    Phrases all{aim(), hand()};
    for (int kind = 0; kind < kMaxKinds; ++kind) {
      if (contains(present_, kind)) all.push_back(card(rules_.cards[kind]));
    }
    for (size_t i = 0; i < rules_.terrains.size(); ++i) {
      if (std::ranges::count(puzzle_.terrain, i + 1) > 0) all.push_back(terrain(rules_.terrains[i]));
    }
    if (const Phrases used = terms(); !used.empty()) all.push_back(as_sentences(used).substr(1));
    return all;
  }

 private:
  std::string aim() const {
    return fmt::format(
        "Place {}, for the highest score.{}", puzzle_.optional ? "any of the cards" : "as many cards as fit",
        puzzle_.budget ? fmt::format(" They may cost up to the budget of {}.", *puzzle_.budget) : "");
  }

  std::string hand() const {
    Phrases held;
    for (size_t kind = 0; kind < rules_.cards.size(); ++kind) {
      const Card& each = rules_.cards[kind];
      if (puzzle_.hand[kind] == 0) continue;
      held.push_back(fmt::format("{} {} ({}{})", puzzle_.hand[kind], each.name, each.letter,
                                 puzzle_.budget ? fmt::format(", cost {}", each.scoring.cost) : ""));
    }
    return "Hand: " + (held.empty() ? "empty" : joined(held)) + '.';
  }

  std::string area(AreaId id) const {
    const Area& places = rules_.area(id);
    if (places == king_area()) return "in the eight places around it";
    if (places.shape != Area::Shape::offsets) return area_in_words(places);
    return places.offsets.empty() ? "in no place" : "at " + offsets_in_words(places.offsets);
  }

  std::string subject(int kind, bool plural = false) {
    says_edge_ |= kind == kEdge;
    if (kind < kMaxKinds) return rules_.cards[kind].name + (plural ? " cards" : "");
    return std::string(kind == kEdge ? "edge" : "empty cell") + (plural ? "s" : "");
  }

  Phrases subjects(KindSet kinds, bool plural = false) {
    Phrases names;
    for (int kind = 0; kind < kSubjects; ++kind) {
      if (contains(kinds, kind)) names.push_back(subject(kind, plural));
    }
    return names;
  }

  // "+1 per girl", for those that occur.
  Phrases points_by_subject(const std::array<int32_t, kSubjects>& points, std::string_view link) {
    Phrases phrases;
    for (int kind = 0; kind < kSubjects; ++kind) {
      if (points[kind] != 0 && contains(present_, kind))
        phrases.push_back(fmt::format("{} {} {}", signed_points(points[kind]), link, subject(kind)));
    }
    return phrases;
  }

  bool countable(const Query& query) const { return (query.subjects & present_) != 0; }
  bool always_holds(const Condition& test) const { return !countable(test.count) && test.holds(0); }

  // "park or road in its row". A need that nothing in the level can meet still names what it lacks.
  std::string count(const Query& query, bool plural) {
    const Phrases names =
        subjects(countable(query) ? query.subjects & present_ : query.subjects, plural && !query.distinct);
    if (!query.distinct) return joined(names, " or ") + ' ' + area(query.area);
    return fmt::format("kind{} out of {} {}", plural ? "s" : "", joined(names, " and "), area(query.area));
  }

  std::string condition(const Condition& test) {
    const bool capped = test.at_most != Condition::kNoLimit;
    const std::string what = count(test.count, (capped ? test.at_most : test.at_least) > 1);
    if (test.at_most == 0) return "no " + what;
    if (!capped) return fmt::format("at least {} {}", test.at_least, what);
    if (test.at_least == test.at_most) return fmt::format("exactly {} {}", test.at_most, what);
    if (test.at_least == 0) return fmt::format("at most {} {}", test.at_most, what);
    return fmt::format("{} to {} {}", test.at_least, test.at_most, what);
  }

  // Nothing where it can never hold in this level.
  std::optional<std::string> premise(const When& when) {
    const auto never_holds = [&](const Condition& test) { return !countable(test.count) && !test.holds(0); };
    if (std::ranges::any_of(when.all, never_holds)) return std::nullopt;
    std::string text;
    for (const Condition& test : when.all) {
      if (!always_holds(test)) text += (text.empty() ? "with " : " and ") + condition(test);
    }
    return text.empty() ? "on this board" : text;
  }

  // In the order in which a score is worked out.
  Phrases score(const Scoring& scoring) {
    Phrases phrases;
    if (scoring.base != 0) phrases.push_back(signed_points(scoring.base) + " anywhere");
    Phrases likes = points_by_subject(scoring.likes, "per");
    if (scoring.likes_unhappy != 0)
      likes.push_back(signed_points(scoring.likes_unhappy) + " per unhappy card");
    says_unhappy_ |= scoring.likes_unhappy != 0;
    if (!likes.empty()) phrases.push_back("for what is " + area(scoring.neighbours) + ": " + joined(likes));
    for (const Each& each : scoring.each) {
      if (countable(each.count))
        phrases.push_back(signed_points(each.points) + " per " + count(each.count, false));
    }
    const std::string_view replacing = phrases.empty() ? "" : ", and those points do not count";
    std::string_view lead = phrases.empty() ? "" : "but ";
    Phrases additions;
    for (const When& when : scoring.whens) {
      const std::optional<std::string> given = premise(when);
      if (!given) continue;
      if (when.effect == Effect::replace) {
        phrases.push_back(fmt::format("{}{}, it scores {}{}", lead, *given,
                                      when.points == 0 ? "0" : signed_points(when.points), replacing));
        lead = "failing that, ";
      } else if (when.points != 0) {
        additions.push_back(*given + ": " + signed_points(when.points) + " more");
      }
    }
    phrases.insert(phrases.end(), additions.begin(), additions.end());
    return phrases.empty() ? Phrases{"no points of its own"} : phrases;
  }

  std::string card(const Card& described) {
    const Scoring& scoring = described.scoring;
    Phrases phrases = score(scoring);
    for (const Condition& need : scoring.needs) {
      if (!always_holds(need)) phrases.push_back("needs " + condition(need));
    }
    says_edge_ |= scoring.from_edge;
    if (scoring.connected == Connected::group) {
      phrases.push_back(
          fmt::format("all must be joined side to side{}", scoring.from_edge ? ", with one at an edge" : ""));
    } else if (scoring.connected == Connected::path) {
      phrases.push_back(fmt::format("all must make one path{}, side to side, which may run beside itself",
                                    scoring.from_edge ? " from an edge" : ""));
    }
    return fmt::format("{} ({}):{}", described.name, described.letter, as_sentences(phrases));
  }

  std::string terrain(const Terrain& described) {
    const Ground& ground = described.ground;
    const KindSet cards = present_ & (kind_set(kMaxKinds) - 1);
    Phrases phrases;
    if ((ground.allowed & cards) != cards) {
      const Phrases names = subjects(ground.allowed & cards);
      phrases.push_back(names.empty() ? "takes no card" : "takes only " + joined(names, " or "));
    }
    const Phrases added = points_by_subject(ground.add, "for");
    if (!added.empty()) phrases.push_back(joined(added));
    if (ground.times != 1)
      phrases.push_back(fmt::format("{}a card's score ×{}", added.empty() ? "" : "then ", ground.times));
    if (phrases.empty()) phrases.emplace_back("like plain ground");
    return fmt::format("Terrain {} ({}):{}", described.name, described.letter, as_sentences(phrases));
  }

  // What the marks mean, and the words that have been used.
  Phrases terms() const {
    const Board& board = puzzle_.board;
    int places = 0;
    for (int row = 0; row < board.rows(); ++row) places += board.row_length(row);
    Phrases phrases;
    if (puzzle_.free_cells() < board.size())
      phrases.emplace_back("a padlocked card is fixed, and scores too");
    if (says_edge_) {
      phrases.push_back(fmt::format("an edge is each place with no cell, past {}{}",
                                    board.wrap() == Wrap::none ? "the rim" : "a side with no arrows",
                                    places > board.size() ? " or in a hole" : ""));
    }
    if (says_unhappy_)
      phrases.emplace_back(
          "a card is unhappy when it scores below 0, leaving out its points for unhappy cards");
    return phrases;
  }

  const Puzzle& puzzle_;
  const Rules& rules_;
  KindSet present_ = kind_set(kEmpty) | kind_set(kEdge);
  bool says_edge_ = false;
  bool says_unhappy_ = false;
};

}  // namespace

std::vector<std::string> puzzle_in_words(const Puzzle& puzzle) { return Wording(puzzle).paragraphs(); }

}  // namespace levelmill::cards
