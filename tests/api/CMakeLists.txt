# A project of a user's, which tools/try-install builds.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C CXX)

if(LEVELMILL_URL)
  include(FetchContent)
  FetchContent_Declare(levelmill GIT_REPOSITORY ${LEVELMILL_URL} GIT_TAG ${LEVELMILL_TAG})
  FetchContent_MakeAvailable(levelmill)
else()
  find_package(levelmill 1.0 REQUIRED)
endif()

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE levelmill::levelmill)

find_package(HDF5 REQUIRED COMPONENTS C)
add_executable(hdf5_host hdf5_host.cpp)
target_link_libraries(hdf5_host PRIVATE levelmill::levelmill HDF5::HDF5)
