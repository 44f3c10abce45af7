// What a thread keeps from one small level to the next, since levels in a row mostly share their rules.
#pragma once

#include <optional>

#include "base/key_list.h"
#include "games/lights/frame.h"

namespace levelmill::lights {

struct Prepared {
  std::shared_ptr<const Frame> frame;
  std::shared_ptr<const Setting> setting;  // one of the frame's
};

// The same two, under a reference count that other threads do not contend for.
Prepared for_this_thread(const std::shared_ptr<const Frame>& frame,
                         const std::shared_ptr<const Setting>& setting);

class RecentRules {
 public:
  // `level` has been read in full, and this is the result.
  void keep(const Field& level, const Prepared& prepared);
  // The cells, where the level has the keys and the rules of the kept one, and its board as a list of bare
  // rows of that shape. Else none, and reading it in full gives the level or names its fault.
  std::optional<Digits> read_board(const Field& level) const;
  // For a level whose board it has read.
  const Prepared& with_monsters(const Field& level);

 private:
  KeyList keys_;
  std::vector<std::pair<size_t, Value>> rules_;  // by their places among the keys
  size_t board_at_ = 0;
  std::string blank_;  // the rows of the board, run together
  bool has_monsters_ = false;
  Prepared prepared_;
};

}  // namespace levelmill::lights
