#include "generate/checkpoint.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <filesystem>

#include "mill/archive.h"

namespace levelmill {
namespace {

// The file is a Digest of the rest, then the run, and then a part that only the same version can read.
void run_members(auto& run, auto& archive) {
  archive(run.command, run.program_version, run.job, run.seed, run.rules_digest, run.model_digest,
          run.exclusions_digest, run.compressed);
}

// A checkpoint of another layout fails it, as a damaged one does.
Digest checksum_of(std::string_view body) {
  return digest_of({reinterpret_cast<const uint8_t*>(body.data()), body.size()}, kArchiveLayout);
}

}  // namespace

void save_checkpoint(const std::string& path, const Checkpoint& checkpoint) {
  Packer pack;
  run_members(checkpoint.run, pack);
  pack(checkpoint.finished_sets, checkpoint.scheduler, checkpoint.chunks, checkpoint.pending);
  const std::string body = pack.take();
  Packer digest;
  digest(checksum_of(body));
  const std::string draft = path + ".new";
  try {
    const File file(draft, O_WRONLY | O_CREAT | O_TRUNC);
    file.write(digest.take());
    file.write(body);
    rename_durably(draft, path);
  } catch (const SystemError&) {
    std::error_code ignored;
    std::filesystem::remove(draft, ignored);
    throw;
  }
}

std::optional<Checkpoint> load_checkpoint(const std::string& path, const Job& job, const PackHeader& run,
                                          const std::string& output) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error || size < sizeof(Digest)) return std::nullopt;
  std::vector<uint8_t> bytes(size);
  if (!File(path, O_RDONLY).read_at(0, bytes)) return std::nullopt;
  const std::string_view whole(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  Unpacker unpack(whole);
  Digest digest;
  unpack(digest);
  if (digest != checksum_of(whole.substr(sizeof digest))) return std::nullopt;

  Checkpoint checkpoint;
  run_members(checkpoint.run, unpack);
  if (checkpoint.run != run) {
    throw InputError(
        fmt::format("{}: cannot resume: since the unfinished run, there is a change in {}. Put it back, or "
                    "add --force to start afresh",
                    output, run_difference(checkpoint.run, run)));
  }
  unpack(checkpoint.finished_sets, checkpoint.scheduler, checkpoint.chunks);
  checkpoint.pending = Rows(job.sets.at(checkpoint.finished_sets.size())->schema);
  unpack(checkpoint.pending);
  return checkpoint;
}

std::string run_difference(const PackHeader& a, const PackHeader& b) {
  if (a.command != b.command) return "the command";
  if (a.program_version != b.program_version) return "the program's version";
  if (a.job != b.job) return "the job";
  if (a.seed != b.seed) return "the seed";
  if (a.rules_digest != b.rules_digest) return "the rules";
  if (a.model_digest != b.model_digest) return "the model";
  if (a.exclusions_digest != b.exclusions_digest) return "the exclusions";
  return a.compressed != b.compressed ? "--compress" : "";
}

}  // namespace levelmill
