#include <levelmill/levelmill.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include "base/error.h"
#include "base/machine.h"
#include "base/text.h"
#include "base/text_file.h"
#include "base/version.h"
#include "games/storage.h"
#include "generate/run.h"
#include "levels/solving.h"
#include "library/inputs.h"
#include "library/pack_source.h"
#include "library/stored_set.h"

namespace levelmill {

struct Puzzle::Data {
  Record record;
  std::shared_ptr<const Batch> origin;  // keeps the model of a level from a pack alive
};

namespace {

template <class Action>
auto translating(Action action) {
  try {
    // An arena of the caller's own making stays. The default one knows nothing of a container's quota.
    const int threads = tbb::this_task_arena::max_concurrency();
    if (threads == tbb::info::default_concurrency() && threads > usable_threads())
      return tbb::task_arena(usable_threads()).execute(action);
    return action();
  } catch (const InputError& error) {
    throw Error(Error::Kind::bad_input, error.what());
  } catch (const SystemError& error) {
    throw Error(Error::Kind::system, error.what());
  } catch (const InternalError& error) {
    throw Error(Error::Kind::system, std::string("internal error: ") + error.what());
  }
}

Puzzle puzzle_of(Record record, std::shared_ptr<const Batch> origin = nullptr) {
  return Puzzle(std::make_shared<const Puzzle::Data>(Puzzle::Data{std::move(record), std::move(origin)}));
}

void visit_all(const Source& source, const std::function<void(const Puzzle&)>& visit) {
  while (std::optional<Batch> next = source()) {
    const auto batch = std::make_shared<const Batch>(std::move(*next));
    for (size_t i = 0; i < batch->size; ++i) visit(puzzle_of(batch->record(i), batch));
  }
}

}  // namespace

std::string Puzzle::game() const { return std::string(data_->record.game->name); }
std::string Puzzle::id() const { return id_text(*data_->record.game, data_->record.id()); }
std::optional<bool> Puzzle::solvable() const { return data_->record.answer.solvable; }
std::optional<int64_t> Puzzle::score() const { return data_->record.answer.score; }
std::string Puzzle::json() const { return to_json(print_record(data_->record)); }

std::optional<std::string> Puzzle::solutions() const {
  const std::optional<Count>& count = data_->record.answer.solutions;
  return count ? std::optional(count->to_string()) : std::nullopt;
}

std::optional<int> Puzzle::difficulty() const {
  const std::optional<Estimate>& estimate = data_->record.estimate;
  return estimate ? std::optional<int>(estimate->difficulty) : std::nullopt;
}

std::string Puzzle::picture() const {
  const std::optional<Solution>& solution = data_->record.answer.solution;
  return draw_text(data_->record.level->draw(solution ? &*solution : nullptr), Colour::off);
}

Puzzle parse_level(std::string_view text) {
  return translating([&] {
    const std::string name = "level";
    text = without_byte_order_mark(text, name);
    const Value keys = trimmed(text).starts_with('{') ? parse_json(text, name) : parse_toml(text, name);
    return puzzle_of(read_record(Field(keys, name)));
  });
}

std::vector<Puzzle> read_levels(const std::string& path) {
  return translating([&] {
    std::vector<Puzzle> puzzles;
    for (const Input& input : list_inputs(path))
      visit_all(open_input(input), [&](const Puzzle& puzzle) { puzzles.push_back(puzzle); });
    return puzzles;
  });
}

Puzzle solve(const Puzzle& puzzle, const SolveLimits& limits) {
  return translating([&] {
    Record record = puzzle.data().record;
    SolveSettings settings{.seconds = limits.seconds};
    settings.memory_bytes = limits.memory_bytes.value_or(settings.memory_bytes);
    replace_claims(record, solve_record(record, settings), record.game->model);
    return puzzle_of(std::move(record));
  });
}

std::vector<SetInfo> generate(const std::string& job_path, const std::string& pack_path,
                              const JobOptions& options) {
  translating([&] {
    const Job job = read_job(job_path, options.seed, Models(options.model));
    Interrupt never;
    run_job(job, {pack_path, options.exclude, options.resume, options.force, options.compress}, never);
  });
  return pack_sets(pack_path);
}

std::vector<SetInfo> pack_sets(const std::string& pack_path) {
  return translating([&] {
    const PackReader pack(pack_path);
    std::vector<SetInfo> sets;
    for (size_t index = 0; index < pack.sets().size(); ++index) {
      const SetHeader set = StoredSet(pack, index).header();
      sets.push_back({set.name, set.game, set.count, set.requested, set.exhausted, set.shortfall});
    }
    return sets;
  });
}

void read_pack(const std::string& pack_path, const std::function<void(const Puzzle&)>& visit,
               const std::string& set) {
  translating([&] {
    Selection selection;
    if (!set.empty()) selection.sets.push_back(set);
    visit_all(open_pack(std::make_shared<const PackReader>(pack_path), selection), visit);
  });
}

std::string version() { return std::string(program_version()); }

}  // namespace levelmill
