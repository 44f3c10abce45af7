cmake_minimum_required(VERSION 3.25)
# FindHDF5 needs C.
project(levelmill VERSION 1.1.0 LANGUAGES C CXX
        DESCRIPTION "Batch generator and exact solver for grid puzzles")

option(LEVELMILL_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LEVELMILL_BENCH "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(LEVELMILL_PYTHON "Build the Python package, where its headers are installed" ${PROJECT_IS_TOP_LEVEL})
option(LEVELMILL_MPI "Spread generate over MPI ranks, where MPI is installed" ON)
option(LEVELMILL_WERROR "Treat warnings as errors" OFF)
option(LEVELMILL_SANITIZE "With Clang: build with ASan and UBSan, and build the fuzzer" OFF)

include(tools/cmake/settings.cmake)
include(tools/cmake/dependencies.cmake)
include(tools/cmake/targets.cmake)

add_subdirectory(kernels)
add_subdirectory(src)
include(tools/cmake/layers.cmake)
include(tools/cmake/install.cmake)
if(LEVELMILL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(LEVELMILL_BENCH)
  add_subdirectory(bench)
endif()
