#include "base/text.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <numeric>
#include <vector>

namespace levelmill {
namespace {

char folded(char c) {
  if (c == '-' || c == ' ') return '_';
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::string plain_name(std::string_view text) {
  static constexpr std::pair<std::string_view, std::string_view> kSpellings[] = {
      {"center", "centre"}, {"color", "colour"}, {"neighbor", "neighbour"}};
  std::string name(trimmed(text));
  std::ranges::transform(name, name.begin(), folded);
  for (const auto& [american, british] : kSpellings) {
    if (const size_t at = name.find(american); at != std::string::npos)
      name.replace(at, american.size(), british);
  }
  return name;
}

// Insertions, deletions, replacements and swaps of neighbours.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<size_t>> cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
  std::iota(cost[0].begin(), cost[0].end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    cost[i][0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      cost[i][j] = std::min(
          {cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1), cost[i - 1][j] + 1, cost[i][j - 1] + 1});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost.back().back();
}

// Calls visit(code point, its bytes) for each character. A byte that is not UTF-8 reads as U+FFFD.
template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    int32_t code = 0;
    const auto length =
        utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()), std::ssize(text), &code);
    if (length > 0) {
      visit(code, text.substr(0, length));
    } else {
      visit(0xFFFD, "\uFFFD");
    }
    text.remove_prefix(length > 0 ? length : 1);
  }
}

// Whether a terminal would act on it, or reorder the text around it.
bool is_control(int32_t code) {
  const utf8proc_category_t category = utf8proc_category(code);
  const bool bidi_control = code == 0x61C || code == 0x200E || code == 0x200F ||  // Unicode's Bidi_Control
                            (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return bidi_control || category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP;
}

bool is_one_column_a_byte(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return result;
}

std::string_view trimmed(std::string_view text) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

bool same_name(std::string_view a, std::string_view b) {
  if (a == b) return true;
  a = trimmed(a);
  b = trimmed(b);
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (a[i] == b[i] || folded(a[i]) == folded(b[i])) continue;
    // Two spellings of one name first differ at an r: cent(er|re), colo(r|ur).
    return (folded(a[i]) == 'r' || folded(b[i]) == 'r') && i > 3 && plain_name(a) == plain_name(b);
  }
  return a.size() == b.size();
}

std::string one_of(std::span<const std::string_view> names) {
  std::string text;
  for (size_t i = 0; i < names.size(); ++i) {
    if (i > 0) text += i + 1 == names.size() ? " or " : ", ";
    text += names[i];
  }
  return text;
}

std::string suggestion(std::string_view wrong, std::span<const std::string_view> names) {
  const std::string name = plain_name(wrong.substr(0, 64));
  std::string_view best;
  size_t best_distance = std::max<size_t>(2, name.size() / 2) + 1;
  for (const std::string_view candidate : names) {
    const size_t distance = edit_distance(name, plain_name(candidate));
    if (distance < best_distance) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best.empty() ? "" : "did you mean '" + std::string(best) + "'? ";
}

std::string with_commas(std::string_view digits) {
  if (digits.size() <= 3) return std::string(digits);
  std::string text;
  for (size_t i = 0; i < digits.size(); ++i) {
    if (i > 0 && (digits.size() - i) % 3 == 0) text += ',';
    text += digits[i];
  }
  return text;
}

std::string with_commas(uint64_t number) { return with_commas(std::to_string(number)); }

std::string digits(const Count& count) { return with_commas(count.to_string()); }

std::string counted(uint64_t number, std::string_view noun, std::string_view plural) {
  const std::string text = with_commas(number) + ' ';
  if (number == 1) return text + std::string(noun);
  return text + (plural.empty() ? std::string(noun) + 's' : std::string(plural));
}

std::string paste_hint(std::string_view text, size_t line) {
  static constexpr std::pair<std::string_view, std::string_view> kMarks[] = {
      {"```", "a Markdown fence: delete that line"},
      {"\xC2\xA0", "a no-break space: type a plain one"},
      {"“", "curly quotes: type straight ones"},
      {"‘", "curly quotes: type straight ones"},
      {"\r", "old Mac line ends: save the file with Unix or Windows ones"}};
  for (; line > 1 && text.find('\n') != std::string_view::npos; --line)
    text.remove_prefix(text.find('\n') + 1);
  text = trimmed(text.substr(0, text.find('\n')));
  for (const auto& [mark, advice] : kMarks) {
    if (text.find(mark) != std::string_view::npos) return ". The line holds " + std::string(advice);
  }
  return "";
}

bool is_plain_ascii(std::string_view text) {
  constexpr uint64_t kEachByte = 0x0101010101010101;
  uint64_t seen = 0;
  const auto note = [&](uint64_t word) { seen |= word | (word + kEachByte); };
  for (uint64_t words[8]; text.size() >= sizeof words; text.remove_prefix(sizeof words)) {
    std::memcpy(words, text.data(), sizeof words);
    for (const uint64_t word : words) note(word);
  }
  for (const char byte : text) note(static_cast<uint8_t>(byte));
  return (seen & 0x80 * kEachByte) == 0;
}

size_t columns_of(std::string_view text) {
  if (is_one_column_a_byte(text)) return text.size();
  size_t columns = 0;
  for_each_character(text, [&](int32_t code, std::string_view) { columns += utf8proc_charwidth(code); });
  return columns;
}

std::string valid_utf8(std::string_view text) {
  std::string result;
  for_each_character(text, [&](int32_t, std::string_view bytes) { result += bytes; });
  return result;
}

std::string printable(std::string_view text, size_t limit) {
  if (text.size() <= limit && is_one_column_a_byte(text)) return std::string(text);
  std::string result;
  bool cut = false;
  for_each_character(text, [&](int32_t code, std::string_view bytes) {
    cut = cut || result.size() + bytes.size() > limit;
    if (!cut) result += is_control(code) ? " " : bytes;
  });
  return cut ? result + "..." : result;
}

std::string printable_json(std::string json) {
  // JSON has escaped everything under a space already.
  if (is_plain_ascii(json)) return json;
  std::string result;
  for_each_character(json, [&](int32_t code, std::string_view bytes) {
    result += code >= ' ' && is_control(code) ? fmt::format("\\u{:04x}", code) : std::string(bytes);
  });
  return result;
}

}  // namespace levelmill
