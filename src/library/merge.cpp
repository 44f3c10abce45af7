#include "library/merge.h"

#include <bit>

#include "base/error.h"
#include "base/version.h"
#include "games/storage.h"
#include "library/new_sets.h"
#include "library/stored_set.h"
#include "pack/writer.h"

namespace levelmill {
namespace {

// One set of one input.
struct Part {
  std::string path;
  std::string set;
  Schema schema;
  Schema carried;              // the columns that go into the merged set
  std::vector<size_t> frames;  // each frame's index in the merged set
  size_t labels_before;
};

void renumber(Rows& rows, const Part& part) {
  const ColumnSpan<uint8_t> frames = rows.column(column::kFrame);
  const ColumnSpan<uint8_t> labels = rows.column(column::kLabels);
  for (size_t row = 0; frames && row < rows.size(); ++row)
    frames.set_number(row, part.frames[frames.number(row)]);
  for (size_t row = 0; labels && row < rows.size(); ++row) {
    if (labels.number(row) != 0) labels.set_number(row, labels.number(row) + part.labels_before);
  }
}

// Packs are opened one at a time, to plan and again to copy: there may be years of them.
class Merger {
 public:
  void plan(const std::string& path) {
    const PackReader pack(path);
    for (size_t index = 0; index < pack.sets().size(); ++index) {
      const StoredSet set(pack, index);
      plan_part(path, set);
      for (const OtherMember& other : pack.other_members(index))
        counts_.left_out.insert(set.header().name + '/' + other.name);
    }
  }

  MergeCounts write(PackWriter& writer) {
    for (size_t index = 0; index < sets_.size(); ++index) {
      SetHeader& header = sets_[index].header;
      const uint64_t before = seen_.size();
      seen_.expect(before + header.count);
      writer.begin_set(header.name, header.schema, header.count);
      for (const Part& part : parts_[index]) copy(part, header.schema, writer);
      header.requested = seen_.size() - before;
      writer.end_set(header, sets_[index].tables);
    }
    counts_.kept = seen_.size();
    return counts_;
  }

 private:
  void plan_part(const std::string& path, const StoredSet& set) {
    const SetHeader& header = set.header();
    const size_t index = sets_.index_for(header.name, header.game, header.model);
    parts_.resize(sets_.size());
    NewSet& merged = sets_[index];
    Schema& schema = merged.header.schema;
    Part& part = parts_[index].emplace_back(
        Part{path, header.name, header.schema, {}, {}, merged.tables.labels.size()});
    for (const Column& column : header.schema) {
      // A user's own column cannot be widened, since its meaning is unknown.
      const auto earlier = std::ranges::find(schema, column.name, &Column::name);
      if (set.knows(column.name) || earlier == schema.end() || *earlier == column) {
        part.carried.push_back(column);
      } else {
        counts_.left_out.insert(header.name + '/' + column.name);
      }
    }
    for (const std::string& frame : set.tables().frames) part.frames.push_back(merged.frame_index(frame));
    std::ranges::copy(set.tables().labels, std::back_inserter(merged.tables.labels));
    merged.header.count += header.count;
    merged.header.format_version = std::max(merged.header.format_version, set.format_version());
    widen(schema, part.carried);
    for (const auto& [key, highest] :
         {std::pair{column::kFrame, std::max<size_t>(merged.tables.frames.size(), 1) - 1},
          std::pair{column::kLabels, merged.tables.labels.size()}}) {
      if (highest > 0) widen(schema, {Column::unsigned_of(std::string(key), std::bit_width(highest))});
    }
  }

  void copy(const Part& part, const Schema& schema, PackWriter& writer) {
    const PackReader pack(part.path, part.set);
    const auto changed = [&] { return SystemError(part.path + ": it changed while it was read"); };
    if (pack.sets().empty()) throw changed();
    const StoredSet set(pack, 0);
    if (set.header().schema != part.schema || set.tables().frames.size() != part.frames.size())
      throw changed();
    for (size_t chunk = 0; chunk < pack.chunks(0); ++chunk) {
      Rows source = set.read_chunk(pack, chunk, part.carried);
      std::vector<uint32_t> fresh;
      for_each_id(source, seen_, [&](size_t row, Digest id) {
        if (seen_.insert(id)) fresh.push_back(static_cast<uint32_t>(row));
      });
      counts_.repeated += source.size() - fresh.size();
      source.keep(fresh);
      Rows rows(schema);
      rows.append(source, 0, source.size());
      renumber(rows, part);
      writer.append(rows);
    }
  }

  NewSets sets_;                          // `count` is of all of a set's parts
  std::vector<std::vector<Part>> parts_;  // by set
  IdSet seen_;
  MergeCounts counts_;
};

}  // namespace

MergeCounts merge_packs(std::span<const std::string> paths, const OutputFile& output, bool compress) {
  Merger merger;
  for (const std::string& path : paths) merger.plan(path);
  PackWriter writer(
      output.new_part_path(), output.path(),
      {.command = "merge", .program_version = std::string(program_version()), .compressed = compress});
  MergeCounts counts = merger.write(writer);
  writer.close();
  output.publish();
  return counts;
}

}  // namespace levelmill
