target_sources(levelmill_kernels PRIVATE frontier.cpp search.cpp subsets.cpp)
