#include "library/rule_change.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "games/registry.h"

namespace levelmill {
namespace {

constexpr std::string_view kRules = "rules";

bool has_rules(const Game& game) { return std::ranges::count(game.level_keys, kRules) > 0; }

Record read_under(const std::string& rules, const Field& level) {
  if (!level["game"] || !has_rules(read_game(level["game"]))) return read_record(level);
  Value keys = level.value();
  for (const auto& entry : level.entries()) {
    if (same_name(entry.first, kRules)) keys.erase(entry.first);
  }
  Record record = read_record(level.with_value(keys.set(kRules, rules)));
  try {
    record.before = record.game->read(level);
  } catch (const InputError&) {
    record.before = nullptr;  // it has no rules of its own, or uses cards that only the new ones know
  }
  return record;
}

}  // namespace

Source open_under_rules(const Input& input, const std::string& rules) {
  if (input.kind != InputKind::pack)
    return open_input(input, [rules](const Field& level) { return read_under(rules, level); });
  return [source = open_input(input), rules]() -> std::optional<Batch> {
    std::optional<Batch> batch = source();
    if (!batch) return batch;
    return Batch{batch->size, [record_at = std::move(batch->record), rules](size_t index) {
                   Record stored = record_at(index);
                   if (!has_rules(*stored.game)) return stored;
                   const Value keys = print_record(stored);
                   return read_under(rules, Field(keys, stored.where));
                 }};
  };
}

}  // namespace levelmill
