#include "python/pieces.h"

#include "base/error.h"
#include "base/text.h"
#include "games/storage.h"
#include "levels/models.h"
#include "levels/row_arrays.h"
#include "library/pack_source.h"
#include "library/set_arrays.h"
#include "mill/pipeline.h"

namespace levelmill::python {
namespace {

// Few enough that replaying them does not keep an interrupt waiting.
constexpr size_t kPieceRows = 16'384;

template <class TextAt>
void add_texts(std::string_view name, TextAt text_at, Piece& piece) {
  const std::span<int32_t> indexes = piece.arrays.add<int32_t>(name);
  std::vector<std::string>& texts = piece.texts[std::string(name)];
  std::map<std::string_view, int32_t> known;
  for (size_t i = 0; i < indexes.size(); ++i) {
    const auto [entry, is_new] = known.try_emplace(text_at(i), static_cast<int32_t>(texts.size()));
    if (is_new) texts.push_back(valid_utf8(entry->first));
    indexes[i] = entry->second;
  }
}

// `name`, `meta` and the like, as JSON.
void add_stored_labels(const StoredSet& set, const Rows& rows, size_t first, Piece& piece) {
  const ColumnSpan<const uint8_t> numbers = rows.column(column::kLabels);
  if (!numbers) return;
  const auto text_at = [&](size_t i) -> std::string_view {
    const uint64_t number = numbers.number(first + i);
    return number == 0 ? std::string_view("{}") : set.tables().labels.at(number - 1);
  };
  add_texts(column::kLabels, text_at, piece);
}

void put_rows(const StoredSet& set, SetAudit& audit, const Rows& rows, uint64_t number, const Put& put) {
  size_t first = 0;
  for (FrameArrays& run : read_arrays(set, audit, rows, number)) {
    Piece piece{describe_frame(set.game(), shared_keys(*run.frame, run.arrays), set.model()),
                set.header().name, std::move(run.arrays)};
    add_labels(rows, first, piece);
    add_stored_labels(set, rows, first, piece);
    first += piece.arrays.count;
    put(std::move(piece));
  }
}

// So that a set with no level still has its arrays.
void put_no_rows(const StoredSet& set, const Put& put) {
  if (set.tables().frames.empty()) return;
  const Rows rows(set.header().schema);
  const std::shared_ptr<const Level> frame = set.frame(0);
  Arrays arrays = arrays_of(set.game(), *frame, rows, 0, 0);
  Piece piece{describe_frame(set.game(), shared_keys(*frame, arrays), set.model()), set.header().name,
              std::move(arrays)};
  add_labels(rows, 0, piece);
  put(std::move(piece));
}

}  // namespace

std::string describe_frame(const Game& game, Value keys, const Model& model) {
  keys.set("game", game.name);
  return to_json(Value::Table{{"keys", std::move(keys)},
                              {"model", print_model(model)},
                              {"techniques", Value::list_of(game.techniques)},
                              {"id_letter", std::string(1, game.id_letter)}});
}

void add_labels(const Rows& rows, size_t first, Piece& piece) {
  for (const std::string_view name : {column::kSplit, column::kDate}) {
    const ColumnSpan<const uint8_t> stored = rows.column(name);
    const auto text_at = [&](size_t i) {
      const std::string_view padded(reinterpret_cast<const char*>(stored[first + i].data()), stored.stride);
      return padded.substr(0, padded.find('\0'));
    };
    if (stored) add_texts(name, text_at, piece);
  }
  const auto fill = [&](auto values, std::string_view name, auto convert) {
    const ColumnSpan<const uint8_t> stored = rows.column(name);
    for (size_t i = 0; i < values.size(); ++i) values[i] = convert(stored.number(first + i));
  };
  const auto whole = [](uint64_t number) { return static_cast<int32_t>(number); };
  if (const ColumnSpan<const uint8_t> orders = rows.column(column::kOrder)) {
    uint64_t highest = 0;
    for (size_t i = 0; i < piece.arrays.count; ++i) highest = std::max(highest, orders.number(first + i));
    if (highest <= INT32_MAX) {
      fill(piece.arrays.add<int32_t>(column::kOrder), column::kOrder, whole);
    } else {
      fill(piece.arrays.add<uint64_t>(column::kOrder), column::kOrder, std::identity());
    }
  }
  if (const ColumnSpan<const uint8_t> closest = rows.column(column::kNearClosest)) {
    const std::span<int32_t> distances = piece.arrays.add<int32_t>("distance", {}, -1);
    fill(distances, column::kNearDistance, whole);
    fill(piece.arrays.add_flags("closest_proven"), column::kNearClosest,
         [](uint64_t number) { return static_cast<Closest>(number) == Closest::proven; });
    for (size_t i = 0; i < distances.size(); ++i) {
      if (static_cast<Closest>(closest.number(first + i)) == Closest::no_picture) distances[i] = -1;
    }
  }
}

std::string read_pieces(const std::string& path, const std::vector<std::string>& sets, const Put& put,
                        Interrupt& interrupt) {
  const PackReader pack(path);
  Selection selection;
  selection.sets = sets;
  for (const size_t index : selected_sets(pack, selection)) {
    const StoredSet set(pack, index);
    SetAudit audit(set);
    if (set.header().count == 0) put_no_rows(set, put);
    for (size_t chunk = 0; chunk < pack.chunks(index); ++chunk) {
      const Rows rows = set.read_chunk(pack, chunk);
      for (size_t first = 0; first < rows.size(); first += kPieceRows) {
        if (interrupt.requested()) return {};
        Rows some(rows.schema());
        some.append(rows, first, std::min(kPieceRows, rows.size() - first));
        put_rows(set, audit, some, chunk * pack.chunk_rows(index) + first, put);
      }
    }
  }
  return to_json(Value::Table{{"playing_order", pack.header().command == "curate"}});
}

}  // namespace levelmill::python
