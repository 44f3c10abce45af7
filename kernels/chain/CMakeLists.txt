target_sources(levelmill_kernels PRIVATE circuit.cpp frontier.cpp patterns.cpp search.cpp subsets.cpp symmetries.cpp)
