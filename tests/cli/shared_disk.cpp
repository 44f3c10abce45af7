// Preloaded, it makes every disk act as some shared ones do. The environment gives the errno of each failure.
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace {

int fail_with(const char* variable) {
  const char* code = std::getenv(variable);
  errno = code == nullptr ? EINVAL : static_cast<int>(std::strtol(code, nullptr, 10));
  return -1;
}

}  // namespace

extern "C" int flock(int /*descriptor*/, int /*operation*/) { return fail_with("FLOCK_ERRNO"); }

extern "C" int fsync(int fd) {
  struct stat status = {};
  if (fstat(fd, &status) == 0 && S_ISDIR(status.st_mode)) return fail_with("FOLDER_SYNC_ERRNO");
  return static_cast<int>(syscall(SYS_fsync, fd));
}
