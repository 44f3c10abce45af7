#pragma once

#include "base/json_writer.h"
#include "levels/record.h"
#include "levels/verdict.h"

namespace levelmill {

// The keys of print_record(), into an open table.
void write_record(const Record& record, Answers answers, JsonWriter& out);
// The keys that `verify` adds to them.
void write_judgement(const Game& game, const Judgement& judgement, JsonWriter& out);
// The values of its keys `id` and `features`.
void write_id(const Game& game, Digest id, JsonWriter& out);
void write_features(const Estimate& estimate, JsonWriter& out);

}  // namespace levelmill
