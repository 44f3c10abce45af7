target_sources(levelmill_kernels PRIVATE max_plus.cpp)
