#include "games/lights/bulk/row_printer.h"

#include "board/board_json.h"
#include "games/lights/bit_digits.h"
#include "games/lights/bulk/board_referee.h"
#include "games/lights/level.h"

namespace levelmill::lights {
namespace {

// The referee's tables grow with the square of the cells.
constexpr int kMostPrintedCells = 1024;

std::span<const int8_t> as_codes(const Digits& digits) {
  return {reinterpret_cast<const int8_t*>(digits.data()), digits.size()};
}

// A board goes to the referee as one row of its cells, with no holes.
class LightsRowPrinter final : public RowPrinter {
 public:
  LightsRowPrinter(const LightsLevel& like, const Rows& rows)
      : frame_(like.shared_frame()),
        boards_(rows.column(column::kBoard)),
        solutions_(rows.column(column::kSolution)),
        cells_(frame_->board().size()),
        times_(cells_.size()),
        referee_(like.puzzle(), as_codes(cells_)) {}

  std::optional<int64_t> replay(size_t row) override {
    if (!read(boards_[row], cells_) || !read(solutions_[row], times_)) return std::nullopt;
    return referee_.replay(as_codes(cells_), as_codes(times_));
  }

  void write_board(JsonWriter& out) override { write_digits(frame_->board(), cells_, out); }

  void write_solution(JsonWriter& out) override { write_cells(frame_->board(), listed(times_), out); }

 private:
  // Whether each digit is a state, and no bit follows the last.
  bool read(std::span<const uint8_t> bytes, Digits& digits) const {
    const Rules& rules = frame_->rules();
    const int width = rules.bits_per_cell();
    unpack_digits(bytes, width, digits);
    const size_t bits = digits.size() * width;
    for (size_t byte = bits / 8; byte < bytes.size(); ++byte) {
      if (bytes[byte] >> (byte == bits / 8 ? bits % 8 : 0) != 0) return false;
    }
    return rules.states == 1 << width || std::ranges::max(digits) < rules.states;
  }

  std::shared_ptr<const Frame> frame_;
  ColumnSpan<const uint8_t> boards_;
  ColumnSpan<const uint8_t> solutions_;
  Digits cells_;
  Digits times_;
  GridReferee referee_;
};

}  // namespace

std::unique_ptr<RowPrinter> make_row_printer(const std::shared_ptr<const Level>& like, const Rows& rows) {
  const auto* lights = dynamic_cast<const LightsLevel*>(like.get());
  if (lights == nullptr || lights->shared_frame()->board().size() > kMostPrintedCells) return nullptr;
  return std::make_unique<LightsRowPrinter>(*lights, rows);
}

}  // namespace levelmill::lights
