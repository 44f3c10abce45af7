#include "levels/boards.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include "base/error.h"
#include "games/storage.h"
#include "levels/board_reader.h"

namespace levelmill {
namespace {

constexpr size_t kSliceBoards = 1024;

// Calls work(first, end) for each slice of the boards, in parallel, until it is stopped.
template <class Work>
void for_each_slice(size_t count, const std::atomic<bool>* stop, Work work) {
  tbb::parallel_for(size_t{0}, count, kSliceBoards, [&](size_t first) {
    if (stop == nullptr || !*stop) work(first, std::min(first + kSliceBoards, count));
  });
}

bool needs_sequence(const BulkHooks& hooks, const Level& level) {
  return hooks.needs_sequence != nullptr && hooks.needs_sequence(level);
}

class BoardSolving {
 public:
  BoardSolving(const Game& game, const Value& keys, const Grids& boards, const Model& model,
               const SolveSettings& settings, const OwnKeys& own)
      : game_(game),
        reader_(game, keys, boards, own),
        boards_(boards),
        model_(model),
        settings_(settings),
        share_keys_(!own) {
    arrays_.count = boards.count;
    results_.solvable = arrays_.add_flags("solvable");
    results_.proven = arrays_.add_flags("proven");
    if (game.objective != Objective::none)
      results_.score = arrays_.add<int32_t>(game.score_key, {}, no_score(game));
    results_.solutions = arrays_.add<uint64_t>(column::kSolutions);
    results_.solution = arrays_.add<int8_t>("solution", {boards.rows, boards.columns}, kNoCellCode);
    results_.difficulty = arrays_.add<int8_t>(column::kDifficulty, {}, -1);
    results_.features = arrays_.add<uint8_t>(column::kFeatures, {model.features().size()});
    if (game.has_medals) medals_ = arrays_.add<int32_t>(column::kMedals, {3}, no_score(game));
    if (!game.techniques.empty() && depth_of(game, model) == RatingDepth::reasoned)
      techniques_ = arrays_.add<uint16_t>("techniques");
    results_.id = arrays_.add<uint8_t>(column::kId, {sizeof(Digest)});
  }

  std::optional<Arrays> run() {
    if (boards_.count == 0) return std::move(arrays_);
    const std::unique_ptr<Level> first = reader_.level(0);
    if (needs_sequence(reader_.hooks(), *first)) sequences_.resize(boards_.count);
    solve_in_bulk(*first);
    solve_the_rest();
    if (settings_.stopped()) return std::nullopt;
    if (!sequences_.empty()) add_sequences(arrays_, sequences_, boards_.columns);
    return std::move(arrays_);
  }

 private:
  void solve_in_bulk(const Level& like) {
    const auto make = reader_.hooks().solver;
    const bool is_plain_request = settings_.method.empty() && settings_.count && settings_.list == 0;
    const std::unique_ptr<BoardSolver> solver =
        make != nullptr && share_keys_ && is_plain_request ? make(like, boards_[0], model_) : nullptr;
    for_each_slice(boards_.count, settings_.stop, [&](size_t first, size_t end) {
      const Grids slice = boards_.slice(first, end - first);
      std::transform(slice.codes, slice.codes + slice.count * slice.places(),
                     &results_.solution[first * slice.places()],
                     [](int8_t code) { return std::min<int8_t>(code, 0); });
      if (solver) solver->solve(boards_, first, end, results_);
    });
  }

  void solve_the_rest() {
    std::vector<uint32_t> rest;
    for (size_t index = 0; index < boards_.count; ++index) {
      if (results_.proven[index] == 0) rest.push_back(static_cast<uint32_t>(index));
    }
    // Few at a time where there are few, since those may be slow ones.
    const size_t most = std::clamp<size_t>(rest.size() / 256, 1, 256);
    const Source source = [&, next = size_t{0}]() mutable -> std::optional<Batch> {
      if (next == rest.size()) return std::nullopt;
      const std::span<const uint32_t> some =
          std::span(rest).subspan(next, std::min(most, rest.size() - next));
      next += some.size();
      return Batch{some.size(), [this, some](size_t i) {
                     return Record{.game = &game_,
                                   .level = reader_.level(some[i]),
                                   .where = BoardReader::where(some[i]),
                                   .line = some[i]};
                   }};
    };
    SolveHandlers handlers;
    handlers.solved = [&](Solved& solved) { return write(solved); };
    handlers.invalid = [](const std::string& message) { throw InputError(message); };
    solve_all(source, settings_, handlers);
  }

  // Gives what must run on one thread at a time.
  std::function<void()> write(Solved& solved) {
    Record& record = solved.record;
    const size_t index = record.line;
    replace_claims(record, std::move(solved.answer), model_);
    const Answer& answer = record.answer;
    results_.solvable[index] = answer.solvable == true;
    results_.proven[index] = answer.solvable && answer.solutions;
    if (answer.score && !results_.score.empty()) results_.score[index] = static_cast<int32_t>(*answer.score);
    if (answer.solution) write_solution(index, *answer.solution);
    write_rating(index, record);
    const Digest id = record.level->id();
    std::memcpy(&results_.id[index * sizeof id], &id, sizeof id);
    Count count = answer.solutions.value_or(answer.solutions_at_least.value_or(answer.solution ? 1 : 0));
    if (count < UINT64_MAX) {
      results_.solutions[index] = count == 0 ? 0 : count.words()[0];
      return {};
    }
    results_.solutions[index] = UINT64_MAX;
    return [this, index, count = std::move(count)] { arrays_.large_counts[index] = count; };
  }

  void write_solution(size_t index, const Solution& solution) {
    reader_.hooks().write_solution(solution, boards_[index],
                                   results_.solution.subspan(index * boards_.places(), boards_.places()));
    if (sequences_.empty()) return;
    const std::vector<uint32_t> places = places_of(boards_[index]);
    for (const Cell cell : solution) sequences_[index].push_back(places[cell]);
  }

  void write_rating(size_t index, const Record& record) {
    if (!record.estimate) return;
    const size_t features = model_.features().size();
    results_.difficulty[index] = static_cast<int8_t>(record.estimate->difficulty);
    std::copy_n(record.estimate->features.begin(), features, &results_.features[index * features]);
    if (!techniques_.empty()) techniques_[index] = record.techniques.bits();
    if (medals_.empty()) return;
    size_t at = 3 * index;
    for (const std::optional<int64_t>& medal :
         {record.medals.pass, record.medals.good, record.medals.perfect})
      medals_[at++] = static_cast<int32_t>(medal.value_or(no_score(game_)));
  }

  const Game& game_;
  BoardReader reader_;
  Grids boards_;
  const Model& model_;
  const SolveSettings& settings_;
  bool share_keys_;
  Arrays arrays_;
  BoardResults results_;
  std::span<int32_t> medals_;
  std::span<uint16_t> techniques_;
  std::vector<std::vector<uint32_t>> sequences_;  // by board, where order matters: the places pressed
};

// None where it names a place with no cell, or goes on after its end.
std::optional<Solution> read_sequence(const Sequences& sequences, const Grids& boards, size_t index) {
  const std::vector<uint32_t> places = places_of(boards[index]);
  Solution cells;
  for (size_t step = 0; step < sequences.steps; ++step) {
    const int64_t row = sequences.cells[2 * (index * sequences.steps + step)];
    const int64_t column = sequences.cells[2 * (index * sequences.steps + step) + 1];
    if (row == -1 && column == -1) continue;
    if (cells.size() < step || row < 0 || column < 0 || std::cmp_greater_equal(column, boards.columns))
      return std::nullopt;
    const auto found = std::ranges::find(places, row * boards.columns + column);
    if (found == places.end()) return std::nullopt;
    cells.push_back(static_cast<Cell>(found - places.begin()));
  }
  return cells;
}

void check_form(const Grids& boards, const Grids* solutions, bool order_matters) {
  if (order_matters && solutions != nullptr) {
    throw InputError(
        "solutions: the order of the presses matters, so give each as a sequence of [row, column], and then "
        "-1");
  }
  if (!order_matters && solutions == nullptr)
    throw InputError("solutions: give each in the shape of its board, and not as a sequence");
  if (solutions != nullptr && std::tie(solutions->count, solutions->rows, solutions->columns) !=
                                  std::tie(boards.count, boards.rows, boards.columns)) {
    throw InputError(fmt::format(
        "solutions: their shape is ({}, {}, {}), and that of the boards ({}, {}, {})", solutions->count,
        solutions->rows, solutions->columns, boards.count, boards.rows, boards.columns));
  }
}

}  // namespace

std::optional<Arrays> solve_boards(const Game& game, const Value& keys, const Grids& boards,
                                   const Model& model, const SolveSettings& settings, const OwnKeys& own) {
  return BoardSolving(game, keys, boards, model, settings, own).run();
}

std::optional<Arrays> check_boards(const Game& game, const Value& keys, const Grids& boards,
                                   const std::variant<Grids, Sequences>& solutions,
                                   const std::atomic<bool>* stop, const OwnKeys& own) {
  const BoardReader reader(game, keys, boards, own);
  const BulkHooks& hooks = reader.hooks();
  Arrays arrays{boards.count};
  const std::span<uint8_t> valid = arrays.add_flags("valid");
  const std::span<int32_t> scores = arrays.add<int32_t>("score");
  if (boards.count == 0) return arrays;
  const std::unique_ptr<Level> like = reader.level(0);
  const Grids* grids = std::get_if<Grids>(&solutions);
  check_form(boards, grids, needs_sequence(hooks, *like));
  const std::unique_ptr<BoardReferee> referee =
      grids != nullptr && !own && hooks.referee != nullptr ? hooks.referee(*like, boards[0]) : nullptr;

  const auto replay = [&](size_t index) -> std::optional<int32_t> {
    if (referee && referee->suits(boards[index])) return referee->replay(boards[index], (*grids)[index]);
    const std::unique_ptr<Level> level = reader.level(index);
    const std::optional<Solution> solution =
        grids != nullptr ? hooks.read_solution(*level, boards[index], (*grids)[index])
                         : read_sequence(std::get<Sequences>(solutions), boards, index);
    if (!solution) return std::nullopt;
    const Replay played = level->replay(*solution);
    return played.fault.empty() ? std::optional(static_cast<int32_t>(played.score)) : std::nullopt;
  };
  // By slice, so that the first bad board is the one reported.
  std::vector<std::string> faults(boards.count / kSliceBoards + 1);
  const auto stopped = [stop] { return stop != nullptr && *stop; };
  for_each_slice(boards.count, stop, [&](size_t first, size_t end) {
    try {
      for (size_t index = first; index < end && !stopped(); ++index) {
        const std::optional<int32_t> score = replay(index);
        valid[index] = score.has_value();
        scores[index] = score.value_or(0);
      }
    } catch (const InputError& error) {
      faults[first / kSliceBoards] = error.what();
    }
  });
  if (stopped()) return std::nullopt;
  for (const std::string& fault : faults) {
    if (!fault.empty()) throw InputError(fault);
  }
  return arrays;
}

}  // namespace levelmill
