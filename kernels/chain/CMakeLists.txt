target_sources(levelmill_kernels PRIVATE frontier.cpp patterns.cpp search.cpp subsets.cpp symmetries.cpp)
