levelmill_bench(lights_bench SOURCES bench.cpp USES levelmill_lights benchmark::benchmark_main)
levelmill_bench(lights_players SOURCES players.cpp USES levelmill_lights)
levelmill_bench(lights_fit SOURCES fit.cpp USES levelmill_lights)
# The scalar rivals get every instruction that the AVX2 target may use, but no vectors.
target_compile_options(lights_bench PRIVATE -mpopcnt -mbmi -mbmi2 -fno-tree-vectorize)
target_compile_options(lights_players PRIVATE -mpopcnt)
target_compile_options(lights_fit PRIVATE -mpopcnt)

pkg_check_modules(m4ri IMPORTED_TARGET m4ri)
if(m4ri_FOUND)
  levelmill_bench(lights_m4ri SOURCES m4ri.cpp USES levelmill_lights PkgConfig::m4ri)
endif()
