#include "library/exclusions.h"

#include <filesystem>

#include "base/error.h"
#include "base/serial_time.h"
#include "games/storage.h"
#include "library/inputs.h"
#include "library/stored_set.h"

namespace levelmill {
namespace {

namespace fs = std::filesystem;

// Whether or not the file exists yet.
bool same_file(const std::string& a, const std::string& b) {
  std::error_code error;
  return fs::equivalent(a, b, error) ||
         fs::weakly_canonical(fs::absolute(a), error) == fs::weakly_canonical(fs::absolute(b), error);
}

std::vector<Input> list_excluded(std::span<const std::string> paths, const std::string& output) {
  const auto is_output = [&](const std::string& path) { return !output.empty() && same_file(path, output); };
  std::vector<Input> inputs;
  for (const std::string& path : paths) {
    if (is_output(path) && !has_level_file_ending(path)) continue;
    for (const Input& input : list_inputs(path)) {
      if (!is_output(input.path)) {
        inputs.push_back(input);
      } else if (input.kind != InputKind::pack) {
        throw InputError(output + ": it is an excluded level file, and the output never replaces an input");
      }
    }
  }
  return inputs;
}

// Ids wait by shard until there are enough to share among the cores.
class ExclusionLoader {
 public:
  // One set, or those of a ShardedIds.
  explicit ExclusionLoader(const std::vector<IdSet*>& sets) {
    for (IdSet* ids : sets) shards_.push_back({.ids = ids});
  }

  std::string load(std::span<const std::string> paths, const std::string& output) {
    for (const Input& input : list_excluded(paths, output))
      input.kind == InputKind::pack ? add_pack(input.path) : add_level_file(input);
    if (waiting_ > 0) insert_waiting();
    Digest sum;
    uint64_t count = 0;
    for (const Shard& shard : shards_) {
      sum = added(sum, shard.sum);
      count += shard.ids->size();
    }
    return Hasher().add(sum).add(static_cast<int64_t>(count)).digest().hex();
  }

 private:
  static constexpr size_t kMostWaiting = size_t{1} << 16;

  struct Shard {
    IdSet* ids;
    std::vector<Digest> waiting;
    Digest sum;  // of those that were new
  };

  static Digest added(Digest a, Digest b) { return {a.low + b.low, a.high + b.high}; }

  void add(Digest id) {
    shards_[shards_.size() == 1 ? 0 : ShardedIds::shard_of(id)].waiting.push_back(id);
    if (++waiting_ == kMostWaiting) insert_waiting();
  }

  void insert_waiting() {
    share_among_cores(shards_.size(), [&](size_t index) {
      auto& [ids, waiting, sum] = shards_[index];
      Digest more;
      for (size_t i = 0; i < waiting.size(); ++i) {
        if (i + IdSet::kLookAhead < waiting.size()) ids->prefetch(waiting[i + IdSet::kLookAhead]);
        if (ids->insert(waiting[i])) more = added(more, waiting[i]);
      }
      sum = added(sum, more);
      waiting.clear();
    });
    waiting_ = 0;
  }

  void add_level_file(const Input& input) {
    const Source source = open_input(input);
    const Source timed_source = [&] {
      const TimedAs timed(Sharing::serial);
      return source();
    };
    const TimedAs reading(Sharing::parallel);
    for_each_batch(timed_source, [&](const Batch& batch) {
      std::vector<Digest> ids(batch.size);
      for (size_t i = 0; i < batch.size; ++i) ids[i] = batch.record(i).id();
      return [this, ids = std::move(ids)] {
        const TimedAs timed(Sharing::serial);
        for (const Digest id : ids) add(id);
      };
    });
  }

  void add_pack(const std::string& path) {
    const PackReader pack(path);
    for (size_t set = 0; set < pack.sets().size(); ++set) {
      const StoredSet stored(pack, set);
      for (const Shard& shard : shards_)
        shard.ids->expect(shard.ids->size() + shard.waiting.size() + pack.sets()[set].count / shards_.size());
      for (size_t chunk = 0; chunk < pack.chunks(set); ++chunk) {
        const Rows rows = stored.read_chunk(pack, chunk, stored.columns({column::kId}));
        const ColumnSpan<const uint8_t> ids = rows.column(column::kId);
        for (size_t row = 0; row < rows.size(); ++row) add(id_at(ids, row));
      }
    }
  }

  std::vector<Shard> shards_;
  size_t waiting_ = 0;
};

}  // namespace

std::string load_exclusions(std::span<const std::string> paths, const std::string& output, IdSet& ids) {
  return ExclusionLoader({&ids}).load(paths, output);
}

std::string load_exclusions(std::span<const std::string> paths, const std::string& output, ShardedIds& ids) {
  std::vector<IdSet*> shards(ShardedIds::kShards);
  for (size_t index = 0; index < shards.size(); ++index) shards[index] = &ids.shard(index);
  return ExclusionLoader(shards).load(paths, output);
}

}  // namespace levelmill
