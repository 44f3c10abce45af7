// What levels share, prepared once: a Frame for their rules, and a Setting for each placing of the monsters.
//
// An id is made in three rounds. The rules, then the goal and monsters, then the cells' states each keep the
// poses in which they read greatest, and are hashed after the digest of the round before. Never change it.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "base/budget.h"
#include "base/digest.h"
#include "games/lights/cell_lists.h"
#include "games/lights/greedy.h"
#include "games/lights/lazy.h"
#include "games/lights/poses.h"
#include "games/lights/rules.h"

namespace levelmill::lights {

namespace explainer {
struct Layout;
struct ReadingOrders;
}  // namespace explainer
class Setting;
class System;
namespace referee {
class Changes;
}

// Safe to share between threads. It must outlive its settings.
class Frame {
 public:
  explicit Frame(Rules rules);
  ~Frame();
  // One of the frames most recently asked for, or else a new one.
  static std::shared_ptr<const Frame> shared(Rules rules);

  const Rules& rules() const { return rules_; }
  const Board& board() const { return rules_.board; }
  // By cell: the cells that pressing it changes. Made on first use, since they can take 32 MB.
  const CellLists& footprints() const { return footprints_.get(rules_, footprint_cells_); }
  // The footprints' lengths, added together.
  size_t footprint_cells() const { return footprint_cells_; }
  // Whether some toggle makes all its presses, however they were written.
  bool has_toggle() const { return has_toggle_; }
  const CellLists& reading_orders() const;
  // The referee's own lists; null for a large board.
  const referee::Changes* referee_changes() const;
  // The JSON of print_rules(), without its braces.
  std::string_view rules_json() const { return rules_json_.get(rules_).text; }
  // Presses `cell` so many times, which is under the number of states.
  void press(int cell, int times, Digits& cells) const;

  // What the first round of an id leaves.
  const Poses& poses() const { return canonical_.poses; }
  Digest digest() const { return canonical_.digest; }

  // `monsters` are in rising order.
  std::shared_ptr<const Setting> setting(const std::vector<Cell>& monsters) const;

 private:
  friend class Setting;
  struct Canonical {
    Poses poses;
    Digest digest;
  };
  struct Footprints : CellLists {
    Footprints(const Rules& rules, size_t total_cells);
  };
  struct RulesJson {
    explicit RulesJson(const Rules& rules);
    std::string text;
  };
  // Also sets footprint_cells_ and has_toggle_.
  Canonical canonical_rules();
  // For a wiring that no toggle equals.
  Canonical canonical_wiring(const CanonicalShape& shape) const;
  // About what it holds once a level of it is solved and rated.
  size_t prepared_bytes() const;

  Rules rules_;
  size_t footprint_cells_ = 0;
  bool has_toggle_ = false;
  Lazy<Footprints> footprints_;
  Lazy<explainer::ReadingOrders> reading_orders_;
  Lazy<referee::Changes> referee_changes_;
  Lazy<RulesJson> rules_json_;
  Canonical canonical_;
  Lazy<System> system_;  // for every goal but Goal::trap, whose free cells depend on the monsters

  mutable std::mutex mutex_;
  mutable std::map<std::vector<Cell>, std::shared_ptr<const Setting>> settings_;
};

class Setting {
 public:
  Setting(const Frame& frame, std::vector<Cell> monsters);
  ~Setting();

  const Frame& frame() const { return frame_; }
  const std::vector<Cell>& monsters() const { return monsters_; }
  const Digits& target() const { return target_; }
  bool has_free_cells() const { return has_free_cells_; }
  // Whether pressing `cell` changes any cell that the goal binds.
  bool matters(int cell) const;
  // The solved board, with 0 in free cells. `shift` is under Rules::goal_shifts().
  Digits solved_cells(int shift = 0) const {
    return shift == 0 ? bound_cells(target_) : Digits(target_.size(), shift);
  }
  // The cells, with 0 in free ones.
  Digits bound_cells(std::span<const uint8_t> cells) const;
  Digits needs(std::span<const uint8_t> cells) const {
    return needs_of(cells, target_, frame_.rules().states);
  }

  // Throws OutOfBudget where a limit cuts the elimination short, or leaves no room for it.
  const System& system(Budget& budget) const;
  const System& system() const;

  const Poses& poses() const { return poses_; }
  // Equal for settings that a rotation, reflection or shift maps onto each other.
  Digest digest() const { return digest_; }
  Digest id(std::span<const uint8_t> cells) const;
  const Greedy& greedy() const {
    return greedy_.get(frame_.footprints(), poses_, target_, frame_.rules().states);
  }
  const explainer::Layout& layout() const;

 private:
  const Frame& frame_;
  std::vector<Cell> monsters_;
  Digits target_;
  bool has_free_cells_;
  Poses poses_;
  Digest digest_;
  Lazy<System> system_;
  Lazy<Greedy> greedy_;
  Lazy<explainer::Layout> layout_;
};

// An id, from 64-bit words: two of the setting's digest, then the canonical cells packed as in
// base/bit_pack.h.
inline Digest id_of_words(std::span<const uint64_t> words) {
  return digest_of({reinterpret_cast<const uint8_t*>(words.data()), words.size_bytes()});
}

}  // namespace levelmill::lights
