#include "curate/pool.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "curate/lessons.h"
#include "games/storage.h"
#include "levels/answer_check.h"

namespace levelmill {
namespace {

// What a filter can test: the features in their order, then the difficulty, then any score.
std::vector<std::string_view> number_names(const StoredSet& set) {
  std::vector<std::string_view> names;
  for (const Feature& feature : set.model().features()) names.push_back(feature.name);
  names.push_back(column::kDifficulty);
  if (!set.game().score_key.empty()) names.push_back(set.game().score_key);
  return names;
}

size_t find_name(std::span<const std::string_view> names, std::string_view wanted) {
  return std::ranges::find_if(names, [&](std::string_view name) { return same_name(name, wanted); }) -
         names.begin();
}

// A pack stays open only while its sets are read, since a folder may hold years of them.
class OpenPack {
 public:
  const PackReader& at(const std::string& path) {
    if (!pack_ || pack_->path() != path) pack_.emplace(path);
    return *pack_;
  }

 private:
  std::optional<PackReader> pack_;
};

}  // namespace

// Keeps the `most` lowest distinct ranks that it is offered.
class Pool::Reservoir {
 public:
  bool wants(const Candidate& candidate) const { return !(cutoff_ < candidate.rank); }

  void offer(const Candidate& candidate, uint64_t most) {
    if (!wants(candidate)) return;
    held_.push_back(candidate);
    if (held_.size() > 2 * most) trim(most);
  }

  const std::vector<Candidate>& trim(uint64_t most) {
    std::ranges::stable_sort(held_, {}, &Candidate::rank);
    held_.erase(std::ranges::unique(held_, {}, &Candidate::rank).begin(), held_.end());
    if (held_.size() >= most) {
      held_.resize(most);
      cutoff_ = held_.empty() ? Digest{} : held_.back().rank;
    }
    return held_;
  }

 private:
  std::vector<Candidate> held_;
  Digest cutoff_{UINT64_MAX, UINT64_MAX};
};

// Rates and filters the rows of one chunk.
class Pool::Sieve {
 public:
  Sieve(const Set& set, const Rows& rows, std::span<const Filter> filters)
      : set_(set),
        difficulties_(rows.column(column::kDifficulty)),
        features_(rows.column(column::kFeatures)),
        scores_(rows.column(set.stored->game().score_key)) {
    const std::vector<std::string_view> names = number_names(*set.stored);
    for (const Filter& filter : filters) {
      if (!filter.techniques.empty()) continue;
      filters_.push_back(&filter);
      numbers_.push_back(find_name(names, filter.name));
      has_numbers_ = has_numbers_ && numbers_.back() < names.size();
    }
  }

  // The row's difficulty, where it passes.
  std::optional<int> pass(size_t row) const {
    if (!has_numbers_) return std::nullopt;
    const int difficulty =
        set_.new_model != nullptr ? set_.new_model->difficulty(features_[row]) : difficulties_[row][0];
    const std::vector<Feature>& features = set_.stored->model().features();
    for (size_t i = 0; i < filters_.size(); ++i) {
      const size_t number = numbers_[i];
      const double value = number < features.size()    ? features_[row][number] * features[number].step
                           : number == features.size() ? difficulty
                                                       : static_cast<double>(score_at(scores_, row));
      if (!filters_[i]->admits(value)) return std::nullopt;
    }
    return difficulty;
  }

 private:
  const Set& set_;
  std::vector<const Filter*> filters_;  // those of numbers
  ColumnSpan<const uint8_t> difficulties_;
  ColumnSpan<const uint8_t> features_;
  ColumnSpan<const uint8_t> scores_;
  std::vector<size_t> numbers_;  // by filter, in number_names()
  bool has_numbers_ = true;
};

Pool::Pool(std::span<const std::string> paths, std::span<const std::string> sets,
           std::optional<Models> models)
    : models_(std::move(models)) {
  for (const std::string& path : paths) {
    const PackReader pack(path);
    for (size_t index = 0; index < pack.sets().size(); ++index) {
      const std::string& name = pack.sets()[index].name;
      if (std::ranges::count(set_names_, name) == 0) set_names_.push_back(name);
      if (!sets.empty() && std::ranges::count(sets, name) == 0) continue;
      auto stored = std::make_unique<StoredSet>(pack, index);
      const Model* model = models_ && models_->rates(stored->game()) ? &models_->of(stored->game()) : nullptr;
      if (model != nullptr) stored->require_features_of(*model);
      sets_.push_back({path, index, std::move(stored), model});
    }
  }
}

void Pool::check_set(const std::string& name) const {
  if (std::ranges::count(set_names_, name) > 0) return;
  const std::vector<std::string_view> names(set_names_.begin(), set_names_.end());
  throw InputError(fmt::format("--set: there is no set '{}'; {}The packs have: {}", printable(name),
                               suggestion(name, names), printable(one_of(names), 1000)));
}

uint64_t Pool::size() const {
  uint64_t total = 0;
  for (const Set& set : sets_) total += set.stored->header().count;
  return total;
}

bool Pool::mixes_models() const {
  std::map<std::string_view, std::string_view> by_game;
  return !models_ && std::ranges::any_of(sets_, [&](const Set& set) {
    const SetHeader& header = set.stored->header();
    return by_game.emplace(header.game, header.model).first->second != header.model;
  });
}

void Pool::check(const Filter& filter) const {
  const bool of_techniques = !filter.techniques.empty();
  std::vector<std::string_view> names;
  for (const Set& set : sets_) {
    const std::span<const std::string_view> techniques = set.stored->game().techniques;
    for (const std::string_view name :
         of_techniques ? std::vector(techniques.begin(), techniques.end()) : number_names(*set.stored)) {
      if (find_name(names, name) == names.size()) names.push_back(name);
    }
  }
  for (const std::string& name : filter.techniques) {
    if (find_name(names, name) < names.size()) continue;
    if (names.empty()) throw InputError(fmt::format("{}: these levels have no techniques", filter.name));
    throw InputError(fmt::format("{}: these levels have no technique '{}'; {}Use {}", filter.name,
                                 printable(name), suggestion(name, names), one_of(names)));
  }
  if (of_techniques || find_name(names, filter.name) < names.size()) return;
  throw InputError(fmt::format("--feature: these levels have no '{}'; {}Use {}", printable(filter.name),
                               suggestion(filter.name, names), one_of(names)));
}

// Takes in one chunk after another. Explaining is slow, so only a level that the sample would hold is
// explained.
class Pool::Sampler {
 public:
  Sampler(uint64_t most, std::span<const Filter> filters, const IdSet& excluded, std::string_view seed)
      : filters_(filters),
        excluded_(excluded),
        key_(digest_of(seed).low),
        explains_(
            std::ranges::any_of(filters, [](const Filter& filter) { return !filter.techniques.empty(); })),
        most_(explains_ ? std::max(most, kLeastExplained) : most) {}

  bool needs_whole_rows() const { return explains_; }

  void add(const Set& set, uint32_t set_number, const Rows& rows, uint64_t first_row) {
    const ColumnSpan<const uint8_t> ids = rows.column(column::kId);
    const ColumnSpan<const uint8_t> techniques = rows.column(column::kTechniques);
    const Sieve sieve(set, rows, filters_);
    const Lessons lessons(set.stored->game(), filters_);
    const bool knows_techniques = explains_ && set.stored->knows(column::kTechniques);
    sample_.looked_at += rows.size();
    for (size_t row = 0; row < rows.size(); ++row) {
      if (excluded_.contains(id_at(ids, row))) {
        ++sample_.excluded;
        continue;
      }
      const std::optional<int> difficulty = sieve.pass(row);
      const TechniqueSet used(static_cast<uint16_t>(knows_techniques ? techniques.number(row) : 0));
      if (!difficulty || !lessons.may_admit(used)) {
        ++sample_.filtered;
        continue;
      }
      const Candidate candidate{digest_of(ids[row], key_), set_number, first_row + row, row};
      if (!explains_) {
        ++sample_.supply[*difficulty];
        reservoirs_[*difficulty].offer(candidate, most_);
      } else if (reservoirs_[*difficulty].wants(candidate)) {
        waiting_.push_back({candidate, *difficulty});
        if (waiting_.size() == kExplainedAtOnce) explain_waiting(set, rows, lessons);
      }
    }
    explain_waiting(set, rows, lessons);
  }

  Sample finish() {
    // Two models may have given one level two difficulties.
    IdSet seen;
    for (size_t difficulty = 0; difficulty < reservoirs_.size(); ++difficulty) {
      for (const Candidate& candidate : reservoirs_[difficulty].trim(most_)) {
        if (seen.insert(candidate.rank)) sample_.candidates[difficulty].push_back(candidate);
      }
      if (explains_) sample_.supply[difficulty] = sample_.candidates[difficulty].size();
    }
    return std::move(sample_);
  }

 private:
  static constexpr uint64_t kLeastExplained = 256;  // of each difficulty, to tell where the supply is thin
  static constexpr size_t kExplainedAtOnce = 1024;

  struct Waiting {
    Candidate candidate;
    int difficulty = 0;
    bool admitted = false;
  };

  void explain_waiting(const Set& set, const Rows& rows, const Lessons& lessons) {
    tbb::parallel_for(size_t{0}, waiting_.size(), [&](size_t i) {
      const Candidate& candidate = waiting_[i].candidate;
      const Record record = set.stored->record({rows, candidate.loaded_row}, candidate.row);
      check_stored_solution(record);
      waiting_[i].admitted = lessons.admits(record);
    });
    for (const Waiting& waiting : std::exchange(waiting_, {})) {
      if (waiting.admitted) {
        reservoirs_[waiting.difficulty].offer(waiting.candidate, most_);
      } else {
        ++sample_.filtered;
      }
    }
  }

  std::span<const Filter> filters_;
  const IdSet& excluded_;
  uint64_t key_;
  bool explains_;
  uint64_t most_;
  Sample sample_;
  std::array<Reservoir, kTopDifficulty + 1> reservoirs_;
  std::vector<Waiting> waiting_;
};

Sample Pool::sample(uint64_t most, std::span<const std::string> sets, std::span<const Filter> filters,
                    const IdSet& excluded, std::string_view seed) const {
  Sampler sampler(most, filters, excluded, seed);
  OpenPack open;
  for (uint32_t number = 0; number < sets_.size(); ++number) {
    const Set& set = sets_[number];
    if (!sets.empty() && std::ranges::count(sets, set.stored->header().name) == 0) continue;
    const PackReader& pack = open.at(set.path);
    const Schema columns = sampler.needs_whole_rows()
                               ? set.stored->header().schema
                               : set.stored->columns({column::kId, column::kDifficulty, column::kFeatures,
                                                      set.stored->game().score_key});
    for (size_t chunk = 0; chunk < pack.chunks(set.index); ++chunk)
      sampler.add(set, number, set.stored->read_chunk(pack, chunk, columns),
                  chunk * pack.chunk_rows(set.index));
  }
  return sampler.finish();
}

void Pool::load(Candidates& candidates) {
  std::vector<Candidate*> all;
  for (auto& some : candidates) {
    for (Candidate& candidate : some) all.push_back(&candidate);
  }
  std::ranges::sort(all, {},
                    [](const Candidate* candidate) { return std::pair(candidate->set, candidate->row); });
  for (Set& set : sets_) set.loaded = Rows(set.stored->header().schema);
  OpenPack open;
  Rows rows;
  std::optional<std::pair<uint32_t, uint64_t>> held;  // the set and chunk of `rows`
  for (Candidate* candidate : all) {
    Set& set = sets_[candidate->set];
    const PackReader& pack = open.at(set.path);
    const std::pair wanted(candidate->set, candidate->row / pack.chunk_rows(set.index));
    if (held != wanted) rows = set.stored->read_chunk(pack, wanted.second);
    held = wanted;
    candidate->loaded_row = set.loaded.size();
    set.loaded.append(rows, candidate->row % pack.chunk_rows(set.index), 1);
  }
}

Record Pool::record(const Candidate& candidate) const {
  const Set& set = sets_[candidate.set];
  Record record = set.stored->record({set.loaded, candidate.loaded_row}, candidate.row);
  if (set.new_model != nullptr) {
    const Features& features = record.estimate->features;
    record.estimate = Estimate{set.new_model, features, set.new_model->difficulty(features)};
  }
  return record;
}

}  // namespace levelmill
