#include "library/unconfirmed.h"

#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>

#include "library/pack_source.h"
#include "library/set_audit.h"

namespace levelmill {
namespace {

// The unconfirmed rows of one set. It reads each chunk while it audits the one before.
class UnconfirmedRows {
 public:
  UnconfirmedRows(const PackReader& pack, size_t set)
      : pack_(pack), set_(std::make_shared<StoredSet>(pack, set)), index_(set), audit_(*set_) {
    read_ahead(0);
  }

  std::optional<Batch> next(const std::function<void(uint64_t)>& confirmed) {
    while (given_ == left_.size()) {
      if (failure_) std::rethrow_exception(failure_);
      if (!ahead_) return std::nullopt;
      audit_next_chunk();
      confirmed(rows_->size() - left_.size());
    }
    // Few at a time where there are few, since those may be slow ones.
    const size_t size = std::min(std::clamp<size_t>(left_.size() / 256, 1, 256), left_.size() - given_);
    const std::span<const size_t> some = std::span(left_).subspan(given_, size);
    given_ += size;
    return Batch{size, [set = set_, rows = rows_, first = (next_chunk_ - 1) * pack_.chunk_rows(index_),
                        indexes = std::vector(some.begin(), some.end())](size_t i) {
                   return set->record({*rows, indexes[i]}, first + indexes[i]);
                 }};
  }

 private:
  // A failure waits for its turn, after the rows before it.
  void read_ahead(size_t chunk) {
    try {
      if (chunk < pack_.chunks(index_)) ahead_ = std::make_shared<const Rows>(set_->read_chunk(pack_, chunk));
    } catch (...) {
      failure_ = std::current_exception();
    }
  }

  void audit_next_chunk() {
    rows_ = std::exchange(ahead_, nullptr);
    ++next_chunk_;
    std::vector<uint8_t> confirmed;
    tbb::this_task_arena::isolate([&] {
      tbb::parallel_invoke([&] { confirmed = audit_.confirm(*rows_); }, [&] { read_ahead(next_chunk_); });
    });
    left_.clear();
    given_ = 0;
    for (size_t row = 0; row < confirmed.size(); ++row) {
      if (confirmed[row] == 0) left_.push_back(row);
    }
  }

  const PackReader& pack_;
  std::shared_ptr<const StoredSet> set_;
  size_t index_;
  SetAudit audit_;
  size_t next_chunk_ = 0;
  std::shared_ptr<const Rows> ahead_;  // that chunk, unless the set has ended or it could not be read
  std::exception_ptr failure_;
  std::shared_ptr<const Rows> rows_;
  std::vector<size_t> left_;  // the unconfirmed ones of rows_
  size_t given_ = 0;
};

}  // namespace

Source open_unconfirmed(const std::shared_ptr<const PackReader>& pack,
                        std::function<void(uint64_t)> confirmed) {
  // A curated pack is small, and comes in playing order.
  if (pack->header().command == "curate") return open_pack(pack);
  return [pack, confirmed = std::move(confirmed), rows = std::shared_ptr<UnconfirmedRows>(),
          set = size_t{0}]() mutable -> std::optional<Batch> {
    while (true) {
      if (std::optional<Batch> batch = rows ? rows->next(confirmed) : std::nullopt) return batch;
      if (set == pack->sets().size()) return std::nullopt;
      rows = std::make_shared<UnconfirmedRows>(*pack, set++);
    }
  };
}

}  // namespace levelmill
