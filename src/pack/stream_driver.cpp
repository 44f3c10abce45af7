#include "pack/stream_driver.h"

#if H5_VERSION_GE(1, 14, 0)
#include <H5FDdevelop.h>
#endif

#include <new>

namespace levelmill::h5 {
namespace {

struct OpenStream {
  H5FD_t base;  // first, so that the library's pointer to it is one to the whole
  Stream* stream;
};

Stream& stream_of(const H5FD_t* file) { return *reinterpret_cast<const OpenStream*>(file)->stream; }

// No exception may pass through the library.
template <class Action>
herr_t status_of(Action action) {
  try {
    action();
    return 0;
  } catch (const std::exception&) {
    return -1;
  }
}

H5FD_class_t stream_driver() {
  H5FD_class_t driver{};
#if H5_VERSION_GE(1, 14, 0)
  driver.version = H5FD_CLASS_VERSION;
  driver.value = 511;  // the last of the numbers that need no registering
#endif
  driver.name = "levelmill";
  driver.maxaddr = INT64_MAX;
  driver.fc_degree = H5F_CLOSE_WEAK;
  driver.fapl_size = sizeof(void*);
  driver.open = [](const char*, unsigned, hid_t access, haddr_t) {
    Stream* stream = *static_cast<Stream* const*>(H5Pget_driver_info(access));
    return reinterpret_cast<H5FD_t*>(new (std::nothrow) OpenStream{{}, stream});
  };
  driver.close = [](H5FD_t* file) {
    delete reinterpret_cast<OpenStream*>(file);
    return 0;
  };
  driver.query = [](const H5FD_t*, unsigned long* features) {
    *features = H5FD_FEAT_AGGREGATE_METADATA | H5FD_FEAT_AGGREGATE_SMALLDATA;
    return 0;
  };
  driver.get_eoa = [](const H5FD_t* file, H5FD_mem_t) -> haddr_t { return stream_of(file).allocated; };
  driver.set_eoa = [](H5FD_t* file, H5FD_mem_t, haddr_t end) {
    stream_of(file).allocated = end;
    return 0;
  };
  driver.get_eof = [](const H5FD_t* file, H5FD_mem_t) -> haddr_t { return stream_of(file).file.size(); };
  driver.read = [](H5FD_t* file, H5FD_mem_t, hid_t, haddr_t offset, size_t size, void* bytes) {
    return status_of([&] { stream_of(file).file.read_at(offset, {static_cast<uint8_t*>(bytes), size}); });
  };
  driver.write = [](H5FD_t* file, H5FD_mem_t kind, hid_t, haddr_t offset, size_t size, const void* bytes) {
    Stream& stream = stream_of(file);
    if (kind == H5FD_MEM_DRAW) stream.last_chunk_offset = offset;
    return status_of([&] { stream.file.write_at(offset, {static_cast<const uint8_t*>(bytes), size}); });
  };
  constexpr H5FD_mem_t kFreeLists[] = H5FD_FLMAP_DICHOTOMY;
  std::ranges::copy(kFreeLists, driver.fl_map);
  return driver;
}

}  // namespace

Handle stream_access(Stream& stream) {
  static const H5FD_class_t driver = stream_driver();
  stream.driver = Handle(H5FDregister(&driver));
  Handle access(H5Pcreate(H5P_FILE_ACCESS));
  Stream* const pointer = &stream;
  check(H5Pset_driver(access, stream.driver, static_cast<const void*>(&pointer)));
  return access;
}

}  // namespace levelmill::h5
