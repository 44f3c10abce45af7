levelmill_bench(chain_bench SOURCES bench.cpp USES levelmill_games benchmark::benchmark_main)
levelmill_bench(chain_players SOURCES players.cpp USES levelmill_games)
levelmill_bench(chain_fit SOURCES fit.cpp USES levelmill_games)
target_compile_options(chain_fit PRIVATE -mpopcnt)
