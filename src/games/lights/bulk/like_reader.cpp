#include "games/lights/bulk/like_reader.h"

#include "games/lights/level.h"

namespace levelmill::lights {
namespace {

// A larger frame is not worth holding on to.
constexpr int kMostLikeCells = 512;

class LightsLikeReader final : public LikeReader {
 public:
  explicit LightsLikeReader(const std::shared_ptr<const LightsLevel>& like)
      : frame_(like, like->shared_frame().get()),
        setting_(std::shared_ptr<const void>(), &like->setting()),
        blank_(frame_->board().picture(std::string(frame_->board().size(), '0'))),
        has_holes_(std::ranges::any_of(blank_,
                                       [](const std::string& row) { return row.find(kHole) != row.npos; })) {}

  std::shared_ptr<const Level> level(std::span<const std::string_view> rows) const override {
    if (rows.size() != blank_.size()) return nullptr;
    Digits cells(frame_->board().size());
    uint8_t* next = cells.data();
    for (size_t row = 0; row < rows.size(); ++row) {
      if (rows[row].size() != blank_[row].size()) return nullptr;
      if (!has_holes_) {
        std::memcpy(next, rows[row].data(), rows[row].size());
        next += rows[row].size();
        continue;
      }
      const char* blank = blank_[row].data();
      for (const char symbol : rows[row]) {
        if (*blank++ != kHole) {
          *next++ = symbol;
        } else if (symbol != kHole) {
          return nullptr;
        }
      }
    }
    uint8_t highest = 0;
    for (uint8_t& cell : cells) highest = std::max(highest, cell -= '0');
    if (highest >= frame_->rules().states) return nullptr;
    return std::make_shared<LightsLevel>(frame_, setting_, std::move(cells));
  }

  std::optional<Solution> solution(std::span<const Place> places) const override {
    Solution presses(places.size());
    const Board& board = frame_->board();
    for (size_t i = 0; i < places.size(); ++i) {
      presses[i] = board.at(places[i]);
      if (presses[i] == kNoCell) return std::nullopt;
    }
    return presses;
  }

 private:
  // The first keeps both alive, so that a level counts one reference and not two.
  std::shared_ptr<const Frame> frame_;
  std::shared_ptr<const Setting> setting_;
  std::vector<std::string> blank_;  // the board's picture
  bool has_holes_;
};

}  // namespace

std::unique_ptr<LikeReader> make_like_reader(const std::shared_ptr<const Level>& like) {
  const auto lights = std::dynamic_pointer_cast<const LightsLevel>(like);
  if (!lights || lights->shared_frame()->board().size() > kMostLikeCells) return nullptr;
  return std::make_unique<LightsLikeReader>(lights);
}

}  // namespace levelmill::lights
