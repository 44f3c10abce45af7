#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/file.h"
#include "base/lease.h"
#include "base/work_file.h"

namespace levelmill {

// Notes that the file is an input: as long as it is unchanged, no OutputFile replaces it, by any of its
// names.
void protect_input(const std::string& path);

// Whether the output is meant to be a new version of an input.
enum class InPlace : bool { no, yes };

// The sole right to write one path. The content goes to a hidden file beside it, and takes the path's name
// only once it is whole and on the disk, so a crash leaves what was there before.
class OutputFile {
 public:
  // Makes the folder where it is missing. Throws SystemError where another run holds the path, and InputError
  // where it names an input.
  explicit OutputFile(std::string path, InPlace in_place = InPlace::no);

  const std::string& path() const { return path_; }
  bool exists() const;
  // Throws InputError where the path exists.
  void refuse_existing() const;

  // ".NAME.SUFFIX" in the path's folder.
  std::string work_path(std::string_view suffix) const;
  // For a WorkFile beside it. Empty where the file system has locks.
  std::string lease_path() const { return lease_ ? lease_->path() : ""; }
  // Where the content lies. It is removed at the end, unless work_path("checkpoint") exists to resume it.
  // Throws SystemError where another run has taken over the lease.
  const std::string& part_path() const;
  // The same, to write it anew. It removes what is there, which a run whose lease lapsed may still have open.
  const std::string& new_part_path() const;
  void publish() const;

 private:
  // False where another run holds the path.
  bool lock();
  void refuse_input() const;

  std::string path_;
  InPlace in_place_;
  std::string target_;  // with links followed
  std::unique_ptr<File> lock_;
  std::optional<WorkFile> lock_name_;
  std::unique_ptr<Lease> lease_;  // in place of those two, where the file system has no locks
  std::optional<WorkFile> part_;
};

}  // namespace levelmill
