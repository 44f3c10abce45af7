#include "cli/verify_report.h"

#include <fmt/format.h>

#include "base/text.h"
#include "cli/console.h"
#include "cli/level_text.h"
#include "levels/record_json.h"

namespace levelmill::cli {
namespace {

constexpr size_t kTableRows = 1000;
constexpr size_t kMostPictures = 10;

std::string claim_cell(const Record& record) {
  if (!claims_a_result(record) && !record.answer.score_bound) return "no claim";
  if (!record.answer.score && record.medals.perfect) return std::to_string(*record.medals.perfect);
  return score_cell(*record.game, record.answer);
}

std::string change_cell(const Checked& checked) {
  if (!checked.before || !checked.before->score || !checked.solved.answer.score) return "-";
  const int64_t change = *checked.solved.answer.score - *checked.before->score;
  return change == 0 ? "0" : fmt::format("{:+}", change);
}

std::string layouts_cell(const Answer& answer) {
  constexpr size_t kMostDigits = 12;
  if (!answer.layouts || !answer.score) return "-";
  const std::string digits = answer.layouts->to_string();
  if (digits.size() <= kMostDigits) return with_commas(digits);
  return fmt::format("{}.{}e{}", digits[0], digits.substr(1, 2), digits.size() - 1);
}

Record with_truth(const Checked& checked) {
  Record record = checked.solved.record;
  record.answer = checked.solved.answer;
  return record;
}

}  // namespace

std::string findings_text(const Checked& checked, bool always_draw) {
  const auto& [record, truth, seconds] = checked.solved;
  const Judgement& judgement = checked.judgement;
  std::string text = fmt::format("{}: {}\n", record.title(), name_of(judgement.verdict));
  for (const Finding& finding : judgement.findings)
    text += "  " + printable(finding.sentence, SIZE_MAX) + '\n';
  if (checked.before) {
    text += fmt::format("  The new rules take its {} from {} to {}.\n", record.game->score_key,
                        score_cell(*record.game, *checked.before), score_cell(*record.game, truth));
  }
  if (judgement.findings.empty()) return text + "  It makes no claim. " + results_text(with_truth(checked));
  if (judgement.verdict == Verdict::confirmed && !claims_a_result(record))
    text += fmt::format("  It makes no claim of a {}.\n", claimable_results(*record.game));
  if (const std::string coverage = coverage_text(truth); !coverage.empty()) text += "  " + coverage + '\n';
  if (judgement.beaten || always_draw) text += picture_text(record, truth);
  return text;
}

void write_checked(Checked checked, JsonWriter& out) {
  Record& record = checked.solved.record;
  record.answer = std::move(checked.solved.answer);
  record.stored_id.reset();
  out.begin_table();
  write_record(record, Answers::included, out);
  write_judgement(*record.game, checked.judgement, out);
  if (checked.before && checked.before->score)
    out.plain_key("before").value(
        Value::Table{{std::string(record.game->score_key), *checked.before->score}});
  out.end_table();
  out.end_line();
}

std::string checked_json(Checked checked) {
  JsonWriter out;
  write_checked(std::move(checked), out);
  return std::string(out.written());
}

VerdictRow::VerdictRow(Checked&& level, bool shows_rule_change, bool may_be_alone)
    : counts_layouts(level.solved.answer.layouts.has_value()) {
  const auto& [record, truth, seconds] = level.solved;
  cells.reserve(8);
  cells.push_back(record.title());
  cells.emplace_back(name_of(level.judgement.verdict));
  cells.push_back(claim_cell(record));
  cells.push_back(score_cell(*record.game, truth));
  cells.push_back(solutions_cell(truth));
  if (shows_rule_change)
    cells.insert(cells.end(),
                 {level.before ? score_cell(*record.game, *level.before) : "-", change_cell(level)});
  cells.push_back(layouts_cell(truth));
  if (may_be_alone || level.judgement.verdict != Verdict::confirmed)
    checked = std::make_unique<Checked>(std::move(level));
}

void VerdictTable::add(VerdictRow row) {
  waiting_.push_back(std::move(row));
  if (waiting_.size() == kTableRows) flush();
}

void VerdictTable::finish() {
  if (waiting_.size() == 1 && !flushed_) return print(findings_text(*waiting_.front().checked, true));
  if (!waiting_.empty()) flush();
}

void VerdictTable::flush() {
  const bool counts_layouts = std::ranges::any_of(waiting_, &VerdictRow::counts_layouts);
  std::vector<std::vector<std::string>> rows{{"level", "verdict", "claimed", "best", "solutions"}};
  if (shows_rule_change_) rows[0].insert(rows[0].end(), {"best before", "change"});
  if (counts_layouts) rows[0].emplace_back("layouts");
  std::string details;
  size_t pictures = 0;
  for (VerdictRow& row : waiting_) {
    if (!counts_layouts) row.cells.pop_back();
    rows.push_back(std::move(row.cells));
    if (!row.checked || row.checked->judgement.verdict == Verdict::confirmed) continue;
    Checked& checked = *row.checked;
    std::erase_if(checked.judgement.findings,
                  [](const Finding& finding) { return finding.verdict == Verdict::confirmed; });
    if (checked.judgement.beaten && ++pictures > kMostPictures) checked.judgement.beaten = false;
    details += findings_text(checked, false) + '\n';
  }
  print(details + table_text(rows, "llrrrrrr"));
  waiting_.clear();
  flushed_ = true;
}

}  // namespace levelmill::cli
