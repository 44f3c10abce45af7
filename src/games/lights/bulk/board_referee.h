#pragma once

#include "games/bulk.h"
#include "games/lights/rules.h"

namespace levelmill::lights {

// The referee for grids of codes, with its geometry worked out once.
class GridReferee final : public BoardReferee {
 public:
  // `board` is the puzzle's.
  GridReferee(const Puzzle& puzzle, std::span<const int8_t> board);

  bool suits(std::span<const int8_t> board) const override;
  std::optional<int32_t> replay(std::span<const int8_t> board,
                                std::span<const int8_t> solution) const override;

 private:
  struct Allowed {
    int8_t least = 0;
    int8_t most = 0;
  };
  static bool within(std::span<const int8_t> codes, std::span<const Allowed> allowed);

  unsigned states_;
  bool any_one_state_;
  // By place:
  std::vector<Allowed> states_allowed_;
  std::vector<Allowed> presses_allowed_;
  // By bound cell:
  std::vector<uint32_t> places_;
  Digits goal_;
  std::vector<std::vector<uint32_t>> changers_;  // the places of the presses that change it
};

}  // namespace levelmill::lights
