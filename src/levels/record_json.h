#pragma once

#include "base/json_writer.h"
#include "levels/record.h"

namespace levelmill {

// The keys of print_record(), into an open table.
void write_record(const Record& record, Answers answers, JsonWriter& out);

}  // namespace levelmill
