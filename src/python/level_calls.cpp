// The calls on one level.
#include <algorithm>

#include "export/sheet.h"
#include "games/cards/rules.h"
#include "levels/explaining.h"
#include "levels/record_json.h"
#include "python/calls.h"
#include "python/options.h"

namespace levelmill::python {
namespace {

Record parse_record(const std::string& level) {
  const Value keys = parse_json(level, "level", 0);
  return read_record(Field(keys, "level"));
}

}  // namespace

std::string solve_level(const std::string& level, const std::string& json, Interrupt& interrupt) {
  const Options options(json, "solve");
  const Models models = options.models();
  SolveSettings settings = options.settings(interrupt);
  settings.method = options["method"] ? options["method"].text() : "";
  settings.histogram = options["histogram"].boolean_or(false);
  settings.count = options["count"].boolean_or(true);
  settings.list = options["list"].integer_or(0, {1, 1'000'000});
  Record record = parse_record(level);
  Answer answer = solve_record(record, settings);
  if (settings.stopped()) return {};
  replace_claims(record, std::move(answer), models.of(*record.game));
  const std::optional<Explanation> explanation =
      options["explain"].boolean_or(false) ? explain_record(record) : std::nullopt;
  Value result = print_record(record);
  if (settings.list > 0 && record.answer.has_list()) result.set("listed", print_listed(record));
  if (explanation) result.set("steps", print_steps(*record.game, *explanation));
  return to_json(result);
}

std::string verify_level(const std::string& level, const std::string& json, Interrupt& interrupt) {
  const Options options(json, "verify");
  Record record = parse_record(level);
  Answer truth = solve_record(record, options.settings(interrupt));
  const Claims claims = options["require_claims"].boolean_or(false) ? Claims::required : Claims::optional;
  const Judgement judgement = judge(record, truth, Wording::all, claims);
  record.answer = std::move(truth);
  JsonWriter out;
  out.begin_table();
  write_record(record, Answers::included, out);
  write_judgement(*record.game, judgement, out);
  out.end_table();
  return std::string(out.written());
}

std::string draw_levels(const std::vector<std::string>& levels) {
  std::vector<Record> records;
  std::ranges::transform(levels, std::back_inserter(records), parse_record);
  const bool all_solved = std::ranges::all_of(records, [](const Record& record) {
    return record.answer.solution && record.level->replay(*record.answer.solution).fault.empty();
  });
  if (records.size() == 1) return level_svg(records.front(), all_solved);
  ContactSheet sheet(all_solved);
  for (const Record& record : records) sheet.add_level(level_name(record), level_facts(record), record);
  return sheet.finish("levelmill");
}

std::string card_rules(const std::string& keys) {
  const Value table = parse_json(keys, "boards", 0);
  return to_json(cards::print_rules(*cards::read_rules(Field(table, "boards")["rules"])));
}

}  // namespace levelmill::python
