// levelmill verify
#include <fmt/core.h>

#include <array>
#include <numeric>

#include "base/error.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/level_inputs.h"
#include "cli/verify_report.h"
#include "library/repeats.h"

namespace levelmill::cli {
namespace {

// How many levels got each verdict.
struct Totals {
  std::array<std::atomic<uint64_t>, std::size(kVerdictNames)> counts{};

  void add(Verdict verdict) { ++counts[static_cast<size_t>(verdict)]; }
  uint64_t levels() const { return std::accumulate(counts.begin(), counts.end(), uint64_t{0}); }
  Verdict worst() const {
    size_t worst = counts.size() - 1;
    while (worst > 0 && counts[worst] == 0) --worst;
    return static_cast<Verdict>(worst);
  }
  std::string text() const {
    std::string text = counted(levels(), "level");
    for (size_t i = 0; i < counts.size(); ++i) {
      if (i == 0 || counts[i] > 0)
        text += fmt::format("{} {} {}", i == 0 ? ':' : ',', with_commas(counts[i]), kVerdictNames[i]);
    }
    return text;
  }
};

Status status_of(Verdict verdict) {
  constexpr Status kStatuses[] = {Status::done, Status::incomplete, Status::refuted, Status::bad_input};
  return kStatuses[static_cast<size_t>(verdict)];
}

class Verification {
 public:
  Verification(const LevelInputs& inputs, const Common& common)
      : inputs_(inputs), json_(common.json), settings_(inputs.settings()), table_(inputs.has_rules()) {}

  Status run() {
    const Status unread = inputs_.for_each([&](const Input& input) {
      if (input.kind == InputKind::pack) return check_pack(input);
      try {
        check_file(input);
      } catch (const InputError& error) {
        report_invalid(error.what(), files_);
      }
    });
    if (!json_) {
      table_.finish();
      if (files_.levels() > 1) print(files_.text() + ".\n");
    }
    return std::max({unread, status_of(files_.worst()), packs_});
  }

 private:
  void report_invalid(const std::string& message, Totals& totals) const {
    totals.add(Verdict::invalid);
    print_error(message);
    if (json_) print_json(Value::Table{{"verdict", "invalid"}, {"error", message}});
  }

  // Runs in order, since the level under its old rules may need the whole machine too.
  void add_rule_change(Checked& checked) const {
    const Record& record = checked.solved.record;
    if (record.before) checked.before = solve_record({record.game, record.before, record.where}, settings_);
  }

  void check_file(const Input& input) {
    SolveHandlers handlers;
    handlers.solved = [&](Solved& solved) {
      Judgement judgement = judge(solved.record, solved.answer, Wording::all);
      files_.add(judgement.verdict);
      return [this, checked = Checked{std::move(solved), std::move(judgement)}]() mutable {
        add_rule_change(checked);
        if (json_) return print_json(print_checked(checked));
        table_.add(std::move(checked));
      };
    };
    handlers.invalid = [&](const std::string& message) { report_invalid(message, files_); };
    solve_all(inputs_.open(input), settings_, handlers);
  }

  void check_pack(const Input& input) {
    Totals totals;
    SolveHandlers handlers;
    handlers.suffices = [](const Solved& solved) {
      return judge(solved.record, solved.answer, Wording::failures).verdict == Verdict::confirmed;
    };
    handlers.solved = [&](Solved& solved) -> std::function<void()> {
      Judgement judgement = judge(solved.record, solved.answer, Wording::failures);
      totals.add(judgement.verdict);
      if (judgement.verdict == Verdict::confirmed) return {};
      return [this, checked = Checked{std::move(solved), std::move(judgement)}]() mutable {
        add_rule_change(checked);
        print(json_ ? to_json(print_checked(checked)) + '\n' : findings_text(checked, false) + '\n');
      };
    };
    handlers.invalid = [&](const std::string& message) { report_invalid(message, totals); };
    solve_all(inputs_.open(input), settings_, handlers);

    const uint64_t repeats = count_repeated_ids(PackReader(input.path));
    const Verdict verdict = std::max(totals.worst(), repeats > 0 ? Verdict::refuted : Verdict::confirmed);
    packs_ = std::max(packs_, status_of(verdict));
    if (!json_) {
      return print(fmt::format(
          "{}: {}. {}\n", printable(input.path, 200), totals.text(),
          repeats == 0 ? "No two are alike." : "Repeats of an earlier level: " + with_commas(repeats) + "."));
    }
    Value summary = Value::Table{{"summary", true}, {"pack", input.path}, {"levels", totals.levels()}};
    for (size_t i = 0; i < totals.counts.size(); ++i) summary.set(kVerdictNames[i], totals.counts[i].load());
    print_json(summary.set("repeated", repeats).set("verdict", name_of(verdict)));
  }

  const LevelInputs& inputs_;
  bool json_;
  SolveSettings settings_;
  VerdictTable table_;
  Totals files_;
  Status packs_ = Status::done;
};

}  // namespace

Command verify_command() {
  const auto inputs = std::make_shared<LevelInputs>();
  std::vector<Option> options = inputs->options();
  options.push_back(inputs->rules_option());
  return {"verify", "Check every claim in level files or packs", options,
          [inputs](const Common& common) { return Verification(*inputs, common).run(); }};
}

}  // namespace levelmill::cli
