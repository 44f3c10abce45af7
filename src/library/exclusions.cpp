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

class ExclusionLoader {
 public:
  // One set, or those of a ShardedIds.
  explicit ExclusionLoader(const std::vector<IdSet*>& sets) {
    for (IdSet* ids : sets) shards_.push_back({.ids = ids});
  }

  std::string load(std::span<const std::string> paths, const std::string& output) {
    for (const Input& input : list_excluded(paths, output))
      input.kind == InputKind::pack ? add_pack(input.path) : add_level_file(input);
    if (waiting_count_ > 0) insert_waiting();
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
    Digest sum;  // of those that were new
  };

  static Digest added(Digest a, Digest b) { return {a.low + b.low, a.high + b.high}; }

  void insert(std::span<const IdsByShard> parts) {
    share_among_cores(shards_.size(), [&](size_t index) {
      IdSet& ids = *shards_[index].ids;
      Digest sum = shards_[index].sum;
      for (const IdsByShard& part : parts) {
        for (size_t from = index; from < part.size(); from += shards_.size()) {
          for_each_prefetched(part[from], ids, [&](Digest id) {
            if (ids.insert(id)) sum = added(sum, id);
          });
        }
      }
      shards_[index].sum = sum;
    });
  }

  // The ids of level files wait until there are enough to share among the cores.
  void add(Digest id) {
    waiting_[ShardedIds::shard_of(id)].push_back(id);
    if (++waiting_count_ == kMostWaiting) insert_waiting();
  }

  void insert_waiting() {
    insert({&waiting_, 1});
    waiting_ = {};
    waiting_count_ = 0;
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
        shard.ids->expect(shard.ids->size() + pack.sets()[set].count / shards_.size());
      const Schema columns = stored.columns({column::kId});
      make_in_waves(
          pack.chunks(set),
          [&](size_t chunk) { return ids_by_shard(stored.read_chunk(pack, chunk, columns)); },
          [this](std::span<const IdsByShard> wave) { insert(wave); });
    }
  }

  std::vector<Shard> shards_;
  IdsByShard waiting_;
  size_t waiting_count_ = 0;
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
