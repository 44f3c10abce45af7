#include "games/lights/audit/identity.h"

#include <algorithm>

namespace levelmill::lights::audit {
namespace {

constexpr uint8_t kFreeDigit = 15;
constexpr uint8_t kMonsterDigit = 16;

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
  for (size_t position = 0; position < cells_; ++position)
    spelling_[position] = digits_[frame_.poses[goal_poses_[0] + position]];
  Hasher hasher;
  hasher.add(frame_.digest).add(spelling_);
  if (either_state_) hasher.add("same");
  const Digest digest = hasher.digest();
  message_[0] = digest.low;
  message_[1] = digest.high;
}

Digest Identifier::id(Words board) {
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
  return digest_of({reinterpret_cast<const uint8_t*>(message_.data()), message_.size() * sizeof(uint64_t)});
}

}  // namespace levelmill::lights::audit
