find_package(benchmark REQUIRED)
add_custom_target(benchmarks)

add_subdirectory(lights)
add_subdirectory(cards)
add_subdirectory(chain)
