#include "games/lights/audit/identity.h"

#include <algorithm>
#include <array>

namespace levelmill::lights::audit {
namespace {

constexpr uint8_t kFreeDigit = 15;
constexpr uint8_t kMonsterDigit = 16;
constexpr size_t kMostTableRow = 32;
constexpr size_t kTableStep = 8;

uint8_t bit_of(Identifier::Words words, size_t cell) { return words[cell / 64] >> cell % 64 & 1; }

}  // namespace

Identifier::Identifier(const FrameIdentity& frame, size_t cells, bool either_state)
    : frame_(frame),
      cells_(cells),
      either_state_(either_state),
      board_poses_(frame.poses.size() / cells),
      digits_(cells),
      spelling_(cells),
      message_(2 + (cells + 63) / 64) {
  for (size_t start = 0; start < frame.poses.size(); start += cells)
    frame_poses_.push_back(static_cast<uint32_t>(start));
  const size_t words = message_.size() - 2;
  if (words > 2 || frame_poses_.size() * words > kMostTableRow) return;
  table_row_ = (frame_poses_.size() * words + kTableStep - 1) / kTableStep * kTableStep;
  table_.resize((cells + 3) / 4 * 16 * table_row_);
  for (size_t pose = 0; pose < frame_poses_.size(); ++pose) {
    for (size_t position = 0; position < cells; ++position) {
      const size_t cell = frame.poses[pose * cells + position];
      for (size_t states = 0; states < 16; ++states)
        table_[(cell / 4 * 16 + states) * table_row_ + pose * words + position / 64] |=
            uint64_t{states >> cell % 4 & 1} << position % 64;
    }
  }
}

size_t Identifier::narrow(std::span<const uint32_t> poses, uint32_t* kept) const {
  const uint8_t* digits = digits_.data();
  size_t size = poses.size();
  std::ranges::copy(poses, kept);
  for (size_t position = cells_; position-- > 0 && size > 1;) {
    const uint16_t* cell_at = &frame_.poses[position];
    uint8_t greatest = 0;
    for (size_t i = 0; i < size; ++i) greatest = std::max(greatest, digits[cell_at[kept[i]]]);
    size_t left = 0;
    for (size_t i = 0; i < size; ++i) {
      const uint32_t pose = kept[i];
      kept[left] = pose;
      left += digits[cell_at[pose]] == greatest;
    }
    size = left;
  }
  return size;
}

void Identifier::set_goal(Words bound, Words lit, Words monsters) {
  for (size_t cell = 0; cell < cells_; ++cell) {
    digits_[cell] = static_cast<uint8_t>(bit_of(lit, cell) + kFreeDigit * (1 - bit_of(bound, cell)) +
                                         kMonsterDigit * bit_of(monsters, cell));
  }
  goal_poses_.resize(frame_poses_.size());
  goal_poses_.resize(narrow(frame_poses_, goal_poses_.data()));
  goal_columns_.clear();
  for (const uint32_t pose : goal_poses_) goal_columns_.push_back(pose / cells_ * (message_.size() - 2));
  for (size_t position = 0; position < cells_; ++position)
    spelling_[position] = digits_[frame_.poses[goal_poses_[0] + position]];
  Hasher hasher;
  hasher.add(frame_.digest).add(spelling_);
  if (either_state_) hasher.add("same");
  const Digest digest = hasher.digest();
  message_[0] = digest.low;
  message_[1] = digest.high;
}

void Identifier::pose_by_table(Words board) {
  std::array<uint64_t, kMostTableRow> posed;
  for (size_t first = 0; first < table_row_; first += kTableStep) {
    std::array<uint64_t, kTableStep> sum{};
    for (size_t cell = 0; cell < cells_; cell += 4) {
      const uint64_t* row = &table_[(cell * 4 + (board[cell / 64] >> cell % 64 & 15)) * table_row_ + first];
#pragma GCC unroll 8
      for (size_t i = 0; i < kTableStep; ++i) sum[i] |= row[i];
    }
    std::ranges::copy(sum, &posed[first]);
  }
  const bool is_wide = cells_ > 64;
  __uint128_t greatest = 0;
  for (const size_t column : goal_columns_)
    greatest = std::max(greatest, __uint128_t{is_wide ? posed[column + 1] : 0} << 64 | posed[column]);
  message_[2] = static_cast<uint64_t>(greatest);
  if (is_wide) message_[3] = static_cast<uint64_t>(greatest >> 64);
}

void Identifier::pose_by_cells(Words board) {
  const size_t cells = cells_;
  uint8_t* digits = digits_.data();
  for (size_t cell = 0; cell < cells; ++cell) digits[cell] = bit_of(board, cell);
  narrow(goal_poses_, board_poses_.data());
  const uint16_t* cell_at = &frame_.poses[board_poses_[0]];
  for (size_t start = 0; start < cells; start += 64) {
    uint64_t word = 0;
    for (size_t position = std::min(start + 64, cells); position-- > start;)
      word = 2 * word + digits[cell_at[position]];
    message_[2 + start / 64] = word;
  }
}

Digest Identifier::id(Words board) {
  table_.empty() ? pose_by_cells(board) : pose_by_table(board);
  return digest_of({reinterpret_cast<const uint8_t*>(message_.data()), message_.size() * sizeof(uint64_t)});
}

}  // namespace levelmill::lights::audit
