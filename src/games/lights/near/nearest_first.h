// The search for `near`. It tries every board at distance 0, then 1, and so on, while that is within reach,
// and then searches locally. docs/proofs.md has the argument.
#pragma once

#include <deque>
#include <map>

#include "games/lights/near/local_search.h"

namespace levelmill::lights {

// It counts work and reads no clock, so its blocks are the same on every machine.
class NearestFirst {
 public:
  // `generator` outlives it. `plan` gives the rows their columns.
  NearestFirst(const BoardGenerator& generator, const Plan& plan);

  // One that proposes nothing is the end. Some block has an `unproven` candidate unless they hold every level
  // of the set. After SearchStopped, the search is of no more use.
  Block next_block(const std::atomic<bool>* stop);

 private:
  enum class Phase : uint8_t { exact, local, ended };
  // The dressed boards at one distance.
  struct Shell {
    std::vector<uint32_t> families;
    Digits cells;
  };

  void make_families();
  std::optional<Range> scramble_lengths(const Family& family) const;
  bool list_family(uint32_t index, uint64_t& work_left, size_t& bytes_left);
  void take(uint32_t family, const BoardList& boards);
  void next_shell();
  void judge_next(Block& block);
  void search_locally(Block& block);
  void give(Block& block, size_t row, int distance);
  uint64_t work_for_a_board() const;

  const Request& request_;
  NearJudge judge_;
  std::deque<Family> families_;
  std::vector<bool> beyond_cells_;  // by family: whether a list by cells has been cut short
  LocalSearch local_;
  bool thorough_ = false;  // the boards are so few that it never gives up
  int64_t credit_;         // the work left to the exact search, to which each level adds
  uint64_t scramble_work_left_;

  Phase phase_ = Phase::exact;
  uint64_t blocks_ = 0;
  uint64_t given_ = 0;
  int last_distance_ = 0;  // of the last level given
  int doubt_ = INT32_MAX;  // no level nearer than this is passed over

  int distance_ = -1;
  Shell shell_;
  bool whole_ = true;  // whether the shell has every level at that distance
  size_t judged_ = 0;
  std::optional<Permutation> order_;
  std::map<int, Shell> waiting_;  // boards that `lit` has moved farther off
};

}  // namespace levelmill::lights
