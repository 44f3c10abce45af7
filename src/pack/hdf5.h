// A thin, owning wrapper of the HDF5 calls that packs use.
#pragma once

#include <hdf5.h>

#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "base/rows.h"
#include "pack/format.h"

namespace levelmill::h5 {

// Carries the library's deepest message. The reader and the writer add the path and choose the exit code.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, int code = 0) : std::runtime_error(message), system_code(code) {}
  int system_code;  // the errno of the system call that failed, or 0
};

// Every HDF5 call is made while one of these lives. It admits one thread at a time, since most builds of HDF5
// have no lock of their own. It keeps the library from printing errors, and at its end puts back what the
// host program had set.
class Access {
 public:
  Access();
  Access(const Access&) = delete;
  Access& operator=(const Access&) = delete;
  ~Access();

 private:
  std::lock_guard<std::recursive_mutex> lock_;
  H5E_auto2_t printer_ = nullptr;
  void* printer_data_ = nullptr;
  bool silenced_ = false;
};

// Throws Error where an HDF5 call returned a failure.
int64_t check(int64_t result);

class Handle {
 public:
  Handle() = default;
  explicit Handle(hid_t id) : id_(check(id)) {}
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, H5I_INVALID_HID)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Handle() {
    if (id_ < 0) return;
    const Access access;
    H5Idec_ref(id_);
  }

  operator hid_t() const { return id_; }
  // Unlike the destructor, it reports a failure: a full disk may show only here.
  void close() { check(H5Idec_ref(std::exchange(id_, H5I_INVALID_HID))); }

 private:
  hid_t id_ = H5I_INVALID_HID;
};

// Creation properties with no time stamp, and with attributes kept in the checksummed object header.
Handle creation_properties(hid_t property_class);
Handle create_group(hid_t parent, const std::string& name);
// The names of a group's members, in the order they were made, or else by name where it keeps no such order.
std::vector<std::string> members(hid_t group);

void write_attribute(hid_t object, const char* name, const std::string& text);
void write_attribute(hid_t object, const char* name, int64_t number);
bool has_attribute(hid_t object, const char* name);
std::string text_attribute(hid_t object, const char* name);
int64_t number_attribute(hid_t object, const char* name);

// A column's element type, and the shape of `rows` of its rows.
Handle element_type(const Column& column);
std::vector<hsize_t> shape(const Column& column, uint64_t rows);

// The root's text attributes.
inline constexpr std::pair<const char*, std::string PackHeader::*> kHeaderTexts[] = {
    {"command", &PackHeader::command},
    {"program_version", &PackHeader::program_version},
    {"job", &PackHeader::job},
    {"seed", &PackHeader::seed},
    {"rules_digest", &PackHeader::rules_digest},
    {"model_digest", &PackHeader::model_digest},
    {"exclusions_digest", &PackHeader::exclusions_digest}};

}  // namespace levelmill::h5
