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
  // The codes that each place may hold.
  struct Allowed {
    std::vector<int8_t> least;
    std::vector<int8_t> most;

    bool admits(std::span<const int8_t> codes) const;
  };
  // With two states, a grid of up to so many words of places is played as bits.
  static constexpr size_t kMostWords = 16;

  bool solves_by_cell(std::span<const int8_t> board, std::span<const int8_t> solution) const;
  bool solves_by_word(std::span<const int8_t> board, std::span<const int8_t> solution) const;

  unsigned states_;
  bool any_one_state_;
  Allowed states_allowed_;
  Allowed presses_allowed_;
  // A bit for each place; empty unless it is played as bits.
  std::vector<uint64_t> bound_bits_;
  std::vector<uint64_t> goal_bits_;
  std::vector<uint64_t> changed_bits_;  // by word, then by the place of a press
  // By bound cell:
  std::vector<uint32_t> places_;
  Digits goal_;
  std::vector<std::vector<uint32_t>> changers_;  // the places of the presses that change it
};

}  // namespace levelmill::lights
