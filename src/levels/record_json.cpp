// A record's keys, described once, and made either as JSON text or as a Value.
#include "levels/record_json.h"

#include <cmath>

#include "games/storage.h"

namespace levelmill {
namespace {

// Takes JsonWriter's calls for a table whose values may be tables, but go no deeper.
class TableBuilder {
 public:
  TableBuilder& plain_key(std::string_view name) { return key(name); }
  TableBuilder& key(std::string_view name) {
    open_->emplace_back(name, Value());
    return *this;
  }
  void value(Value value) { open_->back().second = std::move(value); }
  void text(std::string_view text) { value(text); }
  void plain_text(std::string_view text) { value(text); }
  void integer(int64_t number) { value(number); }
  void number(double number) { value(number); }
  void boolean(bool truth) { value(truth); }
  void entries(Value table) { std::ranges::move(table.become<Value::Table>(), std::back_inserter(*open_)); }
  void begin_table() { open_ = &keys_.back().second.become<Value::Table>(); }
  void end_table() { open_ = &keys_; }

  Value take() { return std::move(keys_); }

 private:
  Value::Table keys_;
  Value::Table* open_ = &keys_;
};

void put_id(const Record& record, TableBuilder& out) { out.value(id_text(*record.game, record.id())); }
void put_id(const Record& record, JsonWriter& out) { write_id(*record.game, record.id(), out); }

void put_keys(const Level& level, TableBuilder& out) { out.entries(level.keys()); }
void put_keys(const Level& level, JsonWriter& out) { level.write_keys(out); }

void put_solution(const Level& level, const Solution& solution, TableBuilder& out) {
  out.value(level.print_solution(solution));
}
void put_solution(const Level& level, const Solution& solution, JsonWriter& out) {
  level.write_solution(solution, out);
}

template <class Out>
void put_answer(const Record& record, Out& out) {
  const Answer& answer = record.answer;
  if (answer.solvable) out.plain_key("solvable").boolean(*answer.solvable);
  if (answer.score) {
    out.plain_key(record.game->score_key).integer(*answer.score);
  } else if (answer.score_bound) {
    out.plain_key(record.game->bound_key).integer(*answer.score_bound);
  }
  if (answer.best_found) out.plain_key("best_found").integer(*answer.best_found);
  if (answer.solutions) {
    out.plain_key("solutions").plain_text(answer.solutions->to_string());
  } else if (answer.solutions_at_least) {
    out.plain_key("solutions_at_least").plain_text(answer.solutions_at_least->to_string());
  }
  if (answer.solution) put_solution(*record.level, *answer.solution, out.plain_key("solution"));
  out.plain_key("proven").boolean(answer.proven());
  if (answer.layouts) out.plain_key("layouts").plain_text(answer.layouts->to_string());
  if (answer.histogram) {
    out.plain_key("histogram").begin_table();
    for (const auto& [score, count] : *answer.histogram)
      out.plain_key(std::to_string(score)).plain_text(count.to_string());
    out.end_table();
  }
  if (const MedalScores& medals = record.medals; medals != MedalScores{}) {
    out.plain_key("medals").begin_table();
    if (medals.pass) out.plain_key("pass").integer(*medals.pass);
    if (medals.good) out.plain_key("good").integer(*medals.good);
    if (medals.perfect) out.plain_key("perfect").integer(*medals.perfect);
    out.end_table();
  }
}

template <class Out>
void spell_feature(const Feature& feature, uint8_t steps, Out& out) {
  // Rounded, so that 3 steps of 0.1 print as 0.3.
  const double value = std::round(steps * feature.step * 1e6) / 1e6;
  out.key(feature.name);
  value == std::floor(value) ? out.integer(static_cast<int64_t>(value)) : out.number(value);
}

void put_feature(const Estimate& estimate, size_t index, TableBuilder& out) {
  spell_feature(estimate.model->features()[index], estimate.features[index], out);
}
// A feature has only 256 values, so its entry has mostly been written before.
void put_feature(const Estimate& estimate, size_t index, JsonWriter& out) {
  struct Entry {
    std::string name;
    double step = 0;
    std::string text;
  };
  thread_local std::array<std::vector<Entry>, kMaxFeatures> recent;
  const Feature& feature = estimate.model->features()[index];
  const uint8_t steps = estimate.features[index];
  if (steps >= recent[index].size()) recent[index].resize(steps + 1);
  Entry& entry = recent[index][steps];
  if (entry.text.empty() || entry.step != feature.step || entry.name != feature.name) {
    JsonWriter alone;
    spell_feature(feature, steps, alone);
    entry = {std::string(feature.name), feature.step, std::string(alone.written())};
  }
  out.json(entry.text);
}

template <class Out>
void put_features(const Estimate& estimate, Out& out) {
  out.begin_table();
  for (size_t index = 0; index < estimate.model->features().size(); ++index)
    put_feature(estimate, index, out);
  out.end_table();
}

template <class Out>
void put_estimate(const Estimate& estimate, Out& out) {
  out.plain_key("difficulty").integer(estimate.difficulty);
  put_features(estimate, out.plain_key("features"));
  out.plain_key("model").text(estimate.model->name());
}

template <class Out>
void put_record(const Record& record, Answers answers, Out& out) {
  put_id(record, out.plain_key("id"));
  if (const auto* labels = record.labels.as<Value::Table>()) {
    size_t left = labels->size();
    for (const std::string_view key : kLabels) {
      const auto label = std::ranges::find(*labels, key, &Value::Table::value_type::first);
      if (label == labels->end()) continue;
      out.plain_key(key).value(label->second);
      if (--left == 0) break;
    }
  }
  out.plain_key("game").plain_text(record.game->name);
  put_keys(*record.level, out);
  if (answers == Answers::left_out) return;
  put_answer(record, out);
  if (record.estimate) put_estimate(*record.estimate, out);
  if (!record.techniques.empty())
    out.plain_key("techniques").value(print_techniques(*record.game, record.techniques));
}

}  // namespace

void write_record(const Record& record, Answers answers, JsonWriter& out) {
  put_record(record, answers, out);
}

void write_id(const Game& game, Digest id, JsonWriter& out) {
  char* text = out.blank_text(1 + 2 * sizeof id);
  text[0] = game.id_letter;
  id.write_hex(text + 1);
}

void write_features(const Estimate& estimate, JsonWriter& out) { put_features(estimate, out); }

void write_judgement(const Game& game, const Judgement& judgement, JsonWriter& out) {
  out.plain_key("verdict").plain_text(name_of(judgement.verdict));
  out.plain_key("findings").begin_list();
  for (const Finding& finding : judgement.findings) out.text(finding.sentence);
  out.end_list();
  if (const std::optional<Replay>& replay = judgement.claimed_solution) {
    out.plain_key("solution_valid").boolean(replay->fault.empty());
    if (replay->fault.empty() && game.objective != Objective::none)
      out.plain_key("solution_score").integer(replay->score);
  }
}

Value print_listed(const Record& record) {
  Value::List listed;
  for (const auto& [score, solution] : record.answer.listed)
    listed.emplace_back(Value::Table{{"score", score}, {"solution", record.level->print_solution(solution)}});
  return listed;
}

Value print_record(const Record& record, Answers answers) {
  TableBuilder keys;
  put_record(record, answers, keys);
  return keys.take();
}

}  // namespace levelmill
