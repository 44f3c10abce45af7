// Streams of levels, from files and from packs, and how to work through one on all cores.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "library/record.h"

namespace levelmill {

// A few levels, not yet decoded, so that decoding can run on any thread.
struct Batch {
  size_t size = 0;
  // Throws InputError for a bad level; the others are still good. A record's model lives as long as the
  // batch.
  std::function<Record(size_t)> record;
};

// Gives batches in order, then none. Throws where the file as a whole cannot be read.
using Source = std::function<std::optional<Batch>()>;

// Runs `work` on many batches at once. What it returns runs on one thread at a time, in the order of the
// source.
void for_each_batch(const Source& source, const std::function<std::function<void()>(const Batch&)>& work);

// Every record in order, on this thread. A bad level throws.
void for_each_record(const Source& source, const std::function<void(Record&)>& visit);

// ---- Inputs

enum class InputKind : uint8_t { toml, json_lines, json, pack };

struct Input {
  std::string path;  // "-" for standard input
  InputKind kind;
  bool found_in_folder = false;
};

// A file as it is, or the level files and packs anywhere under a folder, by name. Hidden files are passed
// over.
std::vector<Input> list_inputs(const std::string& path);

// The packs among these files and folders. A level file, or a folder with no pack, is an InputError.
std::vector<std::string> list_packs(std::span<const std::string> paths);

// How the levels of a level file are read.
using RecordReader = std::function<Record(const Field&)>;

// A job, rule set or model that lies in a folder gives no levels.
Source open_input(const Input& input, const RecordReader& read = read_record);

// ---- Packs

class PackReader;

struct Selection {
  std::vector<std::string> sets;   // none for all
  std::optional<uint64_t> limit;   // the first so many of each set
  std::optional<uint64_t> sample;  // or a fixed random choice of so many, in their order
};

// The indexes of the selected sets. An unknown name is an InputError that lists the pack's.
std::vector<size_t> selected_sets(const PackReader& pack, const Selection& selection);

// Set after set; but where the levels have a playing order, in that order.
Source open_pack(const std::shared_ptr<const PackReader>& pack, const Selection& selection = {});

}  // namespace levelmill
