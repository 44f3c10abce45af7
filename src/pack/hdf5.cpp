#include "pack/hdf5.h"

#include <cerrno>
#include <system_error>

#include "base/forks.h"

namespace levelmill::h5 {
namespace {

constexpr size_t kMaxAttributeBytes = size_t{16} << 20;

Error deepest_error() {
  std::string message = "unknown HDF5 error";
  const auto keep = [](unsigned depth, const H5E_error2_t* error, void* text) -> herr_t {
    if (depth == 0 && error->desc != nullptr) *static_cast<std::string*>(text) = error->desc;
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep, &message);
  // A failed system call is described with its buffers and offsets; only the reason is of use.
  constexpr std::string_view kErrno = "errno = ";
  if (const size_t at = message.find(kErrno); at != std::string::npos) {
    const int code = std::stoi(message.substr(at + kErrno.size()));
    return Error(std::generic_category().message(code), code);
  }
  // A writer that takes no lock still marks the file.
  return Error(message, message.find("already open for write") == std::string::npos ? 0 : EWOULDBLOCK);
}

Handle text_type(size_t bytes) {
  Handle type(H5Tcopy(H5T_C_S1));
  check(H5Tset_size(type, bytes));
  check(H5Tset_strpad(type, H5T_STR_NULLPAD));
  check(H5Tset_cset(type, H5T_CSET_UTF8));
  return type;
}

void write_scalar(hid_t object, const char* name, hid_t type, const void* data) {
  const Handle space(H5Screate(H5S_SCALAR));
  Handle attribute(H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT));
  check(H5Awrite(attribute, type, data));
  attribute.close();
}

Handle open_scalar(hid_t object, const char* name) {
  if (!has_attribute(object, name)) throw Error(std::string("it has no attribute ") + name);
  Handle attribute(H5Aopen(object, name, H5P_DEFAULT));
  if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) != 1) {
    throw Error(std::string("its attribute ") + name + " is not one value");
  }
  return attribute;
}

std::recursive_mutex library_mutex;
[[maybe_unused]] const bool kSurvivesForks = lock_during_fork<library_mutex>();

}  // namespace

Access::Access() : lock_(library_mutex) {
  // A printer set through the library's first interface cannot be read back through this one.
  unsigned is_readable = 0;
  silenced_ = H5Eauto_is_v2(H5E_DEFAULT, &is_readable) >= 0 && is_readable != 0 &&
              H5Eget_auto2(H5E_DEFAULT, &printer_, &printer_data_) >= 0 &&
              H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr) >= 0;
}

Access::~Access() {
  if (silenced_) H5Eset_auto2(H5E_DEFAULT, printer_, printer_data_);
}

int64_t check(int64_t result) {
  if (result < 0) throw deepest_error();
  return result;
}

Handle creation_properties(hid_t property_class) {
  Handle properties(H5Pcreate(property_class));
  check(H5Pset_obj_track_times(properties, false));
  check(H5Pset_attr_phase_change(properties, 64, 64));
  return properties;
}

Handle create_group(hid_t parent, const std::string& name) {
  const Handle properties = creation_properties(H5P_GROUP_CREATE);
  check(H5Pset_link_creation_order(properties, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
  const Handle link(H5Pcreate(H5P_LINK_CREATE));
  check(H5Pset_char_encoding(link, H5T_CSET_UTF8));
  return Handle(H5Gcreate2(parent, name.c_str(), link, properties, H5P_DEFAULT));
}

std::vector<std::string> members(hid_t group) {
  unsigned order = 0;
  check(H5Pget_link_creation_order(Handle(H5Gget_create_plist(group)), &order));
  std::vector<std::string> names;
  const auto add = [](hid_t, const char* name, const H5L_info_t*, void* list) -> herr_t {
    static_cast<std::vector<std::string>*>(list)->emplace_back(name);
    return 0;
  };
  check(H5Literate(group, (order & H5P_CRT_ORDER_TRACKED) != 0 ? H5_INDEX_CRT_ORDER : H5_INDEX_NAME,
                   H5_ITER_INC, nullptr, add, &names));
  return names;
}

void write_attribute(hid_t object, const char* name, const std::string& text) {
  write_scalar(object, name, text_type(std::max<size_t>(text.size(), 1)), text.c_str());
}

void write_attribute(hid_t object, const char* name, int64_t number) {
  write_scalar(object, name, H5T_STD_I64LE, &number);
}

bool has_attribute(hid_t object, const char* name) { return check(H5Aexists(object, name)) != 0; }

std::string text_attribute(hid_t object, const char* name) {
  const Handle attribute = open_scalar(object, name);
  const Handle type(H5Aget_type(attribute));
  if (H5Tget_class(type) != H5T_STRING || H5Tget_size(type) > kMaxAttributeBytes)
    throw Error(std::string("its attribute ") + name + " is not text");
  if (H5Tis_variable_str(type) != 0) {  // as h5py writes a str
    char* held = nullptr;
    check(H5Aread(attribute, type, static_cast<void*>(&held)));
    std::string text = held != nullptr ? held : "";
    H5free_memory(held);
    return text;
  }
  std::string text(H5Tget_size(type), '\0');
  check(H5Aread(attribute, type, text.data()));
  text.erase(text.find_last_not_of('\0') + 1);
  return text;
}

int64_t number_attribute(hid_t object, const char* name) {
  int64_t number = 0;
  check(H5Aread(open_scalar(object, name), H5T_NATIVE_INT64, &number));
  return number;
}

Handle element_type(const Column& column) {
  if (column.type == ColumnType::text) return text_type(column.width);
  const hid_t types[] = {H5T_STD_U8LE, H5T_STD_U16LE, H5T_STD_U32LE, H5T_STD_U64LE, H5T_STD_I32LE};
  return Handle(H5Tcopy(types[static_cast<size_t>(column.type)]));
}

std::vector<hsize_t> shape(const Column& column, uint64_t rows) {
  if (column.type == ColumnType::text || column.width == 0) return {rows};
  return {rows, column.width};
}

}  // namespace levelmill::h5
