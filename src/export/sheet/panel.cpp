#include "export/sheet/panel.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "export/markup.h"
#include "export/sheet/board_svg.h"

namespace levelmill {
namespace {

constexpr int kPad = 12;
constexpr int kLabelHeight = 16;
constexpr int kNarrowestBoard = 160;  // for its label
constexpr double kLargestRadius = 22;

constexpr std::string_view kPanelStyle = R"(<style>
.sheet{font-family:system-ui,"DejaVu Sans",sans-serif;font-size:10px;fill:#12151f}
.sheet .heading{font-size:18px;font-weight:700} .sheet .panel{fill:#fff;stroke:#98a0b3}
.sheet .title{font-size:12px;font-weight:700} .sheet .id{font-size:9px;fill:#4a536b}
</style>
)";

struct TextStyle {
  std::string_view name;
  double em;  // in pixels; more for bold, which is wider
  int line_height;
  size_t most_lines;
};
constexpr TextStyle kTitleText{"title", 13.8, 15, 4};
constexpr TextStyle kFactText{"fact", 10, 13, 4};
constexpr TextStyle kRuleText{"rule", 10, 13, SIZE_MAX};
constexpr TextStyle kIdText{"id", 9, 13, 2};

// SVG cannot wrap text, so widths are estimated, in em, for DejaVu Sans: few system fonts are wider. A
// character's first byte carries all of its width.
double byte_width(char byte) {
  if ((byte & 0xC0) == 0x80) return 0;
  if ((byte & 0x80) != 0) return (byte & 0xF0) == 0xF0 ? 1.4 : 1.1;
  if (std::string_view(" ijlftrI.,:;'()").find(byte) != std::string_view::npos) return 0.39;
  if (std::string_view("mwMW@%").find(byte) != std::string_view::npos) return 1;
  return (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') ? 0.64 : 0.84;
}

// Lines of at most `width` em, broken at spaces where there are any. What passes `most_lines` is cut.
std::vector<std::string> wrap_text(std::string_view text, double width, size_t most_lines) {
  std::vector<std::string> lines;
  while (!text.empty() && lines.size() < most_lines) {
    size_t end = 0;
    double used = 0;
    while (end < text.size() && (used += byte_width(text[end])) <= width) ++end;
    const size_t space = text.rfind(' ', end);
    const bool at_space = end < text.size() && space != std::string_view::npos && space > end / 3;
    lines.emplace_back(text.substr(0, at_space ? space : end));
    text.remove_prefix(at_space ? space + 1 : end);
  }
  if (!text.empty()) lines.back() += "…";
  return lines;
}

// Paragraphs, from the top down.
struct TextBlock {
  int width;
  int top = 0;
  int height = 0;
  std::string svg;

  void write(std::string_view text, const TextStyle& style) {
    for (const std::string& line :
         wrap_text(valid_utf8(text), (width - 2 * kPad) / style.em, style.most_lines)) {
      height += style.line_height;
      svg += fmt::format(R"(<text class="{}" x="{}" y="{}">{}</text>)", style.name, kPad, top + height - 3,
                         escape_markup(line));
    }
  }
};

// The boards of a panel: the level, then any solution and wiring.
struct BoardGrid {
  int count;
  int across;
  Extent extent;
  double scale = 0;

  int rows() const { return (count + across - 1) / across; }
  double pitch(int width) const { return static_cast<double>(width - kPad) / across; }
  int row_height() const {
    return static_cast<int>(std::ceil(extent.height * scale)) + (count > 1 ? kLabelHeight : 0) + 6;
  }
  int height() const { return rows() * row_height(); }

  void fit(int width, int room, double largest_radius) {
    const double high = static_cast<double>(room) / rows() - kLabelHeight - 7;
    scale =
        std::min({(pitch(width) - kPad) / extent.width, high / extent.height, largest_radius / kCellRadius});
  }
};

class PanelLayout {
 public:
  PanelLayout(const Caption& caption, const Illustration& illustration)
      : caption_(caption), illustration_(illustration), extent_(extent_of(illustration.board)) {}

  // Fits the boards into what the words leave of `most_height`, but gives them two fifths of it if they need
  // that. False where the whole is then too high.
  bool fit(int width, int most_height) {
    width_ = width;
    head_ = head();
    const int words = kPad + head_.height + 6 + foot(0).height + kPad;
    const int room = std::max(most_height - words, most_height * 2 / 5);
    const int count = 1 + (illustration_.solution ? 1 : 0) + (illustration_.wiring.empty() ? 0 : 1);
    const double legible = legible_radius(illustration_);
    grid_ = {};
    for (int across = std::min(count, width / kNarrowestBoard); across > 0 && !is_legible(); --across) {
      BoardGrid grid{count, across, extent_};
      grid.fit(width, room, std::max(kLargestRadius, legible) * std::max(1.0, 1.0 * width / kWidestPanel));
      if (grid.scale > grid_.scale) grid_ = grid;
    }
    height_ = words + grid_.height();
    return height_ <= most_height;
  }

  bool is_legible() const { return grid_.scale * kCellRadius >= legible_radius(illustration_) - 1e-6; }

  Panel draw() const {
    const int top = kPad + head_.height + 6;
    std::string content = head_.svg + boards(top) + foot(top + grid_.height()).svg;
    const double shrink = std::min(1.0, 1.0 * kWidestPanel / width_);
    if (shrink < 1) content = fmt::format(R"svg(<g transform="scale({:.5f})">{}</g>)svg", shrink, content);
    Panel panel{std::min(width_, kWidestPanel), static_cast<int>(std::ceil(height_ * shrink))};
    panel.svg = fmt::format(
        R"(<title>{} {}</title><rect class="panel" x=".5" y=".5" width="{}" height="{}" rx="8"/>{})",
        escape_markup(caption_.title), escape_markup(caption_.id), panel.width - 1, panel.height - 1,
        content);
    return panel;
  }

 private:
  TextBlock head() const {
    TextBlock block{width_, kPad};
    block.write(caption_.title, kTitleText);
    for (const std::string& fact : caption_.facts) block.write(fact, kFactText);
    return block;
  }

  TextBlock foot(int top) const {
    TextBlock block{width_, top};
    for (const std::string& paragraph : illustration_.words) {
      block.write(paragraph, kRuleText);
      block.height += 3;
    }
    block.write(caption_.id, kIdText);
    return block;
  }

  std::string boards(int top) const {
    std::string svg;
    int index = 0;
    // Writes the next board's label, and gives its transform.
    const auto place = [&](const std::string& label) {
      const double middle = kPad / 2.0 + (index % grid_.across + 0.5) * grid_.pitch(width_);
      int y = top + index / grid_.across * grid_.row_height();
      ++index;
      if (grid_.count > 1) {
        y += kLabelHeight;
        svg += fmt::format(R"(<text class="id" text-anchor="middle" x="{:.1f}" y="{}">{}</text>)", middle,
                           y - 5, escape_markup(label));
      }
      return fmt::format("translate({:.1f} {:.1f}) scale({:.5f})",
                         middle - (extent_.left + extent_.width / 2) * grid_.scale,
                         y - extent_.top * grid_.scale, grid_.scale);
    };
    const Board& board = illustration_.board;
    svg += draw_diagram(board, illustration_.level, place("Level"));
    if (const std::optional<Diagram>& solution = illustration_.solution)
      svg += draw_diagram(board, *solution, place(caption_.solution_title + ": " + solution->title));
    if (!illustration_.wiring.empty())
      svg += draw_wiring(board, illustration_.wiring, place("What each wired cell changes"));
    return svg;
  }

  const Caption& caption_;
  const Illustration& illustration_;
  Extent extent_;
  int width_ = 0;
  int height_ = 0;
  TextBlock head_{};
  BoardGrid grid_{};
};

}  // namespace

Panel draw_panel(const Caption& caption, const Illustration& illustration) {
  PanelLayout layout(caption, illustration);
  // Half a page high at most, so that two rows fit.
  for (int across = illustration.solution ? 2 : 3; across > 1; --across) {
    const int width = (kWidestPanel + kPanelGap) / across - kPanelGap;
    if (layout.fit(width, kTallestPanel / 2) && layout.is_legible()) return layout.draw();
  }
  // A wider layout in the page's proportions has room for more words, and is scaled down to the page.
  for (int width = kWidestPanel; !layout.fit(width, width * kTallestPanel / kWidestPanel);)
    width += width / 10;
  return layout.draw();
}

std::string panel_definitions() { return board_definitions().append(kPanelStyle); }

}  // namespace levelmill
