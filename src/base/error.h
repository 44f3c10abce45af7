// The ways in which a command fails.
#pragma once

#include <stdexcept>
#include <string>

namespace levelmill {

// Bad usage or bad input, a damaged pack included: exit 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The system failed (disk full, no permission, output in use): exit 4.
class SystemError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// levelmill has contradicted itself, so the result at hand cannot be trusted: exit 4.
class InternalError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace levelmill
