#include "base/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "base/error.h"

namespace levelmill {
namespace fs = std::filesystem;

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  std::error_code error;
  if (fs::path(path_).filename().empty() || (exists() && !fs::is_regular_file(path_, error))) {
    throw InputError(fmt::format("'{}' is not a regular file; give the name of a file to write", path_));
  }
  target_ = fs::weakly_canonical(fs::absolute(path_), error).string();
  if (!error) fs::create_directories(fs::path(target_).parent_path(), error);
  if (error) throw SystemError(fmt::format("{}: cannot make its folder: {}", path_, error.message()));
  if (access(fs::path(target_).parent_path().c_str(), W_OK) != 0) fail_system(path_, "write in its folder");

  // The holder removes the lock file as it leaves, so a lock on a file that has lost its name is no lock.
  for (struct stat locked = {}; locked.st_nlink == 0;) {
    lock_ = std::make_unique<File>(work_path("lock"), O_RDWR | O_CREAT);
    if (flock(lock_->descriptor(), LOCK_EX | LOCK_NB) != 0) {
      if (errno == EWOULDBLOCK)
        throw SystemError(path_ + ": the output is in use: another run is writing it");
      fail_system(path_, "lock it");
    }
    if (fstat(lock_->descriptor(), &locked) != 0) fail_system(path_, "lock it");
  }
}

OutputFile::~OutputFile() {
  if (!keep_part_) unlink(part_path().c_str());
  unlink(work_path("lock").c_str());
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
