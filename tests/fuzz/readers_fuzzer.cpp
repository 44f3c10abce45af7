// libFuzzer's target for the picture and level readers. Any text is a level or an InputError, and a level
// prints as keys that read back with the same id.
#include <cstdlib>

#include "base/error.h"
#include "board/picture.h"
#include "levels/record.h"

namespace levelmill {
namespace {

void try_level(std::string_view text) {
  const std::string file = "/nowhere/level";
  Record record;
  try {
    record =
        read_record(Field(text.starts_with('{') ? parse_json(text, file) : parse_toml(text, file), file));
  } catch (const InputError&) {
    return;
  }
  const Value printed = parse_json(to_json(print_record(record)), file);
  if (read_record(Field(printed, file)).id() != record.id()) std::abort();
  const Solution* solution = record.answer.solution ? &*record.answer.solution : nullptr;
  if (solution != nullptr) record.level->replay(*solution);
  draw_text(record.level->draw(solution), Colour::on);
}

void try_picture(std::string_view text) {
  try {
    const Picture picture = read_picture(Field(Value(text), "picture"), "01#", "0, 1 or #");
    if (picture.rows.size() != picture.lines.size()) std::abort();
  } catch (const InputError&) {
    return;
  }
}

}  // namespace
}  // namespace levelmill

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  levelmill::try_level(text);
  levelmill::try_picture(text);
  return 0;
}
