// JSON written straight into a buffer, with no tree between.
#pragma once

#include <charconv>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>

#include "base/value.h"

namespace levelmill {

// Writes no spaces, and puts in the commas itself: one follows every value, until a bracket or a line's end
// takes it back.
class JsonWriter {
 public:
  void begin_table() { put('{'); }
  void end_table() { close('}'); }
  void begin_list() { put('['); }
  void end_list() { close(']'); }
  void end_line() {
    drop_comma();
    put('\n');
  }

  JsonWriter& key(std::string_view name) {
    text(name);
    end_[-1] = ':';
    return *this;
  }
  // For a name of the program's own, which needs no escapes.
  JsonWriter& plain_key(std::string_view name) {
    plain_text(name);
    end_[-1] = ':';
    return *this;
  }

  // With U+FFFD for what is not UTF-8.
  void text(std::string_view text);
  void plain_text(std::string_view text) { std::memcpy(blank_text(text.size()), text.data(), text.size()); }
  // A string of so many bytes, which the caller fills in before its next call, and which need no escapes.
  char* blank_text(size_t size) {
    char* at = room(size + 3);
    at[0] = at[size + 1] = '"';
    at[size + 2] = ',';
    end_ = at + size + 3;
    return at + 1;
  }
  void integer(int64_t number) {
    char* at = room(kMostDigits + 1);
    if (number >= 0 && number < 10) {
      *at++ = static_cast<char>('0' + number);
    } else {
      at = std::to_chars(at, at + kMostDigits, number).ptr;
    }
    *at = ',';
    end_ = at + 1;
  }
  // A list of the two.
  void pair(int first, int second) {
    if (first < 0 || first > 9 || second < 0 || second > 9) {
      begin_list();
      integer(first);
      integer(second);
      return end_list();
    }
    const char text[] = {'[', static_cast<char>('0' + first), ',', static_cast<char>('0' + second), ']', ','};
    end_ = static_cast<char*>(std::memcpy(room(sizeof text), text, sizeof text)) + sizeof text;
  }
  // A string of these numbers, each from 0 to 9.
  void digits(std::span<const uint8_t> numbers) {
    char* text = blank_text(numbers.size());
    const auto put_four = [&](size_t at) {
      uint32_t four = 0;
      std::memcpy(&four, &numbers[at], sizeof four);
      four += '0' * 0x01010101;
      std::memcpy(text + at, &four, sizeof four);
    };
    if (numbers.size() < 4) {
      for (const uint8_t number : numbers) *text++ = static_cast<char>('0' + number);
      return;
    }
    for (size_t at = 0; at + 4 < numbers.size(); at += 4) put_four(at);
    put_four(numbers.size() - 4);
  }
  // Reads back as the same double, and never as an integer. What is not finite becomes null.
  void number(double number);
  void boolean(bool truth) { truth ? json("true") : json("false"); }
  void value(const Value& value);
  // A table's keys and values, into the open table. Of a repeated key, the first stays. Null has none.
  void entries(const Value& table);
  // A value, or entries, that another writer has written.
  void json(std::string_view written) {
    if (written.empty()) return;
    char* at = room(written.size() + 1);
    std::memcpy(at, written.data(), written.size());
    at[written.size()] = ',';
    end_ = at + written.size() + 1;
  }

  // Valid until the next call.
  std::string_view written() const { return {buffer_.get(), size() - (ends_in_comma() ? 1 : 0)}; }
  void reserve(size_t bytes) { room(bytes); }

 private:
  static constexpr size_t kMostDigits = 20;  // of an int64_t, with its sign

  size_t size() const { return end_ - buffer_.get(); }
  char* room(size_t bytes) {
    if (static_cast<size_t>(limit_ - end_) < bytes) [[unlikely]]
      grow(bytes);
    return end_;
  }
  void grow(size_t bytes);
  void put(char symbol) {
    char* at = room(1);
    *at = symbol;
    end_ = at + 1;
  }
  bool ends_in_comma() const { return size() > 0 && end_[-1] == ','; }
  void drop_comma() { end_ -= ends_in_comma() ? 1 : 0; }
  void close(char bracket) {
    drop_comma();
    char* at = room(2);
    at[0] = bracket;
    at[1] = ',';
    end_ = at + 2;
  }
  void escaped_text(std::string_view text);

  std::unique_ptr<char[]> buffer_;
  char* end_ = nullptr;
  char* limit_ = nullptr;
};

}  // namespace levelmill
