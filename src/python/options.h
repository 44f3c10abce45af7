// The keyword arguments of the calls that solve.
#pragma once

#include "levels/memory_limit.h"
#include "levels/models.h"
#include "levels/solving.h"
#include "mill/pipeline.h"

namespace levelmill::python {

class Options {
 public:
  Options(const std::string& json, const std::string& call)
      : call_(call), table_(parse_json(json, call, 0)) {}

  Field operator[](std::string_view key) const { return Field(table_, call_)[key]; }

  Models models() const { return Models((*this)["model"] ? (*this)["model"].text() : ""); }

  SolveSettings settings(const Interrupt& interrupt) const {
    SolveSettings settings;
    settings.stop = &interrupt.flag();
    if (const Field seconds = (*this)["time_limit"]) {
      settings.seconds = seconds.number();
      if (settings.seconds < 0) seconds.fail("expected a number from 0 up");
    }
    if (const Field size = (*this)["memory_limit"])
      settings.memory_bytes = read_memory_limit(size.text(), "memory_limit");
    return settings;
  }

 private:
  std::string call_;
  Value table_;
};

}  // namespace levelmill::python
