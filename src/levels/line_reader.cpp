#include "levels/line_reader.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/error.h"
#include "base/output_file.h"
#include "base/text_file.h"

namespace levelmill {
namespace {

constexpr size_t kLongestLine = LineReader::kMaxLineBytes + 1;  // with a carriage return
constexpr size_t kReadBytes = size_t{1} << 18;
constexpr size_t kMostDropped = 65 * LineReader::kMaxLineBytes;

// For a line, or the start of one. A carriage return at its end does not count.
bool is_too_long(std::string_view line) {
  return line.size() > (line.ends_with('\r') ? kLongestLine : LineReader::kMaxLineBytes);
}

}  // namespace

LineReader::LineReader(const std::string& path)
    : name_(path == "-" ? "standard input" : path),
      descriptor_(STDIN_FILENO),
      owns_descriptor_(path != "-"),
      buffer_(std::make_unique_for_overwrite<char[]>(kLongestLine + kReadBytes)),
      unread_(buffer_.get(), 0) {
  protect_input(owns_descriptor_ ? path : "/dev/stdin");
  if (owns_descriptor_) descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor_ < 0) fail_to_read(path);
}

LineReader::~LineReader() {
  if (owns_descriptor_) close(descriptor_);
}

std::optional<std::string_view> LineReader::take() {
  searched_ = std::min(unread_.find('\n', searched_), unread_.size());
  const bool whole = searched_ < unread_.size() || (ended_ && !unread_.empty());
  const std::string_view line = unread_.substr(0, searched_);
  if (!whole || is_too_long(line)) return std::nullopt;
  unread_.remove_prefix(std::min(searched_ + 1, unread_.size()));
  searched_ = 0;
  ++number_;
  return line;
}

bool LineReader::drop_long_line() {
  if (!is_too_long(unread_.substr(0, searched_))) return false;
  if (searched_ == unread_.size()) dropped_ = searched_;
  unread_.remove_prefix(std::min(searched_ + 1, unread_.size()));
  searched_ = 0;
  ++number_;
  return true;
}

bool LineReader::would_wait() const {
  pollfd input{.fd = descriptor_, .events = POLLIN};
  return poll(&input, 1, 0) <= 0;
}

void LineReader::read_more() {
  if (dropped_ >= kMostDropped)
    throw InputError(fmt::format("{}:{}: the line does not end, so the rest is not read", name_, number_));
  const size_t kept = unread_.size();
  std::memmove(buffer_.get(), unread_.data(), kept);
  ssize_t got = 0;
  while ((got = read(descriptor_, buffer_.get() + kept, kReadBytes)) < 0) {
    if (errno != EINTR) fail_to_read(name_);
  }
  ended_ = got == 0;
  unread_ = {buffer_.get(), kept + got};
  if (!dropped_) return;
  const size_t feed = unread_.find('\n');
  dropped_ = feed == std::string_view::npos ? std::optional(*dropped_ + unread_.size()) : std::nullopt;
  unread_.remove_prefix(dropped_ ? unread_.size() : feed + 1);
}

}  // namespace levelmill
