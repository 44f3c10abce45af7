#include "curate/pool.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "games/storage.h"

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

// Keeps the `most` lowest distinct ranks that it is offered.
class Reservoir {
 public:
  void offer(const Candidate& candidate, uint64_t most) {
    if (cutoff_ < candidate.rank) return;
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

// Rates and filters the rows of one chunk.
class Pool::Sieve {
 public:
  Sieve(const Set& set, const Rows& rows, std::span<const Filter> filters)
      : set_(set),
        filters_(filters),
        difficulties_(rows.column(column::kDifficulty)),
        features_(rows.column(column::kFeatures)),
        scores_(rows.column(set.stored->game().score_key)) {
    const std::vector<std::string_view> names = number_names(*set.stored);
    for (const Filter& filter : filters) {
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
      if (!filters_[i].admits(value)) return std::nullopt;
    }
    return difficulty;
  }

 private:
  const Set& set_;
  std::span<const Filter> filters_;
  ColumnSpan<const uint8_t> difficulties_;
  ColumnSpan<const uint8_t> features_;
  ColumnSpan<const uint8_t> scores_;
  std::vector<size_t> numbers_;  // by filter, in number_names()
  bool has_numbers_ = true;
};

Pool::Pool(std::span<const std::string> paths, std::span<const std::string> sets,
           std::optional<Models> models)
    : models_(std::move(models)) {
  std::vector<std::string> present;
  for (const std::string& path : paths) {
    const PackReader pack(path);
    for (size_t index = 0; index < pack.sets().size(); ++index) {
      const std::string& name = pack.sets()[index].name;
      if (std::ranges::count(present, name) == 0) present.push_back(name);
      if (!sets.empty() && std::ranges::count(sets, name) == 0) continue;
      auto stored = std::make_unique<StoredSet>(pack, index);
      const Model* model = models_ && models_->rates(stored->game()) ? &models_->of(stored->game()) : nullptr;
      if (model != nullptr) stored->require_features_of(*model);
      sets_.push_back({path, index, std::move(stored), model});
    }
  }
  const std::vector<std::string_view> names(present.begin(), present.end());
  for (const std::string& name : sets) {
    if (std::ranges::count(present, name) > 0) continue;
    throw InputError(fmt::format("--set: there is no set '{}'; {}The packs have: {}", printable(name),
                                 suggestion(name, names), printable(one_of(names), 1000)));
  }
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
  std::vector<std::string_view> names;
  for (const Set& set : sets_) {
    for (const std::string_view name : number_names(*set.stored)) {
      if (find_name(names, name) == names.size()) names.push_back(name);
    }
  }
  if (find_name(names, filter.name) < names.size()) return;
  throw InputError(fmt::format("--feature: these levels have no '{}'; {}Use {}", printable(filter.name),
                               suggestion(filter.name, names), one_of(names)));
}

Sample Pool::sample(uint64_t most, std::span<const Filter> filters, const IdSet& excluded,
                    std::string_view seed) const {
  const uint64_t key = digest_of(seed).low;
  Sample sample;
  std::vector<Reservoir> reservoirs(kTopDifficulty + 1);
  OpenPack open;
  for (uint32_t number = 0; number < sets_.size(); ++number) {
    const Set& set = sets_[number];
    const PackReader& pack = open.at(set.path);
    const Schema columns = set.stored->columns(
        {column::kId, column::kDifficulty, column::kFeatures, set.stored->game().score_key});
    for (size_t chunk = 0; chunk < pack.chunks(set.index); ++chunk) {
      const Rows rows = set.stored->read_chunk(pack, chunk, columns);
      const ColumnSpan<const uint8_t> ids = rows.column(column::kId);
      const Sieve sieve(set, rows, filters);
      for (size_t row = 0; row < rows.size(); ++row) {
        if (excluded.contains(id_at(ids, row))) {
          ++sample.excluded;
        } else if (const std::optional<int> difficulty = sieve.pass(row)) {
          ++sample.supply[*difficulty];
          reservoirs[*difficulty].offer(
              {digest_of(ids[row], key), number, chunk * pack.chunk_rows(set.index) + row}, most);
        } else {
          ++sample.filtered;
        }
      }
    }
  }
  // Two models may have given one level two difficulties.
  IdSet seen;
  for (size_t difficulty = 0; difficulty < reservoirs.size(); ++difficulty) {
    for (const Candidate& candidate : reservoirs[difficulty].trim(most)) {
      if (seen.insert(candidate.rank)) sample.candidates[difficulty].push_back(candidate);
    }
  }
  return sample;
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
