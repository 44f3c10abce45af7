#include "base/output_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <mutex>
#include <set>
#include <tuple>

#include "base/error.h"
#include "base/forks.h"

namespace levelmill {
namespace fs = std::filesystem;
namespace {

// With the time of its last change, since the number of a removed file is given out again.
using FileIdentity = std::tuple<dev_t, ino_t, int64_t, int64_t>;

std::optional<FileIdentity> identity_of(const std::string& path) {
  struct stat file = {};
  if (stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return std::nullopt;
  return FileIdentity{file.st_dev, file.st_ino, file.st_mtim.tv_sec, file.st_mtim.tv_nsec};
}

std::mutex protected_inputs_mutex;
std::set<FileIdentity> protected_inputs;
[[maybe_unused]] const bool kSurvivesForks = lock_during_fork<protected_inputs_mutex>();

}  // namespace

void protect_input(const std::string& path) {
  const std::optional<FileIdentity> identity = identity_of(path);
  const std::lock_guard lock(protected_inputs_mutex);
  if (identity) protected_inputs.insert(*identity);
}

OutputFile::OutputFile(std::string path, InPlace in_place) : path_(std::move(path)), in_place_(in_place) {
  if (path_ == "-")
    throw InputError("this cannot go to standard output; give -o the name of a file to write");
  refuse_input();
  std::error_code error;
  if (fs::path(path_).filename().empty() || (exists() && !fs::is_regular_file(path_, error))) {
    throw InputError(fmt::format("'{}' is not a regular file; give the name of a file to write", path_));
  }
  target_ = fs::weakly_canonical(fs::absolute(path_), error).string();
  if (!error) fs::create_directories(fs::path(target_).parent_path(), error);
  if (error) throw SystemError(fmt::format("{}: cannot make its folder: {}", path_, error.message()));
  if (access(fs::path(target_).parent_path().c_str(), W_OK) != 0) fail_system(path_, "write in its folder");

  if (!lock()) throw SystemError(path_ + ": the output is in use: another run is writing it");
  part_.emplace(work_path("part"), work_path("checkpoint"), lease_path());
}

bool OutputFile::lock() {
  // The holder removes the lock file as it leaves, so a lock on a file that has lost its name is no lock.
  for (struct stat status = {}; status.st_nlink == 0;) {
    lock_ = std::make_unique<File>(work_path("lock"), O_RDWR | O_CREAT);
    const Locked locked = lock_->try_lock(LockKind::exclusive);
    if (locked == Locked::by_another) return false;
    if (locked == Locked::unsupported) {
      lock_.reset();
      unlink(work_path("lock").c_str());
      lease_ = Lease::take(work_path("lock"));
      return lease_ != nullptr;
    }
    if (fstat(lock_->descriptor(), &status) != 0) fail_system(path_, "lock it");
  }
  lock_name_.emplace(work_path("lock"));
  return true;
}

void OutputFile::refuse_input() const {
  const std::optional<FileIdentity> identity = identity_of(path_);
  const std::lock_guard lock(protected_inputs_mutex);
  if (in_place_ == InPlace::no && identity && protected_inputs.contains(*identity))
    throw InputError(path_ + ": it is an input, and the output never replaces one; give -o another name");
}

const std::string& OutputFile::part_path() const {
  if (lease_ && !lease_->is_held())
    throw SystemError(path_ + ": this run stood still for so long that another took over its output");
  return part_->path();
}

const std::string& OutputFile::new_part_path() const {
  const std::string& path = part_path();
  unlink(path.c_str());
  return path;
}

void OutputFile::publish() const {
  refuse_input();  // it may have been read since
  rename_durably(part_path(), target_);
}

bool OutputFile::exists() const { return access(path_.c_str(), F_OK) == 0; }

void OutputFile::refuse_existing() const {
  if (exists()) throw InputError(path_ + ": it exists already; use --force to replace it");
}

std::string OutputFile::work_path(std::string_view suffix) const {
  const fs::path target(target_);
  return (target.parent_path() / fmt::format(".{}.{}", target.filename().string(), suffix)).string();
}

}  // namespace levelmill
