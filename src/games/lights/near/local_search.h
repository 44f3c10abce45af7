// Levels near a picture, where listing every nearer board is beyond reach. It proves nothing of their order.
#pragma once

#include <deque>
#include <map>

#include "games/lights/near/near_judge.h"

namespace levelmill::lights {

// It keeps the nearest levels that three searches find, which share its time: annealed scrambles, small
// changes to levels that it has, and, while it has too few, the set's ordinary levels.
class LocalSearch {
 public:
  // Both outlive it. It may add families.
  LocalSearch(NearJudge& judge, std::deque<Family>& families);

  // A level that is given out already, from which to look for others.
  void start_from(const Family& family, Digits cells);

  // Adds to `block` the `wanted` nearest new levels that it finds at `least_distance` or more, nearest first,
  // and gives their distances.
  std::vector<int> find(uint64_t wanted, int least_distance, Block& block);

 private:
  struct Found {
    const Family* family;
    Digits cells;
    size_t row = 0;  // in found_rows_
  };

  void anneal();
  void mutate();
  void sample();
  void consider(const Family& family, Digits cells);
  const Found* pick_parent();
  const Family* family_of(const Digits& cells, const std::vector<Cell>& monsters);
  uint64_t work() const { return own_work_ + judge_.work(); }

  NearJudge& judge_;
  std::deque<Family>& families_;
  Random random_;
  uint64_t own_work_ = 0;
  uint64_t blocks_sampled_ = 0;
  IdSet tried_;
  std::deque<Found> given_;  // the latest

  // Of one find().
  uint64_t wanted_ = 0;
  int least_distance_ = 0;
  Block found_rows_;
  std::map<int, std::vector<Found>> found_;  // by distance; no more than are wanted
  uint64_t found_count_ = 0;
};

}  // namespace levelmill::lights
