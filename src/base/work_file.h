// Files that must not outlive the command that makes them.
#pragma once

#include <string>

namespace levelmill {

// Removes `path` at the end of its life, unless the file `kept_for` then exists, or the file `lease` has
// gone: the name is then another run's.
class WorkFile {
 public:
  explicit WorkFile(std::string path, std::string kept_for = "", std::string lease = "");
  WorkFile(const WorkFile&) = delete;
  WorkFile& operator=(const WorkFile&) = delete;
  ~WorkFile();

  const std::string& path() const { return path_; }

  // Does what the destructors would, for a process that is about to die. Safe in a signal handler.
  static void remove_all();

 private:
  void remove() const;

  std::string path_;
  std::string kept_for_;
  std::string lease_;
};

}  // namespace levelmill
