find_package(GTest REQUIRED)

add_library(levelmill_test_support INTERFACE)
target_link_libraries(levelmill_test_support INTERFACE levelmill_games levelmill_kernels GTest::gtest_main)
target_compile_definitions(levelmill_test_support INTERFACE LEVELMILL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

levelmill_test(core
  SOURCES base/machine_test.cpp
          base/numbers_test.cpp base/open_table_test.cpp base/text_input_test.cpp board/board_test.cpp
          generate/plan_stop_test.cpp generate/run_test.cpp levels/answer_check_test.cpp
          pack/fork_test.cpp pack/pack_test.cpp pack/stream_file_test.cpp
  USES levelmill_generate hdf5::hdf5)

if(LEVELMILL_SANITIZE)
  add_executable(readers_fuzzer fuzz/readers_fuzzer.cpp)
  target_link_libraries(readers_fuzzer PRIVATE levelmill_levels)
  target_link_options(readers_fuzzer PRIVATE -fsanitize=fuzzer)
endif()

add_subdirectory(bulk)
add_subdirectory(games/lights)
add_subdirectory(games/cards)
add_subdirectory(games/chain)
add_subdirectory(mill)
add_subdirectory(fitting)
add_subdirectory(curate)
