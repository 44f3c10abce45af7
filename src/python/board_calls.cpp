// The calls on arrays of boards.
#include <tbb/parallel_for.h>

#include "games/registry.h"
#include "levels/board_reader.h"
#include "levels/boards.h"
#include "python/options.h"
#include "python/pieces.h"

namespace levelmill::python {
namespace {

const Game& game_of(const Value& keys) { return read_game(Field(keys, "boards")["game"]); }

// `boards` outlives it.
struct BoardKeys {
  explicit BoardKeys(const Boards& boards)
      : shared(parse_json(boards.keys, "boards", 0)), game(game_of(shared)) {
    shared.erase("game");
    if (!boards.own_keys.empty())
      own = [&boards](size_t index) { return parse_json(boards.own_keys[index], "boards", 0); };
  }

  Value shared;
  const Game& game;
  OwnKeys own;
};

Arrays check_either(const Boards& boards, const std::variant<Grids, Sequences>& solutions,
                    const Interrupt& interrupt) {
  const BoardKeys keys(boards);
  return check_boards(keys.game, keys.shared, boards.grids, solutions, &interrupt.flag(), keys.own)
      .value_or(Arrays{});
}

template <class Number>
bool copy_narrowing(const void* from, std::span<int8_t> codes, const Interrupt& interrupt) {
  constexpr size_t kSliceCodes = 1 << 20;
  std::atomic<bool> all_fit = true;
  tbb::parallel_for(size_t{0}, codes.size(), kSliceCodes, [&](size_t first) {
    if (interrupt.requested()) return;
    const Number* numbers = static_cast<const Number*>(from) + first;
    const std::span<int8_t> slice = codes.subspan(first, std::min(kSliceCodes, codes.size() - first));
    if constexpr (sizeof(Number) == 1) {
      std::memcpy(slice.data(), numbers, slice.size());
    } else {
      // Adding 128 takes what fits, and nothing else, to 0 to 255.
      uint64_t bits = 0;
      for (int8_t& code : slice) {
        bits |= static_cast<uint64_t>(*numbers) + 128;
        code = static_cast<int8_t>(*numbers++);
      }
      if (bits > UINT8_MAX) all_fit = false;
    }
  });
  return all_fit;
}

}  // namespace

Piece solve_piece(const Boards& boards, const std::string& json, Interrupt& interrupt) {
  const Options options(json, "solve_boards");
  const BoardKeys keys(boards);
  const Models models = options.models();
  const Model& model = models.of(keys.game);
  return {.frame = describe_frame(keys.game, keys.shared, model),
          .arrays =
              solve_boards(keys.game, keys.shared, boards.grids, model, options.settings(interrupt), keys.own)
                  .value_or(Arrays{})};
}

bool take_sequences(const Boards& boards) {
  const BoardKeys keys(boards);
  const BoardReader reader(keys.game, keys.shared, boards.grids, keys.own);
  const auto needs_sequence = reader.hooks().needs_sequence;
  return boards.grids.count > 0 && needs_sequence != nullptr && needs_sequence(*reader.level(0));
}

Arrays check_grids(const Boards& boards, const Grids& solutions, Interrupt& interrupt) {
  return check_either(boards, solutions, interrupt);
}

Arrays check_sequences(const Boards& boards, const int16_t* cells, size_t steps, Interrupt& interrupt) {
  return check_either(boards, Sequences{cells, steps}, interrupt);
}

std::string first_level(const Boards& boards, const std::optional<Grids>& solutions) {
  const BoardKeys keys(boards);
  const BoardReader reader(keys.game, keys.shared, boards.grids, keys.own);
  const std::unique_ptr<Level> level = reader.level(0);
  Value printed = level->keys();
  if (solutions) {
    if (const auto solution = reader.hooks().read_solution(*level, boards.grids[0], (*solutions)[0]))
      printed.set("solution", level->print_solution(*solution));
  }
  return to_json(printed);
}

bool copy_codes(const void* numbers, size_t number_bytes, std::span<int8_t> codes, Interrupt& interrupt) {
  if (number_bytes == 1) return copy_narrowing<int8_t>(numbers, codes, interrupt);
  if (number_bytes == 2) return copy_narrowing<int16_t>(numbers, codes, interrupt);
  if (number_bytes == 4) return copy_narrowing<int32_t>(numbers, codes, interrupt);
  return copy_narrowing<int64_t>(numbers, codes, interrupt);
}

void write_ids(std::span<const uint8_t> ids, std::span<const uint8_t> letters, uint32_t* text,
               Interrupt& interrupt) {
  constexpr size_t kSliceIds = 16'384;
  tbb::parallel_for(size_t{0}, letters.size(), kSliceIds, [&](size_t first) {
    if (interrupt.requested()) return;
    for (size_t i = first; i < std::min(first + kSliceIds, letters.size()); ++i) {
      Digest id;
      std::memcpy(&id, &ids[i * sizeof id], sizeof id);
      char digits[kIdLength - 1];
      id.write_hex(digits);
      text[i * kIdLength] = letters[i];
      std::ranges::copy(digits, &text[i * kIdLength + 1]);
    }
  });
}

}  // namespace levelmill::python
