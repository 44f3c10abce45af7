// A lock for file systems that have none.
//
// Each contender makes a file of its own, "PREFIX-SYSTEM-PID-NUMBER", and then looks for others. Of two that
// overlap, the later to look sees the other's file, so they never both go on. A file counts for nothing once
// its process has gone. That can be asked only on the same system; from elsewhere it shows in the file's
// time, which its holder renews.
#pragma once

#include <memory>
#include <string>
#include <thread>

#include "base/work_file.h"

namespace levelmill {

class Lease {
 public:
  // Null where another holds it. Throws SystemError.
  static std::unique_ptr<Lease> take(const std::string& prefix);

  explicit Lease(const std::string& prefix);

  // False where this process stood still for so long that another took it for dead.
  bool is_held() const;
  // The file that exists for as long as it is held.
  const std::string& path() const { return file_.path(); }

 private:
  bool has_rival(const std::string& prefix) const;

  WorkFile file_;
  std::jthread renewer_;
};

}  // namespace levelmill
