# A project of a user's, which tools/try-install builds.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(LEVELMILL_URL)
  include(FetchContent)
  FetchContent_Declare(levelmill GIT_REPOSITORY ${LEVELMILL_URL} GIT_TAG ${LEVELMILL_TAG})
  FetchContent_MakeAvailable(levelmill)
else()
  find_package(levelmill 1.0 REQUIRED)
endif()

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE levelmill::levelmill)
