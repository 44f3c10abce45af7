#include "base/lease.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <condition_variable>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <random>

#include "base/digest.h"
#include "base/error.h"
#include "base/file.h"

namespace levelmill {
namespace {

constexpr std::chrono::seconds kRenewEvery(5);
// An NFS client may show a file's time of up to a minute ago.
constexpr std::chrono::seconds kLapsesAfter(90);
constexpr int kLeaseTries = 3;

// Equal for processes that can see each other's process ids.
std::string system_name() {
  std::string boot;
  std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
  std::error_code no_proc;
  const std::string pid_namespace = std::filesystem::read_symlink("/proc/self/ns/pid", no_proc).string();
  const std::string unknown = boot.empty() ? std::to_string(std::random_device()()) : "";
  return Hasher().add(boot).add(pid_namespace).add(unknown).digest().hex().substr(0, 12);
}

}  // namespace

std::unique_ptr<Lease> Lease::take(const std::string& prefix) {
  // Two that come at once may both give way, so each tries again after a wait of its own.
  for (int tries = 0; tries < kLeaseTries; ++tries) {
    if (tries > 0) std::this_thread::sleep_for(std::chrono::milliseconds(std::random_device()() % 100));
    auto lease = std::make_unique<Lease>(prefix);
    if (!lease->has_rival(prefix)) return lease;
  }
  return nullptr;
}

Lease::Lease(const std::string& prefix)
    : file_(fmt::format("{}-{}-{}-{:x}", prefix, system_name(), getpid(), std::random_device()())) {
  const File made(file_.path(), O_WRONLY | O_CREAT | O_EXCL);
  renewer_ = std::jthread([this](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any only_stopped;
    while (!only_stopped.wait_for(lock, stop, kRenewEvery, [&] { return stop.stop_requested(); }))
      utimensat(AT_FDCWD, file_.path().c_str(), nullptr, 0);
  });
}

bool Lease::is_held() const { return utimensat(AT_FDCWD, file_.path().c_str(), nullptr, 0) == 0; }

bool Lease::has_rival(const std::string& prefix) const {
  const std::string of_this_system = fmt::format("{}-{}-", prefix, system_name());
  std::error_code error;
  // By the file server's clock, as the rivals' times are.
  const auto now = std::filesystem::last_write_time(file_.path(), error);
  std::filesystem::directory_iterator entry;
  if (!error) entry = std::filesystem::directory_iterator(std::filesystem::path(prefix).parent_path(), error);
  for (; !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    const std::string name = entry->path().string();
    // With a dot after the prefix, it is a work file of an output whose name merely begins like ours.
    if (name == file_.path() || !name.starts_with(prefix + '-') || name.find('.', prefix.size()) != name.npos)
      continue;
    std::error_code gone;
    const auto renewed = entry->last_write_time(gone);
    if (gone == std::errc::no_such_file_or_directory) continue;
    const auto exists = [&] {
      return kill(static_cast<pid_t>(std::strtol(&name[of_this_system.size()], nullptr, 10)), 0) == 0 ||
             errno != ESRCH;
    };
    if (gone || (name.starts_with(of_this_system) ? exists() : now - renewed < kLapsesAfter)) return true;
    unlink(name.c_str());
  }
  if (error) throw SystemError(fmt::format("{}: cannot lock it: {}", prefix, error.message()));
  return false;
}

}  // namespace levelmill
