levelmill_bench(cards_bench SOURCES kernels.cpp stages.cpp USES levelmill_games benchmark::benchmark_main)
target_compile_definitions(cards_bench PRIVATE LEVELMILL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The kernels' scalar twins stay scalar.
set_source_files_properties(kernels.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
levelmill_bench(cards_players SOURCES players.cpp USES levelmill_games)
target_compile_definitions(cards_players PRIVATE LEVELMILL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
