// Plain bytes for checkpoints and for messages between ranks. Only the same version of the program reads them
// back.
//
// A type that is not plain data lists its members once, for both ways: static void members(auto& self, auto&
// archive).
#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/error.h"
#include "base/rows.h"

namespace levelmill {

// Raise it whenever anything that is packed changes its layout.
inline constexpr uint64_t kArchiveLayout = 4;

class Packer {
 public:
  template <class... Items>
  void operator()(const Items&... items) {
    (put(items), ...);
  }
  std::string take() { return std::move(bytes_); }

 private:
  void put_bytes(const void* data, size_t size) { bytes_.append(static_cast<const char*>(data), size); }
  void put(const std::string& text) {
    put(text.size());
    bytes_ += text;
  }
  // Without the schema.
  void put(const Rows& rows) {
    put(rows.size());
    for (size_t c = 0; c < rows.schema().size() && !rows.empty(); ++c)
      put_bytes(rows.bytes(c).data(), rows.bytes(c).size());
  }
  template <class Item>
  void put(const std::vector<Item>& items) {
    put(items.size());
    for (const Item& item : items) put(item);
  }
  template <class Item>
  void put(const Item& item) {
    if constexpr (std::is_trivially_copyable_v<Item>) {
      put_bytes(&item, sizeof item);
    } else {
      Item::members(item, *this);
    }
  }

  std::string bytes_;
};

// Throws SystemError where the bytes run out.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : bytes_(bytes) {}

  template <class... Items>
  void operator()(Items&... items) {
    (get(items), ...);
  }

 private:
  std::string_view take(size_t size) {
    if (size > bytes_.size()) throw SystemError("a checkpoint or a message is cut short");
    const std::string_view taken = bytes_.substr(0, size);
    bytes_.remove_prefix(size);
    return taken;
  }
  size_t get_size() {
    size_t size = 0;
    get(size);
    return size;
  }
  void get(std::string& text) { text = take(get_size()); }
  // Into rows that have the schema.
  void get(Rows& rows) {
    rows.resize(get_size());
    for (size_t c = 0; c < rows.schema().size(); ++c)
      std::ranges::copy(take(rows.bytes(c).size()), rows.bytes(c).begin());
  }
  template <class Item>
  void get(std::vector<Item>& items) {
    items.resize(get_size());
    for (Item& item : items) get(item);
  }
  template <class Item>
  void get(Item& item) {
    if constexpr (std::is_trivially_copyable_v<Item>) {
      take(sizeof item).copy(reinterpret_cast<char*>(&item), sizeof item);
    } else {
      Item::members(item, *this);
    }
  }

  std::string_view bytes_;
};

}  // namespace levelmill
