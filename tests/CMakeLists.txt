find_package(GTest REQUIRED)

add_library(levelmill_test_support INTERFACE)
target_link_libraries(levelmill_test_support INTERFACE levelmill_games levelmill_kernels GTest::gtest_main)
target_compile_definitions(levelmill_test_support INTERFACE LEVELMILL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_subdirectory(games/lights)
add_subdirectory(games/cards)
add_subdirectory(games/chain)
add_subdirectory(fitting)
add_subdirectory(curate)
