// levelmill._core, which python/levelmill/_core.pyi describes. Arrays cross by the buffer protocol, so one
// build serves every version of NumPy.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"
#include "base/version.h"
#include "python/stream.h"

namespace levelmill::python {
namespace {

namespace py = pybind11;

// Not py::gil_scoped_release: taking the GIL back ends a daemon thread once Python is exiting, and in a
// destructor that aborts the process.
template <class Waitable>
bool wait_briefly(Waitable& waitable) {
  PyThreadState* const state = PyEval_SaveThread();
  const bool ready = waitable.wait_for(std::chrono::milliseconds(20));
  PyEval_RestoreThread(state);
  return ready;
}

void wait_for_end(const Task& task) {
  while (!wait_briefly(task)) {
  }
}

// What a signal's handler raises, such as KeyboardInterrupt, passes out once the work has stopped.
template <class Work>
auto run(int threads, Work work) {
  std::invoke_result_t<Work, Interrupt&> result{};
  Task task(threads, [&](Interrupt& interrupt) { result = work(interrupt); });
  while (!wait_briefly(task)) {
    if (PyErr_CheckSignals() == 0) continue;
    task.interrupt();
    wait_for_end(task);
    throw py::error_already_set();
  }
  task.finish();
  return result;
}

void translate(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's type
  const auto raise = [](PyObject* type, const std::string& message) {
    PyErr_SetString(type, valid_utf8(message).c_str());
  };
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    raise(PyExc_ValueError, error.what());
  } catch (const SystemError& error) {
    raise(PyExc_OSError, error.what());
  } catch (const std::system_error& error) {
    raise(PyExc_OSError, error.what());
  } catch (const InternalError& error) {
    raise(PyExc_RuntimeError, std::string("internal error: ") + error.what());
  }
}

struct OwnedArray {
  size_t count;
  Array array;

  py::buffer_info buffer() {
    std::vector<py::ssize_t> shape{static_cast<py::ssize_t>(count)};
    shape.insert(shape.end(), array.shape.begin(), array.shape.end());
    const auto view = [&]<class T>(std::vector<T>& values) {
      values.reserve(1);  // an empty buffer needs an address too
      return py::buffer_info(values.data(), sizeof(T),
                             array.is_flag ? "?" : py::format_descriptor<T>::format(), std::ssize(shape),
                             shape, py::detail::c_strides(shape, sizeof(T)));
    };
    return std::visit(view, array.values);
  }
};

py::tuple to_python(Piece piece) {
  py::dict arrays;
  for (Array& array : piece.arrays.arrays) {
    const py::str name(array.name);
    const int padding = array.padding;
    arrays[name] = py::make_tuple(OwnedArray{piece.arrays.count, std::move(array)}, padding);
  }
  py::dict counts;
  for (const auto& [index, count] : piece.arrays.large_counts) {
    counts[py::int_(index)] =
        py::bytes(reinterpret_cast<const char*>(count.words().data()), count.words().size_bytes());
  }
  return py::make_tuple(piece.frame, valid_utf8(piece.set), arrays, counts, piece.texts);
}

template <class T>
py::buffer_info view_of(const py::buffer& array, py::ssize_t dimensions, bool writable = false) {
  py::buffer_info view = array.request(writable);
  if (view.itemsize != sizeof(T) || view.ndim != dimensions || PyBuffer_IsContiguous(view.view(), 'C') == 0)
    throw py::type_error("the array is not of the type or the layout that _core.pyi gives");
  return view;
}

Grids grids_of(const py::buffer_info& view) {
  return {static_cast<const int8_t*>(view.ptr), static_cast<size_t>(view.shape[0]),
          static_cast<size_t>(view.shape[1]), static_cast<size_t>(view.shape[2])};
}

class HeldBoards {
 public:
  HeldBoards(std::string keys, const py::buffer& grids, std::vector<std::string> own_keys)
      : view_(view_of<int8_t>(grids, 3)), boards_{std::move(keys), grids_of(view_), std::move(own_keys)} {
    if (!boards_.own_keys.empty() && boards_.own_keys.size() != boards_.grids.count)
      throw py::value_error("give keys for each board, or for none");
  }

  py::tuple solve(const std::string& options, int threads) const {
    return to_python(run(threads, [&](Interrupt& stop) { return solve_piece(boards_, options, stop); }));
  }

  bool takes_sequences() const {
    return run(1, [&](Interrupt&) { return take_sequences(boards_); });
  }

  py::tuple check_grids(const py::buffer& solutions, int threads) const {
    const py::buffer_info view = view_of<int8_t>(solutions, 3);
    const auto check = [&](Interrupt& stop) { return python::check_grids(boards_, grids_of(view), stop); };
    return to_python({.arrays = run(threads, check)});
  }

  py::tuple check_sequences(const py::buffer& solutions, int threads) const {
    const py::buffer_info view = view_of<int16_t>(solutions, 3);
    if (view.shape[0] != view_.shape[0] || view.shape[2] != 2)
      throw py::value_error("solutions: give one sequence of [row, column] for each board");
    const auto check = [&](Interrupt& stop) {
      return python::check_sequences(boards_, static_cast<const int16_t*>(view.ptr), view.shape[1], stop);
    };
    return to_python({.arrays = run(threads, check)});
  }

  std::string first_level(const std::optional<py::buffer>& solutions) const {
    const py::buffer_info view = solutions ? view_of<int8_t>(*solutions, 3) : py::buffer_info();
    if (boards_.grids.count == 0 || (solutions && view.shape != view_.shape))
      throw py::value_error("give a board, and a solution of its shape");
    const std::optional<Grids> grids = solutions ? std::optional(grids_of(view)) : std::nullopt;
    return run(1, [&](Interrupt&) { return python::first_level(boards_, grids); });
  }

 private:
  py::buffer_info view_;
  Boards boards_;
};

bool copy_grids(const py::buffer& numbers, const py::buffer& codes, int threads) {
  const py::buffer_info from = numbers.request();
  const py::buffer_info to = view_of<int8_t>(codes, 3, true);
  if (from.size != to.size || PyBuffer_IsContiguous(from.view(), 'C') == 0)
    throw py::type_error("the arrays differ in size or layout");
  return run(threads, [&](Interrupt& stop) {
    return copy_codes(from.ptr, from.itemsize, {static_cast<int8_t*>(to.ptr), static_cast<size_t>(to.size)},
                      stop);
  });
}

void write_id_texts(const py::buffer& ids, const py::buffer& letters, const py::buffer& text, int threads) {
  const py::buffer_info from = view_of<uint8_t>(ids, 2);
  const py::buffer_info firsts = view_of<uint8_t>(letters, 1);
  const py::buffer_info to = view_of<uint32_t>(text, 2, true);
  const auto count = static_cast<size_t>(firsts.size);
  if (std::cmp_not_equal(from.size, 16 * count) || std::cmp_not_equal(to.size, kIdLength * count))
    throw py::value_error("the arrays differ in length");
  run(threads, [&](Interrupt& stop) {
    write_ids({static_cast<const uint8_t*>(from.ptr), 16 * count},
              {static_cast<const uint8_t*>(firsts.ptr), count}, static_cast<uint32_t*>(to.ptr), stop);
    return true;
  });
}

// A forked process has the stream but not its threads, so there it must be left untouched.
class HeldStream {
 public:
  template <class Produce>
  HeldStream(int threads, Produce produce) : stream_(new Stream(threads, std::move(produce))) {}
  HeldStream(const HeldStream&) = delete;
  HeldStream& operator=(const HeldStream&) = delete;
  ~HeldStream() {
    if (getpid() == process_) delete stream_;
  }

  py::object take() {
    if (getpid() != process_)
      throw std::runtime_error("these batches began in another process; call generate() in this one");
    while (!wait_briefly(*stream_)) {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    }
    std::optional<Piece> piece = stream_->take();
    if (!piece) return py::none();
    return to_python(std::move(*piece));
  }

  std::string report() const { return stream_->report(); }

  void close() {
    if (getpid() != process_) return;
    stream_->close();
    wait_for_end(stream_->task());
  }

 private:
  pid_t process_ = getpid();
  Stream* stream_;
};

using Paths = std::vector<std::string>;

void add_levels(py::module_& module) {
  module.def("solve", [](const std::string& level, const std::string& options, int threads) {
    return run(threads, [&](Interrupt& stop) { return solve_level(level, options, stop); });
  });
  module.def("verify", [](const std::string& level, const std::string& options, int threads) {
    return run(threads, [&](Interrupt& stop) { return verify_level(level, options, stop); });
  });
  module.def("draw", [](const std::vector<std::string>& levels) {
    return run(1, [&](Interrupt&) { return draw_levels(levels); });
  });
  module.def("card_rules", &card_rules);
}

void add_arrays(py::module_& module) {
  py::class_<OwnedArray>(module, "Array", py::buffer_protocol()).def_buffer(&OwnedArray::buffer);
  py::class_<HeldBoards>(module, "Boards")
      .def(py::init<std::string, const py::buffer&, std::vector<std::string>>())
      .def("solve", &HeldBoards::solve)
      .def("takes_sequences", &HeldBoards::takes_sequences)
      .def("check_grids", &HeldBoards::check_grids)
      .def("check_sequences", &HeldBoards::check_sequences)
      .def("first_level", &HeldBoards::first_level);
  module.def("copy_codes", &copy_grids);
  module.def("write_ids", &write_id_texts);
}

void add_packs(py::module_& module) {
  py::class_<HeldStream>(module, "Stream")
      .def("take", &HeldStream::take)
      .def("report", &HeldStream::report)
      .def("close", &HeldStream::close);
  module.def("read_pack", [](const std::string& path, const std::vector<std::string>& sets, int threads) {
    return std::make_unique<HeldStream>(
        threads, [=](const Put& put, Interrupt& stop) { return read_pieces(path, sets, put, stop); });
  });
  py::class_<ReadyJob>(module, "Job")
      .def(py::init([](const std::string& path, const std::optional<std::string>& text,
                       const std::optional<std::string>& seed, const std::string& model, int threads) {
        return run(threads, [&](Interrupt& stop) { return ready_job(path, text, seed, model, stop); });
      }))
      .def_readonly("warnings", &ReadyJob::warnings)
      .def("write",
           [](const ReadyJob& ready, const std::string& path, const Paths& exclude, bool resume, bool force,
              bool compress, int threads) {
             return run(threads, [&](Interrupt& stop) {
               return generate_pack(*ready.job, exclude, {path, resume, force, compress}, stop);
             });
           })
      .def("stream", [](const ReadyJob& ready, const Paths& exclude, int threads) {
        return std::make_unique<HeldStream>(threads, [=](const Put& put, Interrupt& stop) {
          return generate_pieces(*ready.job, exclude, put, stop);
        });
      });
}

}  // namespace
}  // namespace levelmill::python

PYBIND11_MODULE(_core, module) {
  pybind11::register_local_exception_translator(levelmill::python::translate);
  module.attr("version") = std::string(levelmill::program_version());
  levelmill::python::add_levels(module);
  levelmill::python::add_arrays(module);
  levelmill::python::add_packs(module);
}
