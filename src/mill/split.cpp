#include "mill/split.h"

#include <algorithm>
#include <utility>

#include "games/storage.h"

namespace levelmill {

Split::Split(const Field& field) {
  constexpr size_t kMaxLabelBytes = 32;
  constexpr double kMaxShare = 1e15;
  if (!field) return;
  for (const auto& [name, share] : field.entries()) {
    if (name.empty() || name.size() > kMaxLabelBytes || name.find('\0') != std::string_view::npos) {
      share.fail("a split's name is 1 to 32 bytes of text");
    }
    if (share.number() < 0 || share.number() > kMaxShare) share.fail("a share is a number from 0 to 1e15");
    if (share.number() > 0) shares_.emplace_back(name, share.number());
  }
  if (shares_.empty()) field.fail("give at least one share above 0, such as { train = 98, test = 2 }");
  std::ranges::sort(shares_);
  double total = 0;
  for (auto& share : shares_) share.second = total += share.second;
  for (auto& share : shares_) share.second /= total;
}

void Split::go_by_solution(const Game& game, const Level& frame) {
  const Value keys = frame.frame();
  frame_ = game.read(Field(keys, "frame"));
  keys_.emplace(game, *frame_);
}

const std::string& Split::label(Digest key) const {
  // The key is itself a hash. Its top 53 bits make an exact fraction.
  const double fraction = static_cast<double>(key.low >> 11) * 0x1p-53;
  return std::ranges::find_if(shares_, [&](const auto& share) { return fraction < share.second; })->first;
}

void Split::add_column(Schema& schema) const {
  for (const auto& share : shares_) {
    widen(schema,
          {{std::string(column::kSplit), ColumnType::text, static_cast<uint32_t>(share.first.size())}});
  }
}

void Split::fill_column(Rows& rows) const {
  if (shares_.empty()) return;
  const auto ids = std::as_const(rows).column(column::kId);
  const auto labels = rows.column(column::kSplit);
  if (!keys_) {
    for (size_t row = 0; row < rows.size(); ++row)
      std::ranges::copy(label(id_at(ids, row)), labels[row].begin());
    return;
  }
  SolutionKeys key_of = *keys_;
  Solution solution;
  for (size_t row = 0; row < rows.size(); ++row) {
    const std::unique_ptr<Level> level = frame_->load({rows, row}, solution);
    std::ranges::copy(label(key_of(*level, solution)), labels[row].begin());
  }
}

}  // namespace levelmill
