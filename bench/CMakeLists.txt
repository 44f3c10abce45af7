find_package(benchmark REQUIRED)
add_custom_target(benchmarks)

levelmill_bench(mill_bench SOURCES mill/mill_bench.cpp USES levelmill_mill levelmill_pack benchmark::benchmark_main)
target_compile_definitions(mill_bench PRIVATE LEVELMILL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_subdirectory(lights)
add_subdirectory(cards)
add_subdirectory(chain)
