#include "library/exclusions.h"

#include <filesystem>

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

}  // namespace

std::string load_exclusions(std::span<const std::string> paths, const std::string& output, IdSet& ids) {
  Digest sum;
  const auto add = [&](Digest id) {
    if (ids.insert(id)) sum = {sum.low + id.low, sum.high + id.high};
  };
  for (const Input& input : list_excluded(paths, output)) {
    if (input.kind != InputKind::pack) {
      for_each_batch(open_input(input),
                     [&](const Batch& batch) { return [&, id = batch.record(0).id()] { add(id); }; });
      continue;
    }
    const PackReader pack(input.path);
    for (size_t set = 0; set < pack.sets().size(); ++set) {
      const StoredSet stored(pack, set);
      ids.expect(ids.size() + pack.sets()[set].count);
      for (size_t chunk = 0; chunk < pack.chunks(set); ++chunk) {
        const Rows rows = stored.read_chunk(pack, chunk, stored.columns({column::kId}));
        for_each_id(rows, ids, [&](size_t, Digest id) { add(id); });
      }
    }
  }
  return Hasher().add(sum).add(static_cast<int64_t>(ids.size())).digest().hex();
}

}  // namespace levelmill
