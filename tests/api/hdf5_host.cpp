// A program that uses HDF5 itself, beside levelmill on several threads. It leaves host.h5 for HDF5's own exit
// handler to close.
#include <hdf5.h>
#include <levelmill/levelmill.h>

#include <fstream>
#include <future>
#include <iostream>

namespace {

int errors_printed = 0;

herr_t count_error(hid_t /*stack*/, void* /*data*/) { return ++errors_printed; }

bool make_and_read_a_pack(int number) {
  const std::string pack = "thread-" + std::to_string(number) + ".h5";
  levelmill::JobOptions options;
  options.force = true;
  int levels = 0;
  for (int round = 0; round < 5; ++round) {
    levelmill::generate("host.toml", pack, options);
    levelmill::read_pack(pack, [&](const levelmill::Puzzle& /*level*/) { ++levels; });
  }
  return levels == 5 * 40;
}

bool use_both() {
  std::ofstream("host.toml") << "[[set]]\ngame = 'lights'\ncount = 40\nsize = [4, 5]\n";
  // levelmill comes first, when it could still change how HDF5 starts.
  bool works = make_and_read_a_pack(0);
  H5close();
  H5Eset_auto2(H5E_DEFAULT, count_error, nullptr);
  std::vector<std::future<bool>> threads;
  for (int number = 1; number <= 4; ++number)
    threads.push_back(std::async(std::launch::async, make_and_read_a_pack, number));
  works &= make_and_read_a_pack(0);
  for (std::future<bool>& thread : threads) works &= thread.get();

  works &= H5Fopen("absent.h5", H5F_ACC_RDONLY, H5P_DEFAULT) < 0 && errors_printed == 1;
  const int answer = 42;
  const hid_t file = H5Fcreate("host.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
  const hid_t dataset = H5Dcreate2(file, "answer", H5T_NATIVE_INT, H5Screate(H5S_SCALAR), H5P_DEFAULT,
                                   H5P_DEFAULT, H5P_DEFAULT);
  return H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, &answer) >= 0 && works;
}

}  // namespace

int main() {
  try {
    if (use_both()) return 0;
    std::cerr << "failed: levelmill and the host's own use of HDF5 disturb each other\n";
  } catch (const std::exception& error) {
    std::cerr << "failed: " << error.what() << '\n';
  }
  return 1;
}
