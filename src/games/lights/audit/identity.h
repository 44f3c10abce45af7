// The last two rounds of an id (see games/lights/frame.h), written anew for bits.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/digest.h"

namespace levelmill::lights::audit {

// What the first round, of the rules, leaves.
struct FrameIdentity {
  Digest digest;
  std::vector<uint16_t> poses;  // for each pose in turn, the cell at each position
};

// For one thread. Sets of cells are words of bits.
class Identifier {
 public:
  using Words = std::span<const uint64_t>;

  Identifier(const FrameIdentity& frame, size_t cells, bool either_state);

  void set_goal(Words bound, Words lit, Words monsters);
  // `board` is 0 in free cells.
  Digest id(Words board);

 private:
  // Writes to `kept` those of `poses` in which digits_ read greatest, and says how many they are.
  size_t narrow(std::span<const uint32_t> poses, uint32_t* kept) const;
  // These write the board, in the pose where it reads greatest, to message_.
  void pose_by_cells(Words board);
  void pose_by_table(Words board);

  const FrameIdentity& frame_;
  size_t cells_;
  bool either_state_;
  // A pose is where it starts in FrameIdentity::poses.
  std::vector<uint32_t> frame_poses_;
  std::vector<uint32_t> goal_poses_;
  std::vector<uint32_t> board_poses_;
  // Where there are few cells and poses: for each four cells and their 16 states, their words in every pose.
  std::vector<uint64_t> table_;
  size_t table_row_ = 0;              // the words of all poses, and zeros up to a multiple of kTableStep
  std::vector<size_t> goal_columns_;  // where each of goal_poses_ starts in such a row
  std::vector<uint8_t> digits_;       // by cell
  std::vector<uint8_t> spelling_;     // by position
  std::vector<uint64_t> message_;     // the goal's digest, then the posed board
};

}  // namespace levelmill::lights::audit
