#include "levels/correction.h"

#include <algorithm>
#include <cctype>

#include "base/text.h"
#include "levels/level_files.h"
#include "levels/verdict.h"

namespace levelmill {
namespace {

// Only where there is both a claim and a proof.
template <class Result>
void correct(std::optional<Result>& claim, const std::optional<Result>& truth) {
  if (claim && truth) claim = truth;
}

void correct_unsolvable(Record& record) {
  Answer& claims = record.answer;
  MedalScores& medals = record.medals;
  if (claims.score || claims.solution || claims.best_found || claims.solutions || claims.solutions_at_least ||
      claims.histogram || medals.pass || medals.good || medals.perfect)
    claims.solvable = false;
  claims.score.reset();
  claims.solution.reset();
  claims.best_found.reset();
  medals = {};
}

void correct_scores(Record& record, int64_t best) {
  Answer& claims = record.answer;
  if (claims.score) claims.score = best;
  if (claims.score_bound && is_better(*record.game, best, *claims.score_bound)) claims.score_bound = best;
  if (claims.best_found && is_better(*record.game, *claims.best_found, best)) claims.best_found = best;
  MedalScores& medals = record.medals;
  if (medals.perfect) medals.perfect = best;
  if (medals.good) medals.good = std::min(*medals.good, best);
  if (medals.pass) medals.pass = std::min(*medals.pass, medals.good.value_or(best));
}

void correct_solution(Record& record, const Answer& truth) {
  Answer& claims = record.answer;
  const bool must_be_best = record.game->objective != Objective::none && !claims_only_best_found(claims);
  const Replay replay = record.level->replay(*claims.solution);
  if (must_be_best ? truth.score && (!replay.fault.empty() || replay.score != truth.score)
                   : !replay.fault.empty())
    correct(claims.solution, truth.solution);
  if (const Replay now = record.level->replay(*claims.solution); claims.best_found && now.fault.empty())
    claims.best_found = now.score;
}

// The key as the table spells it.
std::string spelling_of(const Value& table, std::string_view key) {
  if (const auto* entries = table.as<Value::Table>()) {
    for (const auto& entry : *entries) {
      if (same_name(entry.first, key)) return entry.first;
    }
  }
  return std::string(key);
}

Value count_like(const Value& old, const Count& count) {
  const bool as_number = old.as<std::string>() == nullptr && count.bits() <= 53;
  return as_number ? Value(count.saturated()) : Value(count.to_string());
}

// The rows of a picture, without their spaces. None where it is no picture.
std::vector<std::string> bare_rows(const Value& picture) {
  std::vector<std::string> rows;
  for (const Field& item : Field(picture, "").one_or_many()) {
    if (!item.is<std::string>()) return {};
    rows.emplace_back();
    for (const unsigned char c : item.text()) {
      if (c == '\n') rows.emplace_back();
      if (std::isspace(c) == 0) rows.back() += static_cast<char>(c);
    }
  }
  std::erase(rows, "");
  return rows;
}

// A picture keeps the lines and spaces of the old one, where the two have the same shape.
Value solution_like(const Value& old, const Value& solution) {
  const std::vector<std::string> rows = bare_rows(solution);
  const auto length = [](const std::string& row) { return row.size(); };
  if (rows.empty() || !std::ranges::equal(rows, bare_rows(old), {}, length, length)) return solution;
  std::string symbols;
  for (const std::string& row : rows) symbols += row;
  auto next = symbols.begin();
  Value::List texts;
  for (const Field& item : Field(old, "").one_or_many()) {
    std::string text = item.text();
    for (char& c : text) {
      if (std::isspace(static_cast<unsigned char>(c)) == 0) c = *next++;
    }
    texts.emplace_back(std::move(text));
  }
  return old.as<Value::List>() != nullptr ? Value(texts) : texts.front();
}

Value histogram_like(const Value& old, const Histogram& histogram) {
  const Value::Table& entries = *old.as<Value::Table>();
  const Value form = entries.empty() ? Value("") : entries.front().second;
  Value::Table table;
  for (const auto& [score, count] : histogram) {
    const Value* was = old.find(std::to_string(score));
    const bool is_right = was != nullptr && Field(*was, "").count() == count;
    table.emplace_back(std::to_string(score),
                       is_right ? *was : count_like(was != nullptr ? *was : form, count));
  }
  return table;
}

// Writes the claims that differ into a table.
class ClaimWriter {
 public:
  ClaimWriter(Value own, Value shared)
      : own_(std::move(own)), shared_(std::move(shared)), all_(with_shared_keys(shared_, own_)) {}

  // print(the value as it is written, the new claim) gives the new value.
  template <class Result, class Print>
  void write(std::string_view name, const std::optional<Result>& old, const std::optional<Result>& claim,
             Print print) {
    if (old == claim) return;
    const std::string key = spelling_of(all_, name);
    if (claim) {
      own_.set(key, print(old ? *all_.find(key) : Value(), *claim));
    } else {
      possible_ = possible_ && !Field(shared_, "")[name];
      own_.erase(key);
    }
  }

  template <class Result>
  void write(std::string_view name, const std::optional<Result>& old, const std::optional<Result>& claim) {
    write(name, old, claim, [](const Value&, Result result) { return Value(result); });
  }

  std::optional<Value> result() const { return possible_ ? std::optional(own_) : std::nullopt; }

 private:
  Value own_;
  Value shared_;
  Value all_;
  bool possible_ = true;
};

}  // namespace

Record with_true_claims(const Record& claimed, const Answer& truth) {
  Record record = claimed;
  Answer& claims = record.answer;
  if (truth.solvable == false) correct_unsolvable(record);
  if (truth.score) correct_scores(record, *truth.score);
  if (claims.solution) correct_solution(record, truth);
  correct(claims.solvable, truth.solvable);
  correct(claims.solutions, truth.solutions);
  correct(claims.histogram, truth.histogram);
  if (claims.solutions_at_least > truth.solutions) correct(claims.solutions_at_least, truth.solutions);
  return record;
}

std::optional<Value> write_claims(const Value& own, const Value& shared, const Record& claimed,
                                  const Record& corrected) {
  const Answer& old = claimed.answer;
  const Answer& now = corrected.answer;
  ClaimWriter writer(own, shared);
  writer.write("solvable", old.solvable, now.solvable);
  writer.write(claimed.game->score_key, old.score, now.score);
  writer.write(claimed.game->bound_key, old.score_bound, now.score_bound);
  writer.write("best_found", old.best_found, now.best_found);
  writer.write("solutions", old.solutions, now.solutions, count_like);
  writer.write("solutions_at_least", old.solutions_at_least, now.solutions_at_least, count_like);
  writer.write("histogram", old.histogram, now.histogram, histogram_like);
  writer.write("solution", old.solution, now.solution, [&](const Value& written, const Solution& solution) {
    return solution_like(written, claimed.level->print_solution(solution));
  });
  writer.write("medals", std::optional(claimed.medals), std::optional(corrected.medals),
               [&](const Value& written, const MedalScores& medals) {
                 ClaimWriter table(written, Value::Table{});
                 table.write("pass", claimed.medals.pass, medals.pass);
                 table.write("good", claimed.medals.good, medals.good);
                 table.write("perfect", claimed.medals.perfect, medals.perfect);
                 return *table.result();
               });
  return writer.result();
}

}  // namespace levelmill
