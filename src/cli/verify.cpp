// levelmill verify
#include <fmt/format.h>

#include <array>
#include <numeric>

#include "base/error.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/level_inputs.h"
#include "cli/proof_progress.h"
#include "cli/verify_report.h"
#include "levels/correction.h"
#include "levels/file_update.h"
#include "library/repeats.h"
#include "library/unconfirmed.h"

namespace levelmill::cli {
namespace {

// How many levels got each verdict.
struct Totals {
  std::array<std::atomic<uint64_t>, std::size(kVerdictNames)> counts{};

  void add(Verdict verdict, uint64_t levels = 1) { counts[static_cast<size_t>(verdict)] += levels; }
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

struct VerifyArguments {
  LevelInputs inputs;
  bool require_claims = false;
  bool update = false;
};

class Verification {
 public:
  Verification(const VerifyArguments& arguments, const Common& common)
      : inputs_(arguments.inputs),
        claims_(arguments.require_claims ? Claims::required : Claims::optional),
        update_(arguments.update),
        json_(common.json),
        settings_(inputs_.settings()),
        progress_(settings_, OnInterrupt::give_best_so_far),
        table_(inputs_.has_rules()) {}

  Status run() {
    const Status unread = inputs_.for_each([&](const Input& input) {
      if (update_ && (input.is_stream || (input.kind == InputKind::pack && !input.found_in_folder))) {
        throw InputError(input.path +
                         ": --update writes into level files, not into a pipe or a pack; `levelmill import` "
                         "solves a pack anew");
      }
      is_stream_ = input.is_stream;
      if (input.kind == InputKind::pack) return verify_pack(input);
      try {
        verify_file(input);
      } catch (const InputError& error) {
        report_invalid(error.what(), files_);
      }
    });
    if (!json_) print_totals();
    for (const std::string& note : update_notes_) print_note(note);
    if (ProofProgress::report_interrupt()) leave(Verdict::unproven);
    return std::max(unread, status_);
  }

 private:
  // The verdicts on levels of a level file.
  class Run final : public ResultRun {
   public:
    explicit Run(Verification& verification) : owner_(verification) {}

    void add(Solved& solved, const std::optional<RatedLevel>& /*rated*/) override {
      // The table has sentences only for what fails, or for a level that proves to be the only one.
      const Wording wording = owner_.json_ || rows_.empty() ? Wording::all : Wording::failures;
      Judgement judgement = judge(solved.record, solved.answer, wording, owner_.claims_);
      worst_ = std::max(worst_, judgement.verdict);
      add({std::move(solved), std::move(judgement)});
    }

    void add(Checked&& checked) {
      ++counts_[static_cast<size_t>(checked.judgement.verdict)];
      if (checked.judgement.verdict == Verdict::confirmed && !claims_a_result(checked.solved.record))
        ++unclaimed_;
      if (owner_.json_) return write_checked(std::move(checked), lines_);
      rows_.emplace_back(std::move(checked), owner_.inputs_.has_rules(), rows_.empty());
    }

    void finish() override {
      owner_.leave(worst_);
      for (size_t i = 0; i < counts_.size(); ++i) owner_.files_.counts[i] += counts_[i];
      owner_.unclaimed_ += unclaimed_;
      for (VerdictRow& row : rows_) owner_.table_.add(std::move(row));
      if (owner_.json_) owner_.print_lines(lines_.written());
    }

   private:
    Verification& owner_;
    std::array<uint64_t, std::size(kVerdictNames)> counts_{};
    uint64_t unclaimed_ = 0;
    Verdict worst_ = Verdict::confirmed;  // of those that it judged itself
    std::vector<VerdictRow> rows_;
    JsonWriter lines_;
  };

  // A verdict that still stands when the command ends.
  void leave(Verdict verdict) { status_ = std::max(status_, status_of(verdict)); }

  void print_totals() {
    table_.finish();
    if (files_.levels() <= 1) return;
    print(files_.text() + ".\n");
    if (unclaimed_ == 0) return;
    print(fmt::format(
        "Of those confirmed, {} no claim of a score or a count; --require-claims refuses such levels.\n",
        counted(unclaimed_, "makes", "make")));
  }

  void print_lines(std::string_view lines) const {
    print(lines);
    if (is_stream_) flush_output();
  }

  void report_invalid(const std::string& message, Totals& totals) {
    totals.add(Verdict::invalid);
    leave(Verdict::invalid);
    print_error(message);
    if (json_) print_lines(to_json(Value::Table{{"verdict", "invalid"}, {"error", message}}) + '\n');
  }

  // Runs in order, since the level under its old rules may need the whole machine too.
  void add_rule_change(Checked& checked) const {
    const Record& record = checked.solved.record;
    if (record.before) checked.before = solve_record({record.game, record.before, record.where}, settings_);
  }

  void verify_file(const Input& input) {
    if (update_ || inputs_.has_rules()) return verify_file_in_turn(input);
    SolveHandlers handlers;
    handlers.start_run = [this] { return std::make_unique<Run>(*this); };
    handlers.invalid = [this](const std::string& message) { report_invalid(message, files_); };
    solve_all(inputs_.open(input), settings_, handlers);
  }

  // Corrections, and solving under the old rules, take the levels one at a time.
  void verify_file_in_turn(const Input& input) {
    const FileUpdate update(input);
    std::vector<Correction> corrections;
    std::vector<Verdict> once_corrected;
    size_t index = 0;
    SolveHandlers handlers;
    handlers.solved = [&](Solved& solved) {
      Judgement judgement = judge(solved.record, solved.answer, Wording::all, claims_);
      return [&, checked = Checked{std::move(solved), std::move(judgement)}]() mutable {
        const auto& [record, truth, seconds] = checked.solved;
        if (update_ && checked.judgement.verdict == Verdict::refuted) {
          corrections.push_back({index, record, with_true_claims(record, truth)});
          once_corrected.push_back(
              judge(corrections.back().corrected, truth, Wording::failures, claims_).verdict);
        } else {
          leave(checked.judgement.verdict);
        }
        ++index;
        report(std::move(checked));
      };
    };
    handlers.invalid = [&](const std::string& message) {
      ++index;
      report_invalid(message, files_);
    };
    solve_all(inputs_.open(input), settings_, handlers);
    update.write(corrections);
    report_update(input, corrections, once_corrected);
  }

  void report(Checked checked) {
    add_rule_change(checked);
    Run run(*this);
    run.add(std::move(checked));
    run.finish();
  }

  void report_update(const Input& input, std::span<const Correction> corrections,
                     std::span<const Verdict> once_corrected) {
    if (const auto written = std::ranges::count_if(corrections, &Correction::written); written > 0)
      update_notes_.push_back(
          fmt::format("{}: updated {}.", path_text(input.path), counted(written, "level")));
    for (size_t i = 0; i < corrections.size(); ++i) {
      const Verdict verdict = corrections[i].written ? once_corrected[i] : Verdict::refuted;
      leave(verdict);
      if (verdict != Verdict::refuted) continue;
      update_notes_.push_back(
          fmt::format("{}: still refuted: {}.", path_text(corrections[i].claimed.where),
                      once_corrected[i] == Verdict::refuted
                          ? "--update only writes proven results over false claims"
                          : "its claims are shared or laid out so that they must be changed by hand"));
    }
  }

  void verify_pack(const Input& input) {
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
        print(json_ ? checked_json(std::move(checked)) : findings_text(checked, false) + '\n');
      };
    };
    handlers.invalid = [&](const std::string& message) { report_invalid(message, totals); };
    const auto pack = std::make_shared<const PackReader>(input.path);
    const auto confirmed = [&](uint64_t levels) { totals.add(Verdict::confirmed, levels); };
    solve_all(inputs_.has_rules() ? inputs_.open(input) : open_unconfirmed(pack, confirmed), settings_,
              handlers);
    if (settings_.stopped()) return leave(totals.worst());

    const uint64_t repeats = count_repeated_ids(*pack);
    const Verdict verdict = std::max(totals.worst(), repeats > 0 ? Verdict::refuted : Verdict::confirmed);
    leave(verdict);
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
  Claims claims_;
  bool update_;
  bool json_;
  SolveSettings settings_;
  ProofProgress progress_;
  VerdictTable table_;
  bool is_stream_ = false;
  Totals files_;
  uint64_t unclaimed_ = 0;
  std::vector<std::string> update_notes_;
  Status status_ = Status::done;
};

}  // namespace

Command verify_command() {
  const auto arguments = std::make_shared<VerifyArguments>();
  std::vector<Option> options = arguments->inputs.options();
  options.push_back(arguments->inputs.rules_option());
  options.push_back({"--require-claims", "Refute a level that claims no par, perfect score or count",
                     &arguments->require_claims});
  options.push_back(
      {"--update", "Write the true results over the false claims of level files", &arguments->update});
  return {"verify", "Check every claim in level files or packs", options,
          [arguments](const Common& common) { return Verification(*arguments, common).run(); }};
}

}  // namespace levelmill::cli
