#include "base/work_file.h"

#include <unistd.h>

#include <array>
#include <atomic>

namespace levelmill {
namespace {

// A signal handler can take no lock. Whoever takes a file out of its slot is the one to remove it.
std::array<std::atomic<const WorkFile*>, 64> live_work_files;
std::atomic<bool> process_is_dying = false;

bool replace_in_slot(const WorkFile* from, const WorkFile* to) {
  for (std::atomic<const WorkFile*>& slot : live_work_files) {
    if (const WorkFile* expected = from; slot.compare_exchange_strong(expected, to)) return true;
  }
  return false;
}

}  // namespace

WorkFile::WorkFile(std::string path, std::string kept_for, std::string lease)
    : path_(std::move(path)), kept_for_(std::move(kept_for)), lease_(std::move(lease)) {
  replace_in_slot(nullptr, this);  // with every slot taken, only the destructor removes it
}

WorkFile::~WorkFile() {
  if (!replace_in_slot(this, nullptr)) {
    while (process_is_dying) pause();  // the handler may be reading this object
  }
  remove();
}

void WorkFile::remove() const {
  const auto exists = [](const std::string& path) { return access(path.c_str(), F_OK) == 0; };
  if (!exists(kept_for_) && (lease_.empty() || exists(lease_))) unlink(path_.c_str());
}

void WorkFile::remove_all() {
  process_is_dying = true;
  // Last first, as destructors run: a lock goes after what it guards.
  for (size_t slot = live_work_files.size(); slot-- > 0;) {
    if (const WorkFile* file = live_work_files[slot].exchange(nullptr)) file->remove();
  }
}

}  // namespace levelmill
