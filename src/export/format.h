// What every export format provides.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "library/split_rows.h"

namespace levelmill {

struct ExportRequest {
  std::string path;  // of the input, for titles and messages
  // The levels: a selection from one pack, which is streamed, or else `levels`.
  std::shared_ptr<const PackReader> pack;
  Selection selection;
  std::shared_ptr<const SplitRows> splits;  // of the pack; null for all its rows
  std::vector<Record> levels;

  Answers answers = Answers::included;
  bool flat = false;       // jsonl: no list inside a list
  bool solutions = false;  // svg and print: each level's solution beside it
};

using Write = std::function<void(std::string_view)>;

// The request outlives it. The referee replays each stored solution.
Source open_levels(const ExportRequest& request);
uint64_t count_levels(const ExportRequest& request);

// The levels that `selection` takes from `splits`, or from all where none is named, in their order. Sets go
// by Record::set_name().
std::vector<Record> select_levels(std::vector<Record> levels, const Selection& selection,
                                  const std::vector<std::string>& splits, const std::string& path);

// Writes the text of each selected level in order, making those texts on all cores.
void stream_levels(const ExportRequest& request, const std::function<std::string(const Record&)>& text_of,
                   const Write& write);

// For a format that is one document. Throws InputError unless 1 to `most` levels are selected.
void check_level_count(const ExportRequest& request, std::string_view format, uint64_t most);
// The input's file name, without its folder and ending.
std::string title_of(const ExportRequest& request);
// A label, whatever its type, as text. Empty where the level has none.
std::string label_text(const Record& record, std::string_view key);

void export_json_lines(const ExportRequest& request, const Write& write);
void export_csv(const ExportRequest& request, const Write& write);
void export_html(const ExportRequest& request, const Write& write);
void export_svg(const ExportRequest& request, const Write& write);
void export_print(const ExportRequest& request, const Write& write);
void export_toml(const ExportRequest& request, const Write& write);
// One level.
void export_lp(const ExportRequest& request, const Write& write);
// One file a level: NUMBER-ID.lp.
void export_lp_folder(const ExportRequest& request, const std::string& folder);
void export_game_format(const GameFormat& format, const ExportRequest& request, const Write& write);

}  // namespace levelmill
