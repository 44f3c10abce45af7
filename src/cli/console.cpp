#include "cli/console.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

namespace levelmill::cli {
namespace {

void write_output(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size())
    fail_system("standard output", "write it");
}

std::string printable_lines(std::string_view text) {
  std::string result;
  for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1))
    result += printable(text.substr(0, end), SIZE_MAX) + '\n';
  return result + printable(text, SIZE_MAX);
}

}  // namespace

void print(std::string_view text) {
  is_plain_ascii(text) ? write_output(text) : write_output(printable_json(std::string(text)));
}

void print_data(std::string_view bytes) {
  static const bool terminal = isatty(STDOUT_FILENO) != 0;
  terminal ? write_output(printable_lines(bytes)) : write_output(bytes);
}

void print_json(const Value& value) { print(to_json(value) + '\n'); }

void flush_output() {
  if (std::fflush(stdout) != 0) fail_system("standard output", "write it");
}

void print_note(std::string_view line) {
  std::fflush(stdout);
  const std::string text = printable_lines(line) + '\n';
  std::fputs(text.c_str(), stderr);
}

void print_error(std::string_view message) { print_note("levelmill: " + printable(message, 4000)); }

std::string path_text(std::string_view path) { return printable(path, 4096); }

Colour output_colour() {
  return isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr ? Colour::on : Colour::off;
}

Status reporting_errors(const std::function<Status()>& action) {
  try {
    return action();
  } catch (const InputError& error) {
    print_error(error.what());
    return Status::bad_input;
  } catch (const InternalError& error) {
    print_error(std::string("internal error: ") + error.what());
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return Status::system_failed;
}

std::string duration_text(double seconds) {
  if (seconds < 1) return fmt::format("{:.2f} s", seconds);
  if (seconds < 60) return fmt::format("{:.1f} s", seconds);
  const auto whole = static_cast<uint64_t>(std::min(seconds, 1e15));
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", with_commas(whole / 3600), whole / 60 % 60);
}

std::string bar(int64_t length) {
  std::string text = length == 0 ? "▏" : "";
  for (; length > 0; --length) text += "█";
  return text;
}

std::string table_text(const std::vector<std::vector<std::string>>& rows, std::string_view alignment) {
  std::vector<size_t> widths(alignment.size());
  std::vector<size_t> cell_widths;
  size_t wide_bytes = 0;  // those beyond one a column
  for (const auto& row : rows) {
    for (size_t c = 0; c < row.size(); ++c) {
      const size_t width = cell_widths.emplace_back(columns_of(row[c]));
      widths[c] = std::max(widths[c], width);
      wide_bytes += row[c].size() - std::min(width, row[c].size());
    }
  }
  constexpr size_t kGap = 2;
  std::string text(
      rows.size() * std::reduce(widths.begin(), widths.end(), kGap * widths.size() + 1) + wide_bytes, ' ');
  size_t end = 0;
  auto width = cell_widths.begin();
  for (const auto& row : rows) {
    const size_t start = end;
    for (size_t c = 0; c < row.size(); ++c) {
      const size_t padding = widths[c] - *width++;
      row[c].copy(&text[end + (alignment[c] == 'r' ? padding : 0)], row[c].size());
      end += row[c].size() + padding + kGap;
    }
    while (end > start && text[end - 1] == ' ') --end;
    text[end++] = '\n';
  }
  text.resize(end);
  return text;
}

}  // namespace levelmill::cli
