#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/file.h"

namespace levelmill {

// The sole right to write one path. The content goes to a hidden file beside it, and takes the path's name
// only once it is whole and on the disk, so a crash leaves what was there before.
class OutputFile {
 public:
  // Makes the folder where it is missing. Throws SystemError where another run holds the path.
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  const std::string& path() const { return path_; }
  bool exists() const;
  // Throws InputError where the path exists.
  void refuse_existing() const;

  // ".NAME.SUFFIX" in the path's folder.
  std::string work_path(std::string_view suffix) const;
  // Where to write the content. It is removed at the end unless it is published or kept.
  std::string part_path() const { return work_path("part"); }
  void keep_part(bool keep) { keep_part_ = keep; }
  void publish() const { rename_durably(part_path(), target_); }

 private:
  std::string path_;
  std::string target_;  // with links followed
  std::unique_ptr<File> lock_;
  bool keep_part_ = false;
};

}  // namespace levelmill
