#include "levels/rule_change.h"

#include "base/error.h"
#include "base/text.h"
#include "games/registry.h"

namespace levelmill {

Record read_under_rules(const Field& level, const std::string& rules) {
  const std::string_view key = level["game"] ? read_game(level["game"]).rules_key : "";
  if (key.empty()) return read_record(level);
  Value keys = level.value();
  for (const auto& entry : level.entries()) {
    if (same_name(entry.first, key)) keys.erase(entry.first);
  }
  Record record = read_record(level.with_value(keys.set(key, rules)));
  try {
    record.before = record.game->read(level);
  } catch (const InputError&) {
    record.before = nullptr;  // it has no rules of its own, or uses cards that only the new ones know
  }
  return record;
}

}  // namespace levelmill
