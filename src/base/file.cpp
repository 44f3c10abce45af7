#include "base/file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "base/error.h"

namespace levelmill {

void fail_system(const std::string& path, std::string_view action) {
  throw SystemError(fmt::format("{}: cannot {}: {}", path, action, std::generic_category().message(errno)));
}

File::File(std::string path, int flags)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail_system(path_, (flags & O_CREAT) != 0 ? "create it" : "open it");
}

File::~File() { close(descriptor_); }

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_system(path_, "write it");
    if (written > 0) bytes.remove_prefix(written);
  }
}

bool File::read_at(uint64_t offset, std::span<uint8_t> bytes) const {
  const ssize_t got = pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
  if (got < 0) fail_system(path_, "read it");
  return static_cast<size_t>(got) == bytes.size();
}

void File::sync() const {
  if (fsync(descriptor_) != 0) fail_system(path_, "write it to the disk");
}

Locked File::try_lock(LockKind kind) const {
  if (flock(descriptor_, (kind == LockKind::shared ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0) return Locked::yes;
  if (errno == EWOULDBLOCK) return Locked::by_another;
  if (errno != ENOSYS && errno != ENOLCK && errno != EOPNOTSUPP) fail_system(path_, "lock it");
  return Locked::unsupported;
}

void rename_durably(const std::string& from, const std::string& to) {
  File(from, O_RDONLY).sync();
  const File folder(std::filesystem::absolute(to).parent_path().string(), O_RDONLY | O_DIRECTORY);
  if (rename(from.c_str(), to.c_str()) != 0) fail_system(to, "write it");
  // Some shared file systems cannot sync a folder. Their server has made the rename already.
  if (fsync(folder.descriptor()) != 0 && errno != EINVAL && errno != EOPNOTSUPP && errno != ENOSYS)
    fail_system(to, "be sure that its new content, which is in place, will outlast a power cut");
}

}  // namespace levelmill
