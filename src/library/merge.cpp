#include "library/merge.h"

#include <bit>
#include <map>

#include "base/version.h"
#include "games/storage.h"
#include "library/collector.h"
#include "library/stored_set.h"
#include "pack/writer.h"

namespace levelmill {
namespace {

struct Part {
  std::string path;
  size_t set;
  std::vector<size_t> frames;  // each frame's index in the merged set
  size_t labels_before;
};

struct MergedSet {
  std::string wanted_name;
  SetHeader header;  // `count` is of all its parts
  SetTables tables;
  std::map<std::string, size_t> frame_indexes;
  std::vector<Part> parts;

  void add(const PackReader& pack, size_t index, const StoredSet& set) {
    Part part{pack.path(), index, {}, tables.labels.size()};
    for (const std::string& frame : set.tables().frames) {
      const auto [entry, is_new] = frame_indexes.emplace(frame, tables.frames.size());
      if (is_new) tables.frames.push_back(frame);
      part.frames.push_back(entry->second);
    }
    tables.labels.insert(tables.labels.end(), set.tables().labels.begin(), set.tables().labels.end());
    parts.push_back(std::move(part));
    header.count += set.header().count;
    widen(header.schema, set.header().schema);
    for (const auto& [key, highest] :
         {std::pair{column::kFrame, std::max<size_t>(tables.frames.size(), 1) - 1},
          std::pair{column::kLabels, tables.labels.size()}}) {
      if (highest > 0) widen(header.schema, {Column::unsigned_of(std::string(key), std::bit_width(highest))});
    }
  }
};

// Packs are opened one at a time, here and when they are copied: there may be years of them.
std::vector<MergedSet> plan_sets(std::span<const std::string> paths) {
  std::vector<MergedSet> sets;
  std::vector<std::string> names;
  for (const std::string& path : paths) {
    const PackReader pack(path);
    for (size_t index = 0; index < pack.sets().size(); ++index) {
      const StoredSet set(pack, index);
      const SetHeader& header = set.header();
      auto home = std::ranges::find_if(sets, [&](const MergedSet& other) {
        return other.wanted_name == header.name && other.header.game == header.game &&
               other.header.model == header.model;
      });
      if (home == sets.end()) {
        names.push_back(free_set_name(header.name, header.game, names));
        home = sets.insert(home, MergedSet{header.name, {names.back(), header.game, header.model}});
      }
      home->add(pack, index, set);
    }
  }
  return sets;
}

void renumber(Rows& rows, const Part& part, const PackReader& pack) {
  const ColumnSpan<uint8_t> frames = rows.column(column::kFrame);
  const ColumnSpan<uint8_t> labels = rows.column(column::kLabels);
  for (size_t row = 0; frames && row < rows.size(); ++row) {
    if (frames.number(row) >= part.frames.size()) pack.fail_damaged("a row has no frame");
    frames.set_number(row, part.frames[frames.number(row)]);
  }
  for (size_t row = 0; labels && row < rows.size(); ++row) {
    if (labels.number(row) != 0) labels.set_number(row, labels.number(row) + part.labels_before);
  }
}

}  // namespace

MergeCounts merge_packs(std::span<const std::string> paths, const OutputFile& output, bool compress) {
  std::vector<MergedSet> sets = plan_sets(paths);
  PackWriter writer(
      output.part_path(), output.path(),
      {.command = "merge", .program_version = std::string(program_version()), .compressed = compress});
  IdSet seen;
  MergeCounts counts;
  for (MergedSet& set : sets) {
    const uint64_t before = seen.size();
    seen.expect(before + set.header.count);
    writer.begin_set(set.header.name, set.header.schema, set.header.count);
    for (const Part& part : set.parts) {
      const PackReader pack(part.path);
      for (size_t chunk = 0; chunk < pack.chunks(part.set); ++chunk) {
        Rows source = pack.read_chunk(part.set, chunk);
        std::vector<uint32_t> fresh;
        for_each_id(source, seen, [&](size_t row, Digest id) {
          if (seen.insert(id)) fresh.push_back(static_cast<uint32_t>(row));
        });
        counts.repeated += source.size() - fresh.size();
        source.keep(fresh);
        Rows rows(set.header.schema);
        rows.append(source, 0, source.size());
        renumber(rows, part, pack);
        writer.append(rows);
      }
    }
    set.header.requested = seen.size() - before;
    writer.end_set(set.header, set.tables);
  }
  writer.close();
  output.publish();
  counts.kept = seen.size();
  return counts;
}

}  // namespace levelmill
