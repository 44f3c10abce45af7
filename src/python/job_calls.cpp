// The calls that run a job.
#include <fmt/format.h>

#include "base/text.h"
#include "games/plan_stop.h"
#include "generate/run.h"
#include "levels/row_arrays.h"
#include "library/exclusions.h"
#include "python/pieces.h"

namespace levelmill::python {
namespace {

std::string print_reports(const Job& job, const std::vector<SetReport>& reports) {
  Value::List sets;
  uint64_t count = 0;
  for (const SetReport& report : reports) {
    const JobSet& set = *job.sets[sets.size()];
    const Outcome& outcome = report.outcome;
    count += outcome.count;
    sets.emplace_back(
        Value::Table{{"name", set.name},
                     {"game", set.game->name},
                     {"count", outcome.count},
                     {"requested", set.request.count ? Value(*set.request.count) : Value("all")},
                     {"exhausted", outcome.exhausted},
                     {"shortfall", outcome.shortfall}});
  }
  return to_json(Value::Table{{"count", count}, {"sets", std::move(sets)}});
}

class PieceSink final : public Sink {
 public:
  explicit PieceSink(const Put& put) : put_(put) {}

  void begin_set(const JobSet& set) override {
    set_ = &set;
    frame_.clear();
  }

  void write(const Rows& rows) override {
    if (rows.empty()) return;
    const Level& frame = *set_->plan().frame;
    Arrays arrays = arrays_of(*set_->game, frame, rows, 0, rows.size());
    if (frame_.empty()) frame_ = describe_frame(*set_->game, shared_keys(frame, arrays), set_->request.model);
    Piece piece{frame_, set_->name, std::move(arrays)};
    add_labels(rows, 0, piece);
    put_(std::move(piece));
  }

 private:
  const Put& put_;
  const JobSet* set_ = nullptr;
  std::string frame_;
};

}  // namespace

ReadyJob ready_job(const std::string& path, const std::optional<std::string>& text,
                   const std::optional<std::string>& seed, const std::string& model,
                   const Interrupt& interrupt) {
  const PlanStop stop(interrupt.flag());
  const Models models(model);
  ReadyJob ready{std::make_shared<const Job>(text ? parse_job(*text, path, seed, models)
                                                  : read_job(path, seed, models))};
  for (const auto& set : ready.job->sets) {
    for (const std::string& warning : set->plan().warnings)
      ready.warnings.push_back(fmt::format("set {}: {}", printable(set->name), printable(warning, 400)));
  }
  return ready;
}

std::string generate_pack(const Job& job, const std::vector<std::string>& exclude, const PackOptions& pack,
                          Interrupt& interrupt) {
  const RunOptions options{pack.path, exclude, pack.resume, pack.force, pack.compress};
  return print_reports(job, run_job(job, options, interrupt).sets);
}

std::string generate_pieces(const Job& job, const std::vector<std::string>& exclude, const Put& put,
                            Interrupt& interrupt) {
  ShardedIds excluded;
  load_exclusions(exclude, "", excluded);
  PieceSink sink(put);
  Mill mill(job, excluded, sink);
  mill.run(interrupt);
  return print_reports(job, mill.reports());
}

}  // namespace levelmill::python
