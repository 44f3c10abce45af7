target_sources(levelmill_kernels PRIVATE lanes.cpp max_plus.cpp)
