// The lines of a file or a pipe, read in bulk.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace levelmill {

class LineReader {
 public:
  static constexpr size_t kMaxLineBytes = size_t{1} << 20;

  // "-" is standard input. Here and below, a failure throws as fail_to_read() does.
  explicit LineReader(const std::string& path);
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;
  ~LineReader();

  const std::string& name() const { return name_; }
  // Of the line last taken or dropped, from 1.
  uint32_t number() const { return number_; }

  // The next line, without its line feed, if all of it has been read. Valid until read_more().
  std::optional<std::string_view> take();
  // The rest are for when take() gives none. Says whether the next line is too long, and if so drops it.
  bool drop_long_line();
  bool ended() const { return ended_; }
  bool would_wait() const;
  void read_more();

 private:
  std::string name_;
  int descriptor_;
  bool owns_descriptor_;
  std::unique_ptr<char[]> buffer_;
  std::string_view unread_;
  size_t searched_ = 0;            // so many of `unread_` hold no line feed
  std::optional<size_t> dropped_;  // inside a long line: how many of its bytes so far
  uint32_t number_ = 0;
  bool ended_ = false;
};

}  // namespace levelmill
